"""The shortest playthrough that makes a condition true, however briefly."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sleuth.errors import LimitError
from sleuth.graph.audience import Audience, Instant, Interest
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.expansion import Search
from sleuth.graph.reduction import is_slow_to_reduce
from sleuth.graph.routes import played, route_to
from sleuth.graph.storygraph import StoryGraph
from sleuth.sim.arrays import States, columns_where
from sleuth.sim.reading import Reader
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough, every_result
from sleuth.world.expressions import Expr
from sleuth.world.model import World

AT_THE_START = -1

# What is this near is found sooner than a large world can be reduced.
_NEARBY = 5_000


class Sighting(NamedTuple):
    """It comes about in the turn that a choice at a node begins or, AT_THE_START, in the case `choice`."""

    node: int
    choice: int


class Answer(NamedTuple):
    """With no playthrough, the answer is "never" unless the search was `stopped`."""

    playthrough: Playthrough | None
    states: int
    stopped: str | None


def sighting_in(instant: Instant, column: int) -> Sighting:
    origin = instant.step.branches.origin[column]
    return Sighting(
        AT_THE_START if instant.nodes is None else int(instant.nodes[origin]), int(instant.choices[origin])
    )


def find(
    world: World, condition: Expr, search: Search, performance: Performance, since: Moment | None = None
) -> Answer:
    sightings: list[Sighting] = []

    def review(instant: Instant) -> None:
        reader = Reader(instant.layout, instant.step.branches.states)
        if len(columns := columns_where(reader.value(condition, {}), reader.size)):
            sightings.append(sighting_in(instant, columns[0]))
            raise LimitError("found")

    def searched(search: Search, *, in_haste: bool) -> StoryGraph:
        interest = Interest(conditions=[(condition, {})], in_haste=in_haste)
        return search.expand(world, Audience(interest, reviewers=[review]), Excerpt(since))

    nearby = replace(search, max_states=min(search.max_states or _NEARBY, _NEARBY))
    graph = searched(nearby, in_haste=True) if is_slow_to_reduce(world) else None
    if graph is None or not (sightings or graph.complete):
        graph = searched(search, in_haste=False)
    return answer(graph, next(iter(sightings), None), condition, performance, since)


def answer(
    graph: StoryGraph,
    sighting: Sighting | None,
    condition: Expr,
    performance: Performance,
    since: Moment | None = None,
) -> Answer:
    if sighting is None:
        return Answer(None, graph.states, graph.stopped)
    holds = partial(performance.probe.holds, condition)
    return Answer(played_until(graph, sighting, holds, performance, since), graph.states, None)


def played_until(
    graph: StoryGraph,
    sighting: Sighting,
    holds: Callable[[States], bool],
    performance: Performance,
    since: Moment | None = None,
) -> Playthrough:
    """Of the results of the last choice, one after which it still holds is better than one to pause in."""
    if sighting.node == AT_THE_START:
        return Playthrough(performance.seed, since or performance.opening(graph.cases[sighting.choice]))
    before, fleeting = played(graph, route_to(graph, sighting.node), performance, since).moment, []
    for moment in every_result(performance, before, sighting.choice):
        if holds(moment.state):
            return Playthrough(performance.seed, moment)
        fleeting += [moment] if any(holds(each.after) for each in moment.beats) else []
    return Playthrough(performance.seed, fleeting[0]).paused_after(lambda beat: holds(beat.after))
