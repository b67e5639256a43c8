"""A character's behaviour trees as they were last run: the running step, and why each that failed did."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from sleuth.console.ink import HERE, NO, YES, Ink, Part, Tone, button, ink, joined, line_of, muted
from sleuth.console.panes.intentions import last_choice, result_of
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.story.history import Beat
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.reasons import Deliberation
from sleuth.story.tracing import Standing, Trace, Visit, traces
from sleuth.world.trees import Form, Step

PAUSED, AHEAD = "‖", "·"

_MARKS = {
    Standing.AHEAD: (AHEAD, Tone.MUTED),
    Standing.RUNNING: (HERE, Tone.ACCENT),
    Standing.PAUSED: (PAUSED, Tone.CHANGED),
    Standing.SUCCEEDED: (YES, Tone.TRUE),
    Standing.FAILED: (NO, Tone.FALSE),
}
_LEGEND = f"{HERE} running {PAUSED} paused {NO} failed"


def sheet(view: View, whole: bool) -> Sheet:
    who = view.subject
    if not view.world.trees:
        return Sheet("Behaviour", [muted("This world has no behaviour trees.")])
    if who == view.moment.player:
        return Sheet("Behaviours", _everyone(view))
    title, (found, beat) = (
        f"Behaviour of {view.name(who)}",
        _traced(view.position.game.performance, view.moment, who),
    )
    if not (found and view.moment.alive(who)):
        return Sheet(title, [muted("None." if view.moment.alive(who) else "Dead.")])
    rows = [
        row
        for trace in found
        for row in (heading(trace, beat), *tree_rows(trace, view.moment, beat, whole=whole))
    ]
    running = [number for number, row in enumerate(rows) if isinstance(row, Ink) and HERE in row.plain]
    return Sheet(
        title,
        [*rows, button("why", f"@why {view.id(who)}")],
        _LEGEND,
        running[-1] if running else None,
        len(rows),
    )


def heading(trace: Trace, beat: Beat | None) -> Ink:
    want, title = beat and beat.intention and beat.intention.want, trace.tree.title
    note = "finished" if trace.is_finished or trace.has_ended else ""
    if want and not (trace.was_run or note):
        note = f"gave way to “{want.name}”" if want.spot.line else "at work"
    return ink(
        (title[0].upper() + title[1:], Tone.HEADING),
        (note and f": {note}", Tone.MUTED),
        "  ",
        line_of(trace.script.spot),
    )


def tree_rows(
    trace: Trace,
    moment: Moment,
    beat: Beat | None,
    *,
    whole: bool,
    more: Callable[[Visit], Iterable[Row]] = lambda _: (),
) -> list[Row]:
    """Unless `whole`, a branch that was not entered is one row."""
    rows: list[Row] = []
    visits, shown_from = trace.visits, 0
    top = int(visits[0].node.step.is_wrapper)
    for visit in (each for each in visits[top:] if each.number >= shown_from):
        step, standing = visit.node.step, visit.standing
        is_folded = not whole and all(
            it.standing is Standing.AHEAD for it in visits[visit.number + 1 : visit.node.end]
        )
        shown_from = visit.node.end if is_folded or (not whole and standing is Standing.SUCCEEDED) else 0
        tone = (
            Tone.MUTED
            if standing is Standing.AHEAD
            else Tone.STRONG
            if standing is Standing.RUNNING and not step.children
            else Tone.PLAIN
        )
        lead = f"{step.form} " if step.form in (Form.GOAL, Form.CONDITION) and not step.name else ""
        remark = _remark(trace, visit, moment, beat)
        rows.append(
            ink(
                "  " * (visit.node.depth - top),
                _MARKS[standing],
                " ",
                (lead, Tone.MUTED),
                (visit.title, tone),
                (_manner(step), Tone.MUTED),
                ": " * bool(remark),
                remark,
            )
        )
        rows += more(visit)
    return rows


def _manner(step: Step) -> str:
    parts = [step.form.value] if step.name and step.children else []
    parts += ["uninterruptible"] * (not step.interruptible) + [f"{step.times} times"] * bool(step.times)
    parts += [f"until {step.test[0].text}"] if step.form is Form.REPEAT and step.test else []
    return f" ({', '.join(parts)})" if parts else ""


def _remark(trace: Trace, visit: Visit, moment: Moment, beat: Beat | None) -> Part:
    if visit.standing is Standing.FAILED:
        return (hitch.words, Tone.FALSE) if (hitch := trace.hitch(visit)) else ""
    if visit.standing is not Standing.RUNNING or visit.node.step.children or not (beat and beat.intention):
        return ""
    command, result = (
        moment.wording.command(beat.choice, beat.actor),
        result_of(beat) or "tried again" * visit.was_foiled,
    )
    is_evident = visit.node.step.action and ("(" in visit.title or command == visit.title)
    planned = [] if is_evident else [(command, Tone.ACCENT)]
    return joined(", ", [*planned, *[(result, Tone.FALSE)] * bool(result)])


@lru_cache(maxsize=32)
def _traced(performance: Performance, now: Moment, who: int) -> tuple[list[Trace], Beat | None]:
    moment, beat = last_choice(now, who) or (now, None)
    deliberation = Deliberation(performance, moment.layout, beat.before if beat else moment.state, who)
    return list(
        traces(performance.probe, deliberation, *((beat.passings, beat.intention) if beat else ((), None)))
    ), beat


def _everyone(view: View) -> list[Row]:
    """The way down to each character's running step."""
    rows: list[Row] = []
    for who in (
        it for it in view.world.vocabulary.characters if it != view.moment.player and view.moment.alive(it)
    ):
        found, beat = _traced(view.position.game.performance, view.moment, who)
        path = [
            it.title
            for trace in found
            for it in trace.visits
            if it.standing is Standing.RUNNING and (it.node.step.name or not it.node.step.children)
        ]
        otherwise = (
            "has not chosen yet"
            if not beat
            else f"follows “{beat.intention.want.name}”"
            if beat.intention
            else "is idle"
        )
        if found:
            rows.append(
                ink(
                    button(view.id(who), f"@behaviour {view.id(who)}"),
                    " ",
                    " › ".join(path) or muted(otherwise),
                )
            )
    return rows or [muted("Nobody has one just now.")]
