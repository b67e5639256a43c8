"""Conditions on the story so far and ahead: `happened`, `repeats` and `stranded`."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, values, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import read
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.lowering.definitions import argument, called
from sleuth.world.lowering.records import Record, add, binding_number
from sleuth.world.model import Action, Ending, World
from sleuth.world.problems import Mistake, shifted, suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.references import action_named
from sleuth.world.scope import Scope
from sleuth.world.values import Value

# A loop of up to so many deeds is noticed, and repeats are counted up to so many.
_RECALLED, _MOST_REPEATS = 4, 12


class Deeds:
    """Nothing is recorded unless a condition asks for it. `actions` and `endings` are set once read."""

    def __init__(self, top: Clauses, file: schema.WorldFile) -> None:
        self._scope, self._written = (
            top.scope,
            {name.replace(" ", "_"): each for name, each in file.actions.items()},
        )
        self._character = top.scope.vocabulary.of_kinds(["character"])
        self._records: dict[tuple[str, tuple[str, ...]], Record] = {}
        self._repeats: Record | None = None
        self.actions: Mapping[str, Action] = {}
        self.endings: tuple[Ending, ...] | None = None
        top.scope.phrases.conditions |= {
            "happened": self._happened,
            "repeats": called(lambda who, _: self._repeated(who[0]), {"who": self._character}),
            "stranded": called(lambda _, scope: self._stranded(scope), {}),
        }

    def recorded(self, world: World) -> World:
        """The world whose actions write the records that were asked for."""
        if not (self._records or self._repeats):
            return world
        choices = Type(
            Sort.NUMBER, range(sum(each.parameters.count for each in world.actions) + 1), "a choice"
        )
        slots = {"actor": self._character, "ago": Type(Sort.NUMBER, range(_RECALLED), "a count")}
        recent = Record(self._scope, "chose(lately", slots, choices) if self._repeats else None

        def recording(action: Action) -> Action:
            marks = self._marks(action)
            thought = tuple(core.Assign(((replace(flag, mind=ACTOR), TRUE),)) for flag in marks)
            real = tuple(core.Assign(((flag, TRUE),)) for flag in marks) + (
                self._counting(action, recent) if recent else ()
            )
            outcomes = tuple(
                each
                if each.unfinished
                else replace(each, real=each.real + real, assumed=each.assumed + thought)
                for each in action.outcomes
            )
            return replace(action, outcomes=outcomes, planned=action.planned + thought)

        return world.with_actions(recording)

    def _types(self, action: str) -> dict[str, Type]:
        types = {"actor": self._character}
        for name, written in action_named(action, self._written).parameters.items():
            with suppress(Mistake):  # reported when the action is read
                types[name] = self._scope.vocabulary.type(written)
        return types

    def _happened(self, call: ast.Call, scope: Scope) -> Value:
        if len(call.args) != 1 or not isinstance(named := call.args[0], ast.Name):
            fix = "write it like `happened(kill)` or `happened(kill, actor=ada, victim=boris)`"
            scope.fail(call, "`happened` takes the name of an action", fix)
        with shifted(scope.source.start_of(named)):
            types = self._types(named.id)
        given = {str(each.arg): each.value for each in call.keywords}
        for name in given.keys() - types.keys():
            scope.fail(given[name], f"`{named.id}` has no parameter `{name}`", suggest(name, types), name)
        keys = {name: type_ for name, type_ in types.items() if name in given}
        if (key := (named.id, tuple(keys))) not in self._records:
            self._records[key] = Record(scope, f"happened({named.id}", keys, known="secret")
        flag = self._records[key].of(
            [argument(given[name], name, each, scope) for name, each in keys.items()]
        )
        return read(flag, TRUE, replace(scope, supposing=None))

    def _marks(self, action: Action) -> list[Read]:
        types = {"actor": self._character, **action.parameters.types}
        return [
            record.of([values.parameter(each, types[each]) for each in keys])
            for (name, keys), record in self._records.items()
            if name == action.name.replace(" ", "_")
        ]

    def _repeated(self, who: Value) -> Value:
        counts = Type(Sort.NUMBER, range(_MOST_REPEATS + 1), "a count")
        self._repeats = self._repeats or Record(
            self._scope, "repeats(of deeds", {"actor": self._character}, counts
        )
        return values.of_type(self._repeats.of([who]), counts)

    def _counting(self, action: Action, recent: Record) -> Block:
        """Waiting is no deed. A counter-action has broken the run, and starts the count afresh."""
        actor = self._scope.anyone("actor")
        count = self._repeated(actor)[Sort.NUMBER].value
        assert isinstance(count, Read)
        slots = [recent.of([actor, values.number(Const(ago), ago, ago)]) for ago in range(_RECALLED)]
        if action.by == frozenset():
            return (core.Assign(tuple((each, FALSE) for each in (count, *slots))),)
        types = action.parameters.types
        choice = add(
            binding_number([Param(name) for name in types], list(types.values())), Const(action.first + 1)
        )
        again = core.any_of(core.Compare("==", each, choice) for each in slots)
        counted: Expr = core.choose(
            again, core.Clamp(core.Arithmetic("+", count, TRUE), 0, _MOST_REPEATS), FALSE
        )
        return (
            ()
            if action.passive
            else (core.Assign(((count, counted), *zip(slots, [choice, *slots], strict=False))),)
        )

    def _stranded(self, scope: Scope) -> Value:
        if self.endings is None or scope.mind:
            raise Mistake(
                "`stranded` rests on the menu and the endings", "use it only in a constraint or a rule"
            )
        vocabulary, player = scope.vocabulary, Const(scope.player)
        role, offers = Read(vocabulary.role, player), []
        for action in (each for each in self.actions.values() if not each.passive and each.parameters.count):
            names = {name: Param(f"{name}#offered") for name in action.parameters.types}
            offered = walking.substituted(action.seems_possible, {**names, "actor": player})
            for name, type_ in action.parameters.types.items():
                offered = core.some(names[name].name, type_.values, offered)
            offers.append(
                core.all_of(
                    [
                        TRUE if action.by is None else core.Among(role, action.by) if action.by else FALSE,
                        offered,
                    ]
                )
            )
        can_go_on = core.all_of([Read(vocabulary.alive, player), core.any_of(offers)])
        return values.condition(
            core.negation(core.any_of([can_go_on, *(each.when for each in self.endings)]))
        )
