"""On random conversations, the notebook agrees with the state, and an export agrees with play."""

import random
from itertools import combinations

import pytest
from random_conversations import SOURCES, conversation_world
from support import play_result, world_from
from test_agreement import assert_paths_replay

from sleuth.planning.planner import Planner
from sleuth.story.performance import Performance

PAIRS = {f"contradiction(player, {a}, {b})": frozenset({a, b}) for a, b in combinations(SOURCES, 2)}


def assert_notebook_agrees(world, games):
    """Returns how many moments had a contradiction."""
    chance, ids, found = random.Random(world.title), world.vocabulary.ids, 0
    with Planner(world) as planner:
        performance = Performance(world, planner, 0)
        probe = performance.probe
        for _ in range(games):
            now = performance.opening(chance.choice(list(performance.cases)))
            while now.menu and now.turn < 5:
                talk = [each for each in now.menu if world.choice(each)[0].name not in ("go", "wait")]
                now = play_result(performance, now, chance.choice(talk or now.menu), 0)
                noted = {frozenset({ids[a.source], ids[b.source]}) for a, b in now.notebook.contradictions}
                held = {
                    pair
                    for text, pair in PAIRS.items()
                    if probe.spelled(probe.query(text).value, now.state) == "true"
                }
                assert noted == held
                found += bool(held)
    return found


def test_the_notebook_lists_just_the_contradictions_that_hold():
    assert sum(assert_notebook_agrees(world_from(conversation_world(seed)), games=3) for seed in range(8))


@pytest.mark.parametrize("seed", range(4))
def test_paths_replay_live(seed):
    assert_paths_replay(world_from(conversation_world(seed)), paths=5)
