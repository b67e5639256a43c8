"""Every distinct instant of a story, so that a saved graph can answer `find` with no simulation."""

from typing import NamedTuple

import numpy as np

from sleuth.graph.audience import Instant
from sleuth.graph.companies import batch_size
from sleuth.graph.finding import AT_THE_START, Sighting
from sleuth.graph.influence import Influence
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array, columns_where
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.packing import Register
from sleuth.sim.reading import Reader
from sleuth.world.expressions import Expr
from sleuth.world.model import World


class Page(NamedTuple):
    """One company's: its layout, and its packed instants, each with the Sighting at which it first came."""

    kept: Array
    given: Array
    keys: Array
    sightings: Array


class Album:
    """A reviewer."""

    def __init__(self) -> None:
        self._found: dict[Layout, tuple[Register, list[Array]]] = {}

    def __call__(self, instant: Instant) -> None:
        if instant.layout not in self._found:
            self._found[instant.layout] = Register(instant.layout), []
        (known, sightings), branches = self._found[instant.layout], instant.step.branches
        origins = branches.origin[known.add(branches.states, np.arange(len(branches.origin)))[1]]
        nodes = np.full(len(origins), AT_THE_START) if instant.nodes is None else instant.nodes[origins]
        sightings.append(np.column_stack([nodes, instant.choices[origins]]).astype(np.int32))

    def pages(self) -> list[Page]:
        return [
            Page(
                layout.kept,
                np.array([*layout.given.items()], int).reshape(-1, 2),
                known.keys,
                np.vstack(found),
            )
            for layout, (known, found) in self._found.items()
        ]


def speaks_for(pages: list[Page], world: World, condition: Expr) -> bool:
    """The expansion kept all that the condition reads."""
    for page in pages:
        if page.kept.shape[1] != len(world.vocabulary.variables):
            return False
        layout = _layout(page, world)
        reads = Influence(world, layout.given).estimate(condition, {}).reads
        if not all(
            layout.kept[layout.mind_of(mind), each] or (mind == TRUTH and each in layout.given)
            for mind, each in reads
        ):
            return False
    return True


def first_sighting(pages: list[Page], graph: StoryGraph, world: World, condition: Expr) -> Sighting | None:
    """`world` has room for the condition's sums, and the graph's own says how the instants were packed."""
    found = []
    for page in pages:
        packed, layout = Register(_layout(page, graph.world)), _layout(page, world)
        for first in range(0, len(page.keys), size := batch_size(layout)):
            reader = Reader(layout, packed.unpacked(page.keys[first : first + size]).astype(layout.dtype))
            if len(columns := columns_where(reader.value(condition, {}), reader.size)):
                found.append(Sighting(*page.sightings[first + columns[0]].tolist()))
                break
    return min(found, default=None)


def _layout(page: Page, world: World) -> Layout:
    return Layout(world, page.kept, dict(page.given.tolist()))
