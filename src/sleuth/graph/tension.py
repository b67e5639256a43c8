"""How closely a story's tension follows its curve, over all playthroughs by their probability."""

from dataclasses import dataclass, replace

import numpy as np

from sleuth.errors import LimitError, SleuthError
from sleuth.graph.audience import Audience, Interest
from sleuth.graph.excerpts import WHOLE
from sleuth.graph.expansion import Expansion, Search
from sleuth.graph.figures import Figures, figures_of
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import Array
from sleuth.world.curves import shaped
from sleuth.world.dramaturgy import Curve
from sleuth.world.model import World
from sleuth.world.problems import Mistake


@dataclass(frozen=True)
class Following:
    """A playthrough's gap is the mean of |tension - target| over the moments at which the player chooses.

    `gap` is the mean of that by probability. By move, `tension` and `target` are the means over the
    playthroughs that last so long.
    """

    gap: float
    tension: tuple[float, ...]
    target: tuple[float, ...]
    figures: Figures


@dataclass(frozen=True)
class TensionReport:
    curve: str
    steered: Following
    unsteered: Following

    @property
    def lost_endings(self) -> list[str]:
        """Those that can be reached only with steering off."""
        on, off = self.steered.figures.endings, self.unsteered.figures.endings
        return [name for name, each in on.items() if each.shortest is None and off[name].shortest is not None]


def tension_report(world: World, search: Search, shape: str | None = None) -> TensionReport:
    """The story is expanded with steering and without. A `shape` stands in for its own curve."""
    if not (direction := world.direction) or not (curve := direction.curve):
        raise SleuthError(f"{world.files[0]}: this world has no `tension` to measure")
    try:
        curve = (
            curve if shape is None else replace(curve, name=shape, targets=shaped(shape, len(curve.targets)))
        )
    except Mistake as mistake:
        raise SleuthError(f"{mistake.message}; {mistake.fix}") from None
    both = (replace(world, direction=replace(direction, curve=curve, steers=each)) for each in (True, False))
    return TensionReport(curve.name, *(_following(each, curve, search) for each in both))


def _following(world: World, curve: Curve, search: Search) -> Following:
    audience = Audience(Interest(conditions=[(curve.measure, {}), (curve.position, {})]))
    graph = (expansion := Expansion(world, search, audience, WHOLE)).run()
    if graph.stopped:
        raise LimitError(f"Incomplete. {graph.stopped}")
    if (figures := figures_of(graph)).cyclic:
        raise SleuthError("This story can go round in circles, so its playthroughs have no probabilities.")
    targets = np.take(curve.targets, expansion.read(curve.position))
    return Following(*_means(graph, expansion.read(curve.measure), targets), figures)


def _means(
    graph: StoryGraph, levels: Array, targets: Array
) -> tuple[float, tuple[float, ...], tuple[float, ...]]:
    """A move at a time, each node has its chance, and its chance times the gaps on the way to it."""
    nodes, cases = np.unique(graph.openings.target, return_counts=True)
    chances, gaps, total, by_move = cases / len(graph.cases), np.zeros(len(nodes)), 0.0, list[Array]()
    while len(nodes):
        chooses = graph.menus[nodes] > 0
        total += gaps[~chooses].sum() / max(1, len(by_move))
        nodes, chances, gaps = nodes[chooses], chances[chooses], gaps[chooses]
        if len(nodes):
            by_move.append(np.average([levels[nodes], targets[nodes]], axis=1, weights=chances))
        gaps = gaps + chances * np.abs(levels[nodes] - targets[nodes])
        places, edges = graph.leaving(nodes)
        shares = graph.transitions.odds[edges] / graph.menus[nodes][places]
        nodes, into = np.unique(graph.transitions.target[edges], return_inverse=True)
        chances, gaps = (np.bincount(into, each[places] * shares).astype(float) for each in (chances, gaps))
    tension, target = np.round(np.reshape(by_move, (-1, 2)), 9).T.tolist()
    return float(total), tuple(tension), tuple(target)
