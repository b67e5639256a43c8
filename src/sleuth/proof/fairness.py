"""Fair play: whether the solution can be deduced from what the player is shown, on every branch."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from sleuth.detection.outlook import Outlook
from sleuth.errors import LimitError
from sleuth.graph.expansion import Search
from sleuth.graph.prospects import best_play, win_chances
from sleuth.graph.routes import Route, played, route_through, route_to
from sleuth.graph.telling import Telling
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.proof.lies import unanswerable_lies
from sleuth.proof.unfairness import Unfairness
from sleuth.sim.arrays import Array
from sleuth.story.differences import contrast
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import counted, listed, percent, spelled

# A situation and its transitions take several times the memory of a state.
_DEFAULT_SITUATIONS = 3_000_000
_GIVEN_AWAY_BY = 1
_LISTED, _CASES_PLAYED = 3, 100
_MORE_MOVES, _NEAR_ENOUGH = 200, 1e-6

Wins = Literal["deduced", "either", "guessed", "none"]


class Case(NamedTuple):
    """One solution fits after the `earliest` moves, as in `deducible`. `chance` is the best strategy's."""

    case: dict[str, str]
    earliest: int | None
    deducible: Playthrough | None
    wins: Wins
    chance: float | None


@dataclass(frozen=True)
class FairPlay:
    """What is None is unknown, because the search was `stopped`."""

    mystery: tuple[str, ...]
    solutions: int | None = None
    fair: bool | None = None
    always_wins: bool | None = None
    chance: float | None = None
    cases: list[Case] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    stopped: str | None = None


def fair_play(telling: Telling, search: Search, performance: Performance) -> FairPlay:
    report = FairPlay(telling.world.cast.mystery, stopped=telling.graph.stopped)
    search = replace(search, default_states=min(search.default_states, _DEFAULT_SITUATIONS))
    try:
        if not report.stopped:
            report = (trial := _Trial(Outlook(telling, search), performance)).report()
            chances = np.ones(len(report.cases)) if report.always_wins else trial.best_chances(search)
            cases = [
                each._replace(chance=float(chance))
                for each, chance in zip(report.cases, chances, strict=True)
            ]
            report = replace(report, chance=float(chances.mean()), cases=cases)
    except LimitError as error:
        return replace(report, stopped=str(error))
    return report


class _Trial:
    def __init__(self, outlook: Outlook, performance: Performance) -> None:
        self._outlook, self._performance, self._world = outlook, performance, outlook.telling.world
        self._lived = outlook.lived
        self._cases, self._spot = outlook.knowledge.situations.case, self._world.cast.mystery_spot

    def report(self) -> FairPlay:
        outlook, lived, world = self._outlook, self._lived, self._world
        settled = outlook.is_settled.nonzero()[0]
        cases, firsts = np.unique(self._cases[settled], return_index=True)
        earliest = dict(zip(cases.tolist(), settled[firsts].tolist(), strict=True))
        winning = lived.is_win[lived.transitions.target].nonzero()[0]
        deduced, guessed = (
            winning[outlook.is_settled[lived.sources[winning]] == each] for each in (True, False)
        )
        ways = [set(self._cases[lived.sources[each]].tolist()) for each in (deduced, guessed)]
        names: dict[tuple[bool, ...], Wins] = {
            (True, False): "deduced",
            (True, True): "either",
            (False, True): "guessed",
        }
        reports = [
            Case(
                world.spell(world.cast.parameters, case),
                int(lived.depths[earliest[number]]) if number in earliest else None,
                self._played(route_to(lived, earliest[number]))
                if number in earliest and number < _CASES_PLAYED
                else None,
                names.get(tuple(number in each for each in ways), "none"),
                None,
            )
            for number, case in enumerate(lived.cases)
        ]
        is_fair, is_mystery = outlook.is_sure_of(outlook.is_solved), len(outlook.spelled) > 1
        findings = [
            *([] if is_fair else [Unfairness(outlook, self._performance).finding()]),
            *(self._giveaways(list(earliest.values())) if is_mystery else []),
            *self._guesses(deduced, guessed),
            *unanswerable_lies(outlook, self._performance),
        ]
        always_wins = outlook.is_sure_of(lived.is_win)
        return FairPlay(
            world.cast.mystery, len(outlook.spelled), is_fair, always_wins, None, reports, findings
        )

    def best_chances(self, search: Search) -> Array:
        """By case. How likely each situation is now matters, so more beliefs are told apart."""
        story, depth = self._outlook.telling, 2 * self._outlook.knowledge.depth + _MORE_MOVES
        outlook = Outlook(story, search, weighted_to=depth)
        lived, beliefs, taken = outlook.lived, outlook.beliefs, outlook.best_moves(outlook.beliefs.is_win)
        if not beliefs.complete:
            # Beyond that depth, nobody does better than a player who sees everything.
            _, nodes, weights = outlook.knowledge.situations
            seeing = best_play(story.graph, story.graph.is_win).worth[nodes] * weights
            beyond = np.bincount(outlook.knowledge.belief_of, seeing) * beliefs.is_unexplored
            low, high = (
                best_play(beliefs, beliefs.is_win + each).worth[beliefs.openings.target].mean()
                for each in (0, beyond)
            )
            if high - low > _NEAR_ENOUGH:
                bounds = f"between {percent(low)} and {percent(high)}"
                raise LimitError(f"Stopped at {depth} moves, with the best chance of a win {bounds}")
        chances: Array = win_chances(lived, taken)[lived.openings.target]
        return chances

    def _giveaways(self, earliest: list[int]) -> Iterator[Finding]:
        lived = self._lived
        if not (early := [each for each in earliest if lived.depths[each] <= _GIVEN_AWAY_BY]):
            return
        route = route_to(lived, min(early))
        game, other = self._played(route), self._played(self._outlook.otherwise(route))
        when = "after one move" if route.transitions else "at the very start"
        message = (
            f"In {len(early)} of {counted(len(lived.cases), 'case')}, only one solution may fit by turn 1."
        )
        message += f" Here that is so {when}."
        if lines := contrast(game.moment, other.moment):
            shown = next(
                (f"would be shown “{each[2:]}”" for each in lines if each[0] == "+"),
                f"would not be shown “{lines[0][2:]}”",
            )
            message += f" With {spelled(other.case)}, the player {shown}"
        yield Finding(Flaw.GIVEAWAY, spelled(game.case), self._spot, message, (game,))

    def _guesses(self, deduced: Array, guessed: Array) -> Iterator[Finding]:
        lived, world = self._lived, self._world
        for node, ending in enumerate(world.endings):
            sure, blind = (each[lived.transitions.target[each] == node] for each in (deduced, guessed))
            only = blind[~np.isin(self._cases[lived.sources[blind]], self._cases[lived.sources[sure]])]
            if not len(blind):
                continue
            game = self._played(route_through(lived, int((only if len(only) else blind)[0])))
            kind, message = (
                Flaw.LUCKY_GUESS,
                f"`{ending.name}` can be won while more than one solution still fits.",
            )
            if cases := [
                game.moment.wording.case(lived.cases[each])
                for each in np.unique(self._cases[lived.sources[only]])
            ]:
                which = (
                    "every case"
                    if len(cases) == len(lived.cases)
                    else listed(
                        [*(f"({each})" for each in cases[:_LISTED]), *["others"] * bool(cases[_LISTED:])]
                    )
                )
                kind, message = Flaw.ONLY_A_GUESS, f"In {which}, `{ending.name}` can be won only by a guess."
            yield Finding(kind, ending.name, blamed(world, ending.spot, self._spot), message, (game,))

    def _played(self, route: Route) -> Playthrough:
        return played(self._lived, route, self._performance)
