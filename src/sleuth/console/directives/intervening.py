"""Commands with which the author reaches into the story. Each is recorded in the save."""

from sleuth.console.directives import arguments
from sleuth.console.ink import Tone, button
from sleuth.console.session import Session
from sleuth.errors import SleuthError
from sleuth.story.accounts import spelled
from sleuth.story.commands import Command, Intervention, intervention
from sleuth.story.history import shifts
from sleuth.world.properties import NONE
from sleuth.world.queries import read_effect

_LISTED = 8


def evaluate(session: Session, text: str) -> None:
    probe, state = session.game.performance.probe, session.view.moment.state
    query = probe.query(text)
    terms = [
        f"{each.text} = {probe.spelled(each.value, state)}" for each in query.terms if each.text != query.text
    ]
    session.say((probe.spelled(query.value, state), Tone.ACCENT), f"  ({', '.join(terms)})" if terms else "")
    session.remark(intervention(Intervention.EVAL, expression=text))


def set_value(session: Session, text: str) -> None:
    game = session.game
    session.unpause()
    # Tried first, so that a slip shows where it is and one that does nothing stays out of the save.
    before = game.now.state
    if (game.performance.probe.applied(read_effect(game.world, text), before) == before).all():
        session.say("That changes nothing: it is so already, or the believer sees or always knows otherwise.")
        return
    intervene(session, intervention(Intervention.SET, effect=text))
    changes = shifts(game.now.layout, before, game.now.state)
    for fact, old, new in (spelled(game.world, each) for each in changes[:_LISTED]):
        session.say(f"{fact}: {old} → {new}")
    if more := len(changes[_LISTED:]):
        session.say(f"… and {more} more; ", button("@compare"), " has them all.")


def go_to(session: Session, text: str) -> None:
    now, vocabulary = session.game.now, session.game.world.vocabulary
    there = arguments.one_named(now, text, [*vocabulary.places, *vocabulary.characters, *vocabulary.things])
    # A thing may be in a box in somebody's hands, or in a ring of things that hold each other.
    for _ in range(vocabulary.world):
        there = there if (variable := vocabulary.whereabouts(there)) is None else now.truth[variable]
    if there not in vocabulary.places or there == now.place:
        raise SleuthError(
            "You are already there." if there == now.place != NONE else f"`{text}` is in no place."
        )
    intervene(session, intervention(Intervention.GOTO, place=vocabulary.ids[there]))


def play_as(session: Session, who: str) -> None:
    now, world = session.game.now, session.game.world
    character = arguments.one_named(now, who, world.vocabulary.characters) if who else world.player
    if character == now.player:
        raise SleuthError(f"You are already playing {now.wording.names[character]}.")
    intervene(session, intervention(Intervention.AS, character=world.vocabulary.ids[character]))


def intervene(session: Session, command: Command) -> None:
    session.unpause()
    session.say("Intervention: ", (str(command), Tone.ACCENT))
    session.give(command)
