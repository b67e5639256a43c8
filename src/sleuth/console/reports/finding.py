"""The answer to a search for a condition, and all that happens on the way to it."""

from collections.abc import Iterator

from sleuth.console.ink import Ink, Tone, ink
from sleuth.console.panes.log import beat_rows
from sleuth.graph.finding import Answer
from sleuth.story.moments import Moment
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import counted


def verdict_on(answer: Answer, since: Moment | None = None) -> str:
    game, states, stopped = answer
    if game is None:
        searched, scope = counted(states, "state"), "from here" if since else "in any playthrough"
        if stopped:
            return "Unknown: it has not come true so far, but the search is incomplete."
        return f"Never, {scope}. The search was complete, at {searched}."
    moves, last = game.moment.turn - (since.turn if since else 0), game.moment.beats[(game.pause or 0) - 1]
    if not moves:
        return "It is true now." if since else "It is true at the very start."
    briefly = f", just after {game.moment.wording.names[last.actor]}'s part of the turn" if game.pause else ""
    return f"It is true after {counted(moves, 'move')}{briefly}, and no sooner."


def account_of(game: Playthrough) -> Iterator[Ink]:
    if case := game.moment.wording.case(game.moment.case):
        yield ink(("Case: ", Tone.MUTED), case)
    for moment in game.turns:
        yield ink((f"{moment.turn}. {moment.commanded}", Tone.HEADING))
        beats = moment.beats[: game.pause] if moment is game.moment else moment.beats
        yield from (ink("   ", row) for beat in beats for row in beat_rows(moment, beat))
    if (ending := game.moment.ending) and not game.pause:
        yield ink(("Ending: ", Tone.MUTED), f"{ending.name} ({ending.outcome})")
