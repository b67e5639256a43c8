"""A game is a world, a seed and a list of moves. Everything else follows from those."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.cases import solve_cases
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.turn import Branches, Simulation
from sleuth.story.history import Chronicle, Happening, Historian
from sleuth.story.narration import Line, Narrator
from sleuth.story.observation import Glimpse, Observations, Scene, scene_of
from sleuth.world.model import Ending, World


class Move(NamedTuple):
    """A choice by name, which means the same after the world is edited."""

    action: str
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class Moment:
    """The story when the player is to choose, and the turn that led there. It never changes."""

    move: Move | None
    state: States
    lines: tuple[Line, ...]
    happenings: tuple[Happening, ...]
    menu: tuple[int, ...]
    ending: Ending | None


class Game:
    """The seed draws the case, unless `case` numbers one."""

    def __init__(self, world: World, planner: Planner, seed: int, case: int | None = None) -> None:
        self.world, self.seed = world, seed
        self.narrator, self.layout = Narrator(world), Layout(world)
        self._simulation, self._historian = Simulation(self.layout, planner), Historian(self.layout)
        self._observations = Observations(world)
        self._observer = self._observations.recorder(self.layout)
        cases, chronicle = solve_cases(world), Chronicle()
        self.case = cases[int(self._draw("case") * len(cases)) if case is None else case]
        start = self._simulation.start([self.case], chronicle)
        # Replaced whole and never changed, so that a screen can read it while a turn is worked out.
        self.moments: tuple[Moment, ...] = (self._moment(None, start, chronicle, self.narrator.opening),)

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def play(self, choice: int, result: int | None = None) -> Moment:
        """Take a turn. The seed decides all chance, unless `result` numbers one of the ways it can go."""
        if choice not in self.now.menu:
            raise ValueError(f"choice {choice} is not on the menu")
        chronicle, dice = Chronicle(), self._roll if result is None else None
        branches = self._simulation.turn(self.now.state, np.array([choice]), dice, chronicle)
        moment = self._moment(
            self.move(choice), branches.take(np.array([result or 0])), chronicle, self.narrator.turn
        )
        self.moments += (moment,)
        return moment

    def rewind(self, moves: int) -> None:
        """Go back to where only so many moves had been made."""
        self.moments = self.moments[: moves + 1]

    def move(self, choice: int) -> Move:
        action, binding = self.world.choice(choice)
        return Move(action.name, tuple(self.world.spell(action.parameters, binding).values()))

    def truth(self) -> list[int]:
        """Every variable's value now."""
        values: list[int] = self.now.state[self.layout.rows[0], 0].tolist()
        return values

    def mind(self, character: int) -> list[int]:
        """Every variable's value now, as a character believes it."""
        if not self.truth()[self.world.vocabulary.alive.of(character)]:
            return list(self.layout.defaults.tolist())
        return list(self.now.state[self.layout.rows[self.layout.mind_of(character)], 0].tolist())

    @property
    def place(self) -> int:
        return int(self.now.state[self.layout.row(self.world.vocabulary.at, TRUTH, self.world.player), 0])

    @property
    def scene(self) -> Scene:
        return scene_of(self._observer.scenes(self.now.state)[:, 0])

    def _moment(
        self,
        move: Move | None,
        branch: Branches,
        chronicle: Chronicle,
        tell: Callable[[list[Glimpse]], list[Line]],
    ) -> Moment:
        events, trail = chronicle.events(int(branch.trail[0])), np.zeros(1, np.int32)
        for event in events:
            trail = self._observer.record(event, trail)
        ending = (*self.world.endings, None)[int(branch.ending[0])]
        menu = () if ending else tuple(self._simulation.menu(branch.states)[1].tolist())
        lines = tell(self._observations.glimpses(int(trail[0])))
        lines += self.narrator.closing(ending, has_choices=bool(menu))
        return Moment(
            move, branch.states, tuple(lines), tuple(map(self._historian.happening, events)), menu, ending
        )

    def _roll(self, actor: int, choices: Array) -> int:
        """Each draw has its own key, so editing one part of a world doesn't reshuffle the rest."""
        action, _ = self.world.choice(int(choices[0]))
        draw = self._draw(len(self.moments), self.world.vocabulary.ids[actor], action.name)
        return bisect_right(list(accumulate(outcome.odds for outcome in action.outcomes)), draw)

    def _draw(self, *key: int | str) -> Fraction:
        digest = hashlib.sha256("\n".join(map(str, (self.seed, *key))).encode()).digest()
        return Fraction(int.from_bytes(digest[:8]), 1 << 64)
