"""The drama manager: its vetoes so far, and how each constraint stands."""

from itertools import islice

from sleuth.console.ink import Ink, Tone, button, ink, line_of, link, muted
from sleuth.console.panes.tension import pick
from sleuth.console.reports.conditions import check_rows, values_of
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.story.moments import Moment
from sleuth.story.vetoes import Veto, vetoes
from sleuth.story.wording import counted, listed
from sleuth.world.model import Constraint

_VETOES_IN_PANE = 12


def account_of(moment: Moment, veto: Veto) -> tuple[str, str]:
    """What was stopped, and what followed."""
    wording, actor = moment.wording, veto.happening.actor
    if not actor:
        return "came true anyway", "there was no attempt to undo"
    sequel = (
        f"instead: {wording.command(veto.counter.choice, actor)}" if veto.counter else "no counter-action"
    )
    return f"{wording.names[actor]} may not {wording.command(veto.happening.choice, actor)}", sequel


def violations(view: View) -> Sheet:
    lines = []
    for each in vetoes(view.moment):
        stopped, sequel = account_of(view.moment, each)
        words = f"Turn {each.turn}, {each.constraint.name} ({each.constraint.wording}): {stopped}; {sequel}."
        lines.append(link(words, f"@veto {each.number}"))
    return Sheet("Violations", lines or [muted("No constraint has been at stake so far.")])


def sheet(view: View, whole: bool) -> Sheet:
    moment, total = view.moment, sum(view.moment.vetoes)
    rows: list[Row] = []
    for veto in islice(vetoes(moment), None if whole else 1):
        rows += [*_veto(view, veto, explained=True), ink()]
    rows += [pick(moment, beat) for beat in moment.beats if beat.courses]
    for number, constraint in enumerate(view.world.constraints):
        count = f"; fired {counted(moment.vetoes[number], 'time')}" if moment.vetoes[number] else ""
        rows.append(
            link(
                ink((constraint.name, Tone.STRONG), ": ", _standing(view, constraint), (count, Tone.MUTED)),
                "@constraints",
            )
        )
    for veto in () if whole else islice(vetoes(moment), 1, _VETOES_IN_PANE):
        rows += [ink(), *_veto(view, veto, explained=False)]
    if not whole and total > _VETOES_IN_PANE:
        rows += [ink(), button(f"{total - _VETOES_IN_PANE} earlier", "@violations")]
    return Sheet(
        f"Drama manager · {counted(total, 'violation')}" if total else "Drama manager",
        rows or [muted("This world has no constraints.")],
    )


def constraints(view: View) -> Sheet:
    rows: list[Row] = []
    for constraint in view.world.constraints:
        rows.append(
            ink(
                (constraint.name, Tone.HEADING),
                ": ",
                _standing(view, constraint),
                "  ",
                line_of(constraint.spot),
            )
        )
        rows.append(muted(f"  {constraint.wording}"))
        if not constraint.forbids:
            rows += check_rows(
                view.position.inquest.clause(constraint, view.moment.state).checks({}, in_mind=False)
            )
        rows.append(ink())
    return Sheet("Constraints", rows[:-1] or [muted("This world has none.")])


def _veto(view: View, veto: Veto, *, explained: bool) -> list[Ink]:
    command, (stopped, sequel) = f"@veto {veto.number}", account_of(view.moment, veto)
    name = (veto.constraint.name, Tone.HEADING if veto.happening.actor else Tone.FALSE)
    lines = [ink((f"turn {veto.turn}: ", Tone.MUTED), name), ink(stopped), ink(sequel)]
    if explained:
        values = values_of(
            [reading for each in view.position.inquest.checks(veto) for reading in each.readings]
        )
        lead = "it would leave " if veto.happening.drew else "since "
        lines.append(
            ink(
                (lead if values else "", Tone.MUTED),
                values,
                " " if values else "",
                button("more", command),
            )
        )
    return [link(each, command) for each in lines]


def _standing(view: View, constraint: Constraint) -> tuple[str, Tone]:
    moment, probe = view.moment, view.position.game.performance.probe
    if not (actions := constraint.forbids):
        return ("broken", Tone.FALSE) if probe.holds(constraint.when, moment.state) else ("holds", Tone.TRUE)
    able = [
        each
        for each in view.world.vocabulary.characters
        if moment.alive(each)
        and any(not action.by or action.open_to(moment.role(each)) for action in actions)
    ]
    barred = [
        view.id(each)
        for each in able
        if probe.across(constraint.when, moment.state, constraint.parameters, each).any()
    ]
    if not barred:
        return "not in force", Tone.MUTED
    return f"bars {listed([each.name for each in actions])}" + (
        "" if len(barred) == len(able) else f" for {listed(barred)}"
    ), Tone.ACCENT
