"""What a character may choose: the actions of its role that seem possible in its own mind."""

import numpy as np

from sleuth.sim.arrays import Across, Array, anywhere, flags
from sleuth.sim.bindings import Bindings
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.reading import Reader
from sleuth.world.model import Action


class Chooser:
    def __init__(self, layout: Layout, actor: int) -> None:
        self.layout, self.actor = layout, actor
        self._bindings: dict[Action, Bindings] = {}

    def alive(self, reader: Reader) -> Across:
        return reader.get(self.layout.world.vocabulary.alive, (TRUTH, self.actor, 0))

    def role(self, reader: Reader) -> Across:
        return reader.get(self.layout.world.vocabulary.role, (TRUTH, self.actor, 0))

    def bindings(self, action: Action) -> Bindings:
        if action not in self._bindings:
            self._bindings[action] = Bindings(
                self.layout, action.parameters, action.seems_possible, self.actor
            )
        return self._bindings[action]

    def menu(self, reader: Reader) -> tuple[Array, Array]:
        """Every choice of every state, in file order: the state's column, and the choice."""
        offered, choices = [np.empty((0, reader.size), np.int8)], [np.empty(0, np.intp)]
        alive, role = self.alive(reader), self.role(reader)
        for action in self.layout.world.actions:
            allowed = alive if action.by is None else alive & sum(flags(role == each) for each in action.by)
            if anywhere(allowed):
                bindings = self.bindings(action)
                offered.append(bindings.holding(reader) & allowed)
                choices.append(action.first + bindings.numbers)
        by_state = np.ascontiguousarray((np.concatenate(offered) != 0).T)
        columns, places = np.divmod(by_state.ravel().nonzero()[0], max(1, by_state.shape[1]))
        return columns, np.concatenate(choices)[places]
