"""What the player's character perceives of each event. Play and exports tell the story from this alone."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import IDLE, Array, States
from sleuth.sim.bindings import columns
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.minds import Sightlines
from sleuth.sim.numbering import Numbering
from sleuth.world.model import World


class Presence(IntEnum):
    HERE = 1
    DEAD = 2
    CARRIED = 3


Scene = tuple[tuple[int, Presence], ...]


class Change(NamedTuple):
    """Of someone who walks in from next door, the player also sees the place that they `came_from`."""

    variable: int
    old: int
    new: int
    came_from: int = 0


@dataclass(frozen=True)
class Glimpse:
    """One event from the player's side. Unless the deed or rule itself was perceived, `kind` is None.

    `place` is where the player is afterwards. On arriving there, `scene` is all that it sees.
    """

    kind: Kind | None
    actor: int
    source: int
    choice: int
    outcome: int
    place: int
    scene: Scene | None
    changes: tuple[Change, ...]


class Observations:
    """Every run of glimpses met so far. A *trail* numbers one run, and 0 is the empty one."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._numbers: dict[Glimpse, int] = {}
        self._glimpses: list[Glimpse] = []
        self._steps = Numbering(1)

    def observed(self) -> list[tuple[int, int]]:
        """The minds and variables that observation reads: all of the player's, and who is where."""
        vocabulary = self.world.vocabulary
        placing = (vocabulary.at, vocabulary.thing_at, vocabulary.alive)
        return [
            (mind, number)
            for number, variable in enumerate(vocabulary.variables)
            if variable.property is not vocabulary.clock
            for mind in ((self.world.player, TRUTH) if variable.property in placing else (self.world.player,))
        ]

    def recorder(self, layout: Layout) -> "Observer":
        return Observer(self, layout)

    def number(self, glimpse: Glimpse) -> int:
        if glimpse not in self._numbers:
            self._numbers[glimpse] = len(self._glimpses)
            self._glimpses.append(glimpse)
        return self._numbers[glimpse]

    def extended(self, trails: Array, glimpses: Array) -> Array:
        steps = trails.astype(np.uint64) << np.uint64(32) | glimpses.astype(np.uint64)
        return self._steps.add(steps[:, None])[0] + 1

    def glimpses(self, trail: int) -> list[Glimpse]:
        backwards = []
        while trail:
            trail, glimpse = divmod(int(self._steps.keys[trail - 1, 0]), 1 << 32)
            backwards.append(self._glimpses[glimpse])
        return backwards[::-1]


class Observer:
    """The player's eyes on batches in one layout."""

    def __init__(self, observations: Observations, layout: Layout) -> None:
        self._observations, self._layout = observations, layout
        world, vocabulary = layout.world, layout.world.vocabulary
        mind = layout.rows[layout.mind_of(world.player)]
        timeless = np.array([each.property is not vocabulary.clock for each in vocabulary.variables])
        self._variables = (timeless & (mind < layout.stored)).nonzero()[0]
        self._mind = mind[self._variables]
        self._truths = layout.rows[0, self._variables]
        self._is_at = np.array(
            [vocabulary.variables[each].property is vocabulary.at for each in self._variables], bool
        )
        self._at = layout.row(vocabulary.at, TRUTH, world.player)
        self._alive = layout.row(vocabulary.alive, TRUTH, world.player)
        self._own_life = self._variables == vocabulary.alive.of(world.player)
        # Row n is about symbol n. Row 0 stands for a rule with no object, which all the living perceive.
        objects = np.array([world.player, *range(1, vocabulary.world)])
        self._sight = Sightlines(layout, [world.player] * len(objects), objects)
        self._lives = layout.rows_of(vocabulary.alive, TRUTH, objects, 0)
        self._holders = layout.rows_of(vocabulary.thing_at, TRUTH, objects, 0)
        self._is_other = np.isin(objects, vocabulary.characters) & (objects != world.player)
        self._is_thing = np.isin(objects, vocabulary.things)
        self._subjects = [
            next(
                (
                    values
                    for name, values in columns(rule.parameters, layout).items()
                    if rule.parameters.types[name].optional
                ),
                np.zeros(rule.parameters.count, int),
            )
            for rule in world.rules
        ]

    def record(self, event: Event, trails: Array) -> Array:
        if event.kind in (Kind.VETO, Kind.VIOLATION):
            return trails
        before, after = event.before[self._mind], event.after[self._mind]
        alive, place = event.after[self._alive] != 0, event.after[self._at]
        # Of its own death the player learns only that.
        changed = (before != after) & (alive | self._own_life[:, None])
        perceived = self.perceived(event)
        arrived = alive & ((place != event.before[self._at]) | (event.kind is Kind.START))
        if not len(noticed := (perceived | arrived | changed.any(axis=0)).nonzero()[0]):
            return trails
        rows = changed.any(axis=1).nonzero()[0]
        changed, before, after = changed[rows], before[rows], after[rows]
        scenes = self.scenes(event.after) * arrived if arrived.any() else np.zeros((0, len(trails)), np.int8)
        entered = changed & self._is_at[rows, None] & (after == place) & ~arrived
        origins = event.before[self._truths[rows]] * entered
        origins *= self._layout.adjacent(origins, place)
        choices = np.where(perceived, event.choice, IDLE)
        parts = [choices[None], (event.outcome * perceived)[None], place[None], arrived[None]]
        numbers, examples = _distinct(
            [*parts, before * changed, after * changed, origins[entered.any(axis=1)], scenes], noticed
        )

        def glimpse(column: int) -> Glimpse:
            changes = tuple(
                Change(
                    int(self._variables[rows[n]]),
                    *(int(each[n, column]) for each in (before, after, origins)),
                )
                for n in changed[:, column].nonzero()[0]
            )
            scene = scene_of(scenes[:, column]) if arrived[column] else None
            if not perceived[column]:
                return Glimpse(None, 0, 0, IDLE, 0, int(place[column]), scene, changes)
            deed = (event.actor, event.source, int(event.choice[column]), int(event.outcome[column]))
            return Glimpse(event.kind, *deed, int(place[column]), scene, changes)

        known = np.array([self._observations.number(glimpse(column)) for column in examples.tolist()])
        trails = trails.copy()
        trails[noticed] = self._observations.extended(trails[noticed], known[numbers])
        return trails

    def scenes(self, states: States) -> Array:
        """By symbol and state, the Presence of each other character and each thing that the player sees."""
        dead = self._is_other[:, None] & (states[self._lives] == 0)
        carried = states[self._holders] == self._layout.world.player
        shown = self._sight.clear(states) * (self._is_other | self._is_thing)[:, None]
        scenes: Array = shown * (1 + dead.view(np.int8) + 2 * carried.view(np.int8))
        return scenes

    def perceived(self, event: Event) -> Array:
        world, size = self._layout.world, len(event.columns)
        if event.kind is Kind.START or event.actor == world.player:
            return np.ones(size, bool)
        if event.kind is Kind.FAILURE or (event.kind is Kind.RULE and not world.rules[event.source].text):
            return np.zeros(size, bool)
        subjects = self._subjects[event.source][event.choice] if event.kind is Kind.RULE else event.actor
        seen: Array = self._sight.clear(event.before)[subjects, np.arange(size)] != 0
        return seen


def scene_of(presences: Array) -> Scene:
    return tuple((symbol, Presence(presences[symbol])) for symbol in presences.nonzero()[0].tolist())


def _distinct(parts: list[Array], chosen: Array) -> tuple[Array, Array]:
    """Number the chosen columns so that equal ones share a number, and give a column for each number."""
    by_column = [np.ascontiguousarray(part.take(chosen, axis=1).T).view(np.uint8) for part in parts]
    padding = np.zeros((len(chosen), -sum(part.shape[1] for part in by_column) % 8), np.uint8)
    keys = np.concatenate([*by_column, padding], axis=1).view(np.uint64)
    numbers, firsts = Numbering(keys.shape[1]).add(keys)
    return numbers, chosen[firsts]
