"""The engine against reference_extended.py, on random worlds that use the whole language."""

import dataclasses
import random

import pytest
from random_extensions import extended_world
from reference_extended import GUESS, ExtendedReference
from support import assert_figures, figures, world_from
from test_agreement import assert_paths_replay, picture, plain

from sleuth.planning.planner import Planner
from sleuth.story.performance import Performance
from sleuth.story.reenacting import every_result

# Small worlds, picked so that each construct changes the story in some of them. A change to the generator
# deals new worlds: replace any seed that is then too large.
SEEDS = [14, 21, 36, 46, 52, 68, 76, 85, 89, 98, 99, 124, 135, 139, 142, 145, 168, 185, 191, 1124, 1396]


def guesses(moment):
    """What each mind guesses of the others. Nobody guesses at itself, or at what another always knows."""
    vocabulary, ids = moment.world.vocabulary, moment.world.vocabulary.ids
    return {
        (ids[c], ids[believer], ids[owner], held.name.removeprefix("supposed ")): plain(
            vocabulary, value, held.type
        )
        for c in vocabulary.characters
        for (held, owner, believer), value in zip(vocabulary.variables, moment.mind(c), strict=True)
        if held.name.startswith("supposed ") and believer not in (c, owner)
    }


def reference_picture(reference, state):
    def facts(values):
        return {slot: values[slot] for slot in reference.facts}

    minds = {c: reference.mind(state, c) for c in reference.characters}
    supposed = {
        (c, believer, *slot[:2]): mind[GUESS, believer, slot]
        for c, mind in minds.items()
        for slot in reference.supposed
        for believer in reference.characters
        if believer not in (c, slot[0])
    }
    minds = {c: facts(mind) for c, mind in minds.items()}
    return facts(reference.truth(state)), minds, reference.menu(state), reference.ending(state), supposed


def matching(reference, states, moment):
    """Those of the states that look like the moment. They may still differ in what they remember."""
    found = (*picture(moment), guesses(moment))
    pictures = {state: reference_picture(reference, state) for state in states}
    assert found in pictures.values()
    return [state for state, each in pictures.items() if each == found]


def assert_live_play_agrees(reference, world, games):
    chance = random.Random(world.title)
    with Planner(world) as planner:
        performance = Performance(world, planner, 0)
        for _ in range(games):
            now = performance.opening(performance.cases[chance.randrange(len(performance.cases))])
            states = matching(reference, reference.starts(), now)
            while now.menu and now.turn < 9:
                place = chance.randrange(len(now.menu))
                results = [
                    s for state in states for s, _ in reference.turn(state, reference.menu(state)[place])
                ]
                now = chance.choice([*every_result(performance, now, now.menu[place])])
                states = matching(reference, results, now)


@pytest.mark.parametrize("seed", SEEDS)
def test_figures_play_and_export_agree(seed):
    reference = ExtendedReference(source := extended_world(seed))
    expected = reference.figures(max_states=200)
    assert_live_play_agrees(reference, world_from(source), games=3)
    assert_figures(dataclasses.asdict(figures(source)), expected)
    assert_paths_replay(world_from(source), paths=5)
