"""Find the few events that best foretell how a story ends.

They are picked on a seeded sample with as many playthroughs for each ending, so that a rare one has its say.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sleuth.graph.acts import Act
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import IDLE, Array
from sleuth.sim.events import Kind
from sleuth.story.annals import Annals
from sleuth.world.model import World

_FEWEST, _MOST, _PLAYTHROUGHS, _CANDIDATES = 2, 4, 3000, 400
# What an event must add to what is known of the ending, in nats.
_LEAST_GAIN = 0.006
# Where too few foretell anything, an event is worth this share of how evenly it divides the story.
_VARIETY = 0.05
# One that names its actor and objects must be this much better than the same event in general.
_PARTICULAR = 0.85
_NEVER = np.iinfo(np.int32).max


class TurningPoint(NamedTuple):
    """A deed's `source` is its action. Its actor may be 0, for any but the player, and its choice IDLE."""

    kind: Kind
    source: int
    actor: int = 0
    choice: int = IDLE
    outcome: int = 0


def points_in(act: Act, world: World) -> Iterator[TurningPoint]:
    if act.kind in (Kind.VETO, Kind.RULE):
        yield TurningPoint(act.kind, act.source)
    elif act.kind is Kind.DEED:
        action = world.actions.index(world.choice(act.choice)[0])
        yield TurningPoint(act.kind, action, act.actor * (act.actor == world.player), IDLE, act.outcome)
        yield TurningPoint(act.kind, action, act.actor, IDLE, act.outcome)
        yield TurningPoint(act.kind, action, act.actor, act.choice, act.outcome)


class Sample:
    """Playthroughs of at most so many `moves`. `chances` are by ending and node.

    Unless the story ever `ends`, they are drawn evenly.
    """

    def __init__(self, graph: StoryGraph, chances: Array, moves: int) -> None:
        dice, starts, self._world = np.random.default_rng(0), graph.openings.target, graph.world
        self.ends = bool(chances[:, starts].any())
        chances = chances if self.ends else np.ones((1, graph.nodes))
        reached = np.flatnonzero(chances[:, starts].any(axis=1))
        self._fates = fates = np.resize(np.arange(len(reached)), _PLAYTHROUGHS)
        self.lengths, self._trails = np.full(len(fates), moves + 1), np.zeros((moves + 1, len(fates)), int)
        drawn = [
            dice.choice(len(starts), len(fates), p=each / each.sum()) for each in chances[reached][:, starts]
        ]
        walks, taken = np.arange(len(fates)), graph.openings
        ways = np.array(drawn, int)[fates, walks]
        for turn in range(moves + 1):
            self._trails[turn, walks] = taken.trail[ways] if len(taken.trail) else 0
            self.lengths[walks[(nodes := taken.target[ways]) < graph.endings]] = turn
            (owners, ways), taken = graph.leaving(nodes), graph.transitions
            weights = chances[reached[fates[walks[owners]]], taken.target[ways]] * taken.odds[ways]
            # Of clocks that ring at these rates, the first to ring is a fair draw.
            order = np.lexsort([-weights / dice.exponential(size=len(ways)), owners])
            firsts = order[np.diff(owners[order], prepend=-1) != 0]
            walks, ways = walks[owners[firsts]], ways[firsts]

    def turning_points(self, annals: Annals, turns: Sequence[int]) -> list[TurningPoint]:
        """In the order that they tend to come. The story is looked at after each of `turns` moves."""
        points, firsts = self._first_times(annals, turns[-1])
        common = np.argsort(-(firsts < _NEVER).sum(axis=1), kind="stable")[:_CANDIDATES].tolist()
        worth = np.array([1 if points[each].choice == IDLE else _PARTICULAR for each in common], float)
        # A row is one playthrough that is still going at one of the turns.
        groups, walks = np.nonzero(np.array(turns)[:, None] < self.lengths)
        times, fates, chosen = np.array(turns)[groups], self._fates[walks], list[int]()

        def doubt(groups: Array) -> float:
            return _entropy(groups * (fates.max() + 1) + fates) - _entropy(groups)

        def sameness(groups: Array) -> float:
            return -_VARIETY * _entropy(groups)

        for measure, most in ((doubt, _MOST), (sameness, _FEWEST)) if len(walks) and common else ():
            while len(chosen) < most:
                splits = (2 * groups + (firsts[each, walks] <= times) for each in common)
                gains = (measure(groups) - np.array([*map(measure, splits)])) * worth
                if gains.max() < _LEAST_GAIN:
                    break
                chosen.append(best := common[int(gains.round(9).argmax())])
                groups = 2 * groups + (firsts[best, walks] <= times)
                worth *= [not _overlap(points[best], points[each]) for each in common]
        chosen.sort(key=lambda each: firsts[each][firsts[each] < _NEVER].mean())
        # Where only one actor ever does it, or to only one object, that is the better name.
        alike = (
            [
                point
                for point, met in zip(points, firsts, strict=True)
                if _overlap(point, points[each]) and (met == firsts[each]).all()
            ]
            for each in chosen
        )
        return [max(each, key=lambda point: (point.choice, point.actor)) for each in alike]

    def _first_times(self, annals: Annals, moves: int) -> tuple[list[TurningPoint], Array]:
        """The points met, and by point and playthrough, the turn in which it first was."""
        firsts: dict[TurningPoint, Array] = defaultdict(lambda: np.full(len(self._fates), _NEVER, np.int32))
        trails = self._trails[: moves + 1].ravel()
        order = np.argsort(trails, kind="stable")
        for places in np.split(order, np.diff(trails[order]).nonzero()[0] + 1):
            turns, walks = np.divmod(places, len(self._fates))
            for act in annals.entries_of(int(trails[places[0]])):
                for point in points_in(act, self._world) if isinstance(act, Act) else ():
                    np.minimum.at(firsts[point], walks, turns)
        return list(firsts), np.array(list(firsts.values())).reshape(len(firsts), len(self._fates))


def _overlap(one: TurningPoint, other: TurningPoint) -> bool:
    """One is the other, or a particular case of it."""
    return (
        (one.kind, one.source, one.outcome) == (other.kind, other.source, other.outcome)
        and (one.actor == other.actor or 0 in (one.actor, other.actor))
        and (one.choice == other.choice or IDLE in (one.choice, other.choice))
    )


def _entropy(kinds: Array) -> float:
    shares = (counts := np.bincount(kinds))[counts > 0] / len(kinds)
    return float(-(shares * np.log(shares)).sum())
