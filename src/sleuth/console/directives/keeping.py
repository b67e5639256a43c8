"""Commands that keep a game, or a record of it."""

import time
from pathlib import Path

from sleuth.console.ink import Part, button, ink, muted
from sleuth.console.session import Session
from sleuth.console.sheets import Sheet, table
from sleuth.console.shelf import with_suffix
from sleuth.errors import SleuthError
from sleuth.story.saves import read_save, summary_of
from sleuth.story.wording import turn_name

_AUTOSAVES_LISTED = 10


def save(session: Session, name: str) -> None:
    shelf = session.shelf
    path = shelf.path(name) if name else shelf.unused(f"turn-{session.game.now.turn + 1}")
    if session.may_write(path, _shown(session, path)):
        session.save(path)
        session.say(f"Saved as {path}.")


def restore(session: Session, name: str) -> None:
    if not name and not (latest := session.shelf.saves(automatic=False)):
        raise SleuthError("There is no save of this story yet; `saves` lists the autosaves.")
    session.restore(read_save(session.shelf.existing(name) if name else latest[0]))


def resume(session: Session, _: str = "") -> None:
    if not (latest := session.shelf.saves(automatic=True)):
        raise SleuthError("There is no earlier game of this story to resume.")
    session.restore(read_save(latest[0]))


def offer_to_resume(session: Session) -> None:
    if path := session.shelf.unfinished():
        left = muted(f"You left a game of this story at {summary_of(path)}. Type ")
        offer = ink(left, button("resume", "@resume"), muted(" to go on with it."))
        # Where each is read first: the top of a screen, and the end of what has scrolled by.
        session.reply.shown[:0] = [offer, ink()]
        session.reply.printed += [ink(), offer]


def saves(session: Session, _: str) -> None:
    shelf = session.shelf
    rows: list[list[Part]] = [
        [
            button(path.stem, f"@restore {path.stem}"),
            summary_of(path),
            muted(time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))),
        ]
        for path in [*shelf.saves(automatic=False), *shelf.saves(automatic=True)[:_AUTOSAVES_LISTED]]
    ]
    session.show(
        Sheet(
            "Saves", [table(rows) if rows else muted("None yet."), muted(f"They are kept in {shelf.folder}")]
        )
    )


def transcript(session: Session, name: str) -> None:
    if name == "off":
        path, session.transcript.path = session.transcript.path, None
        session.say(f"The transcript is off; it is in {path}." if path else "No transcript is being kept.")
        return
    if session.transcript.path and not name:
        session.say(f"The transcript is going to {session.transcript.path}; `transcript off` stops it.")
        return
    path = with_suffix(name or f"{session.game.world.files[0].stem}-{time.strftime('%Y%m%d-%H%M%S')}", ".txt")
    session.transcript.start(path, blind=session.blind)
    session.say(f"The transcript, from the start, is going to {path}.")


def note(session: Session, text: str) -> None:
    session.remark(text)
    session.say(f"Noted, at {turn_name(session.game.now.turn)}.")


def notes(session: Session, _: str) -> None:
    game = session.game
    rows: list[list[Part]] = [
        [
            muted(turn_name(sum(not each.command.intervenes for each in knot.line() if each.command))),
            "" if session.blind else button(f"#{knot.number}", f"@jump {knot.number}"),
            text,
        ]
        for knot in game.skein.knots
        for text in knot.notes
    ]
    session.show(
        Sheet(
            "Notes",
            [table(rows, together=3) if rows else muted("None. `note TEXT` attaches one to the last turn.")],
        )
    )


def _shown(session: Session, path: Path) -> str:
    return f"The save `{path.stem}`" if path.parent == session.shelf.folder else str(path)
