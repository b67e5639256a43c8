"""Who sees what: by the core's rule, or by a world's own `perception`."""

from collections.abc import Callable, Sequence

import numpy as np

from sleuth.sim.arrays import Across, Array, States, flags, spread
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.reading import Reader
from sleuth.world import expressions as core

_REMEMBERED = 256


class Sightlines:
    """Pairs of a character and an object that it might see. Every answer is by pair and state."""

    def __init__(self, layout: Layout, seers: Sequence[int] | Array, objects: Sequence[int] | Array) -> None:
        vocabulary, self._layout, self._perception = layout.world.vocabulary, layout, layout.world.perception
        seer, seen = np.array(seers, layout.dtype), np.array(objects, layout.dtype)
        self.seers, self._seen = seer[:, None], seen[:, None]
        self.standing = layout.rows_of(vocabulary.at, TRUTH, seer, 0)
        self._alive = layout.rows_of(vocabulary.alive, TRUTH, seer, 0)
        # Whichever of the two an object has is a row before the zeros, or a constant after them.
        as_character = layout.rows_of(vocabulary.at, TRUTH, seen, 0)
        as_thing = layout.rows_of(vocabulary.thing_at, TRUTH, seen, 0)
        self._whereabouts = as_character + as_thing - layout.stored
        self._places = (seen * (seen < vocabulary.places.stop))[:, None]
        self._itself = flags(seen == seer)[:, None]
        self._known: dict[tuple[bytes, object], Array] = {}

    def with_seer(self, states: States, whereabouts: Array) -> Array:
        """The seer would see the object if it were at these whereabouts, and in no guise."""
        if self._perception.in_view is None:
            here = states[self.standing]
            near: Array = flags(whereabouts == here) & flags(here != 0) | flags(whereabouts == self.seers)
            return near
        return self._recalled(states, whereabouts.tobytes, lambda: self._plain(states, whereabouts))

    def clear(self, states: States) -> Array:
        """The character sees the object."""
        return self._recalled(states, lambda: "clear", lambda: self._clear(states))

    def guises(self, states: States) -> Array:
        """The guise of each character whom the seer sees in one, and otherwise 0."""
        return self._recalled(states, lambda: "guises", lambda: self._guises(states))

    def guise_of(self, states: States, whom: Array) -> Across:
        """Nobody is fooled by its own."""
        return Reader(self._layout, states).value(self._perception.guise, {"seen": whom}) * flags(
            whom != self.seers
        )

    def _recalled(self, states: States, asked: Callable[[], object], work_out: Callable[[], Array]) -> Array:
        """In play the same few rows are asked about again and again, and each step of a condition costs."""
        if states.shape[1] > 1:
            return work_out()
        if (found := self._known.get(key := (states[self._layout.perceptual].tobytes(), asked()))) is None:
            self._known = {} if len(self._known) > _REMEMBERED else self._known
            found = self._known[key] = work_out()
        return found

    def _clear(self, states: States) -> Array:
        plain = self.with_seer(states, self._spots(states))
        if self._perception.guise != core.FALSE:
            plain = plain & flags(self.guise_of(states, self._seen) == 0)
        sees: Array = (plain | self._itself) & states[self._alive]
        return sees

    def _guises(self, states: States) -> Array:
        guises = self.guise_of(states, self._seen)
        in_view = self._in_view(states, self._spots(states)) & states[self._alive] if np.any(guises) else 0
        return spread(guises * in_view, len(self.seers), states.shape[1])

    def _spots(self, states: States) -> Array:
        spots: Array = states[self._whereabouts] | self._places
        return spots

    def _in_view(self, states: States, spots: Array) -> Across:
        bound = {"seer": self.seers, "seen": self._seen, "spot": spots}
        return Reader(self._layout, states).value(self._perception.in_view or core.FALSE, bound)

    def _plain(self, states: States, spots: Array) -> Array:
        plain = self._in_view(states, spots)
        if self._perception.guise != core.FALSE:
            plain = plain & flags(self.guise_of(states, spots) == 0)
        return spread(plain, *spots.shape)
