"""The figures of a story graph: each ending's shortest playthrough, count and probability."""

from dataclasses import dataclass

import numpy as np

from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array

_CHUNK = 1 << 15
_SAFE_COUNT = 2.0**62


@dataclass(frozen=True)
class EndingFigures:
    """A graph with a cycle, or an incomplete one, has no playthrough counts and no probabilities."""

    shortest: int | None
    playthroughs: int | None
    probability: float | None


@dataclass(frozen=True)
class Figures:
    complete: bool
    cyclic: bool
    cases: int
    states: int
    transitions: int
    dead_ends: int
    endings: dict[str, EndingFigures]


def figures_of(graph: StoryGraph) -> Figures:
    flow = _flow(graph) if graph.complete else None
    endings = {
        ending.name: EndingFigures(
            shortest=int(graph.depths[node]) if graph.depths[node] >= 0 else None,
            playthroughs=int(flow[0][node]) if flow else None,
            probability=float(flow[1][node]) if flow else None,
        )
        for node, ending in enumerate(graph.world.endings)
    }
    return Figures(
        complete=graph.complete,
        cyclic=graph.complete and flow is None,
        cases=len(graph.cases),
        states=graph.states,
        transitions=len(graph.transitions.target),
        dead_ends=int(graph.is_dead_end.sum()),
        endings=endings,
    )


def _flow(graph: StoryGraph) -> tuple[Array, Array] | None:
    """Each node's playthroughs and probability, passed on once all its ways in count. None on a cycle."""
    targets = graph.transitions.target
    counts: Array = np.bincount(graph.openings.target, minlength=graph.nodes)
    chances = counts / len(graph.cases)
    ways_in = np.zeros(graph.nodes, np.int64)
    np.add.at(ways_in, targets, 1)
    waiting, flowed = [(ways_in == 0).nonzero()[0]], float(len(graph.cases))
    while waiting:
        ready = waiting.pop()
        if len(ready) > _CHUNK:
            waiting += np.array_split(ready, len(ready) // _CHUNK + 1)
            continue
        fan_outs, (_, edges) = graph.offsets[ready + 1] - graph.offsets[ready], graph.leaving(ready)
        if not len(edges):
            continue
        reached = targets[edges].astype(np.intp)
        if (
            counts.dtype != object
            and (flowed := flowed + float((counts[ready].astype(float) * fan_outs).sum())) > _SAFE_COUNT
        ):
            counts = counts.astype(object)  # Python's integers are slower, and never overflow
        np.add.at(counts, reached, np.repeat(counts[ready], fan_outs))
        shares = np.repeat(chances[ready] / np.maximum(graph.menus[ready], 1), fan_outs)
        np.add.at(chances, reached, shares * graph.transitions.odds[edges])
        np.subtract.at(ways_in, reached, 1)
        finished = np.sort(reached[ways_in[reached] == 0])
        waiting.append(finished[np.diff(finished, prepend=-1) != 0])
    return None if ways_in.any() else (counts, chances)
