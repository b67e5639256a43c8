"""The want that a character last followed, and its whole plan."""

from collections.abc import Sequence

from sleuth.console.ink import HERE, Ink, Tone, button, ink, line_of, muted
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.sim.arrays import IDLE
from sleuth.sim.events import Kind
from sleuth.story.history import Beat
from sleuth.story.moments import Moment
from sleuth.story.wording import counted


def steps(moment: Moment, actor: int, plan: Sequence[int]) -> str:
    return " → ".join(moment.wording.command(each, actor) for each in plan)


def result_of(beat: Beat) -> str:
    """What came of an attempt that didn't simply go ahead."""
    first = beat.happenings[0] if beat.happenings else None
    if first and first.constraint and first.kind is Kind.VETO:
        return f"was vetoed by “{first.constraint.name}”"
    return "failed" if first and first.kind is Kind.FAILURE else ""


def last_choice(moment: Moment, character: int) -> tuple[Moment, Beat] | None:
    """The character's part in the latest turn, even if the author has intervened since."""
    latest = next(
        each for each in moment.past() if not (each.command and each.command.intervenes and each.previous)
    )
    beat = latest.beat_of(character)
    return (latest, beat) if beat else None


def sheet(view: View, whole: bool) -> Sheet:
    who = view.subject
    title, why = f"Plan of {view.name(who)}", button("why", f"@why {view.id(who)}")
    if who == view.moment.player:
        return Sheet("Plans", _everyone(view))
    if (found := last_choice(view.moment, who)) is None or (
        not found[0].alive(who) and found[1].choice == IDLE
    ):
        state = "Has not chosen this turn. " if view.moment.alive(who) else "Dead. "
        return Sheet(title, [ink((state, Tone.MUTED), why)])
    moment, beat = found
    if beat.intention is None:
        return Sheet(
            title,
            [ink("Played by you. " if beat.choice != IDLE else "Idle: no want yields an action. ", why)],
        )
    want, plan, searched = beat.intention
    rows: list[Row] = [
        ink(
            "Wants to " if want.node is None else "At the step ",
            (want.name, Tone.HEADING),
            "  ",
            line_of(want.spot),
        )
    ]
    for number, choice in enumerate(plan):
        result = f"  {result_of(beat)}" if not number and result_of(beat) else ""
        rows.append(
            ink(
                (f"{' ' if number else HERE} ", Tone.ACCENT),
                moment.wording.command(choice, who),
                (result, Tone.FALSE),
            )
        )
    if want.goal is None:
        rows.append(
            ink((f"An `{'act' if want.act else 'advance'}`, so nothing is planned. ", Tone.MUTED), why)
        )
    else:
        engine = view.position.game.performance.planner.engine or "Fast Downward"
        origin = f"found by {engine}" if searched else "from the cache"
        about = f"{counted(len(plan), 'step')}, cost {moment.world.cost_of(plan)}, {origin}. "
        rows.append(ink((about, Tone.MUTED), why, " ", button("PDDL", f"@pddl {view.id(who)}")))
    return Sheet(title, rows, f"turn {moment.turn}")


def _everyone(view: View) -> list[Ink]:
    rows = []
    for each in view.world.vocabulary.characters:
        if each != view.moment.player and (found := last_choice(view.moment, each)) and found[0].alive(each):
            moment, beat = found
            name = button(view.id(each), f"@why {view.id(each)}")
            if beat.intention:
                plan = steps(moment, each, beat.intention.plan)
                rows.append(ink(name, " ", (beat.intention.want.name, Tone.ACCENT), f": {plan}"))
            else:
                rows.append(ink(name, (" is idle", Tone.MUTED)))
    return rows or [muted("Nobody has chosen yet.")]
