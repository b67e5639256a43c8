"""Follow a live game with every situation that fits what its player has been shown."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sleuth.detection.exploring import Explorer, Eyes, opened
from sleuth.detection.knowledge import Situations, solutions_of
from sleuth.errors import LimitError
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array
from sleuth.sim.layout import Layout
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance

MOST_SITUATIONS = 20_000


class Suspect(NamedTuple):
    """A solution, with its chance given what has been shown, and the turn that ruled it out, if any has."""

    solution: dict[str, str]
    chance: float
    cleared: int | None
    is_true: bool


class Deduction:
    """It reasons as one who has read the world's file, and is not told the case or the draws."""

    def __init__(self, performance: Performance, planner: Planner) -> None:
        self.performance, self.planner, world = performance, planner, performance.world
        self.whole, self.eyes = Layout(world), Eyes(world)
        self.explorer, self._observer = (
            Explorer(self.whole, planner, self.eyes),
            self.eyes.observations.recorder(self.whole),
        )
        self.solutions, self._spelled = solutions_of(world, performance.cases)
        # With each moment's situations, the turn at which each solution was ruled out.
        self._fitting: WeakKeyDictionary[Moment, tuple[Situations, dict[int, int]]] = WeakKeyDictionary()

    def fitting(self, moment: Moment) -> Situations:
        """At an ending, which gives all away, they are as they were before the last move."""
        return self._followed(moment)[0]

    def suspects(self, moment: Moment) -> list[Suspect]:
        (situations, cleared), chances = self._followed(moment), Counter[int]()
        for solution, weight in zip(
            self.solutions[situations.case].tolist(), situations.weight.tolist(), strict=True
        ):
            chances[solution] += weight
        true = int(self.solutions[self.performance.cases.index(moment.case)])
        return [Suspect(each, chances[n], cleared.get(n), n == true) for n, each in enumerate(self._spelled)]

    def _followed(self, moment: Moment) -> tuple[Situations, dict[int, int]]:
        ahead, every = [], set(range(len(self._spelled)))
        for earlier in moment.past():
            if earlier in self._fitting:
                break
            ahead.append(earlier)
        for each in reversed(ahead):
            before = self._fitting[each.previous] if each.previous else None
            situations = before[0] if before and each.ending else self._narrowed(each, before and before[0])
            ruled_out = every.difference(self.solutions[situations.case].tolist())
            self._fitting[each] = (
                situations,
                dict.fromkeys(ruled_out, each.turn) | (before[1] if before else {}),
            )
        return self._fitting[moment]

    def _narrowed(self, moment: Moment, before: Situations | None) -> Situations:
        explorer, world = self.explorer, self.performance.world
        if moment.player != world.player:
            raise LimitError("After turns played as someone else, there is no saying what the player knows.")
        if (count := len(before.case if before else self.performance.cases)) > MOST_SITUATIONS:
            raise LimitError(f"{count:,} situations fit what has been shown, which is too many to follow.")
        if before is None:
            found, looks = explorer.opening(
                opened(self.whole, self.performance.cases, self.planner, self.eyes)
            )
            fits = (looks == self._look_of(moment)) | bool(moment.ending)
        elif moment.command and moment.command.intervenes:
            before = before.take(before.node >= len(world.endings))
            states = self.performance.intervened(moment.command, moment.player, explorer.states(before.node))
            found = before._replace(node=explorer.nodes_of(states))
            fits = explorer.menus(found.node) == self._menu_of(moment)
        else:
            assert moment.previous
            results = explorer.after(before.node, moment.previous.menu.index(moment.beats[0].choice))
            found = Situations(
                before.case[results.place], results.target, before.weight[results.place] * results.odds
            )
            fits = (results.look == self._look_of(moment)) & (results.target >= len(world.endings))
        if not fits.any():
            raise LimitError(
                "An intervention has made happen what the story can't, so nothing fits what was shown."
            )
        found = found.take(fits)
        _, firsts, places = np.unique(
            found.node.astype(np.int64) << 32 | found.case, return_index=True, return_inverse=True
        )
        return found.take(firsts)._replace(weight=np.bincount(places, found.weight) / found.weight.sum())

    def _look_of(self, moment: Moment) -> Array:
        trail = np.zeros(1, np.int32)
        for happening in moment.happenings:
            trail = self._observer.record(happening.event, trail)
        return self.eyes.looks(trail, self._menu_of(moment), opening=moment.previous is None)

    def _menu_of(self, moment: Moment) -> Array:
        return self.eyes.menus(np.zeros(len(moment.menu), int), np.array(moment.menu, int), 1)
