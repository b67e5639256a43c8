"""Temperaments: where each emotion rests, how readily it is moved, and how fast it fades."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.dramaturgy import WHEEL
from sleuth.world.expressions import Const, Expr
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.vocabulary import RESERVED, Vocabulary

_PERCENT = Type(Sort.NUMBER, range(1001), "a percentage from 0 to 1000")


class Temperament(NamedTuple):
    baseline: Mapping[int, int]
    sensitivity: Mapping[int, int]
    fades: int


def emotion_named(name: str, vocabulary: Vocabulary) -> int:
    if name.lower() not in WHEEL:
        meant = next((each for each, others in WHEEL.items() if name.lower() in others), name)
        raise Mistake(f"`{name}` is not one of the eight emotions", suggest(meant, WHEEL))
    return vocabulary.codes[name.lower()]


class Temperaments:
    """`held` is the property that says which a character has, if any."""

    def __init__(self, top: Clauses, file: schema.WorldFile, levels: Type) -> None:
        self._top, self._levels, vocabulary = top, levels, top.scope.vocabulary
        self._even = Temperament({}, {}, self._fading(file.emotions.fades, levels.grain))
        self._kinds: dict[int, Temperament] = {}
        for name, given in file.temperaments.items():
            with top.document.at("temperaments", name, key=True):
                if name in RESERVED:
                    raise Mistake(f"`{name}` already has a meaning", "choose another word")
                self._kinds[vocabulary.declare(name, "word")] = Temperament(
                    self._table(name, "baseline", given.baseline, levels),
                    self._table(name, "sensitivity", given.sensitivity, _PERCENT),
                    self._fading(given.fades, self._even.fades),
                )
        kinds = Type(
            Sort.SYMBOL, tuple(self._kinds), "one that is declared under `temperaments`", optional=True
        )
        declared = vocabulary.property_of("character", "temperament")
        fits = (
            declared
            and declared.type.sort is Sort.SYMBOL
            and not declared.per
            and set(self._kinds) <= set(declared.type.values)
        )
        self.held = (
            declared if declared and fits else vocabulary.own("character", "temperament", kinds, "always")
        )

    def by_kind(self, temperament: Expr, value: Callable[[Temperament], Expr]) -> Expr:
        found = usual = value(self._even)
        for code, kind in self._kinds.items():
            if (own := value(kind)) != usual:
                found = core.Choose(core.Compare("==", temperament, Const(code)), own, found)
        return found

    def _fading(self, given: int | None, usual: int) -> int:
        """Any fading at all is at least one grain."""
        return usual if given is None else given and max(self._levels.grain, self._levels.nearest(given))

    def _table(self, name: str, key: str, given: schema.Amounts, type_: Type) -> dict[int, int]:
        document, vocabulary, table = self._top.document, self._top.scope.vocabulary, {}
        for emotion, written in given.items():
            with document.at("temperaments", name, key, emotion, key=True):
                code = emotion_named(emotion, vocabulary)
                with document.at("temperaments", name, key, emotion):
                    table[code] = vocabulary.value(written and written.removesuffix("%"), type_, key)
        return table
