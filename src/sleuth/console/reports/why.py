"""Why a character did what it did: each want in order, or for the player each action."""

import numpy as np

from sleuth.console.ink import HERE, NO, Tone, button, ink, line_of, mark, muted
from sleuth.console.panes.intentions import steps
from sleuth.console.reports.conditions import LEGEND, check_rows
from sleuth.console.reports.occasion import Occasion
from sleuth.console.sheets import Row, Sheet
from sleuth.sim.arrays import IDLE
from sleuth.sim.events import Kind
from sleuth.story.reasons import Verdict, Weighing
from sleuth.story.vetoes import vetoes
from sleuth.story.wording import counted, listed
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.model import Action, Binding, Want

_LISTED = 8
_VERDICTS = {
    Verdict.IDLE: "doesn't apply",
    Verdict.MET: "seems met already",
    Verdict.NO_PLAN: "no plan",
    Verdict.BARRED: "its `act` is not open to this role",
    Verdict.CANNOT: "its `act` doesn't seem possible",
    Verdict.YIELDS: "would yield an action, but comes later",
}


def why(occasion: Occasion) -> Sheet:
    deliberation, intention = occasion.deliberation, occasion.intention
    rows: list[Row] = [occasion.summary(), *aftermath(occasion)]
    if intention and intention.plan[1:]:
        rows.append(
            ink(("The whole plan: ", Tone.MUTED), steps(occasion.moment, occasion.actor, intention.plan))
        )
    if occasion.chooses and occasion.is_player:
        for action in (each for each in occasion.moment.world.actions if each.open_to(deliberation.role)):
            rows += [ink(), *_action(occasion, action)]
    elif occasion.chooses:
        for want in deliberation.wants:
            rows += [ink(), *want_rows(occasion, deliberation.weigh(want))]
        if not deliberation.wants:
            rows.append(muted("This role has no wants." if deliberation.role else "No role, so no wants."))
    return Sheet(f"Why · {occasion.name} · {occasion.when}", rows, LEGEND)


def aftermath(occasion: Occasion) -> list[Row]:
    """Why the attempt failed, or where to read of its veto."""
    first = occasion.beat.happenings[0] if occasion.beat and occasion.beat.happenings else None
    if first and first.kind is Kind.FAILURE:
        return conditions_of(occasion, occasion.choice)
    if first and first.kind is Kind.VETO:
        number = next(each.number for each in vetoes(occasion.moment) if each.happening is first)
        return [ink(("See ", Tone.MUTED), button(f"@veto {number}"))]
    return []


def conditions_of(occasion: Occasion, choice: int, indent: int = 2) -> list[Row]:
    action, binding = occasion.moment.world.choice(choice)
    return check_rows(occasion.deliberation.when(action).checks(binding, in_mind=True), indent)


def want_rows(occasion: Occasion, weighing: Weighing) -> list[Row]:
    want, verdict, binding, plan, unmet = weighing
    deliberation = occasion.deliberation
    followed = occasion.intention is not None and occasion.intention.want is want
    sign = (
        (HERE, Tone.ACCENT)
        if followed
        else ("·", Tone.MUTED)
        if verdict is Verdict.YIELDS
        else (NO, Tone.FALSE)
    )
    rows: list[Row] = [
        ink(
            sign,
            " ",
            (want.name, Tone.HEADING),
            f": {'followed' if followed else _VERDICTS[verdict]}  ",
            line_of(want.spot),
        )
    ]
    if want.parameters.count == 0:
        return rows
    if want.parameters.types:
        lead, others = (
            "nearest" if verdict is Verdict.IDLE else "with",
            _others(occasion, want, binding, unmet),
        )
        rows.append(muted(f"  {lead} {occasion.moment.wording.binding(want.parameters, binding)}{others}"))
    if want.written_cause and verdict is Verdict.IDLE:
        cause = deliberation.cause(want)
        nearest = want.parameters.binding(cause.nearest(np.ones(want.parameters.count, bool), in_mind=True))
        rows += [muted("  arises when"), *check_rows(cause.checks(nearest, in_mind=True), 4)]
    elif want.written_when:
        rows += [muted("  when"), *check_rows(deliberation.when(want).checks(binding, in_mind=True), 4)]
    if want.goal is not None and verdict is not Verdict.IDLE:
        rows += [muted("  goal"), *check_rows(deliberation.goal(want).checks(binding, in_mind=True), 4)]
    if want.keeping and verdict in (Verdict.NO_PLAN, Verdict.CANNOT):
        rows.append(
            ink(f"  No step may undo what is kept: {listed([f'“{each}”' for each in want.keeping])}.")
        )
    if verdict is Verdict.NO_PLAN:
        rows += _hopeless(occasion, want, several=len(unmet) > 1)
    elif want.act and verdict in (Verdict.CANNOT, Verdict.YIELDS):
        choice = plan[0] if plan else deliberation.nearest(want.act, binding)
        if choice is not None:
            rows += [
                ink(
                    ("  act ", Tone.MUTED),
                    occasion.command(choice),
                    ("" if plan else " comes nearest", Tone.MUTED),
                ),
                *conditions_of(occasion, choice, 4),
            ]
    elif plan:
        rows.append(
            ink(
                ("  plan ", Tone.MUTED),
                steps(occasion.moment, occasion.actor, plan),
                (f" (cost {occasion.moment.world.cost_of(plan)})", Tone.MUTED),
            )
        )
    return rows


def _others(occasion: Occasion, want: Want, binding: Binding, unmet: tuple[Binding, ...]) -> str:
    world = occasion.moment.world
    others = ["/".join(world.spell(want.parameters, each).values()) for each in unmet if each != binding]
    return f"; also open: {', '.join(others[:_LISTED])}{' …' * (len(others) > _LISTED)}" if others else ""


def _hopeless(occasion: Occasion, want: Want, *, several: bool) -> list[Row]:
    """Whether the want is beyond the role's actions, or only beyond what the character knows."""
    deliberation, vocabulary = occasion.deliberation, occasion.moment.world.vocabulary
    if (plan := deliberation.plan_in_truth(want)) is None:
        return [ink("  There would be none with the whole truth known, either."), *_means(occasion, want)]
    rows: list[Row] = [
        ink(
            f"  Knowing the truth, {occasion.pronouns.they} would ",
            f"plan{' for one of them' * several}: {steps(occasion.moment, occasion.actor, plan)}"
            if plan
            else "find it met.",
        )
    ]
    for variable, believed, truth in deliberation.misjudged(want)[:_LISTED]:
        type_, fact = vocabulary.variables[variable].property.type, vocabulary.spell_variable(variable)
        source = button(fact, f"@source {occasion.id} {fact}")
        rows.append(
            ink(
                "    ",
                source,
                (f" = {vocabulary.spell(believed, type_)}", Tone.MUTED),
                (f" but really {vocabulary.spell(truth, type_)}", Tone.FALSE),
            )
        )
    return rows


def _means(occasion: Occasion, want: Want) -> list[Row]:
    """The actions that change what a goal reads. One of them may be undoing what the goal needs."""
    read = set(walking.properties_in(want.goal or core.TRUE))
    rows: list[Row] = []
    for action in (
        each for each in occasion.moment.world.actions if each.open_to(occasion.deliberation.role)
    ):
        if changed := sorted({each.name for each in walking.written(action.planned) & read}):
            rows.append(
                ink(
                    f"    {action.name}",
                    (f" can change {listed(changed)}  ", Tone.MUTED),
                    line_of(action.spot),
                )
            )
    return rows or [muted("    No action of this role changes anything that the goal reads.")]


def _action(occasion: Occasion, action: Action) -> list[Row]:
    offered = action.first + occasion.deliberation.offered(action).nonzero()[0]
    heading = ink(
        (action.name, Tone.HEADING),
        f": {counted(len(offered), 'choice')} on the menu  " if len(offered) else ": not on the menu  ",
        line_of(action.spot),
    )
    rows: list[Row] = [ink(mark(len(offered) > 0), " ", heading)]
    nearest = [] if len(offered) else [occasion.deliberation.nearest(action, {})]
    for choice in [*offered[:_LISTED].tolist(), *nearest]:
        if choice not in (None, IDLE):
            rows += [
                ink("  ", occasion.command(choice), (" comes nearest" * bool(nearest), Tone.MUTED)),
                *conditions_of(occasion, choice, 4),
            ]
    return rows
