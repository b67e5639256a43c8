"""Write a task in Fast Downward's SAS format, with the language's tie-break folded into the costs.

Each operator that applies at the start has a copy that can only come first. With K of those, the
copy of rank r costs `cost * K + r` and every later step `cost * K`. So the cheapest plan is a
cheapest plan of the task, and among those it starts with the step that is earliest in the file.
The text names nothing of the world, so tasks of the same shape are the same text.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from sleuth.errors import PlannerError
from sleuth.planning.formulas import Junction, Leaf, positions
from sleuth.planning.tasks import Effect, Task

Fact = tuple[int, int]

# Dearer steps are written at this cost, so that no sum overflows. A plan that needs none is still cheapest.
DEAREST = 2**24
# Fast Downward keeps a path's cost in 30 bits, one of them the sign.
_MOST_COST = 2**29

_NOT_BEGUN, _BEGUN = (0, 0), (0, 1)


@dataclass(frozen=True)
class Encoded:
    """An operator's name in `text` is its place in the task. `costs` are without the ranks."""

    text: str
    costs: tuple[int, ...]


def encode(task: Task) -> Encoded:
    return _Encoder(task).encoded()


def ranked(task: Task, settled: dict[int, bool]) -> tuple[list[int], list[int]]:
    """The operators that apply at the start, by rank, and every operator's cost without its rank."""
    operators = task.operators
    openers = [
        n for n, each in enumerate(operators) if task.formulas.holds(each.precondition, task.start, settled)
    ]
    unit = math.gcd(*(each.cost for each in operators))
    return openers, [min(each.cost // unit * len(openers), DEAREST) for each in operators]


def checked_cost(plan: tuple[int, ...], task: Encoded) -> tuple[int, ...]:
    """The plan, unless it is so dear that it may not be the cheapest."""
    costs = [task.costs[step] for step in plan]
    if DEAREST in costs or sum(costs) + 2 * DEAREST >= _MOST_COST:
        raise PlannerError("the plan's cost is too large for Fast Downward; use smaller `cost`s")
    return plan


class _Encoder:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._facts: dict[Fact, Fact] = {}
        self._sizes = [2]
        for variable in task.start:
            held = list(positions(task.formulas.domains[variable]))
            self._facts |= {
                (variable, position): (len(self._sizes), value) for value, position in enumerate(held)
            }
            self._sizes.append(len(held))
        self._derived: dict[int, Fact] = {}
        self._rules: list[str] = []

    def encoded(self) -> Encoded:
        task = self._task
        settled: dict[int, bool] = {}

        def at_start(formula: int) -> bool:
            return task.formulas.holds(formula, task.start, settled)

        openers, costs = ranked(task, settled)
        operators = []
        for rank, number in enumerate(openers):
            changes: list[tuple[list[Fact], Fact]] = [
                ([], self._fact(each)) for each in task.operators[number].effects if at_start(each.condition)
            ]
            operators.append(_operator(number, [_NOT_BEGUN], [*changes, ([], _BEGUN)], costs[number] + rank))
        for number, operator in enumerate(task.operators):
            effects = [(self._conjunction(each.condition), self._fact(each)) for each in operator.effects]
            operators.append(
                _operator(number, [_BEGUN, *self._conjunction(operator.precondition)], effects, costs[number])
            )
        goal = self._conjunction(task.goal)
        variables = [*((-1, size) for size in self._sizes), *[(0, 2)] * len(self._derived)]
        start = [0, *(self._facts[fact][1] for fact in task.start.items()), *[0] * len(self._derived)]
        sections = [
            "begin_version\n3\nend_version\nbegin_metric\n1\nend_metric",
            _counted(
                [
                    f"begin_variable\nv\n{layer}\n{size}\n" + "Atom a\n" * size + "end_variable"
                    for layer, size in variables
                ]
            ),
            "0\nbegin_state",
            *map(str, start),
            f"end_state\nbegin_goal\n{_listed(goal)}\nend_goal",
            _counted(operators),
            _counted(self._rules),
        ]
        return Encoded("\n".join(sections) + "\n", tuple(costs))

    def _fact(self, effect: Effect) -> Fact:
        return self._facts[effect.variable, effect.position]

    def _conjunction(self, formula: int) -> list[Fact]:
        """Facts that all hold just when the formula does. Each "or" becomes a derived variable."""
        node = self._task.formulas.nodes[formula]
        if isinstance(node, Junction) and node.is_and:
            return [fact for part in node.parts for fact in self._conjunction(part)]
        if isinstance(node, Leaf) and node.values.bit_count() == 1:
            return [self._facts[node.variable, node.values.bit_length() - 1]]
        if formula not in self._derived:
            if isinstance(node, Leaf):
                ways = [[self._facts[node.variable, position]] for position in positions(node.values)]
            else:
                ways = [self._conjunction(part) for part in node.parts]
            derived = len(self._sizes) + len(self._derived)
            self._derived[formula] = (derived, 1)
            self._rules += [f"begin_rule\n{_listed(way)}\n{derived} 0 1\nend_rule" for way in ways]
        return [self._derived[formula]]


def _operator(name: int, precondition: list[Fact], effects: list[tuple[list[Fact], Fact]], cost: int) -> str:
    required, changed = dict(precondition), {variable for _, (variable, _) in effects}
    prevailing = [fact for fact in precondition if fact[0] not in changed]
    lines = [
        f"{_listed(condition, ' ')} {variable} {required.get(variable, -1)} {value}"
        for condition, (variable, value) in effects
    ]
    return f"begin_operator\n{name}\n{_listed(prevailing)}\n{_counted(lines)}\n{cost}\nend_operator"


def _listed(facts: Iterable[Fact], between: str = "\n") -> str:
    return _counted([f"{variable} {value}" for variable, value in facts], between)


def _counted(items: list[str], between: str = "\n") -> str:
    return between.join([str(len(items)), *items])
