"""One veto in full: why it fired, what was considered in its place, and what it prevented."""

from sleuth.console.ink import Tone, ink, line_of, mark, muted
from sleuth.console.panes.drama import account_of
from sleuth.console.reports.conditions import check_rows
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.sim.layout import TRUTH
from sleuth.story.accounts import account, spelled
from sleuth.story.history import shifts
from sleuth.story.vetoes import Veto


def veto_in_full(view: View, veto: Veto) -> Sheet:
    inquest, constraint, actor = view.position.inquest, veto.constraint, veto.happening.actor
    stopped, sequel = account_of(view.moment, veto)
    rows: list[Row] = [ink((stopped if actor else f"It {stopped}", Tone.STRONG), f"; {sequel}."), ink()]
    rows += [ink((constraint.wording, Tone.HEADING), "  ", line_of(constraint.spot))]
    rows += [muted("  With the attempt made:")] if actor and not constraint.forbids else []
    rows += check_rows(inquest.checks(veto))
    if actor:
        rows += [ink(), ink(("Counter-actions considered", Tone.HEADING)), *_considered(view, veto)]
        rows += [ink(), ink(("Without this constraint", Tone.HEADING)), *_otherwise(view, veto)]
    return Sheet(f"Veto {veto.number} · {constraint.name} · turn {veto.turn}", rows)


def _considered(view: View, veto: Veto) -> list[Row]:
    rows: list[Row] = []
    for action, candidates, checks in view.position.inquest.considered(veto):
        for choice, breaks in candidates:
            command = view.moment.wording.command(choice, veto.happening.actor)
            verdict = f": would break “{breaks.name}”  " if breaks else ": taken  "
            rows.append(
                ink(
                    "  ",
                    mark(not breaks),
                    f" {command}{verdict}",
                    line_of(action.spot),
                )
            )
        if not candidates:
            reason = "its `when` is false" if checks else "it can't take the vetoed action's parameters"
            rows += [
                ink("  ", mark(False), f" {action.name}: {reason}  ", line_of(action.spot)),
                *check_rows(checks, 6),
            ]
    return rows or [muted("  None: the constraint has no `instead`.")]


def _otherwise(view: View, veto: Veto) -> list[Row]:
    beat, ending = view.position.inquest.otherwise(veto)
    rows: list[Row] = [ink(f"  {account(view.moment, each)}") for each in beat.happenings]
    for shift in shifts(view.moment.layout, beat.before, beat.after):
        fact, old, new = spelled(view.world, shift)
        rows += [muted(f"  {fact}: {old} → {new}")] if shift.mind == TRUTH else []
    return rows + (
        [ink((f"  The story would have ended: {ending.name} ({ending.outcome}).", Tone.STRONG))]
        if ending
        else []
    )
