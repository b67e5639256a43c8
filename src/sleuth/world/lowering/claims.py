"""Claims keep their source: what each listener has had from whom about which fact, and where two clash."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import values
from sleuth.world.conditions import check, targets
from sleuth.world.effects import check_storable
from sleuth.world.expressions import FALSE, TRUE, Block, Const, Expr
from sleuth.world.lowering.records import Record
from sleuth.world.model import Ledger
from sleuth.world.properties import Property, Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.values import Value


class Claim(NamedTuple):
    """That a property of an owner has, or has not, a value."""

    property: Property
    owner: Value
    value: Value
    affirms: bool

    def stated(self) -> Expr:
        return self.value[self.property.type.sort].value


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
    options = (stored.value,) if isinstance(stored, Const) else held.type.held
    return Claim(
        held, check(fact.value, scope), values.of_type(stored, replace(held.type, values=options)), affirms
    )


class _Book:
    """What each listener has had from each source about one property: a value affirmed, and any denied."""

    def __init__(self, held: Property, made: list[tuple[Sequence[int], Claim]], scope: Scope) -> None:
        def one_of(options: Iterable[int], like: Type) -> Type:
            return replace(like, values=tuple(sorted(set(options))))

        anyone, self._type = (
            scope.vocabulary.of_kinds(["character"]),
            replace(held.type, values=held.type.held),
        )
        owners = (
            each for _, claim in made for each in claim.owner[Sort.SYMBOL].options if each in held.owners
        )
        denied = (
            each for _, claim in made if not claim.affirms for each in claim.value[held.type.sort].options
        )
        self.sources = one_of((each for sources, _ in made for each in sources), anyone)
        self.owners = one_of(owners, anyone)
        keys = {"listener": anyone, "source": self.sources, "about": self.owners}
        self._affirms = Record(scope, f"affirms({held.name}", keys)
        self._value = Record(scope, f"affirmed({held.name}", keys, held.type)
        self._denies = Record(scope, f"denies({held.name}", {**keys, "value": one_of(denied, held.type)})
        self.ledger = Ledger(
            held, self._affirms.property, self._value.property, self._denies.property, self._denies.keys
        )

    def stands(self, entry: list[Value], claim: Claim) -> Expr:
        """`entry` is a listener and a source."""
        entry = [*entry, claim.owner]
        if not claim.affirms:
            return self._denial(entry, claim.value)
        return core.all_of(
            [self._affirms.of(entry), core.Compare("==", self._value.of(entry), claim.stated())]
        )

    def gainsays(self, entry: list[Value], claim: Claim) -> Expr:
        """What stands from a source can't be true together with a claim."""
        opposite = self.stands(entry, claim._replace(affirms=not claim.affirms))
        if not claim.affirms:
            return opposite
        entry = [*entry, claim.owner]
        another = core.all_of(
            [self._affirms.of(entry), core.Compare("!=", self._value.of(entry), claim.stated())]
        )
        return core.any_of([opposite, another])

    def noted(self, entry: list[Value], claim: Claim) -> Block:
        """It takes the place of whatever from the same source it can't be true together with."""
        withdrawn, entry = self.gainsays(entry, claim), [*entry, claim.owner]
        affirms, value, denies = (
            self._affirms.of(entry),
            self._value.of(entry),
            self._denies.of([*entry, claim.value]),
        )
        if claim.affirms:
            return (core.Assign(((affirms, TRUE), (value, claim.stated()), (denies, FALSE))),)
        blank = core.Assign(((affirms, FALSE), (value, Const(value.property.default))))
        return core.provided(withdrawn, (blank,)) + core.assign(denies, TRUE)

    def clash(self, listener: Value, one: Value, other: Value, owner: Value) -> Expr:
        """One of two sources affirms what the other gainsays."""
        found = []
        for affirming, against in [(one, other), (other, one)][: 2 if self._denies.keys.count else 1]:
            entry = [listener, affirming, owner]
            claim = Claim(
                self.ledger.property, owner, values.of_type(self._value.of(entry), self._type), affirms=True
            )
            found.append(core.all_of([self._affirms.of(entry), self.gainsays([listener, against], claim)]))
        return core.any_of(found)

    def _denial(self, entry: list[Value], value: Value) -> Expr:
        denies = self._denies.of([*entry, value])
        return FALSE if denies.owner == FALSE else denies


class Claims:
    def __init__(self, scope: Scope, made: Iterable[tuple[Sequence[int], Claim]]) -> None:
        """`made` has every claim that can be made, with those who can make it."""
        by_property = defaultdict(list)
        for sources, claim in made:
            by_property[claim.property].append((sources, claim))
        self.books = {held: _Book(held, each, scope) for held, each in by_property.items()}

    def heard(self, listener: Value, source: Value, claim: Claim) -> Expr:
        return (
            self.books[claim.property].stands([listener, source], claim)
            if claim.property in self.books
            else FALSE
        )

    def against(
        self,
        listener: Value,
        source: Value,
        claim: Claim,
        scope: Scope,
        then: Callable[[Value, Scope], Block],
    ) -> tuple[Expr, Block]:
        """Whether another source gainsays a claim, and a block to run for each that does."""
        book = self.books[claim.property]
        inner, name = scope.over(book.sources, "earlier")
        other = inner.names["earlier"]
        clash = core.all_of(
            [book.gainsays([listener, other], claim), core.negation(values.equal(other, source))]
        )
        for_each = core.For(name, book.sources.values, core.provided(clash, then(other, inner)))
        return core.some(name, book.sources.values, clash), (for_each,)

    def contradiction(self, listener: Value, one: Value, other: Value, scope: Scope) -> Expr:
        clashes = []
        for book in self.books.values():
            inner, name = scope.over(book.owners, "about")
            both_speak = [values.among(each[Sort.SYMBOL], book.sources.values) for each in (one, other)]
            clash = book.clash(listener, one, other, inner.names["about"])
            clashes.append(core.all_of([*both_speak, core.some(name, book.owners.values, clash)]))
        return core.any_of(clashes)
