"""A story graph of any size as a few groups of states at each of a few turns, with the chances between them.

The chances are exact, for a player who picks evenly from each menu.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sleuth.errors import AbsenceError, LimitError
from sleuth.graph.acts import Act, Detail, Minutes
from sleuth.graph.audience import Audience, Interest
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.expansion import Expansion, Progress, Search
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.graph.turning_points import Sample, TurningPoint, points_in
from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Numbering
from sleuth.sim.trails import paired, unpaired
from sleuth.story.annals import Annals
from sleuth.world.expressions import Expr
from sleuth.world.model import World

MOST_CONDITIONS = 16
_COLUMNS, _GROUPS = 9, 7
# A story with loops is followed until most games are over, within these limits on turns and on work.
_MOST_GAMES, _MOST_MOVES, _MOST_VISITS = 0.8, 400, 100_000_000
_CHUNK = 1 << 17
_NEGLIGIBLE = 1e-9


class Group(NamedTuple):
    """The playthroughs that have come to the same by a `column`.

    Its `kind` is "state", with `which` the set of marks that hold, as bits; or "ending", with its number; or
    "dead end", "unexplored" or "endless". With no `which`, it is all the states that had no room.
    """

    column: int
    kind: str
    which: int | None = 0


START = Group(-1, "start")


class Summary(NamedTuple):
    """Each column is the story after so many `moves`, and one more has all that ends later.

    The marks are the `points` that have come to pass, or else the conditions that hold. `wins` has the chance
    of a win from each group. `totals` is by ending.
    """

    graph: StoryGraph
    moves: list[int]
    points: list[TurningPoint]
    flows: dict[tuple[Group, Group], float]
    wins: dict[Group, float]
    totals: Array


def summarise(
    world: World, search: Search, excerpt: Excerpt, conditions: Sequence[Expr], ending: int | None
) -> Summary:
    """With an `ending`, only of the playthroughs that come to it."""
    from sleuth.graph.prospects import ending_chances  # SciPy is slow to import

    interest = Interest(conditions=[(each, {}) for each in conditions], in_haste=excerpt.depth is not None)
    audience, annals = Audience(interest), Annals()
    audience = audience if conditions else Minutes(world, annals, Detail.DEEDS).joining(audience)
    if (graph := (expansion := Expansion(world, search, audience, excerpt)).run()).stopped:
        raise LimitError(graph.stopped)
    holding = sum(
        ((expansion.read(each) != 0) << bit for bit, each in enumerate(conditions)),
        np.zeros(graph.nodes, int),
    )
    del expansion  # its states take as much memory as the graph
    chances, deepest = ending_chances(graph, roughly=True), int(graph.depths.max())
    sample = Sample(graph, chances, max(deepest, min(_MOST_MOVES, _MOST_VISITS // (graph.offsets[-1] + 1))))
    last = max(deepest, int(np.quantile(sample.lengths, _MOST_GAMES)) * sample.ends)
    stride = max(1, math.ceil(last / (_COLUMNS - 1)))
    moves = [*range(0, last, stride), last]
    totals = chances[:, graph.openings.target].mean(axis=1)
    if ending is not None and not totals[ending]:
        why = "is never reached" if graph.depths[ending] < 0 else "is too unlikely to have its paths weighed"
        raise AbsenceError(f"The ending `{world.endings[ending].name}` {why} in this graph.")
    points = [] if conditions else sample.turning_points(annals, moves)
    flow = _Flow(graph, search, _passed(annals, points, world), holding, chances, totals, ending)
    flow.run(moves)
    return Summary(graph, moves, points, dict(flow.flows), flow.wins, totals)


def _passed(annals: Annals, points: list[TurningPoint], world: World) -> Array:
    """By trail, which of the points it has, as bits."""
    acts = (each for each in annals.entries if isinstance(each, Act))
    bits = [
        sum({1 << points.index(each) for each in points_in(act, world) if each in points}) for act in acts
    ]
    earlier, marks = annals.trails.tree()
    passed = np.append(0, np.array(bits, int)[marks])
    while (passed[earlier] & ~passed[1:]).any():
        passed[1:] |= passed[earlier]
    return passed


class _Lot(NamedTuple):
    """Where playthroughs stand: at a node, having passed some points, and from a group of the last column."""

    nodes: Array
    passed: Array
    origins: Array
    chances: Array

    def where(self, kept: Array | slice) -> "_Lot":
        return _Lot(*(each[kept] for each in self))


class _Flow:
    def __init__(
        self,
        graph: StoryGraph,
        search: Search,
        passed: Array,
        holding: Array,
        chances: Array,
        totals: Array,
        ending: int | None,
    ) -> None:
        self._graph, self._search, self._passed, self._holding = graph, search, passed, holding
        self._ending, self._chances, self._totals = ending, chances, totals
        # How much a playthrough at each node counts.
        self._counts = np.ones(graph.nodes) if ending is None else chances[ending] / self._totals[ending]
        self._wins, self._menus = (
            chances[graph.is_win[: graph.endings]].sum(axis=0),
            graph.by_node(graph.menus, 0),
        )
        self._groups = [START]
        self.flows: dict[tuple[Group, Group], float] = defaultdict(float)
        self.wins: dict[Group, float] = {}

    def run(self, moves: list[int]) -> None:
        starts = self._graph.openings
        nothing = np.zeros(len(starts.target), int)
        lot = _Lot(
            starts.target, self._marks(starts, slice(None)) | nothing, nothing, (nothing + 1) / len(nothing)
        )
        over: dict[tuple[int, Group], float] = defaultdict(float)
        for move in range(moves[-1] + 1):
            self._search.on_progress(Progress(move, move, moves[-1], 0, "turns to sum up"))
            lot = self._moved(lot) if move else lot
            lot, column = lot.where(self._counts[lot.nodes] > 0), int(np.searchsorted(moves, move))
            ended = lot.where(is_over := self._menus[lot.nodes] == 0)
            for (origin, node), chance in _summed(ended.origins, ended.nodes, self._weights(ended)):
                kind = self._graph.kind_of(node)
                over[origin, Group(column, kind, node * (kind == "ending"))] += chance
            lot = lot.where(~is_over)
            if move == moves[column]:
                self._end(over)
                lot, over = self._grouped(lot, column), defaultdict(float)
        self._end(self._later(lot, len(moves)))

    def _moved(self, lot: _Lot) -> _Lot:
        graph, known, chances = self._graph, Numbering(1), np.empty(0)
        for first in range(0, len(lot.nodes), _CHUNK):
            some = lot.where(slice(first, first + _CHUNK))
            owners, ways = graph.leaving(some.nodes)
            history = (some.passed[owners] | self._marks(graph.transitions, ways)) << 8 | some.origins[owners]
            numbers = known.add(paired(graph.transitions.target[ways], history))[0]
            shares = (some.chances / self._menus[some.nodes])[owners] * graph.transitions.odds[ways]
            chances = np.pad(chances, (0, known.count - len(chances))) + np.bincount(
                numbers, shares, known.count
            )
        nodes, history = unpaired(known.keys)
        return _Lot(nodes, history >> 8, history & 255, chances)

    def _marks(self, transitions: Transitions, ways: Array | slice) -> Array | int:
        return self._passed[transitions.trail[ways]] if len(self._passed) > 1 else 0

    def _weights(self, lot: _Lot) -> Array:
        weights: Array = lot.chances * self._counts[lot.nodes]
        return weights

    def _grouped(self, lot: _Lot, column: int) -> _Lot:
        """The groups that get room are those that most playthroughs, or most of one ending's, go through."""
        marks, which = np.unique(lot.passed | self._holding[lot.nodes], return_inverse=True)
        weights = self._weights(lot)
        shares = [np.bincount(which, weights)] + [
            np.bincount(which, lot.chances * self._chances[ending, lot.nodes]) / total
            for ending, total in enumerate(self._totals)
            if total and self._ending is None
        ]
        best = np.argsort(-np.max(shares, axis=0).round(12), kind="stable")
        kept = np.sort(best if len(best) <= _GROUPS else best[: _GROUPS - 1])
        groups = [
            *(Group(column, "state", each) for each in marks[kept].tolist()),
            Group(column, "state", None),
        ]
        places = np.full(len(marks), len(kept))
        places[kept] = np.arange(len(kept))
        for (origin, place), chance in _summed(lot.origins, places := places[which], weights):
            self.flows[self._groups[origin], groups[place]] += chance
        sizes, wins = (
            np.bincount(places, lot.chances),
            np.bincount(places, lot.chances * self._wins[lot.nodes]),
        )
        self.wins |= {
            group: won / size for group, won, size in zip(groups, wins, sizes, strict=False) if size
        }
        self._groups = groups
        return lot._replace(origins=places)

    def _later(self, lot: _Lot, column: int) -> dict[tuple[int, Group], float]:
        later = {}
        for origin in np.unique(lot.origins).tolist():
            some = lot.where(lot.origins == origin)
            endings, left = self._chances[:, some.nodes] @ some.chances, float(self._weights(some).sum())
            if self._ending is not None:
                later[origin, Group(column, "ending", self._ending)] = left
                continue
            later |= {
                (origin, Group(column, "ending", each)): endings[each]
                for each in endings.nonzero()[0].tolist()
            }
            if left - endings.sum() > _NEGLIGIBLE:
                later[origin, Group(column, "endless")] = left - endings.sum()
        return later

    def _end(self, over: dict[tuple[int, Group], float]) -> None:
        self.flows |= {(self._groups[origin], fate): chance for (origin, fate), chance in over.items()}


def _summed(one: Array, other: Array, weights: Array) -> list[tuple[tuple[int, int], float]]:
    keys, which = np.unique(paired(one, other)[:, 0], return_inverse=True)
    pairs = zip(*(each.tolist() for each in unpaired(keys[:, None])), strict=True)
    return list(zip(pairs, np.bincount(which, weights).tolist(), strict=True))
