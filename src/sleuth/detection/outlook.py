"""Every belief that a player can come to in a whole story, and what one strategy can be sure of."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from sleuth.detection.knowledge import Knowledge, Results, Situations, solutions_of
from sleuth.graph.expansion import Progress, Search
from sleuth.graph.prospects import best_play, reaching
from sleuth.graph.routes import Route
from sleuth.graph.telling import Tale, Telling
from sleuth.sim.arrays import Array
from sleuth.story.looks import Looks


class Outlook:
    """`lived` is the graph of situations, and `beliefs` of beliefs. Too many raise LimitError.

    Weighted beliefs may have no end, as when a doubtful sign can be sought again, so they go only to a depth.
    """

    def __init__(self, telling: Telling, search: Search, *, weighted_to: int | None = None) -> None:
        story, ahead = telling.graph, telling.graph.transitions
        menus = Looks(telling.narrator).menus(ahead.choice[story.menu_items], story.menus)
        looks = _looks(telling.tales) << 32

        def results(nodes: Array) -> Results:
            places, rows = story.leaving(nodes)
            found = ahead.take(rows)
            return Results(
                places,
                found.choice,
                looks[found.trail] | menus[found.target],
                found.target,
                found.odds,
                found.trail,
            )

        starts = story.openings
        start = Situations(starts.choice, starts.target, np.full(len(story.cases), 1 / len(story.cases)))
        self.knowledge = knowledge = Knowledge(
            story.world,
            story.cases,
            results,
            start,
            looks[starts.trail] | menus[starts.target],
            weighted=bool(weighted_to),
        )
        while not knowledge.is_whole and knowledge.depth != weighted_to:
            before = len(knowledge.belief_of)
            knowledge.grow()
            search.on_progress(
                Progress(
                    knowledge.depth, before, len(knowledge.belief_of), 0, "situations weighed for fair play"
                )
            )
            search.check_limit(len(knowledge.belief_of))
        self.telling, self.beliefs, (self.lived, self._alike) = (
            telling,
            knowledge.beliefs(),
            knowledge.lived(),
        )
        self.solutions, self.spelled = solutions_of(story.world, story.cases)

    @cached_property
    def is_settled(self) -> Array:
        """By situation: only one solution fits what has been shown."""
        settled: Array = self.knowledge.is_settled(self.solutions)[self.knowledge.belief_of]
        return settled

    @cached_property
    def can_win(self) -> Array:
        """By situation. In a story with no winning ending, it is enough that it goes on."""
        lived = self.lived
        return reaching(lived, lived.is_win) if lived.is_win.any() else ~(lived.is_ending | lived.is_dead_end)

    @cached_property
    def is_solved(self) -> Array:
        """By situation: only one solution fits, and it is not too late."""
        solved: Array = self.is_settled & self.throughout(self.can_win)
        return solved

    def throughout(self, holds: Array) -> Array:
        """By situation: something holds of all that look like it."""
        everywhere: Array = np.logical_and.reduceat(holds, self.knowledge.firsts)[self.knowledge.belief_of]
        return everywhere

    def is_sure_of(self, goals: Array) -> bool:
        """One strategy comes to one of these situations with probability 1, from every opening."""
        lived, hopeful = self.lived, np.ones(self.lived.nodes, bool)
        while True:
            # A choice is unsafe if, in any situation that looks the same, it may end all hope.
            unsafe = np.bincount(self._items, ~hopeful[lived.transitions.target]) > 0
            still = self.throughout(reaching(lived, goals, ~unsafe[self._items]))
            if not still[lived.openings.target].all() or np.array_equal(still, hopeful):
                return bool(still[lived.openings.target].all())
            hopeful = still

    def best_moves(self, prizes: Array) -> Array:
        """By transition of a situation: the best strategy for some prizes, which are by belief, takes it."""
        chosen = best_play(self.beliefs, prizes).first_transition[self.knowledge.belief_of]
        taken: Array = self.beliefs.menu_items[self._items] == chosen[self.lived.sources]
        return taken

    def rivals(self, situation: int) -> list[int]:
        """Those that look like it, and have another solution."""
        solutions, members = (
            self.solutions[self.knowledge.situations.case],
            self.knowledge.members(self.knowledge.belief_of[situation]),
        )
        return [each for each in members if solutions[each] != solutions[situation]]

    def otherwise(self, route: Route) -> Route:
        """For a route whose last step rules out another solution, how that step goes with that solution."""
        lived = self.lived
        if not route.transitions:
            return Route(int(np.argmax(self.solutions != self.solutions[route.opening])), [])
        *before, last = route.transitions
        rival = self.rivals(int(lived.sources[last]))[0]
        opening, alike = self.look_alike(Route(route.opening, before), rival)
        ahead = lived.ways_from(rival)
        return Route(opening, [*alike, int(ahead[self._items[ahead] == self._items[last]][0])])

    def look_alike(self, route: Route, situation: int) -> Route:
        """The route that looks the same as one given, and ends in another situation of the same belief."""
        lived, backwards = self.lived, []
        for transition in reversed(route.transitions):
            members = self.knowledge.members(self.knowledge.belief_of[lived.sources[transition]])
            run = slice(lived.offsets[members.start], lived.offsets[members.stop])
            fits = (self._alike[run] == self._alike[transition]) & (
                lived.transitions.target[run] == situation
            )
            backwards.append(int(run.start + fits.argmax()))
            situation = int(lived.sources[backwards[-1]])
        return Route(int(np.argmax(lived.openings.target == situation)), backwards[::-1])

    @cached_property
    def _items(self) -> Array:
        """For each transition of a situation, its choice's place among the menu items of all beliefs."""
        return np.searchsorted(self.beliefs.menu_items, self._alike, side="right") - 1


def _looks(tales: list[Tale]) -> Array:
    """Texts that differ may yet share a variant. Where that is the one shown, they too look alike."""
    unvaried, worded = np.array([each.looks for each in tales]).T
    size = max(unvaried.max(), worded.max()) + 1
    links = sparse.csr_array((np.ones(len(tales)), (unvaried, worded)), shape=(size, size))
    return csgraph.connected_components(links, directed=False)[1].astype(np.int64)[unvaried]
