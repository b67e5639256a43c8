"""Whether some conditions can hold together in any state. It errs only towards saying that they can."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Const, Expr, Param, Read
from sleuth.world.model import World
from sleuth.world.properties import Type

_MOST_TRIALS = 200_000


class Logic:
    """Each read, parameter and `for` is an unknown of its own, and every way of giving them values is tried.

    `types` has those of the parameters.
    """

    def __init__(self, world: World) -> None:
        self.types: dict[str, Type] = {"actor": world.vocabulary.of_kinds(["character"])}
        self._ways = [(place, to) for place, each in world.scenery.exits.items() for to in each.values()]
        self._symbols = len(world.vocabulary.ids)

    def can_hold(self, condition: Expr, facts: Sequence[Expr]) -> bool:
        if isinstance(condition, Const):
            return bool(condition.value)
        unknowns, chosen = dict.fromkeys(_unknowns(condition)), list[Expr]([condition])
        others = {each: {*_unknowns(each)} for each in facts}
        if self._trials(unknowns) > _MOST_TRIALS:
            return True
        while bearing := [each for each, its in others.items() if not its.isdisjoint(unknowns)]:
            for fact in bearing:
                if self._trials(more := unknowns | dict.fromkeys(others.pop(fact))) <= _MOST_TRIALS:
                    unknowns, chosen = more, [*chosen, fact]
        varying = [each for each in unknowns if len(self._domain(each)) != 1]
        values: dict[Expr, Any] = {each: self._domain(each)[0] for each in unknowns if each not in varying}
        values |= zip(varying, np.meshgrid(*map(self._domain, varying), sparse=True), strict=True)
        return bool(np.any(self._value(core.And(tuple(chosen)), values)))

    def settled(self, condition: Expr, facts: Sequence[Expr]) -> Expr:
        """True or false where the facts leave no doubt, and otherwise the condition itself."""
        if not self.can_hold(condition, facts):
            return core.FALSE
        return condition if self.can_hold(core.negation(condition), facts) else core.TRUE

    def _trials(self, unknowns: Mapping[Expr, None]) -> int:
        return math.prod(len(self._domain(each)) for each in unknowns)

    def _domain(self, unknown: Expr) -> Sequence[int]:
        match unknown:
            case Param(name):
                return self.types[name].values
            case Read(held):
                values = held.type.held
                return values if 0 in values or len(values) > _MOST_TRIALS else (0, *values)
            case core.Quantify("count", values=values):
                return range(len(values) + 1)
        return (0, 1)

    def _value(self, expr: Expr, values: Mapping[Expr, Any]) -> Any:
        if isinstance(expr, Const):
            return np.int64(expr.value)
        if isinstance(expr, _UNKNOWN):
            return values[expr]
        parts = [self._value(each, values) for each in walking.operands(expr)]
        match expr:
            case core.And() | core.Or():
                return reduce(np.minimum if isinstance(expr, core.And) else np.maximum, parts)
            case core.Not():
                return 1 - parts[0]
            case core.Same():
                return 1 * ((parts[0] == parts[1]) & (parts[0] != 0))
            case core.Compare(sign):
                return 1 * core.COMPARISONS[sign](*parts)
            case core.Arithmetic(sign):
                return core.ARITHMETIC[sign](*parts)
            case core.Clamp(_, low, high):
                return np.clip(parts[0], low, high)
            case core.Among(_, options):
                return 1 * np.isin(parts[0], list(options))
            case core.Adjacent():
                return 1 * np.isin(
                    parts[0] * self._symbols + parts[1], [a * self._symbols + b for a, b in self._ways]
                )
        return np.where(*parts)


_UNKNOWN = Read | Param | core.Quantify | core.Aware


def _unknowns(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, _UNKNOWN):
        yield expr
    else:
        for part in walking.operands(expr):
            yield from _unknowns(part)
