"""Pack columns of values into a few 64-bit words each, and back."""

from collections.abc import Sequence

import numpy as np

from sleuth.sim.arrays import Array, States
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.world.properties import Type


class Packer:
    """Packs rows of the given types. Each value takes just the bits that its type needs."""

    def __init__(self, types: Sequence[Type], dtype: np.dtype[np.signedinteger]) -> None:
        self._dtype, self._cell = dtype, np.dtype(f"u{dtype.itemsize}")
        # `none` is packed as the number just below the type's least symbol.
        floors = [min(type_.values, default=1) - type_.optional for type_ in types]
        widths = [
            (max(type_.values, default=0) - floor).bit_length()
            for type_, floor in zip(types, floors, strict=True)
        ]
        self._cells: list[list[int]] = []
        used: list[int] = []
        shifts = [0] * len(types)
        for row in sorted(range(len(types)), key=lambda row: -widths[row]):
            cell = next(
                (n for n, bits in enumerate(used) if bits + widths[row] <= 8 * dtype.itemsize), len(used)
            )
            if cell == len(used):
                self._cells.append([])
                used.append(0)
            self._cells[cell].append(row)
            shifts[row] = used[cell] if widths[row] else 0
            used[cell] += widths[row]
        self.words = max(1, -(-len(used) * dtype.itemsize // 8))
        self._fields = list(zip(floors, (type_.optional for type_ in types), shifts, widths, strict=True))

    def pack(self, rows: Sequence[Array] | Array, size: int) -> Array:
        """A row of words for each column."""
        packed = np.zeros((size, self.words * 8 // self._cell.itemsize), self._cell)
        for number, members in enumerate(self._cells):
            cell = np.zeros(size, self._cell)
            for row in members:
                floor, optional, shift, _ = self._fields[row]
                value = rows[row]
                if floor:
                    value = (value - floor) * (value != 0).view(np.int8) if optional else value - floor
                cell |= value.astype(self._dtype, copy=False).view(self._cell) * (1 << shift)
            packed[:, number] = cell
        return packed.view(np.uint64)

    def unpack(self, keys: Array, into: Array) -> None:
        cells = np.ascontiguousarray(keys.view(self._cell).T)
        for cell, members in zip(cells, self._cells, strict=False):
            for row in members:
                floor, optional, shift, width = self._fields[row]
                value = ((cell >> shift) & ((1 << width) - 1)).view(self._dtype)
                into[row] = (value + floor) * (value != 0).view(np.int8) if optional else value + floor


class Register:
    """The distinct states of one layout, numbered in the order that they came."""

    def __init__(self, layout: Layout) -> None:
        self._layout, variables = layout, layout.world.vocabulary.variables
        self._packer = Packer([variables[each].property.type for each in layout.variables], layout.dtype)
        self._known = Numbering(self._packer.words)

    @property
    def keys(self) -> Array:
        return self._known.keys

    @property
    def count(self) -> int:
        return self._known.count

    @property
    def nbytes(self) -> int:
        return self._known.nbytes

    def add(self, states: States, columns: Array) -> tuple[Array, Array]:
        """As `Numbering.add`, for some columns."""
        return self._known.add(self._packer.pack(states, states.shape[1]).take(columns, axis=0))

    def find(self, state: States) -> int | None:
        matches = (self.keys == self._packer.pack(state, 1)).all(axis=1)
        return int(matches.argmax()) if matches.any() else None

    def states(self, numbers: slice | Array) -> States:
        return self.unpacked(self.keys[numbers])

    def unpacked(self, keys: Array) -> States:
        self._packer.unpack(keys, states := self._layout.blank(len(keys)))
        return states
