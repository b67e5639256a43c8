"""The map of a world, which everyone in it knows."""

from functools import lru_cache
from itertools import count, pairwise, product

from sleuth.world.model import World

Square = tuple[int, int]

_EAST, _SOUTH = {"west": -1, "": 0, "east": 1}, {"north": -1, "": 0, "south": 1}
BEARINGS: dict[str, Square] = {
    spelling: (_EAST[x], _SOUTH[y])
    for y, x in product(_SOUTH, _EAST)
    for spelling in (y + x, y[:1] + x[:1], f"{y}-{x}".strip("-"))
    if spelling
}
_UPWARDS = ("up", "u", "upstairs", "fore")


def directions_to(world: World, origin: int, destination: int) -> list[str] | None:
    """The exits to take on a shortest walk, or None if no exits lead there."""
    import networkx as nx  # slow to import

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


@lru_cache(maxsize=4)
def squares(world: World) -> dict[int, Square]:
    """A square for each place, to the east and south. Compass exits are laid out before any others."""
    joints: dict[int, list[tuple[int, Square | None, int]]] = {each: [] for each in world.vocabulary.places}
    for place, exits in world.scenery.exits.items():
        for way, there in exits.items():
            step, rise = BEARINGS.get(way.lower()), -1 if way.lower() in _UPWARDS else 1
            joints[place].append((there, step, rise))
            joints[there].append((place, step and (-step[0], -step[1]), -rise))
    found: dict[int, Square] = {}
    taken: set[Square] = set()
    for first in joints:
        # Each is a place, where it would best go, and where else it might.
        by_compass: list[tuple[int, list[Square]]] = [
            (first, [(0, max((y + 2 for _, y in taken), default=0))])
        ]
        others: list[tuple[int, list[Square]]] = []
        while by_compass or others:
            place, wished = (by_compass or others).pop(0)
            if place in found:
                continue
            x, y = found[place] = _free(wished, taken)
            taken.add((x, y))
            for there, step, rise in joints[place]:
                if step:
                    by_compass.append((there, [(x + step[0], y + step[1])]))
                else:
                    others.append(
                        (
                            there,
                            [
                                (x, y + rise),
                                (x + 1, y),
                                (x - 1, y),
                                (x, y - rise),
                                (x + 1, y + rise),
                                (x - 1, y + rise),
                            ],
                        )
                    )
    return found


def _free(wished: list[Square], taken: set[Square]) -> Square:
    x, y = wished[0]
    around = (
        (x + dx, y + dy) for reach in count(1) for dy, dx in product(range(reach, -reach - 1, -1), repeat=2)
    )
    return next(each for squares in (wished, around) for each in squares if each not in taken)
