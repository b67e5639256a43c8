"""The report of `verify` or `playtest`, for people: the findings, then the figures, then the verdict."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sleuth.cli.exhibits import Exhibits, columns, paragraph, section
from sleuth.console.ink import Ink, Part, Tone, ink, line_of, muted
from sleuth.proof.coverage import kind_of
from sleuth.proof.estimates import Estimate, Sample
from sleuth.proof.fairness import Case, FairPlay
from sleuth.proof.findings import Finding, Flaw
from sleuth.proof.reports import Report
from sleuth.story.wording import counted, listed, percent, spelled

_OF_A_KIND, _ROWS = 3, 12
# One slip gives many of these.
_REPETITIVE = (Flaw.DEAD_END, Flaw.LOOP, Flaw.NO_RETURN)
_RESULTS = {"holds": Tone.TRUE, "fails": Tone.FALSE, "unknown": Tone.CHANGED}
_WINS = {
    "deduced": "every win is deduced",
    "either": "a guess can win",
    "guessed": "only a guess wins",
    "none": "no win",
}


def report_lines(report: Report, exhibits: Exhibits, *, whole: bool) -> Iterator[Ink]:
    yield _heading(report)
    for kind, group in groupby(report.findings, lambda each: each.kind):
        findings = list(group)
        shown = findings[:_OF_A_KIND] if kind in _REPETITIVE and not whole else findings
        for finding in shown:
            yield from finding_lines(finding, exhibits)
        if more := len(findings) - len(shown):
            yield muted(f"    … and {more} more of this kind, which --all lists.")
    yield from section("Expectations", [_expectation(report, n) for n in range(len(report.expectations))])
    if sample := report.sample:
        yield from _sample(report, sample, whole=whole)
    else:
        yield from _fair_play(report, whole=whole)
        yield from section("Constraints", _constraints(report))
    counts = report.coverage.counts().items()
    used = ", ".join(f"{kind} {used}/{total}" for kind, (used, total) in counts if total)
    yield from section("Coverage" + " so far" * bool(report.stopped), [[used]] if used else [])
    yield from (ink(), _verdict(report))


def _heading(report: Report) -> Ink:
    title = ink((report.world.title, Tone.HEADING), ": ")
    if sample := report.sample:
        games = f"{counted(len(sample.seeds), 'game')} by the {sample.bot} bot, from seed {sample.seeds[0]}"
        looking = f", looking {counted(sample.lookahead, 'move')} ahead" * bool(sample.lookahead)
        return ink(title, ("A SAMPLE", Tone.CHANGED), f" of {games}{looking}")
    sizes = f"{counted(report.states, 'state')}, {counted(report.transitions, 'transition')}"
    return ink(title, sizes, (" (INCOMPLETE)" * bool(report.stopped), Tone.CHANGED))


def finding_lines(finding: Finding, exhibits: Exhibits) -> Iterator[Ink]:
    tone = Tone.FALSE if finding.severity == "error" else Tone.CHANGED
    yield from (ink(), ink(f"{finding.spot}: ", (finding.severity, tone), ": ", (finding.kind, Tone.HEADING)))
    yield from paragraph(finding.message, 2)
    for game in finding.playthroughs:
        yield from exhibits.lines(game, finding.kind, finding.message)


def _expectation(report: Report, number: int) -> list[Part]:
    expected, result, game = report.expectations[number]
    example = f"in {counted(game.moment.turn, 'move')}" if game else ""
    unrefuted = result == "unknown" and report.sample
    return [("not settled" if unrefuted else result, _RESULTS[result]), expected.name, muted(example)]


def _fair_play(report: Report, *, whole: bool) -> Iterator[Ink]:
    fair, world = report.fair_play, report.world
    if fair is None:
        if world.cast.parameters.types:
            why = "" if world.cast.mystery else " Name what is to be deduced under `mystery` in the cast."
            yield from section("Fair play", [[f"Not checked.{why}"]])
        return
    yield from section(f"Fair play, as to {listed(fair.mystery)}", [[fairness(fair)]])
    if fair.always_wins is not None:
        best = "is unknown" if fair.chance is None else f"wins {percent(fair.chance)} of games"
        doubt = f"No strategy that uses only what is shown is sure to win. The best {best}."
        yield from paragraph(
            "One strategy, using only what is shown, is sure to win in every case."
            if fair.always_wins
            else doubt,
            2,
        )
    yield from columns(_some([_case(each) for each in fair.cases], whole=whole))


def fairness(fair: FairPlay) -> Ink:
    if fair.fair is None:
        return ink(("Unknown", Tone.CHANGED), ", for the search stopped short.")
    if not fair.fair:
        return ink(("Unfair", Tone.FALSE), ": the solution can't always be deduced in time.")
    if fair.solutions == 1:
        return ink(("Fair", Tone.TRUE), ", but there is only one solution.")
    return ink(("Proved fair", Tone.TRUE), ": the solution can always be deduced in time.")


def _case(case: Case) -> list[Part]:
    moves = case.earliest
    earliest = "never deducible" if moves is None else f"deducible in {counted(moves, 'move')}"
    return [
        spelled(case.case),
        earliest,
        _WINS[case.wins],
        "" if case.chance is None else f"won {percent(case.chance)}",
    ]


def _constraints(report: Report) -> list[list[Part]]:
    return [
        [
            name,
            f"vetoes on {counted(transitions, 'transition')}{' so far' * (share is None)}",
            "" if share is None else f"in {percent(share)} of random playthroughs",
        ]
        for name, (transitions, share) in report.constraints.items()
    ]


def _sample(report: Report, sample: Sample, *, whole: bool) -> Iterator[Ink]:
    outcomes = {each.name: each.outcome for each in report.world.endings}
    endings: list[list[Part]] = [
        [name, outcomes[name], *_estimate(each)] for name, each in sample.endings.items()
    ]
    if sample.unfinished.games:
        endings.append([f"(none in {counted(sample.turns, 'move')})", "", *_estimate(sample.unfinished)])
    yield from section("Endings, with 95% confidence intervals", endings)
    cases: list[list[Part]] = [[spelled(case), *_estimate(each)] for case, each in sample.cases if case]
    yield from section("Games won, by case", _some(cases, whole=whole))
    yield from section(
        "Games with a veto", [[name, *_estimate(each)] for name, each in sample.constraints.items()]
    )
    used = [each for each in report.coverage.parts if sample.uses[each.mark].games]
    used.sort(key=lambda each: sample.uses[each.mark].games)
    rarest: list[list[Part]] = [
        [kind_of(each.kind), *_estimate(sample.uses[each.mark]), ink(line_of(each.spot), " ", each.name)]
        for each in used
    ]
    yield from section("Games that use each part, the rarest first", _some(rarest, whole=whole))


def _estimate(estimate: Estimate) -> list[Part]:
    return [percent(estimate.share), muted(f"({percent(estimate.low)} to {percent(estimate.high)})")]


def _some(rows: Sequence[list[Part]], *, whole: bool) -> list[list[Part]]:
    if whole or len(rows) <= _ROWS:
        return list(rows)
    return [
        *rows[:_ROWS],
        [muted("…"), *[""] * (len(rows[0]) - 2), muted(f"{len(rows) - _ROWS} more with --all")],
    ]


def _verdict(report: Report) -> Ink:
    errors = len(report.errors)
    counts = f"{counted(errors, 'error')}, {counted(len(report.findings) - errors, 'piece')} of advice"
    if report.stopped:
        return ink(("Unknown", Tone.CHANGED), f": the search stopped short. So far, {counts}.")
    if errors:
        return ink(("Fails", Tone.FALSE), f": {counts}.")
    if sample := report.sample:
        rare = f"1 game in {1 / Estimate.of(0, len(sample.seeds)).high:,.0f}"
        return ink(
            ("No errors in this sample", Tone.TRUE),
            f", which is no proof: what it missed may be in up to {rare}.",
        )
    return ink(("Passes", Tone.TRUE), f": {counts}.")
