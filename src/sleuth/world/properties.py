"""Types and properties: what a world can hold.

Every value is a whole number. Objects, roles and words are *symbols*, numbered from 1, and `none`,
false and zero are all 0. A value's sort is known when the world is checked, so the three never mix.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Literal, NamedTuple

from sleuth.world.prose import Prose

NONE = 0
# The display group that the console draws as bars.
EMOTIONS = "emotions"

Known = Literal["always", "sight", "secret"]


class Sort(Enum):
    BOOL = "true or false"
    NUMBER = "a number"
    SYMBOL = "a name"


@dataclass(frozen=True)
class Type:
    """`values` is in binding order. A property of an `optional` type may also hold `none`."""

    sort: Sort
    values: Sequence[int]
    description: str
    optional: bool = False

    @property
    def blank(self) -> int:
        """False, the number nearest 0, the first word, or `none`."""
        if self.sort is Sort.NUMBER:
            return min(max(0, self.values[0]), self.values[-1])
        return NONE if self.optional else self.values[0]

    @property
    def grain(self) -> int:
        """The gap between one number that it can hold and the next."""
        return self.values.step if isinstance(self.values, range) else 1

    def nearest(self, number: int) -> int:
        """Of the numbers that it can hold, with a half going up."""
        low, high = self.values[0], self.values[-1]
        return low + (min(max(number, low), high) - low + self.grain // 2) // self.grain * self.grain

    def is_none(self, value: int) -> bool:
        return self.optional and value == NONE

    @cached_property
    def held(self) -> Sequence[int]:
        """Every value that a property of this type can hold."""
        return (NONE, *self.values) if self.optional else self.values


BOOL = Type(Sort.BOOL, (0, 1), "true or false")


@dataclass(frozen=True, eq=False)
class Property:
    """A property of one kind. Its variables are numbered from `first`, by owner and then by key."""

    name: str
    kind: str
    type: Type
    default: int
    known: Known
    owners: range
    per: Type | None
    first: int
    group: str = "facts"
    # How learning it is told: by value, with the key None for any other value.
    texts: dict[int | None, Prose] = field(default_factory=dict)
    # Only for what sleuth keeps on the author's behalf, and nobody owns: how to spell it, by owner and key.
    spelling: Callable[[int, int], str] | None = None

    def __repr__(self) -> str:
        return f"{self.kind}.{self.name}"

    @property
    def keys(self) -> Sequence[int]:
        return self.per.values if self.per else (NONE,)

    @property
    def variables(self) -> range:
        return range(self.first, self.first + len(self.owners) * len(self.keys))

    @cached_property
    def _key_places(self) -> dict[int, int]:
        return {key: place for place, key in enumerate(self.keys)}

    @cached_property
    def untold(self) -> bool:
        """The player is told of no change to it."""
        return bool(self.spelling) or (None in self.texts and not any(self.texts.values()))

    @property
    def owner_knows(self) -> bool:
        return self.kind == "character" and not self.spelling

    def text_for(self, value: int) -> Prose | None:
        return self.texts.get(value, self.texts.get(None))

    def variable(self, owner: int, key: int = NONE) -> int | None:
        """The number of `owner.property[key]`, or None where there is no such thing."""
        if owner not in self.owners or key not in self._key_places:
            return None
        return self.of(owner, key)

    def of(self, owner: int, key: int = NONE) -> int:
        """The number of a variable that is known to exist."""
        return self.first + (owner - self.owners.start) * len(self.keys) + self._key_places[key]


class Variable(NamedTuple):
    """One value of the world: a property of one owner, for one key."""

    property: Property
    owner: int
    key: int

    def always_known_to(self, character: int) -> bool:
        return self.property.known == "always" or (self.property.owner_knows and self.owner == character)
