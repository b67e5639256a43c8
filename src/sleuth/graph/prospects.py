"""What lies ahead of each state: what can still be reached, and with what chance."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from sleuth.errors import LimitError
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array

_EXACT = 1e-13
# The cells that solving a graph's loops outright may fill, and the transitions that iterating may visit.
_MOST_FILL, _MOST_VISITS = 50_000_000, 4_000_000_000
_MOST_ROUNDS = 200_000
_UNSETTLED = "The chances had not settled at the limit, for the story goes round in very long circles"


class Strategy(NamedTuple):
    """By node: what best play is worth, and the first transition of its choice, or -1 if none is any use."""

    worth: Array
    first_transition: Array


def reaching(graph: StoryGraph, goals: Array, through: Array | None = None) -> Array:
    """The nodes from which one of the goals can be reached, by any transitions or only those given."""
    sources, targets = graph.sources, graph.transitions.target
    if through is not None:
        sources, targets = sources[through], targets[through]
    beyond, found = graph.nodes, np.zeros(graph.nodes + 1, bool)
    # One more node, which every goal leads to, lets one search start from them all.
    exits = goals.nonzero()[0].astype(np.int32)
    pairs = np.append(targets, np.full_like(exits, beyond)), np.append(sources, exits)
    backwards = sparse.csr_array((np.ones(len(pairs[0])), pairs), shape=(beyond + 1, beyond + 1))
    found[csgraph.breadth_first_order(backwards, beyond, return_predecessors=False)] = True
    return found[:beyond]


def chance_of(
    graph: StoryGraph, wanted: Array, taken: Array | None = None, *, roughly: bool = False
) -> Array:
    """By node, the chance of coming to a wanted transition, by the choices `taken` or else by even draws.

    Where that is slow to settle, it is an error or, `roughly`, the chance of coming there soon.
    """
    sources, targets = graph.sources, graph.transitions.target
    chosen = 1 / graph.by_node(np.maximum(graph.menus, 1), 1)[sources] if taken is None else taken
    shares, through = graph.transitions.odds * chosen, ~wanted & (chosen > 0)
    at_once: Array = np.bincount(sources[wanted], shares[wanted], graph.nodes).astype(float)
    chances = at_once
    # Without the states that have no such chance, no loop is closed, and the equations have one answer.
    onward = through & reaching(graph, at_once > 0, through)[targets]
    steps = sparse.csr_array((shares[onward], (sources[onward], targets[onward])), shape=(graph.nodes,) * 2)
    count, loops = csgraph.connected_components(steps, connection="strong")
    if (count < graph.nodes or steps.diagonal().any()) and (np.bincount(loops) ** 2).sum() < _MOST_FILL:
        order, chances = np.argsort(loops), np.empty(graph.nodes)
        equations = (sparse.eye_array(graph.nodes, format="csr") - steps)[order][:, order].tocsc()
        chances[order] = linalg.splu(equations, permc_spec="NATURAL", diag_pivot_thresh=0).solve(
            at_once[order]
        )
        return chances.clip(0, 1)
    for _ in range(_rounds(graph, _MOST_VISITS // 20 if roughly else _MOST_VISITS)):
        if (at_once := steps @ at_once).max(initial=0) < _EXACT:
            return chances.clip(0, 1)
        chances = chances + at_once
    if roughly:
        return chances.clip(0, 1)
    raise LimitError(_UNSETTLED)


def win_chances(graph: StoryGraph, taken: Array | None = None) -> Array:
    """By node, by the choices `taken` or else by even draws."""
    chances: Array = np.maximum(graph.is_win, chance_of(graph, graph.is_win[graph.transitions.target], taken))
    return chances


def from_the_start(graph: StoryGraph, trails: Array) -> float:
    """The chance that a playthrough has one of these trails somewhere, its opening included."""
    ahead = chance_of(graph, trails[graph.transitions.trail])[graph.openings.target]
    return float(np.maximum(ahead, trails[graph.openings.trail]).mean())


def ending_chances(graph: StoryGraph, *, roughly: bool = False) -> Array:
    """By ending and node."""
    chances = np.zeros((graph.endings, graph.nodes))
    for ending in range(graph.endings):
        chances[ending] = chance_of(graph, graph.transitions.target == ending, roughly=roughly)
        chances[ending, ending] = 1
    return chances


def choice_worths(graph: StoryGraph, worth: Array, rewards: Array | float = 0) -> Array:
    """By menu item, given what each node is worth and each transition earns."""
    transitions = graph.transitions
    return np.add.reduceat(transitions.odds * (worth[transitions.target] + rewards), graph.menu_items)


def best_play(graph: StoryGraph, prizes: Array, patience: float = 1, rewards: Array | float = 0) -> Strategy:
    """`prizes` are what nodes are worth to stop at. Each move costs a factor of `patience`.

    A choice gives way only to a strictly better one, so of equals the quickest stays, and never a loop.
    """
    items = graph.menu_items
    choosers, firsts, owners = np.unique(graph.sources[items], return_index=True, return_inverse=True)
    worth, chosen = prizes.astype(float), np.full(graph.nodes, -1)
    for _ in range(_rounds(graph)):
        by_choice = choice_worths(graph, patience * worth, rewards)
        best = np.maximum.reduceat(by_choice, firsts)
        if not (is_better := best > worth[choosers] + _EXACT).any():
            return Strategy(worth, chosen)
        winners = (is_better[owners] & (by_choice == best[owners])).nonzero()[0][::-1]
        chosen[choosers[owners[winners]]], worth[choosers[is_better]] = items[winners], best[is_better]
    raise LimitError(_UNSETTLED)


def _rounds(graph: StoryGraph, visits: int = _MOST_VISITS) -> int:
    return min(_MOST_ROUNDS, visits // max(1, len(graph.sources))) + int(graph.depths.max(initial=0))
