"""Walk the core's expressions and blocks: what they read and write, and copies of them with changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sleuth.world.expressions import (
    And,
    Assign,
    Block,
    Expr,
    For,
    If,
    Or,
    Param,
    Quantify,
    Read,
    Statement,
    Try,
    all_of,
    any_of,
    provided,
)
from sleuth.world.properties import Property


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


def statements(block: Block) -> Iterator[Statement]:
    """Every statement in a block, whatever guards it."""
    for statement in block:
        yield statement
        if isinstance(statement, If | Try):
            yield from statements(statement.then + statement.otherwise)
        elif isinstance(statement, For):
            yield from statements(statement.body)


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
