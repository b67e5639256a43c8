"""What to say to a command that picks no choice."""

import difflib
from collections.abc import Sequence

from sleuth.console.ink import Part, button
from sleuth.console.knowledge import acquaintance
from sleuth.console.menu import options_of
from sleuth.console.parser import parser_for, verbs_of
from sleuth.console.refusals import Refusal
from sleuth.console.words import COMPASS, FILLERS, PRONOUNS, rephrasings, words_of
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance

_SUGGESTED = 4


def corrected(now: Moment, words: Sequence[str], own_words: Sequence[str]) -> str:
    """The command with its misspelt words put right, or nothing if it has none. Only known names count."""
    parser, options = parser_for(now), options_of(now)
    ways = [word for way in now.world.scenery.exits.get(now.place, {}) for word in words_of(way)]
    nouns = {word for each in acquaintance(now) for word in words_of(now.wording.names[each])}
    nouns |= {*FILLERS, *PRONOUNS, *ways, *(word for each in options for word in words_of(each.label))}
    nouns |= {word for action in parser.actions for word in parser.fixed_words(action)}
    if parser.direction(words, options):
        return ""
    known = parser.readings(words) or rephrasings(words) or words[0] in own_words
    verb = words[0] if known else _nearest(words[0], [*parser.verbs, *own_words, *ways])
    if not known and verb == words[0]:
        return ""
    right = [
        verb,
        *(
            each
            if parser.objects([each], acquaintance(now)) or any(noun.startswith(each) for noun in nouns)
            else _nearest(each, sorted(nouns))
            for each in words[1:]
        ),
    ]
    return "" if right == list(words) else " ".join(right)


def objection(
    performance: Performance, now: Moment, words: Sequence[str], own_words: Sequence[str]
) -> list[Part]:
    parser, options = parser_for(now), options_of(now)
    if not options:
        return [
            "The story is over. You can ",
            button("undo"),
            ", ",
            button("restart"),
            " or ",
            button("quit"),
            ".",
        ]
    if len(words) == 1 and words[0].lstrip("-").isdecimal():
        return [f"The menu runs from 1 to {len(options)}."]
    if unclear := PRONOUNS.intersection(words[1:]):
        return [f"It isn't clear what “{min(unclear)}” means here."]
    refusal, exits = Refusal(performance, now), now.world.scenery.exits.get(now.place, {})
    if direction := parser.direction(words, options):
        return [refusal.of_going(exits[direction]) if direction in exits else "You can't go that way."]
    if (
        parser.is_going(words, options)
        and len(places := parser.objects(words[1:], now.world.vocabulary.places)) == 1
    ):
        return [refusal.of_going(places[0])]
    if reason := refusal.of_words(words):
        verbs = {each[0] for each in parser.readings(words)}
        alike = [each for each in options if verbs.intersection(verbs_of(each.action))][:_SUGGESTED]
        tries = [
            part for each in alike for part in (" Try " if each is alike[0] else " or ", button(each.command))
        ]
        return [reason, *tries, "." if tries else ""]
    if words[0] in (*own_words, *COMPASS, *COMPASS.values(), *exits):
        return [f"`{words[0]}` stands alone, with nothing after it."]
    return [f"`{words[0]}` is not a command here. Try ", button("menu"), " or ", button("help"), "."]


def _nearest(word: str, known: Sequence[str]) -> str:
    return next(iter(difflib.get_close_matches(word, known, n=1, cutoff=0.75)), word)
