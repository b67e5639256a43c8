"""Parts of a story graph that are small enough to read."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from sleuth.graph.routes import route_to
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array

MOST_NODES, MOST_WAYS = 120, 260
# Where not every path fits, fewer read better.
_SOME_NODES = 60


class Selection(NamedTuple):
    """Openings and transitions, by their numbers. It `is_whole` if it has all that was asked for.

    `stressed` transitions stand out, and so does the node `here`.
    """

    openings: Array
    ways: Array
    is_whole: bool
    stressed: Collection[int] = ()
    here: int | None = None

    def nodes(self, graph: StoryGraph) -> Array:
        return np.union1d(graph.openings.target[self.openings], graph.transitions.target[self.ways])


def paths_to(graph: StoryGraph, ending: int) -> Selection:
    """Every path to an ending that is reached. Of very many, each case's shortest and the next shortest."""
    targets, starts = graph.transitions.target, graph.openings.target
    onward, moves = _ways_on(graph, ending)
    leads_there = moves >= 0

    def path_from(node: int) -> list[int]:
        ways = []
        while node != ending:
            ways.append(int(onward[node]))
            node = targets[ways[-1]]
        return ways

    cases = sorted(leads_there[starts].nonzero()[0].tolist(), key=lambda each: moves[starts[each]])
    shortest, every = set(path_from(starts[cases[0]])), leads_there[targets].nonzero()[0]
    if np.count_nonzero(leads_there) <= MOST_NODES and len(every) + len(cases) <= MOST_WAYS:
        return Selection(np.array(cases), every, True, shortest)
    openings, ways, nodes = {cases[0]}, set(shortest), {starts[cases[0]], *targets[[*shortest]].tolist()}
    between = leads_there.nonzero()[0]
    by_length = between[np.argsort((graph.depths + moves)[between], kind="stable")]
    for node in [*starts[cases[:_SOME_NODES]].tolist(), *by_length[: 4 * _SOME_NODES].tolist()]:
        if node not in nodes:
            opening, before = route_to(graph, node)
            path = [*before, *path_from(node)]
            if len(more := {*nodes, starts[opening], *targets[path].tolist()}) > _SOME_NODES:
                break
            openings, ways, nodes = {*openings, opening}, {*ways, *path}, more
    return Selection(np.array(sorted(openings)), np.array(sorted(ways), int), False, shortest)


def surroundings(graph: StoryGraph, played: Sequence[int], depth: int) -> Selection:
    """The transitions `played` from the one opening, those passed up, and some moves ahead."""
    line = np.append(graph.openings.target, graph.transitions.target[[*played]])
    ways, expanded, ahead = graph.leaving(line[:-1])[1], line[:-1], line[-1:]
    for move in range(depth):
        more = graph.leaving(ahead)[1]
        if move and len(ways) + len(more) > MOST_WAYS:
            return Selection(np.arange(1), np.unique(ways), False, played, int(line[-1]))
        ways, expanded = np.append(ways, more), np.append(expanded, ahead)
        ahead = np.setdiff1d(graph.transitions.target[more], expanded)
    return Selection(np.arange(1), np.unique(ways), True, played, int(line[-1]))


def _ways_on(graph: StoryGraph, ending: int) -> tuple[Array, Array]:
    """By node, the first transition of a shortest way to an ending, and how long that is."""
    onward, moves = np.full(graph.nodes, -1), np.full(graph.nodes, -1)
    moves[ending], away = 0, 0
    while len(ways := ((moves == away)[graph.transitions.target] & (moves < 0)[graph.sources]).nonzero()[0]):
        away += 1
        onward[graph.sources[ways[::-1]]], moves[graph.sources[ways]] = ways[::-1], away
    return onward, moves
