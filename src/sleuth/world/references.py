"""Where one entry names another: an action, a role, or a parameter."""

from collections.abc import Mapping
from typing import TypeVar

from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.model import Action, Parameters
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort

T = TypeVar("T")


def action_named(name: str, actions: Mapping[str, T]) -> T:
    if name not in actions:
        raise Mistake(f"there is no action called `{name}`", suggest(name, actions), unknown=name)
    return actions[name]


def check_inheritance(giver: Parameters, action: Action) -> None:
    for name, type_ in action.parameters.types.items():
        if name in giver.types and giver.types[name].sort is not type_.sort:
            message = f"`{action.name}` inherits `{name}`, which is {type_.description} there"
            raise Mistake(f"{message} and {giver.types[name].description} here", "rename one of the two")


def check_target(entry: Clauses, text: schema.Texts, candidates: list[str]) -> None:
    """The target of an event is the first of these parameters that can be a character."""
    names, characters = entry.scope.names, entry.scope.vocabulary.characters
    options = (each for name in candidates for each in names[name][Sort.SYMBOL].options)
    if text.target is not None and not any(each in characters for each in options):
        message = "no parameter is a character, so there is no target"
        entry.document.report((*entry.path, "text", "target"), message, "add one under `with`", key=True)


def lineage(role: str, roles: Mapping[str, schema.Role]) -> list[str]:
    """A role, the one that it is `like`, and so on."""
    line = [role]
    while (like := roles[line[-1]].like) in roles and like not in line:
        line.append(str(like))
    return line
