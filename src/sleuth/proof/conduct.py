"""How the other characters and the drama manager behave, where that looks like a slip of the author's."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sleuth.graph.prospects import from_the_start
from sleuth.graph.routes import Route, first_route, route_matching
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.marks import Mark, Sign
from sleuth.sim.events import Kind
from sleuth.sim.layout import TRUTH
from sleuth.story.grammar import capitalised
from sleuth.story.history import Beat, Happening
from sleuth.story.reenacting import Playthrough

# What a character has lately done, as far as it bears on a habit.
Recent = tuple[tuple[int, ...], ...]
_CAUGHT: Recent = ((),)
_TRIES, _CROSSINGS = 2, 3


class Interventions(NamedTuple):
    """`share` is that of the playthroughs with a veto, and is None if the search stopped short."""

    transitions: int
    share: float | None


def interventions(inquiry: Inquiry) -> dict[str, Interventions]:
    graph, found = inquiry.graph, {}
    for number, constraint in enumerate(inquiry.world.constraints):
        vetoing = inquiry.surveyed.only((Sign.VETOED, number))[0] > 0
        count, is_known = int(vetoing[graph.transitions.trail].sum()), graph.complete or inquiry.is_sample
        if count or (inquiry.world.is_authors(constraint.spot) and not inquiry.world.beat_of(constraint)):
            share = (from_the_start(graph, vetoing) if count else 0.0) if is_known else None
            found[constraint.name] = Interventions(count, share)
    return found


def misdirections(inquiry: Inquiry) -> Iterator[Finding]:
    world, (numbers, runs) = (
        inquiry.world,
        inquiry.surveyed.only((Sign.VETOED,), (Sign.COUNTERED,), (Sign.VIOLATED,)),
    )
    for number, constraint in enumerate(world.constraints):
        veto, spot = Mark(Sign.VETOED, (number,)), blamed(world, constraint.spot)
        bare = [
            any(one == veto and other.sign is not Sign.COUNTERED for one, other in pairwise([*run, veto]))
            for run in runs
        ]
        if any(bare) and (route := first_route(inquiry.graph, np.array(bare)[numbers])):
            game, vetoed = _paused_at(inquiry, route, Kind.VETO, number)
            wording, actor = game.moment.wording, vetoed.actor
            why = (
                "none of its counter-actions is possible"
                if world.counters(constraint, world.choice(vetoed.choice)[0])
                else "it has no `instead`"
            )
            attempt = f"“{wording.command(vetoed.choice, actor)}” for {wording.names[actor]}"
            message = f"`{constraint.name}` vetoes {attempt}, and {why}."
            yield Finding(Flaw.BARE_VETO, constraint.name, spot, message, (game,))
        broken = [Mark(Sign.VIOLATED, (number,)) in run for run in runs]
        if any(broken) and (route := first_route(inquiry.graph, np.array(broken)[numbers])):
            kind = Flaw.VIOLATION
            message = f"The `never` of `{constraint.name}` comes true anyway, with no attempt to undo."
            if beat := world.beat_of(constraint):
                kind, message = (
                    Flaw.MISSED_BEAT,
                    f"The beat `{beat.name}` has not come to pass by turn {beat.due}.",
                )
            yield Finding(
                kind,
                constraint.name,
                spot,
                message,
                (_paused_at(inquiry, route, Kind.VIOLATION, number)[0],),
            )


def habits(inquiry: Inquiry) -> Iterator[Finding]:
    """Of characters with the same habit from the same line, the one who shows it soonest."""
    world = inquiry.world
    others = [each for each in world.vocabulary.characters if each != world.player]
    found = [each for who in others for each in (_retry(inquiry, who), _shuttle(inquiry, who)) if each]
    found.sort(key=lambda each: -each.playthroughs[0].moment.turn)
    return reversed({(each.kind, each.spot): each for each in found}.values())


def _retry(inquiry: Inquiry, who: int) -> Finding | None:
    def recalled(recent: Recent, mark: Mark, _: list[Mark]) -> Recent:
        return (
            ()
            if mark.sign is not Sign.FAILED
            else (*recent, mark.about)
            if mark.about in recent
            else (mark.about,)
        )

    if not (game := _habit(inquiry, who, Sign.FAILED, _TRIES, recalled)):
        return None
    moment, world = game.moment, inquiry.world
    failure = next(
        each for each in reversed(moment.happenings) if each.actor == who and each.kind is Kind.FAILURE
    )
    (action, binding), probe = world.choice(failure.choice), inquiry.performance.probe
    false = next(
        each.written
        for each in action.requirements
        if not probe.holds(each.holds, failure.before, {**binding, "actor": who})
    )
    name, attempt = capitalised(moment.wording.names[who]), moment.wording.command(failure.choice, who)
    message = f"{name} tries “{attempt}” again at once after failing, and `{false.text}` is still false."
    spot = blamed(world, false.spot, action.spot, world.scenery.spots[who])
    return Finding(
        Flaw.RETRY,
        world.vocabulary.ids[who],
        spot,
        message,
        (game.paused_after(lambda beat: failure in beat.happenings),),
    )


def _shuttle(inquiry: Inquiry, who: int) -> Finding | None:
    """To follow the player, to get away, or to do the rounds that a behaviour lays down, is no habit."""
    world = inquiry.world

    def recalled(recent: Recent, mark: Mark, turn: list[Mark]) -> Recent:
        way, stirred = (
            mark.about[1:],
            {place for each in turn if each.about[0] == world.player for place in each.about[1:]},
        )
        if mark.sign is not Sign.MOVED or stirred.intersection(way):
            return ()
        return (*recent, way) if recent[-1:] == (way[::-1],) else (way,)

    if not (game := _habit(inquiry, who, Sign.MOVED, _CROSSINGS, recalled, (Sign.MOVED, world.player))):
        return None
    moment, at = game.moment, game.moment.layout.row(world.vocabulary.at, TRUTH, who)
    deeds = ((beat, each) for beat in moment.beats for each in beat.happenings if each.kind is Kind.DEED)
    last, move = [
        (beat, each) for beat, each in deeds if each.actor == who and each.before[at, 0] != each.after[at, 0]
    ][-1]
    assert last.intention
    names, want = moment.wording.names, last.intention.want
    if want.node is not None:
        return None
    places = f"{names[move.before.item(at, 0)]} and {names[move.after.item(at, 0)]}"
    message = f"{capitalised(names[who])} goes to and fro between {places}, following `{want.name}`."
    spot = blamed(world, want.spot, world.scenery.spots[who])
    return Finding(
        Flaw.SHUTTLE,
        world.vocabulary.ids[who],
        spot,
        message,
        (game.paused_after(lambda beat: beat is last),),
    )


def _habit(
    inquiry: Inquiry,
    who: int,
    sign: Sign,
    length: int,
    recalled: Callable[[Recent, Mark, list[Mark]], Recent],
    *others: tuple[Sign, int],
) -> Playthrough | None:
    surveyed, takes_several = inquiry.surveyed, inquiry.world.schedule.actions > 1
    if not surveyed.marks.among(surveyed.tree[1], sign, who).any():
        return None
    signs = (Sign.FAILED, Sign.MOVED, Sign.BUSY) if takes_several else (sign,)
    numbers, runs = surveyed.only(*((each, who) for each in signs), *others)

    def step(recent: Recent, symbol: int) -> Recent:
        own = [each for each in runs[symbol] if each.about[0] == who]
        for mark in own:
            if len(recent := recalled(recent, mark, runs[symbol])) == length:
                return _CAUGHT
        # With several actions to a turn, most of the player's moves give nobody else a chance.
        return recent if own or takes_several else ()

    route = route_matching(inquiry.graph, numbers, step, (), _CAUGHT)
    return route and inquiry.played(route)


def _paused_at(inquiry: Inquiry, route: Route, kind: Kind, constraint: int) -> tuple[Playthrough, Happening]:
    def found_in(beat: Beat) -> Happening | None:
        is_countered = any(each.kind is Kind.COUNTER for each in beat.happenings)
        return next(
            (
                each
                for each in beat.happenings
                if (each.kind, each.source) == (kind, constraint) and not is_countered
            ),
            None,
        )

    game = inquiry.played(route)
    last = next(filter(None, map(found_in, reversed(game.moment.beats))))
    return game.paused_after(lambda beat: last in beat.happenings), last
