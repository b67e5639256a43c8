"""What happened in a turn. Events are history: they go to an optional recorder and never split a state."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Protocol

import numpy as np

from sleuth.sim.arrays import IDLE, Across, Array, States, columns_where, spread


class Kind(Enum):
    START = auto()  # a case is set up
    DEED = auto()  # an attempt goes ahead
    FAILURE = auto()  # the action's `when` is false in the true world
    VETO = auto()  # a constraint stops the attempt
    COUNTER = auto()  # the actor performs a counter-action in its place
    RULE = auto()  # a rule fires
    VIOLATION = auto()  # a `never` comes true with no attempt to undo
    ENDING = auto()  # the story reaches an ending
    INTERVENTION = auto()  # the author changes the state from outside the story


@dataclass(frozen=True)
class Event:
    """One kind of thing, in some columns of a batch. Every array has an entry for each of `columns`.

    `choice` is the action's choice, or the number of the rule's binding. `source` numbers the rule,
    constraint or ending. Who saw it and which beliefs changed are read from `before` and `after`.
    """

    kind: Kind
    actor: int
    source: int
    columns: Array
    choice: Array
    outcome: Array
    # A whole batch before and after, and this event's columns of it. Few recorders need them gathered.
    change: tuple[States, States]
    places: Array

    @cached_property
    def before(self) -> States:
        return self._gathered(self.change[0])

    @cached_property
    def after(self) -> States:
        return self._gathered(self.change[1])

    def shift(self, row: int) -> tuple[Array, Array]:
        """One row of `before` and of `after`."""
        return self.change[0][row].take(self.places), self.change[1][row].take(self.places)

    def at(self, places: Array | list[int]) -> "Event":
        """The event in some of its columns, by their places in `columns`."""
        return replace(self, **{name: getattr(self, name).take(places) for name in _ARRAYS})

    def _gathered(self, states: States) -> States:
        return states if len(self.places) == states.shape[1] else states.take(self.places, axis=1)


_ARRAYS = ("columns", "choice", "outcome", "places")


class Recorder(Protocol):
    def record(self, event: Event, trails: Array) -> Array:
        """Given a number for each column's history so far, the numbers for those histories and this event."""


class Log:
    """The events of one batch, in order. When nobody is recording, it does no work."""

    def __init__(self, recording: bool) -> None:
        self.recording = recording
        self.events: list[Event] = []

    def add(
        self,
        kind: Kind,
        where: Across,
        change: tuple[States, States],
        *,
        actor: int = 0,
        source: int = 0,
        choice: Across = IDLE,
        outcome: Across = 0,
    ) -> None:
        size = change[0].shape[1]
        if self.recording and len(columns := columns_where(where, size)):
            choice, outcome = (spread(each, size)[columns] for each in (choice, outcome))
            # The rules go on to change the later states in place.
            change = change[0], change[1].copy()
            self.events.append(Event(kind, actor, source, columns, choice, outcome, change, columns))

    def aside(self) -> "Log":
        """A log for part of the batch, or for something that may be undone."""
        return Log(self.recording)

    def take_in(self, aside: "Log", columns: Array | None = None, kept: Array | None = None) -> None:
        """Add the events that stand of a log whose batch was these columns of this one."""
        for event in aside.events:
            standing = event if kept is None else event.at(kept[event.columns].nonzero()[0])
            if len(standing.columns):
                self.events.append(
                    standing if columns is None else replace(standing, columns=columns[standing.columns])
                )

    def told_to(self, recorder: Recorder | None, trails: Array) -> Array:
        if recorder:
            trails = np.array(trails)
            for event in self.events:
                trails[event.columns] = recorder.record(event, trails[event.columns])
        return trails
