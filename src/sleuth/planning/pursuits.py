"""One character's pursuit of one want: grounded once, then narrowed to a task for each mind that asks."""

import hashlib
from functools import cached_property
from typing import NamedTuple

from sleuth.planning.formulas import NEVER, Formulas
from sleuth.planning.repertoire import Repertoire
from sleuth.planning.tasks import Narrowing, Operator, Relaxation, Task, relevant
from sleuth.world.model import Want


class Question(NamedTuple):
    """The values of a pursuit's variables in one mind, and the want's bindings that are still to be met."""

    beliefs: tuple[int, ...]
    bindings: tuple[int, ...]


class Grounded(NamedTuple):
    """`variables` are all of the mind that can bear on a plan. Each binding of the want has a goal."""

    variables: list[int]
    formulas: Formulas
    operators: list[Operator]
    goals: list[int]
    relaxation: Relaxation


class Pursuit:
    """Nothing is grounded until a question comes that the cache can't answer."""

    def __init__(self, repertoire: Repertoire, role: int, want: Want) -> None:
        assert want.goal is not None
        self._repertoire, self._want, self._goal = repertoire, want, want.goal
        world = repertoire.world
        self.description = f"{world.scenery.names[repertoire.actor]}'s want `{want.name}` ({want.spot})"
        self._actions = repertoire.actions(role, want.goal)
        all_that_plans_rest_on = (
            (repertoire.actor, want.parameters, want.goal, world.scenery.exits),
            [(each, each.type, each.owners, each.per, each.first) for each in world.vocabulary.properties],
            [
                (each.first, each.parameters, each.seems_possible, each.planned, each.cost)
                for each in self._actions
            ],
        )
        self._fingerprint = hashlib.sha256(repr(all_that_plans_rest_on).encode()).digest()

    def key(self, asked: Question | str) -> bytes:
        """The same wherever the same is asked, whatever the world's prose, rules and endings."""
        return hashlib.sha256(self._fingerprint + repr(asked).encode()).digest()

    @cached_property
    def grounded(self) -> Grounded:
        repertoire, shared = self._repertoire, self._repertoire.formulas
        goals = repertoire.goals(self._want, self._goal)
        variables, operators = relevant(shared, repertoire.operators(self._actions), goals)
        own = Narrowing(shared, {each: shared.domains[each] for each in variables})
        goals, operators = [own.formula(each) for each in goals], own.operators(operators)
        return Grounded(variables, own.formulas, operators, goals, Relaxation(own.formulas, operators))

    def task(self, question: Question) -> Task | None:
        """The question with all that can't change folded in, or None if the goal is plainly out of reach."""
        variables, formulas, operators, goals, relaxation = self.grounded
        declared = self._repertoire.world.vocabulary.variables
        start = {
            variable: declared[variable].property.type.held.index(belief)
            for variable, belief in zip(variables, question.beliefs, strict=True)
        }
        narrowing = Narrowing(formulas, *relaxation.reach(start))
        goal = narrowing.formulas.any_of(narrowing.formula(goals[each]) for each in question.bindings)
        if goal == NEVER:
            return None
        variables, operators = relevant(narrowing.formulas, narrowing.operators(operators), [goal])
        start = {each: start[each] for each in variables}
        return Task(narrowing.formulas, tuple(operators), start, goal) if operators else None
