"""A want that lasts: a character takes it up when it arises, and holds to it until it is met or given up."""

import re
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.model import Want, Written
from sleuth.world.properties import BOOL, Sort, Type
from sleuth.world.prose import Prose
from sleuth.world.scope import Scope


def lasting(want: Want, until: Expr | None, lasts: int | None, scope: Scope) -> tuple[Want, Block]:
    """The want as it applies while it is held, and the block that settles that before each choice."""
    types = want.parameters.types
    left = _own(scope, want.name, Type(Sort.NUMBER, range((lasts or 1) + 1), "the choices left to it"))
    objects = {name: _own(scope, f"{want.name} {name}", type_) for name, type_ in types.items()}
    held = core.all_of(
        [
            core.Compare(">", left, FALSE),
            *(core.Compare("==", Param(name), each) for name, each in objects.items()),
        ]
    )
    over = core.any_of([until or FALSE, FALSE if want.keeps else want.goal or FALSE])
    drop = (
        core.Assign(((left, FALSE), *((each, Const(each.property.default)) for each in objects.values()))),
    )
    take_up = (
        core.Assign(((left, Const(lasts or 1)), *((each, Param(name)) for name, each in objects.items()))),
    )

    def for_each(block: Block) -> Block:
        for name, type_ in reversed(list(types.items())):
            block = (core.For(name, type_.values, block),)
        return block

    arises = want.when
    for name, type_ in types.items():
        arises = core.some(name, type_.values, arises)
    upkeep = core.provided(
        core.Compare(">", left, FALSE), for_each(core.provided(core.all_of([held, over]), drop))
    )
    free: Expr = core.Compare("==", left, FALSE)
    if lasts:
        # What was given up stays so until its cause has passed, or it would never end.
        weary = _own(scope, f"{want.name} no more", BOOL)
        count_down = core.assign(left, core.Clamp(core.Arithmetic("-", left, TRUE), 0, lasts))
        upkeep += core.provided(core.Compare("==", left, TRUE), drop + core.assign(weary, TRUE), count_down)
        upkeep += core.provided(core.all_of([weary, core.negation(arises)]), core.assign(weary, FALSE))
        free = core.all_of([free, core.Not(weary)])
    upkeep += core.provided(
        free, for_each(core.provided(core.all_of([free, want.when, core.negation(over)]), take_up))
    )
    written = [
        f"actor.{left.property.name} > 0",
        *(f"{name} == actor.{each.property.name}" for name, each in objects.items()),
    ]
    held_as = tuple(
        Written(text, want.spot, each) for text, each in zip(written, core.conjuncts(held), strict=True)
    )
    return replace(want, when=held, written_when=held_as, written_cause=want.written_when), upkeep


def _own(scope: Scope, name: str, type_: Type) -> Read:
    """A secret of the actor's, by a name that an author can watch."""
    vocabulary, name = scope.vocabulary, "desires_to_" + re.sub(r"\W+", "_", name)
    while vocabulary.property_of("character", name):
        name += "_"
    return Read(vocabulary.add_property("character", name, type_, "secret", texts={None: Prose()}), ACTOR)
