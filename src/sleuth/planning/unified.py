"""A task as a unified-planning problem, for other engines and for PDDL. Importing this takes a second."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from unified_planning import shortcuts as up
from unified_planning.io import PDDLWriter

from sleuth.errors import LimitError
from sleuth.planning.formulas import ALWAYS, NEVER, Formulas, Leaf, positions
from sleuth.planning.sas import ranked
from sleuth.planning.tasks import Effect, Operator, Task
from sleuth.world.model import World

_MOST_SPLITS = 4096


class _Translation:
    """One fluent for each value of each variable, and no axioms."""

    def __init__(self, task: Task, name_of: Callable[[int, int], str]) -> None:
        self._formulas, self.problem, self._costs = task.formulas, up.Problem("want"), dict[Any, int]()
        self._fluents = {
            variable: {
                position: self.problem.add_fluent(
                    name_of(variable, position), default_initial_value=position == start
                )
                for position in positions(task.formulas.domains[variable])
            }
            for variable, start in task.start.items()
        }
        self._written_out = cache(self._write_out)
        # PDDL has no way to write a goal that is plainly true or false.
        self.problem.add_goal(
            self.problem.add_fluent("met", default_initial_value=task.goal == ALWAYS)
            if task.goal in (NEVER, ALWAYS)
            else self._written_out(task.goal)
        )

    def add(self, name: str, operator: Operator, needs: Iterable[Any] = (), sets: Iterable[Any] = ()) -> None:
        action = up.InstantaneousAction(name)
        for condition in (self._written_out(operator.precondition), *needs):
            action.add_precondition(condition)
        for condition, variable, new in operator.effects:
            for position, fluent in self._fluents[variable].items():
                before = self._formulas.both(
                    operator.precondition, self._formulas.leaf(variable, 1 << position)
                )
                if position == new or before != NEVER:
                    action.add_effect(fluent, position == new, self._written_out(condition))
        for fluent in sets:
            action.add_effect(fluent, True)
        self.problem.add_action(action)
        self._costs[action] = operator.cost

    def finished(self) -> Any:
        self.problem.add_quality_metric(up.MinimizeActionCosts(self._costs))
        return self.problem

    def _write_out(self, formula: int) -> Any:
        return up.Or(up.And(map(self._literal, way)) for way in _ways(self._formulas, formula))

    def _literal(self, leaf: Leaf) -> Any:
        fluents = self._fluents[leaf.variable]
        if leaf.values.bit_count() == 1:
            return fluents[leaf.values.bit_length() - 1]
        others = positions(self._formulas.domains[leaf.variable] & ~leaf.values)
        return up.And(up.Not(fluents[position]) for position in others)


def to_problem(task: Task, world: World) -> Any:
    """In the world's own names and costs."""
    vocabulary = world.vocabulary

    def name_of(variable: int, position: int) -> str:
        type_ = vocabulary.variables[variable].property.type
        return f"{vocabulary.spell_variable(variable)} is {vocabulary.spell(type_.held[position], type_)}"

    translation = _Translation(task, name_of)
    for operator in task.operators:
        source, binding = world.choice(operator.choice)
        translation.add(" ".join([source.name, *world.spell(source.parameters, binding).values()]), operator)
    return translation.finished()


def to_pddl(task: Task, world: World) -> tuple[str, str]:
    """The domain and the problem. A comment spells each name that PDDL's few letters would hide."""
    writer = PDDLWriter(problem := to_problem(task, world))
    domain, named = writer.get_domain(), [*problem.fluents, *problem.actions]
    hidden = (each for each in named if not re.fullmatch(r"[\w .\[\]-]*", each.name, re.ASCII))
    comments = (f"; {writer.get_pddl_name(each)}: {' '.join(each.name.split())}\n" for each in hidden)
    return "".join(comments) + domain, writer.get_problem()


def to_ranked_problem(task: Task, *, conditional: bool) -> tuple[Any, dict[str, int]]:
    """With the tie-break in its costs, as sas.py has it. Also each action's place in the task, by name.

    Unless effects may be `conditional`, an operator is split into one for each way that they can go.
    """
    translation, places = _Translation(task, "v{}_{}".format), dict[str, int]()
    begun, (openers, costs) = (
        translation.problem.add_fluent("begun", default_initial_value=False),
        ranked(task, {}),
    )
    copies = [(number, rank, [up.Not(begun)]) for rank, number in enumerate(openers)]
    for number, rank, needs in copies + [(number, 0, [begun]) for number in range(len(costs))]:
        operator = task.operators[number]._replace(cost=costs[number] + rank)
        for each in [operator] if conditional else _split(task.formulas, operator):
            places[name := f"a{len(places)}"] = number
            translation.add(name, each, needs, [begun])
    return translation.finished(), places


def _split(formulas: Formulas, operator: Operator) -> list[Operator]:
    """By the old value too, or Fast Downward's translator would make a condition of it."""
    ways = [operator._replace(effects=())]
    for variable in dict.fromkeys(each.variable for each in operator.effects):
        effects = [each for each in operator.effects if each.variable == variable]
        sides: list[tuple[int, tuple[Effect, ...]]] = [
            (
                formulas.both(each.condition, formulas.leaf(variable, 1 << old)),
                (each._replace(condition=ALWAYS),),
            )
            for each in effects
            for old in positions(formulas.domains[variable])
        ]
        sides.append((formulas.negation(formulas.any_of(each.condition for each in effects)), ()))
        ways = [
            way._replace(precondition=both, effects=way.effects + more)
            for way in ways
            for condition, more in sides
            if (both := formulas.both(way.precondition, condition)) != NEVER
            and any(True for _ in _ways(formulas, both))
        ]
        if len(ways) > _MOST_SPLITS:
            raise LimitError("takes no conditional effects, and an action here has too many to write out")
    return ways


def _ways(formulas: Formulas, formula: int) -> Iterator[list[Leaf]]:
    """A formula as an "or" of "and"s.

    Planners multiply nested formulas out blindly, which takes minutes on a count. Splitting on one
    variable at a time knows that it has only one value, and stays small.
    """
    node = formulas.nodes[formula]
    if isinstance(node, Leaf):
        yield [node]
    elif not node.is_and:
        for part in node.parts:
            yield from _ways(formulas, part)
    elif not node.parts:
        yield []
    else:
        variable = Counter(leaf.variable for leaf in formulas.leaves(formula, set())).most_common(1)[0][0]
        remainders: dict[int, int] = defaultdict(int)
        for position in positions(formulas.domains[variable]):
            remainders[_supposing(formulas, formula, variable, position)] |= 1 << position
        for remainder, values in remainders.items():
            yield from ([Leaf(variable, values), *way] for way in _ways(formulas, remainder))


def _supposing(formulas: Formulas, formula: int, variable: int, position: int) -> int:
    @cache
    def remainder(number: int) -> int:
        node = formulas.nodes[number]
        if isinstance(node, Leaf):
            return number if node.variable != variable else ALWAYS if node.values >> position & 1 else NEVER
        return formulas.junction(node.is_and, map(remainder, node.parts))

    return remainder(formula)
