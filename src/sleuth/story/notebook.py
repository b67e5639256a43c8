"""What the player has found and been told. It is history: the claims that still stand are also state."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse
from sleuth.story.sayings import Fact, facts_in
from sleuth.world.model import World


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
    for held, keys, stances, values in world.ledgers:
        for number, variable in enumerate(stances.variables):
            if truth[variable] and (claim := keys.binding(number))["listener"] == listener:
                yield (
                    claim["source"],
                    Fact(held.of(claim["about"]), truth[values.variables[number]], truth[variable] == 1),
                )


class Notebook:
    """A source's later word on a fact takes the place of its earlier one."""

    def __init__(self, entries: Iterable[Entry], keeper: int) -> None:
        self.entries = [each for each in entries if each.keeper == keeper]
        self._latest = {
            (each.source, fact.variable): (each, fact) for each in self.entries for fact in each.facts
        }

    def is_withdrawn(self, entry: Entry) -> bool:
        return any(fact.clashes_with(self._latest[entry.source, fact.variable][1]) for fact in entry.facts)

    @property
    def contradictions(self) -> list[tuple[Entry, Entry]]:
        pairs = combinations(self._latest.values(), 2)
        return list(
            dict.fromkeys(
                (one, other) for (one, fact), (other, against) in pairs if fact.clashes_with(against)
            )
        )
