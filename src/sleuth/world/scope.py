"""What surrounds an expression while it is checked."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NoReturn

from sleuth.world import expressions as core
from sleuth.world import limits, values
from sleuth.world.expressions import ACTOR, Expr, Read
from sleuth.world.problems import suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.syntax import Source
from sleuth.world.values import Value
from sleuth.world.vocabulary import KINDS, RESERVED, Vocabulary


@dataclass
class Extent:
    """The largest number and the widest nest of `for`s met so far, which size the engine's arrays."""

    magnitude: int = 0
    breadth: int = 1


@dataclass(frozen=True)
class Scope:
    """Where an expression stands: the names in reach, and whose mind it is read in."""

    vocabulary: Vocabulary
    player: int
    extent: Extent
    names: Mapping[str, Value] = field(default_factory=dict)
    source: Source = field(default=Source(""))
    mind: Expr | None = None
    # The mind belongs to the actor as it thinks, and so to someone alive.
    thinking: bool = False
    only_own_beliefs: bool = False
    breadth: int = 1
    # Collects the properties that a condition names.
    named: list[Read] | None = None

    def fail(self, node: ast.AST, message: str, fix: str, unknown: str | None = None) -> NoReturn:
        self.source.fail(node, message, fix, unknown)

    def in_actors_mind(self) -> "Scope":
        return replace(self, mind=ACTOR, thinking=True)

    def describe(self, value: Value) -> str:
        kinds = dict.fromkeys(self.vocabulary.categories[code] for code in sorted(value[Sort.SYMBOL].options))
        sorts = [sort.value for sort in value.facets if sort is not Sort.SYMBOL]
        return " or ".join([*sorts, *(f"a {kind}" for kind in kinds)]) or "`none`"

    def looping(self, target: ast.expr, over: ast.expr) -> tuple["Scope", str, Type]:
        """The scope inside `for target in over`, the variable's name in the core, and its type."""
        if not isinstance(target, ast.Name) or target.id in RESERVED or target.id in self.vocabulary.codes:
            self.fail(target, "a `for` needs a new name of its own", "write it like `for c in character`")
        type_ = self.vocabulary.of_kinds(self._kinds(over))
        # An inner variable of the same name must not capture what was lowered outside it.
        name = f"{target.id}#{target.lineno}.{target.col_offset}"
        breadth = self.breadth * max(1, len(type_.values))
        if breadth > limits.EXPRESSION_STEPS:
            self.fail(target, f"this would run over {limits.EXPRESSION_STEPS:,} times", "nest fewer `for`s")
        self.extent.breadth = max(self.extent.breadth, breadth)
        names = {**self.names, target.id: values.of_type(core.Param(name), type_)}
        return replace(self, names=names, breadth=breadth), name, type_

    def _kinds(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            return self._kinds(node.left) + self._kinds(node.right)
        if not isinstance(node, ast.Name) or node.id not in KINDS:
            self.fail(node, "a `for` runs over a kind", suggest(ast.unparse(node), KINDS))
        return [node.id]
