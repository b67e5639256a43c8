"""Why a character didn't do one particular thing."""

from sleuth.console.ink import Tone, button, ink, line_of, muted
from sleuth.console.panes.intentions import steps
from sleuth.console.reports.conditions import LEGEND
from sleuth.console.reports.occasion import Occasion
from sleuth.console.reports.why import aftermath, conditions_of, kept_by, want_rows
from sleuth.console.sheets import Row, Sheet
from sleuth.story.reasons import Verdict, Weighing
from sleuth.story.wording import listed
from sleuth.world.model import Action, Binding


def why_not(occasion: Occasion, action: Action, given: Binding) -> Sheet:
    deliberation, world = occasion.deliberation, occasion.moment.world
    chosen = occasion.choice in action.choices and given.items() <= world.choice(occasion.choice)[1].items()
    if (choice := occasion.choice if chosen else deliberation.nearest(action, given)) is None:
        return Sheet(f"Why not · {occasion.name}", [ink(f"`{action.name}` has no bindings.")])
    title = f"Why not · {occasion.name} · {occasion.command(choice)} · {occasion.when}"
    if chosen or not occasion.chooses:
        return Sheet(title, [occasion.summary(), *aftermath(occasion)], LEGEND)
    possible = bool(deliberation.offered(action)[choice - action.first])
    rows: list[Row] = [
        ink((_verdict(occasion, action, possible=possible), Tone.STRONG), "  ", line_of(action.spot)),
        *conditions_of(occasion, choice),
    ]
    if action.open_to(deliberation.role) and not occasion.is_player:
        rows += [ink(), occasion.summary()]
        if occasion.intention and choice in (plan := occasion.intention.plan):
            whole = steps(occasion.moment, occasion.actor, plan)
            rows.append(
                ink(f"It is step {plan.index(choice) + 1} of {occasion.pronouns.their} plan: {whole}.")
            )
        rows += [
            row
            for want in deliberation.wants
            for row in _under(occasion, deliberation.weigh(want), choice, possible=possible)
        ]
        tried = {each.identity for each in deliberation.wants}
        rows += [
            ink(
                "The behaviour doesn't come to the step ", (leaf.name, Tone.HEADING), "  ", line_of(leaf.spot)
            )
            for script in occasion.traces
            for leaf in script.leaves.values()
            if leaf.act is action and leaf.identity not in tried
        ]
        rows += [ink(), button(f"@why {occasion.id} {occasion.when}")]
    return Sheet(title, rows + (_fate(occasion, choice) if possible else []), LEGEND)


def _verdict(occasion: Occasion, action: Action, *, possible: bool) -> str:
    ids, their = occasion.moment.world.vocabulary.ids, occasion.pronouns.their
    if not action.open_to(role := occasion.deliberation.role):
        takers = listed([ids[each] for each in sorted(action.by or ())], "or") or "director"
        return f"`{action.name}` is by {takers}, and {their} role is {ids[role]}."
    if occasion.is_player:
        return "It is on the menu." if possible else "It is not on the menu, since a condition seems false."
    return (
        f"It seems possible to {occasion.pronouns.them}, but is not what {their} wants lead to."
        if possible
        else f"In {their} mind a condition is false."
    )


def _under(occasion: Occasion, weighing: Weighing, choice: int, *, possible: bool) -> list[Row]:
    """What one want makes of the choice, if it has anything to do with it."""
    want, moment, intention = weighing.want, occasion.moment, occasion.intention
    action, _ = moment.world.choice(choice)
    if want.goal is None:
        if action is not want.act and action not in want.advance:
            return []
    elif choice not in occasion.deliberation.steps_towards(want):
        return []
    heading = ink((want.name, Tone.HEADING), "  ", line_of(want.spot))
    if not (want.spot.line or occasion.follows(want)):
        return []
    if weighing.verdict is not Verdict.YIELDS or want.advance:
        # Nearly any step might serve some goal, so one that is met or doesn't apply gets only its heading.
        brief = not want.act and weighing.verdict in (Verdict.MET, Verdict.IDLE)
        return [ink(), *want_rows(occasion, weighing)[: 1 if brief else None]]
    rows: list[Row] = [ink(), heading]
    if intention and not occasion.follows(want):
        rows.append(
            ink(f"  This want is never reached: “{intention.want.name}” comes earlier and yields an action.")
        )
    won = steps(moment, occasion.actor, weighing.plan)
    if possible and not occasion.deliberation.offered(action, want)[choice - action.first]:
        return [
            *rows,
            ink(f"  It would undo what is kept: {kept_by(want)}."),
        ]
    if want.act:
        return [*rows, ink(f"  Its first possible binding is {won}.")]
    cost = moment.world.cost_of(weighing.plan)
    rows.append(ink("  Cheapest plan: ", (won, Tone.STRONG), f" (cost {cost})"))
    if not possible or weighing.plan[0] == choice:
        return rows
    if (other := occasion.deliberation.plan_through(want, choice)) is None:
        return [*rows, ink("  No plan that starts with it reaches the goal.")]
    loses = (
        "dearer" if moment.world.cost_of(other) > cost else "a tie, which the step earlier in the file wins"
    )
    lost = steps(moment, occasion.actor, other)
    return [*rows, ink(f"  Starting with it: {lost} (cost {moment.world.cost_of(other)}: {loses})")]


def _fate(occasion: Occasion, choice: int) -> list[Row]:
    """What the drama manager would make of it."""
    world, deliberation = occasion.moment.world, occasion.deliberation
    found = []
    for outcome in range(len(outcomes := world.choice(choice)[0].results)):
        if constraint := occasion.inquest.vetoer(deliberation.state, occasion.actor, choice, outcome):
            which = f"Outcome {outcome + 1}" if len(outcomes) > 1 and not constraint.forbids else "It"
            found.append(f"{which} would be vetoed by “{constraint.name}”.")
    return [muted(each) for each in dict.fromkeys(found)]
