"""Evaluate the core's expressions over a batch of states."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from sleuth.sim.arrays import Across, Array, Bound, States, blend, flags, varies
from sleuth.sim.layout import TRUTH, Layout
from sleuth.world import expressions as core
from sleuth.world.expressions import Const, Expr, Param, Read
from sleuth.world.properties import Property

# Masking each candidate's row beats a gather while the candidates are few and the states many.
_FEW_CANDIDATES = 16
_MANY_STATES = 2000
# In a batch this small, such as a look ahead, a value that all share is quicker as one number.
_FEW_STATES = 256

Address = tuple[Across, Across, Across]


class Reader:
    """Reads `states`. Within a block, `last_looked` is how they stood at the look before it."""

    def __init__(self, layout: Layout, states: States, last_looked: States | None = None) -> None:
        self.layout, self.states, self.size = layout, states, states.shape[1]
        self._last_looked = last_looked

    def value(self, expr: Expr, bound: Bound) -> Across:
        # A table, since `match` would try each kind of node in turn.
        return _READERS[type(expr)](self, expr, bound)

    def _read(self, read: Read, bound: Bound) -> Across:
        return self.get(read.property, self.address(read, bound))

    def _compare(self, expr: core.Compare, bound: Bound) -> Across:
        return self._flags(
            core.COMPARISONS[expr.sign](self.value(expr.left, bound), self.value(expr.right, bound))
        )

    def _calculate(self, expr: core.Arithmetic, bound: Bound) -> Across:
        return core.ARITHMETIC[expr.sign](self.value(expr.left, bound), self.value(expr.right, bound))

    def _choose(self, expr: core.Choose, bound: Bound) -> Across:
        test = self.value(expr.condition, bound)
        if isinstance(test, int):
            return self.value(expr.then if test else expr.otherwise, bound)
        return blend(self.value(expr.otherwise, bound), self.value(expr.then, bound), test)

    def _adjacent(self, expr: core.Adjacent, bound: Bound) -> Across:
        return self.layout.adjacent(self.value(expr.origin, bound), self.value(expr.destination, bound))

    def _clamp(self, expr: core.Clamp, bound: Bound) -> Across:
        number = self.value(expr.number, bound)
        raised = blend(number, expr.low, self._flags(number < expr.low))
        return blend(raised, expr.high, self._flags(number > expr.high))

    def _among(self, expr: core.Among, bound: Bound) -> Across:
        symbol = self.value(expr.symbol, bound)
        if isinstance(symbol, int):
            return int(symbol in expr.options)
        runs = (
            symbol == low if low == high else (symbol >= low) & (symbol <= high)
            for low, high in _runs(expr.options)
        )
        return self._flags(reduce(operator.or_, runs)) if expr.options else 0

    def _aware(self, expr: core.Aware, bound: Bound) -> Across:
        alive, address = self.layout.world.vocabulary.alive, (TRUTH, self.value(expr.character, bound), 0)
        was = 0 if self._last_looked is None else Reader(self.layout, self._last_looked).get(alive, address)
        return self.get(alive, address) | was

    def address(self, read: Read, bound: Bound) -> Address:
        mind, owner, key = read.mind, read.owner, read.key
        return (
            TRUTH if mind is None else self.value(mind, bound),
            owner.value if type(owner) is Const else self.value(owner, bound),
            key.value if type(key) is Const else self.value(key, bound),
        )

    def candidates(self, held: Property) -> tuple[Sequence[int], ...]:
        """What each part of an address can be."""
        return self.layout.world.vocabulary.characters, held.owners, held.keys

    def get(self, held: Property, address: Address) -> Across:
        mind, owner, key = address
        if isinstance(mind, int) and isinstance(owner, int) and isinstance(key, int):
            row = self.layout.row(held, mind, owner, key)
            if self.size == 1 or row >= self.layout.stored:
                return self.states.item(row, 0)
            values = self.states[row]
            return values.item(0) if 0 < self.size <= _FEW_STATES and _is_uniform(values) else values
        varying = [part for part in range(3) if varies(address[part])]
        if not varying:
            rows = self.layout.rows_of(held, *address)[..., 0]
            return (
                self.states[rows, :1]
                if self.size > 1 and np.all(rows >= self.layout.stored)
                else self.states[rows]
            )
        candidates = self.candidates(held)
        if self.size < _MANY_STATES or math.prod(len(candidates[part]) for part in varying) > _FEW_CANDIDATES:
            return self.states[self.layout.rows_of(held, *address), np.arange(self.size)]
        part, found = varying[0], 0
        for candidate in candidates[part]:
            value = self.get(held, narrowed(address, part, candidate))
            if not isinstance(value, int) or value:
                found = found | self._flags(address[part] == candidate) * value
        return found

    def _flags(self, truth: Across) -> Across:
        flagged = flags(truth)
        return flagged if isinstance(flagged, int) else flagged.astype(self.layout.dtype, copy=False)

    def _same(self, expr: core.Same, bound: Bound) -> Across:
        one, other = self.value(expr.left, bound), self.value(expr.right, bound)
        smaller = one if getattr(one, "size", 0) < getattr(other, "size", 0) else other
        if isinstance(smaller, int):
            return smaller and self._flags(one == other)
        return self._flags(one == other) & self._flags(smaller != 0)

    def _junction(self, expr: core.And | core.Or, bound: Bound) -> Across:
        so_far, is_and = None, type(expr) is core.And
        for condition in expr.conditions:
            value = self.value(condition, bound)
            if not isinstance(value, int):
                so_far = value if so_far is None else so_far & value if is_and else so_far | value
            elif value != is_and:
                return value
        return int(is_and) if so_far is None else so_far

    def _quantify(self, expr: core.Quantify, bound: Bound) -> Across:
        axes = max([1, *(value.ndim for value in bound.values() if not isinstance(value, int))])
        values = np.array(expr.values, self.layout.dtype).reshape(-1, *[1] * axes)
        if expr.function != "all" and (gate := _gate(expr)):
            passes = self.value(gate, {expr.name: values})
            if not len(values := values[passes.reshape(len(values), -1).any(axis=1)]):
                return 0
        each = self.value(expr.condition, {**bound, expr.name: values})
        if not isinstance(each, int) and each.ndim > axes and len(each) == 1:
            each = each.item() if each.size == 1 else each[0]
        if isinstance(each, int) or each.ndim <= axes:  # the same for every value
            return each * len(values) if expr.function == "count" else each
        gather = {"any": np.bitwise_or, "all": np.bitwise_and, "count": np.add}[expr.function]
        result = gather.reduce(each, axis=0, dtype=self.layout.dtype)
        return result.item() if result.size == 1 else result


_READERS: dict[type, Callable[[Reader, Any, Bound], Across]] = {
    Const: lambda _, expr, __: expr.value,
    Param: lambda _, expr, bound: bound[expr.name],
    core.Not: lambda reader, expr, bound: reader.value(expr.condition, bound) ^ 1,
    Read: Reader._read,
    core.Same: Reader._same,
    core.And: Reader._junction,
    core.Or: Reader._junction,
    core.Compare: Reader._compare,
    core.Arithmetic: Reader._calculate,
    core.Choose: Reader._choose,
    core.Adjacent: Reader._adjacent,
    core.Clamp: Reader._clamp,
    core.Among: Reader._among,
    core.Quantify: Reader._quantify,
    core.Aware: Reader._aware,
}


def _is_uniform(values: Array) -> bool:
    """Several times faster than any comparison of NumPy's."""
    raw, width = values.tobytes(), values.itemsize
    return raw[width:] == raw[:-width]


def _gate(loop: core.Quantify) -> Expr | None:
    """As in `for t in thing if t.lamp`: a first condition that rules most values out at little cost."""
    match loop.condition:
        case core.And((Read(_, Param(loop.name), Const(), None) as first, *_)):
            return first
    return None


def narrowed(address: Address, part: int, value: int) -> Address:
    mind, owner, key = address
    return (value if part == 0 else mind, value if part == 1 else owner, value if part == 2 else key)


@cache
def _runs(options: frozenset[int]) -> list[tuple[int, int]]:
    """The options as runs of consecutive numbers; a kind is one run."""
    lows = sorted(option for option in options if option - 1 not in options)
    return list(zip(lows, sorted(option for option in options if option + 1 not in options), strict=True))
