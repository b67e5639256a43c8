"""A whole story graph together with what play would show on each transition."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from sleuth.graph.acts import Act, Detail, Minutes
from sleuth.graph.audience import Audience, Interest
from sleuth.graph.excerpts import WHOLE, Excerpt
from sleuth.graph.expansion import Expansion, Search
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.sim.arrays import Array
from sleuth.sim.layout import TRUTH
from sleuth.story.falsehoods import FactChecker, Lie, facts_shown, tellable
from sleuth.story.lines import Line, Voice
from sleuth.story.looks import Looks
from sleuth.story.moments import Moment
from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse, Observations
from sleuth.story.sayings import Fact
from sleuth.world.expressions import Const, Read
from sleuth.world.model import World

_CUT = Line(Voice.ENDING, "This excerpt stops here. The story goes on.")


class Result(NamedTuple):
    """One way that a choice, or the start, turns out. Equal texts have the same number."""

    text: int
    node: int
    odds: float


class Tale(NamedTuple):
    """What one turn shows. Its `gist`, `looks`, `facts` and `lies` are known only where it was `examined`."""

    lines: tuple[Line, ...]
    gist: tuple[str, ...] = ()
    # How it looks with no regard to variants, and how it looks as it is worded.
    looks: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    lies: tuple[Lie, ...] = ()
    acts: tuple[Act, ...] = ()


def tell(
    world: World,
    search: Search,
    excerpt: Excerpt = WHOLE,
    *,
    examined: bool = False,
    prose: bool = True,
    detail: Detail | None = None,
) -> "Telling":
    """For `prose`, the player's whole mind is kept, since every change to it is told.

    With a `detail`, tales have their acts, and the telling its places.
    """
    observations, narrator = Observations(world), Narrator(world)
    checked, looks = tellable(world) if examined else set(), Looks(narrator)
    here = Read(world.vocabulary.at, Const(world.player))
    slots = [*observations.observed(), *((TRUTH, each) for each in checked)] if prose else []
    audience = Audience(Interest(slots, [(here, {})], prose, in_haste=excerpt.depth is not None))
    if prose:
        recorder = partial(FactChecker, observations) if examined else observations.recorder
        audience = audience._replace(recorder=recorder)
    audience = Minutes(world, observations, detail).joining(audience) if detail else audience
    graph = (expansion := Expansion(world, search, audience, excerpt)).run()
    places = expansion.read(here) if detail else None
    del expansion  # its states take as much memory as the graph
    tales: list[Tale] = []

    def tale(trail: int, *, opening: bool) -> Tale:
        entries = observations.entries_of(trail)
        glimpses = [each for each in entries if isinstance(each, Glimpse)]
        lines = tuple((narrator.opening if opening else narrator.turn)(glimpses)) if prose else ()
        if prose and opening and excerpt.since:
            lines = _story_up_to(excerpt.since)
        if not examined:
            return Tale(lines, acts=tuple(each for each in entries if isinstance(each, Act)))
        facts = (fact for each in glimpses for fact in facts_shown(each, world) if fact.variable in checked)
        lies = (each for each in entries if isinstance(each, Lie))
        gist, words = looks.gist(glimpses, opening=opening), looks.words(glimpses, opening=opening)
        return Tale(lines, gist, (looks.number(gist), looks.number(words)), tuple(facts), tuple(lies))

    def numbered(transitions: Transitions, *, opening: bool) -> Transitions:
        is_used = np.zeros(len(observations.trails), bool)
        is_used[transitions.trail] = True
        numbers = (np.cumsum(is_used) + (len(tales) - 1)).astype(np.int32)
        tales.extend(tale(each, opening=opening) for each in is_used.nonzero()[0].tolist())
        return replace(transitions, trail=numbers[transitions.trail])

    openings, transitions = numbered(graph.openings, opening=True), numbered(graph.transitions, opening=False)
    return Telling(replace(graph, openings=openings, transitions=transitions), tales, excerpt, places)


def _story_up_to(moment: Moment) -> tuple[Line, ...]:
    """As its player was told it, without the closing words."""
    lines: list[Line] = []
    for each in reversed([each for each in moment.past() if each.player == moment.player]):
        lines += [Line(Voice.COMMAND, each.commanded)] if each.was_played else []
        lines += [line for line in each.lines if line.voice is not Voice.ENDING]
    return tuple(lines)


class Telling:
    """The trails of its graph number its `tales`. `places` has, by node, where the player is."""

    def __init__(
        self, graph: StoryGraph, tales: list[Tale], excerpt: Excerpt = WHOLE, places: Array | None = None
    ) -> None:
        self.graph, self.tales, self.world, self.narrator = graph, tales, graph.world, Narrator(graph.world)
        self.excerpt, self.places = excerpt, places
        self.command = cache(lambda choice: self.narrator.wording.command(choice, self.world.player))

    @cached_property
    def texts(self) -> list[tuple[Line, ...]]:
        return list(dict.fromkeys(each.lines for each in self.tales))

    @cached_property
    def text_numbers(self) -> Array:
        """By tale."""
        numbers = {lines: number for number, lines in enumerate(self.texts)}
        return np.array([numbers[each.lines] for each in self.tales], np.int32)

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
        if (kind := self.graph.kind_of(node)) == "unexplored":
            return [_CUT]
        ending = self.world.endings[node] if kind == "ending" else None
        return self.narrator.closing(ending, has_choices=kind == "state")

    def _results(self, transitions: Transitions, span: slice) -> Iterator[Result]:
        texts = self.text_numbers[transitions.trail[span]].tolist()
        return map(Result, texts, transitions.target[span].tolist(), transitions.odds[span].tolist())
