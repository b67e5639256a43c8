"""Read the world again, replay the commands in it, and say where the story first differs."""

import difflib
from pathlib import Path

from sleuth.console.ink import Part, Tone, button, ink
from sleuth.console.session import Session
from sleuth.errors import SleuthError
from sleuth.story import differences
from sleuth.story.differences import Divergence
from sleuth.story.game import Game
from sleuth.story.wording import turn_name
from sleuth.world.loader import load_world
from sleuth.world.problems import WorldError

_CHANGES_LISTED, _FACTS_LISTED = 12, 4
_ASPECTS = {"done": differences.done, "told": differences.told, "menu": differences.offered}


def reload(session: Session, _: str = "") -> None:
    old, view = session.game, session.view
    aim = session.aim or old.knot
    session.watch(session.files)
    try:
        world = load_world(old.world.files[0])
        _follow(session, world.files)
        game = Game(world, session.planner_for(world), old.seed, old.case, old.skein)
        stop = game.go_to(aim)
    except SleuthError as error:
        if isinstance(error, WorldError):
            _follow(session, tuple(dict.fromkeys([*session.files, *error.files])))
        session.say()
        session.reply.read_from = len(session.reply.shown)
        session.complain("The world file has a problem." if session.blind else str(error))
        session.say("The game goes on with the last good version.")
        return
    session.adopt(game)
    session.subject = world.vocabulary.codes.get(view.id(view.subject), game.now.player)
    session.retell()
    session.reply.read_from = len(session.reply.shown)
    session.say((f"Reloaded {world.files[0].name}.", Tone.ACCENT))
    if game.case != old.case:
        session.complain(
            "The world no longer has the case that was being played, so the seed has drawn another."
        )
    if not session.blind:
        if found := differences.first_divergence(old, game, game.knot.line()):
            _tell_divergence(session, found)
        elif not stop:
            session.say("Every turn so far goes as it did.")
    session.stopped(stop, aim)
    session.reply.headline = " ".join(each.plain for each in session.reply.printed[:2]).rstrip(":")
    if view.position.paused and not stop:
        session.pause(len(view.moment.beats))
    if len(game.skein.knots) > 1:
        session.autosave()


def _follow(session: Session, files: tuple[Path, ...]) -> None:
    if files != session.files:
        session.watch(files)


def open_world(session: Session, name: str) -> None:
    session.begin(load_world(name.strip("\"'")), None)


def _tell_divergence(session: Session, found: Divergence) -> None:
    knot, old, new, facts = found
    jump: list[Part] = [] if knot is session.game.knot else [" (", button(f"@jump {knot.number}"), ")"]
    session.say((f"The first difference is at {turn_name(new.turn)}", Tone.STRONG), *jump, ":")
    changes = [
        ink((f"{heading} ", Tone.MUTED), (line, Tone.TRUE if line[0] == "+" else Tone.FALSE))
        for heading, aspect in _ASPECTS.items()
        for line in difflib.ndiff(aspect(old), aspect(new))
        if line[0] in "+-"
    ]
    shown = [ink(("fact ", Tone.MUTED), f"  {fact}: was {was}, now {now}") for fact, was, now in facts]
    session.add(changes[:_CHANGES_LISTED] + shown[:_FACTS_LISTED])
    if more := len(changes[_CHANGES_LISTED:] + shown[_FACTS_LISTED:]):
        session.say(f"… and {more} more.")
