"""How choices turn out, and how that looks to the player, for only the states that are asked about."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sleuth.detection.knowledge import Results, Situations
from sleuth.graph.audience import Audience, Interest
from sleuth.graph.companies import Company, batch_size, company_of
from sleuth.graph.storygraph import spans
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.layout import Layout
from sleuth.sim.turn import Simulation
from sleuth.story.looks import NO_MENU, Looks
from sleuth.story.narration import Narrator
from sleuth.story.observation import Observations
from sleuth.world.model import Binding, World

_NONE = np.empty(0, int)
_NO_RESULTS = Results(_NONE, _NONE, _NONE, _NONE, np.empty(0), _NONE)


class Eyes:
    """Numbers what the player is shown, in the same way whatever the layout."""

    def __init__(self, world: World) -> None:
        self.observations, self._looks = Observations(world), (looks := Looks(Narrator(world)))
        interest = Interest(self.observations.observed(), prose=True, in_haste=True)
        self.audience = Audience(interest, self.observations.recorder)
        self._look = cache(
            lambda trail, opening: looks.number(
                looks.gist(self.observations.glimpses(trail), opening=opening)
            )
        )

    def menus(self, columns: Array, choices: Array, size: int) -> Array:
        return self._looks.menus(choices, np.bincount(columns, minlength=size))

    def looks(self, trails: Array, menus: Array, *, opening: bool = False) -> Array:
        distinct, places = np.unique(trails, return_inverse=True)
        known = np.array([self._look(each, opening) for each in distinct.tolist()], np.int64)
        looks: Array = known[places] << 32 | menus
        return looks


def opened(whole: Layout, cases: Sequence[Binding], planner: Planner, eyes: Eyes) -> Branches:
    simulation, recorder, size = (
        Simulation(whole, planner),
        eyes.observations.recorder(whole),
        batch_size(whole),
    )
    return Branches.join(
        [simulation.start(cases[n : n + size], recorder) for n in range(0, len(cases), size)]
    )


class Explorer:
    """Its nodes are the endings, then its states. Given `roots`, it keeps only what bears on their future."""

    def __init__(self, whole: Layout, planner: Planner, eyes: Eyes, roots: States | None = None) -> None:
        self._whole, self._eyes, self._endings = whole, eyes, len(whole.world.endings)
        audience = eyes.audience
        self._company = (
            Company(whole, planner, audience)
            if roots is None
            else company_of(whole, roots, planner, audience)
        )
        # By node: its menu's number, and its run of the results that are known.
        self._menus, self._starts, self._counts = (np.full(self._endings, each) for each in (NO_MENU, 0, 0))
        self._known = _NO_RESULTS

    @property
    def width(self) -> int:
        """The values in one state, which is a fair measure of what a turn costs."""
        return max(1, self._company.layout.stored)

    def nodes_of(self, states: States) -> Array:
        """For states in the whole layout."""
        return self._nodes(self._company.layout.adopt(states, self._whole), np.arange(states.shape[1]))

    def states(self, nodes: Array) -> States:
        return self._company.known.states(nodes - self._endings)

    def menus(self, nodes: Array) -> Array:
        menus: Array = self._menus[nodes]
        return menus

    def opening(self, starts: Branches) -> tuple[Situations, Array]:
        """Every case, and how it looks."""
        cases = np.arange(len(starts.ending))
        nodes = np.where(starts.ending < self._endings, starts.ending, self.nodes_of(starts.states))
        looks = self._eyes.looks(starts.trail, self._menus[nodes], opening=True)
        return Situations(cases, nodes, np.full(len(cases), 1 / len(cases))), looks

    def after(self, nodes: Array, pick: int) -> Results:
        """Of the choice at one place on the menu."""
        columns, choices = self._company.simulation.menu(self.states(nodes))
        everyone = np.arange(len(nodes))
        return self._outcomes(nodes, everyone, choices[np.searchsorted(columns, everyone) + pick])

    def results(self, nodes: Array) -> Results:
        """Of every choice."""
        fresh, size, parts = (
            np.unique(nodes[self._starts[nodes] < 0]),
            batch_size(self._company.layout),
            [self._known],
        )
        stored = len(self._known.place)
        for some in (fresh[first : first + size] for first in range(0, len(fresh), size)):
            parts.append(found := self._outcomes(some, *self._company.simulation.menu(self.states(some))))
            self._counts[some] = counts = np.bincount(found.place, minlength=len(some))
            self._starts[some], stored = stored + np.cumsum(counts) - counts, stored + len(found.place)
        if len(fresh):
            self._known = Results(*map(np.concatenate, zip(*parts, strict=True)))
        places, rows = spans(self._starts[nodes], self._counts[nodes])
        return Results(places, *(each[rows] for each in self._known[1:]))

    def _outcomes(self, nodes: Array, columns: Array, choices: Array) -> Results:
        parts = [_NO_RESULTS]
        for run, branches in self._company.turns(self.states(nodes), nodes, columns, choices):
            targets, going_on = branches.ending.astype(int), (branches.ending == self._endings).nonzero()[0]
            targets[going_on] = self._nodes(branches.states, going_on)
            order = np.argsort(branches.origin, kind="stable")
            origins, targets, trails = branches.origin[order], targets[order], branches.trail[order]
            looks = self._eyes.looks(trails, self._menus[targets])
            parts.append(
                Results(
                    columns[run][origins], choices[run][origins], looks, targets, branches.odds[order], trails
                )
            )
        return Results(*map(np.concatenate, zip(*parts, strict=True)))

    def _nodes(self, states: States, columns: Array) -> Array:
        numbers, fresh = self._company.known.add(states, columns)
        if count := len(fresh):
            menus = self._eyes.menus(
                *self._company.simulation.menu(states.take(columns[fresh], axis=1)), count
            )
            self._menus, self._starts = (
                np.append(self._menus, menus),
                np.append(self._starts, np.full(count, -1)),
            )
            self._counts = np.append(self._counts, np.zeros(count, int))
        return numbers + self._endings
