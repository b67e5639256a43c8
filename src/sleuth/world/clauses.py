"""Read the `with`, `when`, `do` and `text` that nearly every entry of a world file has."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import limits, schema, values, walking
from sleuth.world.conditions import check_condition
from sleuth.world.document import Document
from sleuth.world.effects import check_statement, into_mind
from sleuth.world.expressions import ACTOR, Block, Expr, Read, Say
from sleuth.world.model import Parameters, Requirement, Texts, Written, holding
from sleuth.world.problems import Mistake
from sleuth.world.properties import Sort
from sleuth.world.prose import Prose, read_prose
from sleuth.world.scope import Extent, Reading, Scope
from sleuth.world.syntax import Source, parse_block, parse_condition, unparsed
from sleuth.world.telling import read_say
from sleuth.world.text import Site
from sleuth.world.vocabulary import RESERVED, canonical
from sleuth.world.yaml_file import Path


class Clauses:
    """One entry at `path`. A part with a mistake is reported and left out, and the rest is still read."""

    def __init__(self, document: Document, path: Path, scope: Scope) -> None:
        self.document, self.path, self.scope = document, path, scope
        self.spot = document.entry_spot(path)

    def within(self, *keys: str | int) -> "Clauses":
        return Clauses(self.document, (*self.path, *keys), self.scope)

    def unmeasured(self) -> "Clauses":
        """For what is only checked, and so must not widen the engine's arrays."""
        return Clauses(self.document, self.path, replace(self.scope, extent=Extent()))

    def with_actor(self) -> "Clauses":
        self.scope = self.scope.naming(actor=self.scope.anyone("actor"))
        return self

    def parameters(self, written: Mapping[str, schema.TypeSpec], *, limited: bool = True) -> Parameters:
        types, vocabulary = {}, self.scope.vocabulary
        for name, type_ in written.items():
            with self.document.at(*self.path, "with", name, key=True):
                code = vocabulary.codes.get(canonical(name))
                if code and not self.document.is_librarys((*self.path, "with", name)):
                    raise Mistake(
                        f"`{name}` is already a {vocabulary.categories[code]}", "rename the parameter"
                    )
                if name in RESERVED or not name.isidentifier():
                    raise Mistake(f"`{name}` can't be a parameter's name", "use one word with no meaning yet")
            with self.document.at(*self.path, "with", name):
                types[canonical(name)] = vocabulary.type(type_)
        if len(types) < len(written):
            self.document.spoilt_entries.add(self.path)
        parameters = Parameters(types)
        if limited and parameters.count > limits.BINDINGS:
            message = (
                f"these parameters have {parameters.count:,} bindings, over the limit of {limits.BINDINGS:,}"
            )
            self.document.report((*self.path, "with"), message, "use fewer parameters", key=True)
        self.bind(parameters, limited=limited)
        return parameters

    def bind(self, parameters: Parameters, *, limited: bool = True) -> None:
        names = {name: values.parameter(name, type_) for name, type_ in parameters.types.items()}
        breadth = max(1, min(parameters.count, limits.BINDINGS)) if limited else 1
        self.scope = replace(self.scope, names={**self.scope.names, **names}, breadth=breadth)
        extent = self.scope.extent
        extent.breadth = max(extent.breadth, breadth)
        for type_ in parameters.types.values():
            if type_.sort is Sort.NUMBER:
                extent.magnitude = max(extent.magnitude, -type_.values[0], type_.values[-1])

    def scope_of(self, keys: Path, source: Source, scope: Scope | None = None) -> Scope:
        path = (*self.path, *keys)
        return replace(
            scope or self.scope, source=source, path=path, in_library=self.document.is_librarys(path)
        )

    def parsed(self, key: str, text: str) -> tuple[ast.expr, Scope]:
        tree, source = parse_condition(text)
        return tree, self.scope_of((key,), source)

    def condition(self, key: str, written: list[str], scope: Scope | None = None) -> Expr:
        return holding(self.requirements(key, written, scope))

    def requirements(
        self, key: str, written: list[str], scope: Scope | None = None, *, negated: bool = False
    ) -> tuple[Requirement, ...]:
        found = []
        for number, text in enumerate(written):
            with self.document.at(*self.path, key, number):
                tree, source = parse_condition(text)
                inner = self.scope_of((key, number), source, scope)
                for node in (
                    [ast.copy_location(ast.UnaryOp(ast.Not(), tree), tree)] if negated else _conjuncts(tree)
                ):
                    with self.document.at(*self.path, key, number):
                        named: list[Read] = []
                        holds = check_condition(node, replace(inner, named=named))
                        learned = [
                            write for each in dict.fromkeys(named) for write in into_mind(each, ACTOR, each)
                        ]
                        lesson = (core.Assign(tuple(learned)),) if learned else ()
                        spot = self.document.spot((*self.path, key, number), source.start_of(node))
                        found.append(Requirement(lesson, Written(unparsed(node), spot, holds)))
        return tuple(found)

    def block(self, keys: Path, written: list[str], reading: Reading = Reading.REAL) -> Block:
        scope = self.scope.read_as(reading)
        block: Block = ()
        for number, text in enumerate(written):
            with self.document.at(*self.path, *keys, number):
                nodes, source = parse_block(text)
                for node in nodes:
                    with self.document.at(*self.path, *keys, number):
                        block += check_statement(node, self.scope_of((*keys, number), source, scope))
        return block

    def beliefs(self, character: int, written: list[str]) -> Block:
        """A character's `believes`: each `x.p = value` is a write into its mind."""
        block: Block = ()
        for number, text in enumerate(written):
            with self.document.at(*self.path, "believes", number):
                nodes, source = parse_block(text)
                scope = replace(self.scope, source=source)
                for node in nodes:
                    if not isinstance(node, ast.Assign):
                        scope.fail(
                            node,
                            "a starting belief is one assignment",
                            "write it like `knife.at = hall`, with `=`",
                        )
                    for statement in check_statement(node, scope):
                        writes = walking.writes_of((statement,))
                        believed = [
                            each
                            for target, value in writes
                            for each in into_mind(target, core.Const(character), value)
                        ]
                        block += (core.Assign(tuple(believed)),)
        return block

    def prose(self, keys: Path, text: str) -> Prose:
        with self.document.at(*self.path, *keys):
            properties = [held.name for held in self.scope.vocabulary.properties]
            return read_prose(text, self.scope.names, ["name", "description", *properties])
        return Prose()

    def say(self, keys: Path, variants: list[str]) -> Say:
        scope = self.scope_of(keys, Source(""))
        sites = [Site((*scope.path, number), 0) for number in range(len(variants))]
        return read_say(variants, scope, sites, lambda number: self.document.at(*sites[number].path))

    def texts(self, given: schema.Texts, *within: str) -> Texts:
        written = (getattr(given, side) for side in Texts._fields)
        sides = zip(Texts._fields, written, strict=True)
        return Texts(
            *(None if each is None else self.say(("text", *within, side), each) for side, each in sides)
        )


def _conjuncts(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for part in node.values:
            yield from _conjuncts(part)
    else:
        yield node
