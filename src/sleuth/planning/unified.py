"""A task as a unified-planning problem, for other engines and for PDDL. Importing this takes a second."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from unified_planning import shortcuts as up
from unified_planning.io import PDDLWriter

from sleuth.planning.formulas import ALWAYS, NEVER, Formulas, Leaf, positions
from sleuth.planning.tasks import Task
from sleuth.world.model import World


def to_problem(task: Task, world: World) -> Any:
    """One fluent for each value of each variable. There are no axioms, and no tie-break in the costs."""
    vocabulary, problem = world.vocabulary, up.Problem("want")
    fluents: dict[int, dict[int, Any]] = {}
    for variable, start in task.start.items():
        type_ = vocabulary.variables[variable].property.type
        fluents[variable] = {}
        for position in positions(task.formulas.domains[variable]):
            name = f"{vocabulary.spell_variable(variable)} is {vocabulary.spell(type_.held[position], type_)}"
            fluents[variable][position] = problem.add_fluent(name, default_initial_value=position == start)

    def literal(leaf: Leaf) -> Any:
        if leaf.values.bit_count() == 1:
            return fluents[leaf.variable][leaf.values.bit_length() - 1]
        others = positions(task.formulas.domains[leaf.variable] & ~leaf.values)
        return up.And(up.Not(fluents[leaf.variable][position]) for position in others)

    @cache
    def written_out(formula: int) -> Any:
        return up.Or(up.And(map(literal, way)) for way in _ways(task.formulas, formula))

    costs = {}
    for operator in task.operators:
        source, binding = world.choice(operator.choice)
        arguments = world.spell(source.parameters, binding).values()
        action = up.InstantaneousAction(" ".join([source.name, *arguments]))
        action.add_precondition(written_out(operator.precondition))
        for condition, variable, new in operator.effects:
            for position, fluent in fluents[variable].items():
                action.add_effect(fluent, position == new, written_out(condition))
        problem.add_action(action)
        costs[action] = operator.cost
    problem.add_goal(written_out(task.goal))
    problem.add_quality_metric(up.MinimizeActionCosts(costs))
    return problem


def to_pddl(task: Task, world: World) -> tuple[str, str]:
    """The domain and the problem."""
    writer = PDDLWriter(to_problem(task, world))
    return writer.get_domain(), writer.get_problem()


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
