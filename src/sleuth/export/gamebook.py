"""A story as pages that lead to each other, as few as will play the same game, for Twine and ink."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sleuth.graph.merging import backwards, merged
from sleuth.graph.storygraph import StoryGraph
from sleuth.graph.telling import Result, Telling
from sleuth.sim.arrays import Array
from sleuth.story.lines import Line, Voice

START = "Start"

# The story formats draw in 31 bits.
_FINEST_DRAW = 10**9
# More would make a long page, and Harlowe takes passages that are shown within each other for a loop.
_MOST_FOLDS = 10
_LONGEST_PLACE = 30


class Arrival(NamedTuple):
    text: int
    node: int


# Each arrival has the chance of it or an earlier one.
Draw = tuple[tuple[Arrival, Fraction], ...]


class Page(NamedTuple):
    """After its lines come `links`, each a label and a page's name, or a `draw` of one page to show.

    With neither, the story is over.
    """

    name: str
    turn: int
    tags: tuple[str, ...]
    lines: list[Line]
    links: Sequence[tuple[str, str]] = ()
    draw: Sequence[tuple[str, Fraction]] = ()


class Gamebook:
    """`is_folded` says by node that its one choice is made for the player."""

    def __init__(self, telling: Telling, *, fold: bool = True) -> None:
        self.telling = merged(telling)
        self.is_folded = _folded(self.telling.graph) & fold
        self.title = Line(Voice.HEADING, telling.world.title)

    def pages(self) -> Iterator[Page]:
        """The title page comes first, and then those nearest to it."""
        telling, names, counts = self.telling, dict[Arrival | Draw, str](), Counter[str]()
        waiting: deque[tuple[Arrival | Draw, int, str]] = deque()
        noun = telling.narrator.wording.turn.capitalize()
        heading = cache(lambda text: _last_heading(telling.texts[text]))

        # A name says only when and where the player is, and a number counts as pages are met.
        def name_of(content: Arrival | Draw, turn: int, place: str) -> str:
            if content not in names:
                if isinstance(content, Arrival):
                    place = heading(content.text) or place
                stem = f"{noun} {turn} {place if isinstance(content, Arrival) else 'Chance'}".strip()
                counts[stem] += 1
                names[content] = f"{stem} {counts[stem]}"
                waiting.append((content, turn, place))
            return names[content]

        menus: dict[int, list[tuple[str, str]]] = {}

        def page(content: Arrival | Draw, turn: int, place: str) -> Page:
            name, first_turn, lines = names[content], turn, list[Line]()
            while isinstance(content, Arrival):
                lines += telling.texts[content.text]
                node, place = content.node, heading(content.text) or place
                if not self.is_folded[node]:
                    if node not in menus:
                        menus[node] = [
                            (telling.command(choice), name_of(outcome_of(results), turn + 1, place))
                            for choice, results in telling.choices(node)
                        ]
                    return Page(
                        name, first_turn, self._tags(node), lines + telling.closing(node), menus[node]
                    )
                ((choice, results),) = telling.choices(node)
                lines.append(Line(Voice.COMMAND, telling.command(choice)))
                content, turn = outcome_of(results), turn + 1
            draw = [(name_of(arrival, turn, place), bound) for arrival, bound in content]
            return Page(name, first_turn, ("chance",), lines, draw=draw)

        turn = telling.excerpt.first_turn
        first = name_of(outcome_of(telling.openings()), turn, "")
        yield Page(START, turn - 1, ("start",), [self.title], [("Begin", first)])
        while waiting:
            yield page(*waiting.popleft())

    def _tags(self, node: int) -> tuple[str, ...]:
        if (kind := self.telling.graph.kind_of(node)) == "ending":
            return "ending", self.telling.world.endings[node].outcome
        return ({"state": "scene", "dead end": "dead-end", "unexplored": "cut"}[kind],)


def outcome_of(results: Sequence[Result]) -> Arrival | Draw:
    """The one arrival that some results come to, or a draw among several."""
    odds: dict[Arrival, float] = {}
    for text, node, chance in results:
        odds[Arrival(text, node)] = odds.get(Arrival(text, node), 0) + chance
    if len(odds) == 1:
        return next(iter(odds))
    return tuple(zip(odds, _bounds(*odds.values()), strict=True))


@cache
def _bounds(*odds: float) -> list[Fraction]:
    return [Fraction(each).limit_denominator(_FINEST_DRAW) for each in accumulate(odds)]


def _folded(graph: StoryGraph) -> Array:
    """Every state with one choice, short of those that would make a page endless or very long."""
    runs = np.zeros(graph.nodes, int)
    for layer in backwards(graph, graph.by_node(graph.menus == 1, False)):
        owners, ways = graph.leaving(layer)
        np.maximum.at(runs, layer[owners], runs[graph.transitions.target[ways]] + 1)
        runs[layer] %= _MOST_FOLDS + 1
    return runs > 0


def _last_heading(lines: Sequence[Line]) -> str:
    """In letters and spaces alone: the Twine editor mangles other names, and digits would run into ours."""
    heading = next((each.text for each in reversed(lines) if each.voice is Voice.HEADING), "")
    words = "".join(
        each if unicodedata.category(each)[0] in "LM" else " " * (each not in "'’") for each in heading
    )
    short = " ".join(words.split()).removeprefix("The ")[:_LONGEST_PLACE].strip()
    return short[:1].upper() + short[1:]
