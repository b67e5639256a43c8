"""What a belief is worth to a detective, who wants to win, and until then to learn and to take no risk."""

from typing import NamedTuple

import numpy as np

from sleuth.detection.knowledge import Knowledge
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array

# A move costs this factor, so that sooner is better.
HASTE = 0.999
# A story that goes on is worth nearly a win, so no guess is made while there is more to try.
HOPE = 0.9

_PRIZES = {"win": 1.0, "draw": 0.2, "lose": 0.0}
_LEARNING = 0.05


class Stakes(NamedTuple):
    """`prizes` are by belief, for where the looking ahead ends. `rewards` are by transition."""

    graph: StoryGraph
    prizes: Array
    rewards: Array


def stakes_of(knowledge: Knowledge, solutions: Array, hope: float = HOPE) -> Stakes:
    graph, certainty = knowledge.beliefs(), knowledge.certainty(solutions)
    prizes = graph.by_node([_PRIZES[each.outcome] for each in graph.world.endings], hope) * ~graph.is_dead_end
    targets = graph.transitions.target
    learned = np.where(targets < graph.endings, 0, certainty[targets] - certainty[graph.sources])
    return Stakes(graph, prizes, _LEARNING * learned)
