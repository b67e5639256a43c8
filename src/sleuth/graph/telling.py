"""A whole story graph together with what play would show on each transition."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from sleuth.graph.audience import Audience, Interest
from sleuth.graph.expansion import Search
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.sim.layout import TRUTH
from sleuth.story.falsehoods import FactChecker, Lie, facts_shown, tellable
from sleuth.story.lines import Line
from sleuth.story.looks import Looks
from sleuth.story.narration import Narrator
from sleuth.story.observation import Observations
from sleuth.story.sayings import Fact
from sleuth.world.model import World


class Result(NamedTuple):
    """One way that a choice, or the start, turns out. Equal texts have the same number."""

    text: int
    node: int
    odds: float


class Tale(NamedTuple):
    """What one turn shows. All but its `lines` are known only to a telling that was `examined`."""

    lines: tuple[Line, ...]
    gist: tuple[str, ...] = ()
    # How it looks with no regard to variants, and how it looks as it is worded.
    looks: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    lies: tuple[Lie, ...] = ()


def tell(world: World, search: Search, *, examined: bool = False) -> "Telling":
    """Expands the story with the player's whole mind kept, since every change to it is told."""
    observations, narrator = Observations(world), Narrator(world)
    checked, looks = tellable(world) if examined else set(), Looks(narrator)
    interest = Interest([*observations.observed(), *((TRUTH, each) for each in checked)], prose=True)
    recorder = partial(FactChecker, observations) if examined else observations.recorder
    graph = search.expand(world, Audience(interest, recorder))
    tales: list[Tale] = []

    def tale(trail: int, *, opening: bool) -> Tale:
        glimpses = observations.glimpses(trail)
        lines = tuple((narrator.opening if opening else narrator.turn)(glimpses))
        if not examined:
            return Tale(lines)
        facts = (fact for each in glimpses for fact in facts_shown(each, world) if fact.variable in checked)
        lies = (each for each in observations.entries_of(trail) if isinstance(each, Lie))
        gist, words = looks.gist(glimpses, opening=opening), looks.words(glimpses, opening=opening)
        return Tale(lines, gist, (looks.number(gist), looks.number(words)), tuple(facts), tuple(lies))

    def numbered(transitions: Transitions, *, opening: bool) -> Transitions:
        trails, numbers = np.unique(transitions.trail, return_inverse=True)
        renumbered = replace(transitions, trail=(numbers + len(tales)).astype(np.int32))
        tales.extend(tale(each, opening=opening) for each in trails.tolist())
        return renumbered

    openings, transitions = numbered(graph.openings, opening=True), numbered(graph.transitions, opening=False)
    return Telling(replace(graph, openings=openings, transitions=transitions), tales)


class Telling:
    """The trails of its graph number its `tales`."""

    def __init__(self, graph: StoryGraph, tales: list[Tale]) -> None:
        self.graph, self.tales, self.world, self.narrator = graph, tales, graph.world, Narrator(graph.world)
        self.command = cache(lambda choice: self.narrator.wording.command(choice, self.world.player))

    @cached_property
    def texts(self) -> list[tuple[Line, ...]]:
        return list(dict.fromkeys(each.lines for each in self.tales))

    def openings(self) -> list[Result]:
        """One result for each case."""
        share = 1 / len(self.graph.cases)
        return [each._replace(odds=share) for each in self._results(self.graph.openings, slice(None))]

    def choices(self, node: int) -> Iterator[tuple[int, list[Result]]]:
        """The menu of a state, with every result of each choice."""
        span = slice(self.graph.offsets[node], self.graph.offsets[node + 1])
        transitions = self.graph.transitions
        pairs = zip(transitions.choice[span].tolist(), self._results(transitions, span), strict=True)
        for choice, group in itertools.groupby(pairs, key=lambda pair: pair[0]):
            yield choice, [result for _, result in group]

    def closing(self, node: int) -> list[Line]:
        ending = self.world.endings[node] if node < self.graph.endings else None
        return self.narrator.closing(ending, has_choices=bool(self.graph.menus[node]))

    @cached_property
    def _text_numbers(self) -> list[int]:
        numbers = {lines: number for number, lines in enumerate(self.texts)}
        return [numbers[each.lines] for each in self.tales]

    def _results(self, transitions: Transitions, span: slice) -> Iterator[Result]:
        texts = map(self._text_numbers.__getitem__, transitions.trail[span].tolist())
        return map(Result, texts, transitions.target[span].tolist(), transitions.odds[span].tolist())
