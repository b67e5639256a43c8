"""A character's actions as planning operators, grounded when a want first needs them."""

from collections.abc import Iterator, Mapping

from sleuth.planning.formulas import NEVER, Formulas
from sleuth.planning.grounding import Grounding
from sleuth.planning.tasks import Operator
from sleuth.world import expressions as core
from sleuth.world.expressions import Block, Expr
from sleuth.world.model import Action, Want, World
from sleuth.world.properties import Property


class Repertoire:
    """`given` holds the values of variables that are to be taken as constants."""

    def __init__(self, world: World, actor: int, given: Mapping[int, int] | None = None) -> None:
        self.world, self.actor = world, actor
        self.formulas = Formulas({})
        self._grounding = Grounding(world, self.formulas, given or {})
        self._operators: dict[tuple[Action, frozenset[Property]], list[Operator]] = {}

    def goals(self, want: Want, goal: Expr) -> list[int]:
        return [
            self._grounding.holds(goal, {**each, "actor": self.actor}) for each in want.parameters.bindings()
        ]

    def bearing_on(self, goal: Expr, role: int) -> tuple[set[Property], dict[Action, frozenset[Property]]]:
        """The properties on which a goal might hang, and which of them each action of a role changes."""
        actions = [action for action in self.world.actions if action.open_to(role)]
        properties, known = set(_read_by(goal)), -1
        while known < (known := len(properties)):
            for action in actions:
                if _written(action.planned, properties):
                    properties |= {*_read_by(action.seems_possible), *_sources(action.planned, properties)}
        return properties, {
            action: written for action in actions if (written := _written(action.planned, properties))
        }

    def operators(self, actions: dict[Action, frozenset[Property]]) -> list[Operator]:
        return [operator for action, written in actions.items() for operator in self._ground(action, written)]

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
