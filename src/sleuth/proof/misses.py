"""For what never happens, the moment at which it comes nearest to happening."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sleuth.graph.audience import Audience, Instant, Interest
from sleuth.graph.finding import Sighting, played_until, sighting_in
from sleuth.graph.reduction import is_slow_to_reduce
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.parts import Hurdles
from sleuth.sim.arrays import Array, flags, spread
from sleuth.sim.bindings import columns
from sleuth.sim.layout import TRUTH
from sleuth.sim.reading import Reader
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import listed

# This search is only an aid, so it takes a small share of the time of the one that it follows.
_FEWEST_STATES, _FEWEST_IF_LARGE, _SHARE = 1_000, 100, 20


class Miss(NamedTuple):
    remark: str
    playthroughs: tuple[Playthrough, ...] = ()


class _Nearest(NamedTuple):
    cleared: int
    sighting: Sighting


def nearest_misses(inquiry: Inquiry, wanted: list[Hurdles]) -> list[Miss]:
    """The first instant at which the most of each one's conditions hold."""
    if not wanted:
        return []
    performance, nearest = inquiry.performance, dict[int, _Nearest]()

    def review(instant: Instant) -> None:
        reader = Reader(instant.layout, instant.step.branches.states)
        for number, hurdles in enumerate(wanted):
            best = nearest[number].cleared if number in nearest else -1
            if best < len(hurdles.written) and (cleared := _cleared(hurdles, reader)).max() > best:
                nearest[number] = _Nearest(int(cleared.max()), sighting_in(instant, int(cleared.argmax())))

    conditions = [
        (each.holds, {**dict.fromkeys(hurdles.parameters.types), "actor": actor})
        for hurdles in wanted
        for each in hurdles.written
        for actor in hurdles.actors or [None]
    ]
    fewest = _FEWEST_IF_LARGE if is_slow_to_reduce(inquiry.world) else _FEWEST_STATES
    audience = Audience(Interest(conditions=conditions, in_haste=True), reviewers=[review])
    graph = replace(inquiry.search, max_states=max(fewest, inquiry.graph.states // _SHARE)).expand(
        inquiry.world, audience
    )

    def miss(hurdles: Hurdles, found: _Nearest | None) -> Miss:
        if found is None:
            return Miss("It is open to no living character." * graph.complete)
        whose = ", as the character believes" * hurdles.in_mind
        if hurdles.written and not found.cleared:
            return Miss(f"It needs {listed([f'`{each.text}`' for each in hurdles.written])}{whose}.")

        def is_as_near(state: Array) -> bool:
            return bool(_cleared(hurdles, performance.probe.reader(state))[0] >= found.cleared)

        game = played_until(graph, found.sighting, is_as_near, performance)
        reader = performance.probe.reader(game.state)
        holding = max((each for tries in _tries(hurdles, reader) for each in tries[:, :, 0].T), key=sum)
        if false := [
            f"`{each.text}`" for each, holds in zip(hurdles.written, holding[1:], strict=True) if not holds
        ]:
            return Miss(f"Here all its conditions hold but {listed(false)}{whose}.", (game,))
        # What a sample missed may well happen here.
        why = "" if inquiry.is_sample else f", {hurdles.otherwise}"
        return Miss(
            f"Here {'its conditions hold' if hurdles.written else 'it applies'}{why}.",
            (game,),
        )

    return [miss(each, nearest.get(number)) for number, each in enumerate(wanted)]


def _cleared(hurdles: Hurdles, reader: Reader) -> Array:
    """By state, the most conditions that hold for one actor and binding, or -1 if there is no actor."""
    counts = (each.sum(axis=0).max(axis=0, initial=0) for each in _tries(hurdles, reader))
    most: Array = np.maximum.reduce([np.zeros(reader.size, int), *counts]) - 1
    return most


def _tries(hurdles: Hurdles, reader: Reader) -> Iterator[Array]:
    """For each actor, by binding and state: that it is able, and then that each condition holds for it."""
    vocabulary, count = reader.layout.world.vocabulary, hurdles.parameters.count
    bound = {name: each[:, None] for name, each in columns(hurdles.parameters, reader.layout).items()}
    for actor in (hurdles.actors or [0]) if count else ():
        able = reader.get(vocabulary.alive, (TRUTH, actor, 0)) if actor else 1
        if hurdles.roles is not None:
            role = reader.get(vocabulary.role, (TRUTH, actor, 0))
            able = able & sum(flags(role == each) for each in hurdles.roles)
        holds = (able & reader.value(each.holds, {**bound, "actor": actor}) for each in hurdles.written)
        yield np.array([spread(each, count, reader.size) for each in (able, *holds)])
