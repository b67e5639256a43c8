"""Lies that nothing can contradict, on any playthrough in which they are told."""

from collections.abc import Iterator

import numpy as np

from sleuth.detection.outlook import Outlook
from sleuth.graph.prospects import reaching
from sleuth.graph.routes import played, route_through
from sleuth.graph.storygraph import StoryGraph
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.sim.arrays import Array
from sleuth.sim.cases import cast_states
from sleuth.sim.layout import Layout
from sleuth.story.performance import Performance
from sleuth.story.sayings import Fact


def unanswerable_lies(outlook: Outlook, performance: Performance) -> Iterator[Finding]:
    """Each case is judged by itself. What is shown only with an ending comes too late."""
    lived, tales, world = outlook.lived, outlook.telling.tales, outlook.telling.world
    trails, targets, cases = (
        lived.transitions.trail,
        lived.transitions.target,
        outlook.knowledge.situations.case,
    )
    in_time = ~lived.is_ending[targets]
    for lie in dict.fromkeys(lie for tale in tales for lie in tale.lies):
        told = np.array([lie in each.lies for each in tales])[trails] & in_time
        denied = np.array([any(map(lie.fact.clashes_with, each.facts)) for each in tales])[trails] & in_time
        denied |= _rules_out(outlook, lie.fact)[targets] & in_time
        answered = (told & (denied | _leads_to(lived, denied))) | (denied & _leads_to(lived, told))
        unanswered = told & ~np.isin(cases[lived.sources], cases[lived.sources[answered]])
        if unanswered.any():
            claim = lie.fact.spelt(world.vocabulary)
            message = (
                f"The player is told `{claim}`, which is false, and in this case nothing can contradict it."
            )
            game = played(lived, route_through(lived, int(unanswered.argmax())), performance)
            yield Finding(Flaw.LIE, claim, blamed(world, lie.spot), message, (game,))


def _leads_to(graph: StoryGraph, wanted: Array) -> Array:
    """By transition: one of some others can be taken after it."""
    leads: Array = reaching(graph, graph.sources_of(wanted))[graph.transitions.target]
    return leads


def _rules_out(outlook: Outlook, fact: Fact) -> Array:
    """By situation: the fact is settled by the cast and true in some case, and no such case still fits."""
    lived, world = outlook.lived, outlook.telling.world
    if world.vocabulary.variables[fact.variable].property in world.changeable:
        return lived.by_node([], False)
    truths = cast_states(layout := Layout(world), lived.cases)[layout.rows[0, fact.variable]]
    is_false = (truths == fact.value) != fact.affirms
    ruled_out: Array = outlook.throughout(is_false[outlook.knowledge.situations.case]) & (not is_false.all())
    return ruled_out
