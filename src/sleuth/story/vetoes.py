"""What the drama manager did, and what it prevented, found by trying the attempt again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import States
from sleuth.sim.events import Kind, Log
from sleuth.sim.layout import Layout
from sleuth.sim.turn import Simulation
from sleuth.story.checks import Check, Clause
from sleuth.story.history import Beat, Chronicle, Happening
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.world.model import Action, Constraint, Ending, as_written
from sleuth.world.properties import NONE


class Veto(NamedTuple):
    """A veto of an attempt or, with no actor, a `never` that came true anyway. They are numbered from 1."""

    number: int
    turn: int
    constraint: Constraint
    happening: Happening
    counter: Happening | None


class Candidate(NamedTuple):
    """A counter-action whose `when` held. It was taken unless it `breaks` a constraint."""

    choice: int
    breaks: Constraint | None


class Considered(NamedTuple):
    """One action of `instead`. With no candidate, `checks` show how its nearest binding fell short."""

    action: Action
    candidates: list[Candidate]
    checks: list[Check]


def vetoes(moment: Moment) -> Iterator[Veto]:
    """Latest first. It steps over quiet turns, so the first few cost the same in a game of any length."""
    number, current = sum(moment.vetoes), moment
    while True:
        happenings = current.happenings
        for happening, following in reversed(list(zip(happenings, [*happenings[1:], None], strict=False))):
            if constraint := happening.constraint:
                counter = following if following and following.kind is Kind.COUNTER else None
                yield Veto(number, current.turn, constraint, happening, counter)
                number -= 1
        if current.last_vetoed is None:
            return
        current = current.last_vetoed


class Inquest:
    """Looks into the vetoes of one performance. It never plans."""

    def __init__(self, performance: Performance) -> None:
        self._world, self._probe, self._planner = performance.world, performance.probe, performance.planner
        self._under = lru_cache(maxsize=16)(self._simulation)
        # The drama pane asks about the latest veto on every redraw.
        self.checks = lru_cache(maxsize=1)(self._checks)

    def _checks(self, veto: Veto) -> list[Check]:
        """The constraint's conditions, with the values that made it fire."""
        constraint, happening = veto.constraint, veto.happening
        if constraint.forbids:
            clause = self.clause(constraint, happening.before, happening.actor)
            return clause.checks(self._world.choice(happening.choice)[1], in_mind=False)
        state = self._again(happening, ()).after if happening.actor else happening.after
        return self.clause(constraint, state).checks({}, in_mind=False)

    def clause(self, constraint: Constraint, state: States, actor: int = NONE) -> Clause:
        return Clause(self._probe, state, constraint.written, constraint.parameters, actor)

    def considered(self, veto: Veto) -> list[Considered]:
        """The counter-actions in the order tried, up to the one taken."""
        state, actor, found = veto.happening.before, veto.happening.actor, []
        vetoed, binding = self._world.choice(veto.happening.choice)
        for action in self._world.counters(veto.constraint, vetoed):
            agrees = self._probe.agreeing(action.parameters, binding)
            for name in action.parameters.types.keys() & binding.keys():
                agrees &= action.parameters.types[name].sort is vetoed.parameters.types[name].sort
            possible = agrees & self._probe.across(action.possible, state, action.parameters, actor)
            clause = Clause(self._probe, state, as_written(action.requirements), action.parameters, actor)
            checks = []
            if agrees.any() and not possible.any():
                checks = clause.checks(
                    action.parameters.binding(clause.nearest(agrees, in_mind=False)), in_mind=False
                )
            found.append(Considered(action, [], checks))
            for choice in (action.first + possible.nonzero()[0]).tolist():
                breaks = self.vetoer(state, actor, choice, 0)
                found[-1].candidates.append(Candidate(choice, breaks))
                if breaks is None:
                    return found
        return found

    def vetoer(self, state: States, actor: int, choice: int, outcome: int) -> Constraint | None:
        """The constraint that would stop an attempt."""
        return self._tried(self._world.constraints, state, actor, choice, outcome).happenings[0].constraint

    def otherwise(self, veto: Veto) -> tuple[Beat, Ending | None]:
        """The same attempt with this constraint lifted, and the ending that it would have brought."""
        beat = self._again(
            veto.happening, tuple(each for each in self._world.constraints if each is not veto.constraint)
        )
        return beat, next(
            (each for each in self._world.endings if self._probe.holds(each.when, beat.after)), None
        )

    def _again(self, attempt: Happening, constraints: tuple[Constraint, ...]) -> Beat:
        return self._tried(constraints, attempt.before, attempt.actor, attempt.choice, attempt.outcome)

    def _tried(
        self, constraints: tuple[Constraint, ...], state: States, actor: int, choice: int, outcome: int
    ) -> Beat:
        simulation, log = self._under(constraints), Log(recording=True)
        after = simulation.attempt(state, actor, np.array([choice]), outcome, log).states
        chronicle = Chronicle(simulation.layout, state)
        log.told_to(chronicle, np.zeros(1, np.int32))
        return chronicle.beat(actor, choice, None, after)

    def _simulation(self, constraints: tuple[Constraint, ...]) -> Simulation:
        return Simulation(Layout(replace(self._world, constraints=constraints)), self._planner)
