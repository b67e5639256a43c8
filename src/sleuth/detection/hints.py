"""The best next move for someone who knows only what the player has been shown."""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from sleuth.detection.deduction import Deduction
from sleuth.detection.exploring import Explorer
from sleuth.detection.judgement import HASTE, stakes_of
from sleuth.detection.knowledge import Knowledge
from sleuth.graph.prospects import best_play
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array
from sleuth.story.moments import Moment

# It looks one move further unless that would come to more situations, or stored values, than these.
_MOST_SITUATIONS, _MOST_VALUES = 20_000, 6_000_000
_FURTHEST = 60
_SURE = 1 - 1e-9


class Promise(Enum):
    WIN = auto()  # it is the way to a sure win
    CHANCE = auto()  # it is the way to a win that may not come
    CLUE = auto()  # it is the way to something that tells solutions apart
    NOTHING_NEAR = auto()  # nothing comes of any move, as far as was looked
    HOPELESS = auto()  # no win is left


class Hint(NamedTuple):
    """`moves` is how soon the promise can be kept or, where there is none, how far was looked."""

    choice: int
    promise: Promise
    moves: int
    solutions: int


def hint(deduction: Deduction, moment: Moment, is_cancelled: Callable[[], bool] = bool) -> Hint:
    """It rests on the moves made and on what was shown, so games that look alike get the same."""
    fitting, performance = deduction.fitting(moment), deduction.performance
    roots = deduction.explorer.states(fitting.node)
    explorer = Explorer(deduction.whole, deduction.planner, deduction.eyes, roots)
    start, alike = fitting._replace(node=explorer.nodes_of(roots)), np.zeros(len(fitting.node), int)
    knowledge = Knowledge(performance.world, performance.cases, explorer.results, start, alike, weighted=True)
    while True:
        knowledge.grow()
        graph, prizes, rewards = stakes_of(knowledge, deduction.solutions)
        root = graph.endings
        newest = np.count_nonzero(graph.is_unexplored[knowledge.belief_of])
        ahead = len(knowledge.belief_of) + newest * graph.menus[root:].mean()
        is_far = ahead > min(_MOST_SITUATIONS, _MOST_VALUES / explorer.width) or knowledge.depth == _FURTHEST
        is_far = is_far or is_cancelled()
        if knowledge.is_whole or is_far or best_play(graph, graph.is_win).worth[root] > _SURE:
            break
    chosen, count = (
        best_play(graph, prizes * (np.diff(graph.offsets) == 0), HASTE, rewards).first_transition,
        len(np.unique(deduction.solutions[fitting.case])),
    )
    followed = _followed(graph, chosen)
    wins = [each for each in followed if graph.is_win[graph.transitions.target[each]]]
    choice = int(graph.transitions.choice[chosen[root]])
    if wins:
        ends = graph.transitions.target[list(followed)]
        is_sure = np.all(graph.is_win[ends] | (chosen[ends] >= 0))
        return Hint(choice, Promise.WIN if is_sure else Promise.CHANCE, followed[wins[0]], count)
    if clues := [each for each in followed if rewards[each] > 1 - _SURE]:
        return Hint(choice, Promise.CLUE, followed[clues[0]], count)
    promise = Promise.HOPELESS if knowledge.is_whole else Promise.NOTHING_NEAR
    return Hint(_least_tried(moment, graph, choice), promise, knowledge.depth, count)


def _followed(graph: StoryGraph, chosen: Array) -> dict[int, int]:
    """The transitions that a strategy may take from the first belief, soonest first, each with its move."""
    found: dict[int, int] = {}
    waiting = [(graph.endings, 1)]
    for node, move in waiting:
        if (first := int(chosen[node])) >= 0 and first not in found:
            for each in range(first, graph.offsets[node + 1]):
                if graph.transitions.choice[each] == graph.transitions.choice[first]:
                    found[each] = move
                    waiting.append((int(graph.transitions.target[each]), move + 1))
    return found


def _least_tried(moment: Moment, graph: StoryGraph, otherwise: int) -> int:
    """Of the choices that can't end the story."""
    tried = Counter(each.beats[0].choice for each in moment.past())
    first = graph.transitions.take(graph.leaving(np.array([graph.endings]))[1])
    risky = set(first.choice[first.target < graph.endings].tolist())
    return min((each for each in moment.menu if each not in risky), key=tried.__getitem__, default=otherwise)
