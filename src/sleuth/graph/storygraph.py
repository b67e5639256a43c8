"""The story graph, in arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from sleuth.sim.arrays import Array
from sleuth.world.model import Binding, World


@dataclass(frozen=True)
class Transitions:
    """`odds` is the chance of this result given the choice. `trail` is the recorder's, if there was one."""

    choice: Array
    target: Array
    odds: Array
    trail: Array

    def take(self, places: Array) -> "Transitions":
        arrays = (getattr(self, each.name) for each in fields(self))
        return Transitions(*(each[places] if len(each) else each for each in arrays))

    @staticmethod
    def join(parts: Sequence["Transitions"]) -> "Transitions":
        nothing = Transitions(
            np.empty(0, np.uint8), np.empty(0, np.int32), np.empty(0), np.empty(0, np.int32)
        )
        names = (each.name for each in fields(Transitions))
        return Transitions(
            *(np.concatenate([getattr(part, name) for part in [nothing, *parts]]) for name in names)
        )


@dataclass(frozen=True)
class StoryGraph:
    """Nodes are numbered with the endings first, in file order, and then the states by depth.

    The transitions of node `n` run from `offsets[n]` to `offsets[n + 1]`. `menus[n]` counts its choices,
    and ends where the expansion stopped. An opening's choice is its case.
    """

    world: World
    cases: list[Binding]
    openings: Transitions
    transitions: Transitions
    offsets: Array
    menus: Array
    depths: Array
    # Why the expansion ended early, if it did.
    stopped: str | None
    # Where the graph is only some games, side by side: the seed of each opening.
    seeds: Sequence[int] | None = None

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

    @cached_property
    def sources(self) -> Array:
        """The node that each transition leaves."""
        return np.repeat(np.arange(self.nodes, dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def menu_items(self) -> Array:
        """The first transition of each choice of each state."""
        choices, is_first = self.transitions.choice, np.ones(len(self.sources), bool)
        is_first[1:] = (choices[1:] != choices[:-1]) | (self.sources[1:] != self.sources[:-1])
        return is_first.nonzero()[0]

    @cached_property
    def is_ending(self) -> Array:
        return np.arange(self.nodes) < self.endings

    @cached_property
    def is_win(self) -> Array:
        return self.by_node([each.outcome == "win" for each in self.world.endings], False)

    @cached_property
    def is_dead_end(self) -> Array:
        return self.by_node(self.menus == 0, False) & ~self.is_ending

    @cached_property
    def is_unexplored(self) -> Array:
        return np.arange(self.nodes) >= len(self.menus)

    def kind_of(self, node: int) -> str:
        if node < self.endings:
            return "ending"
        return "unexplored" if node >= len(self.menus) else "state" if self.menus[node] else "dead end"

    def by_node(self, first: Array | Sequence[float], rest: float) -> Array:
        """Values for the first nodes, and one for all the others."""
        values = np.full(self.nodes, rest)
        values[: len(first)] = first
        return values

    def sources_of(self, transitions: Array) -> Array:
        """By node, whether one of some transitions leaves it."""
        return np.bincount(self.sources[transitions], minlength=self.nodes) > 0

    def ways_from(self, node: int) -> Array:
        """The numbers of one node's transitions."""
        return self.leaving(np.array([node]))[1]

    def leaving(self, nodes: Array) -> tuple[Array, Array]:
        """All the transitions of some nodes, each with its node's place among them."""
        return spans(self.offsets[nodes], self.offsets[nodes + 1] - self.offsets[nodes])


def spans(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Runs of consecutive numbers, one after another: the run that each is in, and the number."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, (starts - (np.cumsum(counts) - counts))[runs] + np.arange(len(runs))


def offsets_of(fan_outs: Array, nodes: int) -> Array:
    """The nodes past those that have a fan-out have no transitions."""
    return np.cumsum(np.pad(fan_outs, (1, nodes - len(fan_outs))), dtype=np.int64)
