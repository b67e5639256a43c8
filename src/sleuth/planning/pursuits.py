"""One character's pursuit of one want: grounded once, then narrowed to a task for each mind that asks."""

import hashlib
from functools import cached_property, lru_cache
from typing import NamedTuple

from sleuth.planning.formulas import NEVER, Formulas
from sleuth.planning.repertoire import Repertoire
from sleuth.planning.tasks import Narrowing, Operator, Relaxation, Task, relevant
from sleuth.world.model import Action, Want

# A price or a long clock has too many values to ground at once. If no plan changes it, each is taken as met.
_WIDE = 128


class Question(NamedTuple):
    """The values of a pursuit's variables in one mind, and the want's bindings that are still to be met."""

    beliefs: tuple[int, ...]
    bindings: tuple[int, ...]


class Grounded(NamedTuple):
    """Each binding of the want has a goal."""

    variables: list[int]
    formulas: Formulas
    operators: list[Operator]
    goals: list[int]
    relaxation: Relaxation


class Pursuit:
    """Nothing is grounded until a question comes that the cache can't answer."""

    def __init__(self, repertoire: Repertoire, role: int, want: Want) -> None:
        assert want.goal is not None
        self._repertoire, self.want, self._goal = repertoire, want, want.goal
        world = repertoire.world
        self.description = f"{world.scenery.names[repertoire.actor]}'s want `{want.name}` ({want.spot})"
        self._properties, self._actions = repertoire.bearing_on(want, want.goal, role)
        unchanged = self._properties.difference(*self._actions.values())
        self._wide = {
            each for each in unchanged if len(each.type.values) > _WIDE and each.first not in repertoire.given
        }
        self._grounded = lru_cache(maxsize=64)(self._ground)
        all_that_plans_rest_on = (
            (repertoire.actor, want.parameters, want.goal, world.scenery.exits),
            {
                each: value
                for each, value in repertoire.given.items()
                if world.vocabulary.variables[each].property in self._properties
            },
            [(each, each.type, each.owners, each.per, each.first) for each in world.vocabulary.properties],
            [(_digest(each), want.guards.get(each.name)) for each in self._actions],
        )
        self._fingerprint = hashlib.sha256(repr(all_that_plans_rest_on).encode()).digest()

    def key(self, asked: Question | str) -> bytes:
        """The same wherever the same is asked, whatever the world's prose, rules and endings."""
        return hashlib.sha256(self._fingerprint + repr(asked).encode()).digest()

    @cached_property
    def variables(self) -> list[int]:
        """All of a mind that can bear on a plan."""
        if not self._wide:
            return self._grounded(()).variables
        declared = self._repertoire.world.vocabulary.variables
        return [number for number, each in enumerate(declared) if each.property in self._properties]

    def choices(self) -> list[int]:
        """Every choice that a plan might hold."""
        if not self._wide:
            return [operator.choice for operator in self._grounded(()).operators]
        return [choice for action in self._actions for choice in action.choices]

    def task(self, question: Question) -> Task | None:
        """The question with all that can't change folded in, or None if the goal is plainly out of reach."""
        (_, formulas, operators, goals, relaxation), start = self._as_asked(question)
        narrowing = Narrowing(formulas, *relaxation.reach(start))
        goal = narrowing.formulas.any_of(narrowing.formula(goals[each]) for each in question.bindings)
        if goal == NEVER:
            return None
        variables, operators = relevant(narrowing.formulas, narrowing.operators(operators), [goal])
        start = {each: start[each] for each in variables}
        return Task(narrowing.formulas, tuple(operators), start, goal) if operators else None

    def whole_task(self, question: Question) -> Task:
        """With nothing folded in, for others to see that a goal is met or out of reach."""
        (_, formulas, operators, goals, _), start = self._as_asked(question)
        return Task(
            formulas, tuple(operators), start, formulas.any_of(goals[each] for each in question.bindings)
        )

    def _as_asked(self, question: Question) -> tuple[Grounded, dict[int, int]]:
        declared = self._repertoire.world.vocabulary.variables
        mind = dict(zip(self.variables, question.beliefs, strict=True))
        given = tuple((each, value) for each, value in mind.items() if declared[each].property in self._wide)
        grounded = self._grounded(given)
        return grounded, {
            each: declared[each].property.type.held.index(mind[each]) for each in grounded.variables
        }

    def _ground(self, given: tuple[tuple[int, int], ...]) -> Grounded:
        usual = self._repertoire
        repertoire = Repertoire(usual.world, usual.actor, {**usual.given, **dict(given)}) if given else usual
        goals, shared = repertoire.goals(self.want, self._goal), repertoire.formulas
        variables, operators = relevant(shared, repertoire.operators(self.want, self._actions), goals)
        own = Narrowing(shared, {each: shared.domains[each] for each in variables})
        goals, operators = [own.formula(each) for each in goals], own.operators(operators)
        return Grounded(variables, own.formulas, operators, goals, Relaxation(own.formulas, operators))


@lru_cache(maxsize=256)
def _digest(action: Action) -> bytes:
    """Of all in an action that plans rest on. Many pursuits share one, and it can be long to spell out."""
    planned = (action.first, action.parameters, action.seems_possible, action.planned, action.cost)
    return hashlib.sha256(repr(planned).encode()).digest()
