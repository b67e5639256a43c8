"""The bindings of a `with` as an array axis."""

from collections.abc import Sequence

import numpy as np

from sleuth.sim.arrays import Array, Bound, spread
from sleuth.sim.layout import Layout
from sleuth.sim.reading import Reader
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Expr
from sleuth.world.model import Parameters


def columns(parameters: Parameters, layout: Layout) -> dict[str, Array]:
    """Each parameter's value in each binding."""
    axes = [np.array(type_.values, layout.dtype) for type_ in parameters.types.values()]
    return {
        name: grid.ravel()
        for name, grid in zip(parameters.types, np.meshgrid(*axes, indexing="ij"), strict=True)
    }


def pick(values: dict[str, Array], numbers: Array) -> Bound:
    """One binding for each state. A number out of range gives some binding, for a state that ignores it."""
    picked: Bound = {name: column.take(numbers, mode="clip") for name, column in values.items()}
    return {name: value.item() for name, value in picked.items()} if len(numbers) == 1 else picked


class Bindings:
    """The bindings for which a condition might hold: those that fail whatever the state are left out."""

    def __init__(
        self,
        layout: Layout,
        parameters: Parameters,
        condition: Expr,
        actor: int = 0,
        without: Sequence[int] = (),
    ) -> None:
        self._actor: Bound = {"actor": actor} if actor else {}
        every = columns(parameters, layout)
        fixed, self._condition = _split(condition)
        passes = Reader(layout, layout.blank(1)).value(fixed, self._as_axis(every))
        possible = spread(passes, parameters.count, 1)[:, 0] != 0
        possible[list(without)] = False
        self.numbers = possible.nonzero()[0]
        self.values = {name: column[self.numbers] for name, column in every.items()}
        self.bound = self._as_axis(self.values)

    def __len__(self) -> int:
        return len(self.numbers)

    def holding(self, reader: Reader) -> Array:
        """By binding and state, whether the condition holds."""
        holds = reader.value(self._condition, self.bound) if len(self) else 0
        return spread(holds, len(self), reader.size)

    def at(self, positions: Array) -> Bound:
        return self._actor | pick(self.values, positions)

    def _as_axis(self, values: dict[str, Array]) -> Bound:
        return self._actor | {
            name: each.item() if len(each) == 1 else each[:, None] for name, each in values.items()
        }


def _split(condition: Expr) -> tuple[Expr, Expr]:
    """The part of a condition that reads no state, and the rest."""
    parts: tuple[list[Expr], list[Expr]] = ([], [])
    for part in core.conjuncts(condition):
        parts[any(isinstance(each, core.Read) for each in walking.walk(part))].append(part)
    return core.all_of(parts[0]), core.all_of(parts[1])
