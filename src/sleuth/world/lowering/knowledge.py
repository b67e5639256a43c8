"""What everyone knows at the start, and what one mind keeps track of in another."""

import ast
from collections.abc import Iterator

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import targets
from sleuth.world.effects import check_statement, into_mind
from sleuth.world.expressions import Block, Const, Expr, Read
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Property
from sleuth.world.scope import Scope
from sleuth.world.syntax import parse_block
from sleuth.world.vocabulary import KINDS, Vocabulary


def read_knowledge(top: Clauses, written: list[str]) -> Block:
    """Writes into every mind."""
    block: Block = ()
    for number, text in enumerate(written):
        with top.document.at("knowledge", number):
            nodes, source = parse_block(text)
            scope = top.scope_of(("knowledge", number), source)
            for target, value in (fact for node in nodes for fact in _facts(node, scope)):
                minds = scope.vocabulary.characters
                block += (
                    core.Assign(
                        tuple(each for who in minds for each in into_mind(target, Const(who), value))
                    ),
                )
    return block


def _facts(node: ast.stmt, scope: Scope) -> Iterator[tuple[Read, Expr]]:
    match node:
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript() as target]) if (
            "believes" not in ast.unparse(target)
        ):
            yield from walking.writes_of(check_statement(node, scope))
        case ast.Expr(value=ast.Attribute(value=ast.Name(id=kind), attr=name)) if (
            kind in KINDS and kind not in scope.vocabulary.codes
        ):
            held = _property(scope.vocabulary, f"{kind}.{name}")
            facts = (Read(held, Const(owner), Const(key)) for owner in held.owners for key in held.keys)
            yield from ((each, each) for each in facts)
        case ast.Expr(value=ast.Attribute() | ast.Subscript() as fact):
            yield from ((each, each) for each, _ in targets(fact, scope))
        case _:
            fix = "write `knife.at` or `thing.at` for what is true, or `knife.at = hall` for what is believed"
            scope.fail(node, "this is not something to know", fix)


def declare_suppositions(top: Clauses, written: list[str]) -> None:
    vocabulary = top.scope.vocabulary
    for number, text in enumerate(written):
        with top.document.at("supposed", number):
            if (held := _property(vocabulary, text)).per or held.known == "always":
                reason = "keeps one value per key" if held.per else "is known to everyone"
                raise Mistake(f"`{held.name}` {reason}, so it can't be supposed", "remove it from this list")
            if held not in vocabulary.suppositions:
                vocabulary.suppositions[held] = _supposition(vocabulary, held)


def _supposition(vocabulary: Vocabulary, held: Property) -> Property:
    """Keyed by the believer. Only minds hold it; its value in the true world means nothing."""

    def spelling(owner: int, believer: int) -> str:
        return f"{vocabulary.ids[believer]}.believes[{vocabulary.spell_variable(held.of(owner))}]"

    believers = vocabulary.of_kinds(["character"])
    return vocabulary.add_property(
        held.kind,
        f"supposed {held.name}",
        held.type,
        "secret",
        default=held.default,
        per=believers,
        spelling=spelling,
    )


def _property(vocabulary: Vocabulary, written: str) -> Property:
    properties = {str(each): each for each in vocabulary.named_properties() if each is not vocabulary.clock}
    if written not in properties:
        fix = suggest(written, properties, "write a kind and a property, like `character.role`")
        raise Mistake(f"there is no property `{written}`", fix, unknown=written.partition(".")[2] or None)
    return properties[written]
