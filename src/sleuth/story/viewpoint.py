"""A world as one character plays it."""

from dataclasses import replace

import numpy as np

from sleuth.planning.planner import Planner
from sleuth.sim.events import Event
from sleuth.sim.layout import Layout
from sleuth.sim.turn import Simulation
from sleuth.story.history import Happening
from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse, Observations
from sleuth.world.model import World


class Viewpoint:
    """Its character acts first and is told the story. In conditions, `player` is still the world's own."""

    def __init__(self, world: World, planner: Planner, player: int) -> None:
        self.world = replace(world, player=player)
        self.layout, self.narrator = Layout(self.world), Narrator(self.world)
        self.simulation = Simulation(self.layout, planner)
        self._observations = Observations(self.world)
        self.observer = self._observations.recorder(self.layout)

    def perceives(self, happening: Happening) -> bool:
        """The player takes in the deed or rule, or the arrival of its actor."""
        arrives = happening.actor and self.observer.sees(happening.actor, happening.after)
        return bool(arrives) or self.observer.perceives(happening.event)

    def glimpses(self, events: list[Event]) -> list[Glimpse]:
        trail = np.zeros(1, np.int32)
        for event in events:
            trail = self.observer.record(event, trail)
        return self._observations.glimpses(int(trail[0]))
