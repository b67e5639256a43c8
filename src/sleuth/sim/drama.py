"""The drama manager: it vetoes what would break a constraint, and finds a counter-action."""

import numpy as np

from sleuth.sim.arrays import Across, Array, States, anywhere, first_true, flags, spread
from sleuth.sim.bindings import Bindings
from sleuth.sim.events import Kind, Log
from sleuth.sim.reading import Reader
from sleuth.sim.stage import Deed, Stage
from sleuth.world.model import Action, Constraint

# For each constraint by number, the states that it vetoes. No state is in two.
Vetoes = dict[int, Across]


class DramaManager:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._layout = stage, stage.layout
        self._constraints = stage.layout.world.constraints
        self._nevers = [number for number, each in enumerate(self._constraints) if not each.forbids]
        self._counters: dict[tuple[Action, int], Bindings] = {}

    def forbid(self, reader: Reader, deed: Deed, where: Across, vetoes: Vetoes) -> Across:
        """Add the vetoes of `forbid` constraints on a deed, and give the states in which it may go ahead."""
        for number, constraint in enumerate(self._constraints):
            if deed.action in constraint.forbids:
                vetoed = where & reader.value(constraint.when, deed.bound)
                vetoes[number], where = vetoes.get(number, 0) | vetoed, where ^ vetoed
        return where

    def never(self, before: States, after: States, where: Across, vetoes: Vetoes) -> Across:
        """Add the vetoes of `never` constraints that came true, and give the states in which none did."""
        for number in self._nevers:
            vetoes[number] = self._came_true(number, before, after, where)
            where = where ^ vetoes[number]
        return where

    def report_violations(self, before: States | None, after: States, where: Across, log: Log) -> None:
        """A `never` that comes true with no attempt to undo stands."""
        for number in self._nevers if log.recording else ():
            log.add(
                Kind.VIOLATION, self._came_true(number, before, after, where), (after, after), source=number
            )

    def counter(self, states: States, actor: int, vetoed: Array, constraint: Constraint, log: Log) -> States:
        """The states after the first counter-action that breaks no constraint. One action was vetoed."""
        reader, result = Reader(self._layout, states), states.copy()
        unsettled = np.ones(reader.size, np.int8)
        [deed] = self._stage.deeds(actor, vetoed)
        for action in self._layout.world.counters(constraint, deed.action):
            bindings = self._bindings(action, actor)
            candidates = bindings.holding(reader) & self._inherited(action, actor, deed)
            candidates = self.forbid(reader, Deed(action, bindings.bound, 1), candidates, {})
            while anywhere(candidates := candidates & unsettled):
                positions = first_true(candidates)
                trying = (positions < len(bindings)).nonzero()[0]
                positions, before, trial = positions[trying], states.take(trying, axis=1), log.aside()
                after = self._stage.minds.after(before, Deed(action, bindings.at(positions), 1).doings(0, 1))
                choices = action.first + bindings.numbers[positions]
                trial.add(Kind.COUNTER, 1, (before, after), actor=actor, choice=choices)
                self._stage.run_rules(after, 1, trial)
                stands = spread(self.never(before, after, 1, {}), len(trying)) != 0
                log.take_in(trial, trying, stands)
                result[:, trying[stands]] = after[:, stands]
                unsettled[trying[stands]] = 0
                candidates[positions, trying] = 0
        return result

    def _came_true(self, number: int, before: States | None, after: States, where: Across) -> Across:
        condition = self._constraints[number].when
        now = where & Reader(self._layout, after).value(condition, {})
        if before is None or not anywhere(now):
            return now
        return now & (Reader(self._layout, before).value(condition, {}) ^ 1)

    def _inherited(self, action: Action, actor: int, vetoed: Deed) -> Across:
        """By binding and state: it agrees with the vetoed choice on parameters of the same name."""
        bindings = self._bindings(action, actor)
        agrees: Across = 1
        for name in bindings.values.keys() & vetoed.bound.keys():
            sorts = {each.parameters.types[name].sort for each in (vetoed.action, action)}
            agrees = agrees & flags(bindings.bound[name] == vetoed.bound[name]) & (len(sorts) == 1)
        return agrees

    def _bindings(self, action: Action, actor: int) -> Bindings:
        if (action, actor) not in self._counters:
            self._counters[action, actor] = Bindings(self._layout, action.parameters, action.possible, actor)
        return self._counters[action, actor]
