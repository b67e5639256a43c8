"""Claims keep their source: what each listener has had from whom about which fact, and where two clash."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import values
from sleuth.world.conditions import check, targets
from sleuth.world.effects import check_storable
from sleuth.world.expressions import FALSE, Block, Const, Expr
from sleuth.world.lowering.records import Record
from sleuth.world.model import Ledger
from sleuth.world.properties import Property, Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.values import Value

_AFFIRMED, _DENIED = Const(1), Const(2)
_STANCES = Type(Sort.NUMBER, range(3), "unsaid, affirmed or denied")


class Claim(NamedTuple):
    """That a property of an owner has, or has not, a value."""

    property: Property
    owner: Value
    value: Expr
    affirms: bool


def read_claim(node: ast.AST, scope: Scope) -> Claim:
    """`x.p = v` or `x.p == v`, `x.p != v`, `x.p`, or `not x.p`."""
    given: ast.expr
    match node:
        case ast.Expr(value=inner):
            return read_claim(inner, scope)
        case ast.Assign(targets=[ast.Attribute() as fact], value=given):
            affirms = True
        case ast.Compare(
            left=ast.Attribute() as fact, ops=[ast.Eq() | ast.NotEq() as sign], comparators=[given]
        ):
            affirms = isinstance(sign, ast.Eq)
        case (ast.Attribute() as fact) | ast.UnaryOp(op=ast.Not(), operand=ast.Attribute() as fact):
            given, affirms = ast.copy_location(ast.Constant(fact is node), node), True
        case _:
            fix = "write it like `ada.was = hall` or `ada.was != hall`, on a property with no `per`"
            scope.fail(node, "a claim is about the value of one property", fix)
    found, value = [each for each, _ in targets(fact, scope)], check(given, scope)
    if len(found) > 1:
        scope.fail(fact, "this could be a property of more than one kind", "name its owner more exactly")
    check_storable(value, found, None, given, scope)
    held = found[0].property
    stored = values.stored(value, held.type)
    if held.type.sort is Sort.BOOL and not affirms:
        stored, affirms = core.negation(stored), True
    return Claim(held, check(fact.value, scope), stored, affirms)


@dataclass(frozen=True)
class _Book:
    """The latest claim of each source about each owner, for each listener."""

    sources: Type
    owners: Type
    stances: Record
    values: Record

    def entry(self, listener: Value, source: Value, owner: Value) -> tuple[core.Read, core.Read]:
        return self.stances.of([listener, source, owner]), self.values.of([listener, source, owner])

    def clash(self, listener: Value, one: Value, other: Value, owner: Value) -> Expr:
        """Two values are affirmed, or one is both affirmed and denied."""
        (stance, value), (other_stance, other_value) = (
            self.entry(listener, each, owner) for each in (one, other)
        )
        both, agree = core.Arithmetic("*", stance, other_stance), core.Compare("==", value, other_value)
        said = core.Compare("!=", stance, FALSE)
        return core.all_of([said, core.Compare("==", both, core.Choose(agree, _DENIED, _AFFIRMED))])


class Claims:
    def __init__(self, scope: Scope, made: Iterable[tuple[Sequence[int], Claim]]) -> None:
        """`made` has every claim that can be made, with those who can make it."""
        reach: dict[Property, tuple[set[int], set[int]]] = {}
        for sources, claim in made:
            speakers, owners = reach.setdefault(claim.property, (set(), set()))
            speakers.update(sources)
            owners.update(each for each in claim.owner[Sort.SYMBOL].options if each in claim.property.owners)
        self._books, anyone = {}, scope.vocabulary.of_kinds(["character"])
        for held, pair in reach.items():
            source, owner = (replace(anyone, values=tuple(sorted(each))) for each in pair)
            keys = {"listener": anyone, "source": source, "about": owner}
            records = (
                Record(scope, f"stance({held.name}", keys, _STANCES),
                Record(scope, f"claimed({held.name}", keys, held.type),
            )
            self._books[held] = _Book(source, owner, *records)

    @property
    def ledgers(self) -> tuple[Ledger, ...]:
        return tuple(
            Ledger(held, each.stances.keys, each.stances.property, each.values.property)
            for held, each in self._books.items()
        )

    def noted(self, listener: Value, source: Value, claim: Claim) -> Block:
        stance, value = self._books[claim.property].entry(listener, source, claim.owner)
        return (core.Assign(((stance, _AFFIRMED if claim.affirms else _DENIED), (value, claim.value))),)

    def heard(self, listener: Value, source: Value, claim: Claim) -> Expr:
        if claim.property not in self._books:
            return FALSE
        stance, value = self._books[claim.property].entry(listener, source, claim.owner)
        stands = core.Compare("==", stance, _AFFIRMED if claim.affirms else _DENIED)
        return core.all_of([stands, core.Compare("==", value, claim.value)])

    def against(
        self,
        listener: Value,
        source: Value,
        claim: Claim,
        scope: Scope,
        then: Callable[[Value, Scope], Block],
    ) -> tuple[Expr, Block]:
        """Whether another source clashes with this one on a claim's fact, and a block for each such."""
        book = self._books[claim.property]
        inner, name = scope.over(book.sources, "earlier")
        clash = book.clash(listener, inner.names["earlier"], source, claim.owner)
        for_each = core.For(
            name, book.sources.values, core.provided(clash, then(inner.names["earlier"], inner))
        )
        return core.Quantify("any", name, book.sources.values, clash) if book.sources.values else FALSE, (
            for_each,
        )

    def contradiction(self, listener: Value, one: Value, other: Value, scope: Scope) -> Expr:
        clashes = []
        for book in self._books.values():
            inner, name = scope.over(book.owners, "about")
            speak = [values.among(each[Sort.SYMBOL], book.sources.values) for each in (one, other)]
            clash = book.clash(listener, one, other, inner.names["about"])
            clashes.append(
                core.all_of(
                    [
                        *speak,
                        core.Quantify("any", name, book.owners.values, clash)
                        if book.owners.values
                        else FALSE,
                    ]
                )
            )
        return core.any_of(clashes)
