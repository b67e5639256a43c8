"""Check a block of statements and lower it to the core, for each of the three ways that it is run."""

import ast
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import values
from sleuth.world.conditions import (
    SIGNS,
    believer,
    calculate,
    check,
    check_condition,
    could_match,
    read,
    supposition,
    targets,
)
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Expr, Read
from sleuth.world.problems import CONTROL_CHARACTER, shifted
from sleuth.world.properties import Sort, Type
from sleuth.world.scope import Reading, Scope
from sleuth.world.telling import read_say
from sleuth.world.text import Site
from sleuth.world.values import Value


def check_statement(node: ast.stmt, scope: Scope) -> Block:
    def block(nodes: list[ast.stmt], inner: Scope = scope) -> Block:
        return tuple(statement for each in nodes for statement in check_statement(each, inner))

    match node:
        case ast.Assign(targets=[target], value=value):
            return _assign(target, None, value, scope)
        case ast.AugAssign(target=target, op=ast.Add() | ast.Sub() as sign, value=value):
            return _assign(target, SIGNS[type(sign)], value, scope)
        case ast.If(test=test, body=then, orelse=otherwise):
            return core.provided(check_condition(test, scope), block(then), block(otherwise))
        case ast.For(target=target, iter=over, body=body, orelse=[]):
            inner, name, type_ = scope.looping(target, over)
            loop = core.For(name, type_.values, block(body, inner))
            return (loop,) if loop.body else ()
        case ast.Expr(value=ast.Name(id="pass")):
            return ()
        case ast.Expr(value=ast.Call(func=ast.Name(id="say")) as call):
            said = _say(call, scope)
            return (said,) if scope.reading is Reading.REAL else ()
        case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call) if name in scope.phrases.effects:
            return scope.phrases.effects[name](call, scope)
        case ast.Expr(value=ast.Name(id=name) as bare) if name in scope.phrases.effects:
            return scope.phrases.effects[name](ast.copy_location(ast.Call(bare, [], []), bare), scope)
        case ast.Expr(value=ast.Constant(value=str())):
            scope.fail(node, "a text can't stand alone here", 'write it like `say("The door creaks.")`')
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            scope.fail(node, "`==` only compares, so this changes nothing", "to assign, write `=`")
        case ast.Expr(value=value):
            check(value, scope)
            scope.fail(node, "this changes nothing", "assign to it, as in `actor.alive = false`")
    scope.fail(node, "this is not a statement of the world language", "use `=`, `+=`, `-=`, `if` or `for`")


def into_mind(target: Read, who: Expr, value: Expr) -> list[tuple[Read, Expr]]:
    """A write into a mind, which does nothing to what that mind always knows."""
    if target.property.known == "always" or (target.property.owner_knows and target.owner == who):
        return []
    owner = target.owner
    if target.property.owner_knows:
        owner = core.choose(core.compare("!=", owner, who), owner, FALSE)
    return [(replace(target, owner=owner, mind=who), value)]


def believe(who: Expr, target: Read, value: Expr, scope: Scope) -> list[tuple[Read, Expr]]:
    """`who.believes[target] = value`. An actor supposes that this works on others, where it keeps track."""
    if scope.reading is Reading.REAL:
        return into_mind(target, who, value)
    writes = []
    if scope.reading is Reading.PLANNED:
        own = core.choose(TRUE if who == ACTOR else core.Same(who, ACTOR), target.owner, FALSE)
        writes += into_mind(replace(target, owner=own), ACTOR, value)
    if who != ACTOR and (supposed := scope.vocabulary.suppositions.get(target.property)):
        writes += into_mind(Read(supposed, target.owner, who), ACTOR, value)
    return writes


def _say(call: ast.Call, scope: Scope) -> core.Say:
    to = None
    match call.keywords:
        case [ast.keyword(arg="to", value=listener)]:
            to = believer(listener, scope).value
    texts = [
        each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ]
    if not texts or len(texts) < len(call.args) or (call.keywords and to is None):
        scope.fail(
            call, "`say` takes a text in quotes", 'write it like `say("Hush.")` or `say("Hush.", to=ada)`'
        )
    if CONTROL_CHARACTER.search("".join(texts)):
        scope.fail(call, "the text holds a control character", "remove the backslash escape")
    sites = [Site(scope.path, scope.source.start_of(each) + 1) for each in call.args]
    return replace(read_say(texts, scope, sites, lambda number: shifted(sites[number].offset)), to=to)


def _believers(node: ast.expr, scope: Scope) -> tuple[list[Expr], ast.expr]:
    """The minds that a target is in, outermost first, and the target itself."""
    match node:
        case ast.Subscript(value=ast.Attribute(value=who, attr="believes"), slice=believed):
            inner, target = _believers(believed, scope)
            if len(inner) > 1:
                scope.fail(who, "beliefs about beliefs go only one level deep", "drop one `believes`")
            return [believer(who, scope).value, *inner], target
    return [], node


def _assign(node: ast.expr, sign: str | None, value_node: ast.expr, scope: Scope) -> Block:
    minds, node = _believers(node, scope)
    who = minds[0] if minds else None
    found, given = targets(node, scope), check(value_node, scope)
    check_storable(given, [each for each, _ in found], sign, value_node, scope)
    writes = []
    for target, exists in found:
        value = given
        if minds[1:]:
            target = Read(supposition(target.property, node, scope), target.owner, minds[1])
        if sign:
            supposing = who if scope.mind and who != scope.mind else None
            now = read(target, exists, replace(scope, mind=scope.mind or who, supposing=supposing))
            if Sort.NUMBER not in now.facets:
                continue
            value = calculate(sign, now, given, value_node, scope)
        stored = values.stored(value, target.property.type)
        writes += believe(who, target, stored, scope) if who else [(replace(target, mind=scope.mind), stored)]
    return (core.Assign(tuple(writes)),) if writes else ()


def check_storable(given: Value, found: list[Read], sign: str | None, node: ast.expr, scope: Scope) -> None:
    types = [target.property.type for target in found]
    if not any(type_.sort is Sort.NUMBER if sign else _might_fit(given, type_, scope) for type_ in types):
        holds = f"`{found[0].property.name}` holds {types[0].description}"
        described = scope.describe(given).replace("a word", "not one of those")
        misfit = f"so `{sign}=` can't change it" if sign else f"and this is {described}"
        scope.fail(node, f"{holds}, {misfit}", f"assign {types[0].description} with `=`")


def _might_fit(value: Value, type_: Type, scope: Scope) -> bool:
    if not value.facets:
        return type_.optional
    if type_.sort is Sort.SYMBOL and Sort.SYMBOL in value.facets:
        return could_match(value[Sort.SYMBOL].options, type_.values, scope.vocabulary)
    return type_.sort in value.facets
