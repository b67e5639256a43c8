"""Follow an expansion or some games, and mark on each transition what was used and how everyone behaved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from sleuth.graph.audience import Audience, Instant, Interest, Reviewer
from sleuth.graph.storygraph import StoryGraph
from sleuth.proof.marks import Mark, Marks, Sign, want_key
from sleuth.proof.parts import parts_of
from sleuth.proof.readings import Readings
from sleuth.sim.arrays import IDLE, Across, Array, columns_where
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.reading import Reader
from sleuth.sim.stage import actions_by_choice
from sleuth.sim.trails import Trails, narrowed
from sleuth.world.model import World


@dataclass(frozen=True)
class Surveyed:
    """A graph whose trails are runs of marks, with the `tree` of those trails."""

    graph: StoryGraph
    tree: Array

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.graph.world)

    def only(self, *kinds: tuple[Sign, *tuple[int, ...]]) -> tuple[Array, list[list[Mark]]]:
        """With only such marks: each trail's number, which is 0 if it has none, and each number's marks."""
        kept = np.logical_or.reduce([self.marks.among(self.tree[1], *each) for each in kinds])
        numbers, runs = narrowed(self.tree, kept)
        read = cache(self.marks.read)
        return numbers, [list(map(read, run)) for run in runs]


class Survey:
    """A use is marked only until it is first seen, unless uses are to be `counted`."""

    def __init__(self, world: World, *, counted: bool = False) -> None:
        self.world, self.marks, self._counted = world, Marks(world), counted
        self._trails, self.awaited = Trails(), np.zeros(self.marks.uses, bool)
        self._used = np.zeros_like(self.awaited)
        for part in parts_of(world, self.marks):
            self.awaited[[part.mark, *part.also]] = True
        self._surveyor = cache(lambda layout: _Surveyor(self, layout))

    def audience(self, *others: Reviewer) -> Audience:
        world, vocabulary = self.world, self.world.vocabulary
        interest = Interest(
            slots=[(TRUTH, each) for each in vocabulary.at.variables],
            conditions=[(each, {}) for expected in world.expectations for each in expected.conditions],
            prose=True,
            rules={each for each in world.rules if world.is_authors(each.spot)},
        )
        return Audience(
            interest,
            self._surveyor,
            [lambda instant: self._surveyor(instant.layout).review(instant), *others],
        )

    def of(self, graph: StoryGraph) -> Surveyed:
        return Surveyed(graph, self._trails.tree())

    def note(self, trails: Array, columns: Array | slice, marks: Across) -> None:
        if len(earlier := trails[columns]):
            trails[columns] = self._trails.extended(earlier, marks)

    def use(self, trails: Array, marks: Across, where: Across = 1) -> None:
        awaited = self.awaited[marks]
        if awaited.any() and len(columns := columns_where(awaited * where, len(trails))):
            self.note(trails, columns, used := marks[columns] if np.ndim(marks) else marks)
            self._used[used] = True

    def end_turn(self) -> None:
        """Until a batch gets this far it may be given up and begun again, and must earn its marks anew."""
        self.awaited &= self._counted | ~self._used


class _Surveyor:
    """The survey's recorder and reviewer in one layout."""

    def __init__(self, survey: Survey, layout: Layout) -> None:
        self._survey, self._layout, self._marks, world = survey, layout, survey.marks, layout.world
        self._readings = Readings(layout, survey.marks, survey.awaited)
        self._action_of = actions_by_choice(world)
        self._at = {
            each: layout.row(world.vocabulary.at, TRUTH, each) for each in world.vocabulary.characters
        }

    def record(self, event: Event, trails: Array) -> Array:
        survey, of, everywhere = self._survey, self._marks.of, slice(None)
        actions = self._action_of.take(event.choice) if event.actor else None
        if actions is not None:
            survey.use(trails, of(Sign.TRIED, actions))
        match event.kind:
            case Kind.DEED | Kind.COUNTER:
                survey.use(trails, of(Sign.WENT, actions, event.outcome))
            case Kind.RULE:
                survey.use(trails, of(Sign.FIRED, event.source))
        match event.kind:
            case Kind.DEED:
                self._note_deed(event, trails)
            case Kind.FAILURE if event.actor != self._layout.world.player:
                survey.note(trails, everywhere, of(Sign.FAILED, event.actor, event.choice))
            case Kind.VETO:
                survey.use(trails, of(Sign.ENFORCED, event.source))
                survey.note(trails, everywhere, of(Sign.VETOED, event.source))
            case Kind.COUNTER:
                survey.note(trails, everywhere, of(Sign.COUNTERED))
            case Kind.VIOLATION:
                survey.note(trails, everywhere, of(Sign.VIOLATED, event.source))
        self._use_all(trails, self._places(event))
        self._use_all(trails, self._readings.of_event(event, actions))
        return trails

    def review(self, instant: Instant) -> None:
        survey, of, (actor, decision, branches, _) = self._survey, self._marks.of, instant.step
        world, trails, reader = self._layout.world, branches.trail, Reader(self._layout, branches.states)
        for want, columns, choices, _ in decision.yields if decision else ():
            if survey.awaited[mark := of(Sign.WANTED, self._marks.wants[want_key(want)])]:
                followed = np.zeros(len(trails), bool)
                followed[columns[choices != IDLE]] = True
                survey.use(trails, mark, followed)
        if not actor:
            self._use_all(trails, self._readings.of_scene(branches))
            survey.end_turn()
        for number, expected in enumerate(world.expectations):
            # What must wait is marked first, so that at the same instant it has not waited.
            for side, condition in reversed(list(enumerate(expected.conditions))):
                survey.note(
                    trails,
                    columns_where(reader.value(condition, {}), reader.size),
                    of(Sign.HELD, number, side),
                )

    def _note_deed(self, event: Event, trails: Array) -> None:
        of, (left, came) = self._marks.of, event.shift(self._at[event.actor])
        moved = (left != came).nonzero()[0]
        self._survey.note(trails, moved, of(Sign.MOVED, event.actor, left[moved], came[moved]))
        if self._layout.world.schedule.actions > 1:
            self._survey.note(trails, (left == came).nonzero()[0], of(Sign.BUSY, event.actor))

    def _places(self, event: Event) -> Iterator[tuple[Across, Across]]:
        world, of = self._layout.world, self._marks.of
        for sign, who in ((Sign.VISITED, [world.player]), (Sign.ENTERED, world.vocabulary.characters)):
            if self._survey.awaited[of(sign) : of(sign, world.vocabulary.places.stop)].any():
                yield from ((of(sign, event.shift(self._at[each])[1]), 1) for each in who)

    def _use_all(self, trails: Array, uses: Iterable[tuple[Across, Across]]) -> None:
        for marks, where in uses:
            self._survey.use(trails, marks, where)
