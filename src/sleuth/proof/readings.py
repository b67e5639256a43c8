"""Which of the author's passages the player is shown, and which quips are said, in a batch of states."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from sleuth.proof.marks import Marks, Sign
from sleuth.sim.arrays import Across, Array, States, anywhere, flags
from sleuth.sim.branches import Branches
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.reading import Reader
from sleuth.sim.sight import Sightlines
from sleuth.story.observation import Observations
from sleuth.story.sayings import Sayings
from sleuth.world.expressions import Say, Statement
from sleuth.world.text import Parts, Site, forks_in
from sleuth.world.walking import statements

# A mark, and the states in which it is earned.
Use = tuple[int, Across]


class Readings:
    """Telling an event is slow, so that is done only where something in it is still `awaited`."""

    def __init__(self, layout: Layout, marks: Marks, awaited: Array) -> None:
        self._layout, self._marks, self._awaited, world = layout, marks, awaited, layout.world
        self._at = layout.row(world.vocabulary.at, TRUTH, world.player)
        self._observer = Observations(world).recorder(layout)
        self._sight = cache(lambda seen: Sightlines(layout, [world.player] * len(seen), seen))
        deeds = [
            [*action.text, *(each for it in action.outcomes for each in (*it.text, *it.spoken))]
            for action in world.actions
        ]
        self._earned = {
            Kind.DEED: (earned := self._table(deeds)),
            Kind.COUNTER: earned,
            Kind.FAILURE: self._table([[each.failed] for each in world.actions]),
            Kind.RULE: self._table([[*each.text, *each.spoken] for each in world.rules]),
            Kind.ENDING: self._table([[each.text] for each in world.endings]),
        }
        self._described = self._table(
            [[world.scenery.descriptions.get(each)] for each in range(world.vocabulary.world)]
        )

    def of_event(self, event: Event, actions: Array | None) -> Iterator[Use]:
        world, (left, came) = self._layout.world, event.shift(self._at)
        arrived = 1 if event.kind is Kind.START else flags(left != came)
        yield from self._descriptions(lambda: event.after, world.vocabulary.places, arrived)
        if event.kind is Kind.START:
            introduction = Sayings(Reader(self._layout, event.after), int)
            introduction.add(world.scenery.descriptions[world.player], {}, 1)
            yield from self._passages(introduction)
        if event.kind not in self._earned:
            return
        owed = self._earned[event.kind] & self._awaited
        is_quip = self._marks.among(np.arange(len(self._awaited)), Sign.SAID)
        for to_anyone, marks in ((True, is_quip), (False, ~is_quip)):
            due = np.count_nonzero(owed[:, marks], axis=1) > 0
            chosen = np.full(len(event.columns), due[event.source]) if actions is None else due[actions]
            if chosen.any():
                sayings = self._observer.said(event.at(places := chosen.nonzero()[0]), to_anyone=to_anyone)
                for mark, where in self._quips(sayings) if to_anyone else self._passages(sayings):
                    (spread_out := np.zeros(len(chosen), bool))[places] = where
                    yield mark, spread_out

    def of_scene(self, branches: Branches) -> Iterator[Use]:
        """Once a turn is over, whatever is in sight can be examined."""
        world = self._layout.world
        going_on = flags(branches.ending == len(world.endings))
        return self._descriptions(lambda: branches.states, range(world.vocabulary.world), going_on)

    def _descriptions(self, states: Callable[[], States], among: range, where: Across) -> Iterator[Use]:
        world, awaited = self._layout.world, np.flatnonzero(self._described @ self._awaited).tolist()
        if not (seen := tuple(each for each in awaited if each in among)) or not anywhere(where):
            return
        here, sayings = states()[self._at], Sayings(Reader(self._layout, states()), int)
        for symbol, sees in zip(seen, self._sight(seen).clear(states()), strict=True):
            is_here = flags(here == symbol) if symbol in world.vocabulary.places else 1
            sayings.add(world.scenery.descriptions[symbol], {}, sees & is_here & where)
        yield from self._passages(sayings)

    def _quips(self, sayings: Sayings) -> Iterator[Use]:
        for say, rows in sayings.said:
            yield from ((mark, rows[0] != 0) for mark in self._quip_marks(say))

    def _quip_marks(self, say: Say) -> list[int]:
        number = self._marks.testimony.get(say.text.site.entry)
        return [] if number is None else [self._marks.of(Sign.SAID, number)]

    def _passages(self, sayings: Sayings) -> Iterator[Use]:
        for say, rows in sayings.said:
            yield from self._taken(say.text.parts, say.text.site, rows[0] != 0, rows[2:])

    def _taken(self, parts: Parts, site: Site, where: Across, values: Array | None) -> Iterator[Use]:
        """With no values, both sides of every fork."""
        if not anywhere(where):
            return
        if site in self._marks.passages:
            yield self._marks.of(Sign.SHOWN, self._marks.passages[site]), where
        for fork in forks_in(parts):
            for side, its_site, holds in zip(
                (fork.then, fork.otherwise), fork.sites, (True, False), strict=True
            ):
                taken = where if values is None else where & ((values[fork.term] != 0) == holds)
                yield from self._taken(side, its_site, taken, values)

    def _table(self, tellers: Sequence[Iterable[Statement | None]]) -> Array:
        """By teller and mark, whether the one might earn the other."""
        table = np.zeros((len(tellers), len(self._awaited)), bool)
        for row, told in zip(table, tellers, strict=True):
            for say in statements(tuple(filter(None, told))):
                if isinstance(say, Say):
                    row[[mark for mark, _ in self._taken(say.text.parts, say.text.site, 1, None)]] = True
                    row[self._quip_marks(say)] = True
        return table
