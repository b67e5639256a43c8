"""Read a world's actions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import limits, schema, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_number
from sleuth.world.declarations import DIRECTOR
from sleuth.world.expressions import TRUE, Block, Expr
from sleuth.world.lowering.news import News
from sleuth.world.lowering.perception import Senses
from sleuth.world.lowering.stirring import Stirs, joined, parties_of
from sleuth.world.lowering.tasks import Tasks
from sleuth.world.lowering.work import read_uses
from sleuth.world.model import Action, Outcome, Requirement, holding
from sleuth.world.problems import Mistake
from sleuth.world.prose import Prose
from sleuth.world.references import (
    action_named,
    check_inheritance,
    check_target,
    lineage,
    target_among,
    written_actions,
)
from sleuth.world.scope import Reading, Scope

_DECIMAL = re.compile(r"\s*[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?\s*")


class Onstage(NamedTuple):
    """All that an action draws on besides its own words."""

    senses: Senses
    stirs: Stirs
    news: News
    tasks: Tasks


def read_actions(top: Clauses, file: schema.WorldFile, onstage: Onstage) -> dict[str, Action]:
    anyone = top.within().with_actor()
    thinking = replace(anyone.scope.in_actors_mind(), only_own_beliefs=True)
    able = [
        anyone.requirements("incapacitated", file.incapacitated, each, negated=True)
        for each in (None, thinking)
    ]
    actions: dict[str, Action] = {}
    choices, written = 0, written_actions(file)
    for name, (path, given) in written.items():
        action = _ActionReader(top.within(*path), given, onstage).read(name, choices, file.roles)
        is_exempt = action.passive or action.by == frozenset()
        actions[name] = action if is_exempt else action.also_requiring(able[0], holding(able[1]))
        choices += action.parameters.count
    for name, (path, given) in written.items():
        counters = read_counters(top.within(*path), given.instead, [actions[name]], actions)
        actions[name] = replace(actions[name], instead=tuple(each.name for each in counters))
    return actions


def read_counters(
    entry: Clauses, names: list[str], vetoed: list[Action], actions: Mapping[str, Action]
) -> tuple[Action, ...]:
    counters = []
    for number, name in enumerate(names):
        with entry.document.at(*entry.path, "instead", number):
            counters.append(action_named(name, actions))
            for each in vetoed:
                check_inheritance(each.parameters, counters[-1])
    return tuple(counters)


class _ActionReader:
    def __init__(self, entry: Clauses, given: schema.Action, onstage: Onstage) -> None:
        self._entry, self._given, self._onstage = entry.with_actor(), given, onstage
        self._parameters = entry.parameters(given.parameters)
        self._parties = parties_of(["actor", *self._parameters.objects], entry.scope)
        self._doer = target_among(self._parameters.objects, entry.scope) if given.task else None
        self._uses = read_uses(entry, given.uses)
        self._shared = cache(partial(self._blocks, entry, given))

    def read(self, name: str, first: int, roles: Mapping[str, schema.Role]) -> Action:
        entry, given = self._entry, self._given
        by = None if given.by is None else self._roles(given.by, roles)
        # Nobody weighs a counter-action in its own mind.
        thinking = None if by == frozenset() else replace(entry.scope.in_actors_mind(), only_own_beliefs=True)
        written = [
            (entry.within("outcomes", n), each) for n, each in enumerate(given.outcomes or [schema.Outcome()])
        ]
        if given.task:
            answers = {"taken": given.task.taken, "refused": given.task.refused}
            written = [
                (entry.within("task", key), schema.Outcome(**dict(each))) for key, each in answers.items()
            ]
        outcomes = [self._outcome(number, *each) for number, each in enumerate(written)]
        if given.task:
            outcomes = self._onstage.tasks.answered(entry, given, self._parties.target, outcomes)
        if given.hopes is None:
            planned = self._effect(*written[0], Reading.PLANNED)
        else:
            planned = self._spent(Reading.PLANNED) + entry.block(("hopes",), given.hopes, Reading.PLANNED)
        for key in (each for each in ("begun", "continued") if getattr(given.text, each) is not None):
            if given.takes < (needed := 2 if key == "begun" else 3):
                entry.document.report(
                    (*entry.path, "text", key),
                    "this would never be told",
                    f"give the action `takes: {needed}` or more",
                    key=True,
                )
        check_target(entry, given.text, self._parameters.objects)
        return Action(
            name=name,
            spot=entry.spot,
            first=first,
            by=by,
            parameters=self._parameters,
            requirements=self._requirements(None),
            seems_possible=holding(self._requirements(thinking)),
            outcomes=tuple(
                [each for each in outcomes if each.weight] or [replace(outcomes[0], weight=Fraction(1))]
            ),
            planned=planned,
            cost=given.cost if "cost" in given.model_fields_set else given.takes,
            command=self._command(name),
            aliases=tuple(given.aliases),
            text=entry.texts(given.text),
            failed=None if given.text.failed is None else entry.say(("text", "failed"), given.text.failed),
            passive=given.passive,
            instead=(),
            takes=given.takes,
            doer=self._doer,
        )

    def _requirements(self, scope: Scope | None) -> tuple[Requirement, ...]:
        found, uses = self._entry.requirements("when", self._given.when, scope), self._entry.within("uses")
        if self._doer:
            found += self._entry.requirements("task", [f"{self._doer}.alive"], scope)
        return found + tuple(
            each
            for name, (enough, _) in self._uses.items()
            for each in uses.requirements(name, [enough], scope)
        )

    def _spent(self, reading: Reading) -> Block:
        blocks = (
            self._entry.block(("uses", name), [spend], reading) for name, (_, spend) in self._uses.items()
        )
        return sum(blocks, ())

    def _outcome(self, number: int, part: Clauses, given: schema.Outcome) -> Outcome:
        check_target(part, given.text, self._parameters.objects)
        whole, assumed = (self._effect(part, given, each) for each in (Reading.REAL, Reading.ASSUMED))
        real, weight = walking.silenced(whole), self._weight(part, given.weight)
        spoken = () if real == whole else whole
        return Outcome(*weight, real, assumed, spoken, part.texts(given.text), part.spot, number)

    def _effect(self, part: Clauses, outcome: schema.Outcome, reading: Reading) -> Block:
        """Onlookers are affected first, as they stand before the deed."""
        onlookers, deed = self._shared(reading)
        own_onlookers, own_deed = self._blocks(part, outcome, reading)
        stirs, scope, moved = self._onstage.stirs, self._entry.scope.read_as(reading), Block()
        with part.document.at(*part.path, "stirs", key=True):
            sides = (
                stirs.sides(*each, self._parties)
                for each in ((self._entry, self._given.stirs), (part, outcome.stirs))
            )
            moved = tuple(it for each in joined(*sides) for it in stirs.moving(each, self._parties, scope))
        return onlookers + own_onlookers + moved + self._spent(reading) + deed + own_deed

    def _blocks(
        self, entry: Clauses, given: schema.Action | schema.Outcome, reading: Reading
    ) -> tuple[Block, Block]:
        onlookers = self._onstage.senses.on_onlookers(entry, given.witnesses, given.earshot, reading)
        with entry.document.at(*entry.path, "news", key=True):
            onlookers += self._onstage.news.witnessed(entry.path, entry.scope.read_as(reading))
        return onlookers, entry.block(("do",), given.do, reading)

    def _weight(self, outcome: Clauses, written: str) -> tuple[Fraction, Expr]:
        with outcome.document.at(*outcome.path, "weight"):
            if _DECIMAL.fullmatch(written):
                if not 0 < float(written) <= limits.NUMBER:
                    raise Mistake(
                        "`weight` must be a number above 0, up to a million", "write the number in digits"
                    )
                return Fraction(str(float(written))), TRUE
            times = check_number(*outcome.parsed("weight", written))
            if isinstance(times.value, core.Const):
                return Fraction(max(0, times.value.value)), TRUE
            return Fraction(1), core.Clamp(times.value, 0, max(0, times.bounds[1]))
        return Fraction(1), TRUE

    def _roles(self, names: list[str], roles: Mapping[str, schema.Role]) -> frozenset[int]:
        entry, found = self._entry, set()
        for number, name in enumerate(names):
            with entry.document.at(*entry.path, "by", number):
                alike = [each for each in roles if name in lineage(each, roles)]
                found |= {
                    entry.scope.vocabulary.find(each, "role") for each in (name, *alike) if name != DIRECTOR
                }
        return frozenset(found)

    def _command(self, name: str) -> Prose:
        """The command, or the action's name. Parameters left out follow it, so no two choices look alike."""
        entry = self._entry
        command = entry.prose(("command",), self._given.command or "") or Prose((name.replace("_", " "),))
        if any(command.forms):
            entry.document.report(
                (*entry.path, "command"), "a command takes plain names", "write `$name` alone"
            )
        for missing in self._parameters.types:
            if missing not in command.placeholders:
                *pieces, last = command.pieces
                command = Prose((*pieces, last + " ", ""), (*command.placeholders, missing))
        return command
