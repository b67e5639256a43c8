"""A task as a unified-planning problem, for other engines and for PDDL. Importing this takes a second."""

from functools import cache
from typing import Any

from unified_planning import shortcuts as up

from sleuth.planning.formulas import Leaf, positions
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

    @cache
    def written_out(formula: int) -> Any:
        node = task.formulas.nodes[formula]
        if isinstance(node, Leaf):
            return up.Or(fluents[node.variable][position] for position in positions(node.values))
        return (up.And if node.is_and else up.Or)(written_out(part) for part in node.parts)

    costs = {}
    for operator in task.operators:
        source, binding = world.choice(operator.choice)
        arguments = [
            vocabulary.spell(binding[name], type_) for name, type_ in source.parameters.types.items()
        ]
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
