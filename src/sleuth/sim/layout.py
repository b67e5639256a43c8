"""Which row of a batch holds each value of the true world and of each mind."""

from collections.abc import Mapping
from functools import cache, cached_property

import numpy as np

from sleuth.sim.arrays import Across, Array, States
from sleuth.world.expressions import FALSE, Read
from sleuth.world.model import Rule, World
from sleuth.world.properties import Property
from sleuth.world.walking import walk

TRUTH = -1


def always_known(world: World) -> Array:
    """By mind and variable: the belief is the truth. Mind 0 is the true world; the characters follow."""
    vocabulary = world.vocabulary
    known = np.zeros((len(vocabulary.characters) + 1, len(vocabulary.variables)), bool)
    for held in vocabulary.properties:
        if held.known == "always":
            known[1:, held.variables] = True
        for mind, owner in enumerate(held.owners if held.owner_knows else (), 1):
            known[mind, [held.of(owner, key) for key in held.keys]] = True
    return known


class Layout:
    """Stored rows come first, truths before beliefs, and then one row for each constant.

    What a character always knows shares the truth's row, so it is true at every moment. With `kept`
    (by mind and variable), only those are stored: a truth that is `given` reads as that, and all
    else as its default. The bindings in `idle_rules` touch nothing that is stored, and need not fire.
    """

    def __init__(
        self,
        world: World,
        kept: Array | None = None,
        given: Mapping[int, int] | None = None,
        idle_rules: Mapping[Rule, list[int]] | None = None,
    ) -> None:
        self.world, self.idle_rules = world, idle_rules or {}
        self.dtype = np.min_scalar_type(-world.magnitude - 1)
        shared, self.given = always_known(world), dict(given or {})
        self.kept: Array = ~shared if kept is None else kept & ~shared
        self.minds, self.variables = self.kept.nonzero()
        self.stored, self.truths = len(self.minds), int(self.kept[0].sum())
        fixed = np.broadcast_to(self.defaults, self.kept.shape).copy()
        fixed[0, list(self.given)] = list(self.given.values())
        self.constants = sorted({0, *np.unique(fixed[~self.kept & ~shared]).tolist()}, key=abs)
        self.rows = np.full(self.kept.shape, self.stored)
        for number, value in enumerate(self.constants):
            self.rows[fixed == value] = self.stored + number
        self.rows[self.kept] = np.arange(self.stored)
        self.rows = np.where(shared, self.rows[0], self.rows)
        self._tables: dict[Property, tuple[Array, Array, Array, int]] = {}
        self.row = cache(self._row)

    def mind_of(self, character: int) -> int:
        return 0 if character == TRUTH else character - self.world.vocabulary.characters.start + 1

    def believers(self, rows: Array) -> Array:
        """The character whose belief each of these rows holds."""
        characters: Array = self.minds[rows] - 1 + self.world.vocabulary.characters.start
        return characters

    def _row(self, held: Property, mind: int, owner: int, key: int = 0) -> int:
        """The row of one value. Where there is no such mind, owner or key, it is the row of zeros."""
        variable = held.variable(owner, key)
        if variable is None or (mind != TRUTH and mind not in self.world.vocabulary.characters):
            return self.stored
        row: int = self.rows.item(self.mind_of(mind), variable)
        return row

    def rows_of(self, held: Property, mind: Across, owner: Across, key: Across) -> Array:
        """`row`, for arrays."""
        table, owners, keys, lowest_key = self._table(held)
        key_places = keys.take(np.subtract(key, lowest_key, dtype=np.intp), mode="clip") if held.per else 0
        rows: Array = table[self._mind_places[mind], owners[owner], key_places]
        return rows

    def blank(self, size: int) -> States:
        states = np.empty((self.stored + len(self.constants), size), self.dtype)
        states[self.stored :] = np.array(self.constants)[:, None]
        return states

    def adopt(self, states: States, source: "Layout") -> States:
        """The same states, from a layout that stores at least as much."""
        adopted = self.blank(states.shape[1])
        adopted[: self.stored] = states[source.rows[self.minds, self.variables]]
        return adopted

    @cached_property
    def defaults(self) -> Array:
        """Each variable's default."""
        return np.array([each.property.default for each in self.world.vocabulary.variables], self.dtype)

    def fixtures(self, states: States) -> tuple[int, ...]:
        """The values of the world's fixtures, which all the states of a batch share."""
        return tuple(states[self.rows[0, self.world.fixtures], 0].tolist())

    @cached_property
    def perceptual(self) -> Array:
        """The rows that decide who sees what."""
        perception, vocabulary = self.world.perception, self.world.vocabulary
        own = (each for sense in (perception.in_view or FALSE, perception.guise) for each in walk(sense))
        read = {(each.property, each.mind is not None) for each in own if isinstance(each, Read)}
        read |= {(each, False) for each in (vocabulary.at, vocabulary.thing_at, vocabulary.alive)}
        rows = (self.rows[: None if in_minds else 1, held.variables].ravel() for held, in_minds in read)
        return np.unique(np.concatenate(list(rows)))

    @cached_property
    def _mind_places(self) -> Array:
        characters = self.world.vocabulary.characters
        places = np.full(len(self.world.vocabulary.ids) + 1, len(characters) + 1)
        places[characters], places[TRUTH] = range(1, len(characters) + 1), 0
        return places

    def _table(self, held: Property) -> tuple[Array, Array, Array, int]:
        """Rows by mind, owner and key, each axis ending in a place for what doesn't exist."""
        if held not in self._tables:
            shape = (len(self.rows), len(held.owners), len(held.keys))
            rows = self.rows[:, held.first : held.first + shape[1] * shape[2]].reshape(shape)
            owners = np.full(len(self.world.vocabulary.ids), shape[1])
            owners[held.owners] = range(shape[1])
            lowest_key = min(held.keys, default=0) - 1
            keys = np.full(max(held.keys, default=0) - lowest_key + 2, shape[2])
            keys[[key - lowest_key for key in held.keys]] = range(shape[2])
            self._tables[held] = (np.pad(rows, (0, 1), constant_values=self.stored), owners, keys, lowest_key)
        return self._tables[held]

    @cached_property
    def _exits(self) -> Array:
        size = len(self.world.vocabulary.places) + 2
        exits = np.zeros((size, size), self.dtype)
        for place, ways in self.world.scenery.exits.items():
            exits[place, list(ways.values())] = 1
        return exits

    def adjacent(self, origin: Across, destination: Across) -> Across:
        """An exit of one leads to the other. Places are the first symbols, so all others clip to "no"."""
        last = len(self._exits) - 1
        if isinstance(origin, int) and isinstance(destination, int):
            return self._exits.item(min(origin, last), min(destination, last))
        wide = np.min_scalar_type(self._exits.size).type
        pair = np.minimum(origin, last).astype(wide) * wide(last + 1) + np.minimum(destination, last).astype(
            wide
        )
        return self._exits.take(pair)
