"""All that the panes are drawn from. It never changes, so a screen can read it while a turn is planned."""

from dataclasses import dataclass

from sleuth.console.study import Study
from sleuth.console.watching import Watches
from sleuth.story.game import Game
from sleuth.story.moments import Moment
from sleuth.story.skein import Knot
from sleuth.story.vetoes import Inquest
from sleuth.world.model import World


@dataclass(frozen=True)
class Position:
    """Where a game stands. While `paused`, the `moment` is that of only the first beats of a turn."""

    game: Game
    inquest: Inquest
    study: Study
    knot: Knot
    moment: Moment
    paused: bool = False

    @property
    def now(self) -> Moment:
        """The moment at which the player chooses, paused or not."""
        return self.game.visited(self.knot) or self.moment


@dataclass(frozen=True)
class View:
    """`subject` is the selected character. A `blind` view shows only what the player's character knows."""

    position: Position
    subject: int
    blind: bool
    belief_filter: str
    map_in_mind: bool
    watches: Watches

    @property
    def moment(self) -> Moment:
        return self.position.moment

    @property
    def world(self) -> World:
        return self.moment.world

    def name(self, symbol: int) -> str:
        return self.moment.wording.names[symbol]

    def id(self, symbol: int) -> str:
        return self.world.vocabulary.ids[symbol]

    @property
    def status(self) -> str:
        return status(self.moment, paused=self.position.paused)


def status(moment: Moment, *, paused: bool = False) -> str:
    """The turn, as the world's clock has it if there is one."""
    if paused:
        return f"turn {moment.turn}, paused after {moment.wording.names[moment.beats[-1].actor]}"
    clock = moment.world.vocabulary.clock
    return (
        f"turn {moment.truth[clock.first]} of {clock.type.values[-1]}" if clock else f"turn {moment.turn + 1}"
    )
