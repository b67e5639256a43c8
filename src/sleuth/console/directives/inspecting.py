"""Commands that look into the story and change nothing."""

import re
from itertools import islice

from sleuth.console.directives import arguments
from sleuth.console.panes import PANES, drama
from sleuth.console.reports import hearsay
from sleuth.console.reports.occasion import Occasion
from sleuth.console.reports.pddl import task_in_pddl
from sleuth.console.reports.veto import veto_in_full
from sleuth.console.reports.why import why as why_sheet
from sleuth.console.reports.why_not import why_not as why_not_sheet
from sleuth.console.session import Session
from sleuth.errors import SleuthError
from sleuth.story.vetoes import vetoes


def pane(name: str, session: Session, who: str = "") -> None:
    arguments.character(session, who)
    session.show(PANES[name](session.view, True), name)


def notebook(session: Session, who: str) -> None:
    """With no name it is the player's, whoever is selected."""
    session.subject = session.view.moment.player
    pane("notebook", session, who)


def select(session: Session, who: str) -> None:
    session.say(f"Selected: {session.view.name(arguments.character(session, who))}.")


def belief_filter(session: Session, words: str) -> None:
    session.belief_filter = words
    pane("beliefs", session)


def world_map(session: Session, whose: str) -> None:
    if whose != "truth":
        arguments.character(session, whose)
    session.map_in_mind = whose not in ("", "truth")
    pane("map", session)


def violations(session: Session, _: str) -> None:
    session.show(drama.violations(session.view))


def constraints(session: Session, _: str) -> None:
    session.show(drama.constraints(session.view))


def veto(session: Session, which: str) -> None:
    view = session.view
    total = sum(view.moment.vetoes)
    if not 1 <= (number := arguments.number(which, total)) <= total:
        raise SleuthError(
            f"The vetoes so far run from 1 to {total}." if total else "There has been no veto so far."
        )
    session.show(veto_in_full(view, next(islice(vetoes(view.moment), total - number, None))))


def why(session: Session, text: str) -> None:
    who, turn = arguments.occasion(re.sub(r"(?<!turn)(^| )(\d+)$", r"\1turn \2", text))
    view = session.view
    if not who and view.subject == view.moment.player:
        # The player's own menu is seldom what surprises: take the last other character to have acted.
        acts = [each for each in view.moment.happenings if each.actor not in (0, view.subject)]
        seen = [each for each in acts if view.moment.viewpoint.perceives(each)]
        session.subject = next((each.actor for each in reversed(seen or acts)), view.subject)
    session.show(why_sheet(Occasion(view, arguments.character(session, who), turn)))


def why_not(session: Session, text: str) -> None:
    (text, turn), view = arguments.occasion(text), session.view
    actor, deed = arguments.leading_character(view.moment, text)
    if not deed:
        raise SleuthError("Name an action too, as in `@whynot ada stab boris`.")
    occasion = Occasion(view, actor or view.moment.player, turn)
    session.show(why_not_sheet(occasion, *arguments.action(occasion.before, occasion.actor, deed)))


def pddl(session: Session, text: str) -> None:
    who, turn = arguments.occasion(text)
    session.show(task_in_pddl(Occasion(session.view, arguments.character(session, who), turn)))


def source(session: Session, text: str) -> None:
    view, probe = session.view, session.game.performance.probe
    believer, fact = arguments.leading_character(view.moment, text)
    if not fact or (variable := probe.variable(probe.query(fact), view.moment.state)) is None:
        raise SleuthError("Name a character and one fact, as in `@source ada knife.at`.")
    session.show(hearsay.trail(view, believer or view.subject, variable))


def who_believes(session: Session, text: str) -> None:
    view = session.view
    kind, _, name = text.rpartition(".")
    properties = view.world.vocabulary.named_properties()
    if named := [
        each for each in properties if each.name == name and (kind == each.kind != "world" or not kind)
    ]:
        session.show(hearsay.who_believes_of_all(view, named))
        return
    session.show(hearsay.who_believes(view, session.game.performance.probe.query(text)))
