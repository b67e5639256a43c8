"""Read a world's actions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from sleuth.world import expressions as core
from sleuth.world import limits, schema, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_number
from sleuth.world.declarations import DIRECTOR
from sleuth.world.expressions import TRUE, Block, Expr
from sleuth.world.lowering.perception import Senses
from sleuth.world.model import Action, Outcome, Requirement, holding
from sleuth.world.problems import Mistake
from sleuth.world.prose import Prose
from sleuth.world.references import action_named, check_inheritance, check_target, lineage
from sleuth.world.scope import Reading

_DECIMAL = re.compile(r"\s*[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?\s*")


def read_actions(top: Clauses, file: schema.WorldFile, senses: Senses) -> dict[str, Action]:
    anyone = top.within().with_actor()
    thinking = replace(anyone.scope.in_actors_mind(), only_own_beliefs=True)
    able = [
        anyone.requirements("incapacitated", file.incapacitated, each, negated=True)
        for each in (None, thinking)
    ]
    actions: dict[str, Action] = {}
    choices = 0
    for name, given in file.actions.items():
        action = _ActionReader(top.within("actions", name), given, senses).read(name, choices, file.roles)
        actions[name] = (
            action if action.passive or action.by == frozenset() else _also_requiring(action, *able)
        )
        choices += action.parameters.count
    for name, action in actions.items():
        counters = read_counters(top.within("actions", name), file.actions[name].instead, [action], actions)
        actions[name] = replace(action, instead=tuple(each.name for each in counters))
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


def _also_requiring(
    action: Action, true: tuple[Requirement, ...], believed: tuple[Requirement, ...]
) -> Action:
    seems_possible = core.all_of([holding(believed), action.seems_possible])
    return replace(action, requirements=true + action.requirements, seems_possible=seems_possible)


class _ActionReader:
    def __init__(self, entry: Clauses, given: schema.Action, senses: Senses) -> None:
        self._entry, self._given, self._senses = entry.with_actor(), given, senses
        self._parameters = entry.parameters(given.parameters)
        self._shared = cache(partial(self._blocks, entry, given))

    def read(self, name: str, first: int, roles: Mapping[str, schema.Role]) -> Action:
        entry, given = self._entry, self._given
        by = None if given.by is None else self._roles(given.by, roles)
        # Nobody weighs a counter-action in its own mind.
        thinking = None if by == frozenset() else replace(entry.scope.in_actors_mind(), only_own_beliefs=True)
        written = given.outcomes or [schema.Outcome()]
        outcomes = [self._outcome(number, each) for number, each in enumerate(written)]
        if given.hopes is None:
            planned = self._effect(entry.within("outcomes", 0), written[0], Reading.PLANNED)
        else:
            planned = entry.block(("hopes",), given.hopes, Reading.PLANNED)
        check_target(entry, given.text, self._parameters.objects)
        return Action(
            name=name,
            spot=entry.spot,
            first=first,
            by=by,
            parameters=self._parameters,
            requirements=entry.requirements("when", given.when),
            seems_possible=entry.condition("when", given.when, thinking),
            outcomes=tuple(
                [each for each in outcomes if each.weight] or [replace(outcomes[0], weight=Fraction(1))]
            ),
            planned=planned,
            cost=given.cost,
            command=self._command(name),
            aliases=tuple(given.aliases),
            text=entry.texts(given.text),
            failed=None if given.text.failed is None else entry.say(("text", "failed"), given.text.failed),
            passive=given.passive,
            instead=(),
        )

    def _outcome(self, number: int, given: schema.Outcome) -> Outcome:
        part = self._entry.within("outcomes", number)
        check_target(part, given.text, self._parameters.objects)
        whole, assumed = (self._effect(part, given, each) for each in (Reading.REAL, Reading.ASSUMED))
        real, weight = walking.silenced(whole), self._weight(part, given.weight)
        spoken = () if real == whole else whole
        return Outcome(*weight, real, assumed, spoken, part.texts(given.text), part.spot, number)

    def _effect(self, part: Clauses, outcome: schema.Outcome, reading: Reading) -> Block:
        """Onlookers are affected first, as they stand before the deed."""
        onlookers, deed = self._shared(reading)
        own_onlookers, own_deed = self._blocks(part, outcome, reading)
        return onlookers + own_onlookers + deed + own_deed

    def _blocks(
        self, entry: Clauses, given: schema.Action | schema.Outcome, reading: Reading
    ) -> tuple[Block, Block]:
        onlookers = self._senses.on_onlookers(entry, given.witnesses, given.earshot, reading)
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
