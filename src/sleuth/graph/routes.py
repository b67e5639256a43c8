"""Shortest ways through a story graph: to a node, or along a pattern of events."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Numbering
from sleuth.sim.trails import paired, unpaired
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Move, Playthrough, reenact

Memory = TypeVar("Memory", bound=Hashable)


class Route(NamedTuple):
    """An opening, and then transitions, by their numbers."""

    opening: int
    transitions: list[int]

    def end_in(self, graph: StoryGraph) -> int:
        if self.transitions:
            return int(graph.transitions.target[self.transitions[-1]])
        return int(graph.openings.target[self.opening])


def moves_of(graph: StoryGraph, route: Route) -> list[Move]:
    def move(transition: int) -> Move:
        choice, start = graph.transitions.choice[transition], graph.offsets[graph.sources[transition]]
        result = int(np.count_nonzero(graph.transitions.choice[start:transition] == choice))
        return Move(int(choice), result if graph.seeds is None else None)

    return list(map(move, route.transitions))


def played(
    graph: StoryGraph, route: Route, performance: Performance, since: Moment | None = None
) -> Playthrough:
    """A route as a live game."""
    if graph.seeds is not None:
        performance = performance.with_seed(graph.seeds[route.opening])
    start = since or performance.opening(graph.cases[graph.openings.choice[route.opening]])
    return Playthrough(performance.seed, reenact(performance, start, moves_of(graph, route)))


def route_to(graph: StoryGraph, node: int) -> Route:
    """Transitions are stored level by level, so the first one into a node lies on a shortest way there."""
    backwards = []
    while graph.depths[node] > 0:
        first, last = graph.offsets[_level(graph, int(graph.depths[node]) - 1)]
        backwards.append(int(first + np.argmax(graph.transitions.target[first:last] == node)))
        node = int(graph.sources[backwards[-1]])
    return Route(int(np.argmax(graph.openings.target == node)), backwards[::-1])


def route_through(graph: StoryGraph, transition: int) -> Route:
    opening, before = route_to(graph, int(graph.sources[transition]))
    return Route(opening, [*before, transition])


def first_route(graph: StoryGraph, trails: Array) -> Route | None:
    """The shortest that ends in an opening or a transition with one of these trails."""
    if len(openings := trails[graph.openings.trail].nonzero()[0]):
        return Route(int(openings[0]), [])
    found = trails[graph.transitions.trail]
    return route_through(graph, int(found.argmax())) if found.any() else None


def route_within(graph: StoryGraph, allowed: Array, ends: Array) -> Route | None:
    """The shortest to one of some nodes, by only some transitions."""
    openings = replace(graph.openings, trail=np.ones_like(graph.openings.target))
    marked = replace(
        graph, openings=openings, transitions=replace(graph.transitions, trail=allowed.astype(int))
    )
    return route_matching(marked, np.arange(2), lambda _, is_allowed: 0 if is_allowed else None, 0, 0, ends)


def route_matching(
    graph: StoryGraph,
    symbols: Array,
    step: Callable[[Memory, int], Memory | None],
    start: Memory,
    final: Memory,
    ends: Array | None = None,
) -> Route | None:
    """The shortest on which `step` takes a memory from `start` to `final`, at one of the `ends` if given.

    It is given the symbol of each trail on the way. Where it gives None, that way is abandoned.
    """
    memories, asked, answers = {start: 0}, Numbering(1), np.empty(0, np.int32)
    last = memories.setdefault(final, len(memories))

    def stepped(before: Array, trails: Array) -> Array:
        nonlocal answers
        numbers, known = asked.add(paired(before, symbols[trails]))[0], list(memories)
        fresh = zip(*(each.tolist() for each in unpaired(asked.keys[len(answers) :])), strict=True)
        results = [step(known[memory], symbol) for memory, symbol in fresh]
        numbered = [-1 if each is None else memories.setdefault(each, len(memories)) for each in results]
        answers = np.append(answers, np.array(numbered, np.int32))
        return answers[numbers]

    # Each level has, for each place in it, the place before and the opening or transition that led on.
    visited, levels, taken = Numbering(1), [], graph.openings
    earlier, ways = np.zeros(len(taken.target), np.intp), np.arange(len(taken.target))
    held: Array = earlier
    while len(ways):
        nodes, held = taken.target[ways], stepped(held, taken.trail[ways])
        kept = (held >= 0).nonzero()[0]
        kept = kept[np.sort(visited.add(paired(held[kept], nodes[kept]))[1])]
        nodes, held = nodes[kept], held[kept]
        levels.append((earlier[kept], ways[kept]))
        if (found := (held == last) & (True if ends is None else ends[nodes])).any():
            place, backwards = found.argmax(), []
            for before, way in reversed(levels):
                backwards.append(int(way[place]))
                place = before[place]
            return Route(backwards.pop(), backwards[::-1])
        (earlier, ways), taken = graph.leaving(nodes), graph.transitions
        held = held[earlier]
    return None


def _level(graph: StoryGraph, depth: int) -> Array:
    """The first node at a depth, and the first past it."""
    depths = graph.depths[graph.endings :]
    bounds: Array = graph.endings + np.searchsorted(depths, np.array([depth, depth + 1], depths.dtype))
    return bounds
