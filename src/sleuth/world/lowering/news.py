"""Deeds that are news: who knows of each, and how one character recounts it to another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import limits, schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import TRUE, Block, Const, Expr
from sleuth.world.lowering.definitions import called
from sleuth.world.lowering.feelings import required
from sleuth.world.lowering.records import Record
from sleuth.world.lowering.stirring import Stirs, parties_of
from sleuth.world.model import Parameters
from sleuth.world.problems import Mistake
from sleuth.world.references import written_actions
from sleuth.world.scope import Reading, Scope
from sleuth.world.values import Value
from sleuth.world.yaml_file import Path

_PAIR = ("speaker", "listener")


class _Item(NamedTuple):
    """`known` says who has seen or been told of an action, for each binding of it and its actor."""

    entry: Clauses
    given: schema.Action
    parameters: Parameters
    known: Record

    def is_fresh(self, pair: Sequence[Value], deed: Sequence[Value]) -> Expr:
        """The speaker knows of it and the listener doesn't. Nobody tells on itself."""
        speaker, listener = (self.known.of([each, *deed]) for each in pair)
        return core.all_of([speaker, core.Not(listener), core.negation(values.equal(pair[0], deed[0]))])


class News:
    def __init__(self, top: Clauses, file: schema.WorldFile, stirs: Stirs) -> None:
        self._top, self._file, self._stirs = top, file, stirs
        self._anyone = top.scope.vocabulary.of_kinds(["character"])
        if stirs.feelings:
            pair = dict.fromkeys(_PAIR, self._anyone)
            top.scope.phrases.conditions["can_recount"] = called(self._can_recount, pair)
            top.scope.phrases.effects["recount"] = called(self._recount, pair)

    def witnessed(self, path: Path, scope: Scope) -> Block:
        """Notes who has seen the deed that is written at a path, if it is news."""
        if scope.reading is not Reading.REAL or (item := self._items.get(path)) is None:
            return ()
        deed, (inner, name) = (
            [scope.names[each] for each in item.parameters.types],
            scope.over(self._anyone, "onlooker"),
        )
        who = inner.names["onlooker"]
        noted = core.provided(
            self._stirs.sees(who, deed[0], inner), core.assign(item.known.of([who, *deed]), TRUE)
        )
        return (core.For(name, self._anyone.values, noted),)

    @cached_property
    def _items(self) -> dict[Path, _Item]:
        found = {}
        for path, given in written_actions(self._file).values():
            with self._top.document.at(*path, "news", key=True):
                if given.news is not None:
                    found[path] = self._item(self._top.within(*path).unmeasured().with_actor(), given)
        return found

    def _item(self, entry: Clauses, given: schema.Action) -> _Item:
        required(self._stirs.feelings)
        parameters = Parameters({"actor": self._anyone, **entry.parameters(given.parameters).types})
        if parameters.count > limits.NEWS:
            message = f"this makes {parameters.count:,} pieces of news, over the limit of {limits.NEWS:,}"
            raise Mistake(message, "use fewer parameters")
        known = Record(
            self._top.scope, f"knows_of({entry.path[-1]}", {"the knower": self._anyone, **parameters.types}
        )
        entry.scope = entry.scope.naming(**{each: entry.scope.anyone(each) for each in _PAIR})
        # Its words are checked even if nothing recounts it.
        entry.say(("news",), given.news or [])
        return _Item(entry, given, parameters, known)

    def _can_recount(self, pair: Sequence[Value], scope: Scope) -> Value:
        ways = []
        for item in self._items.values():
            inner, names, types = scope, {}, item.parameters.types
            for name, type_ in types.items():
                inner, names[name] = inner.over(type_, name)
            fresh = item.is_fresh(pair, [inner.names[each] for each in types])
            for name, type_ in types.items():
                fresh = core.some(names[name], type_.values, fresh)
            ways.append(fresh)
        return values.condition(core.any_of(ways))

    def _recount(self, pair: Sequence[Value], scope: Scope) -> Block:
        """The listener is told the first thing that is news to it."""
        if scope.reading is not Reading.REAL:
            return ()
        ways = []
        for item in self._items.values():
            types = item.parameters.types
            for binding in item.parameters.bindings():
                deed = {name: values.of_type(Const(value), types[name]) for name, value in binding.items()}
                entry = Clauses(
                    item.entry.document,
                    item.entry.path,
                    replace(scope, names=deed | dict(zip(_PAIR, pair, strict=True))),
                )
                parties = parties_of(item.parameters.objects, entry.scope)
                moved = self._stirs.second_hand(
                    pair[1], self._stirs.sides(entry, item.given.stirs, parties), parties, entry.scope
                )
                told = (
                    *self._stirs.overheard(
                        entry.say(("news",), item.given.news or []), pair[0], pair[1], scope
                    ),
                    *core.assign(item.known.of([pair[1], *deed.values()]), TRUE),
                )
                ways.append((item.is_fresh(pair, list(deed.values())), told + moved))
        return core.first_of(ways)
