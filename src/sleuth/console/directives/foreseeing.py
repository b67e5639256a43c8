"""Commands that search the story graph from the present moment, and go on from what they find."""

import re
from concurrent.futures import wait
from contextlib import nullcontext
from dataclasses import replace

from sleuth.console.directives import arguments
from sleuth.console.ink import Part, Tone, button
from sleuth.console.reports.vista import expanding_sheet, vista_sheet
from sleuth.console.session import Session
from sleuth.console.study import Errand
from sleuth.console.telling import echo, inked
from sleuth.console.view import status
from sleuth.console.walking import Walk
from sleuth.errors import SleuthError
from sleuth.planning.planner import Planner
from sleuth.story.commands import Command, Intervention, intervention
from sleuth.story.game import Game
from sleuth.story.reenacting import Playthrough
from sleuth.story.skein import Knot
from sleuth.world.loader import asking
from sleuth.world.problems import suggest

_ANYWHERE = " from the start"
# A graph that is ready sooner than this is shown with no progress first.
_SOON = 0.15


def find(session: Session, text: str) -> None:
    from sleuth.console.reports.finding import verdict_on
    from sleuth.graph import finding

    session.unpause()
    game, condition = session.game, re.sub(r"\s+from (the )?start$", "", text)
    world, sought = asking(game.world, condition)
    with Planner(world) as planner:
        # A record of deeds that the world doesn't keep has to be made by playing the game again.
        twin = (
            Game(world, planner, game.seed, game.case, game.skein)
            if world.scope is not game.world.scope
            else game
        )
        twin.go_to(game.knot)
        since = twin.now if condition == text else None
        with session.awaiting(Errand(planner)) as errand:
            answer = finding.find(
                replace(world, player=since.player) if since else world,
                sought,
                errand.search,
                twin.performance,
                since,
            )
        if (found := answer.playthrough) is None:
            wider: list[Part] = (
                [" ", button(f"@find {text}{_ANYWHERE}"), " tries every case."] if since else []
            )
            session.say(
                verdict_on(answer, since),
                *(
                    wider
                    if answer.stopped is None
                    else [" Cancelled." if errand.is_cancelled else f" {answer.stopped}."]
                ),
            )
            return
    forcing = [intervention(Intervention.CASE, **found.case)] * (since is None and found.case != game.case)
    commands = [*forcing, *found.commands_since(since)]
    if moves := bool(commands or not since):
        _land(session, game.knot if since else game.skein.start, commands)
    session.say((verdict_on(answer, since), Tone.ACCENT), f" Now at {status(game.now)}." * moves)
    if found.pause:
        session.hold(found.pause)


def graph(session: Session, text: str) -> None:
    study, (word, _, rest) = session.study, text.partition(" ")
    session.unpause()
    if word == "stop":
        if study.atlas is None:
            raise SleuthError("No graph is being expanded.")
        study.cancel_expansion()
    if (
        walk := _walk(session, afresh=not text, waits=word == "stop" or not session.works_in_background)
    ) is None:
        session.show(expanding_sheet(study.errand.progress if study.errand else ""))
        session.reply.is_expanding = True
        return
    endings = [each.name for each in walk.moment.world.endings]
    if word == "play":
        _play_from(session, Playthrough(session.game.seed, walk.moment))
        return
    if word == "back":
        walk.back()
    elif word == "to" and rest:
        if rest not in endings:
            raise SleuthError(f"There is no ending called `{rest}`; {suggest(rest, endings)}")
        walk.go_to(endings.index(rest))
    elif text.startswith("#"):
        walk.go_to(arguments.number(text, 0))
    elif text.isdecimal():
        walk.follow(arguments.number(text, 0) - 1)
    elif word not in ("", "here", "stop"):
        raise SleuthError("After `@graph` comes a number, `back`, `to ENDING`, `#STATE`, `play` or `stop`.")
    session.reply.vista = walk.vista()
    session.show(vista_sheet(session.reply.vista))


def _walk(session: Session, *, afresh: bool, waits: bool) -> Walk | None:
    """None while the graph is being expanded. A graph serves for as long as the game stays within it."""
    study, now = session.study, session.game.now
    if not study.covers(now, wholly=afresh):
        study.expand_from(now)
    assert study.atlas and study.errand
    with session.awaiting(study.errand) if waits and not study.atlas.done() else nullcontext():
        if not wait([study.atlas], timeout=None if waits else _SOON).done:
            return None
    if (
        not (walk := session.walk)
        or afresh
        or walk.start is not now
        or walk.atlas is not study.atlas.result()
    ):
        if (atlas := study.atlas.result()).node_of(now) is None:
            raise SleuthError(f"{atlas.graph.stopped}.")
        session.walk = Walk(atlas, session.game.performance, now)
    return session.walk


def _play_from(session: Session, walked: Playthrough) -> None:
    game = session.game
    knots = {moment: knot for knot in game.skein.knots if (moment := game.visited(knot))}
    fork = next(each for each in walked.moment.past() if each in knots)
    _land(session, knots[fork], walked.commands_since(fork))
    session.say(f"Now at {status(game.now)}.")


def _land(session: Session, knot: Knot, commands: list[Command]) -> None:
    game = session.game
    game.go_to(knot)
    try:
        for command in commands:
            session.reply.printed += [
                *echo((moment := game.give(command)).commanded),
                *inked(moment.lines, moment),
            ]
    finally:
        session.travel(game.knot)
