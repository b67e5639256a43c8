"""What the checker knows of a value, and the language's rules for comparing and storing one.

`urn.at.mood` may be a number or `none`, so a value has a *facet* for each sort that it might be.
Every facet reads 0 while the value is something else, which is just what `none` does in a sum.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import reduce

from sleuth.world import expressions as core
from sleuth.world.expressions import FALSE, TRUE, Const, Expr
from sleuth.world.properties import Sort, Type


@dataclass(frozen=True)
class Facet:
    """`options` holds what the value may be when it is `present` as this sort."""

    value: Expr
    present: Expr
    options: Collection[int]

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and most that a number can read as."""
        ends = [self.options[0], self.options[-1]] if isinstance(self.options, range) else [*self.options]
        if self.present != TRUE:
            ends.append(0)
        return min(ends), max(ends)


ABSENT = Facet(FALSE, FALSE, ())


@dataclass(frozen=True)
class Value:
    facets: dict[Sort, Facet] = field(default_factory=dict)

    def __getitem__(self, sort: Sort) -> Facet:
        return self.facets.get(sort, ABSENT)

    @property
    def is_literal_none(self) -> bool:
        return self is LITERAL_NONE

    @property
    def truth(self) -> Expr:
        return core.any_of(
            facet.value if sort is Sort.BOOL else core.compare("!=", facet.value, FALSE)
            for sort, facet in self.facets.items()
        )


LITERAL_NONE = Value()


def condition(expr: Expr) -> Value:
    return Value({Sort.BOOL: Facet(expr, TRUE, (0, 1))})


def number(expr: Expr, low: int, high: int) -> Value:
    return Value({Sort.NUMBER: Facet(expr, TRUE, range(low, high + 1))})


def symbol(code: int) -> Value:
    return Value({Sort.SYMBOL: Facet(Const(code), TRUE, (code,))})


def of_type(expr: Expr, type_: Type, present: Expr = TRUE) -> Value:
    return Value({type_.sort: Facet(expr, present, type_.values)})


def parameter(name: str, type_: Type) -> Value:
    return of_type(core.Param(name), type_)


def among(facet: Facet, options: Collection[int]) -> Expr:
    """The facet is present and one of `options`."""
    if all(option in options for option in facet.options):
        return facet.present
    if not any(option in options for option in facet.options):
        return FALSE
    if isinstance(facet.value, Const):
        return facet.present if facet.value.value in options else FALSE
    return core.all_of([facet.present if 0 in options else TRUE, core.Among(facet.value, frozenset(options))])


def _joined(sort: Sort, facets: list[Facet], value: Expr, present: Expr) -> Facet:
    if sort is Sort.NUMBER:
        ends = [end for facet in facets if facet is not ABSENT for end in facet.bounds]
        return Facet(value, present, range(min(ends), max(ends) + 1))
    return Facet(value, present, frozenset(option for facet in facets for option in facet.options))


def whichever(values: Iterable[Value]) -> Value:
    """The one of several values that is present; at most one ever is."""
    candidates, facets = list(values), {}
    for sort in Sort:
        if found := [value[sort] for value in candidates if sort in value.facets]:
            total = reduce(
                lambda left, right: core.Arithmetic("+", left, right), (each.value for each in found)
            )
            facets[sort] = _joined(sort, found, total, core.any_of(each.present for each in found))
    return Value(facets)


def choose(test: Expr, then: Value, otherwise: Value) -> Value:
    facets = {}
    for sort in Sort:
        if sort in then.facets or sort in otherwise.facets:
            one, other = then[sort], otherwise[sort]
            value, present = (
                core.choose(test, one.value, other.value),
                core.choose(test, one.present, other.present),
            )
            facets[sort] = _joined(sort, [one, other], value, present)
    return Value(facets)


def equal(left: Value, right: Value) -> Expr:
    """`none` equals only the literal `none`."""
    if left.is_literal_none or right.is_literal_none:
        return core.negation(
            core.any_of(each.present for each in [*left.facets.values(), *right.facets.values()])
        )
    return core.any_of(
        core.same(one.value, other.value)
        if sort is Sort.SYMBOL
        else core.all_of([one.present, other.present, core.compare("==", one.value, other.value)])
        for sort, one in left.facets.items()
        if (other := right[sort]) is not ABSENT
    )


def stored(value: Value, type_: Type) -> Expr:
    """A number is clamped and rounded to fit; whatever else doesn't fit becomes the type's blank."""
    facet = value[type_.sort]
    if type_.sort is Sort.NUMBER:
        low, high = facet.bounds
        fits = type_.values[0] <= low and high <= type_.values[-1]
        within = facet.value if fits else core.Clamp(facet.value, type_.values[0], type_.values[-1])
        if (grain := type_.grain) == 1:
            return within
        grains = core.arithmetic("//", core.arithmetic("+", within, Const(grain // 2)), Const(grain))
        return core.arithmetic("*", grains, Const(grain))
    if type_.sort is Sort.BOOL or (type_.optional and set(facet.options) <= set(type_.values)):
        return facet.value
    return core.choose(among(facet, type_.values), facet.value, Const(type_.blank))
