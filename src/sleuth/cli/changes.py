"""The report of `diff`, for people and for scripts."""

from collections.abc import Iterator
from typing import Any

from sleuth.cli.exhibits import Exhibits, paragraph, section
from sleuth.cli.verdict_json import fair_play_json
from sleuth.cli.verdict_text import fairness, finding_lines
from sleuth.console.ink import Ink, Part, Tone, ink, muted
from sleuth.proof.comparison import Comparison, Fate, Parting
from sleuth.proof.findings import Finding, Flaw
from sleuth.story.differences import contrast
from sleuth.story.wording import counted, percent, spelled

_DIFFERENCES = {
    "story": "what is told",
    "wording": "a variant of the wording",
    "menu": "the menu",
    "odds": "the odds",
    "ending": "the ending",
}
_NOTE = "The two versions differ here."


def changes_json(comparison: Comparison, exhibits: Exhibits) -> dict[str, Any]:
    old, new = comparison.fair_play
    endings = comparison.endings.items()
    partings = [
        {
            "aspect": each.aspect,
            "old": exhibits.json(each.old, "old", _NOTE),
            "new": exhibits.json(each.new, "new", _NOTE),
            "lines": _changed_lines(each),
        }
        for each in comparison.partings
    ]
    unfair = [
        exhibits.json(game, each.kind, each.message)
        for each in _new_unfairness(comparison)
        for game in each.playthroughs
    ]
    return {
        "same": None if comparison.stopped and not comparison.partings else comparison.is_same,
        "complete": not comparison.stopped,
        "stopped": comparison.stopped,
        **{name: getattr(comparison, name) for name in ("gained", "lost", "cases_gained", "cases_lost")},
        "endings": {
            name: {"old": was and was._asdict(), "new": now and now._asdict()} for name, (was, now) in endings
        },
        "fair_play": {
            "broken": comparison.fairness_broken,
            "old": fair_play_json(old),
            "new": fair_play_json(new),
            "playthroughs": unfair,
        },
        "differences": partings,
    }


def changes_lines(comparison: Comparison, exhibits: Exhibits) -> Iterator[Ink]:
    if comparison.stopped:
        yield ink(("INCOMPLETE", Tone.CHANGED), ": the search stopped short, so there may be other changes.")
    else:
        yield ink(
            "Every playthrough has the same story, menus, odds and ending in both."
            if comparison.is_same
            else "The two versions differ."
        )
    yield from section("Endings", [row for name in comparison.endings if (row := _ending(comparison, name))])
    cases: list[list[Part]] = [
        [("gained", Tone.TRUE), spelled(each) or "no cast"] for each in comparison.cases_gained
    ]
    yield from section(
        "Cases",
        cases + [[("lost", Tone.FALSE), spelled(each) or "no cast"] for each in comparison.cases_lost],
    )
    if any(comparison.fair_play):
        rows: list[list[Part]] = [
            [
                side,
                fairness(each) if each else "No mystery is named.",
                "" if not each or each.chance is None else f"Best play wins {percent(each.chance)}.",
            ]
            for side, each in zip(("old", "new"), comparison.fair_play, strict=True)
        ]
        yield from section("Fair play" + " is broken" * comparison.fairness_broken, rows)
    for finding in _new_unfairness(comparison):
        yield from finding_lines(finding, exhibits)
    for number, parting in enumerate(comparison.partings):
        lead = "The next that matters more" if number else "The first difference"
        moves = counted(parting.new.moment.turn, "move")
        yield from (ink(), ink((f"{lead} is in {_DIFFERENCES[parting.aspect]}, after {moves}", Tone.HEADING)))
        yield from exhibits.lines(parting.new, "new", _NOTE)
        yield from exhibits.opener(parting.old, "old", _NOTE, 4)
        yield from (each for line in _changed_lines(parting) for each in paragraph(line, 2, hang=2))


def _new_unfairness(comparison: Comparison) -> list[Finding]:
    new = comparison.fair_play[1]
    return (
        [each for each in new.findings if each.kind is Flaw.UNFAIR]
        if new and comparison.fairness_broken
        else []
    )


def _ending(comparison: Comparison, name: str) -> list[Part]:
    was, now = comparison.endings[name]
    if name in comparison.gained or name in comparison.lost:
        change = ("gained", Tone.TRUE) if name in comparison.gained else ("lost", Tone.FALSE)
    elif comparison.stopped or (was and now and not was.differs(now)):
        return []
    else:
        change = ("changed" if was and now else "added" if now else "removed", Tone.CHANGED)
    return [change, name, _fate(was), muted("→"), _fate(now)]


def _fate(fate: Fate | None) -> str:
    if fate is None or fate.shortest is None:
        return "never reached" if fate else "no such ending"
    chance = "" if fate.probability is None else f", {percent(fate.probability)}"
    return f"{fate.outcome}{chance}, in {counted(fate.shortest, 'move')}"


def _changed_lines(parting: Parting) -> list[str]:
    if parting.chances:
        command, *sides = parting.chances
        return [
            f"{sign} {command}: {', '.join(map(percent, each))}"
            for sign, each in zip("-+", sides, strict=True)
        ]
    return contrast(parting.old.moment, parting.new.moment)
