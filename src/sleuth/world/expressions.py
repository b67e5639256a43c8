"""The core that conditions and effects are lowered to.

Every expression is a whole number, and a condition is 0 or 1. Types, clamping, the rules about
`none` and whose mind is read are all settled by the checker, so whatever runs these knows none of them.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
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
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    # Written so, they serve for numbers and arrays alike.
    "max": lambda one, other: one ^ ((one ^ other) * (other > one)),
    "min": lambda one, other: one ^ ((one ^ other) * (other < one)),
}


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
    """With no `name`, it only repeats its body."""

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


@dataclass(frozen=True, slots=True)
class Try:
    """Only in a behaviour: the character follows the want of that `leaf`, if it yields an action."""

    leaf: int
    then: "Block"
    otherwise: "Block"


@dataclass(frozen=True, slots=True)
class Waymark:
    """Only in a behaviour, where it changes nothing. It tells whoever is tracing how a `node` has fared."""

    node: int
    fate: int


Statement = Assign | If | For | Say | Try | Waymark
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


def arithmetic(sign: str, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const) and isinstance(right, Const):
        return Const(ARITHMETIC[sign](left.value, right.value))
    return Arithmetic(sign, left, right)


def folded(sign: str, numbers: Sequence[Expr]) -> Expr:
    """Their sum, greatest or least, or 0 if there are none. It goes by halves, so as to stay shallow."""
    if len(numbers) < 2:
        return numbers[0] if numbers else FALSE
    half = len(numbers) // 2
    return arithmetic(sign, folded(sign, numbers[:half]), folded(sign, numbers[half:]))


def some(name: str, values: Sequence[int], condition: Expr) -> Expr:
    return Quantify("any", name, values, condition) if values else FALSE


def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if condition == TRUE or then == otherwise:
        return then
    return otherwise if condition == FALSE else Choose(condition, then, otherwise)


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    return condition.conditions if isinstance(condition, And) else () if condition == TRUE else (condition,)


def assign(target: Read, value: Expr) -> Block:
    return (Assign(((target, value),)),)


def provided(condition: Expr, then: Block, otherwise: Block = ()) -> Block:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return (If(condition, then, otherwise),) if then or otherwise else ()


def first_of(ways: Sequence[tuple[Expr, Block]]) -> Block:
    """The first block whose condition holds. It goes by halves, as an `elif` each would nest too deep."""
    if len(ways) < 2:
        return provided(*ways[0]) if ways else ()
    earlier, later = ways[: len(ways) // 2], ways[len(ways) // 2 :]
    return provided(
        any_of(when for when, _ in earlier),
        first_of(earlier) if earlier[1:] else earlier[0][1],
        first_of(later),
    )
