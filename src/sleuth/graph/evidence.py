"""Beliefs that must equal the truth when a character chooses, and so need not be stored for that.

A character has always just looked. It is right about what is at its place or in its hands, about
how that place looks, and about how those things look. None of this holds inside plans and goals,
or in a world with its own rule of sight.
"""

from dataclasses import replace
from typing import Any

from sleuth.world import expressions as core
from sleuth.world.expressions import ACTOR, Expr, Read
from sleuth.world.model import World


def trusting_sight(world: World) -> World:
    """The same world, whose menus and wants read the truth wherever the mind must agree with it."""
    if world.perception.in_view:
        return world
    vocabulary = world.vocabulary
    here = Read(vocabulary.at, ACTOR)

    def located_here(expr: Expr) -> Read | None:
        """The `x.at` of `x.at == actor.at` or `x.at == actor`."""
        if isinstance(expr, core.Same):
            for one, other in ((expr.left, expr.right), (expr.right, expr.left)):
                if (
                    isinstance(one, Read)
                    and one.mind in (ACTOR, None)
                    and one.property in (vocabulary.at, vocabulary.thing_at)
                    and other in (here, ACTOR)
                ):
                    return one
        return None

    def rewritten(expr: Expr, in_sight: frozenset[Expr]) -> Expr:
        if isinstance(expr, core.And):
            # Where such a comparison is false, so is the whole, whatever the other parts read.
            in_sight |= {read.owner for each in expr.conditions if (read := located_here(each))}
            return core.And(tuple(rewritten(each, in_sight) for each in expr.conditions))
        if isinstance(expr, core.Or):
            return core.Or(tuple(rewritten(each, in_sight) for each in expr.conditions))
        parts: dict[str, Any] = {
            name: rewritten(part, in_sight)
            for name in expr.__slots__
            if isinstance(part := getattr(expr, name), Expr)
        }
        if isinstance(expr, core.Same) and (read := located_here(expr)):
            side = "left" if expr.left is read else "right"
            parts[side] = replace(parts[side], mind=None)
        if (
            isinstance(expr, Read)
            and expr.mind == ACTOR
            and expr.property.known == "sight"
            and expr.owner in in_sight
        ):
            parts["mind"] = None
        return replace(expr, **parts)

    def trusting(condition: Expr) -> Expr:
        return rewritten(condition, frozenset([here]))

    world = world.with_actions(lambda each: replace(each, seems_possible=trusting(each.seems_possible)))
    wants = {
        role: tuple(replace(each, when=trusting(each.when)) for each in wanted)
        for role, wanted in world.wants.items()
    }
    return replace(world, wants=wants)
