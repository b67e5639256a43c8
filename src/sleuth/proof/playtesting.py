"""Check a sample of a story's games, played by a bot, and estimate how common each thing is."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sleuth.detection.bots import CuriousBot, DetectiveBot, RandomBot
from sleuth.detection.sampling import Games
from sleuth.errors import SleuthError
from sleuth.graph.expansion import Search
from sleuth.proof.estimates import Estimate, Sample
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.reports import Report, verify
from sleuth.proof.survey import Survey, Surveyed
from sleuth.sim.arrays import Array
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.trails import paired, unpaired
from sleuth.story.performance import Performance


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
