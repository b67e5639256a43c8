"""Shortest playthroughs to a node."""

from typing import NamedTuple

import numpy as np

from sleuth.graph.storygraph import StoryGraph


class Route(NamedTuple):
    case: int
    choices: list[int]


def route_to(graph: StoryGraph, node: int) -> Route:
    """Transitions are stored level by level, so the first one into a node lies on a shortest way there."""
    backwards = []
    while graph.depths[node] > 0:
        transition = int(np.argmax(graph.transitions.target == node))
        backwards.append(int(graph.transitions.choice[transition]))
        node = int(np.searchsorted(graph.offsets, transition, side="right")) - 1
    return Route(int(np.argmax(graph.openings.target == node)), backwards[::-1])
