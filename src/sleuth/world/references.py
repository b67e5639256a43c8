"""Where one entry names another: an action, a role, or a parameter."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from sleuth.world import expressions as core
from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import Expr
from sleuth.world.model import Action, Parameters
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort
from sleuth.world.scope import Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import canonical
from sleuth.world.yaml_file import Path

T = TypeVar("T")


def action_named(name: str, actions: Mapping[str, T]) -> T:
    if name not in actions:
        raise Mistake(f"there is no action called `{name}`", suggest(name, actions), unknown=name)
    return actions[name]


def written_actions(file: schema.WorldFile) -> dict[str, tuple[Path, schema.Action]]:
    """By name, with where each stands. The choices of scenes come first."""
    found: dict[str, tuple[Path, schema.Action]] = {}
    for scene, given in file.scenes.items():
        for label, choice in given.choices.items():
            commanded = choice.model_copy(update={"command": choice.command or label})
            found[f"{scene}: {label}"] = ("scenes", scene, "choices", label), commanded
    return found | {name: (("actions", name), each) for name, each in file.actions.items()}


def members_of(
    entry: Clauses, key: str, names: Sequence[str] | None, who: Expr, roles: Mapping[str, schema.Role]
) -> Expr:
    """That someone is one of the characters listed, or has one of the roles. With no list, anyone is."""
    vocabulary, ways = entry.scope.vocabulary, list[Expr]()
    for number, name in enumerate(names or ()):
        with entry.document.at(*entry.path, key, number):
            code = entry.scope.player if name == "player" else vocabulary.codes.get(canonical(name), 0)
            code = code or next(
                (it for it in vocabulary.characters if vocabulary.ids[it].casefold() == name.casefold()), 0
            )
            if name in roles:
                alike = frozenset(
                    vocabulary.codes.get(canonical(it), 0) for it in roles if name in lineage(it, roles)
                )
                ways.append(core.Among(core.Read(vocabulary.role, who), alike))
            elif code in vocabulary.characters:
                ways.append(core.same(who, core.Const(code)))
            else:
                known = [*(vocabulary.ids[each] for each in vocabulary.characters), *roles]
                raise Mistake(
                    f"there is no character or role called `{name}`", suggest(name, known), unknown=name
                )
    return core.TRUE if names is None else core.any_of(ways)


def word_for(name: str) -> str:
    """How a name of several words is written in a condition."""
    return canonical(name).replace(" ", "_")


def naming(
    noun: str, known: Mapping[str, T], use: Callable[[T], Value]
) -> Callable[[ast.Call, Scope], Value]:
    """A phrase that takes the name of one entry."""

    def phrase(call: ast.Call, scope: Scope) -> Value:
        words = {word_for(name): each for name, each in known.items()}
        match call:
            case ast.Call(args=[ast.Name(id=name) as named], keywords=[]):
                if name not in words:
                    scope.fail(named, f"there is no {noun} called `{name}`", suggest(name, words), name)
                return use(words[name])
        scope.fail(call, f"this takes the name of a {noun}", "write it with `_` for each space")

    return phrase


def check_inheritance(giver: Parameters, action: Action) -> None:
    for name, type_ in action.parameters.types.items():
        if name in giver.types and giver.types[name].sort is not type_.sort:
            message = f"`{action.name}` inherits `{name}`, which is {type_.description} there"
            raise Mistake(f"{message} and {giver.types[name].description} here", "rename one of the two")


def target_among(candidates: Sequence[str], scope: Scope) -> str | None:
    """The target of an event is the first of these parameters that can be a character."""
    characters = set(scope.vocabulary.characters)
    return next((each for each in candidates if characters & {*scope.names[each][Sort.SYMBOL].options}), None)


def check_target(entry: Clauses, text: schema.Texts, candidates: list[str]) -> None:
    if text.target is not None and target_among(candidates, entry.scope) is None:
        message = "no parameter is a character, so there is no target"
        entry.document.report((*entry.path, "text", "target"), message, "add one under `with`", key=True)


def lineage(role: str, roles: Mapping[str, schema.Role]) -> list[str]:
    """A role, the one that it is `like`, and so on."""
    line = [role]
    while (like := roles[line[-1]].like) in roles and like not in line:
        line.append(str(like))
    return line
