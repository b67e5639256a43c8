"""Scenes, in which the player's choices are written by hand. Each choice is an action of its own."""

from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import ACTOR, Const, Expr
from sleuth.world.lowering.definitions import called
from sleuth.world.lowering.records import Record
from sleuth.world.model import (
    Action,
    Parameters,
    Requirement,
    Rule,
    Texts,
    World,
    Written,
    as_written,
    bookkeeping,
)
from sleuth.world.problems import Spot
from sleuth.world.properties import Sort, Type
from sleuth.world.references import naming, word_for
from sleuth.world.telling import read_say
from sleuth.world.values import Value

_AHEAD, _OPEN, _PLAYED = map(Const, range(3))


class Scenes:
    def __init__(self, top: Clauses, file: schema.WorldFile) -> None:
        self._top, self._given, phrases = top, file.scenes, top.scope.phrases
        progress = Type(Sort.NUMBER, range(3), "how far a scene is")
        self._progress = {
            name: Record(top.scope, f"scene({name}", {}, progress).of([]) for name in file.scenes
        }
        self._open = {name: core.Compare("==", each, _OPEN) for name, each in self._progress.items()}
        self._detained = core.any_of(self._open[name] for name, each in file.scenes.items() if each.exclusive)
        self._homes = {
            f"{name}: {label}": (name, each)
            for name, it in file.scenes.items()
            for label, each in it.choices.items()
        }
        if file.scenes:
            who = {"who": top.scope.vocabulary.of_kinds(["character"])}
            phrases.conditions["in_scene"] = naming("scene", self._open, values.condition)
            phrases.conditions["at_liberty"] = called(
                lambda one, _: values.condition(self._at_liberty(one[0])), who
            )
            phrases.excuses["at_liberty"] = called(
                lambda _, scope: read_say(["First, you must choose."], scope), who
            )

    def rules(self) -> list[Rule]:
        """A scene opens when its `when` holds. If that lapses with no choice made, it can open again."""
        found = []
        for name, given in self._given.items():
            entry, progress = self._top.within("scenes", name), self._progress[name]
            if not word_for(name).isidentifier():
                entry.document.report(
                    entry.path,
                    f"`{name}` can't be written in a condition",
                    "name it in plain words",
                    key=True,
                )
            if not given.choices and entry.path not in entry.document.spoilt_entries:
                entry.document.report(
                    entry.path, "a scene needs at least one choice", "list them under `choices`", key=True
                )
            conditions = as_written(entry.requirements("when", given.when))
            holds, text = core.all_of(each.holds for each in conditions), entry.say(("text",), given.text)
            when = core.all_of([core.Compare("==", progress, _AHEAD), holds])
            told = Texts(witnesses=text if given.text else None)
            found.append(
                Rule(
                    name,
                    entry.spot,
                    Parameters({}),
                    when,
                    core.assign(progress, _OPEN),
                    (),
                    told,
                    False,
                    conditions,
                    "scene",
                )
            )
            lapses = core.all_of([self._open[name], core.negation(holds)])
            found.append(bookkeeping(f"{name} lapses", lapses, core.assign(progress, _AHEAD)))
        return found

    def framed(self, action: Action) -> Action:
        """A choice belongs to its scene."""
        if action.name not in self._homes:
            return action
        scene, given = self._homes[action.name]
        needs: dict[str, Expr] = {
            f"in_scene({word_for(scene)})": self._open[scene],
            "actor == player": core.Same(ACTOR, Const(self._top.scope.player)),
        }
        closing = () if given.stays else core.assign(self._progress[scene], _PLAYED)
        return _requiring(
            replace(action, is_scenes=True), self._top.within("scenes", scene).spot, needs
        ).ending_with(lambda _: closing)

    def detaining(self, world: World) -> World:
        """The world in which an exclusive scene leaves the player no other choice."""
        needs = {"at_liberty(actor)": self._at_liberty(self._top.scope.anyone("actor"))}

        def detained(action: Action) -> Action:
            is_exempt = action.name in self._homes or action.by == frozenset()
            return action if is_exempt else _requiring(action, action.spot, needs)

        return world if self._detained == core.FALSE else world.with_actions(detained)

    def _at_liberty(self, who: Value) -> Expr:
        is_player = values.equal(who, values.symbol(self._top.scope.player))
        return core.negation(core.all_of([is_player, self._detained]))


def _requiring(action: Action, spot: Spot, needs: dict[str, Expr]) -> Action:
    added = tuple(Requirement((), Written(text, spot, holds)) for text, holds in needs.items())
    return action.also_requiring(added, core.all_of(needs.values()))
