"""Run the core's statements on a batch of states, in place."""

from collections.abc import Iterator

import numpy as np

from sleuth.sim.arrays import Across, Bound, States, anywhere, blend, columns_where, flags, spread
from sleuth.sim.layout import Layout
from sleuth.sim.reading import Address, Reader, narrowed
from sleuth.world import expressions as core
from sleuth.world.expressions import Block
from sleuth.world.properties import Property

# With more, it is quicker to look at which of them are meant.
_FEW_CANDIDATES = 16


class Writer(Reader):
    """`assigned` says, for each row written, in which states."""

    def __init__(self, layout: Layout, states: States, last_looked: States | None = None) -> None:
        super().__init__(layout, states, last_looked)
        self.assigned: dict[int, Across] = {}

    def run(self, block: Block, bound: Bound, where: Across = 1) -> None:
        if not (block and anywhere(where)):
            return
        # In a batch of one, a plain number spares every branch several calls to NumPy.
        where = 1 if self.size == 1 else where
        for statement in block:
            match statement:
                case core.Assign():
                    self._assign(statement, bound, where)
                case core.If():
                    test = self.value(statement.condition, bound)
                    then, otherwise = where & test, where & (test ^ 1)
                    self.run(statement.then, bound, then)
                    self.run(statement.otherwise, bound, otherwise)
                case core.For():
                    for value in statement.values:
                        self.run(statement.body, {**bound, statement.name: value}, where)
                case core.Say():
                    self.say(statement, bound, where)
                case core.Try():
                    followed = self.follow(statement.leaf, where)
                    self.run(statement.then, bound, where & followed)
                    self.run(statement.otherwise, bound, where & (followed ^ 1))
                case core.Waymark():
                    self.pass_by(statement, bound)

    def say(self, said: core.Say, bound: Bound, where: Across) -> None:
        """Words change nothing. Whoever tells the story listens here."""

    def follow(self, leaf: int, where: Across) -> Across:
        """Where a leaf yields an action. Only a character who is choosing can say."""
        return 0

    def pass_by(self, waymark: core.Waymark, bound: Bound) -> None:
        """Whoever traces a behaviour listens here."""

    def _assign(self, statement: core.Assign, bound: Bound, where: Across) -> None:
        writes = []
        for target, expr in statement.writes:
            if rows := list(self._rows(target.property, self.address(target, bound), where)):
                value = self.value(expr, bound)
                # A plain read is a view of a row that an earlier write may be about to change.
                value = value.copy() if len(statement.writes) > 1 and np.ndim(value) else value
                writes += [(row, value, meant) for row, meant in rows]
        for row, value, meant in writes:
            self.states[row] = blend(self.states[row], value, meant)
            self.assigned[row] = self.assigned[row] | meant if row in self.assigned else meant

    def _rows(self, held: Property, address: Address, where: Across) -> Iterator[tuple[int, Across]]:
        """Each stored row that an address means, with the states in which it does."""
        part = next((part for part in range(3) if not isinstance(address[part], int)), None)
        if part is None:
            if (row := self.layout.row(held, *address)) < self.layout.stored:
                yield row, where
            return
        candidates = self.candidates(held)[part]
        if len(candidates) > _FEW_CANDIDATES:
            candidates = np.unique(spread(address[part], self.size)[columns_where(where, self.size)]).tolist()
        for candidate in candidates:
            if anywhere(meant := where & flags(address[part] == candidate)):
                yield from self._rows(held, narrowed(address, part, candidate), meant)
