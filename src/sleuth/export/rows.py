"""A graph as plain values, a few at a time, so that a writer needs little memory of its own."""

from collections.abc import Iterator

import numpy as np

from sleuth.graph.storygraph import StoryGraph
from sleuth.graph.telling import Telling
from sleuth.sim.arrays import Array

# Its number, source, target, choice, tale and odds.
Row = tuple[int, int, int, int, int, float]

_CHUNK = 1 << 12
# How many spellings of a state or a transition a writer keeps for reuse.
REMEMBERED = 1 << 14


def node_batches(graph: StoryGraph) -> Iterator[Array]:
    return (np.arange(first, min(first + _CHUNK, graph.nodes)) for first in range(0, graph.nodes, _CHUNK))


def node_rows(telling: Telling, nodes: Array) -> Iterator[tuple[int, str, int, int]]:
    """Each with its kind, its depth and the player's place."""
    assert telling.places is not None
    graph, numbers = telling.graph, nodes.tolist()
    depths, places = graph.depths[nodes].tolist(), telling.places[nodes].tolist()
    return zip(numbers, map(graph.kind_of, numbers), depths, places, strict=True)


def rows_of(graph: StoryGraph, ways: Array) -> Iterator[Row]:
    ahead, sources = graph.transitions.take(ways), np.searchsorted(graph.offsets, ways, side="right") - 1
    columns = (ways, sources, ahead.target, ahead.choice, ahead.trail, ahead.odds)
    return zip(*(each.tolist() for each in columns), strict=True)


def row_batches(graph: StoryGraph) -> Iterator[Iterator[Row]]:
    """No state's transitions are split between two."""
    return (rows_of(graph, graph.leaving(nodes)[1]) for nodes in node_batches(graph))
