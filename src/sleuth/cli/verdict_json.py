"""The report of `verify` or `playtest`, for scripts. docs/proofs.md lists the fields."""

from typing import Any

from sleuth.cli.exhibits import Exhibits
from sleuth.proof.coverage import kind_of
from sleuth.proof.estimates import Sample
from sleuth.proof.fairness import FairPlay
from sleuth.proof.reports import Report
from sleuth.world.problems import Spot

Json = dict[str, Any]


def report_json(report: Report, exhibits: Exhibits) -> Json:
    findings = [
        {
            "kind": each.kind.value,
            "severity": each.severity,
            "subject": each.subject,
            **_where(each.spot),
            "message": each.message,
            "playthroughs": [exhibits.json(game, each.kind, each.message) for game in each.playthroughs],
        }
        for each in report.findings
    ]
    expectations = {
        expected.name: {
            "result": result,
            **_where(expected.spot),
            "playthrough": exhibits.json(game, "expected", expected.name),
        }
        for expected, result, game in report.expectations
    }
    counts = report.coverage.counts().items()
    return {
        "verdict": report.verdict,
        "complete": not (report.stopped or report.sample),
        "stopped": report.stopped,
        "states": report.states,
        "transitions": report.transitions,
        "findings": findings,
        "expectations": expectations,
        "coverage": {kind: {"used": used, "total": total} for kind, (used, total) in counts},
        "constraints": {name: each._asdict() for name, each in report.constraints.items()},
        "fair_play": fair_play_json(report.fair_play, exhibits),
        "sample": report.sample and _sample(report, report.sample),
    }


def fair_play_json(fair: FairPlay | None, exhibits: Exhibits | None = None) -> Json | None:
    if fair is None:
        return None
    found = {
        name: getattr(fair, name)
        for name in ("mystery", "solutions", "fair", "always_wins", "chance", "stopped")
    }
    cases = [
        {
            "case": case,
            "earliest": earliest,
            "playthrough": exhibits
            and exhibits.json(game, "deducible", "Only one solution fits what has been shown."),
            "wins": wins,
            "chance": chance,
        }
        for case, earliest, game, wins, chance in fair.cases
    ]
    return found | {"cases": cases}


def _sample(report: Report, sample: Sample) -> Json:
    return {
        "bot": sample.bot,
        "lookahead": sample.lookahead,
        "games": len(sample.seeds),
        "seed": sample.seeds[0],
        "turns": sample.turns,
        "unfinished": sample.unfinished._asdict(),
        "endings": {name: each._asdict() for name, each in sample.endings.items()},
        "wins": [{"case": case, **each._asdict()} for case, each in sample.cases],
        "constraints": {name: each._asdict() for name, each in sample.constraints.items()},
        "parts": [
            {
                "kind": kind_of(each.kind),
                "name": each.name,
                **_where(each.spot),
                **sample.uses[each.mark]._asdict(),
            }
            for each in report.coverage.parts
        ],
    }


def _where(spot: Spot) -> Json:
    return {"file": spot.file, "line": spot.line, "column": spot.column}
