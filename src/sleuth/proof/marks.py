"""What a survey notes of a turn. Each mark is a whole number, which depends only on the world."""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array
from sleuth.world.model import Want, World
from sleuth.world.problems import Spot


class Sign(Enum):
    """Those up to SHOWN say that a part of the story was used."""

    TRIED = auto()  # action
    WENT = auto()  # action, outcome
    WANTED = auto()  # want
    FIRED = auto()  # rule
    ENFORCED = auto()  # constraint
    SAID = auto()  # quip or clue
    VISITED = auto()  # place, by the player
    ENTERED = auto()  # place, by anyone
    SHOWN = auto()  # passage
    VETOED = auto()  # constraint
    COUNTERED = auto()
    VIOLATED = auto()  # constraint
    FAILED = auto()  # character, choice
    MOVED = auto()  # character, from, to
    BUSY = auto()  # character, at any other deed
    HELD = auto()  # expectation, condition


class Mark(NamedTuple):
    sign: Sign
    about: tuple[int, ...]


def want_key(want: Want) -> tuple[str, Spot]:
    """Roles that are alike have copies of one want."""
    return want.name, want.spot


class Marks:
    """The marks below `uses` are those of use."""

    def __init__(self, world: World) -> None:
        wants = dict.fromkeys(want_key(want) for _, want in world.every_want)
        self.wants = {key: number for number, key in enumerate(wants)}
        self.passages = {site: number for number, site in enumerate(world.passages)}
        self.testimony = {key: number for number, key in enumerate(world.testimony)}
        actions, constraints, vocabulary = len(world.actions), len(world.constraints), world.vocabulary
        people, places = vocabulary.characters.stop, vocabulary.places.stop
        self._shapes = {
            Sign.TRIED: (actions,),
            Sign.WENT: (actions, max((len(each.outcomes) for each in world.actions), default=1)),
            Sign.WANTED: (len(wants),),
            Sign.FIRED: (len(world.rules),),
            Sign.ENFORCED: (constraints,),
            Sign.SAID: (len(self.testimony),),
            Sign.VISITED: (places,),
            Sign.ENTERED: (places,),
            Sign.SHOWN: (len(self.passages),),
            Sign.VETOED: (constraints,),
            Sign.COUNTERED: (),
            Sign.VIOLATED: (constraints,),
            Sign.FAILED: (people, sum(each.parameters.count for each in world.actions)),
            Sign.MOVED: (people, places, places),
            Sign.BUSY: (people,),
            Sign.HELD: (len(world.expectations), 2),
        }
        sizes = [math.prod(each) for each in self._shapes.values()]
        self._firsts = dict(zip(Sign, np.cumsum([0, *sizes[:-1]]).tolist(), strict=True))
        self.uses = self._firsts[Sign.VETOED]

    def of(self, sign: Sign, *about: Across) -> Across:
        """Parts left out at the end count as 0."""
        number: Across = 0
        for size, each in zip(self._shapes[sign], [*about, 0, 0], strict=False):
            number = number * size + (each if isinstance(each, int) else each.astype(np.intp))
        return self._firsts[sign] + number

    def among(self, marks: Array, sign: Sign, *leading: int) -> Array:
        """Which have this sign, and are about these first."""
        first = self.of(sign, *leading)
        found: Array = (marks >= first) & (marks < first + math.prod(self._shapes[sign][len(leading) :]))
        return found

    def read(self, mark: int) -> Mark:
        sign = next(each for each in reversed(Sign) if self._firsts[each] <= mark)
        return Mark(sign, tuple(map(int, np.unravel_index(mark - self._firsts[sign], self._shapes[sign]))))
