"""Fair play: whether the solution can be deduced from what the player is shown, on every branch."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from sleuth.detection.outlook import Outlook
from sleuth.errors import LimitError
from sleuth.graph.expansion import Search
from sleuth.graph.finding import played
from sleuth.graph.prospects import chance_of, reaching
from sleuth.graph.routes import Route, route_through, route_to, route_within
from sleuth.graph.storygraph import StoryGraph
from sleuth.graph.telling import Telling
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.proof.lies import unanswerable_lies
from sleuth.sim.arrays import Array
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import counted, listed, spelled

# A situation and its transitions take several times the memory of a state.
_DEFAULT_SITUATIONS = 3_000_000
_GIVEN_AWAY_BY = 1
_LISTED = 3

Wins = Literal["deduced", "either", "guessed", "none"]


class Case(NamedTuple):
    """After `deducible`, the shortest such, one solution fits. `chance` is the best strategy's."""

    case: dict[str, str]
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
        self._lived = lived = outlook.lived
        self._cases, self._spot = outlook.knowledge.situations.case, self._world.cast.mystery_spot
        self._can_win = reaching(lived, lived.is_win) if lived.is_win.any() else ~lived.is_ending
        self._solved = outlook.is_settled & outlook.throughout(self._can_win)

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
                self._played(route_to(lived, earliest[number])) if number in earliest else None,
                names.get(tuple(number in each for each in ways), "none"),
                None,
            )
            for number, case in enumerate(lived.cases)
        ]
        is_fair, is_mystery = outlook.is_sure_of(self._solved), len(outlook.spelled) > 1
        findings = [
            *([] if is_fair else [self._unfairness()]),
            *(self._giveaways(reports) if is_mystery else []),
            *self._guesses(deduced, guessed),
            *unanswerable_lies(outlook, self._performance),
        ]
        always_wins = outlook.is_sure_of(lived.is_win)
        return FairPlay(
            world.cast.mystery, len(outlook.spelled), is_fair, always_wins, None, reports, findings
        )

    def best_chances(self, search: Search) -> Array:
        """By case. How likely each situation is now matters, so more beliefs are told apart."""
        outlook = Outlook(self._outlook.telling, search, weighted=True)
        lived, taken = outlook.lived, outlook.best_moves(outlook.beliefs.is_win)
        chances: Array = np.maximum(
            lived.is_win, chance_of(lived, lived.is_win[lived.transitions.target], taken)
        )[lived.openings.target]
        return chances

    def _unfairness(self) -> Finding:
        """Follow the strategy that tries hardest to deduce, up to where it has to choose blind or give up."""
        outlook, lived, subject = self._outlook, self._lived, ", ".join(self._world.cast.mystery)
        beliefs, targets = outlook.beliefs, lived.transitions.target
        prizes = self._solved[outlook.knowledge.firsts] + beliefs.is_win / 1000
        taken = outlook.best_moves(prizes)
        in_doubt = ~outlook.is_settled & ~lived.is_ending
        taken &= in_doubt[lived.sources]
        fatal = taken & (lived.is_ending | ~self._can_win)[targets]
        losing = fatal & ~lived.is_win[targets]
        hopeless = in_doubt & ~reaching(lived, self._solved)
        for ends in (
            *(np.isin(np.arange(lived.nodes), lived.sources[each]) for each in (losing, fatal)),
            hopeless,
            in_doubt,
        ):
            if route := route_within(lived, taken, ends):
                break
        else:
            game = self._played(Route(int(np.argmin(self._solved[lived.openings.target])), []))
            return Finding(
                Flaw.UNFAIR,
                subject,
                self._spot,
                "This case can't be won, though its solution is plain.",
                (game,),
            )
        situation = (
            lived.transitions.target[route.transitions[-1]]
            if route.transitions
            else lived.openings.target[route.opening]
        )
        members = np.array(outlook.knowledge.members(outlook.knowledge.belief_of[situation]))
        others = members[outlook.solutions[self._cases[members]] != outlook.solutions[self._cases[situation]]]
        other = max(others.tolist(), key=lambda each: self._fate(each, taken).startswith("wins"))
        games = self._played(route), self._played(outlook.look_alike(route, other))
        solutions = " and ".join(
            spelled(outlook.spelled[outlook.solutions[self._cases[each]]]) for each in (situation, other)
        )
        message = "No strategy is sure to deduce the solution in time."
        message += f" These two playthroughs look the same, and have {solutions}."
        if len(move := _moves(lived, situation, taken)):
            command = games[0].moment.wording.command(
                int(lived.transitions.choice[move[0]]), self._world.player
            )
            fates = [self._fate(each, taken) for each in (situation, other)]
            both = (
                f"{fates[0]} in both"
                if fates[0] == fates[1]
                else f"{fates[0]} in the first, and {fates[1]} in the second"
            )
            message += f" The best next move, “{command}”, {both}."
        else:
            message += " Nothing that the player can do from here tells them apart while a win is left."
        return Finding(Flaw.UNFAIR, subject, self._spot, message, games)

    def _fate(self, situation: int, taken: Array) -> str:
        lived = self._lived
        targets = lived.transitions.target[_moves(lived, situation, taken)]
        if lived.is_win[targets].all():
            return "wins by a guess"
        lost = ~self._can_win[targets]
        if lost.any():
            return (
                ("loses" if lived.is_ending[targets].all() else "leaves no win") if lost.all() else "may lose"
            )
        return "may win by a guess" if lived.is_win[targets].any() else "goes on"

    def _giveaways(self, cases: list[Case]) -> Iterator[Finding]:
        early = [
            each.deducible
            for each in cases
            if each.deducible and each.deducible.moment.turn <= _GIVEN_AWAY_BY
        ]
        if early:
            game = min(early, key=lambda each: each.moment.turn)
            when = "after one move" if game.moment.turn else "at the very start"
            message = f"Only one solution fits what has been shown {when}."
            message += f" That can come by turn 1 in {len(early)} of {counted(len(cases), 'case')}."
            yield Finding(
                Flaw.GIVEAWAY, game.moment.wording.case(game.moment.case), self._spot, message, (game,)
            )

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


def _moves(lived: StoryGraph, situation: int, taken: Array) -> Array:
    run = np.arange(lived.offsets[situation], lived.offsets[situation + 1])
    moves: Array = run[taken[run]]
    return moves
