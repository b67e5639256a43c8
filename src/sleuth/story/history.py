"""All that happened in one playthrough, on stage and off, for the author's eyes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Array, States
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.scripts import Passing
from sleuth.sim.steering import Course
from sleuth.world.model import Constraint, Want


class Shift(NamedTuple):
    """One value changes, in a character's mind or in TRUTH."""

    mind: int
    variable: int
    old: int
    new: int


def shifts(layout: Layout, before: States, after: States) -> list[Shift]:
    """The truths that differ, and then the beliefs."""
    rows = (before != after)[: layout.stored, 0].nonzero()[0]
    minds = np.where(rows < layout.truths, TRUTH, layout.believers(rows))
    parts = (minds, layout.variables[rows], before[rows, 0], after[rows, 0])
    return list(map(Shift._make, zip(*(each.tolist() for each in parts), strict=True)))


@dataclass(frozen=True, eq=False, repr=False)
class Happening:
    """An Event in one state."""

    layout: Layout
    kind: Kind
    actor: int
    source: int
    choice: int
    outcome: int
    before: States
    after: States

    @property
    def constraint(self) -> Constraint | None:
        return (
            self.layout.world.constraints[self.source] if self.kind in (Kind.VETO, Kind.VIOLATION) else None
        )

    @property
    def event(self) -> Event:
        column = np.zeros(1, int)
        return Event(
            self.kind,
            self.actor,
            self.source,
            column,
            column + self.choice,
            column + self.outcome,
            (self.before, self.after),
            column,
        )

    @property
    def drew(self) -> bool:
        """The attempt got as far as an outcome."""
        return self.kind is Kind.DEED or bool(self.actor and self.constraint and not self.constraint.forbids)

    @property
    def is_unfinished(self) -> bool:
        """It is a turn's work on an action that takes more."""
        return self.drew and self.layout.world.choice(self.choice)[0].outcomes[self.outcome].unfinished

    @property
    def was_chancy(self) -> bool:
        """It might have gone another way."""
        return self.drew and self.layout.world.choice(self.choice)[0].is_chancy and not self.is_unfinished


def happening_of(layout: Layout, event: Event) -> Happening:
    what = (event.kind, event.actor, event.source, int(event.choice[0]), int(event.outcome[0]))
    return Happening(layout, *what, event.before, event.after)


class Intention(NamedTuple):
    """The want that a character follows. `searched` is false if the plan was known without a search."""

    want: Want
    plan: tuple[int, ...]
    searched: bool


@dataclass(frozen=True, eq=False, repr=False)
class Beat:
    """One character's part of a turn or, with no actor, the clock's, the start or an intervention."""

    actor: int
    choice: int
    intention: Intention | None
    before: States
    after: States
    happenings: tuple[Happening, ...]
    passings: tuple[Passing, ...] = ()
    # After the clock, what the drama manager weighed.
    courses: tuple[Course, ...] = ()


class Chronicle:
    """A recorder for a batch of one, which never branches."""

    def __init__(self, layout: Layout, state: States) -> None:
        self._layout, self._state = layout, state
        self.events: list[Event] = []
        self._in_beats = 0

    def record(self, event: Event, trails: Array) -> Array:
        self.events.append(event)
        return trails

    def beat(self, actor: int, choice: int, intention: Intention | None, after: States) -> Beat:
        """All that was recorded since the last beat."""
        before, events = self._state, self.events[self._in_beats :]
        self._in_beats = len(self.events)
        happenings = tuple(self._happening(each) for each in events if each.kind is not Kind.ENDING)
        return Beat(actor, choice, intention, before, self._shared(after), happenings)

    def _happening(self, event: Event) -> Happening:
        before, after = self._shared(event.before), self._shared(event.after)
        return replace(happening_of(self._layout, event), before=before, after=after)

    def _shared(self, state: States) -> States:
        """A long game keeps one copy of a state that several events name."""
        if not np.array_equal(state, self._state):
            self._state = state
        return self._state
