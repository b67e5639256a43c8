"""Players of many games at once. Each is given its menus and what it was shown, and never a state."""

import math
from typing import NamedTuple

import numpy as np

from sleuth.detection.exploring import Explorer, Eyes, opened
from sleuth.detection.judgement import HASTE, HOPE, stakes_of
from sleuth.detection.knowledge import Knowledge, Situations, solutions_of
from sleuth.graph.prospects import choice_worths
from sleuth.graph.storygraph import StoryGraph, spans
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array
from sleuth.sim.events import Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.trails import paired
from sleuth.world.model import Binding

_EQUAL = 1e-9
# The detective keeps only so many of the likeliest situations in mind.
_MOST_SITUATIONS = 200
_VALUES_A_TURN, _FURTHEST = 600_000, 6


class Table(NamedTuple):
    """The games still under way. Each has a run of `choices`, and `shown` is its trail of the last turn."""

    games: Array
    columns: Array
    choices: Array
    shown: Array
    # The share of the allowed turns that is left.
    time_left: float


class RandomBot:
    """Draws evenly from the menu, as the probabilities of a story graph do."""

    lookahead = 0

    def __init__(self, seed: int) -> None:
        self._chance = np.random.default_rng(abs(seed))

    def eyes(self, layout: Layout) -> Recorder | None:
        return None

    def choose(self, table: Table) -> Array:
        """For each game, the place of its pick in `choices`."""
        return self._best(table, np.zeros(len(table.choices)))

    def _best(self, table: Table, ranks: Array) -> Array:
        """Any of those with the lowest rank, which is a whole number."""
        order = np.lexsort((ranks + self._chance.random(len(ranks)), table.columns))
        return order[np.searchsorted(table.columns, np.arange(len(table.games)))]


class CuriousBot(RandomBot):
    """Takes what it has taken least often in this game."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._offered, self._taken = Numbering(1), np.zeros(0, int)

    def choose(self, table: Table) -> Array:
        return self._least_taken(table, np.ones(len(table.choices), bool))

    def _least_taken(self, table: Table, allowed: Array) -> Array:
        numbers, fresh = self._offered.add(paired(table.games[table.columns], table.choices))
        self._taken = np.pad(self._taken, (0, len(fresh)))
        picks = self._best(table, np.where(allowed, self._taken[numbers], np.inf))
        self._taken[numbers[picks]] += 1
        return picks


class DetectiveBot(CuriousBot):
    """Keeps the situations that fit what it was shown, and looks some moves ahead in all of them.

    It takes a win, then a clue, and a risk only as time runs out. Between equals it is curious.
    """

    def __init__(
        self, seed: int, whole: Layout, cases: list[Binding], planner: Planner, lookahead: int | None
    ) -> None:
        super().__init__(seed)
        self._world, self._cases, self._eyes = whole.world, cases, Eyes(whole.world)
        starts = opened(whole, cases, planner, self._eyes)
        self._explorer, self._solutions = (
            Explorer(whole, planner, self._eyes, starts.states),
            solutions_of(whole.world, cases)[0],
        )
        situations, looks = self._explorer.opening(starts)
        self._knowledge = self._knowing(situations, looks)
        self.lookahead = lookahead or self._affordable(situations)
        # What each game expects to be shown, as the belief that each look would leave it in.
        self._expected = [
            dict(zip(looks.tolist(), self._knowledge.beliefs().openings.target.tolist(), strict=True))
        ]
        self._expectation: dict[int, int] | None = None

    def eyes(self, layout: Layout) -> Recorder:
        return self._eyes.observations.recorder(layout)

    def choose(self, table: Table) -> Array:
        graph, items, is_best = self._weighed(self._beliefs(table), table)
        picks = self._least_taken(table, is_best)
        taken, expectations = np.unique(items[picks], return_inverse=True)
        bounds, ahead = np.append(graph.menu_items, len(graph.sources)), graph.transitions
        runs = (slice(*bounds[each : each + 2]) if each >= 0 else slice(0) for each in taken)
        self._expected = [
            dict(zip(ahead.trail[run].tolist(), ahead.target[run].tolist(), strict=True)) for run in runs
        ]
        self._expectation = dict(zip(table.games.tolist(), expectations.tolist(), strict=True))
        return picks

    def _weighed(self, beliefs: Array, table: Table) -> tuple[StoryGraph, Array, Array]:
        """The beliefs ahead, and for each choice its menu item there, or -1, and that none is better."""
        held, places = np.unique(beliefs[beliefs >= 0], return_inverse=True)
        situations, owners = self._likeliest(held)
        self._knowledge = knowledge = self._knowing(situations, owners)
        while not knowledge.is_whole and knowledge.depth < self.lookahead:
            knowledge.grow()
        graph, worth, rewards = stakes_of(knowledge, self._solutions, HOPE * min(1, 2 * table.time_left))
        choosers, firsts = np.unique(graph.sources[graph.menu_items], return_index=True)
        # So many rounds and no more, or one game would profit from how far another has looked.
        for _ in range(self.lookahead):
            by_choice = choice_worths(graph, HASTE * worth, rewards)
            worth[choosers] = np.maximum.reduceat(by_choice, firsts)

        roots, on_track = (
            graph.openings.target[np.searchsorted(owners, places)],
            (beliefs >= 0)[table.columns],
        )
        items, is_best = np.full(len(table.choices), -1), np.ones(len(table.choices), bool)
        games, items[on_track] = spans(firsts[np.searchsorted(choosers, roots)], graph.menus[roots])
        is_best[on_track] = by_choice[items[on_track]] > worth[roots[games]] - _EQUAL
        return graph, items, is_best

    def _affordable(self, start: Situations) -> int:
        """As many moves as keep one game's turn to a fixed cost, going by the first menus."""
        some = start.take(slice(_MOST_SITUATIONS))
        breadth = max(2, len(self._explorer.results(some.node).place) / len(some.node))
        moves = math.log(_VALUES_A_TURN / (len(some.node) * self._explorer.width), breadth)
        return min(max(1, int(moves)), _FURTHEST)

    def _beliefs(self, table: Table) -> Array:
        """A game whose true situation was too unlikely to keep in mind has none, and goes on by curiosity."""
        menus, expectation = (
            self._eyes.menus(table.columns, table.choices, len(table.games)),
            self._expectation,
        )
        looks = self._eyes.looks(table.shown, menus, opening=expectation is None)
        pairs = zip(table.games.tolist(), looks.tolist(), strict=True)
        return np.array(
            [self._expected[expectation[game] if expectation else 0].get(look, -1) for game, look in pairs]
        )

    def _likeliest(self, beliefs: Array) -> tuple[Situations, Array]:
        known = self._knowledge
        sizes = np.bincount(known.belief_of)[beliefs]
        owners, members = spans(known.firsts[beliefs], sizes)
        order = np.lexsort((-known.situations.weight[members], owners))
        kept = order[spans(np.zeros_like(sizes), sizes)[1] < _MOST_SITUATIONS]
        return known.situations.take(members[kept]), owners[kept]

    def _knowing(self, situations: Situations, looks: Array) -> Knowledge:
        return Knowledge(self._world, self._cases, self._explorer.results, situations, looks, weighted=True)
