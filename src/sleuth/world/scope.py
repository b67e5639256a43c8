"""What surrounds an expression while it is checked."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NoReturn

from sleuth.world import limits, values
from sleuth.world.expressions import ACTOR, Block, Expr, Read, Say
from sleuth.world.problems import suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.syntax import Source
from sleuth.world.text import Site, Text
from sleuth.world.values import Value
from sleuth.world.vocabulary import KINDS, RESERVED, TOPIC, Vocabulary


@dataclass
class Extent:
    """The largest number and the widest nest of `for`s met so far, which size the engine's arrays."""

    magnitude: int = 0
    breadth: int = 1


class Reading(Enum):
    REAL = auto()
    ASSUMED = auto()  # in the actor's mind, without the `believes` statements
    PLANNED = auto()  # in the actor's mind, with its writes to its own beliefs


@dataclass
class Phrases:
    """What can be called by name: the author's conditions and effects, and those that sleuth supplies."""

    conditions: "dict[str, Callable[[ast.Call, Scope], Value]]" = field(default_factory=dict)
    effects: "dict[str, Callable[[ast.Call, Scope], Block]]" = field(default_factory=dict)
    # What to tell a player whose command is held up by a condition.
    excuses: "dict[str, Callable[[ast.Call, Scope], Say]]" = field(default_factory=dict)
    settings: dict[str, Value] = field(default_factory=dict)
    texts: dict[Site, Text] = field(default_factory=dict)
    # Of named conditions and effects, while the world is loaded.
    uses: int = 0


@dataclass(frozen=True)
class Scope:
    """Where an expression stands: the names in reach, and whose mind it is read in."""

    vocabulary: Vocabulary
    player: int
    extent: Extent
    phrases: Phrases = field(default_factory=Phrases)
    names: Mapping[str, Value] = field(default_factory=dict)
    source: Source = field(default=Source(""))
    # The keys that lead to the source in the file.
    path: tuple[str | int, ...] = ()
    mind: Expr | None = None
    # The mind belongs to the actor as it thinks, and so to someone alive.
    thinking: bool = False
    only_own_beliefs: bool = False
    # Whose beliefs that mind is guessing at.
    supposing: Expr | None = None
    reading: Reading = Reading.REAL
    breadth: int = 1
    loops: int = 0
    nesting: int = 0
    # A library can't know the author's ids, so its own names hide them.
    in_library: bool = False
    # Collects the properties that a condition names.
    named: list[Read] | None = None

    def fail(self, node: ast.AST, message: str, fix: str, unknown: str | None = None) -> NoReturn:
        self.source.fail(node, message, fix, unknown)

    def in_actors_mind(self) -> "Scope":
        return replace(self, mind=ACTOR, thinking=True)

    def in_truth(self) -> "Scope":
        return replace(self, mind=None, thinking=False, only_own_beliefs=False, supposing=None, named=None)

    def read_as(self, reading: Reading) -> "Scope":
        return self if reading is Reading.REAL else replace(self.in_actors_mind(), reading=reading)

    def naming(self, **names: Value) -> "Scope":
        return replace(self, names={**self.names, **names})

    def anyone(self, name: str) -> Value:
        """A parameter that is a character."""
        return values.parameter(name, self.vocabulary.of_kinds(["character"]))

    def describe(self, value: Value) -> str:
        kinds = dict.fromkeys(self.vocabulary.categories[code] for code in sorted(value[Sort.SYMBOL].options))
        sorts = [sort.value for sort in value.facets if sort is not Sort.SYMBOL]
        return " or ".join([*sorts, *(f"a {kind}" for kind in kinds)]) or "`none`"

    def looping(self, target: ast.expr, over: ast.expr) -> tuple["Scope", str, Type]:
        """The scope inside `for target in over`, the variable's name in the core, and its type."""
        taken = RESERVED if self.in_library else RESERVED | self.vocabulary.codes.keys()
        if not isinstance(target, ast.Name) or target.id in taken:
            self.fail(target, "a `for` needs a new name of its own", "write it like `for c in character`")
        is_topic = isinstance(over, ast.Name) and over.id == TOPIC
        type_ = self.vocabulary.topics if is_topic else self.vocabulary.of_kinds(self._kinds(over))
        inner, name = self.over(type_, target.id)
        if inner.breadth > limits.EXPRESSION_STEPS:
            self.fail(target, f"this would run over {limits.EXPRESSION_STEPS:,} times", "nest fewer `for`s")
        return inner, name, type_

    def over(self, type_: Type, called: str) -> tuple["Scope", str]:
        """The scope inside a loop, and its variable's name in the core."""
        # An inner variable of the same name must not capture what was lowered outside it.
        name, breadth = f"{called}#{self.loops}", self.breadth * max(1, len(type_.values))
        self.extent.breadth = max(self.extent.breadth, breadth)
        names = {**self.names, called: values.parameter(name, type_)}
        return replace(self, names=names, breadth=breadth, loops=self.loops + 1), name

    def _kinds(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            return self._kinds(node.left) + self._kinds(node.right)
        if not isinstance(node, ast.Name) or node.id not in KINDS:
            self.fail(node, "a `for` runs over a kind", suggest(ast.unparse(node), KINDS))
        return [node.id]
