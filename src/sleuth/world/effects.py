"""Check a block of statements and lower it to the core, for each of the three ways that it is run."""

import ast
from dataclasses import replace
from enum import Enum, auto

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
    targets,
)
from sleuth.world.expressions import ACTOR, FALSE, Block, Expr, Read
from sleuth.world.properties import Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.values import Value


class Reading(Enum):
    REAL = auto()
    ASSUMED = auto()  # in the actor's mind, without the `believes` statements
    PLANNED = auto()  # in the actor's mind, with its writes to its own beliefs


def check_statement(node: ast.stmt, scope: Scope, reading: Reading) -> Block:
    def block(nodes: list[ast.stmt], inner: Scope = scope) -> Block:
        return tuple(statement for each in nodes for statement in check_statement(each, inner, reading))

    match node:
        case ast.Assign(targets=[target], value=value):
            return _assign(target, None, value, scope, reading)
        case ast.AugAssign(target=target, op=ast.Add() | ast.Sub() as sign, value=value):
            return _assign(target, SIGNS[type(sign)], value, scope, reading)
        case ast.If(test=test, body=then, orelse=otherwise):
            branch = core.If(check_condition(test, scope), block(then), block(otherwise))
            return (branch,) if branch.then or branch.otherwise else ()
        case ast.For(target=target, iter=over, body=body, orelse=[]):
            inner, name, type_ = scope.looping(target, over)
            loop = core.For(name, type_.values, block(body, inner))
            return (loop,) if loop.body else ()
        case ast.Expr(value=ast.Name(id="pass")):
            return ()
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            scope.fail(node, "`==` only compares, so this changes nothing", "to assign, write `=`")
        case ast.Expr(value=value):
            check(value, scope)
            scope.fail(node, "this changes nothing", "assign to it, as in `actor.alive = false`")
    scope.fail(node, "this is not a statement of the world language", "use `=`, `+=`, `-=`, `if` or `for`")


def into_mind(target: Read, who: Expr, value: Expr) -> list[tuple[Read, Expr]]:
    """A write into a mind, which does nothing to what that mind always knows."""
    if target.property.known == "always" or target.owner == who:
        return []
    owner = target.owner
    if target.property.kind == "character":
        owner = core.choose(core.Compare("!=", owner, who), owner, FALSE)
    return [(replace(target, owner=owner, mind=who), value)]


def _assign(node: ast.expr, sign: str | None, value_node: ast.expr, scope: Scope, reading: Reading) -> Block:
    who = None
    match node:
        case ast.Subscript(value=ast.Attribute(value=who_node, attr="believes"), slice=believed):
            who, node = believer(who_node, scope).value, believed
    found, given = targets(node, scope), check(value_node, scope)
    types = [target.property.type for target, _ in found]
    if not any(type_.sort is Sort.NUMBER if sign else _might_fit(given, type_, scope) for type_ in types):
        holds = f"`{found[0][0].property.name}` holds {types[0].description}"
        described = scope.describe(given).replace("a word", "not one of those")
        misfit = f"so `{sign}=` can't change it" if sign else f"and this is {described}"
        scope.fail(value_node, f"{holds}, {misfit}", f"assign {types[0].description} with `=`")
    writes = []
    for target, exists in found:
        value = given
        if sign:
            now = read(target, exists, replace(scope, mind=scope.mind or who))
            if Sort.NUMBER not in now.facets:
                continue
            value = calculate(sign, now, given, value_node, scope)
        stored = values.stored(value, target.property.type)
        if who is None:
            writes.append((replace(target, mind=scope.mind), stored))
        elif reading is Reading.REAL:
            writes += into_mind(target, who, stored)
        elif reading is Reading.PLANNED:
            own = core.choose(core.Same(who, ACTOR), target.owner, FALSE)
            writes += into_mind(replace(target, owner=own), ACTOR, stored)
    return (core.Assign(tuple(writes)),) if writes else ()


def _might_fit(value: Value, type_: Type, scope: Scope) -> bool:
    if not value.facets:
        return type_.optional
    if type_.sort is Sort.SYMBOL and Sort.SYMBOL in value.facets:
        return could_match(value[Sort.SYMBOL].options, type_.values, scope.vocabulary)
    return type_.sort in value.facets
