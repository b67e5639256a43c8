"""The engine against the plain interpreter in reference.py, on worlds that nobody wrote by hand."""

import dataclasses
import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from random_worlds import worlds
from reference import Reference, TooLarge
from support import WORLDS, assert_figures, figures, play_result, world_from

from sleuth.graph.expansion import Search
from sleuth.graph.telling import tell
from sleuth.planning.planner import Planner
from sleuth.sim import reading
from sleuth.story.performance import Performance
from sleuth.world.properties import Sort


def plain(vocabulary, value, type_):
    if type_.sort is Sort.SYMBOL:
        return vocabulary.ids[value] if value else None
    return bool(value) if type_.sort is Sort.BOOL else value


def named(world, values):
    vocabulary = world.vocabulary
    return {
        (vocabulary.ids[owner], held.name, plain(vocabulary, key, held.per) if held.per else None): plain(
            vocabulary, value, held.type
        )
        for (held, owner, key), value in zip(vocabulary.variables, values, strict=True)
        if held is not vocabulary.clock and not held.spelling and not held.name.startswith("desires_to_")
    }


def picture(moment):
    """All that the reference can say of a state, taken from a live game."""
    world, vocabulary = moment.world, moment.world.vocabulary
    menu = [
        (
            action.name,
            tuple(plain(vocabulary, binding[name], type_) for name, type_ in action.parameters.types.items()),
        )
        for action, binding in map(world.choice, moment.menu)
    ]
    minds = {vocabulary.ids[each]: named(world, moment.mind(each)) for each in vocabulary.characters}
    return named(world, moment.truth), minds, menu, moment.ending and moment.ending.name


def reference_picture(reference, source, state):
    ending = reference.ending(state)
    minds = {each: reference.mind(state, each) for each in source["characters"]}
    return reference.truth(state), minds, [] if ending else reference.menu(state), ending


def small_enough(source):
    reference = Reference(source)
    try:
        return reference, reference.figures(max_states=150)
    except TooLarge:
        assume(False)


@settings(max_examples=60)
@given(worlds())
def test_figures_agree(source):
    _, expected = small_enough(source)
    assert_figures(dataclasses.asdict(figures(source)), expected)


@settings(max_examples=25)
@given(worlds())
def test_figures_agree_when_read_as_large_batches_are(source):
    _, expected = small_enough(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "_MANY_STATES", 2)
        assert_figures(dataclasses.asdict(figures(source)), expected)


@settings(max_examples=60)
@given(worlds())
def test_every_truth_belief_and_menu_agrees_in_live_play(source):
    (reference, _), chance = small_enough(source), random.Random(source["title"])
    case = chance.randrange(len(reference.starts()))
    with Planner(world := world_from(source)) as planner:
        performance = Performance(world, planner, 0)
        for _ in range(3):
            now, state = performance.opening(performance.cases[case]), reference.starts()[case]
            assert picture(now) == reference_picture(reference, source, state)
            while now.menu and now.turn < 7:
                place = chance.randrange(len(now.menu))
                results = [each for each, _ in reference.turn(state, reference.menu(state)[place])]
                now = play_result(performance, now, now.menu[place], chance.randrange(len(results)))
                pictures = [reference_picture(reference, source, each) for each in results]
                assert picture(now) in pictures
                state = results[pictures.index(picture(now))]


def assert_paths_replay(world, paths):
    chance = random.Random(world.title)
    with Planner(world) as planner:
        telling = tell(world, Search(planner))
        performance = Performance(world, planner, 0)
        for _ in range(paths):
            case = chance.randrange(len(performance.cases))
            now, arrival = performance.opening(performance.cases[case]), telling.openings()[case]
            while now.turn < 13:
                assert list(now.lines) == [*telling.texts[arrival.text], *telling.closing(arrival.node)]
                menu = dict(telling.choices(arrival.node))
                assert list(menu) == list(now.menu)
                if not menu:
                    assert now.ending is (*world.endings, None)[np.minimum(arrival.node, len(world.endings))]
                    break
                choice = chance.choice(list(menu))
                result = chance.randrange(len(menu[choice]))
                arrival = menu[choice][result]
                now = play_result(performance, now, choice, result)


@pytest.mark.parametrize(
    "source",
    ["lodge", "train", "dragon", "marble", WORLDS / "ferry.yaml", WORLDS / "corners/corners-6.yaml"],
    ids=lambda each: getattr(each, "stem", each),
)
def test_paths_through_the_graph_replay_live_with_the_same_text_and_ending(source):
    assert_paths_replay(world_from(source), paths=40)


@settings(max_examples=30)
@given(worlds())
def test_paths_replay_live_in_random_worlds(source):
    small_enough(source)
    assert_paths_replay(world_from(source), paths=5)
