"""What `it`, `him`, `her` and `them` stand for."""

from collections.abc import Sequence
from itertools import islice, product

from sleuth.console.parsing.names import handle
from sleuth.console.parsing.parser import Parser
from sleuth.console.parsing.words import PRONOUNS
from sleuth.world.model import World

_REMEMBERED = 8
_MOST_MEANINGS = 64


class Referents:
    """They are kept by id, so they outlive a reload."""

    def __init__(self) -> None:
        self._latest_first: list[str] = []

    def remember(self, world: World, symbols: Sequence[int]) -> None:
        ids = [world.vocabulary.ids[each] for each in symbols]
        self._latest_first = list(dict.fromkeys([*ids, *self._latest_first]))[:_REMEMBERED]

    def resolved(self, parser: Parser, words: Sequence[str]) -> list[list[str]]:
        """The command with each object that its pronouns may mean."""
        if parser.exactly(words):
            return [list(words)]
        ways = [(each in PRONOUNS and self._meant(parser, each)) or [each] for each in words]
        return [list(each) for each in islice(product(*ways), _MOST_MEANINGS)]

    def _meant(self, parser: Parser, pronoun: str) -> list[str]:
        """The last one named that is at hand; or else all that are; or else the last one named."""
        world = parser.moment.world
        at_hand = {
            *parser.moment.scene.objects,
            *(each for option in parser.options for each in option.objects),
        }
        fitting = [each for each in sorted(parser.names.known) if _answers_to(world, each, pronoun)]
        named = [
            each for name in self._latest_first for each in fitting if world.vocabulary.ids[each] == name
        ]
        near = [each for each in named if each in at_hand][:1] or [
            each for each in fitting if each in at_hand
        ]
        return list(map(handle, near or named[:1]))


def _answers_to(world: World, symbol: int, pronoun: str) -> bool:
    """Where the author gave no pronouns, any that might fit will do."""
    if symbol == world.player:
        return False
    if given := world.scenery.pronouns.get(symbol):
        return given.them == pronoun
    if symbol in world.vocabulary.characters:
        return pronoun != "it"
    return symbol in world.vocabulary.things and pronoun in ("it", "them")
