"""Run the script of a behaviour, as its character chooses."""

from collections.abc import Callable
from typing import NamedTuple

from sleuth.sim.arrays import IDLE, Across, Array, Bound, flags
from sleuth.sim.reading import Reader
from sleuth.sim.writing import Writer
from sleuth.world.expressions import Waymark
from sleuth.world.model import Binding, Want
from sleuth.world.trees import Fate, Result


class Passing(NamedTuple):
    """A waymark that a script came to, with the result so far and the values of the node's names."""

    tree: int
    node: int
    fate: Fate
    result: Result
    values: Binding


class Script(Writer):
    """It changes the states in place. `follow` has the character follow a leaf, and gives its choices."""

    def __init__(
        self, reader: Reader, want: Want, follow: Callable[[Want, Across], Array], passings: list[Passing]
    ) -> None:
        super().__init__(reader.layout, reader.states)
        self._want, self._follow, self._passings = want, follow, passings

    def follow(self, leaf: int, where: Across) -> Across:
        chosen = self._follow(self._want.leaves[leaf], where) != IDLE
        return int(chosen[0]) if self.size == 1 else flags(chosen)

    def pass_by(self, waymark: Waymark, bound: Bound) -> None:
        if self.size == 1 and (number := self._want.tree) is not None:
            tree = self.layout.world.trees[number]
            values = {
                name: int(self.value(it, bound)) for name, it in tree.nodes[waymark.node].values.items()
            }
            result = Result(self.value(tree.result, bound))
            self._passings.append(Passing(number, waymark.node, Fate(waymark.fate), result, values))
