"""Merge the states of a told story from which the player would be shown the same, whatever it chose."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sleuth.graph.storygraph import StoryGraph, Transitions, offsets_of, spans
from sleuth.graph.telling import Tale, Telling
from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Runs

# Odds that differ only by the rounding of their products count as equal.
_FINENESS = 2.0**44
_CHUNK = 1 << 15


def merged(telling: Telling) -> Telling:
    """The smallest graph with the same texts, menus, odds and endings. Its tales are distinct texts.

    Of the results of one choice, those that can't be told apart become one.
    """
    graph, labels = telling.graph, _labels(telling)
    openings, transitions = (
        replace(each, trail=telling.text_numbers[each.trail]) for each in (graph.openings, graph.transitions)
    )
    graph = replace(graph, openings=openings, transitions=transitions)
    _, firsts, futures = np.unique(_futures(graph, labels), return_index=True, return_inverse=True)
    # The first state with each future stands for it, which keeps the nodes in order of depth.
    kept, nodes = np.sort(firsts), np.argsort(np.argsort(firsts)).astype(np.int32)[futures]
    owners, _, results = _results(graph, kept, nodes)
    smaller = replace(
        graph,
        openings=replace(openings, target=nodes[openings.target]),
        transitions=results,
        offsets=offsets_of(np.bincount(owners, minlength=len(kept)), len(kept)),
        menus=graph.menus[kept[kept < len(graph.menus)]],
        depths=graph.depths[kept],
    )
    return Telling(smaller, [Tale(each) for each in telling.texts], telling.excerpt)


def backwards(graph: StoryGraph, among: Array) -> Iterator[Array]:
    """Some nodes in layers, each after all among them that it leads to. What leads to a loop is left out."""
    targets = graph.transitions.target
    inner = (among[graph.sources] & among[targets]).nonzero()[0]
    leading_in = graph.sources[inner[np.argsort(targets[inner], kind="stable")]]
    offsets = offsets_of(np.bincount(targets[inner], minlength=graph.nodes), graph.nodes)
    ways_on = np.bincount(leading_in, minlength=graph.nodes)
    layer = (among & (ways_on == 0)).nonzero()[0]
    while len(layer):
        yield layer
        before = leading_in[spans(offsets[layer], offsets[layer + 1] - offsets[layer])[1]]
        np.subtract.at(ways_on, before, 1)
        layer = np.unique(before[ways_on[before] == 0])


def _labels(telling: Telling) -> Array:
    """By choice, a number for how the menu shows it."""
    offered, numbers = np.bincount(telling.graph.transitions.choice), dict[str, int]()
    for choice in offered.nonzero()[0].tolist():
        offered[choice] = numbers.setdefault(telling.command(choice), len(numbers))
    return offered


def _futures(graph: StoryGraph, labels: Array) -> Array:
    """By node, a number that is the same just where the futures are."""
    cut, futures = graph.endings, np.full(graph.nodes, -1)
    futures[:cut], futures[graph.is_unexplored] = np.arange(cut), cut

    def numbered(nodes: Array, known: Runs) -> Array:
        numbers = [np.empty(0, np.int64)]
        for first in range(0, len(nodes), _CHUNK):
            owners, ranks, results = _results(graph, some := nodes[first : first + _CHUNK], futures)
            odds = np.rint(results.odds * _FINENESS)
            rows = np.column_stack([ranks, labels[results.choice], results.trail, results.target, odds])
            numbers.append(
                known.numbers(rows.ravel(), rows.shape[1] * np.bincount(owners, minlength=len(some)))
            )
        return np.concatenate(numbers)

    # Equal futures are equally long, so each layer is settled by itself and once.
    free = cut + 1
    for layer in backwards(graph, np.ones(graph.nodes, bool)):
        states = layer[futures[layer] < 0]
        futures[states] = free + numbered(states, known := Runs())
        free += len(known)
    # The rest can go on for ever. They start out alike, and are split until nothing more tells them apart.
    endless, count = (futures < 0).nonzero()[0], 0
    while True:
        futures[endless] = free + numbered(endless, known := Runs())
        if len(known) == count:
            return futures
        count = len(known)


def _results(graph: StoryGraph, nodes: Array, futures: Array) -> tuple[Array, Array, Transitions]:
    """What some nodes' choices lead to, each with its node's place among them and its place in the menu."""
    owners, ways = graph.leaving(nodes)
    ahead, items = graph.transitions.take(ways), np.searchsorted(graph.menu_items, ways, side="right")
    ranks = items - np.searchsorted(graph.menu_items, graph.offsets[nodes])[owners]
    keys = np.stack([futures[ahead.target], ahead.trail, items])
    order, is_new = np.lexsort(keys), np.ones(len(ways), bool)
    is_new[1:] = np.diff(keys[:, order]).any(axis=0)
    firsts, odds = order[is_new], np.bincount(np.cumsum(is_new) - 1, ahead.odds[order])
    targets = keys[0, firsts].astype(np.int32)
    return (
        owners[firsts],
        ranks[firsts],
        Transitions(ahead.choice[firsts], targets, odds, ahead.trail[firsts]),
    )
