"""A game is a world, a seed and a tree of commands. Its moments are a cache, worked out when visited."""

from contextlib import suppress
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.planning.planner import Planner
from sleuth.story.commands import Command, Intervention, Unplayable, intervention
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.saves import Save
from sleuth.story.skein import Knot, Skein
from sleuth.world.model import World
from sleuth.world.scenery import label


class Stop(NamedTuple):
    """The first knot on a line whose command can't be given, and why."""

    knot: Knot
    reason: str


class Game:
    """It starts in `case`, spelled as in a world file, if the world has that; else the seed draws one."""

    def __init__(
        self,
        world: World,
        planner: Planner,
        seed: int,
        case: dict[str, str] | None = None,
        skein: Skein | None = None,
    ) -> None:
        self.world, self.seed, self.skein = world, seed, skein or Skein()
        self.performance = Performance(world, planner, seed)
        start = self.performance.drawn_case
        with suppress(Unplayable):
            start = self.performance.case_of(intervention(Intervention.CASE, **case or {}))
        self.case = world.spell(world.cast.parameters, start)
        self.knot = self.skein.start
        self._moments = {self.knot: self.performance.opening(start)}

    @property
    def now(self) -> Moment:
        return self._moments[self.knot]

    def visited(self, knot: Knot) -> Moment | None:
        """A knot's moment, if it has been worked out for this world."""
        return self._moments.get(knot)

    def give(self, command: Command) -> Moment:
        """Go on by one command. If that raises, the game is as it was."""
        tried = self.knot.child(command)
        moment = (tried and self.visited(tried)) or self.performance.after(self.now, command)
        knot = self.skein.grow(self.knot, command)
        self._moments[knot], self.knot = moment, knot
        return moment

    def replay(self, knot: Knot) -> Stop | None:
        """Work out the line to a knot, as far as it can be played, without going there."""
        ahead = []
        while knot not in self._moments and knot.parent:
            ahead.append(knot)
            knot = knot.parent
        for following in reversed(ahead):
            assert following.command
            try:
                self._moments[following] = self.performance.after(self._moments[knot], following.command)
            except Unplayable as error:
                return Stop(following, str(error))
            knot = following
        return None

    def go_to(self, knot: Knot) -> Stop | None:
        """Go to a knot or, if its line can't be played, to the last one before the stop."""
        stop = self.replay(knot)
        self.knot = stop.knot.parent or knot if stop else knot
        for each in knot.line():
            if each.parent:
                each.parent.onward = each
        return stop


def replayed(save: Save, world: World, planner: Planner) -> Game:
    """The saved game where it stood, for uses that no other moment will do for."""
    if save.title and label(save.title) != world.title and save.world.resolve() != world.files[0].resolve():
        raise SleuthError(f"That game was saved from “{save.title}”, and this is “{world.title}”.")
    game = Game(world, planner, save.seed, save.case, save.skein)
    if save.case and save.case != game.case:
        raise SleuthError("The world no longer has the case that was saved.")
    if stop := game.go_to(save.knot):
        why = f"`{stop.knot.command}` can't be played: {stop.reason}"
        raise SleuthError(f"The save stops fitting the world at turn {game.now.turn + 1}: {why}.")
    return game
