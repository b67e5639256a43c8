"""What sleuth remembers on the author's behalf: one value for each binding of some parameters."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from sleuth.world import expressions as core
from sleuth.world import values
from sleuth.world.expressions import FALSE, Const, Expr, Read
from sleuth.world.model import Parameters
from sleuth.world.problems import Unrecorded
from sleuth.world.properties import BOOL, Known, Property, Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.values import Value


class Record:
    """A property of the world, keyed by the binding's number. It is spelled `lead`, its arguments and `)`."""

    def __init__(
        self, scope: Scope, lead: str, keys: Mapping[str, Type], type_: Type = BOOL, known: Known = "always"
    ) -> None:
        self._vocabulary, self.keys = vocabulary, parameters = scope.vocabulary, Parameters(keys)
        if vocabulary.is_complete:
            raise Unrecorded("the story keeps no record of this", "use it once in the world's file first")

        def spelling(_: int, number: int) -> str:
            binding = parameters.binding(number).items()
            return (
                lead
                + "".join(f", {name}={vocabulary.spell(each, keys[name])}" for name, each in binding)
                + ")"
            )

        per = Type(Sort.NUMBER, range(parameters.count), "a binding")
        self.property = vocabulary.add_property(
            "world", f"{lead}, {', '.join(keys)})", type_, known, per=per, spelling=spelling
        )
        scope.extent.magnitude = max(scope.extent.magnitude, parameters.count)

    def of(self, arguments: Sequence[Value]) -> Read:
        """It names nothing if an argument is not of its parameter's type."""
        facets = [each[type_.sort] for each, type_ in zip(arguments, self.keys.types.values(), strict=True)]
        types = list(self.keys.types.values())
        fits = core.all_of(
            values.among(each, type_.values) for each, type_ in zip(facets, types, strict=True)
        )
        owner = core.choose(fits, Const(self._vocabulary.world), FALSE)
        return Read(self.property, owner, binding_number([each.value for each in facets], types))


def binding_number(arguments: Sequence[Expr], types: Sequence[Type]) -> Expr:
    """`Parameters.number`, as an expression."""
    number: Expr = FALSE
    for argument, type_ in zip(arguments, types, strict=True):
        number = add(_times(number, len(type_.values)), _position(argument, type_.values))
    return number


def add(one: Expr, other: Expr) -> Expr:
    if isinstance(one, Const) and isinstance(other, Const):
        return Const(one.value + other.value)
    return one if other == FALSE else other if one == FALSE else core.Arithmetic("+", one, other)


def _times(number: Expr, factor: int) -> Expr:
    return (
        Const(number.value * factor)
        if isinstance(number, Const)
        else core.Arithmetic("*", number, Const(factor))
    )


def _position(argument: Expr, options: Sequence[int]) -> Expr:
    """Where among the options it stands. They come in runs, as a kind is one."""
    if isinstance(argument, Const) or len(options) < 2:
        return Const(
            options.index(argument.value) if isinstance(argument, Const) and argument.value in options else 0
        )
    runs = [
        (shift, frozenset(each for _, each in run))
        for shift, run in groupby(enumerate(options), lambda pair: pair[0] - pair[1])
    ]
    shift_by: Expr = Const(runs[0][0])
    for shift, run in runs[1:]:
        shift_by = core.choose(core.Among(argument, run), Const(shift), shift_by)
    return add(argument, shift_by)


def private(scope: Scope, name: str, type_: Type, per: Type | None = None) -> Property:
    """What sleuth keeps for each character, which no author can name."""
    vocabulary = scope.vocabulary

    def spelling(owner: int, key: int) -> str:
        return f"{name}({vocabulary.ids[owner]}{f', {key}' if per else ''})"

    return vocabulary.add_property("character", name, type_, "always", per=per, spelling=spelling)
