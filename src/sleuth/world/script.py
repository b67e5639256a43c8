"""The second half of a world file: what can happen, what characters want, and how it ends."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.declarations import DIRECTOR
from sleuth.world.effects import Reading
from sleuth.world.expressions import Block
from sleuth.world.model import (
    Action,
    Cast,
    Constraint,
    Ending,
    Outcome,
    Parameters,
    Rule,
    Want,
    as_written,
    holding,
)
from sleuth.world.problems import Mistake, suggest
from sleuth.world.prose import Prose


def read_cast(entry: Clauses, given: schema.Cast) -> Cast:
    parameters = entry.parameters(given.parameters, limited=False)
    return Cast(entry.spot, parameters, entry.condition("when", given.when), entry.block(("do",), given.do))


def read_action(entry: Clauses, name: str, given: schema.Action, first: int) -> Action:
    parameters = entry.with_actor().parameters(given.parameters)
    by = None if given.by is None else _roles(entry, given.by)
    thinking = replace(entry.scope.in_actors_mind(), only_own_beliefs=by != frozenset())
    outcomes = given.outcomes or [schema.Outcome()]
    weights = [Fraction(str(outcome.weight)) for outcome in outcomes]

    def effect(number: int, reading: Reading) -> Block:
        own = entry.block(("outcomes", number, "do"), outcomes[number].do, reading)
        return entry.block(("do",), given.do, reading) + own

    return Action(
        name=name,
        spot=entry.spot,
        first=first,
        by=by,
        parameters=parameters,
        requirements=entry.requirements("when", given.when),
        seems_possible=entry.condition("when", given.when, thinking),
        outcomes=tuple(
            Outcome(
                odds=weights[number] / sum(weights),
                real=effect(number, Reading.REAL),
                assumed=effect(number, Reading.ASSUMED),
                text=entry.prose(("outcomes", number, "text"), outcome.text),
            )
            for number, outcome in enumerate(outcomes)
        ),
        planned=effect(0, Reading.PLANNED)
        if given.hopes is None
        else entry.block(("hopes",), given.hopes, Reading.PLANNED),
        cost=given.cost,
        command=_command(entry, name, given.command, parameters),
        aliases=tuple(given.aliases),
        text=entry.prose(("text",), given.text),
    )


def _roles(entry: Clauses, names: list[str]) -> frozenset[int]:
    roles = set()
    for number, name in enumerate(names):
        with entry.document.at(*entry.path, "by", number):
            if name != DIRECTOR:
                roles.add(entry.scope.vocabulary.find(name, "role"))
    return frozenset(roles)


def _command(entry: Clauses, name: str, written: str | None, parameters: Parameters) -> Prose:
    """The command, or the action's name. Parameters left out follow it, so no two choices look alike."""
    command = entry.prose(("command",), written or "") or Prose((name.replace("_", " "),))
    if any(command.forms):
        entry.document.report((*entry.path, "command"), "a command takes plain names", "write `$name` alone")
    for missing in parameters.types:
        if missing not in command.placeholders:
            *pieces, last = command.pieces
            command = Prose((*pieces, last + " ", ""), (*command.placeholders, missing))
    return command


def _action_named(name: str, actions: Mapping[str, Action]) -> Action:
    if name not in actions:
        raise Mistake(f"there is no action called `{name}`", suggest(name, actions), unknown=name)
    return actions[name]


def _check_inheritance(giver: Parameters, action: Action) -> None:
    for name, type_ in action.parameters.types.items():
        if name in giver.types and giver.types[name].sort is not type_.sort:
            message = f"`{action.name}` inherits `{name}`, which is {type_.description} there"
            raise Mistake(f"{message} and {giver.types[name].description} here", "rename one of the two")


def read_want(entry: Clauses, name: str, given: schema.Want, actions: Mapping[str, Action]) -> Want:
    parameters = entry.with_actor().parameters(given.parameters)
    thinking = replace(entry.scope.in_actors_mind(), only_own_beliefs=True)
    if (given.goal is None) == (given.act is None) and entry.path not in entry.document.spoilt_entries:
        entry.document.report(
            entry.path, "a want has either a `goal` or an `act`", "give it one of the two", key=True
        )
    act = None
    with entry.document.at(*entry.path, "act"):
        if given.act is not None:
            act = _action_named(given.act, actions)
            _check_inheritance(parameters, act)
    when = entry.requirements("when", given.when, thinking)
    goals = entry.requirements("goal", given.goal or [], thinking)
    goal = None if given.goal is None else holding(goals)
    return Want(name, entry.spot, parameters, holding(when), goal, act, as_written(when), as_written(goals))


def read_rule(entry: Clauses, name: str, given: schema.Rule) -> Rule:
    parameters = entry.parameters(given.parameters)
    when, do = entry.condition("when", given.when), entry.block(("do",), given.do)
    return Rule(name, entry.spot, parameters, when, do, entry.prose(("text",), given.text))


def read_constraint(
    entry: Clauses, name: str, given: schema.Constraint, actions: Mapping[str, Action]
) -> Constraint:
    document, forbids, instead = entry.document, None, []
    muddled = (given.forbid is None) == (given.never is None) or (given.never is not None and given.when)
    if muddled and entry.path not in document.spoilt_entries:
        message = "a constraint has either `forbid` with `when`, or `never`"
        document.report(entry.path, message, "keep one form; a `never` holds its whole condition", key=True)
    if given.forbid is not None:
        with document.at(*entry.path, "forbid"):
            forbids = _action_named(given.forbid, actions)
            entry.bind(forbids.parameters)
        if forbids is None or ("actions", forbids.name) in document.spoilt_entries:
            document.spoilt_entries.add(entry.path)
        entry.with_actor()
    for number, counter in enumerate(given.instead):
        with document.at(*entry.path, "instead", number):
            instead.append(_action_named(counter, actions))
            if forbids:
                _check_inheritance(forbids.parameters, instead[-1])
    key, written = ("when", given.when) if given.never is None else ("never", given.never)
    conditions = entry.requirements(key, written)
    return Constraint(name, entry.spot, forbids, holding(conditions), tuple(instead), as_written(conditions))


def read_ending(entry: Clauses, name: str, given: schema.Ending) -> Ending:
    text = entry.prose(("text",), given.text).fill({})
    return Ending(name, entry.spot, entry.condition("when", given.when), given.outcome, text)
