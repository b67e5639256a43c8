"""Put all the checks together, for a whole story or for a sample of its games."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from sleuth.detection.bots import CuriousBot, DetectiveBot, RandomBot
from sleuth.detection.sampling import Games
from sleuth.errors import SleuthError
from sleuth.graph.expansion import Search
from sleuth.proof import conduct, traps
from sleuth.proof.conduct import Interventions
from sleuth.proof.coverage import Coverage, coverage_of, unused
from sleuth.proof.expectations import Verdict, verdicts
from sleuth.proof.fairness import FairPlay
from sleuth.proof.findings import Finding, Flaw
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.survey import Survey, Surveyed
from sleuth.sim.arrays import Array
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.trails import paired, unpaired
from sleuth.story.performance import Performance
from sleuth.world.model import World

# The normal deviate of a 95% interval.
_Z = 1.959964


class Estimate(NamedTuple):
    """So many of so many games. `low` and `high` bound Wilson's 95% interval for the true share."""

    games: int
    share: float
    low: float
    high: float

    @staticmethod
    def of(count: int, games: int) -> "Estimate":
        centre = (count + _Z**2 / 2) / (games + _Z**2)
        margin = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
        return Estimate(
            count, count / games, centre - margin if count else 0.0, centre + margin if count < games else 1.0
        )


class Sample(NamedTuple):
    """`uses` is by mark, and `cases` has the share won of each case's games."""

    bot: str
    lookahead: int
    seeds: Sequence[int]
    turns: int
    unfinished: Estimate
    endings: dict[str, Estimate]
    cases: list[tuple[dict[str, str], Estimate]]
    constraints: dict[str, Estimate]
    uses: dict[int, Estimate]


@dataclass(frozen=True)
class Report:
    """Errors come first among the `findings`. If the search was `stopped`, there may be others."""

    world: World
    states: int
    transitions: int
    stopped: str | None
    findings: list[Finding] = field(repr=False)
    expectations: list[Verdict] = field(repr=False)
    coverage: Coverage = field(repr=False)
    constraints: dict[str, Interventions]
    fair_play: FairPlay | None = None
    sample: Sample | None = None

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.severity == "error"]

    @property
    def verdict(self) -> Literal["pass", "fail", "unknown"]:
        """A sample's pass proves nothing."""
        return "unknown" if self.stopped else "fail" if self.errors else "pass"


def verify(inquiry: Inquiry, fair_play: FairPlay | None = None) -> Report:
    graph, coverage, trapped = inquiry.graph, coverage_of(inquiry), traps.is_trapped(inquiry.graph)
    expectations, stopped = verdicts(inquiry, trapped), None if inquiry.is_sample else graph.stopped
    findings = [
        *traps.traps(inquiry, trapped),
        *traps.points_of_no_return(inquiry, trapped),
        *filter(None, (each.finding for each in expectations)),
        *conduct.misdirections(inquiry),
        *conduct.habits(inquiry),
        *([] if stopped else unused(inquiry, coverage)),
        *(fair_play.findings if fair_play else []),
    ]
    return Report(
        world=inquiry.world,
        states=graph.states,
        transitions=len(graph.transitions.target),
        stopped=stopped or (fair_play.stopped if fair_play else None),
        findings=sorted(findings, key=lambda each: list(Flaw).index(each.kind)),
        expectations=expectations,
        coverage=coverage,
        constraints=conduct.interventions(inquiry),
        fair_play=fair_play,
    )


def playtest(
    performance: Performance,
    search: Search,
    bot: str,
    seeds: Sequence[int],
    turns: int,
    lookahead: int | None,
) -> Report:
    world, cases = performance.world, performance.cases
    whole, survey = Layout(world), Survey(world, counted=True)
    bots: dict[str, Callable[[], RandomBot]] = {
        "random": lambda: RandomBot(seeds[0]),
        "curious": lambda: CuriousBot(seeds[0]),
        "detective": lambda: DetectiveBot(seeds[0], whole, cases, search.planner, lookahead),
    }
    if bot not in bots:
        raise SleuthError(f"There is no bot called `{bot}`; the bots are {', '.join(bots)}.")
    games = Games(whole, cases, seeds, player := bots[bot](), search, survey.audience())
    graph = (surveyed := survey.of(games.play(turns))).graph
    last, dealt = graph.openings.target.copy(), graph.openings.choice
    last[games.owners] = graph.transitions.target
    wins, played = (
        np.bincount(dealt, each, len(cases)).astype(int).tolist() for each in (graph.is_win[last], None)
    )
    report = verify(Inquiry(surveyed, search, performance))
    sample = Sample(
        bot=bot,
        lookahead=player.lookahead,
        seeds=seeds,
        turns=turns,
        unfinished=Estimate.of(int(graph.is_unexplored.sum()), len(seeds)),
        endings={
            each.name: Estimate.of(int((last == n).sum()), len(seeds)) for n, each in enumerate(world.endings)
        },
        cases=[
            (world.spell(world.cast.parameters, case), Estimate.of(wins[n], played[n]))
            for n, case in enumerate(cases)
            if played[n]
        ],
        constraints={
            name: Estimate.of(round((each.share or 0) * len(seeds)), len(seeds))
            for name, each in report.constraints.items()
        },
        uses={
            mark: Estimate.of(count, len(seeds)) for mark, count in enumerate(_uses(surveyed, games.owners))
        },
    )
    return replace(report, sample=sample)


def _uses(surveyed: Surveyed, owners: Array) -> list[int]:
    """By mark of use, the games that have it."""
    graph, (earlier, marks), seen = surveyed.graph, surveyed.tree, Numbering(1)
    games = np.append(np.arange(len(graph.openings.trail)), owners)
    trails = np.append(graph.openings.trail, graph.transitions.trail)
    while len(games := games[trails > 0]):
        places = trails[trails > 0] - 1
        is_use, trails = marks[places] < surveyed.marks.uses, earlier[places]
        seen.add(paired(games[is_use], marks[places[is_use]]))
    counts: list[int] = np.bincount(unpaired(seen.keys)[1], minlength=surveyed.marks.uses).tolist()
    return counts
