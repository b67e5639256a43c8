"""What brings the story closer to the stage that it is heading for."""

from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array, spread
from sleuth.sim.bindings import Bindings
from sleuth.sim.choosing import Chooser
from sleuth.sim.reading import Reader
from sleuth.sim.writing import Writer
from sleuth.world.model import Want


class Trials(NamedTuple):
    """Choices in file order, each with its state's column and the distance that it would leave."""

    columns: Array
    choices: Array
    distances: Array


class Advancing:
    """A character chooses among what seems possible to it, but the distance is read in truth."""

    def __init__(self, chooser: Chooser, role: int, want: Want) -> None:
        layout = chooser.layout
        assert layout.world.plot
        self._distance = layout.world.plot.distance
        self._offers = {
            each: Bindings(layout, each.parameters, want.allows(each), chooser.actor)
            for each in sorted(want.advance, key=lambda action: action.first)
            if each.open_to(role)
        }

    def distance(self, reader: Reader) -> Array:
        return spread(reader.value(self._distance, {}), reader.size)

    def trials(self, reader: Reader, where: Across) -> Trials:
        """Each is tried with its first outcome, and with no rules."""
        found = [Trials(*[np.empty(0, np.intp)] * 3)]
        for action, bindings in self._offers.items():
            positions, columns = (bindings.holding(reader) & where).nonzero()
            if len(columns):
                trial = Writer(reader.layout, reader.states.take(columns, axis=1))
                trial.run(action.outcomes[0].real, bindings.at(positions))
                found.append(
                    Trials(columns, action.first + bindings.numbers[positions], self.distance(trial))
                )
        return Trials(*map(np.concatenate, zip(*found, strict=True)))

    def best(self, reader: Reader, where: Across) -> tuple[Array, Array]:
        """The columns in which some choice lessens the distance, and the first that lessens it most."""
        columns, choices, distances = self.trials(reader, where)
        helpful = (distances < self.distance(reader)[columns]).nonzero()[0]
        ranked = helpful[np.lexsort((choices[helpful], distances[helpful], columns[helpful]))]
        firsts = ranked[np.diff(columns[ranked], prepend=-1) != 0]
        return columns[firsts], choices[firsts]
