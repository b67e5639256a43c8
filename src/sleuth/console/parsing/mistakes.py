"""What to say to a command that picks no choice."""

import difflib
from collections.abc import Collection, Sequence

from sleuth.console.ink import Part, button, joined, muted
from sleuth.console.parsing.names import fixed_words, verbs_of
from sleuth.console.parsing.parser import Parser
from sleuth.console.parsing.refusals import Refusal
from sleuth.console.parsing.words import COMPASS, PRONOUNS, is_examining, rephrasings, words_of
from sleuth.story.performance import Performance
from sleuth.story.wording import bare

_SUGGESTED = 4
_SHORTEST_TYPO = 3


def corrected(parser: Parser, words: Sequence[str], own_words: Sequence[str]) -> str:
    """The command with its misspelt words put right, if that helps. Only names that were shown count."""
    moment, names = parser.moment, parser.names
    ways = [word for way in parser.exits for word in words_of(way)]
    nouns = {*ways, *(word for each in names.known for word in words_of(moment.wording.names[each]))}
    nouns |= {word for each in parser.options for word in words_of(each.command)}
    nouns |= {word for each in parser.actions for word in fixed_words(each)}
    verb, *rest = words
    if not (parser.readings(words) or rephrasings(words) or parser.direction(words) or verb in own_words):
        verb = _nearest(verb, [*parser.verbs, *own_words, *ways])
    right = [verb, *(each if names.objects([each], names.known) else _nearest(each, nouns) for each in rest)]
    examines = is_examining(right) and names.objects(right[1:], moment.scene.objects)
    if right != list(words) and (examines or parser.meant(right) or len(parser.places(right)) == 1):
        return " ".join(right)
    return " ".join([verb, *rest]) if verb != words[0] else ""


def objection(
    performance: Performance, parser: Parser, words: Sequence[str], own_words: Sequence[str]
) -> list[Part]:
    if not parser.options:
        return [
            "The story is over. You can ",
            joined(muted(", "), map(button, ("undo", "restart"))),
            " or ",
            button("quit"),
            ".",
        ]
    if len(words) == 1 and words[0].lstrip("-").isdecimal():
        return [f"The menu runs from 1 to {len(parser.options)}."]
    if unclear := PRONOUNS.intersection(words[1:]):
        return [f"It isn't clear what “{min(unclear)}” means here."]
    refusal = Refusal(performance, parser)
    if direction := parser.direction(words):
        return [
            refusal.of_going(parser.exits[direction])
            if direction in parser.exits
            else "You can't go that way."
        ]
    if len(places := parser.places(words)) == 1:
        return [refusal.of_going(places[0])]
    if reason := refusal.of_words(words):
        return [reason, *_tries(parser, words)]
    if words[0] in (*own_words, *COMPASS, *COMPASS.values(), *parser.exits):
        return [f"`{words[0]}` stands alone, with nothing after it."]
    if named := parser.names.objects(words[:1], parser.moment.scene.objects):
        return [
            "Start with a verb, as in ",
            button(f"examine {bare(parser.moment.wording.names[named[0]])}"),
            ".",
        ]
    return [f"`{words[0]}` is not a command here. Try ", button("menu"), " or ", button("help"), "."]


def _tries(parser: Parser, words: Sequence[str]) -> list[Part]:
    """Choices with the same verb: those with an object that was named, if there are any."""
    verbs = {each[0] for each in parser.readings(words)}
    alike = [each for each in parser.options if verbs.intersection(verbs_of(each.action))]
    named = [each for each in alike if any(parser.names.objects([word], each.objects) for word in words[1:])]
    buttons = [button(each.command, each.typed) for each in (named or alike)[:_SUGGESTED]]
    return [" Try ", joined(muted(" or "), buttons), "."] if buttons else []


def _nearest(word: str, known: Collection[str]) -> str:
    """A slip seldom falls on the first letter, and `all` is no slip for `hall`."""
    alike = sorted(each for each in known if each[0] == word[0] and len(word) >= _SHORTEST_TYPO)
    return next(iter(difflib.get_close_matches(word, alike, n=1, cutoff=0.75)), word)
