"""A saved game as a transcript, to be compared with one that the author has blessed."""

from collections.abc import Iterator
from typing import NamedTuple

from sleuth.planning.planner import Planner
from sleuth.story.game import Game
from sleuth.story.moments import Moment
from sleuth.story.saves import Save
from sleuth.world.model import World


class Rehearsal(NamedTuple):
    """`problem` is why the game can no longer be played to its end."""

    lines: list[str]
    problem: str | None


def rehearse(save: Save, world: World, planner: Planner) -> Rehearsal:
    """The line that was being played, and none of the branches beside it."""
    game = Game(world, planner, save.seed, save.case, save.skein)
    stop = game.go_to(save.knot)
    moments = filter(None, map(game.visited, game.knot.line()))
    lines = [line for moment in moments for text in _told(moment) for line in text.split("\n")]
    if save.case and save.case != game.case:
        return Rehearsal(lines, "the world no longer has its case")
    turn = game.now.turn + 1
    return Rehearsal(lines, stop and f"`{stop.knot.command}` can't be played at turn {turn}: {stop.reason}")


def _told(moment: Moment) -> Iterator[str]:
    yield from ["", f"> {moment.commanded}"] if moment.command else []
    yield from (each.text for each in moment.lines)
    yield from (f"  - {moment.wording.command(each, moment.player)}" for each in moment.menu)
