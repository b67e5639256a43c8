"""The story graph, in arrays."""

from dataclasses import dataclass

from sleuth.sim.arrays import Array
from sleuth.sim.layout import Layout
from sleuth.world.model import Binding, World


@dataclass(frozen=True)
class Transitions:
    """`odds` is the chance of this result given the choice. `trail` is the recorder's, if there was one."""

    choice: Array
    target: Array
    odds: Array
    trail: Array


@dataclass(frozen=True)
class StoryGraph:
    """Nodes are numbered with the endings first, in file order, and then the states by depth.

    The transitions of node `n` run from `offsets[n]` to `offsets[n + 1]`, and `menus[n]` counts its
    choices; both end where the expansion stopped. `openings` has one transition for each case.
    `layouts` records which variables were kept: the graph can't speak for the others.
    """

    world: World
    cases: list[Binding]
    layouts: list[Layout]
    openings: Transitions
    transitions: Transitions
    offsets: Array
    menus: Array
    depths: Array
    # Why the expansion ended early, if it did.
    stopped: str | None

    @property
    def complete(self) -> bool:
        return self.stopped is None

    @property
    def nodes(self) -> int:
        return len(self.depths)

    @property
    def states(self) -> int:
        """The nodes that were reached. An ending is one state, however it comes about."""
        return int((self.depths >= 0).sum())

    @property
    def endings(self) -> int:
        return len(self.world.endings)
