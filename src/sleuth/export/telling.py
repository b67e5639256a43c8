"""A whole story graph together with the prose that play would show on each transition."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from sleuth.errors import LimitError
from sleuth.graph.expansion import DEFAULT_STATES, Progress, expand
from sleuth.graph.storygraph import Transitions
from sleuth.planning.planner import Planner
from sleuth.story.lines import Line
from sleuth.story.narration import Narrator
from sleuth.story.observation import Observations
from sleuth.world.model import World


class Result(NamedTuple):
    """One way that a choice, or the start, turns out. Equal texts have the same number."""

    text: int
    node: int
    odds: float


class Telling:
    """Expands the story with the player's whole mind kept, since every change to it is told."""

    def __init__(
        self,
        world: World,
        planner: Planner,
        max_states: int | None = None,
        default_states: int = DEFAULT_STATES,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        self.world, self.narrator = world, Narrator(world)
        self._observations = Observations(world)
        self.graph = expand(
            world,
            planner,
            max_states=max_states,
            default_states=default_states,
            audience=self._observations,
            on_progress=on_progress,
        )
        if not self.graph.complete:
            raise LimitError(f"{self.graph.stopped}\nThe graph is incomplete, so nothing was written.")
        self.texts: list[tuple[Line, ...]] = []
        self._text_numbers: dict[tuple[Line, ...], int] = {}
        self._text = cache(self._number_text)
        self.command = cache(lambda choice: self.narrator.wording.command(choice, world.player))

    def openings(self) -> list[Result]:
        """One result for each case."""
        share = 1 / len(self.graph.cases)
        return [
            each._replace(odds=share)
            for each in self._results(self.graph.openings, slice(None), opening=True)
        ]

    def choices(self, node: int) -> Iterator[tuple[int, list[Result]]]:
        """The menu of a state, with every result of each choice."""
        span = slice(self.graph.offsets[node], self.graph.offsets[node + 1])
        transitions = self.graph.transitions
        pairs = zip(
            transitions.choice[span].tolist(), self._results(transitions, span, opening=False), strict=True
        )
        for choice, group in itertools.groupby(pairs, key=lambda pair: pair[0]):
            yield choice, [result for _, result in group]

    def closing(self, node: int) -> list[Line]:
        ending = self.world.endings[node] if node < self.graph.endings else None
        return self.narrator.closing(ending, has_choices=bool(self.graph.menus[node]))

    def _results(self, transitions: Transitions, span: slice, *, opening: bool) -> Iterator[Result]:
        texts = (self._text(trail, opening) for trail in transitions.trail[span].tolist())
        return map(Result, texts, transitions.target[span].tolist(), transitions.odds[span].tolist())

    def _number_text(self, trail: int, opening: bool) -> int:
        tell = self.narrator.opening if opening else self.narrator.turn
        lines = tuple(tell(self._observations.glimpses(trail)))
        if lines not in self._text_numbers:
            self._text_numbers[lines] = len(self.texts)
            self.texts.append(lines)
        return self._text_numbers[lines]
