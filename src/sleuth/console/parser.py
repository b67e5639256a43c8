"""Work out which of the player's choices, or which object, some typed words mean."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations

from sleuth.console.menu import Option
from sleuth.console.words import COMPASS, FILLERS, rephrasings, words_of
from sleuth.story.moments import Moment
from sleuth.story.wording import Wording
from sleuth.world.model import Action, Binding
from sleuth.world.properties import NONE, Sort, Type

_SHORTEST_VERB = 3
# A word in a command's place for it: how many places were filled, and how many words were whole.
Fit = tuple[int, int]


def verbs_of(action: Action) -> list[str]:
    phrases = (action.command.pieces[0], action.name, *action.aliases)
    return [word for phrase in phrases for word in words_of(phrase)[:1]]


def handle(symbol: int) -> str:
    """A word that names just this object, and that nobody can type."""
    return f"#{symbol}"


class Parser:
    """`role` is that of whoever gives the commands, so no other role's verbs sway it."""

    def __init__(self, wording: Wording, role: int) -> None:
        self._wording, self._world = wording, wording.world
        self.actions = [each for each in self._world.actions if each.open_to(role)]
        self.verbs = list(dict.fromkeys(verb for each in self.actions for verb in verbs_of(each)))
        self.name_words = cache(self._name_words)

    def readings(self, words: Sequence[str]) -> list[list[str]]:
        """The words as typed if their verb is the world's, or else with each verb that may be meant."""
        if words[0] in self.verbs:
            return [list(words)]
        if synonyms := [each for each in rephrasings(words) if each[0] in self.verbs]:
            return synonyms
        return [
            [each, *words[1:]]
            for each in self.verbs
            if each.startswith(words[0]) and len(words[0]) >= _SHORTEST_VERB
        ]

    def exactly(self, words: Sequence[str], options: Sequence[Option]) -> list[Option]:
        return [each for each in options if words in (words_of(each.command), words_of(each.label))]

    def matching(self, words: Sequence[str], options: Sequence[Option]) -> list[Option]:
        """The options that fit best: the verb, then any of the other words, whole or begun."""
        if exact := self.exactly(words, options):
            return exact
        fits = {
            option.number: fit
            for verb, *rest in self.readings(words)
            for option in options
            if verb in verbs_of(option.action)
            and (fit := self._fit(rest, self._slots(option), ordered=_has_look_alikes(option.action)))
        }
        return [each for each in options if each.number in fits and fits[each.number] == max(fits.values())]

    def direction(self, words: Sequence[str], options: Sequence[Option]) -> str | None:
        """The direction in `north`, `n` or `go north`, as the world spells it if it has such an exit."""
        known = {"".join(words_of(way)): way for exits in self._world.scenery.exits.values() for way in exits}
        short = {full: letters for letters, full in COMPASS.items()}
        rest = words[1:] if words[1:] and self.is_going(words, options) else words
        for typed in ("".join(rest), "".join(each for each in rest if each not in FILLERS)):
            spellings = [typed, COMPASS.get(typed), short.get(typed)]
            if found := next(
                (known[each] for each in spellings if each in known), COMPASS.get(short.get(typed, typed))
            ):
                return found
        return None

    def is_going(self, words: Sequence[str], options: Sequence[Option]) -> bool:
        own = words[0] == "go" or any(
            words[0] in verbs_of(each.action) for each in options if each.directions
        )
        return own or (words[0] not in self.verbs and any(each[0] == "go" for each in rephrasings(words)))

    def objects(self, words: Sequence[str], among: Iterable[int]) -> list[int]:
        """The objects that some words name."""
        fits = {each: fit for each in among if (fit := self._fit(words, [self.name_words(each)])) and fit[0]}
        return [each for each, fit in fits.items() if fit == max(fits.values())]

    def arguments(
        self, words: Sequence[str], action: Action, known: Container[int] | None = None
    ) -> Binding | str:
        """The parameters that some words give, on the menu or not; or else the first word that gives none.

        Only `known` objects can be named, if any are given.
        """
        names = [
            each for each in dict.fromkeys(action.command.placeholders) if each in action.parameters.types
        ]
        fixed = FILLERS | self.fixed_words(action)
        left = {
            name: [each for each in type_.values if known is None or not type_.optional or each in known]
            for name, type_ in action.parameters.types.items()
        }
        given: Binding = {}
        for word in (each for each in words if each not in fixed):
            # A second word of the name just given narrows it, unless it is a whole name of its own.
            latest = [name for name in list(given)[-1:] if not self._is_id(word)]
            for name in (*latest, *(each for each in names if each not in given), *list(given)[-1:]):
                type_ = action.parameters.types[name]
                if fitting := [
                    each for each in left[name] if self._fit([word], [self._value_words(each, type_)])
                ]:
                    left[name], given[name] = fitting, fitting[0]
                    break
            else:
                return word
        return given

    def fixed_words(self, action: Action) -> set[str]:
        return {*self._phrasing(action), *words_of(" ".join(action.command.pieces))}

    @cached_property
    def abbreviations(self) -> set[str]:
        """The words of names that end in a full stop."""
        names = " ".join(self._world.scenery.names.values())
        return {word for each in re.findall(r"\w+\.", names) for word in words_of(each)}

    def _slots(self, option: Option) -> list[set[str]]:
        """The words of a command, in order. A name is one slot, which any of its words can fill."""
        action, command = option.action, option.action.command
        slots = [self._phrasing(action)]
        for name, piece in zip(command.placeholders, command.pieces[1:], strict=True):
            type_ = action.parameters.types.get(name)
            slots.append(
                self._value_words(option.binding[name], type_)
                if type_
                else self.name_words(self._world.player)
            )
            slots.append(set(words_of(piece)))
        return slots

    def _phrasing(self, action: Action) -> set[str]:
        return set(words_of(" ".join([action.command.pieces[0], action.name, *action.aliases])))

    def _value_words(self, value: int, type_: Type) -> set[str]:
        return self.name_words(value) if type_.sort is Sort.SYMBOL else {self._wording.value(value, type_)}

    def _name_words(self, symbol: int) -> set[str]:
        scenery = self._world.scenery
        names = [scenery.names[symbol], self._world.vocabulary.ids[symbol], *scenery.aliases.get(symbol, ())]
        return {
            handle(symbol),
            *words_of(" ".join(names)),
            *(["me", "myself", "self"] if symbol == self._world.player else []),
        }

    def _is_id(self, word: str) -> bool:
        return word in self._world.vocabulary.codes

    def _fit(self, words: Sequence[str], slots: list[set[str]], *, ordered: bool = True) -> Fit | None:
        """None if a word fits nowhere."""
        filled: set[int] = set()
        whole = position = 0
        for word in words:
            # A word that is somebody's whole name doesn't begin another's, nor a number a longer one.
            partial = (
                word not in self._all_name_words and word not in FILLERS and not word.lstrip("-").isdigit()
            )
            for slot in range(position if ordered else 0, len(slots)):
                if word in slots[slot] or (partial and any(each.startswith(word) for each in slots[slot])):
                    if word not in FILLERS or len(word) == 1 == len(words):
                        filled, whole, position = filled | {slot}, whole + (word in slots[slot]), slot
                    break
            else:
                if word not in FILLERS:
                    return None
        return len(filled), whole

    @cached_property
    def _all_name_words(self) -> set[str]:
        return {word for symbol in range(1, self._world.vocabulary.world) for word in self.name_words(symbol)}


@lru_cache(maxsize=1024)
def _has_look_alikes(action: Action) -> bool:
    """Two of its parameters can be the same thing, so only their order tells them apart."""
    pairs = combinations(action.parameters.types.values(), 2)
    return any(
        one.sort is other.sort and not set(one.values).isdisjoint(other.values) for one, other in pairs
    )


@lru_cache(maxsize=4)
def _parser(wording: Wording, role: int) -> Parser:
    return Parser(wording, role)


def parser_for(moment: Moment, character: int = NONE) -> Parser:
    """For the player's commands, or for those of another character."""
    return _parser(moment.wording, moment.role(character or moment.player))
