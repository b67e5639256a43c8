"""Commands that set watches and breakpoints, and run until one fires."""

from sleuth.console import telling
from sleuth.console.directives import arguments
from sleuth.console.directives.inspecting import pane
from sleuth.console.parsing.parser import parser_for
from sleuth.console.session import Session
from sleuth.console.watching import Watch
from sleuth.errors import SleuthError
from sleuth.story.commands import Command, Unplayable, move_of
from sleuth.story.wording import counted
from sleuth.world.problems import suggest
from sleuth.world.queries import read_condition, read_query

MOST_TURNS = 200


def watch(session: Session, text: str, *, breaks: bool = False) -> None:
    if not text:
        pane("watches", session)
        return
    world, probe, added = session.game.world, session.game.performance.probe, Watch(text, breaks)
    names = [each.name for each in world.constraints]
    if added.constraint and added.constraint not in names:
        raise SleuthError(
            f"There is no constraint called `{added.constraint}`; {suggest(added.constraint, names)}"
        )
    if added.constraint is None:  # read now, so that a slip is reported now
        (read_condition if breaks else read_query)(world, text)
    session.watches = tuple(dict.fromkeys([*session.watches, added]))
    value = added.value(probe, session.view.moment)
    again = " It fires when it next comes true." if breaks and value == "true" else ""
    session.reply.pane = "watches"
    kind = "Breakpoint" if breaks else "Watch"
    session.say(f"{kind} {session.watches.index(added) + 1}: {text}, now {value}.{again}")


def unwatch(session: Session, which: str) -> None:
    watches = session.watches
    if which == "all":
        session.watches = ()
    elif 1 <= (number := arguments.number(which, 0)) <= len(watches):
        session.watches = watches[: number - 1] + watches[number:]
    else:
        raise SleuthError(
            f"Give a number from 1 to {len(watches)}, or `all`." if watches else "There are no watches."
        )
    session.say(f"Removed; {len(session.watches) or 'none'} left.")


def run(session: Session, text: str) -> None:
    """Play on until a breakpoint fires or, if there is none, until a watch changes."""
    first, _, rest = text.partition(" ")
    turns, command = (arguments.number(first, 0), rest) if first.isdecimal() else (MOST_TURNS, text)
    game, breaks = session.game, any(each.breaks for each in session.watches)
    if session.position.paused:
        session.run_to_breakpoint(len(session.view.moment.beats))
    for _ in range(turns):
        if session.reply.broke or (session.reply.watch_changed and not breaks):
            return
        if not game.now.menu or session.interrupted.is_set():
            session.say("Stopped." if game.now.menu else "The story is over.")
            return
        move = arguments.move(game.now, command) if command else _next_command(session)
        session.add(telling.echo(str(move)))
        try:
            session.give(move)
        except Unplayable as error:
            raise SleuthError(f"`{move}` can't be played: {error}.") from None
    session.say(f"Stopped after {counted(turns, 'turn')}.")


def _next_command(session: Session) -> Command:
    """What was played from here before; else waiting; else the first choice."""
    now, onward = session.game.now, session.game.knot.onward
    if onward and onward.command:
        return onward.command
    waiting = parser_for(now).meant(["wait"])
    return move_of(now.world, waiting[0].choice if waiting else now.menu[0])
