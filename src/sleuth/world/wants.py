"""Read what each role wants."""

from collections.abc import Mapping
from dataclasses import replace

from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import Block
from sleuth.world.lowering.desires import lasting
from sleuth.world.model import Action, Want, as_written, holding
from sleuth.world.problems import Mistake
from sleuth.world.references import action_named, check_inheritance, lineage
from sleuth.world.vocabulary import canonical


def read_roles(
    top: Clauses, roles: Mapping[str, schema.Role], actions: Mapping[str, Action]
) -> tuple[dict[int, tuple[Want, ...]], dict[int, Block]]:
    """By role, its wants and the upkeep of its desires. Those of a role that it is like come last."""
    own = {
        role: {
            name: _read_want(top.within("roles", role, "wants", name), name, want, actions)
            for name, want in given.wants.items()
        }
        for role, given in roles.items()
    }
    wants, upkeep = {}, {}
    for role, given in roles.items():
        line, code = lineage(role, roles), top.scope.vocabulary.codes.get(canonical(role), 0)
        with top.document.at("roles", role, "like"):
            if (
                given.like is not None
                and top.scope.vocabulary.find(given.like, "role")
                and roles[line[-1]].like == role
            ):
                raise Mistake(f"this makes `{role}` like itself", "remove one `like`")
        found: dict[str, tuple[Want, Block]] = {}
        for each in line:
            found |= {name: want for name, want in own[each].items() if name not in found}
        wants[code] = tuple(want for want, _ in found.values())
        if block := tuple(statement for _, part in found.values() for statement in part):
            upkeep[code] = block
    return wants, upkeep


def _read_want(
    entry: Clauses, name: str, given: schema.Want, actions: Mapping[str, Action]
) -> tuple[Want, Block]:
    parameters = entry.with_actor().parameters(given.parameters)
    thinking = replace(entry.scope.in_actors_mind(), only_own_beliefs=True)
    aims = [each for each in (given.goal, given.keep, given.act, given.advance) if each is not None]
    if len(aims) != 1 and entry.path not in entry.document.spoilt_entries:
        message = (
            "a want has either a `goal` or an `act`, or else a goal to `keep` or actions to `advance` by"
        )
        entry.document.report(entry.path, message, "give it one of the four", key=True)
    act = None
    with entry.document.at(*entry.path, "act"):
        if given.act is not None:
            act = action_named(given.act, actions)
            check_inheritance(parameters, act)
    when, keeps = entry.requirements("when", given.when, thinking), given.keep is not None
    goals = entry.requirements("keep" if keeps else "goal", given.keep or given.goal or [], thinking)
    goal = holding(goals) if keeps or given.goal is not None else None
    want = Want(
        name, entry.spot, parameters, holding(when), goal, act, as_written(when), as_written(goals), keeps
    )
    if given.advance is not None:
        want = replace(want, advance=_advancing(entry, given.advance, actions))
    if given.until is None and given.lasts is None:
        return want, ()
    until = None if given.until is None else entry.condition("until", given.until, thinking)
    with entry.document.at(*entry.path, key=True):
        return lasting(want, until, given.lasts, entry.scope)
    return want, ()


def _advancing(entry: Clauses, names: list[str], actions: Mapping[str, Action]) -> tuple[Action, ...]:
    if not entry.document.data.get("stages"):
        entry.document.report(
            (*entry.path, "advance"), "this story has no stages to head for", "add `stages`", key=True
        )
    if names == ["any"] and "any" not in actions:
        return tuple(actions.values())
    found = []
    for number, name in enumerate(names):
        with entry.document.at(*entry.path, "advance", number):
            found.append(action_named(name, actions))
    return tuple(dict.fromkeys(found))
