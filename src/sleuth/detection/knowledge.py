"""The story from the player's side. A *belief* is all the situations that fit what has been shown so far."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sleuth.graph.storygraph import StoryGraph, Transitions, offsets_of
from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Runs
from sleuth.world.model import Binding, World

# Beliefs whose weights agree to one part in so many are one, so that a fading doubt settles.
_GRAINS = 10**12
_CASE_BITS = 20


class Situations(NamedTuple):
    """Each is a case and a node of the story. The weights of one belief's sum to 1."""

    case: Array
    node: Array
    weight: Array

    def take(self, places: Array | slice) -> "Situations":
        return Situations(*(each[places] for each in self))


class Results(NamedTuple):
    """How the choices of some nodes turn out, by the node's `place` among them and then by choice.

    Two have the same `look` if the player is shown the same in both, the next menu included.
    """

    place: Array
    choice: Array
    look: Array
    target: Array
    odds: Array
    tale: Array


def solutions_of(world: World, cases: list[Binding]) -> tuple[Array, list[dict[str, str]]]:
    """Each case's solution by number, and each solution spelled. With no mystery, a case is its own."""
    spelled = [world.spell(world.cast.parameters, each) for each in cases]
    named = [tuple((name, each[name]) for name in world.cast.mystery or each) for each in spelled]
    numbers = {each: number for number, each in enumerate(dict.fromkeys(named))}
    return np.array([numbers[each] for each in named]), list(map(dict, numbers))


class Knowledge:
    """Two graphs, grown level by level: one of beliefs, and one of the situations in each.

    Both number the endings first. Unless it is `weighted`, a belief counts its situations as equally likely.
    Starting situations with the same look are one belief.
    """

    def __init__(
        self,
        world: World,
        cases: list[Binding],
        results: Callable[[Array], Results],
        start: Situations,
        looks: Array,
        *,
        weighted: bool,
    ) -> None:
        self._world, self._cases, self._results, self._weighted = world, cases, results, weighted
        self._known, self.depth, none = Runs(), 0, np.empty(0, np.intp)
        self.situations = Situations(none, none, np.empty(0))
        # By belief, its first situation and its depth; by situation, its belief.
        self.firsts, self._depths, self.belief_of = none, none, none
        endings = np.arange(len(world.endings))
        self._gather(endings, endings, Situations(endings, endings, np.ones(len(endings))))
        self._expanded = len(endings)
        targets = self._gather(np.zeros_like(looks), looks, start).situations
        self._openings = Transitions(start.case, targets, start.weight, np.arange(len(targets)))
        self._menus, self._believed, self._lived = [endings * 0], list[Transitions](), list[Transitions]()
        self._belief_fan_outs, self._lived_fan_outs = [endings * 0], [endings * 0]
        self._alike = [none]

    @property
    def is_whole(self) -> bool:
        return self._expanded == len(self.firsts)

    def grow(self) -> None:
        """Take every choice of the newest beliefs."""
        first, count = self._expanded, len(self.firsts) - self._expanded
        self._expanded, self.depth = len(self.firsts), self.depth + 1
        now, beliefs = self.situations.take(newest := slice(self.firsts[first], None)), self.belief_of[newest]
        found = self._results(now.node)
        # Choices that read the same are one to the player, so they go by their places on the menu.
        numbered = np.cumsum(_changes(found.place) | _changes(found.choice))
        picks: Array = numbered - numbered[np.searchsorted(found.place, found.place)]
        items = (beliefs[found.place] - first) << 32 | picks
        ahead = Situations(now.case[found.place], found.target, now.weight[found.place] * found.odds)
        examples, odds, alike, targets = self._gather(items, found.look, ahead)
        self._alike.append(alike + sum(len(each.target) for each in self._believed))
        self._lived.append(Transitions(found.choice, targets.astype(np.int32), found.odds, found.tale))
        self._believed.append(
            Transitions(picks[examples], self.belief_of[targets[examples]], odds, found.look[examples])
        )
        self._belief_fan_outs.append(np.bincount(items[examples] >> 32, minlength=count))
        self._lived_fan_outs.append(np.bincount(found.place, minlength=len(now.node)))
        self._menus.append(np.bincount(np.unique(items[examples]) >> 32, minlength=count))

    def beliefs(self) -> StoryGraph:
        """It has an opening for each starting situation. Its choices are places, and its trails looks."""
        starts = self._openings
        openings = Transitions(starts.choice, self.belief_of[starts.target], starts.odds, starts.trail)
        return self._graph(openings, self._believed, self._belief_fan_outs, np.arange(len(self.firsts)))

    def lived(self) -> tuple[StoryGraph, Array]:
        """The graph of situations, whose trails are tales, and each transition's in the graph of beliefs."""
        graph = self._graph(self._openings, self._lived, self._lived_fan_outs, self.belief_of)
        return graph, np.concatenate(self._alike)

    def members(self, belief: int) -> range:
        return range(*np.searchsorted(self.belief_of, [belief, belief + 1]))

    def certainty(self, solutions: Array) -> Array:
        """By belief, the chance that two of its situations drawn by weight have the same solution."""
        pairs, places = np.unique(self.belief_of << 32 | solutions[self.situations.case], return_inverse=True)
        return np.bincount(pairs >> 32, np.bincount(places, self.situations.weight) ** 2)

    def is_settled(self, solutions: Array) -> Array:
        """By belief, only one solution fits, and the story goes on."""
        fitting = solutions[self.situations.case]
        same: Array = np.minimum.reduceat(fitting, self.firsts) == np.maximum.reduceat(fitting, self.firsts)
        same[: len(self._world.endings)] = False
        return same

    def _graph(
        self, openings: Transitions, levels: list[Transitions], fan_outs: list[Array], beliefs: Array
    ) -> StoryGraph:
        return StoryGraph(
            world=self._world,
            cases=self._cases,
            openings=openings,
            transitions=Transitions.join(levels),
            offsets=offsets_of(np.concatenate(fan_outs), len(beliefs)),
            menus=np.concatenate(self._menus)[beliefs[beliefs < self._expanded]],
            depths=self._depths[beliefs],
            stopped=None if self.is_whole else "not all beliefs were followed",
        )

    def _gather(self, items: Array, looks: Array, found: Situations) -> "_Gathered":
        """Make a belief of each group of rows that share an item and a look."""
        ended = found.node < len(self._world.endings)
        looks = np.where(ended, -1 - found.node, looks)
        keys = found.node.astype(np.int64) << _CASE_BITS | found.case * ~ended
        order = np.lexsort((keys, looks, items))
        opens_group = _changes(items[order]) | _changes(looks[order])
        opens_member = opens_group | _changes(keys[order])
        member_of, group_of = np.cumsum(opens_member) - 1, np.cumsum(opens_group) - 1
        keys, groups = keys[order[opens_member]], group_of[opens_member]
        weights = np.bincount(member_of, found.weight[order])
        totals, sizes = np.bincount(groups, weights), np.bincount(groups)
        shares = weights / totals[groups] if self._weighted else 1 / sizes[groups]
        grains = np.rint(shares * _GRAINS)

        before, beliefs = (
            len(self._known),
            self._known.numbers(np.column_stack([keys, grains.astype(int)]), sizes),
        )
        is_first = beliefs > np.maximum.accumulate(np.append(before - 1, beliefs))[:-1]
        fresh = is_first[groups]
        added = Situations(keys[fresh] & ((1 << _CASE_BITS) - 1), keys[fresh] >> _CASE_BITS, shares[fresh])
        self.firsts = np.append(
            self.firsts, len(self.belief_of) + np.cumsum(sizes[is_first]) - sizes[is_first]
        )
        self.situations = Situations(*map(np.append, self.situations, added))
        self.belief_of = np.append(self.belief_of, beliefs[groups[fresh]])
        self._depths = np.append(self._depths, np.full(is_first.sum(), self.depth))

        ranks = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups]
        back = np.argsort(order)
        situations = (self.firsts[beliefs[groups]] + ranks)[member_of[back]]
        return _Gathered(order[opens_group], totals, group_of[back], situations)


class _Gathered(NamedTuple):
    """By group, a row of it and its whole weight; by row, its group and its situation."""

    examples: Array
    weights: Array
    groups: Array
    situations: Array


def _changes(values: Array) -> Array:
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs
