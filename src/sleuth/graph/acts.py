"""Note on each transition who did what, whether or not the player saw it."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from sleuth.graph.audience import Audience, Instant
from sleuth.sim.arrays import IDLE, Array, columns_where, flags
from sleuth.sim.events import Event, Kind, Recorder
from sleuth.sim.stage import actions_by_choice
from sleuth.story.annals import Annals
from sleuth.world.model import World


class Detail(IntEnum):
    """Each has all that those before it have."""

    FORKS = auto()  # vetoes, counter-actions, and deeds that are left to chance
    DEEDS = auto()  # every deed, and the rules that have words
    STEPS = auto()  # failures and idleness too


class Act(NamedTuple):
    """As an Event has it. With no `kind`, the actor was idle."""

    kind: Kind | None
    actor: int
    source: int = 0
    choice: int = IDLE
    outcome: int = 0


class Minutes:
    """Enters Acts in some annals."""

    def __init__(self, world: World, annals: Annals, detail: Detail) -> None:
        self._world, self._annals, self._detail = world, annals, detail
        self._is_chancy = np.array([*(each.is_chancy for each in world.actions), False])[
            actions_by_choice(world)
        ]
        self._outcomes = max((len(each.outcomes) for each in world.actions), default=1)

    def joining(self, audience: Audience) -> Audience:
        spoken = {each for each in self._world.rules if each.has_words and self._detail is Detail.DEEDS}
        return Audience(
            audience.interest._replace(rules={*audience.interest.rules, *spoken}),
            lambda layout: _Both(audience.recorder(layout), self),
            [*audience.reviewers, *([self._review] if self._detail is Detail.STEPS else [])],
        )

    def record(self, event: Event, trails: Array) -> Array:
        if not len(places := self._noted(event)):
            return trails
        # A veto that forbids comes before any draw, and one that undoes has an outcome to tell.
        is_undrawn = event.kind is Kind.FAILURE or (
            event.kind is Kind.VETO and bool(self._world.constraints[event.source].forbids)
        )
        outcomes = event.outcome[places] * (not is_undrawn)
        ways, which = np.unique(
            event.choice[places].astype(np.int64) * self._outcomes + outcomes, return_inverse=True
        )
        acts = (
            Act(event.kind, event.actor, event.source, *divmod(each, self._outcomes))
            for each in ways.tolist()
        )
        marks, trails = np.array([self._annals.number(each) for each in acts]), trails.copy()
        trails[places] = self._annals.trails.extended(trails[places], marks[which])
        return trails

    def _noted(self, event: Event) -> Array:
        match event.kind:
            case Kind.DEED if self._detail is Detail.FORKS:
                return self._is_chancy[event.choice].nonzero()[0]
            case Kind.DEED | Kind.VETO | Kind.COUNTER:
                is_noted = True
            case Kind.FAILURE:
                is_noted = self._detail is Detail.STEPS
            case Kind.RULE:
                is_noted = self._detail is Detail.DEEDS and self._world.rules[event.source].has_words
            case _:
                is_noted = False
        return np.arange(len(event.columns) * is_noted)

    def _review(self, instant: Instant) -> None:
        actor, decision, branches, _ = instant.step
        if decision:
            # Chance adds its branches after the columns that the decision was made in.
            idle = columns_where(decision.able & flags(decision.choices == IDLE), len(decision.choices))
            if len(idle):
                mark = self._annals.number(Act(None, actor))
                branches.trail[idle] = self._annals.trails.extended(branches.trail[idle], mark)


class _Both(NamedTuple):
    first: Recorder | None
    second: Recorder

    def record(self, event: Event, trails: Array) -> Array:
        return self.second.record(event, self.first.record(event, trails) if self.first else trails)
