"""Prove or refute the author's `expect` entries."""

from typing import Literal, NamedTuple

from sleuth.graph.prospects import reaching
from sleuth.graph.routes import Route, first_route, route_matching
from sleuth.proof.findings import Finding, Flaw
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.marks import Sign
from sleuth.sim.arrays import Array
from sleuth.story.reenacting import Playthrough
from sleuth.world.model import Expectation, Mode, conjoined

_FAILURES = {
    Mode.POSSIBLY: "no playthrough makes `{}` true",
    Mode.NEVER: "here `{}` is true",
    Mode.EVENTUALLY: "this playthrough never makes `{}` true",
    Mode.BEFORE: "here `{1}` is true, and `{0}` has not been so before",
}


class Verdict(NamedTuple):
    """The playthrough is an example of what is possible, or else a counterexample."""

    expectation: Expectation
    result: Literal["holds", "fails", "unknown"]
    playthrough: Playthrough | None

    @property
    def finding(self) -> Finding | None:
        expected = self.expectation
        if self.result != "fails":
            return None
        message = (
            f"`{expected.name}` fails: {_FAILURES[expected.mode].format(*map(conjoined, expected.written))}."
        )
        games = (self.playthrough,) if self.playthrough else ()
        return Finding(Flaw.EXPECTATION, expected.name, expected.spot, message, games)


def verdicts(inquiry: Inquiry, trapped: Array) -> list[Verdict]:
    found = []
    for number, expected in enumerate(inquiry.world.expectations):
        is_sought = expected.mode is Mode.POSSIBLY
        if route := _witness(inquiry, number, expected.mode, trapped):
            found.append(
                Verdict(expected, "holds" if is_sought else "fails", _shown(inquiry, expected, route))
            )
        elif inquiry.graph.complete:
            found.append(Verdict(expected, "fails" if is_sought else "holds", None))
        else:
            found.append(Verdict(expected, "unknown", None))
    return found


def _witness(inquiry: Inquiry, number: int, mode: Mode, trapped: Array) -> Route | None:
    graph, (symbols, runs) = inquiry.graph, inquiry.surveyed.only((Sign.HELD, number))
    if mode is Mode.BEFORE:
        return route_matching(graph, symbols, lambda _, n: (runs[n][0].about[1] or None) if n else 0, 0, 1)
    if mode is not Mode.EVENTUALLY:
        return first_route(graph, symbols > 0)
    # To wander is no counterexample, but to be caught in a loop in which it can't come true is.
    within_reach = graph.sources_of(symbols[graph.transitions.trail] > 0)
    hopeless = trapped & ~reaching(graph, within_reach) if trapped.any() else trapped
    ends = graph.is_ending | graph.is_dead_end | hopeless
    return route_matching(graph, symbols, lambda _, n: None if n else 0, 0, 0, ends)


def _shown(inquiry: Inquiry, expected: Expectation, route: Route) -> Playthrough:
    game, probe, condition = inquiry.played(route), inquiry.performance.probe, expected.conditions[-1]
    holding = [each for each in game.moment.beats if probe.holds(condition, each.after)]
    shown = holding[:1] if expected.mode is Mode.BEFORE else holding
    return game.paused_after(lambda beat: beat in shown)
