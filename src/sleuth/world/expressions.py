"""The core that conditions and effects are lowered to.

Every expression is a whole number, and a condition is 0 or 1. Types, clamping, the rules about
`none` and whose mind is read are all settled by the checker, so whatever runs these knows none of them.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sleuth.world.properties import Property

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
    """Targets and values are all read before any is written. A target that doesn't exist is skipped."""

    writes: tuple[tuple[Read, Expr], ...]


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


Statement = Assign | If | For
Block = tuple[Statement, ...]


def all_of(conditions: Iterable[Expr]) -> Expr:
    kept = tuple(part for condition in conditions for part in conjuncts(condition))
    return FALSE if FALSE in kept else And(kept) if len(kept) > 1 else kept[0] if kept else TRUE


def any_of(conditions: Iterable[Expr]) -> Expr:
    kept = tuple(condition for condition in conditions if condition != FALSE)
    return TRUE if TRUE in kept else Or(kept) if len(kept) > 1 else kept[0] if kept else FALSE


def negation(condition: Expr) -> Expr:
    return Const(1 - condition.value) if isinstance(condition, Const) else Not(condition)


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


def writes_of(block: Block) -> Iterator[tuple[Read, Expr]]:
    """Every target and value in a block, whatever guards it."""
    for statement in block:
        if isinstance(statement, Assign):
            yield from statement.writes
        else:
            yield from writes_of(
                statement.then + statement.otherwise if isinstance(statement, If) else statement.body
            )
