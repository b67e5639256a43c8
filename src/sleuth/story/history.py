"""All that happened in one playthrough, on stage and off, for the author's eyes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import IDLE, Array
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import Layout
from sleuth.sim.minds import Sightlines
from sleuth.world.model import Constraint, Rule


class BeliefChange(NamedTuple):
    character: int
    variable: int
    old: int
    new: int


@dataclass(frozen=True)
class Happening:
    """`choice` and `outcome` are an actor's. `witnesses` saw the actor just before."""

    kind: Kind
    actor: int
    choice: int
    outcome: int
    rule: Rule | None
    constraint: Constraint | None
    witnesses: tuple[int, ...]
    beliefs: tuple[BeliefChange, ...]


class Chronicle:
    """A recorder that keeps whole events, for the few branches of one live turn."""

    def __init__(self) -> None:
        self._links: list[tuple[int, Event]] = []

    def record(self, event: Event, trails: Array) -> Array:
        first = len(self._links) + 1
        self._links += [(trail, event.at([place])) for place, trail in enumerate(trails.tolist())]
        return np.arange(first, first + len(trails))

    def events(self, trail: int) -> list[Event]:
        backwards = []
        while trail:
            trail, event = self._links[trail - 1]
            backwards.append(event)
        return backwards[::-1]


class Historian:
    def __init__(self, layout: Layout) -> None:
        self._layout, characters = layout, layout.world.vocabulary.characters
        self._onlookers = {
            each: Sightlines(layout, characters, [each] * len(characters)) for each in characters
        }

    def happening(self, event: Event) -> Happening:
        """An event in one state."""
        layout, world, before, after = self._layout, self._layout.world, event.before[:, 0], event.after[:, 0]
        first = world.vocabulary.characters.start
        rows = (before != after)[layout.truths : layout.stored].nonzero()[0] + layout.truths
        changes = (layout.believers(rows), layout.variables[rows], before[rows], after[rows])
        seen_by = (
            self._onlookers[event.actor].clear(event.before).nonzero()[0].tolist() if event.actor else []
        )
        return Happening(
            kind=event.kind,
            actor=event.actor,
            choice=int(event.choice[0]) if event.actor else IDLE,
            outcome=int(event.outcome[0]),
            rule=world.rules[event.source] if event.kind is Kind.RULE else None,
            constraint=world.constraints[event.source] if event.kind in (Kind.VETO, Kind.VIOLATION) else None,
            witnesses=tuple(first + each for each in seen_by),
            beliefs=tuple(map(BeliefChange._make, zip(*(each.tolist() for each in changes), strict=True))),
        )
