"""Commands that move about the tree of branches, or through one turn."""

from sleuth.console import telling
from sleuth.console.directives import arguments
from sleuth.console.ink import Part, Tone, button, ink
from sleuth.console.panes.log import beat_rows
from sleuth.console.reports.comparison import comparison
from sleuth.console.session import Session
from sleuth.console.view import status
from sleuth.errors import SleuthError
from sleuth.story.grammar import capitalised
from sleuth.story.moments import Moment
from sleuth.story.skein import Knot


def undo(session: Session, _: str) -> None:
    knot = session.game.knot
    if knot.parent is None:
        session.say("There is nothing to undo.")
        return
    intervened = knot.command and knot.command.intervenes and not session.blind
    _go(session, knot.parent, f"`{knot.command}` is undone. " if intervened else "The last turn is undone. ")


def restart(session: Session, _: str) -> None:
    """Back to the start of the case being played, even if that was forced."""
    game = session.game
    start = next(
        each for each in reversed(game.knot.line()) if (moment := game.visited(each)) and not moment.previous
    )
    _go(session, start, "The story starts again. ")


def back(session: Session, steps: str) -> None:
    if len(line := session.game.knot.line()) == 1:
        session.say("This is the start.")
        return
    _go(session, line[max(0, len(line) - 1 - arguments.number(steps, 1))])


def forward(session: Session, steps: str) -> None:
    knot, left = session.game.knot, arguments.number(steps, 1)
    if knot.onward is None:
        session.say("Nothing has been played from here.")
        return
    while knot.onward and left:
        knot, left = knot.onward, left - 1
    _go(session, knot, told=True)


def jump(session: Session, number: str) -> None:
    _go(session, arguments.knot(session, number), told=True)


def fork(session: Session, command: str) -> None:
    """Play another move in place of the last, which stays in the tree."""
    game = session.game
    if (parent := game.knot.parent) is None or (before := game.visited(parent)) is None:
        raise SleuthError("Nothing has been played yet, so just play it.")
    move = arguments.move(before, command)
    session.travel(parent)
    session.add(telling.echo(command))
    session.give(move)


def compare(session: Session, numbers: str) -> None:
    first, _, second = numbers.partition(" ")
    game = session.game

    def visit(knot: Knot) -> tuple[Knot, Moment]:
        stop = game.replay(knot)
        if (moment := game.visited(knot)) is None:
            raise SleuthError(
                f"#{knot.number} can't be reached in the world as it is now: {stop and stop.reason}."
            )
        return knot, moment

    one = arguments.knot(session, first) if first else game.knot.parent or game.knot
    session.show(comparison(game, visit(one), visit(arguments.knot(session, second))))


def step(session: Session, command: str) -> None:
    """Show one more character's part: of the turn under way, of a new one, or of the last one again."""
    game, done = session.game, len(session.view.moment.beats)
    if command or not session.position.paused:
        onward, done = game.knot.onward, 0
        if move := arguments.move(game.now, command) if command else onward and onward.command:
            session.give(move, stepping=not move.intervenes)
        if not game.now.beats[0].actor:
            if not move:
                session.say("Name the move to step through, as in `@step 1`.")
            return
    moment = game.now
    # The dead have no part to show.
    while (beat := moment.beats[done]).actor and not beat.happenings and not moment.alive(beat.actor):
        done += 1
    name = capitalised(moment.wording.names[beat.actor]) if beat.actor else "The clock"
    want = f", to {beat.intention.want.name}" if beat.intention else ""
    rows = beat_rows(moment, beat) or [ink(("  Idle." if beat.actor else "  No rule fires.", Tone.MUTED))]
    if beat.actor or moment.world.vocabulary.clock:
        session.add([ink((name, Tone.HEADING), (want, Tone.MUTED)), *rows])
    session.report_breakpoints(beat)
    session.subject = beat.actor or session.subject
    if done + 1 == len(moment.beats):
        session.say(f"That was all of turn {moment.turn}.")
    session.pause(done + 1)


def _go(session: Session, knot: Knot, remark: str = "", *, told: bool = False) -> None:
    game = session.game
    if session.blind:
        game.replay(knot)
        if (moment := game.visited(knot)) and moment.player != game.now.player:
            raise SleuthError("That was played as someone else, so it belongs to the author's view.")
    session.travel(knot)
    now = session.game.now
    onward: list[Part] = (
        [" ", button("@forward"), " goes on."] if not remark and session.game.knot.onward else []
    )
    session.say(f"{remark}Now at {status(now)}.", *onward)
    session.recap(told=told)
