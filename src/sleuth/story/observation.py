"""What the player's character perceives of each event. Play and exports tell the story from this alone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import IDLE, Across, Array, States, flags, spread
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.reading import Reader
from sleuth.story.annals import Annals
from sleuth.story.sayings import Commentary, Said, Sayings, Standpoint
from sleuth.story.scenes import Lookout, Scene, Survey
from sleuth.world.expressions import FALSE
from sleuth.world.model import World
from sleuth.world.properties import Property


class Change(NamedTuple):
    """Of someone who comes into view here or from next door, the player also sees where they `came_from`."""

    variable: int
    old: int
    new: int
    came_from: int = 0


@dataclass(frozen=True)
class Glimpse:
    """One event from the player's side. Unless the player saw whose deed it was, `kind` is None.

    `place` is where the player is afterwards. On arriving there, or when the light changes, `scene` is all
    that it sees. `figures` are the guises that have come into view.
    """

    kind: Kind | None
    actor: int
    choice: int
    outcome: int
    said: tuple[Said, ...]
    place: int
    scene: Scene | None
    figures: tuple[int, ...]
    changes: tuple[Change, ...]


class Observations(Annals):
    """Every run of glimpses met so far. Its entries may include remarks."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world

    def observed(self) -> list[tuple[int, int]]:
        """The minds and variables that observation reads: all that is told of, and who is where."""
        vocabulary = self.world.vocabulary
        placing = (vocabulary.at, vocabulary.thing_at, vocabulary.alive)
        return [
            (mind, number)
            for number, variable in enumerate(vocabulary.variables)
            if _is_told(variable.property, self.world)
            for mind in ((self.world.player, TRUTH) if variable.property in placing else (self.world.player,))
        ]

    def recorder(self, layout: Layout) -> "Observer":
        return Observer(self, layout)

    def glimpses(self, trail: int) -> list[Glimpse]:
        return [each for each in self.entries_of(trail) if isinstance(each, Glimpse)]


class Observer:
    """The player's eyes on batches in one layout."""

    def __init__(self, observations: Observations, layout: Layout) -> None:
        self._observations, self._layout = observations, layout
        self._lookout, self._commentary = Lookout(layout), Commentary(layout)
        world, vocabulary = layout.world, layout.world.vocabulary
        mind = layout.rows[layout.mind_of(world.player)]
        told = np.array([_is_told(each.property, world) for each in vocabulary.variables])
        self._whole_mind, self._variables = mind[told], (told & (mind < layout.stored)).nonzero()[0]
        self._mind = mind[self._variables]
        self._truths = layout.rows[0, self._variables]
        self._is_at = np.isin(self._variables, vocabulary.at.variables)
        self._at = layout.row(vocabulary.at, TRUTH, world.player)
        self._alive = layout.row(vocabulary.alive, TRUTH, world.player)
        texts = [each.text for action in world.actions for each in action.outcomes]
        self._has_noises = int(
            any(
                each.earshot
                for each in (
                    *texts,
                    *(each.text for each in world.actions),
                    *(each.text for each in world.rules),
                )
            )
        )
        self._own_life = self._variables == vocabulary.alive.of(world.player)

    def record(self, event: Event, trails: Array) -> Array:
        if event.kind in (Kind.VETO, Kind.VIOLATION):
            return trails
        standpoint, place = self._standpoint(event), event.after[self._at]
        # Not even the choice of a variant may tell who someone unrecognised is.
        sayings = self._sayings(event.after, np.multiply(event.actor, standpoint.mask == 0))
        self._commentary.tell(event, standpoint, sayings)
        if event.kind is Kind.START:
            sayings.add(self._layout.world.scenery.descriptions[standpoint.who], {}, 1)
        moved = (place != event.before[self._at]) | (event.kind is Kind.START) | self._relit(event)
        arrived = moved & (event.after[self._alive] != 0)
        perceived, newcomers = (
            self._known_for_what_it_is(event, standpoint),
            self._newcomers(event) * ~arrived,
        )
        changes = self._changes(event, arrived)
        signs = [perceived, arrived, changes.changed.any(axis=0), newcomers.any(axis=0)]
        if not len(
            noticed := np.logical_or.reduce([*signs, *(each[0] != 0 for each in sayings.rows)]).nonzero()[0]
        ):
            return trails
        survey = self._survey(event.after, flags(arrived)) if arrived.any() else None
        choices, outcomes = np.where(perceived, event.choice, IDLE), event.outcome * perceived
        parts = [
            choices[None],
            outcomes[None],
            place[None],
            arrived[None],
            newcomers,
            *sayings.rows,
            *changes.rows,
        ]
        numbers, examples = _distinct(parts + (survey.rows if survey else []), noticed)

        def glimpse(column: int) -> Glimpse:
            return Glimpse(
                kind=event.kind if perceived[column] else None,
                actor=event.actor if perceived[column] else 0,
                choice=int(choices[column]),
                outcome=int(outcomes[column]),
                said=sayings.of(column),
                place=int(place[column]),
                scene=survey.scene(column) if survey and arrived[column] else None,
                figures=tuple(sorted(filter(None, newcomers[:, column].tolist()))),
                changes=changes.of(column),
            )

        known = np.array([self._observations.number(glimpse(column)) for column in examples.tolist()])
        trails = trails.copy()
        trails[noticed] = self._observations.trails.extended(trails[noticed], known[numbers])
        return trails

    def scene(self, state: States) -> Scene:
        return self._survey(state, np.ones(1, np.int8)).scene(0)

    def sees(self, symbol: int, state: States) -> bool:
        return bool(self._lookout.sight.clear(state)[symbol, 0])

    def described(self, symbol: int, state: States) -> Said:
        sayings = self._sayings(state)
        sayings.add(self._layout.world.scenery.descriptions[symbol], {}, 1)
        return sayings.of(0)[0]

    def onlooking(self, event: Event) -> tuple[Said, ...]:
        """What is said of an event in one state, to anyone."""
        return self.said(event, to_anyone=True).of(0)

    def said(self, event: Event, *, to_anyone: bool = False) -> Sayings:
        sayings = self._sayings(event.after, event.actor)
        self._commentary.tell(event, None if to_anyone else self._standpoint(event), sayings)
        return sayings

    def perceives(self, event: Event) -> bool:
        """In one state, the player takes in the deed or rule, or some word of it."""
        return bool(self.said(event).rows or self._known_for_what_it_is(event, self._standpoint(event))[0])

    def _changes(self, event: Event, arrived: Array) -> "_Changes":
        before, after, place = event.before[self._mind], event.after[self._mind], event.after[self._at]
        # Of its own death the player learns only that.
        changed = (before != after) & ((event.after[self._alive] != 0) | self._own_life[:, None])
        rows = changed.any(axis=1).nonzero()[0]
        changed, before, after = changed[rows], before[rows], after[rows]
        origins = event.before[self._truths[rows]] * (
            changed & self._is_at[rows, None] & (after == place) & ~arrived
        )
        origins *= self._layout.adjacent(origins, place) | (origins == place)
        return _Changes(self._variables[rows], changed, before * changed, after * changed, origins)

    def _standpoint(self, event: Event) -> Standpoint:
        world, subjects, size = self._layout.world, self._commentary.subjects(event), len(event.columns)
        sight, pairs = self._lookout.sight, (subjects, np.arange(size))
        guises = sight.guises(event.before) if world.perception.guise != FALSE else None
        if not np.ndim(subjects) and subjects == world.player:
            return Standpoint(world.player, 1, 0, 0, guises)
        known = sight.clear(event.before)[pairs]
        guise = 0 if guises is None else guises[pairs]
        sees = known | flags(guise != 0)
        hears = self._has_noises and Reader(self._layout, event.before).value(
            world.perception.hears, {"seer": world.player, "seen": subjects}
        )
        return Standpoint(world.player, sees, hears, -guise - (sees ^ 1) * world.vocabulary.world, guises)

    def _known_for_what_it_is(self, event: Event, standpoint: Standpoint) -> Array:
        """Another's failure and a rule show only in what is said of them."""
        is_plain = event.kind in (Kind.START, Kind.ENDING, Kind.INTERVENTION) or event.actor == standpoint.who
        is_deed = event.kind in (Kind.DEED, Kind.COUNTER)
        known = flags(is_plain or (is_deed and standpoint.mask == 0))
        return spread(known, len(event.columns)).astype(bool)

    def _relit(self, event: Event) -> Across:
        if self._layout.world.perception.in_view is None:
            return False
        return self._lookout.sees_its_place(event.before) != self._lookout.sees_its_place(event.after)

    def _newcomers(self, event: Event) -> Array:
        """The guises of those whom the player didn't see at all before."""
        if self._layout.world.perception.guise == FALSE:
            return np.zeros((0, len(event.columns)), np.int8)
        sight = self._lookout.sight
        unseen = flags((sight.guises(event.before) | sight.clear(event.before)) == 0)
        figures: Array = sight.guises(event.after) * unseen
        return figures

    def _survey(self, states: States, where: Array) -> Survey:
        return self._lookout.survey(states, where, self._sayings(states), self._sayings(states))

    def _sayings(self, states: States, actor: Across = 0) -> Sayings:
        """Variants go round with the clock or, with none, with whatever the player has been told."""
        vocabulary = self._layout.world.vocabulary
        rows = (
            [self._layout.row(vocabulary.clock, TRUTH, vocabulary.world)]
            if vocabulary.clock
            else self._whole_mind
        )
        return Sayings(Reader(self._layout, states), lambda: states[rows].sum(axis=0, dtype=np.int64) + actor)


class _Changes(NamedTuple):
    """What changed in the player's mind in some state of a batch, by those variables and state."""

    variables: Array
    changed: Array
    old: Array
    new: Array
    came_from: Array

    @property
    def rows(self) -> list[Array]:
        return [self.old, self.new, self.came_from[self.came_from.any(axis=1)]]

    def of(self, column: int) -> tuple[Change, ...]:
        return tuple(
            Change(
                int(self.variables[n]),
                *(int(each[n, column]) for each in (self.old, self.new, self.came_from)),
            )
            for n in self.changed[:, column].nonzero()[0]
        )


def _is_told(held: Property, world: World) -> bool:
    return held is not world.vocabulary.clock and (not held.untold or held is world.vocabulary.alive)


def _distinct(parts: list[Array], chosen: Array) -> tuple[Array, Array]:
    """Number the chosen columns so that equal ones share a number, and give a column for each number."""
    by_column = [np.ascontiguousarray(part.take(chosen, axis=1).T).view(np.uint8) for part in parts]
    padding = np.zeros((len(chosen), -sum(part.shape[1] for part in by_column) % 8), np.uint8)
    keys = np.concatenate([*by_column, padding], axis=1).view(np.uint64)
    numbers, firsts = Numbering(keys.shape[1]).add(keys)
    return numbers, chosen[firsts]
