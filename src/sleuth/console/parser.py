"""Work out which of the player's choices, or which object, some typed words mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from sleuth.console.menu import Option
from sleuth.story.wording import Wording
from sleuth.world.model import Action
from sleuth.world.properties import Sort

COMPASS = {
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "u": "up",
    "d": "down",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
}

_FILLERS = {"the", "a", "an", "to", "at"}
_GOING = {"go", "walk"}
_SHORTEST_VERB = 3
_WORD = re.compile(r"(?<!\w)-\d+|[^\W_]+")


def words_of(text: str) -> list[str]:
    """Letter case, accents and punctuation don't count."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))


def verbs_of(action: Action) -> list[str]:
    return [*words_of(action.command.pieces[0])[:1], *words_of(action.name)[:1]]


class Parser:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._world = wording, wording.world

    def matching(self, words: Sequence[str], options: Sequence[Option]) -> list[Option]:
        """The options that fit best: the verb, then any of the other words in order, whole or begun."""
        if exact := [each for each in options if words in (words_of(each.command), words_of(each.label))]:
            return exact
        verb, rest = words[0], words[1:]
        named = [each for each in options if verb in verbs_of(each.action)]
        if (
            not named
            and len(verb) >= _SHORTEST_VERB
            and not any(verb in verbs_of(each) for each in self._world.actions)
        ):
            named = [
                each for each in options if any(known.startswith(verb) for known in verbs_of(each.action))
            ]
        fits = [(self._fit(rest, self._slots(each)), each) for each in named]
        best = max((fit for fit, _ in fits if fit is not None), default=None)
        return [each for fit, each in fits if fit is not None and fit == best]

    def direction(self, words: Sequence[str], options: Sequence[Option]) -> str | None:
        """The direction in `north`, `n` or `go north`, as the world spells it if it has such an exit."""
        verbs = _GOING.union(*(verbs_of(each.action) for each in options if each.directions))
        typed = "".join(words[1:] if words[0] in verbs and words[1:] else words)
        known = {"".join(words_of(way)): way for exits in self._world.scenery.exits.values() for way in exits}
        short = {full: letters for letters, full in COMPASS.items()}
        spellings = [typed, COMPASS.get(typed), short.get(typed)]
        return next(
            (known[each] for each in spellings if each in known), COMPASS.get(short.get(typed, typed))
        )

    def objects(self, words: Sequence[str], among: Iterable[int]) -> list[int]:
        """The objects that some words name."""
        fits = {each: fit for each in among if (fit := self._fit(words, [self._name_words(each)])) and fit[0]}
        return [each for each, fit in fits.items() if fit == max(fits.values())]

    def _slots(self, option: Option) -> list[set[str]]:
        """The words of a command, in order. A name is one slot, which any of its words can fill."""
        action, command = option.action, option.action.command
        slots = [set(words_of(command.pieces[0] + " " + action.name))]
        for name, piece in zip(command.placeholders, command.pieces[1:], strict=True):
            type_, value = action.parameters.types.get(name), option.binding.get(name, self._world.player)
            if type_ is None or type_.sort is Sort.SYMBOL:
                slots.append(self._name_words(value))
            else:
                slots.append({self._wording.value(value, type_)})
            slots.append(set(words_of(piece)))
        return slots

    def _name_words(self, symbol: int) -> set[str]:
        own = ["me", "myself"] if symbol == self._world.player else []
        return {*words_of(f"{self._wording.names[symbol]} {self._world.vocabulary.ids[symbol]}"), *own}

    def _fit(self, words: Sequence[str], slots: list[set[str]]) -> tuple[int, int] | None:
        """How many slots the words fill and how many words are whole, or None if one fits nowhere."""
        filled: set[int] = set()
        whole = position = 0
        for word in words:
            # A word that is somebody's whole name doesn't begin another's, nor a number a longer one.
            partial = (
                word not in self._all_name_words and word not in _FILLERS and not word.lstrip("-").isdigit()
            )
            for slot in range(position, len(slots)):
                if word in slots[slot] or (partial and any(each.startswith(word) for each in slots[slot])):
                    if word not in _FILLERS or len(word) == 1 == len(words):
                        filled, whole, position = filled | {slot}, whole + (word in slots[slot]), slot
                    break
            else:
                if word not in _FILLERS:
                    return None
        return len(filled), whole

    @cached_property
    def _all_name_words(self) -> set[str]:
        return {
            word for symbol in range(1, self._world.vocabulary.world) for word in self._name_words(symbol)
        }
