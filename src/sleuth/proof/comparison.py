"""What an edit changed: the endings and their odds, fair play, and the first thing that a player sees."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sleuth.graph.expansion import Search
from sleuth.graph.prospects import ending_chances
from sleuth.graph.routes import Route, played
from sleuth.graph.telling import Tale, Telling
from sleuth.proof.fairness import FairPlay, fair_play
from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Numbering, Runs
from sleuth.sim.trails import paired
from sleuth.story.commands import move_of
from sleuth.story.differences import offered
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough

_SAME_CHANCE = 1e-9

# What a choice is matched by.
Naming = Callable[[Telling, int], Hashable]


class Version(NamedTuple):
    telling: Telling
    search: Search
    performance: Performance


class Fate(NamedTuple):
    """How an ending fares. What is None was not reached or, in a search that stopped, is not known."""

    outcome: str
    shortest: int | None
    probability: float | None

    def differs(self, other: "Fate") -> bool:
        return self[:2] != other[:2] or abs((self.probability or 0) - (other.probability or 0)) > _SAME_CHANCE


class Parting(NamedTuple):
    """The same moves in both, and which then differs: story, wording, menu, odds or ending."""

    aspect: str
    old: Playthrough
    new: Playthrough
    # For the odds, the choice whose results differ in number or in chance, and those chances.
    chances: tuple[str, list[float], list[float]] | None = None


@dataclass(frozen=True)
class Comparison:
    """`endings` has each one's fate before and after, or None where a version doesn't have it."""

    endings: dict[str, tuple[Fate | None, Fate | None]]
    gained: list[str]
    lost: list[str]
    cases_gained: list[dict[str, str]]
    cases_lost: list[dict[str, str]]
    fair_play: tuple[FairPlay | None, FairPlay | None]
    # The shortest difference, then the shortest of each weightier sort: in the story, and in how it plays.
    partings: list[Parting]
    stopped: str | None

    @property
    def fairness_broken(self) -> bool:
        old, new = self.fair_play
        return bool(old and new and old.fair and new.fair is False)

    @property
    def is_same(self) -> bool:
        return not (self.partings or self.cases_gained or self.cases_lost or self.stopped)


def compare(old: Version, new: Version, *, with_fair_play: bool) -> Comparison:
    graphs = [each.telling.graph for each in (old, new)]
    fates, cases = (
        [_fates(each.telling) for each in (old, new)],
        [_cases(each.telling) for each in (old, new)],
    )
    reached = [[name for name, each in found.items() if each.shortest is not None] for found in fates]
    before, after = (
        fair_play(*each) if with_fair_play and each.telling.world.cast.mystery else None
        for each in (old, new)
    )
    shared = [(cases[0][case], cases[1][case]) for case in cases[0] if case in cases[1]]
    pairing = _Pairing(old, new, shared, lambda telling, choice: telling.command(choice))
    worded, told = (
        pairing.first("wording", lambda tale: tale.lines),
        pairing.first("story", lambda tale: tale.gist),
    )
    partings = [worded] if worded and not (told and told.old.moment.turn <= worded.old.moment.turn) else []
    if told:
        plays = (
            _Pairing(old, new, shared, _by_name).first("", lambda _: None)
            if told.aspect in ("story", "menu")
            else None
        )
        partings += [told, plays] if plays and _plays_otherwise(plays, told) else [told]
    stops = [*(each.stopped for each in graphs), *(each.stopped for each in (before, after) if each)]
    return Comparison(
        endings={name: (fates[0].get(name), fates[1].get(name)) for name in fates[0] | fates[1]},
        gained=[each for each in reached[1] if each not in reached[0] and graphs[0].complete],
        lost=[each for each in reached[0] if each not in reached[1] and graphs[1].complete],
        cases_gained=[dict(each) for each in cases[1] if each not in cases[0]],
        cases_lost=[dict(each) for each in cases[0] if each not in cases[1]],
        fair_play=(before, after),
        partings=partings,
        stopped=next(filter(None, stops), None),
    )


def _by_name(telling: Telling, choice: int) -> Hashable:
    move = move_of(telling.world, choice)
    return move.name, *dict(move.arguments).values()


def _plays_otherwise(parting: Parting, first: Parting) -> bool:
    """It is no mere renaming, nor the first difference over again."""
    menus = [sorted(offered(each.moment)) for each in (parting.old, parting.new)]
    is_first = parting.aspect != "odds" and (parting.old.case, parting.old.moves) == (
        first.old.case,
        first.old.moves,
    )
    return not is_first and (parting.aspect != "menu" or menus[0] != menus[1])


def _fates(telling: Telling) -> dict[str, Fate]:
    graph = telling.graph
    chances = (
        ending_chances(graph)[:, graph.openings.target].mean(axis=1).tolist() if graph.complete else None
    )
    return {
        each.name: Fate(
            each.outcome,
            int(graph.depths[n]) if graph.depths[n] >= 0 else None,
            chances[n] if chances else None,
        )
        for n, each in enumerate(graph.world.endings)
    }


def _cases(telling: Telling) -> dict[tuple[tuple[str, str], ...], int]:
    world, graph = telling.world, telling.graph
    spelled = (world.spell(world.cast.parameters, each) for each in graph.cases)
    return {tuple(sorted(each.items())): number for number, each in enumerate(spelled)}


class _Side:
    """One version's graph, in numbers that mean the same in both. Its transitions are sorted by `moves`."""

    def __init__(self, version: Version, naming: Naming, names: dict[Hashable, int], runs: Runs) -> None:
        self.version, self.graph, self._names = version, (graph := version.telling.graph), names
        choices, places = np.unique(graph.transitions.choice, return_inverse=True)
        self.moves = self._numbered([naming(version.telling, each) for each in choices.tolist()])[places]
        self.order = np.lexsort((self.moves, graph.sources))
        items = self.moves[graph.menu_items]
        owners, counts = graph.sources[graph.menu_items], np.diff(graph.offsets)
        menus = runs.numbers(items[np.lexsort((items, owners))], np.bincount(owners, minlength=graph.nodes))
        chances = np.column_stack([self.moves, np.rint(graph.transitions.odds / _SAME_CHANCE)])[self.order]
        endings = graph.by_node(
            self._numbered([(each.name, each.outcome) for each in graph.world.endings]), -1
        )
        self.aspects = {"ending": endings, "menu": menus, "odds": runs.numbers(chances, counts)}

    def told(self, key: Callable[[Tale], Hashable]) -> Array:
        return self._numbered(list(map(key, self.version.telling.tales)))

    def _numbered(self, keys: list[Hashable]) -> Array:
        return np.array([self._names.setdefault(each, len(self._names)) for each in keys], int)


class _Pairing:
    """Walks both graphs at once, by the same cases, moves and results."""

    def __init__(self, old: Version, new: Version, cases: list[tuple[int, int]], naming: Naming) -> None:
        names: dict[Hashable, int] = {}
        self._sides = _Side(old, naming, names, runs := Runs()), _Side(new, naming, names, runs)
        opened = [each.graph.openings.choice.tolist() for each in self._sides]
        places = [dict(zip(each, range(len(each)), strict=True)) for each in opened]
        both = [
            (places[0][one], places[1][other])
            for one, other in cases
            if one in places[0] and other in places[1]
        ]
        self._openings = list(np.array(both, int).reshape(-1, 2).T)

    def first(self, aspect: str, key: Callable[[Tale], Hashable]) -> Parting | None:
        sides, visited, levels = self._sides, Numbering(1), []
        texts, ways, taken = (
            [each.told(key) for each in sides],
            self._openings,
            [each.graph.openings for each in sides],
        )
        earlier = np.zeros(len(ways[0]), int)
        while len(earlier):
            levels.append((earlier, ways))
            nodes = [each.target[way] for each, way in zip(taken, ways, strict=True)]
            known = ~(sides[0].graph.is_unexplored[nodes[0]] | sides[1].graph.is_unexplored[nodes[1]])
            differing = {
                name: (sides[0].aspects[name][nodes[0]] != sides[1].aspects[name][nodes[1]])
                & (known | (name == "ending"))
                for name in sides[0].aspects
            }
            differing = {
                "ending": differing["ending"],
                aspect: texts[0][taken[0].trail[ways[0]]] != texts[1][taken[1].trail[ways[1]]],
            } | differing
            for name, differs in differing.items():
                if differs.any():
                    place = int(differs.argmax())
                    return self._parting(name, levels, place, [int(each[place]) for each in nodes])
            fresh = np.sort(visited.add(paired(*nodes))[1])
            if not known[fresh].all():
                return None
            leaving = [side.graph.leaving(each[fresh]) for side, each in zip(sides, nodes, strict=True)]
            earlier, ways = (
                fresh[leaving[0][0]],
                [side.order[rows] for side, (_, rows) in zip(sides, leaving, strict=True)],
            )
            taken = [each.graph.transitions for each in sides]
        return None

    def _parting(
        self, aspect: str, levels: list[tuple[Array, list[Array]]], place: int, nodes: list[int]
    ) -> Parting:
        backwards = []
        for earlier, ways in reversed(levels):
            backwards.append([int(each[place]) for each in ways])
            place = earlier[place]
        routes = (Route(line[0], list(line[1:])) for line in zip(*reversed(backwards), strict=True))
        old, new = (
            played(side.graph, route, side.version.performance)
            for side, route in zip(self._sides, routes, strict=True)
        )
        if aspect != "odds":
            return Parting(aspect, old, new)
        found: list[dict[int, tuple[int, list[float]]]] = [{}, {}]
        for side, node, by_move in zip(self._sides, nodes, found, strict=True):
            ahead = side.graph.transitions
            for each in range(side.graph.offsets[node], side.graph.offsets[node + 1]):
                by_move.setdefault(side.moves[each], (int(ahead.choice[each]), []))[1].append(
                    round(float(ahead.odds[each]), 9)
                )
        (_, was), (choice, now) = next(
            (each, found[1][move]) for move, each in found[0].items() if each[1] != found[1][move][1]
        )
        return Parting(aspect, old, new, (self._sides[1].version.telling.command(choice), was, now))
