"""A story graph as one of networkx's, for its algorithms and its file formats."""

from functools import cache

import networkx as nx

from sleuth.graph.storygraph import StoryGraph
from sleuth.story.wording import Wording

START = -1


def network_of(graph: StoryGraph) -> "nx.MultiDiGraph[int]":
    """Every attribute is a text, a number or a truth, as GraphML requires."""
    world, wording = graph.world, Wording(graph.world)
    network: nx.MultiDiGraph[int] = nx.MultiDiGraph(title=world.title, complete=graph.complete)
    network.add_node(START, kind="start")
    for node, depth in enumerate(graph.depths.tolist()):
        if node < graph.endings:
            ending = world.endings[node]
            network.add_node(node, kind="ending", depth=depth, name=ending.name, outcome=ending.outcome)
        else:
            network.add_node(node, kind=graph.kind_of(node), depth=depth)
    for case, target in zip(graph.openings.choice.tolist(), graph.openings.target.tolist(), strict=True):
        network.add_edge(START, target, case=wording.case(graph.cases[case]), odds=1 / len(graph.cases))
    labels = cache(
        lambda choice: {
            "action": world.choice(choice)[0].name,
            "command": wording.command(choice, world.player),
        }
    )
    ahead = graph.transitions
    rows = zip(
        *(each.tolist() for each in (graph.sources, ahead.target, ahead.choice, ahead.odds)), strict=True
    )
    network.add_edges_from(
        (source, target, {**labels(choice), "odds": odds}) for source, target, choice, odds in rows
    )
    return network
