"""`sleuth expand`, as scripts and authors call it."""

import json
import math

import pytest
from support import WORLDS, assert_figures, figures, sleuth
from synthetic import sliding_puzzle

from sleuth.graph import companies, expansion
from sleuth.world.bundled import bundled_worlds

EXPECTED = json.loads((WORLDS / "expected.json").read_text())
# It takes a minute to plan, so the benchmarks check its figures.
CROWD = "large/lodge-crowd.yaml"

COIN = """
format: 1
title: Tosses
player: ann
turns: 80
places: {hall: }
characters: {ann: {at: hall}}
actions:
  toss: {outcomes: [{weight: 1}, {weight: 2}, {weight: 4}]}
endings: {over: {when: turn == 80}}
"""


def expanded(*arguments, **environment):
    run = sleuth("expand", *arguments, "--json", **environment)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != CROWD])
def test_figures_are_the_expected_ones(name):
    assert_figures(expanded(WORLDS / name), EXPECTED[name])


@pytest.mark.parametrize("name", [name for name in bundled_worlds() if f"{name}.yaml" in EXPECTED])
def test_the_prose_of_a_bundled_world_leaves_its_figures_alone(name):
    assert_figures(expanded(name), EXPECTED[f"{name}.yaml"])


def test_the_result_does_not_depend_on_the_cache_the_jobs_or_the_hash_seed(tmp_path):
    world = WORLDS / "corners/corners-4.yaml"
    cold = expanded(world, "--jobs", 1, SLEUTH_CACHE_DIR=tmp_path / "a", PYTHONHASHSEED=1)
    warm = expanded(world, "--jobs", 2, SLEUTH_CACHE_DIR=tmp_path / "a", PYTHONHASHSEED=2)
    other = expanded(world, "--jobs", 5, SLEUTH_CACHE_DIR=tmp_path / "b", PYTHONHASHSEED=3)
    assert cold["planner_calls"] == other["planner_calls"] > warm["planner_calls"] == 0
    for run in (cold, warm, other):
        del run["seconds"], run["planner_calls"]
    assert cold == warm == other


def test_the_result_does_not_depend_on_the_size_of_batches(monkeypatch):
    whole = figures("dragon")
    monkeypatch.setattr(companies, "_BATCH", 7)
    split = figures("dragon")
    assert (split.states, split.transitions) == (whole.states, whole.transitions)
    assert [each.playthroughs for each in split.endings.values()] == [25, 1185, 4774, 29845]


def test_playthroughs_are_exact_past_64_bits():
    over = figures(COIN).endings["over"]
    assert (over.playthroughs, over.probability) == (3**79, pytest.approx(1))


def test_equal_states_merge_across_turns():
    found = figures(sliding_puzzle(3, 2))
    assert (found.states, found.cyclic) == (math.factorial(6) // 2, True)


def test_a_limit_gives_an_incomplete_result_and_exit_code_3():
    run = sleuth("expand", "train", "--json", "--max-states", 100)
    found = json.loads(run.stdout)
    assert (run.returncode, found["complete"]) == (3, False)
    assert {(each["playthroughs"], each["probability"]) for each in found["endings"].values()} == {
        (None, None)
    }
    assert "--max-states" in run.stderr
    report = sleuth("expand", "train", "--max-states", 100).stdout
    assert "INCOMPLETE" in report
    assert "never" not in report.lower()


def test_a_limit_of_just_the_size_of_the_graph_is_enough():
    states = figures("marble").states
    assert figures("marble", max_states=states).complete
    assert not figures("marble", max_states=states - 1).complete


def test_the_default_limit_watches_memory(monkeypatch):
    monkeypatch.setattr(expansion, "DEFAULT_BYTES", 20_000)
    assert not figures("train").complete
    assert figures("train", max_states=10**6).complete


def test_the_report_names_what_is_wrong_with_a_story():
    assert "Never reached: bedtime." in sleuth("expand", "marble").stdout
    ferry = sleuth("expand", WORLDS / "ferry.yaml").stdout
    assert "dead ends. The nearest: burn the boat." in ferry
    assert "round in circles" in ferry
