"""Expressions and effects read after a world is loaded: those typed at the prompt, and those explained."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.world import expressions as core
from sleuth.world import values
from sleuth.world.conditions import as_call, check, check_condition, is_setting, targets
from sleuth.world.effects import check_statement
from sleuth.world.expressions import Block, Expr, Read, Say
from sleuth.world.model import Parameters, World
from sleuth.world.problems import Mistake, Problem, Spot, suggest
from sleuth.world.scope import Extent, Scope
from sleuth.world.syntax import parse_block, parse_condition, unparsed
from sleuth.world.values import Value

_NO_PARAMETERS = Parameters({})


class Term(NamedTuple):
    """Something that an expression reads. `any`, `all` and `count` also have the loop that they run."""

    text: str
    value: Value
    loop: core.Quantify | None


class Query(NamedTuple):
    """Where the whole expression is one property, `facts` are the reads that it may mean."""

    text: str
    value: Value
    terms: tuple[Term, ...]
    facts: tuple[Read, ...]
    # Where it is one named condition, what a player is told who is held up by it.
    excuse: Say | None


def read_query(
    world: World, text: str, parameters: Parameters | None = None, *, in_mind: bool = False
) -> Query:
    """With parameters, even none, the expression also has an `actor`, in whose mind it may be read."""
    with _typed(text):
        tree, source = parse_condition(text)
        scope = replace(_scope(world, parameters), source=source)
        scope = scope.in_actors_mind() if in_mind else scope
        value = check(tree, scope)
        is_property = isinstance(tree, ast.Attribute | ast.Subscript) and not (
            _believed(tree) or is_setting(tree, scope)
        )
        facts = tuple(read for read, _ in targets(tree, scope)) if is_property else ()
        terms = {unparsed(node): check(node, scope) for node in _terms(tree, scope)}
        call = as_call(tree, scope)
        excuse = call and scope.phrases.excuses.get(ast.unparse(call.func))
        said = excuse(call, scope) if call and excuse else None
    loops = (Term(written, each, _loop(each)) for written, each in terms.items())
    return Query(unparsed(tree), value, tuple(loops), facts, said)


def read_condition(world: World, text: str) -> Expr:
    with _typed(text):
        tree, source = parse_condition(text)
        return check_condition(tree, replace(_scope(world, None), source=source))


def character_called(world: World, name: str) -> int:
    """By its id, or else by its whole name in any letter case."""
    names = {world.scenery.names[each].casefold(): each for each in reversed(world.vocabulary.characters)}
    try:
        return world.vocabulary.find(name, "character")
    except Mistake as mistake:
        if name.casefold() in names:
            return names[name.casefold()]
        ids = [world.vocabulary.ids[each] for each in world.vocabulary.characters]
        fix = suggest(name, ids, f"the characters are {', '.join(ids)}")
        raise SleuthError(f"{mistake.message[0].upper()}{mistake.message[1:]}; {fix}") from None


def read_effect(world: World, text: str) -> Block:
    """Statements as in a rule's `do`, which here may also set the `turn`."""
    with _typed(text):
        nodes, source = parse_block(text)
        scope = replace(_scope(world, None), source=source)
        return tuple(statement for node in nodes for statement in _statement(node, scope))


def _statement(node: ast.stmt, scope: Scope) -> Block:
    match node, scope.vocabulary.clock:
        case ast.Assign(targets=[ast.Name(id="turn")], value=value), clock if clock:
            target = Read(clock, core.Const(scope.vocabulary.world))
            return (core.Assign(((target, values.stored(check(value, scope), clock.type)),)),)
    return check_statement(node, scope)


def _scope(world: World, parameters: Parameters | None) -> Scope:
    types = {} if parameters is None else {"actor": world.vocabulary.of_kinds(["character"])}
    types |= (parameters or _NO_PARAMETERS).types
    names = {name: values.parameter(name, type_) for name, type_ in types.items()}
    # What a library wrote is read again here, and its names may hide ids.
    return replace(world.scope, extent=Extent(), names=names, in_library=parameters is not None)


@contextmanager
def _typed(text: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        spot = Spot("typed", 1, min(mistake.offset, len(text)) + 1, text)
        report = str(Problem(spot, mistake.message, mistake.fix))
        raise SleuthError(report.removeprefix(f"{spot}: ")) from None


def _believed(node: ast.AST) -> tuple[ast.Attribute, ast.expr] | None:
    match node:
        case ast.Subscript(value=ast.Attribute(attr="believes") as whose, slice=believed):
            return whose, believed
    return None


def _terms(node: ast.AST, scope: Scope) -> Iterator[ast.expr]:
    if belief := _believed(node):
        whose, believed = belief
        is_own = scope.thinking and ast.unparse(whose.value) == "actor"
        for term in _terms(believed, scope):
            yield term if is_own else ast.copy_location(ast.Subscript(whose, term), term)
        return
    match node:
        case ast.Call(args=[ast.GeneratorExp()]) | ast.Attribute() | ast.Subscript() | ast.Name(id="turn"):
            yield node
        case ast.Call() | ast.Name() if as_call(node, scope):
            yield node
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _terms(child, scope)


def _loop(value: Value) -> core.Quantify | None:
    return next((each.value for each in value.facets.values() if isinstance(each.value, core.Quantify)), None)
