"""How a block of effects reaches the minds: the actor assumes, witnesses notice, and everyone looks."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array, Bound, States, anywhere, blend, flags
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.sight import Sightlines
from sleuth.sim.writing import Writer
from sleuth.world.expressions import FALSE, Block


class Doing(NamedTuple):
    """A block to run in some of the states, and the form in which its actor assumes it."""

    real: Block
    assumed: Block
    bound: Bound
    where: Across


class Watched(NamedTuple):
    """Stored beliefs that sight can change, with the truths that they are about."""

    lines: Sightlines
    beliefs: Array
    truths: Array


class Minds:
    """`lives` has the row that says whether each character is alive."""

    def __init__(self, layout: Layout) -> None:
        self._layout, vocabulary = layout, layout.world.vocabulary
        self._owners = np.array([each.owner for each in vocabulary.variables])
        self._visible = np.array([each.property.known == "sight" for each in vocabulary.variables])
        self._located = np.array(
            [each.property in (vocabulary.at, vocabulary.thing_at) for each in vocabulary.variables]
        )
        watched = (layout.minds > 0) & self._visible[layout.variables]
        self.whereabouts = self._watch(watched & self._located[layout.variables])
        self.appearances = self._watch(watched & ~self._located[layout.variables])
        self._faces = Sightlines(
            layout, *np.array(list(product(vocabulary.characters, repeat=2)), int).reshape(-1, 2).T
        )
        self._witnesses: dict[int, Watched] = {}
        self.lives = layout.rows_of(vocabulary.alive, TRUTH, np.array(vocabulary.characters), 0)
        self._mind_starts = np.searchsorted(layout.minds, np.arange(1, len(vocabulary.characters) + 2))

    def after(self, before: States, doings: Sequence[Doing]) -> States:
        """The states after one block each. No two doings share a state."""
        real = Writer(self._layout, before.copy(), before)
        for doing in doings:
            real.run(doing.real, doing.bound, doing.where)
        self._assume(before, real, doings)
        self._notice(before, real)
        self.look(real.states)
        return real.states

    def look(self, states: States) -> None:
        lines, beliefs, truths = self.whereabouts
        if len(beliefs):
            believed = states[beliefs]
            missing = lines.with_seer(states, believed)
            if self._layout.world.perception.guise != FALSE:
                missing = missing & (self._might_be_anyone(states) ^ 1)
            states[beliefs] = blend(believed * (missing ^ 1), states[truths], lines.clear(states))
        lines, beliefs, truths = self.appearances
        if len(beliefs):
            states[beliefs] = blend(states[beliefs], states[truths], lines.clear(states))
        dead = states[self.lives] ^ 1
        for number in np.bitwise_or.reduce(dead, axis=1).nonzero()[0]:
            mind = slice(*self._mind_starts[number : number + 2])
            defaults = self._layout.defaults[self._layout.variables[mind], None]
            states[mind] = blend(states[mind], defaults, dead[number])

    def _might_be_anyone(self, states: States) -> Array:
        """By belief of whereabouts: it is of a character, and its holder has a disguised figure in view."""
        characters, beliefs = self._layout.world.vocabulary.characters, self.whereabouts.beliefs
        figures = self._faces.guises(states).reshape(len(characters), len(characters), -1).max(axis=1) != 0
        is_character = self._owners[self._layout.variables[beliefs]] < characters.stop
        baffled: Array = flags(figures[self._layout.minds[beliefs] - 1] & is_character[:, None])
        return baffled

    def _assume(self, before: States, real: Writer, doings: Sequence[Doing]) -> None:
        if not any(doing.assumed for doing in doings):
            return
        imagined = Writer(self._layout, before.copy())
        for doing in doings:
            imagined.run(doing.assumed, doing.bound, doing.where)
        for row, assumed in imagined.assigned.items():
            if row >= self._layout.truths:
                untold = real.assigned.get(row, 0) ^ 1
                real.states[row] = blend(real.states[row], imagined.states[row], assumed & untold)

    def _notice(self, before: States, real: Writer) -> None:
        layout, after = self._layout, real.states
        for row, assigned in real.assigned.items():
            if row >= layout.truths or not self._visible[variable := layout.variables[row]]:
                continue
            if row not in self._witnesses:
                self._witnesses[row] = self._watch((layout.minds > 0) & (layout.variables == variable))
            lines, beliefs, _ = self._witnesses[row]
            if len(beliefs) and anywhere(learns := lines.clear(before) & assigned):
                seen = after[row]
                if self._located[variable]:
                    stood, went = before[lines.standing], after[row]
                    if layout.world.perception.guise != FALSE:
                        seen = went * flags(lines.guise_of(before, went) == 0)
                    is_place = flags(went > 0) & flags(went < layout.world.vocabulary.places.stop)
                    learns = learns & (is_place ^ 1 | flags(stood == went) | layout.adjacent(stood, went))
                after[beliefs] = blend(after[beliefs], seen, learns)

    def _watch(self, chosen: Array) -> Watched:
        layout, beliefs = self._layout, chosen.nonzero()[0]
        seers, variables = layout.believers(beliefs), layout.variables[beliefs]
        return Watched(Sightlines(layout, seers, self._owners[variables]), beliefs, layout.rows[0, variables])
