"""What can be found in a story, and how much each kind matters."""

from enum import StrEnum
from typing import NamedTuple

from sleuth.story.reenacting import Playthrough
from sleuth.world.model import World
from sleuth.world.problems import Spot


class Flaw(StrEnum):
    """In the order that they are reported."""

    DEAD_END = "dead end"
    LOOP = "inescapable loop"
    UNREACHED_ENDING = "unreached ending"
    EXPECTATION = "failed expectation"
    MISSED_BEAT = "missed beat"
    UNFAIR = "unfair mystery"
    GIVEAWAY = "giveaway"
    ONLY_A_GUESS = "only a guess"
    LUCKY_GUESS = "lucky guess"
    LIE = "unanswerable lie"
    UNWINNABLE = "unwinnable case"
    NO_RETURN = "point of no return"
    VIOLATION = "violation"
    BARE_VETO = "no counter-action"
    RETRY = "retry"
    SHUTTLE = "shuttle"
    UNFINISHED = "unfinished game"
    UNSEEN_ENDING = "unseen ending"
    ACTION = "unused action"
    OUTCOME = "unused outcome"
    WANT = "unused want"
    RULE = "unused rule"
    CONSTRAINT = "unused constraint"
    QUIP = "unused quip"
    PLACE = "unused place"
    PROSE = "unused prose"


_ERRORS = {Flaw.DEAD_END, Flaw.LOOP, Flaw.UNREACHED_ENDING, Flaw.EXPECTATION, Flaw.MISSED_BEAT, Flaw.UNFAIR}


class Finding(NamedTuple):
    """`subject` is the name of the entry, character or case that it is about."""

    kind: Flaw
    subject: str
    spot: Spot
    message: str
    playthroughs: tuple[Playthrough, ...] = ()

    @property
    def severity(self) -> str:
        return "error" if self.kind in _ERRORS else "advice"


def blamed(world: World, *spots: Spot | None) -> Spot:
    """The first that is in the author's own files, for a library is sound by itself."""
    return next(
        (each for each in spots if each and world.is_authors(each)), world.scenery.spots[world.player]
    )
