"""A character's mind beside the truth."""

from enum import Enum
from typing import NamedTuple

from sleuth.console.ink import NEW, NO, UNKNOWN, YES, Ink, Part, Tone, ink, link, muted
from sleuth.console.panes import recollection
from sleuth.console.sheets import Sheet, table
from sleuth.console.view import View
from sleuth.story.moments import Moment
from sleuth.story.provenance import How, Source

_BRIEFLY = {
    How.DEFAULT: "assumed",
    How.KNOWN: "known",
    How.GIVEN: "given",
    How.SEEN: "seen",
    How.MISSED: "seen gone",
    How.ASSUMED: "assumed",
    How.FOUND: "found",
    How.FAILED: "failed",
    How.RULE: "rule",
    How.AUTHOR: "@set",
}


class Standing(Enum):
    """How a belief compares with the truth, as its mark and tone."""

    FALSE = (NO, Tone.FALSE)
    TRUE = (YES, Tone.TRUE)
    UNKNOWN = (UNKNOWN, Tone.MUTED)


class Belief(NamedTuple):
    standing: Standing
    fact: str
    believed: str
    truth: str
    changed: bool
    variable: int


def standing_of(*, is_true: bool, is_none: bool) -> Standing:
    return Standing.TRUE if is_true else Standing.UNKNOWN if is_none else Standing.FALSE


def briefly(moment: Moment, source: Source) -> str:
    how = _BRIEFLY.get(source.how) or f"told by {moment.world.vocabulary.ids[source.teller]}"
    return f"{how} t{source.turn}" if source.turn else how


def beliefs(moment: Moment, character: int) -> list[Belief]:
    """The false and the new come first. A default is left out if it is true, or is never told."""
    vocabulary, found, mind = moment.world.vocabulary, [], moment.mind(character)
    temper = moment.world.temper
    before = moment.previous.mind(character) if moment.previous else mind
    for number, (believed, truth, was) in enumerate(zip(mind, moment.truth, before, strict=True)):
        held, owner, key = vocabulary.variables[number]
        if believed == was == held.default and (believed == truth or (held.untold and not held.spelling)):
            continue
        if held is vocabulary.clock or (held.spelling and (held.kind == "world" or held.known == "always")):
            continue
        # Its own feelings have panes of their own.
        if owner == character and temper and held in (temper.feels, temper.regard, temper.goodwill):
            continue
        # Nobody guesses at its own mind, or at what another knows of itself.
        if held in vocabulary.suppositions.values() and key in (character, owner):
            continue
        values = (vocabulary.spell(believed, held.type), vocabulary.spell(truth, held.type))
        standing = standing_of(is_true=believed == truth, is_none=held.type.is_none(believed))
        found.append(Belief(standing, vocabulary.spell_variable(number), *values, believed != was, number))
    return sorted(
        found,
        key=lambda each: (
            each.standing is not Standing.FALSE,
            each.standing is Standing.TRUE and vocabulary.variables[each.variable].property.untold,
            not each.changed,
            each.standing is Standing.UNKNOWN,
        ),
    )


def sheet(view: View, whole: bool) -> Sheet:
    if view.blind:
        return recollection.sheet(view)
    moment, who, sought = view.moment, view.subject, view.belief_filter
    title = (
        f"Beliefs of {view.name(who)}" + " (dead)" * (not moment.alive(who)) + f" · “{sought}”" * bool(sought)
    )
    if not (rows := [_row(view, each) for each in beliefs(moment, who) if _passes(sought, each)]):
        return Sheet(title, [muted("Nothing passes the filter." if sought else "Nothing.")])
    heading = [muted(each) for each in ("   fact", "thinks", "truth", "source")]
    return Sheet(
        title, [table([heading, *rows], together=3, or_cut=True)], f"{NO} false {UNKNOWN} unknown {NEW} new"
    )


def _row(view: View, belief: Belief) -> list[Ink]:
    standing, fact, believed, truth, changed, variable = belief
    tone = Tone.PLAIN if standing is Standing.TRUE else standing.value[1]
    source = view.moment.source(view.subject, variable)
    cells: list[Part] = [
        ink(standing.value, (f"{NEW} {fact}", Tone.CHANGED) if changed else (f"  {fact}", tone)),
        (believed, Tone.CHANGED if changed else Tone.PLAIN),
        (truth, tone),
        (
            ""
            if standing is Standing.UNKNOWN and source.how is How.DEFAULT
            else briefly(view.moment, source),
            Tone.MUTED,
        ),
    ]
    return [link(each, f"@source {view.id(view.subject)} {fact}") for each in cells]


def _passes(sought: str, belief: Belief) -> bool:
    """Each word of the filter is `new`, a standing, or part of the fact or of what is believed."""
    tags = {"new": belief.changed} | {each.name.lower(): each is belief.standing for each in Standing}
    text = f"{belief.fact} {belief.believed}".casefold()
    return all(tags.get(word, word in text) for word in sought.casefold().split())
