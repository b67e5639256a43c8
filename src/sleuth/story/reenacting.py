"""Play a way through the story graph as a live game, forcing chance only where the seed differs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sleuth.errors import SleuthError
from sleuth.sim.arrays import Array, States
from sleuth.sim.events import Event, Kind
from sleuth.story.commands import Command, Intervention, intervention, move_of
from sleuth.story.history import Beat, Happening, happening_of
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.saves import SUFFIX, Save, write_save
from sleuth.story.skein import Skein
from sleuth.story.wording import turn_name


class Move(NamedTuple):
    """`result` numbers the ways that the turn can go, as a graph lists them. With none, the seed decides."""

    choice: int
    result: int | None


class Playthrough(NamedTuple):
    """A game up to a moment or, with a `pause`, up to so many beats of its last turn."""

    seed: int
    moment: Moment
    pause: int | None = None

    @property
    def case(self) -> dict[str, str]:
        world = self.moment.world
        return world.spell(world.cast.parameters, self.moment.case)

    @property
    def state(self) -> States:
        return self.moment.beats[self.pause - 1].after if self.pause else self.moment.state

    @property
    def turns(self) -> list[Moment]:
        return self.moment.turns

    @property
    def moves(self) -> list[str]:
        """As the menu shows them."""
        return [each.commanded for each in self.turns]

    def commands_since(self, earlier: Moment | None = None) -> list[Command]:
        backwards = []
        for moment in self.moment.past():
            if moment is earlier or moment.command is None:
                break
            backwards.append(moment.command)
        return backwards[::-1]

    def paused_after(self, is_wanted: Callable[[Beat], bool]) -> "Playthrough":
        """After the last such beat, unless nothing more happens in the turn."""
        beats = self.moment.beats
        done = max((number for number, each in enumerate(beats, 1) if is_wanted(each)), default=len(beats))
        return self._replace(pause=done if done < len(beats) else None)

    def save(self, path: str | Path, note: str = "") -> None:
        """`sleuth play` opens the file at this moment."""
        if not str(path).lower().endswith(SUFFIX):
            raise SleuthError(f"{path}: a save's name ends in {SUFFIX}")
        world, knot = self.moment.world, (skein := Skein()).start
        for command in self.commands_since():
            knot = skein.grow(knot, command)
        knot.remarks += [note] if note else []
        save = Save(world.files[0], world.title, self.seed, self.case, skein, knot, self.pause)
        write_save(Path(path), save, note or turn_name(self.moment.turn))


class _Draw(NamedTuple):
    actor: int
    action: str
    attempt: int
    outcome: int


def reenact(performance: Performance, moment: Moment, moves: Iterable[Move]) -> Moment:
    for choice, result in moves:
        if result is None:
            moment = performance.after(moment, move_of(moment.world, choice))
        else:
            moment = _steered(performance, moment, choice, _results(moment, choice)[result])
    return moment


def every_result(performance: Performance, moment: Moment, choice: int) -> Iterable[Moment]:
    return (_steered(performance, moment, choice, each) for each in _results(moment, choice))


def _steered(performance: Performance, moment: Moment, choice: int, wanted: Sequence[_Draw]) -> Moment:
    world = moment.world
    while True:
        played = performance.after(moment, move_of(world, choice))
        pairs = zip(wanted, _draws(played.happenings), strict=False)
        if (missed := next((one for one, other in pairs if one != other), None)) is None:
            return played
        which = {"attempt": str(missed.attempt)} if world.schedule.actions > 1 else {}
        actor, outcome = world.vocabulary.ids[missed.actor], str(missed.outcome + 1)
        forcing = intervention(
            Intervention.FORCE, actor=actor, action=missed.action, outcome=outcome, **which
        )
        moment = performance.after(moment, forcing)


def _draws(happenings: Iterable[Happening]) -> list[_Draw]:
    attempts, draws = Counter[int](), []
    for each in (each for each in happenings if each.kind in _ATTEMPTS):
        attempts[each.actor] += 1
        if each.was_chancy:
            draws.append(
                _Draw(
                    each.actor,
                    each.layout.world.choice(each.choice)[0].name,
                    attempts[each.actor],
                    each.outcome,
                )
            )
    return draws


_ATTEMPTS = (Kind.DEED, Kind.FAILURE, Kind.VETO)


def _results(moment: Moment, choice: int) -> list[list[_Draw]]:
    if all(len(each.outcomes) == 1 for each in moment.world.actions):
        return [[]]
    attempts = _Attempts(moment)
    branches = moment.viewpoint.simulation.turn(moment.state, np.array([choice]), None, attempts)
    return [_draws(attempts.histories[trail]) for trail in branches.trail]


class _Attempts:
    """A recorder of the attempts on each branch of one turn."""

    def __init__(self, moment: Moment) -> None:
        self._layout = moment.layout
        self.histories: list[list[Happening]] = [[]]

    def record(self, event: Event, trails: Array) -> Array:
        if event.kind not in _ATTEMPTS:
            return trails
        first = len(self.histories)
        for place, trail in enumerate(trails.tolist()):
            self.histories.append([*self.histories[trail], happening_of(self._layout, event.at([place]))])
        return np.arange(first, len(self.histories))
