"""A planning task, and the ways to shrink one without changing its cheapest plans."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sleuth.planning.formulas import ALWAYS, NEVER, Formulas, Leaf, positions


class Effect(NamedTuple):
    """The effects of one operator on one variable exclude each other."""

    condition: int
    variable: int
    position: int


class Operator(NamedTuple):
    choice: int
    cost: int
    precondition: int
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Task:
    """Operators are in file order. `start` holds the position of the value of each variable that matters."""

    formulas: Formulas
    operators: tuple[Operator, ...]
    start: dict[int, int]
    goal: int


def relevant(
    formulas: Formulas, operators: Sequence[Operator], goals: Iterable[int]
) -> tuple[list[int], list[Operator]]:
    """Working back from the goals: the variables that matter, and the operators that can help."""
    needed: dict[int, int] = defaultdict(int)
    seen_needed: set[int] = set()
    seen_deciding: set[int] = set()

    def need(formula: int) -> None:
        for leaf in formulas.leaves(formula, seen_needed):
            needed[leaf.variable] |= leaf.values

    for goal in goals:
        need(goal)
    helpful: set[int] = set()
    progress = None
    while progress != (progress := (len(helpful), len(seen_needed), len(seen_deciding))):
        for number, operator in enumerate(operators):
            effects = [effect for effect in operator.effects if effect.variable in needed]
            if any(needed[effect.variable] >> effect.position & 1 for effect in effects):
                helpful.add(number)
                need(operator.precondition)
                # Any value may be the one that sets off a good effect, or keeps off a bad one.
                for effect in effects:
                    for leaf in formulas.leaves(effect.condition, seen_deciding):
                        needed[leaf.variable] = -1
    kept = [operators[number] for number in sorted(helpful)]
    return sorted(needed), [
        operator._replace(effects=tuple(effect for effect in operator.effects if effect.variable in needed))
        for operator in kept
    ]


class Narrowing:
    """Copies formulas into a store whose variables take fewer values, folding what that settles."""

    def __init__(
        self, source: Formulas, domains: dict[int, int], possible: Container[int] | None = None
    ) -> None:
        self.formulas = Formulas(domains)
        self._source, self._possible = source, possible
        self._copies = {NEVER: NEVER, ALWAYS: ALWAYS}

    def formula(self, number: int) -> int:
        if self._possible is not None and number not in self._possible:
            return NEVER
        if (copy := self._copies.get(number)) is None:
            node = self._source.nodes[number]
            if isinstance(node, Leaf):
                copy = self.formulas.leaf(*node)
            else:
                copy = self.formulas.junction(node.is_and, map(self.formula, node.parts))
            self._copies[number] = copy
        return copy

    def operators(self, operators: Iterable[Operator]) -> list[Operator]:
        kept = []
        for choice, cost, precondition, effects in operators:
            if (narrowed := self.formula(precondition)) != NEVER:
                changes = tuple(
                    Effect(copy, variable, position)
                    for condition, variable, position in effects
                    if self.formulas.domains[variable] >> position & 1
                    and (copy := self.formula(condition)) != NEVER
                )
                kept.append(Operator(choice, cost, narrowed, changes))
        return kept


class Relaxation:
    """What could ever hold if variables kept every value that they once had. What can't, no plan reaches."""

    def __init__(self, formulas: Formulas, operators: Iterable[Operator]) -> None:
        self._yields: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for operator in operators:
            for condition, variable, position in operator.effects:
                self._yields[formulas.both(operator.precondition, condition)].append((variable, position))
        self._leaves: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._wholes: list[list[int]] = [[] for _ in formulas.nodes]
        self._parts_needed = [1] * len(formulas.nodes)
        for number, node in enumerate(formulas.nodes):
            if isinstance(node, Leaf):
                for position in positions(node.values):
                    self._leaves[node.variable, position].append(number)
            else:
                self._parts_needed[number] = max(1, len(node.parts)) if node.is_and else 1
                for part in node.parts:
                    self._wholes[part].append(number)

    def reach(self, start: dict[int, int]) -> tuple[dict[int, int], set[int]]:
        """The values that each variable might take from `start`, and the formulas that might hold."""
        domains = {variable: 1 << position for variable, position in start.items()}
        missing, possible = self._parts_needed.copy(), set()
        waiting = [ALWAYS, *(leaf for fact in start.items() for leaf in self._leaves.get(fact, ()))]
        while waiting:
            number = waiting.pop()
            missing[number] -= 1
            if missing[number] == 0:
                possible.add(number)
                waiting += self._wholes[number]
                for variable, position in self._yields.get(number, ()):
                    if not domains[variable] >> position & 1:
                        domains[variable] |= 1 << position
                        waiting += self._leaves.get((variable, position), ())
        return domains, possible
