"""A character's actions as planning operators, grounded when a want first needs them."""

from collections.abc import Mapping

from sleuth.planning.formulas import NEVER, Formulas
from sleuth.planning.grounding import Grounding
from sleuth.planning.tasks import Operator
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Expr
from sleuth.world.model import Action, Want, World
from sleuth.world.properties import Property


class Repertoire:
    """`given` holds the values of variables that are to be taken as constants."""

    def __init__(self, world: World, actor: int, given: Mapping[int, int]) -> None:
        self.world, self.actor, self.given = world, actor, given
        self.formulas = Formulas({})
        self._grounding = Grounding(world, self.formulas, given)
        self._operators: dict[tuple[Action, frozenset[Property], Expr], list[Operator]] = {}

    def goals(self, want: Want, goal: Expr) -> list[int]:
        return [
            self._grounding.holds(goal, {**each, "actor": self.actor}) for each in want.parameters.bindings()
        ]

    def bearing_on(
        self, want: Want, goal: Expr, role: int
    ) -> tuple[set[Property], dict[Action, frozenset[Property]]]:
        """The properties on which a goal might hang, and which of them each action of a role changes."""
        changes = {each: walking.written(each.planned) for each in self.world.actions if each.open_to(role)}
        properties, known = set(walking.properties_in(goal)), -1
        while known < (known := len(properties)):
            for action in (each for each, changed in changes.items() if changed & properties):
                properties |= {
                    *walking.properties_in(want.allows(action)),
                    *walking.bearing(action.planned, properties),
                }
        return properties, {
            each: changed & properties for each, changed in changes.items() if changed & properties
        }

    def operators(self, want: Want, actions: dict[Action, frozenset[Property]]) -> list[Operator]:
        return [each for action, written in actions.items() for each in self._ground(want, action, written)]

    def _ground(self, want: Want, action: Action, written: frozenset[Property]) -> list[Operator]:
        if (key := (action, written, want.guards.get(action.name, core.TRUE))) not in self._operators:
            operators, allowed = [], want.allows(action)
            for choice, binding in zip(action.choices, action.parameters.bindings(), strict=True):
                binding["actor"] = self.actor
                if (precondition := self._grounding.holds(allowed, binding)) != NEVER:
                    effects = self._grounding.effects(action.planned, binding, written)
                    operators.append(Operator(choice, action.cost, precondition, effects))
            self._operators[key] = operators
        return self._operators[key]
