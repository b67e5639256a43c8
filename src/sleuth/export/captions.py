"""Short words for what was done, for the author's eyes."""

from collections.abc import Mapping, Sequence

from sleuth.graph.acts import Act
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.turning_points import TurningPoint
from sleuth.sim.arrays import IDLE
from sleuth.sim.events import Kind
from sleuth.story.grammar import capitalised
from sleuth.story.wording import Wording, counted
from sleuth.world.model import Action
from sleuth.world.text import own_words


def deed(wording: Wording, act: Act) -> str:
    name = capitalised(wording.names[act.actor])
    return f"{name}: {wording.command(act.choice, act.actor)}" if act.kind else f"{name} is idle"


def outcome(wording: Wording, act: Act) -> str:
    """How a deed turned out, if it was left to chance."""
    if act.kind not in (Kind.DEED, Kind.VETO) or (
        act.kind is Kind.VETO and wording.world.constraints[act.source].forbids
    ):
        return ""
    action, binding = wording.world.choice(act.choice)
    mentions = wording.mentions(action.parameters, binding, act.actor)
    return _outcome(action, act.outcome, {key: each.name for key, each in mentions.items()})


def vetoes(wording: Wording, acts: Sequence[Act]) -> list[str]:
    """The names of their constraints."""
    return [wording.world.constraints[each.source].name for each in acts if each.kind is Kind.VETO]


def turning_point(wording: Wording, point: TurningPoint) -> str:
    world, (kind, source, actor, choice, drawn) = wording.world, point
    if kind is not Kind.DEED:
        return f"veto: {world.constraints[source].name}" if kind is Kind.VETO else world.rules[source].name
    action, name = world.actions[source], wording.names[actor] if actor else "someone"
    if choice == IDLE:
        what, names = action.name, {each: f"[{each}]" for each in action.parameters.types}
        result = _outcome(action, drawn, names | {"actor": name})
    else:
        what, result = wording.command(choice, actor), outcome(wording, Act(kind, actor, 0, choice, drawn))
    if capitalised(name) in result:
        return result
    return f"{capitalised(name)}: {what}{result and f' ({result})'}"


def extent(wording: Wording, excerpt: Excerpt) -> str:
    """Which part of the story an excerpt is, if not the whole."""
    since, cases, depth = excerpt
    parts = [
        f"from {wording.turn} {excerpt.first_turn} of a game" if since else "",
        (wording.case(cases[0]) if len(cases) == 1 else counted(len(cases), "case")) if cases else "",
        f"cut off after {counted(depth, 'move')}" if depth is not None else "",
    ]
    return f"An excerpt: {told}." if (told := "; ".join(filter(None, parts))) else ""


def _outcome(action: Action, number: int, names: Mapping[str, str]) -> str:
    if len(action.outcomes) < 2:
        return ""
    said = (drawn := action.outcomes[number]).text.witnesses or drawn.text.actor
    words = own_words(said.text.parts, names) if said else ""
    # A text that is all forks has no words of its own.
    numbered = f"{names['actor']}: {action.name}, outcome {drawn.listed + 1}"
    return capitalised(words if words.strip("… ") else numbered)
