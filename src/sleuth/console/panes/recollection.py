"""The player's own mind in the story's words. Even an id, such as `false_doctor`, could give it away."""

from collections import defaultdict

from sleuth.console.ink import NEW, Ink, Tone, ink, joined, muted
from sleuth.console.knowledge import acquaintance
from sleuth.console.sheets import Sheet
from sleuth.console.view import View
from sleuth.story.grammar import capitalised
from sleuth.world.properties import Sort, Variable


def sheet(view: View) -> Sheet:
    moment, player, vocabulary = view.moment, view.moment.player, view.world.vocabulary
    mind, sought = moment.mind(player), view.belief_filter.casefold().split()
    before = moment.previous.mind(player) if moment.previous else mind
    known = {*acquaintance(moment), vocabulary.world}
    facts: dict[int, list[Ink]] = defaultdict(list)
    for variable, value, was in zip(vocabulary.variables, mind, before, strict=True):
        held, owner, _ = variable
        # A property's empty `text` is the author's way to leave it untold.
        untold = held.untold or ((text := held.text_for(value)) is not None and not text)
        if held is vocabulary.clock or value == held.default or untold or owner not in known:
            continue
        words = _fact(view, variable, value)
        if all(each in f"{view.name(owner)} {words} {'new' * (value != was)}".casefold() for each in sought):
            facts[owner].append(ink(words) if value == was else ink((f"{NEW}{words}", Tone.CHANGED)))
    rows = [
        ink(
            ("You" if owner == player else capitalised(view.name(owner)), Tone.STRONG),
            ": ",
            joined(muted(", "), facts[owner]),
        )
        for owner in sorted(facts, key=lambda each: (each != player, each not in vocabulary.characters, each))
    ]
    title = "What you believe" + f" · “{view.belief_filter}”" * bool(sought)
    return Sheet(title, rows or [muted("Nothing passes the filter." if sought else "Nothing.")], f"{NEW} new")


def _fact(view: View, variable: Variable, value: int) -> str:
    held, _, key = variable
    vocabulary, wording = view.world.vocabulary, view.moment.wording
    if held is vocabulary.alive:
        return "dead"
    if held.name == "at":
        holder = "you" if value == view.moment.player else wording.names[value]
        return f"carried by {holder}" if value in vocabulary.characters else f"in {holder}"
    name = held.name.replace("_", " ") + (f" ({wording.value(key, held.per)})" if held.per else "")
    if held.type.sort is Sort.BOOL:
        return name if value else f"not {name}"
    if held is vocabulary.role or held.type.is_none(value):
        return wording.names[value] if value else f"no {name}"
    return f"{name}: {wording.value(value, held.type)}"
