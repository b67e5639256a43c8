"""Why a character did what it did: each want in order, or for the player each action."""

import numpy as np

from sleuth.console.ink import HERE, NO, Ink, Part, Tone, button, ink, line_of, mark, muted
from sleuth.console.panes.behaviour import heading, tree_rows
from sleuth.console.panes.intentions import steps
from sleuth.console.reports.conditions import LEGEND, check_rows
from sleuth.console.reports.occasion import Occasion
from sleuth.console.sheets import Row, Sheet, table
from sleuth.sim.arrays import IDLE
from sleuth.sim.events import Kind
from sleuth.sim.reading import Reader
from sleuth.story.reasons import Verdict, Weighing
from sleuth.story.tracing import Standing, Trace, Visit
from sleuth.story.vetoes import vetoes
from sleuth.story.wording import counted, listed
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.model import Action, Binding, Want
from sleuth.world.trees import Fate, Form

_LISTED = 8
_VERDICTS = {
    Verdict.IDLE: "doesn't apply",
    Verdict.MET: "seems met already",
    Verdict.NO_PLAN: "no plan",
    Verdict.BARRED: "its `act` is not open to this role",
    Verdict.CANNOT: "its `act` doesn't seem possible",
    Verdict.NO_NEARER: "nothing would bring the next stage closer",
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
        # The wants that sleuth adds by itself show only when they matter.
        wants = [
            it
            for it in deliberation.listed
            if it in occasion.traces or occasion.follows(it) or (it.spot.line and not it.script)
        ]
        for want in wants:
            found = (
                _tree(occasion, occasion.traces[want])
                if want.script
                else want_rows(occasion, deliberation.weigh(want))
            )
            rows += [ink(), *found]
        if not wants:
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
    followed = occasion.follows(want)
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
    if verdict in (Verdict.NO_PLAN, Verdict.CANNOT):
        rows += _kept(want)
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
    elif want.advance and verdict is not Verdict.IDLE:
        rows += _trials(occasion, want)
    elif plan:
        rows.append(
            ink(
                ("  plan ", Tone.MUTED),
                steps(occasion.moment, occasion.actor, plan),
                (f" (cost {occasion.moment.world.cost_of(plan)})", Tone.MUTED),
            )
        )
    return rows


def _tree(occasion: Occasion, trace: Trace) -> list[Row]:
    """Each step that failed has the values of its conditions, and a goal says what keeps it out of reach."""

    def details(visit: Visit) -> list[Row]:
        hitch = trace.hitch(visit) if visit.standing is Standing.FAILED else None
        rows = check_rows(hitch.checks, 2 * visit.node.depth + 4) if hitch and hitch.checks else []
        if hitch and visit.node.step.form is Form.GOAL and visit.fate is Fate.LEFT:
            leaf = occasion.deliberation.pinned(trace.script.leaves[visit.number], visit.values or {})
            found = [*_kept(leaf), *_hopeless(occasion, leaf, several=False)]
            rows += [ink("  " * (visit.node.depth + 1), each) for each in found if isinstance(each, Ink)]
        return rows

    return [
        heading(trace, occasion.beat),
        *tree_rows(trace, occasion.moment, occasion.beat, whole=False, more=details),
    ]


def kept_by(want: Want) -> str:
    return listed([f"“{each}”" for each in want.keeping])


def _kept(want: Want) -> list[Row]:
    return [ink(f"  No step may undo what is kept: {kept_by(want)}.")] if want.keeping else []


def _trials(occasion: Occasion, want: Want) -> list[Row]:
    plot, (now, trials) = occasion.moment.world.plot, occasion.deliberation.trials(want)
    assert plot
    code = Reader(occasion.moment.layout, occasion.deliberation.state).value(plot.heading, {})
    if (stage := next((each for each in plot.stages if each.code == code), None)) is None:
        return [muted("  No stage comes next.")]
    ranked = sorted(trials, key=lambda each: each[1])[:_LISTED]
    rows: list[list[Part]] = [
        [occasion.command(choice), muted(f"would leave it {away} away")] for choice, away in ranked
    ]
    return [
        ink(f"  The story heads for “{stage.name}”, {counted(now, 'step')} away."),
        *([table(rows, 4)] if rows else []),
    ]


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
    title = ink(
        (action.name, Tone.HEADING),
        f": {counted(len(offered), 'choice')} on the menu  " if len(offered) else ": not on the menu  ",
        line_of(action.spot),
    )
    rows: list[Row] = [ink(mark(len(offered) > 0), " ", title)]
    nearest = [] if len(offered) else [occasion.deliberation.nearest(action, {})]
    for choice in [*offered[:_LISTED].tolist(), *nearest]:
        if choice not in (None, IDLE):
            rows += [
                ink("  ", occasion.command(choice), (" comes nearest" * bool(nearest), Tone.MUTED)),
                *conditions_of(occasion, choice, 4),
            ]
    return rows
