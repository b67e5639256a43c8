"""One character's pursuit of one want: built once, then narrowed to a task for each mind that asks."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sleuth.planning.formulas import NEVER, Formulas
from sleuth.planning.grounding import Grounding
from sleuth.planning.tasks import Narrowing, Operator, Relaxation, Task, relevant
from sleuth.world import expressions as core
from sleuth.world.expressions import Block, Expr
from sleuth.world.model import Action, Want, World
from sleuth.world.properties import Property


class Question(NamedTuple):
    """The values of a pursuit's variables in one mind, and the want's bindings that are still to be met."""

    beliefs: tuple[int, ...]
    bindings: tuple[int, ...]


class Repertoire:
    """A character's actions as operators, grounded when a want first needs them."""

    def __init__(self, world: World, actor: int) -> None:
        self.world, self.actor = world, actor
        self.formulas = Formulas({})
        self._grounding = Grounding(world, self.formulas)
        self._operators: dict[tuple[Action, frozenset[Property]], list[Operator]] = {}

    def goals(self, want: Want, goal: Expr) -> list[int]:
        return [
            self._grounding.holds(goal, {**each, "actor": self.actor}) for each in want.parameters.bindings()
        ]

    def operators(self, role: int, goal: Expr) -> list[Operator]:
        """The operators of a role that change a property on which the goal might hang."""
        actions = [action for action in self.world.actions if action.open_to(role)]
        properties, known = set(_read_by(goal)), -1
        while known < (known := len(properties)):
            for action in actions:
                if _written(action.planned, properties):
                    properties |= {*_read_by(action.seems_possible), *_sources(action.planned, properties)}
        return [
            operator
            for action in actions
            if (written := _written(action.planned, properties))
            for operator in self._ground(action, written)
        ]

    def _ground(self, action: Action, written: frozenset[Property]) -> list[Operator]:
        if (action, written) not in self._operators:
            operators = []
            for choice, binding in zip(action.choices, action.parameters.bindings(), strict=True):
                binding["actor"] = self.actor
                if (precondition := self._grounding.holds(action.seems_possible, binding)) != NEVER:
                    effects = self._grounding.effects(action.planned, binding, written)
                    operators.append(Operator(choice, action.cost, precondition, effects))
            self._operators[action, written] = operators
        return self._operators[action, written]


class Pursuit:
    """`variables` are all of the mind that can bear on a plan."""

    def __init__(self, repertoire: Repertoire, role: int, want: Want, goal: Expr, description: str) -> None:
        self.description = description
        goals = repertoire.goals(want, goal)
        self.variables, operators = relevant(repertoire.formulas, repertoire.operators(role, goal), goals)
        own = Narrowing(
            repertoire.formulas, {each: repertoire.formulas.domains[each] for each in self.variables}
        )
        self._goals = [own.formula(each) for each in goals]
        self._operators = own.operators(operators)
        self.choices = [operator.choice for operator in self._operators]
        self._formulas = own.formulas
        self._values = [
            repertoire.world.vocabulary.variables[each].property.type.held for each in self.variables
        ]
        content = (self._formulas.nodes, self._operators, self._goals, self.variables, self._values)
        self._fingerprint = hashlib.sha256(repr(content).encode()).digest()

    def key(self, question: Question) -> bytes:
        """The same wherever the same is asked, whatever else the world holds."""
        return hashlib.sha256(self._fingerprint + repr(tuple(question)).encode()).digest()

    def task(self, question: Question) -> Task | None:
        """The question with all that can't change folded in, or None if the goal is plainly out of reach."""
        beliefs = zip(self.variables, self._values, question.beliefs, strict=True)
        start = {variable: values.index(belief) for variable, values, belief in beliefs}
        narrowing = Narrowing(self._formulas, *self._relaxation.reach(start))
        goal = narrowing.formulas.any_of(narrowing.formula(self._goals[each]) for each in question.bindings)
        if goal == NEVER:
            return None
        variables, operators = relevant(narrowing.formulas, narrowing.operators(self._operators), [goal])
        if not operators:
            return None
        return Task(narrowing.formulas, tuple(operators), {each: start[each] for each in variables}, goal)

    @cached_property
    def _relaxation(self) -> Relaxation:
        return Relaxation(self._formulas, self._operators)


def _read_by(expr: Expr) -> Iterator[Property]:
    return (part.property for part in core.walk(expr) if isinstance(part, core.Read))


def _written(block: Block, properties: set[Property]) -> frozenset[Property]:
    return frozenset(target.property for target, _ in core.writes_of(block) if target.property in properties)


def _sources(block: Block, properties: set[Property]) -> Iterator[Property]:
    """The properties that decide what a block writes to `properties`."""
    for statement in block:
        match statement:
            case core.Assign(writes):
                for target, value in writes:
                    if target.property in properties:
                        yield from (*_read_by(target), *_read_by(value))
            case core.If(condition, then, otherwise) if _written(then + otherwise, properties):
                yield from (*_read_by(condition), *_sources(then + otherwise, properties))
            case core.For(body=body):
                yield from _sources(body, properties)
