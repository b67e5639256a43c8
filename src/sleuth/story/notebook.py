"""What the player has found and been told. The words are history, and the claims are state."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse
from sleuth.story.sayings import Fact, facts_in
from sleuth.world.model import Parameters, World


class Entry(NamedTuple):
    """In the notebook of `keeper`."""

    keeper: int
    turn: int
    source: int
    is_clue: bool
    text: str
    facts: tuple[Fact, ...]


def entries_in(glimpses: Iterable[Glimpse], narrator: Narrator, turn: int) -> Iterator[Entry]:
    for said in (each for glimpse in glimpses for each in glimpse.said):
        if note := said.say.note:
            source = said.values[note.source]
            yield Entry(
                narrator.world.player, turn, source, note.is_clue, narrator.words(said), facts_in(said)
            )


def standing_claims(world: World, truth: Sequence[int], listener: int) -> Iterator[tuple[int, Fact]]:
    """Each source with what anyone now has from it."""
    for held, affirms, affirmed, denies, keys in world.ledgers:
        about = Parameters({name: each for name, each in keys.types.items() if name != "value"})
        for record, its_keys in ((affirms, about), (denies, keys)):
            for number in np.flatnonzero(truth[record.first : record.variables.stop]).tolist():
                if (claim := its_keys.binding(number))["listener"] == listener:
                    value = claim["value"] if record is denies else truth[affirmed.first + number]
                    yield claim["source"], Fact(held.of(claim["about"]), value, record is affirms)


class Notebook:
    """The player's. Which of its claims still stand is read from the state."""

    def __init__(self, world: World, truth: Sequence[int], entries: Iterable[Entry]) -> None:
        self.entries = [each for each in entries if each.keeper == world.player]
        made = {(each.source, fact): each for each in self.entries for fact in each.facts}
        standing = set(standing_claims(world, truth, world.player))
        self._standing = {claim: entry for claim, entry in made.items() if claim in standing}

    def is_withdrawn(self, entry: Entry) -> bool:
        return any((entry.source, fact) not in self._standing for fact in entry.facts)

    @property
    def contradictions(self) -> list[tuple[Entry, Entry]]:
        pairs = combinations(self._standing.items(), 2)
        found = (
            (one, other) for ((_, fact), one), ((_, against), other) in pairs if fact.clashes_with(against)
        )
        return list(dict.fromkeys(found))
