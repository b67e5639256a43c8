"""Walk the story graph. Each step is really played, beside the game, so the game can go on from it."""

from typing import TYPE_CHECKING

import numpy as np

from sleuth.console.reports.vista import Vista, Way
from sleuth.errors import SleuthError
from sleuth.story.accounts import account
from sleuth.story.commands import Intervention
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Move, every_result, reenact

if TYPE_CHECKING:
    from sleuth.graph.atlas import Atlas

_RESULTS_DESCRIBED, _LONGEST_LABEL = 12, 70


class Walk:
    """It stands at a `moment` or, with a `choice` made there, among the results that chance may give it."""

    def __init__(self, atlas: "Atlas", performance: Performance, start: Moment) -> None:
        self.atlas, self._performance, self.start = atlas, performance, start
        self.moment: Moment = start
        self.choice: int | None = None

    @property
    def node(self) -> int:
        node = self.atlas.node_of(self.moment)
        assert node is not None, "a walk takes only the graph's own transitions"
        return node

    def follow(self, number: int) -> None:
        """A way on, counted from 0."""
        moment, choice, node = self.moment, self.choice, self.node
        count = len(moment.menu if choice is None else self.atlas.results(node, choice).target)
        if not 0 <= number < count:
            raise SleuthError(f"Give a number from 1 to {count}." if count else "The story is over here.")
        if choice is None:
            choice, number = moment.menu[number], 0
            if not (results := len(self.atlas.results(node, choice).target)):
                raise SleuthError("That was not explored. `@graph play` and then `@graph` expands from here.")
            if results > 1:
                self.choice = choice
                return
        self._go(moment, [Move(choice, number)])

    def back(self) -> None:
        if self.choice is None and (last := self.moment.turns[-1:]):
            before = next(
                each for each in last[0].past() if each is not last[0] and not self._is_steering(each)
            )
            self.moment = before if self.atlas.node_of(before) is not None else self.moment
        self.choice = None

    def go_to(self, node: int) -> None:
        """From here if it can be reached, and else from where the graph starts."""
        atlas = self.atlas
        for moment in (self.moment, atlas.root):
            if (origin := atlas.node_of(moment)) is not None and (
                moves := atlas.way(origin, node)
            ) is not None:
                self._go(moment, moves)
                return
        raise SleuthError(
            "Nothing in this graph leads there." + " It is incomplete." * (not atlas.graph.complete)
        )

    def vista(self) -> Vista:
        atlas, moment, node = self.atlas, self.moment, self.node
        turns = moment.turns
        steps = [each.commanded for each in turns[self.start.turn :]]
        if self.start not in moment.past():
            steps = ["(another branch)", *(each.commanded for each in turns)]
        if self.choice is None:
            here = atlas.prospect(np.array([node]), np.ones(1))
            ahead = {each: atlas.results(node, each) for each in moment.menu}
            ways = [
                Way(
                    moment.wording.command(choice, moment.player) + " (chance)" * (len(each.odds) > 1),
                    atlas.prospect(each.target, each.odds),
                )
                for choice, each in ahead.items()
            ]
        else:
            results, played = (
                atlas.results(node, self.choice),
                iter(every_result(self._performance, moment, self.choice)),
            )
            here, steps = (
                atlas.prospect(results.target, results.odds),
                [*steps, moment.wording.command(self.choice, moment.player)],
            )
            ways = [
                Way(
                    _luck(next(played)) if n < _RESULTS_DESCRIBED else "…",
                    atlas.prospect(results.target[[n]], np.ones(1)),
                    odds,
                )
                for n, odds in enumerate(results.odds.tolist())
            ]
        return Vista(moment, self.choice, steps, node, here, ways, atlas.graph.states, atlas.graph.stopped)

    def _is_steering(self, moment: Moment) -> bool:
        """It only fixes the luck of the step after it."""
        return moment is not self.start and bool(moment.command and moment.command.is_a(Intervention.FORCE))

    def _go(self, moment: Moment, moves: list[Move]) -> None:
        self.moment, self.choice = reenact(self._performance, moment, moves), None


def _luck(moment: Moment) -> str:
    told = " ".join(account(moment, each) for each in moment.happenings if each.was_chancy)
    return told if len(told) <= _LONGEST_LABEL else f"{told[:_LONGEST_LABEL]}…"
