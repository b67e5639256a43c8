"""Named conditions and effects. Each use reads as if its text stood there, with the arguments filled in."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from sleuth.world import expressions as core
from sleuth.world import limits, schema, values, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check, check_condition, could_match
from sleuth.world.effects import check_statement
from sleuth.world.expressions import TRUE, Block, Say
from sleuth.world.problems import Mistake, Unrecorded
from sleuth.world.properties import Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.syntax import parse_block, parse_condition
from sleuth.world.telling import read_say
from sleuth.world.values import Value

T = TypeVar("T")

_BUILT_IN = {"adjacent", "any", "all", "count", "say"}


def arguments_of(call: ast.Call, types: Mapping[str, Type], scope: Scope) -> list[Value]:
    """The arguments of a call, each of which must be able to be of its parameter's type."""
    usage = f"{ast.unparse(call.func)}({', '.join(types)})"
    if len(call.args) != len(types) or call.keywords:
        scope.fail(
            call,
            f"this takes {len(types) or 'no'} argument{'s' * (len(types) != 1)}",
            f"write it like `{usage}`",
        )
    return [
        argument(node, name, type_, scope)
        for node, (name, type_) in zip(call.args, types.items(), strict=True)
    ]


def argument(node: ast.expr, name: str, type_: Type, scope: Scope) -> Value:
    value = check(node, scope)
    options = value[type_.sort].options
    if type_.sort not in value.facets or (
        type_.sort is Sort.SYMBOL and not could_match(options, type_.values, scope.vocabulary)
    ):
        scope.fail(
            node,
            f"`{name}` is {type_.description}, and this is {scope.describe(value)}",
            f"give {type_.description}",
        )
    return value


def as_type(value: Value, type_: Type) -> Value:
    """What a parameter holds. A number keeps its own range, and an object of another kind is `none`."""
    facet = value[type_.sort]
    if type_.sort is not Sort.SYMBOL:
        return Value({type_.sort: facet})
    fits = values.among(facet, type_.values)
    return values.of_type(
        facet.value if fits == facet.present else core.choose(fits, facet.value, core.FALSE), type_, fits
    )


class Definition:
    """The text under `key` of an entry, with its parameters."""

    def __init__(self, entry: Clauses, key: str, written: list[str], types: Mapping[str, Type]) -> None:
        self._entry, self._key, self._written, self.types = entry, key, written, types
        self.path = entry.path
        self._name, self._in_use = str(entry.path[-1] if entry.path[1:] else key), False
        self._is_librarys = [entry.document.is_librarys((*entry.path, key, n)) for n in range(len(written))]

    def value(self, arguments: Sequence[Value], scope: Scope) -> Value:
        value = self._used(self._value, arguments, scope)
        for facet in () if all(self._is_librarys) else value.facets.values():
            parts, depth = _measure(facet.value, {})
            if parts > limits.EXPRESSION_STEPS or depth > 2 * limits.EXPRESSION_DEPTH:
                limit = f"{limits.EXPRESSION_STEPS:,} parts or {2 * limits.EXPRESSION_DEPTH} levels"
                raise TooMany(f"`{self._name}` unfolds to over {limit}", "nest fewer named conditions")
        return value

    def block(self, arguments: Sequence[Value], scope: Scope) -> Block:
        return self._used(self._block, arguments, scope)

    def inside(self, arguments: Sequence[Value], scope: Scope) -> Scope:
        pairs = zip(self.types.items(), arguments, strict=True)
        return replace(scope, names={name: as_type(value, type_) for (name, type_), value in pairs})

    @cached_property
    def is_sound(self) -> bool:
        """Checks the author's own text where it stands. A library's is checked by being used."""
        entry, before = self._entry.unmeasured(), len(self._entry.document.problems)
        scope = self.inside([values.parameter(name, each) for name, each in self.types.items()], entry.scope)
        self._in_use = True
        for number in (n for n, is_librarys in enumerate(self._is_librarys) if not is_librarys):
            with entry.document.at(*entry.path, self._key, number):
                (self._block if self._key == "do" else self._value)(scope, [number])
        self._in_use = False
        return len(entry.document.problems) == before

    def _used(self, read: Callable[[Scope, Sequence[int]], T], arguments: Sequence[Value], scope: Scope) -> T:
        if self._in_use:
            raise Mistake(f"`{self._name}` would use itself, without end", "write it out, or use a `for`")
        scope.phrases.uses += not scope.vocabulary.is_complete
        if scope.phrases.uses > limits.DEFINITION_USES or scope.nesting >= limits.DEFINITION_DEPTH:
            message = f"named conditions and effects unfold to over {limits.DEFINITION_USES:,} uses"
            raise TooMany(f"{message} or {limits.DEFINITION_DEPTH} levels", "nest fewer of them")
        if not self.is_sound:
            self._entry.document.lost_names.add(self._name)
            raise Mistake(f"`{self._name}` has a problem", "mend it first", unknown=self._name)
        self._in_use = True
        try:
            return read(
                replace(self.inside(arguments, scope), nesting=scope.nesting + 1), range(len(self._written))
            )
        except (TooMany, Unrecorded):
            raise
        except Mistake as mistake:
            raise Mistake(
                f"`{self._name}` can't be used here: {mistake.message}", mistake.fix, 0, mistake.unknown
            ) from None
        finally:
            self._in_use = False

    def _value(self, scope: Scope, numbers: Sequence[int]) -> Value:
        parts = [(parse_condition(self._written[n]), self._is_librarys[n]) for n in numbers]
        read = [
            (tree, replace(scope, source=source, in_library=in_library))
            for (tree, source), in_library in parts
        ]
        if len(self._written) == 1:
            return check(*read[0])
        return values.condition(core.all_of([check_condition(*each) for each in read]) if read else TRUE)

    def _block(self, scope: Scope, numbers: Sequence[int]) -> Block:
        block: Block = ()
        for number in numbers:
            nodes, source = parse_block(self._written[number])
            path = (*self.path, self._key, number)
            inner = replace(scope, source=source, path=path, in_library=self._is_librarys[number])
            block += tuple(statement for node in nodes for statement in check_statement(node, inner))
        return block


def _measure(expr: core.Expr, known: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """Its parts and its depth. An argument is one object wherever it is used, and is measured once."""
    if id(expr) not in known:
        inner = [_measure(each, known) for each in walking.operands(expr)]
        known[id(expr)] = (
            1 + sum(parts for parts, _ in inner),
            1 + max((depth for _, depth in inner), default=0),
        )
    return known[id(expr)]


class TooMany(Mistake):
    """It is told once, and not again for each definition on the way."""


def called(
    use: Callable[[Sequence[Value], Scope], T], types: Mapping[str, Type]
) -> Callable[[ast.Call, Scope], T]:
    """A phrase that takes these parameters. A mistake in its workings is shown at the call."""

    def phrase(call: ast.Call, scope: Scope) -> T:
        arguments = arguments_of(call, types, scope)
        try:
            return use(arguments, scope)
        except Mistake as mistake:
            mistake.offset = scope.source.start_of(call)
            raise

    return phrase


class Definitions:
    def __init__(self, top: Clauses) -> None:
        self._top = top
        self.named: dict[str, Definition] = {}
        self._unmet: dict[str, list[str]] = {}

    def add(self, file: schema.WorldFile) -> None:
        phrases = self._top.scope.phrases
        for name, condition in file.conditions.items():
            if definition := self._define("conditions", name, condition.parameters, "when", condition.when):
                phrases.conditions[name] = called(definition.value, definition.types)
                if condition.unmet:
                    self._unmet[name], phrases.excuses[name] = (
                        condition.unmet,
                        self._excuse(definition, condition.unmet),
                    )
        for name, effect in file.effects.items():
            if definition := self._define("effects", name, effect.parameters, "do", effect.do):
                phrases.effects[name] = called(definition.block, definition.types)

    def check_unused(self) -> None:
        for definition in self.named.values():
            _ = definition.is_sound
        for name, unmet in self._unmet.items():
            entry = self._top.within("conditions", name)
            if not entry.document.is_librarys((*entry.path, "unmet")):
                types = self.named[name].types
                entry.scope = entry.scope.naming(
                    **{key: values.parameter(key, each) for key, each in types.items()}
                )
                entry.say(("unmet",), unmet)

    def _define(
        self, section: str, name: str, parameters: Mapping[str, schema.TypeSpec], key: str, written: list[str]
    ) -> Definition | None:
        entry, phrases = self._top.within(section, name), self._top.scope.phrases
        with entry.document.at(*entry.path, key=True):
            if not name.isidentifier():
                raise Mistake(
                    f"`{name}` can't be written in a condition", "use one word, or join words with `_`"
                )
            if name in {*_BUILT_IN, *phrases.conditions, *phrases.effects}:
                raise Mistake(f"`{name}` already has a meaning", "choose another name")
            types = entry.unmeasured().parameters(parameters, limited=False).types
            if entry.path not in entry.document.spoilt_entries:
                self.named[name] = Definition(entry, key, written, types)
                return self.named[name]
        entry.document.lost_names.update([name, name.replace(" ", "_")] if name not in _BUILT_IN else [])
        return None

    def _excuse(self, definition: Definition, unmet: list[str]) -> Callable[[ast.Call, Scope], Say]:
        return called(
            lambda arguments, scope: read_say(unmet, definition.inside(arguments, scope)), definition.types
        )
