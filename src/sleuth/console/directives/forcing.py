"""Interventions that decide what the seed would: the case, and the outcomes of chance."""

from sleuth.console import telling
from sleuth.console.directives import arguments
from sleuth.console.directives.intervening import intervene
from sleuth.console.ink import HERE, Part, Tone, button, ink, muted
from sleuth.console.session import Session
from sleuth.console.sheets import Row, Sheet, table
from sleuth.errors import SleuthError
from sleuth.graph.excerpts import cases_meant
from sleuth.story.commands import Intervention, intervention
from sleuth.story.history import Happening
from sleuth.story.moments import Moment
from sleuth.world.model import Action

_CASES_LISTED = 200


def case(session: Session, text: str) -> None:
    game, now = session.game, session.game.now
    cases = game.performance.cases
    if not text:
        rows: list[Row] = [
            ink(
                f"{HERE} " if each == now.case else "  ",
                button(f"{n}", f"@case {n}"),
                f" {now.wording.case(each) or 'the only case'}",
            )
            for n, each in enumerate(cases[:_CASES_LISTED], 1)
        ]
        session.show(Sheet(f"Cases · {len(cases):,}", rows, "@case NUMBER, or @case with some of the values"))
        return
    meant = game.world.spell(game.world.cast.parameters, cases_meant(text, game.performance)[0])
    session.travel(game.skein.start)
    intervene(session, intervention(Intervention.CASE, **meant))
    session.retell()


def force(session: Session, text: str) -> None:
    """Fix the next draw for an action or, given only a number, play the last turn's last draw again."""
    game, (deed, _, outcome) = session.game, text.rpartition(" ")
    if not text:
        session.show(_chances(game.now))
        return
    if not outcome.isdecimal():
        raise SleuthError("End with the outcome's number, as in `@force stab 2`; `@force` lists them.")
    if deed:
        actor, deed = arguments.leading_character(game.now, deed)
        action, again = arguments.action(game.now, actor or game.now.player, deed)[0], None
    elif draws := _draws(game.now):
        actor, action, again = draws[-1].actor, game.world.choice(draws[-1].choice)[0], game.knot.command
    else:
        raise SleuthError(
            "Nothing was left to chance in the last turn. Name an action, as in `@force stab 2`."
        )
    if (outcomes := len(action.results)) < 2:
        raise SleuthError(f"`{action.name}` leaves nothing to chance.")
    if not 1 <= (number := arguments.number(outcome, 0)) <= outcomes:
        raise SleuthError(f"`{action.name}` has outcomes 1 to {outcomes}.")
    if again and game.knot.parent:
        session.travel(game.knot.parent)
    who = {"actor": game.world.vocabulary.ids[actor]} if actor else {}
    intervene(session, intervention(Intervention.FORCE, **who, action=action.name, outcome=str(number)))
    if not again:
        session.say(f"The next draw for `{action.name}` gives outcome {number} of {outcomes}.")
    else:
        session.add(telling.echo(str(again)))
        session.give(again)


def _draws(moment: Moment) -> list[Happening]:
    return [each for each in moment.happenings if each.was_chancy]


def _chances(moment: Moment) -> Sheet:
    rows: list[Row] = []
    for each in _draws(moment):
        deed = moment.wording.command(each.choice, each.actor)
        rows.append(
            ink(
                f"Last turn, {moment.wording.names[each.actor]} drew outcome {each.outcome + 1} for “{deed}”."
            )
        )
    for action in (each for each in moment.world.actions if each.is_chancy):
        rows += [ink((action.name, Tone.HEADING)), table(_outcomes(moment, action), 2, together=3)]
    note = "@force ACTION N fixes the next draw; @force N redoes the last one"
    return Sheet("Chance", rows or [muted("Nothing in this world is left to chance.")], note if rows else "")


def _outcomes(moment: Moment, action: Action) -> list[list[Part]]:
    forced = {outcome for (_, name, _), outcome in moment.forced.items() if name == action.name}
    total = sum(each.weight for each in action.results)
    return [
        [
            button(f"{n + 1}", f"@force {action.name} {n + 1}"),
            (f"{float(each.weight / total):.0%}" if action.has_fixed_odds else "varies")
            + " forced" * (n in forced),
            next((say.text.written.strip() for say in each.text if say), ""),
        ]
        for n, each in enumerate(action.results)
    ]
