"""The core that conditions and effects are lowered to.

Every expression is a whole number, and a condition is 0 or 1. Types, clamping, the rules about
`none` and whose mind is read are all settled by the checker, so whatever runs these knows none of them.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from sleuth.world.properties import Property
from sleuth.world.text import Text

Quantifier = Literal["any", "all", "count"]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}


@dataclass(frozen=True, slots=True)
class Const:
    value: int


@dataclass(frozen=True, slots=True)
class Param:
    name: str


@dataclass(frozen=True, slots=True)
class Read:
    """`owner.property[key]` in the true world, or in a character's `mind`. 0 if there is no such thing."""

    property: Property
    owner: "Expr"
    key: "Expr" = Const(0)
    mind: "Expr | None" = None


@dataclass(frozen=True, slots=True)
class Aware:
    """The character is alive, or was at the last look, so it still knows what it always knows."""

    character: "Expr"


@dataclass(frozen=True, slots=True)
class Not:
    condition: "Expr"


@dataclass(frozen=True, slots=True)
class And:
    conditions: "tuple[Expr, ...]"


@dataclass(frozen=True, slots=True)
class Or:
    conditions: "tuple[Expr, ...]"


@dataclass(frozen=True, slots=True)
class Same:
    """Two symbols are equal, and neither is `none`."""

    left: "Expr"
    right: "Expr"


@dataclass(frozen=True, slots=True)
class Compare:
    sign: str
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True, slots=True)
class Arithmetic:
    sign: str
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True, slots=True)
class Clamp:
    number: "Expr"
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Among:
    symbol: "Expr"
    options: frozenset[int]


@dataclass(frozen=True, slots=True)
class Adjacent:
    origin: "Expr"
    destination: "Expr"


@dataclass(frozen=True, slots=True)
class Choose:
    condition: "Expr"
    then: "Expr"
    otherwise: "Expr"


@dataclass(frozen=True, slots=True)
class Quantify:
    function: Quantifier
    name: str
    values: Sequence[int]
    condition: "Expr"


Expr = (
    Const | Param | Read | Aware | Not | And | Or | Same | Compare | Arithmetic | Clamp | Among | Adjacent
) | (Choose | Quantify)

FALSE, TRUE, ACTOR = Const(0), Const(1), Param("actor")


@dataclass(frozen=True, slots=True)
class Assign:
    """Targets and values are all read before any is written. A target that doesn't exist is skipped.

    A `teller` changes nothing. It is whom the history credits with a belief so written.
    """

    writes: tuple[tuple[Read, Expr], ...]
    teller: Expr | None = None


@dataclass(frozen=True, slots=True)
class If:
    condition: Expr
    then: "Block"
    otherwise: "Block"


@dataclass(frozen=True, slots=True)
class For:
    name: str
    values: Sequence[int]
    body: "Block"


class Assertion(NamedTuple):
    """That a property has, or has not, a value. `owner` and `value` number terms of a Say."""

    property: Property
    owner: int
    value: int
    affirms: bool


class Note(NamedTuple):
    """What makes a Say an entry in a notebook. `source` numbers one of its terms."""

    source: int
    assertions: tuple[Assertion, ...]
    is_clue: bool


@dataclass(frozen=True, slots=True, eq=False)
class Say:
    """A text with the values that it reads, for one character or else for whoever perceives the event."""

    text: Text
    terms: tuple[Expr, ...]
    to: Expr | None = None
    note: Note | None = None
    # Those who talk to each other know whom they are talking to, seen or not.
    in_person: bool = False


Statement = Assign | If | For | Say
Block = tuple[Statement, ...]


def all_of(conditions: Iterable[Expr]) -> Expr:
    kept = tuple(part for condition in conditions for part in conjuncts(condition))
    return FALSE if FALSE in kept else And(kept) if len(kept) > 1 else kept[0] if kept else TRUE


def any_of(conditions: Iterable[Expr]) -> Expr:
    kept = tuple(condition for condition in conditions if condition != FALSE)
    return TRUE if TRUE in kept else Or(kept) if len(kept) > 1 else kept[0] if kept else FALSE


def negation(condition: Expr) -> Expr:
    return Const(1 - condition.value) if isinstance(condition, Const) else Not(condition)


def same(one: Expr, other: Expr) -> Expr:
    if isinstance(one, Const) and isinstance(other, Const):
        return Const(int(one == other != FALSE))
    return Same(one, other)


def compare(sign: str, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const) and isinstance(right, Const):
        return Const(int(COMPARISONS[sign](left.value, right.value)))
    return Compare(sign, left, right)


def some(name: str, values: Sequence[int], condition: Expr) -> Expr:
    return Quantify("any", name, values, condition) if values else FALSE


def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if condition == TRUE or then == otherwise:
        return then
    return otherwise if condition == FALSE else Choose(condition, then, otherwise)


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    return condition.conditions if isinstance(condition, And) else () if condition == TRUE else (condition,)


def operands(expr: Expr) -> Iterator[Expr]:
    for name in expr.__slots__:
        held = getattr(expr, name)
        yield from (part for part in (held if name == "conditions" else (held,)) if isinstance(part, Expr))


def walk(expr: Expr) -> Iterator[Expr]:
    yield expr
    for operand in operands(expr):
        yield from walk(operand)


def rebuilt(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The expression with each of its operands changed."""
    if isinstance(expr, And | Or):
        return (all_of if isinstance(expr, And) else any_of)(map(change, expr.conditions))
    parts: dict[str, Any] = {
        name: change(part) for name in expr.__slots__ if isinstance(part := getattr(expr, name), Expr)
    }
    return replace(expr, **parts) if parts else expr


def substituted(expr: Expr, arguments: Mapping[str, Expr]) -> Expr:
    if isinstance(expr, Param):
        return arguments.get(expr.name, expr)
    if isinstance(expr, Quantify):
        arguments = {name: each for name, each in arguments.items() if name != expr.name}
    return rebuilt(expr, lambda part: substituted(part, arguments))


def assign(target: Read, value: Expr) -> Block:
    return (Assign(((target, value),)),)


def provided(condition: Expr, then: Block, otherwise: Block = ()) -> Block:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return (If(condition, then, otherwise),) if then or otherwise else ()


def statements(block: Block) -> Iterator[Statement]:
    """Every statement in a block, whatever guards it."""
    for statement in block:
        yield statement
        if isinstance(statement, If | For):
            yield from statements(
                statement.then + statement.otherwise if isinstance(statement, If) else statement.body
            )


def writes_of(block: Block) -> Iterator[tuple[Read, Expr]]:
    return (write for each in statements(block) if isinstance(each, Assign) for write in each.writes)


def silenced(block: Block) -> Block:
    """The block without all that it says."""
    kept: Block = ()
    for statement in block:
        match statement:
            case Assign():
                kept += (statement,)
            case If(condition, then, otherwise):
                kept += provided(condition, silenced(then), silenced(otherwise))
            case For() if body := silenced(statement.body):
                kept += (replace(statement, body=body),)
    return kept


def properties_in(expr: Expr) -> Iterator[Property]:
    return (part.property for part in walk(expr) if isinstance(part, Read))


def written(block: Block) -> frozenset[Property]:
    return frozenset(target.property for target, _ in writes_of(block))


def bearing(block: Block, properties: set[Property]) -> set[Property]:
    """These properties, and all that decide what a block writes to them."""
    found = properties | set(_sources(block, properties))
    return found if found == properties else bearing(block, found)


def _sources(block: Block, properties: set[Property]) -> Iterator[Property]:
    for statement in block:
        match statement:
            case Assign(writes):
                for target, value in writes:
                    if target.property in properties:
                        yield from (*properties_in(target), *properties_in(value))
            case If(condition, then, otherwise) if written(then + otherwise) & properties:
                yield from (*properties_in(condition), *_sources(then + otherwise, properties))
            case For(body=body):
                yield from _sources(body, properties)
