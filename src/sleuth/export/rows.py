"""A graph's transitions as plain values, a few at a time, so that a writer needs little memory of its own."""

from collections.abc import Iterator

import numpy as np

from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array

# Its number, source, target, choice, tale and odds.
Row = tuple[int, int, int, int, int, float]

_CHUNK = 1 << 12


def node_batches(graph: StoryGraph) -> Iterator[Array]:
    return (np.arange(first, min(first + _CHUNK, graph.nodes)) for first in range(0, graph.nodes, _CHUNK))


def rows_of(graph: StoryGraph, ways: Array) -> Iterator[Row]:
    ahead, sources = graph.transitions.take(ways), np.searchsorted(graph.offsets, ways, side="right") - 1
    columns = (ways, sources, ahead.target, ahead.choice, ahead.trail, ahead.odds)
    return zip(*(each.tolist() for each in columns), strict=True)


def row_batches(graph: StoryGraph) -> Iterator[Iterator[Row]]:
    """No state's transitions are split between two."""
    return (rows_of(graph, graph.leaving(nodes)[1]) for nodes in node_batches(graph))
