"""What the player is given to believe, and which of that is untrue when it is said."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Array
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import Layout
from sleuth.sim.stage import actions_by_choice
from sleuth.story.observation import Glimpse, Observations
from sleuth.story.sayings import Fact, facts_in
from sleuth.world.model import World
from sleuth.world.problems import Spot
from sleuth.world.walking import writes_of


class Lie(NamedTuple):
    """`spot` is that of the quip, action or rule that tells it."""

    fact: Fact
    spot: Spot


def tellable(world: World) -> set[int]:
    """The variables that something can claim, or put into a mind."""
    blocks = [
        *(each.do for each in world.rules),
        *(each.real for it in world.actions for each in it.outcomes),
    ]
    planted = {target.property for block in blocks for target, _ in writes_of(block) if target.mind}
    told = {each for each in planted if not each.untold} | {each.property for each in world.ledgers}
    return {variable for held in told for variable in held.variables}


def facts_shown(glimpse: Glimpse, world: World) -> dict[Fact, Spot | None]:
    """Each claim with its quip, and each other change of mind."""
    claims: dict[Fact, Spot | None] = {
        fact: world.testimony[said.say.text.site.entry] for said in glimpse.said for fact in facts_in(said)
    }
    claimed = {each.variable for each in claims}
    changes = (each for each in glimpse.changes if each.variable not in claimed)
    return claims | {Fact(each.variable, each.new, affirms=True): None for each in changes}


class FactChecker:
    """A recorder that observes as the player does, and adds each Lie to the trail after its glimpse."""

    def __init__(self, observations: Observations, layout: Layout) -> None:
        self._observations, self._layout = observations, layout
        self._observer, self._tellable = observations.recorder(layout), tellable(layout.world)
        self._doubtful = cache(self._doubtful_in)
        self._action_of = actions_by_choice(layout.world)

    def record(self, event: Event, trails: Array) -> Array:
        observations, world = self._observations, self._layout.world
        told = self._observer.record(event, trails)
        if event.kind not in (Kind.DEED, Kind.COUNTER, Kind.RULE):
            return told
        noticed = (told != trails).nonzero()[0]
        glimpses = observations.trails.last_marks(told[noticed])
        for glimpse in filter(self._doubtful, np.unique(glimpses).tolist()):
            columns = noticed[glimpses == glimpse]
            for fact, quip in self._doubtful(glimpse):
                truths = event.after[self._layout.rows[0, fact.variable], columns]
                misled = columns[(truths == fact.value) != fact.affirms]
                actions = self._action_of.take(event.choice[misled], mode="clip")
                for action in np.unique(actions).tolist():
                    teller = world.rules[event.source] if event.kind is Kind.RULE else world.actions[action]
                    these, lie = (
                        misled[actions == action],
                        observations.number(Lie(fact, quip or teller.spot)),
                    )
                    told[these] = observations.trails.extended(told[these], lie)
        return told

    def _doubtful_in(self, number: int) -> list[tuple[Fact, Spot | None]]:
        """To lose a belief is not to be lied to."""
        glimpse, world = self._observations.entries[number], self._layout.world
        assert isinstance(glimpse, Glimpse)
        return [
            (fact, quip)
            for fact, quip in facts_shown(glimpse, world).items()
            if fact.variable in self._tellable
            and (quip or not world.vocabulary.variables[fact.variable].property.type.is_none(fact.value))
        ]
