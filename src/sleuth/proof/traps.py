"""Where a story leaves the player stuck: with no choice, with no way to an ending, or with no win left."""

from collections.abc import Iterator

import numpy as np

from sleuth.graph.prospects import reaching
from sleuth.graph.routes import Route, route_through, route_to
from sleuth.graph.storygraph import StoryGraph
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.proof.inquiry import Inquiry
from sleuth.sim.arrays import Array
from sleuth.sim.layout import TRUTH
from sleuth.sim.stage import actions_by_choice
from sleuth.story.accounts import deed
from sleuth.story.history import Happening
from sleuth.story.moments import Moment
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import counted
from sleuth.world.problems import Spot


def is_trapped(graph: StoryGraph) -> Array:
    """By node: there are always choices, and never an ending. What is unexplored may have one."""
    return ~reaching(graph, graph.is_ending | graph.is_dead_end | graph.is_unexplored)


def traps(inquiry: Inquiry, trapped: Array) -> Iterator[Finding]:
    graph, at_least = inquiry.graph, "" if inquiry.graph.complete else "at least "
    for name, game in _ways_into(inquiry, graph.is_dead_end):
        state = "has no choice" if game.moment.alive(game.moment.player) else "is dead"
        state += "".join(f" ({deed(game.moment, each)})" for each in _fatal(game.moment))
        count = f"The story has {at_least}{counted(int(graph.is_dead_end.sum()), 'dead end')}." * (
            not inquiry.is_sample
        )
        message = f"{_after(name)} the player {state}, and no ending comes. {count}".strip()
        yield Finding(Flaw.DEAD_END, name, _cause(game), message, (game,))
    for name, game in _ways_into(inquiry, trapped):
        size = f"{at_least}{counted(int(trapped.sum()), 'state')}"
        message = f"{_after(name)} the story goes on for ever. No ending can be reached from {size}."
        yield Finding(Flaw.LOOP, name, _cause(game), message, (game,))
    if inquiry.is_sample and (unfinished := int(graph.is_unexplored.sum())):
        game = inquiry.played(route_to(graph, int(graph.is_unexplored.argmax())))
        share, moves = (
            f"{unfinished:,} of {len(graph.openings.target):,} games",
            counted(game.moment.turn, "move"),
        )
        yield Finding(
            Flaw.UNFINISHED,
            "",
            _cause(game),
            f"After {moves}, {share} had not ended. This one may be caught in a loop.",
            (game,),
        )


def points_of_no_return(inquiry: Inquiry, trapped: Array) -> Iterator[Finding]:
    """A move straight to a losing ending is none, since the player is told at once."""
    graph, world = inquiry.graph, inquiry.world
    if not (graph.complete and (graph.is_win & (graph.depths >= 0)).any()):
        return
    doomed = ~reaching(graph, graph.is_win)
    if len(lost := doomed[graph.openings.target].nonzero()[0]):
        game = inquiry.played(Route(int(lost[0]), []))
        message = f"{len(lost)} of the {len(graph.cases)} cases can't be won, whatever the player does."
        yield Finding(
            Flaw.UNWINNABLE,
            game.moment.wording.case(game.moment.case),
            blamed(world, world.cast.spot),
            message,
            (game,),
        )
    lingering = doomed & ~(graph.is_ending | graph.is_dead_end | trapped)
    for name, game in _first_of_each_action(
        inquiry, ~doomed[graph.sources] & lingering[graph.transitions.target]
    ):
        yield Finding(
            Flaw.NO_RETURN,
            name,
            _cause(game),
            f"{_after(name)} no win is left, but the story goes on.",
            (game,),
        )


def _ways_into(inquiry: Inquiry, nodes: Array) -> Iterator[tuple[str, Playthrough]]:
    graph = inquiry.graph
    if (at_the_start := nodes[graph.openings.target]).any():
        yield "", inquiry.played(route_to(graph, int(graph.openings.target[at_the_start.argmax()])))
    if nodes.any():
        yield from _first_of_each_action(inquiry, ~nodes[graph.sources] & nodes[graph.transitions.target])


def _first_of_each_action(inquiry: Inquiry, among: Array) -> Iterator[tuple[str, Playthrough]]:
    """For each action of the player's, the shortest playthrough that ends in it with such a transition."""
    actions, transitions = inquiry.world.actions, among.nonzero()[0]
    numbers = actions_by_choice(inquiry.world)[inquiry.graph.transitions.choice[transitions]]
    for place in np.sort(np.unique(numbers, return_index=True)[1]):
        yield (
            actions[numbers[place]].name,
            inquiry.played(route_through(inquiry.graph, int(transitions[place]))),
        )


def _after(action: str) -> str:
    return f"After this `{action}`," if action else "From the very start,"


def _fatal(moment: Moment) -> list[Happening]:
    """The deed or rule that killed the player in the last turn, if any did."""
    alive = moment.layout.row(moment.world.vocabulary.alive, TRUTH, moment.player)
    return [
        each
        for each in moment.happenings
        if each.before[alive, 0] > each.after[alive, 0] and each.choice >= 0
    ]


def _cause(game: Playthrough) -> Spot:
    """Whatever killed the player in the last turn, or else the player's last move."""
    moment, world = game.moment, game.moment.world
    spots = [
        world.choice(each.choice)[0].spot if each.actor else world.rules[each.source].spot
        for each in _fatal(moment)
    ]
    spots += [world.choice(each.beats[0].choice)[0].spot for each in game.turns[-1:]]
    return blamed(world, *spots, world.scenery.spots.get(moment.place))
