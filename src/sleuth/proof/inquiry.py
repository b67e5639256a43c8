"""What every check of a surveyed story works from."""

from dataclasses import dataclass

from sleuth.graph.expansion import Search
from sleuth.graph.routes import Route, played
from sleuth.graph.storygraph import StoryGraph
from sleuth.proof.survey import Surveyed
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough
from sleuth.world.model import World


@dataclass(frozen=True)
class Inquiry:
    surveyed: Surveyed
    search: Search
    performance: Performance

    @property
    def graph(self) -> StoryGraph:
        return self.surveyed.graph

    @property
    def world(self) -> World:
        return self.graph.world

    @property
    def is_sample(self) -> bool:
        return self.graph.seeds is not None

    def played(self, route: Route) -> Playthrough:
        return played(self.graph, route, self.performance)
