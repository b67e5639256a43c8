"""Which choices a command means at one moment, by number, direction, words or pronoun."""

from collections.abc import Sequence

from sleuth.console.knowledge import acquaintance
from sleuth.console.menu import Option, options_of
from sleuth.console.parser import handle, parser_for, verbs_of
from sleuth.console.words import PRONOUNS, words_of
from sleuth.story.moments import Moment

_REMEMBERED = 8


def options_meant(now: Moment, words: Sequence[str], asked: Sequence[Option] = ()) -> list[Option]:
    """`asked` are the options of a question that the words may answer."""
    parser, options = parser_for(now), options_of(now)
    if len(words) == 1 and words[0].isdecimal():
        return [each for each in options if str(each.number) == words[0].lstrip("0")]
    direction = parser.direction(words, options)
    if not (leading := [each for each in options if direction in each.directions]):
        if matching := parser.matching(words, options):
            return matching
        if answers := [
            each for each in asked if parser.matching([*verbs_of(each.action)[:1], *words], [each])
        ]:
            return parser.matching([*verbs_of(answers[0].action)[:1], *words], answers)
        if direction:
            return parser.matching(["go", *words_of(direction)], options)
        exits = now.world.scenery.exits.get(now.place, {})
        places = parser.objects(words[1:], exits.values()) if parser.is_going(words, options) else []
        leading = [each for each in options if any(exits[way] in places for way in each.directions)]
    named = (parser.matching(words[:1], leading) if words[1:] else []) or leading
    return [each for each in named if len(each.binding) == min(len(other.binding) for other in named)]


class Referents:
    """What `it`, `him`, `her` and `them` stand for. They are kept by id, so they outlive a reload."""

    def __init__(self) -> None:
        self._latest_first: list[str] = []

    def remember(self, now: Moment, symbols: Sequence[int]) -> None:
        ids = [now.world.vocabulary.ids[each] for each in symbols]
        self._latest_first = list(dict.fromkeys([*ids, *self._latest_first]))[:_REMEMBERED]

    def resolved(self, now: Moment, words: Sequence[str]) -> list[list[str]]:
        """The command with each object that its pronouns may mean: the last named, or else any at hand."""
        ids, options, meanings = now.world.vocabulary.ids, options_of(now), [list(words)]
        if PRONOUNS.isdisjoint(words) or parser_for(now).exactly(words, options):
            return meanings
        at_hand = {*dict(now.scene), *(each for option in options for each in option.objects)}
        for place, word in enumerate(words):
            fitting = [
                each
                for each in sorted(acquaintance(now))
                if word in PRONOUNS and _answers_to(now, each, word)
            ]
            named = [each for name in self._latest_first for each in fitting if ids[each] == name]
            near = [each for each in named if each in at_hand][:1] or [
                each for each in fitting if each in at_hand
            ]
            if meant := near or named[:1]:
                meanings = [
                    [*each[:place], handle(one), *each[place + 1 :]]
                    for each in meanings[:_REMEMBERED]
                    for one in meant
                ]
        return meanings


def _answers_to(now: Moment, symbol: int, pronoun: str) -> bool:
    """Where the author gave no pronouns, any that might fit will do."""
    world = now.world
    if symbol == world.player:
        return False
    if given := world.scenery.pronouns.get(symbol):
        return given.them == pronoun
    if symbol in world.vocabulary.characters:
        return pronoun != "it"
    return symbol in world.vocabulary.things and pronoun in ("it", "them")
