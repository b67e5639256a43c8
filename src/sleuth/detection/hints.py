"""The best next move for someone who knows only what the player has been shown."""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from sleuth.detection.deduction import Deduction
from sleuth.detection.exploring import Explorer
from sleuth.detection.judgement import HASTE, HOPE, stakes_of
from sleuth.detection.knowledge import Knowledge, Situations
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
    # That of a win, where the whole story could be looked through.
    chance: float | None = None


def hint(deduction: Deduction, moment: Moment, is_cancelled: Callable[[], bool]) -> Hint:
    """It rests on the moves made and on what was shown, so games that look alike get the same."""
    fitting = deduction.fitting(moment)
    knowledge, count = (
        _looked_ahead(deduction, fitting, is_cancelled),
        len(set(deduction.solutions[fitting.case])),
    )
    graph, _, rewards = stakes_of(knowledge, deduction.solutions)
    if knowledge.is_whole and graph.is_win.any():
        chosen = best_play(graph, graph.is_win, HASTE).first_transition
    else:
        chosen = best_play(graph, graph.is_win + HOPE * graph.is_unexplored, HASTE, rewards).first_transition
    followed = _followed(graph, chosen)
    wins = [move for each, move in followed.items() if graph.is_win[graph.transitions.target[each]]]
    clues = [move for each, move in followed.items() if rewards[each] > 1 - _SURE]
    if not (wins or clues):
        promise = Promise.HOPELESS if knowledge.is_whole else Promise.NOTHING_NEAR
        return Hint(_least_tried(moment, graph), promise, knowledge.depth, count)
    ends = graph.transitions.target[list(followed)]
    is_sure = np.all(graph.is_win[ends] | (chosen[ends] >= 0))
    promise = Promise.CLUE if not wins else Promise.WIN if is_sure else Promise.CHANCE
    choice = moment.menu[graph.transitions.choice[chosen[graph.endings]]]
    chance = float(best_play(graph, graph.is_win).worth[graph.endings]) if knowledge.is_whole else None
    return Hint(choice, promise, (wins or clues)[0], count, chance)


def _looked_ahead(deduction: Deduction, fitting: Situations, is_cancelled: Callable[[], bool]) -> Knowledge:
    """As far as can be afforded, or until a sure win is in sight."""
    performance, roots = deduction.performance, deduction.explorer.states(fitting.node)
    explorer = Explorer(deduction.whole, deduction.planner, deduction.eyes, roots)
    start, alike = fitting._replace(node=explorer.nodes_of(roots)), np.zeros(len(fitting.node), int)
    knowledge = Knowledge(performance.world, performance.cases, explorer.results, start, alike, weighted=True)
    while True:
        knowledge.grow()
        graph = knowledge.beliefs()
        newest = np.count_nonzero(graph.is_unexplored[knowledge.belief_of])
        ahead = len(knowledge.belief_of) + newest * graph.menus[graph.endings :].mean()
        is_far = ahead > min(_MOST_SITUATIONS, _MOST_VALUES / explorer.width) or knowledge.depth == _FURTHEST
        if (
            knowledge.is_whole
            or is_far
            or is_cancelled()
            or best_play(graph, graph.is_win).worth[graph.endings] > _SURE
        ):
            return knowledge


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


def _least_tried(moment: Moment, graph: StoryGraph) -> int:
    """Of the choices that can't end the story, if there are any."""
    tried = Counter(each.commanded for each in moment.past())
    first = graph.transitions.take(graph.ways_from(graph.endings))
    risky = {moment.menu[each] for each in first.choice[first.target < graph.endings]}
    return min(
        moment.menu, key=lambda each: (each in risky, tried[moment.wording.command(each, moment.player)])
    )
