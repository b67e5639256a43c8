"""Why a character chooses as it does, worked out again from the state in which it chose."""

from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sleuth.planning.cache import Plan
from sleuth.planning.pursuits import Pursuit, Question
from sleuth.sim.advancing import Advancing
from sleuth.sim.arrays import Array, States
from sleuth.sim.choosing import Chooser
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.reading import Reader
from sleuth.story.checks import Clause
from sleuth.story.performance import Performance
from sleuth.world.expressions import TRUE, Compare, Const, Param, all_of
from sleuth.world.model import Action, Binding, Want, as_written
from sleuth.world.trees import Fate


class Verdict(Enum):
    IDLE = auto()  # its `when` holds for no binding
    MET = auto()  # wherever it applies, its goal seems to hold already
    NO_PLAN = auto()
    BARRED = auto()  # its `act` is not open to the role
    CANNOT = auto()  # its `act` doesn't seem possible
    NO_NEARER = auto()  # nothing that it could `advance` by would bring the next stage closer
    YIELDS = auto()


class Weighing(NamedTuple):
    """`binding` is the one that the plan serves, or else the one that came nearest."""

    want: Want
    verdict: Verdict
    binding: Binding
    plan: tuple[int, ...] = ()
    # The bindings that apply and are not met.
    open: tuple[Binding, ...] = ()


class Deliberation:
    """One character's choice in one state. Weighing a goal may run the planner."""

    def __init__(self, performance: Performance, layout: Layout, state: States, actor: int) -> None:
        self.state, self.actor = state, actor
        self._layout, self._probe, self._planner = layout, performance.probe, performance.planner
        self._world, vocabulary = performance.world, performance.world.vocabulary
        self.role: int = state.item(layout.row(vocabulary.role, TRUTH, actor), 0)
        self.alive = bool(state.item(layout.row(vocabulary.alive, TRUTH, actor), 0))
        self.listed, self._performance = self._world.wants.get(self.role, ()), performance

    @cached_property
    def wants(self) -> list[Want]:
        """Those `listed` for its role, with the leaves that a behaviour comes to in place of its script."""
        simulation = self._performance.viewpoint(self._layout.world.player).simulation
        passings = simulation.decide(self.actor, self.state).passings if self._world.trees else []
        reached = {(it.tree, it.node): it for it in passings if it.fate is Fate.LEFT}
        found: dict[object, Want] = {}
        for want in self.listed:
            tried = [
                self.pinned(it, reached[key].values)
                for node, it in want.leaves.items()
                if (key := (want.tree or 0, node)) in reached
            ]
            found |= {each.identity: each for each in (tried if want.script else [want])}
        return list(found.values())

    def arguments(self, leaf: Want, values: Binding) -> Binding:
        """A leaf's binding, given the values of its step's names."""
        given = self._world.trees[leaf.tree or 0].nodes[leaf.node or 0].step.arguments
        reader, bound = self._probe.reader(self.state), {**values, "actor": self.actor}
        return {
            name: int(reader.value(given.get(name, Param(name)), bound)) for name in leaf.parameters.types
        }

    def pinned(self, leaf: Want, values: Binding) -> Want:
        """The leaf as it applies with those values, whatever the place in its tree."""
        given = self.arguments(leaf, values)
        return replace(leaf, when=all_of(Compare("==", Param(name), Const(it)) for name, it in given.items()))

    def trials(self, want: Want) -> tuple[int, list[tuple[int, int]]]:
        """How far the next stage is, and how far each choice that a want may `advance` by would leave it."""
        advancing, reader = (
            Advancing(Chooser(self._layout, self.actor), self.role, want),
            Reader(self._layout, self.state),
        )
        _, choices, distances = advancing.trials(reader, 1)
        return int(advancing.distance(reader)[0]), list(
            zip(choices.tolist(), distances.tolist(), strict=True)
        )

    def when(self, clause: Action | Want) -> Clause:
        written = as_written(clause.requirements) if isinstance(clause, Action) else clause.written_when
        return Clause(self._probe, self.state, written, clause.parameters, self.actor)

    def goal(self, want: Want) -> Clause:
        return Clause(self._probe, self.state, want.written_goal, want.parameters, self.actor)

    def cause(self, want: Want) -> Clause:
        return Clause(self._probe, self.state, want.written_cause, want.parameters, self.actor)

    def offered(self, action: Action, want: Want | None = None) -> Array:
        """By binding, whether the action seems possible and, for a want, spares the goals to be kept."""
        return self._probe.across(
            want.allows(action) if want else action.seems_possible, self.state, action.parameters, self.actor
        )

    def nearest(self, action: Action, given: Binding) -> int | None:
        """Of the action's choices with these values, the first that is nearest to seeming possible."""
        among = self._probe.agreeing(action.parameters, given)
        return action.first + self.when(action).nearest(among, in_mind=True) if among.any() else None

    def weigh(self, want: Want) -> Weighing:
        parameters = want.parameters
        if not (applies := self._probe.across(want.when, self.state, parameters, self.actor)).any():
            nearest = (
                parameters.binding(self.when(want).nearest(~applies, in_mind=True))
                if parameters.count
                else {}
            )
            return Weighing(want, Verdict.IDLE, nearest)
        if not (unmet := tuple(map(parameters.binding, self._unmet(want)))):
            return Weighing(want, Verdict.MET, parameters.binding(int(np.argmax(applies))))
        if want.act:
            return self._weigh_act(want, want.act, unmet)
        if want.goal is None:
            now, trials = self.trials(want)
            choice, least = min(trials, key=lambda each: each[1], default=(0, now))
            return (
                Weighing(want, Verdict.YIELDS, unmet[0], (choice,))
                if least < now
                else Weighing(want, Verdict.NO_NEARER, unmet[0])
            )
        if (plan := self.plan(want)) is None:
            return Weighing(want, Verdict.NO_PLAN, unmet[0], open=unmet)
        state = self.state
        for choice in plan:
            state = self._probe.imagined(choice, self.actor, state)
        served = next(each for each in unmet if self._is_met(want, each, state))
        return Weighing(want, Verdict.YIELDS, served, plan, unmet)

    def plan(self, want: Want, state: States | None = None) -> Plan:
        """The cheapest plan for what is unmet now, from another state of mind if one is given."""
        state = self.state if state is None else state
        if any(self._is_met(want, want.parameters.binding(each), state) for each in self._unmet(want)):
            return ()
        return self._planner.plans(self.pursuit(want), [self.question(want, state)])[0]

    def plan_through(self, want: Want, choice: int) -> Plan:
        """The cheapest plan that starts with a given step."""
        rest = self.plan(want, self._probe.imagined(choice, self.actor, self.state))
        return None if rest is None else (choice, *rest)

    def plan_in_truth(self, want: Want) -> Plan:
        return self.plan(want, self._probe.enlightened(self.actor, self.state))

    def steps_towards(self, want: Want) -> list[int]:
        """Every choice that a plan for a goal might hold."""
        return self._planner.choices(self.pursuit(want))

    def misjudged(self, want: Want) -> list[tuple[int, int, int]]:
        """Each variable that bears on a goal and is not believed truly, with the belief and the truth."""
        variables = self._planner.variables(self.pursuit(want))
        believed, true = (
            self.state[self._layout.rows[self._layout.mind_of(each), variables], 0].tolist()
            for each in (self.actor, TRUTH)
        )
        return [each for each in zip(variables, believed, true, strict=True) if each[1] != each[2]]

    def pursuit(self, want: Want) -> Pursuit:
        return self._planner.pursuit(self.actor, self.role, want, self._layout.fixtures(self.state))

    def question(self, want: Want, state: States) -> Question:
        rows = self._layout.rows[
            self._layout.mind_of(self.actor), self._planner.variables(self.pursuit(want))
        ]
        return Question(tuple(state[rows, 0].tolist()), self._unmet(want))

    def _unmet(self, want: Want) -> tuple[int, ...]:
        return tuple(
            self._probe.across(want.unmet, self.state, want.parameters, self.actor).nonzero()[0].tolist()
        )

    def _is_met(self, want: Want, binding: Binding, state: States) -> bool:
        return self._probe.holds(want.goal or TRUE, state, {**binding, "actor": self.actor})

    def _weigh_act(self, want: Want, action: Action, wanted: tuple[Binding, ...]) -> Weighing:
        if not action.open_to(self.role):
            return Weighing(want, Verdict.BARRED, wanted[0], open=wanted)
        offered, closeness = self.offered(action, want), self.when(action).closeness(in_mind=True)
        nearest, closest = wanted[0], -np.inf
        for binding in wanted:
            agrees = self._probe.agreeing(action.parameters, binding)
            if (possible := agrees & offered).any():
                return Weighing(
                    want, Verdict.YIELDS, binding, (action.first + int(np.argmax(possible)),), wanted
                )
            if (best := closeness[agrees].max(initial=-np.inf)) > closest:
                nearest, closest = binding, best
        return Weighing(want, Verdict.CANNOT, nearest, open=wanted)
