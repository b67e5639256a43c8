"""Commands that reason from what the player has been shown."""

from typing import TYPE_CHECKING

from sleuth.console.directives.inspecting import pane
from sleuth.console.ink import Part, button
from sleuth.console.menu import options_of
from sleuth.console.session import Session
from sleuth.errors import PlannerError, SleuthError
from sleuth.story.commands import Intervention
from sleuth.story.wording import counted, percent

if TYPE_CHECKING:
    from sleuth.detection.hints import Hint


def hint(session: Session, _: str) -> None:
    """A move that would win at once is the answer itself, so that takes a second asking."""
    from sleuth.detection.hints import Promise

    session.unpause()
    if not (now := session.game.now).menu:
        session.say("The story is over, but ", button("undo"), " takes a turn back.")
        return
    if session.blind and any(each.command and each.command.is_a(Intervention.SET) for each in now.past()):
        session.say("The author has changed this game, so a hint might tell what you were not shown.")
        return
    try:
        found = session.study.hint(now, session.interrupted)
    except PlannerError as error:  # its message names a character and a want
        raise SleuthError(f"There is no hint. {'The planner failed.' if session.blind else error}") from None
    option = next(each for each in options_of(now) if each.choice == found.choice)
    move, soon = button(f"`{option.command}`", option.typed), counted(found.moves, "move")
    odds = "" if found.chance is None else f" ({percent(found.chance)})"
    advice: dict[Promise, list[Part]] = {
        Promise.WIN: ["Try ", move, f". It is the way to a sure win, which takes {soon} or more."],
        Promise.CHANCE: [
            "Try ",
            move,
            f". It is your best chance of a win{odds}, which takes {soon} or more.",
        ],
        Promise.CLUE: ["Try ", move, f". There is something to be learned within {soon}."],
        Promise.NOTHING_NEAR: [f"Nothing decisive lies within {soon}. You might try ", move, "."],
        Promise.HOPELESS: [
            "No win is left from here. You could ",
            button("undo"),
            " or ",
            button("restart"),
            ".",
        ],
    }
    told = advice[found.promise]
    if found.promise is Promise.WIN and found.moves == 1:
        again: list[Part] = [
            "You can win with your next move. Ask for a ",
            button("hint"),
            " again to be told how.",
        ]
        told, session.hinted = ["Try ", move, "."] if session.hinted is now else again, now
    session.say(_doubt(found) if now.world.cast.mystery else "", *told)


def _doubt(found: "Hint") -> str:
    if found.solutions > 1:
        return f"{found.solutions} solutions still fit what you have been shown. "
    return "What you have seen, and failed to see, fits only one solution. "


def suspects(session: Session, _: str) -> None:
    if not session.game.world.cast.mystery:
        raise SleuthError(
            "This world names no mystery. List what is to be deduced under `mystery` in its cast."
        )
    session.study.narrow_down(session.game.now)
    pane("suspects", session)
