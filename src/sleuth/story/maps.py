"""The map of a world, which everyone in it knows."""

from itertools import pairwise

import networkx as nx

from sleuth.world.model import World


def directions_to(world: World, origin: int, destination: int) -> list[str] | None:
    """The exits to take on a shortest walk, or None if no exits lead there."""
    places: nx.DiGraph[int] = nx.DiGraph()
    places.add_nodes_from([origin, destination])
    for place, exits in world.scenery.exits.items():
        places.add_edges_from(
            (place, there, {"direction": way}) for way, there in reversed(list(exits.items()))
        )
    if not nx.has_path(places, origin, destination):
        return None
    return [
        places.edges[step]["direction"] for step in pairwise(nx.shortest_path(places, origin, destination))
    ]
