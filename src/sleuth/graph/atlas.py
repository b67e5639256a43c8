"""The graph of all that can follow one moment of a game, with the prospects of every state."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sleuth.graph.audience import Audience, Interest
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.expansion import Expansion, Search
from sleuth.graph.prospects import best_play, reaching, win_chances
from sleuth.graph.routes import moves_of, route_within
from sleuth.graph.storygraph import Transitions
from sleuth.sim.arrays import Array
from sleuth.story.moments import Moment
from sleuth.story.reenacting import Move
from sleuth.world.model import Ending


class Prospect(NamedTuple):
    """The chances are of a win. If it `is_open`, there may be more in what was not explored."""

    endings: tuple[Ending, ...]
    best: float
    random: float
    is_open: bool


class Atlas:
    def __init__(self, root: Moment, search: Search) -> None:
        expansion = Expansion(root.world, search, Audience(Interest(in_haste=True)), Excerpt(root))
        self.root, self.graph, self._companies = root, (graph := expansion.run()), expansion.companies
        self._within_reach = [
            reaching(graph, np.arange(graph.nodes) == each) for each in range(graph.endings)
        ]
        self._is_open, self._best = reaching(graph, graph.is_unexplored), best_play(graph, graph.is_win).worth
        self._random = win_chances(graph)

    def node_of(self, moment: Moment) -> int | None:
        if moment.player != self.root.player or not self._companies:
            return None
        if moment.ending:
            return moment.world.endings.index(moment.ending)
        return self._companies[0].node_of(moment.state, moment.layout)

    def results(self, node: int, choice: int) -> Transitions:
        ahead = self.graph.transitions.take(self.graph.ways_from(node))
        return ahead.take((ahead.choice == choice).nonzero()[0])

    def prospect(self, nodes: Array, odds: Array) -> Prospect:
        """Of coming to one of some nodes, with these odds."""
        reached = zip(self.graph.world.endings, self._within_reach, strict=True)
        endings = tuple(ending for ending, reaches in reached if reaches[nodes].any())
        is_open = not len(nodes) or bool(self._is_open[nodes].any())
        return Prospect(endings, float(self._best[nodes] @ odds), float(self._random[nodes] @ odds), is_open)

    def way(self, origin: int, destination: int) -> list[Move] | None:
        """The shortest."""
        graph = self.graph
        graph = replace(graph, openings=replace(graph.openings, target=np.array([origin])))
        route = route_within(graph, np.ones(len(graph.sources), bool), np.arange(graph.nodes) == destination)
        return None if route is None else moves_of(graph, route)
