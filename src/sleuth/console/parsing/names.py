"""Match typed words to the names of objects, and to the wording of actions."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from sleuth.console.parsing.words import FILLERS, PREPOSITIONS, TITLES, words_of
from sleuth.story.wording import Wording
from sleuth.world.model import Action, Binding, World
from sleuth.world.properties import Sort, Type

# How many places of a command some words fill, and how many of the words are whole.
Fit = tuple[int, int]


def verbs_of(action: Action, *, aliases: bool = True) -> list[str]:
    phrases = (action.command.pieces[0], action.name, *(action.aliases if aliases else ()))
    return [word for phrase in phrases for word in words_of(phrase)[:1]]


def fixed_words(action: Action) -> set[str]:
    return set(words_of(" ".join([*action.command.pieces, action.name, *action.aliases])))


def handle(symbol: int) -> str:
    """A word that names just this object, and that nobody can type."""
    return f"#{symbol}"


class Names:
    """The `known` objects can be named. With `ids`, so can they by an id that their names don't show."""

    def __init__(self, wording: Wording, known: Collection[int], *, ids: bool) -> None:
        self._wording, self._world, self.known, self._ids = wording, wording.world, known, ids

    def objects(self, words: Sequence[str], among: Iterable[int]) -> list[int]:
        """The objects that some words name."""
        fits = {each: fit for each in among if (fit := self._fit(words, [self._words(each)])) and fit[0]}
        return [each for each, fit in fits.items() if fit == max(fits.values())]

    def fit(self, words: Sequence[str], action: Action, binding: Binding) -> Fit | None:
        """How well the words after a verb fit a choice. A name is one place, filled by any of its words."""
        command, types = action.command, action.parameters.types
        slots: list[Collection[str]] = [
            set(words_of(" ".join([command.pieces[0], action.name, *action.aliases])))
        ]
        for name, piece in zip(command.placeholders, command.pieces[1:], strict=True):
            own = (
                self._spelled(binding[name], types[name])
                if name in types
                else self._words(self._world.player)
            )
            slots += [own, set(words_of(piece))]
        # A person and a thing can come in either order, but only their order tells two people apart.
        values = [(each.sort, value) for each in types.values() for value in each.values]
        return self._fit(words, slots, ordered=len(types) < 2 or len(set(values)) < len(values))

    def arguments(self, words: Sequence[str], action: Action) -> Binding | str:
        """The parameters that some words give, on the menu or not; or else the first word that gives none."""
        types = action.parameters.types
        names = [each for each in dict.fromkeys(action.command.placeholders) if each in types]
        left = {
            name: [each for each in type_.values if not type_.optional or each in self.known]
            for name, type_ in types.items()
        }
        given: Binding = {}
        for word in (each for each in words if each not in FILLERS | PREPOSITIONS | fixed_words(action)):
            latest = list(given)[-1:]
            # A second word of the name just given narrows it, unless it is a whole name of its own.
            narrowing = [] if self._ids and word in self._world.vocabulary.codes else latest
            for name in (*narrowing, *(each for each in names if each not in given), *latest):
                if fitting := [
                    each
                    for each in left[name]
                    if (self._fit([word], [self._spelled(each, types[name])]) or [0])[0]
                ]:
                    left[name], given[name] = fitting, fitting[0]
                    break
            else:
                if word not in TITLES:
                    return word
        return given

    @cached_property
    def abbreviations(self) -> set[str]:
        """The words of names that end in a full stop."""
        names = " ".join(self._wording.names[each] for each in self.known)
        return {word for each in re.findall(r"\w+\.", names) for word in words_of(each)}

    def _spelled(self, value: int, type_: Type) -> Collection[str]:
        return self._words(value) if type_.sort is Sort.SYMBOL else {self._wording.value(value, type_)}

    def _words(self, symbol: int) -> frozenset[str]:
        return _words_for(self._world, symbol, self._ids)

    def _fit(
        self, words: Sequence[str], slots: Sequence[Collection[str]], *, ordered: bool = True
    ) -> Fit | None:
        """None if a word fits nowhere."""
        filled: set[int] = set()
        whole = position = 0
        for word in words:
            optional = word in FILLERS or word in TITLES
            # A word that is somebody's whole name doesn't begin another's, nor a number a longer one.
            partial = not (
                optional or word in PREPOSITIONS or word in self._whole_words or word.lstrip("-").isdigit()
            )
            for slot in range(position if ordered else 0, len(slots)):
                if word in slots[slot] or (partial and any(each.startswith(word) for each in slots[slot])):
                    if word not in FILLERS or len(word) == 1 == len(words):
                        filled, whole, position = filled | {slot}, whole + (word in slots[slot]), slot
                    break
            else:
                if not optional:
                    return None
        return len(filled), whole

    @cached_property
    def _whole_words(self) -> set[str]:
        return {word for symbol in self.known for word in self._words(symbol)}


@lru_cache(maxsize=4096)
def _words_for(world: World, symbol: int, ids: bool) -> frozenset[str]:
    names = [
        world.scenery.names[symbol],
        *world.scenery.aliases.get(symbol, ()),
        world.vocabulary.ids[symbol] * ids,
    ]
    words = words_of(" ".join(names) + " me myself self" * (symbol == world.player))
    return frozenset([handle(symbol), *words, *(short for short, full in TITLES.items() if full in words)])
