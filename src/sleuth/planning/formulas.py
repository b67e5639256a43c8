"""Conditions on a mind's variables, in negation normal form, each stored once.

A formula is a number. Its leaves say that a variable has one of a set of values, so negation never
shows, and Fast Downward's relaxations stay admissible on the axioms made from them.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sleuth.errors import LimitError

NEVER, ALWAYS = 0, 1
MOST_FORMULAS = 500_000


class Leaf(NamedTuple):
    """`values` has a bit for each value, by its position in the variable's type."""

    variable: int
    values: int


class Junction(NamedTuple):
    is_and: bool
    parts: tuple[int, ...]


def positions(values: int) -> Iterator[int]:
    while values:
        lowest = values & -values
        yield lowest.bit_length() - 1
        values ^= lowest


class Formulas:
    """`domains` holds the values that each variable can take; a leaf that covers them all is ALWAYS."""

    def __init__(self, domains: dict[int, int]) -> None:
        self.domains = domains
        self.nodes: list[Leaf | Junction] = [Junction(False, ()), Junction(True, ())]
        self._numbers: dict[Leaf | Junction, int] = {}
        self._negations = {NEVER: ALWAYS, ALWAYS: NEVER}

    def leaf(self, variable: int, values: int) -> int:
        values &= self.domains[variable]
        return (
            ALWAYS
            if values == self.domains[variable]
            else self._store(Leaf(variable, values))
            if values
            else NEVER
        )

    def any_of(self, parts: Iterable[int]) -> int:
        return self.junction(False, parts)

    def both(self, one: int, other: int) -> int:
        if one <= ALWAYS or other <= ALWAYS:
            return one * other
        return self.junction(True, (one, other))

    def junction(self, is_and: bool, parts: Iterable[int]) -> int:
        decisive = NEVER if is_and else ALWAYS
        leaves: dict[int, int] = {}
        others: dict[int, None] = {}
        for part in parts:
            if part == decisive:
                return decisive
            node = self.nodes[part]
            for number in node.parts if isinstance(node, Junction) and node.is_and == is_and else (part,):
                if isinstance(leaf := self.nodes[number], Leaf):
                    so_far = leaves.get(leaf.variable, leaf.values)
                    leaves[leaf.variable] = so_far & leaf.values if is_and else so_far | leaf.values
                else:
                    others[number] = None
        kept = (*[self.leaf(variable, values) for variable, values in leaves.items()], *others)
        if decisive in kept:
            return decisive
        return self._store(Junction(is_and, kept)) if len(kept) > 1 else kept[0] if kept else 1 - decisive

    def negation(self, formula: int) -> int:
        if formula not in self._negations:
            node = self.nodes[formula]
            if isinstance(node, Leaf):
                self._negations[formula] = self.leaf(node.variable, ~node.values)
            else:
                self._negations[formula] = self.junction(not node.is_and, map(self.negation, node.parts))
        return self._negations[formula]

    def leaves(self, formula: int, seen: set[int]) -> Iterator[Leaf]:
        """The leaves under a formula, passing over what is in `seen` and adding to it."""
        waiting = [formula]
        while waiting:
            if (number := waiting.pop()) not in seen:
                seen.add(number)
                if isinstance(node := self.nodes[number], Leaf):
                    yield node
                else:
                    waiting += node.parts

    def holds(self, formula: int, state: Mapping[int, int], settled: dict[int, bool]) -> bool:
        """Whether a formula holds, given the position of each variable's value. `settled` remembers."""
        if formula not in settled:
            node = self.nodes[formula]
            if isinstance(node, Leaf):
                settled[formula] = bool(node.values >> state[node.variable] & 1)
            else:
                parts = (self.holds(part, state, settled) for part in node.parts)
                settled[formula] = all(parts) if node.is_and else any(parts)
        return settled[formula]

    def _store(self, node: Leaf | Junction) -> int:
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            if number > MOST_FORMULAS:
                raise LimitError(f"its conditions unfold to over {MOST_FORMULAS:,} parts")
            self.nodes.append(node)
        return number
