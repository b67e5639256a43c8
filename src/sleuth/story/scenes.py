"""All that the player sees around it at one moment."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Array, States, flags
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.sight import Sightlines
from sleuth.story.sayings import Said, Sayings


class Presence(IntEnum):
    HERE = 1
    DEAD = 2
    CARRIED = 3


class Scene(NamedTuple):
    """`holders` has each thing that is seen on someone else or in something, with who or what that is.

    `figures` are the guises of those who are not recognised.
    """

    present: tuple[tuple[int, Presence], ...]
    holders: tuple[tuple[int, int], ...]
    figures: tuple[int, ...]
    description: Said | None
    remarks: tuple[Said, ...]

    @property
    def objects(self) -> dict[int, Presence]:
        return dict(self.present)


class Survey(NamedTuple):
    """Scenes in a batch: all but the words are by symbol and state."""

    presences: Array
    holders: Array
    figures: Array
    description: Sayings
    remarks: Sayings

    @property
    def rows(self) -> list[Array]:
        """Two states that agree in these have the same scene."""
        every = (self.presences, self.holders, self.figures, *self.description.rows, *self.remarks.rows)
        return [each[each.any(axis=1)] for each in every]

    def scene(self, column: int) -> Scene:
        presences, holders, figures = (
            each[:, column] for each in (self.presences, self.holders, self.figures)
        )
        return Scene(
            tuple((each, Presence(presences[each])) for each in presences.nonzero()[0].tolist()),
            tuple((each, int(holders[each])) for each in holders.nonzero()[0].tolist()),
            tuple(sorted(figures[figures != 0].tolist())),
            next(iter(self.description.of(column)), None),
            self.remarks.of(column),
        )


class Lookout:
    """Row n of its `sight` is about symbol n. Row 0 is about the player, so it says that the player lives."""

    def __init__(self, layout: Layout) -> None:
        self._layout, world, vocabulary = layout, layout.world, layout.world.vocabulary
        objects = np.array([world.player, *range(1, vocabulary.world)])
        self.sight = Sightlines(layout, [world.player] * len(objects), objects)
        self._at = layout.row(vocabulary.at, TRUTH, world.player)
        self._lives = layout.rows_of(vocabulary.alive, TRUTH, objects, 0)
        self._holders = layout.rows_of(vocabulary.thing_at, TRUTH, objects, 0)
        self._is_other = np.isin(objects, vocabulary.characters) & (objects != world.player)
        self._is_thing = np.isin(objects, vocabulary.things)

    def sees_its_place(self, states: States) -> Array:
        sees: Array = self.sight.clear(states)[states[self._at], np.arange(states.shape[1])]
        return sees

    def survey(self, states: States, where: Array, description: Sayings, remarks: Sayings) -> Survey:
        """The sayings are to be filled, and are of the same states."""
        world, holders = self._layout.world, states[self._holders]
        dead, carried = self._is_other[:, None] & (states[self._lives] == 0), holders == world.player
        shown = self.sight.clear(states) * (self._is_other | self._is_thing)[:, None] * where
        held = flags(holders >= world.vocabulary.places.stop) & flags(~carried) & shown
        lit = self.sees_its_place(states) * flags(states[self._at] != 0)
        for place in np.unique(states[self._at][(where & lit) != 0]).tolist():
            description.add(
                world.scenery.descriptions[place], {}, where & lit & flags(states[self._at] == place)
            )
        description.add(world.perception.unseen, {}, where & (lit ^ 1) & states[self._lives[0]])
        for seen in shown.any(axis=1).nonzero()[0].tolist() if world.perception.remark.text.written else ():
            remarks.add(world.perception.remark, {"seen": seen}, shown[seen])
        presences = shown * (1 + flags(dead) + 2 * flags(carried))
        return Survey(presences, holders * held, self.sight.guises(states) * where, description, remarks)
