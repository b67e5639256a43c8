"""Read how a story starts and ends, and the constraints that hold in between."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, walking
from sleuth.world.actions import read_counters
from sleuth.world.clauses import Clauses
from sleuth.world.model import Action, Cast, Constraint, Ending, Parameters, as_written, holding
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.references import action_named
from sleuth.world.vocabulary import canonical


def read_cast(entry: Clauses, given: schema.Casting) -> Cast:
    parameters = entry.parameters(given.parameters, limited=False)
    do = entry.block(("do",), given.do)
    if any(isinstance(each, core.Say) for each in walking.statements(do)):
        fix = "put it in a rule with `fires: once`"
        entry.document.report((*entry.path, "do"), "nobody is there yet to hear a `say` in the cast", fix)
    for number, name in enumerate(given.mystery):
        with entry.document.at(*entry.path, "mystery", number):
            check_mystery(name, given.parameters)
    mystery, spot = tuple(dict.fromkeys(map(canonical, given.mystery))), entry.within("mystery").spot
    return Cast(entry.spot, parameters, entry.condition("when", given.when), do, mystery, spot)


def check_mystery(name: str, parameters: Collection[str]) -> None:
    if canonical(name) not in map(canonical, parameters):
        fix = suggest(name, parameters, "" if parameters else "give the cast a `with` first")
        raise Mistake(f"the cast has no parameter called `{name}`", fix)


def read_constraint(
    entry: Clauses, name: str, given: schema.Constraint, actions: Mapping[str, Action]
) -> Constraint:
    document, forbids = entry.document, []
    muddled = (not given.forbid) == (given.never is None) or (given.never is not None and given.when)
    if muddled and entry.path not in document.spoilt_entries:
        message = "a constraint has either `forbid` with `when`, or `never`"
        document.report(entry.path, message, "keep one form; a `never` holds its whole condition", key=True)
    for number, forbidden in enumerate(given.forbid or ()):
        with document.at(*entry.path, "forbid", number):
            forbids.append(action_named(forbidden, actions))
        if forbidden not in actions or ("actions", forbidden) in document.spoilt_entries:
            document.spoilt_entries.add(entry.path)
    entry.bind(shared := _shared([each.parameters for each in forbids]))
    if given.forbid is not None:
        entry.with_actor()
    instead = read_counters(entry, given.instead, forbids, actions)
    key, written = ("when", given.when) if given.never is None else ("never", given.never)
    conditions = entry.requirements(key, written)
    return Constraint(
        name,
        entry.spot,
        tuple(dict.fromkeys(forbids)),
        shared,
        holding(conditions),
        instead,
        as_written(conditions),
    )


def _shared(withs: list[Parameters]) -> Parameters:
    """The parameters that all have, each with any value that one of them gives it."""
    shared: dict[str, Type] = {}
    for name, first in withs[0].types.items() if withs else ():
        types = [
            each.types[name] for each in withs if name in each.types and each.types[name].sort is first.sort
        ]
        if len(types) == len(withs):
            values = tuple(dict.fromkeys(value for each in types for value in each.values))
            spread = range(min(values), max(values) + 1) if first.sort is Sort.NUMBER else values
            shared[name] = first if len(set(types)) == 1 else replace(first, values=spread)
    return Parameters(shared)


def read_ending(entry: Clauses, name: str, given: schema.Ending) -> Ending:
    text, conditions = entry.say(("text",), given.text), entry.requirements("when", given.when)
    return Ending(name, entry.spot, holding(conditions), given.outcome, text, as_written(conditions))
