"""Planning with the real Fast Downward."""

import json
import random
import sqlite3
import sys

import pytest
from support import WORLDS, figures, playing, sleuth, world_from

from sleuth.errors import PlannerError
from sleuth.graph.expansion import Search
from sleuth.planning import downward
from sleuth.planning.planner import Planner
from sleuth.sim.events import Kind
from sleuth.story.commands import move_of

ERRAND = """
format: 1
title: An Errand
player: you
properties: {character: {tired: {type: bool}}}
places:
  home: {exits: {right: lane, left: field}}
  field: {exits: {on: mill}}
  lane: {exits: {on: mill}}
  mill:
characters:
  you: {at: home}
  kim: {at: home, role: runner}
actions:
  wait:
  fly: {by: runner, cost: FLIGHT, do: actor.at = mill}
  go: {by: runner, cost: STEP, with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
roles:
  runner: {wants: {fetch flour: {goal: GOAL}}}
"""


def errand(flight=3, step=1, goal="actor.at == mill"):
    return ERRAND.replace("FLIGHT", str(flight)).replace("STEP", str(step)).replace("GOAL", goal)


def first_step(source):
    with playing(source) as play:
        play("1")
        deeds = [each for each in play.now.happenings if each.kind is Kind.DEED]
        moves = [move_of(play.now.world, each.choice) for each in deeds[1:]]
        return [(each.name, tuple(dict(each.arguments).values())) for each in moves]


def fake_planner(folder, body):
    (file := folder / "planner").write_text(f"#!{sys.executable}\nimport os, sys, time\n{body}\n")
    file.chmod(0o755)
    return file


def test_the_cheapest_plan_wins_and_file_order_breaks_ties():
    assert first_step(errand(flight=3)) == [("go", ("field",))]
    assert first_step(errand(flight=2)) == [("fly", ())]
    assert first_step(errand(flight=1_000_000, step=499_999)) == [("go", ("field",))]


def test_no_plan_is_an_answer_even_when_only_the_search_can_tell():
    source = errand(goal="actor.at == field and actor.tired").replace(
        "do: actor.at = mill", "do: [actor.at = mill, actor.tired = true]"
    )
    with Planner(world := world_from(source)) as planner:
        graph = Search(planner).expand(world)
        assert (graph.complete, planner.calls) == (True, 1)
    assert first_step(source) == []


def test_unified_planning_finds_plans_of_the_same_cost(monkeypatch):
    from unified_planning.shortcuts import OneshotPlanner, get_environment

    from sleuth.planning.unified import to_problem

    get_environment().credits_stream = None
    asked, real_plans = [], Planner.plans

    def noting(planner, pursuit, questions):
        plans = real_plans(planner, pursuit, questions)
        asked.extend((pursuit, *pair) for pair in zip(questions, plans, strict=True))
        return plans

    monkeypatch.setattr(Planner, "plans", noting)
    lengths = []
    for name in ("lodge.yaml", "dragon.yaml", "train.yaml", "corners/corners-4.yaml"):
        asked.clear()
        with Planner(world := world_from(WORLDS / name)) as planner:
            Search(planner).expand(world)
        tasks = [(task, plan) for pursuit, question, plan in asked if (task := pursuit.task(question))]
        for task, plan in random.Random(name).sample(tasks, 6):
            problem = to_problem(task, world)
            with OneshotPlanner(
                name="fast-downward", params={"fast_downward_search_config": "astar(blind())"}
            ) as engine:
                theirs = engine.solve(problem).plan
            assert (theirs is None) == (plan is None)
            if plan:
                costs = problem.quality_metrics[0].costs
                their_cost = sum(costs[step.action].constant_value() for step in theirs.actions)
                assert their_cost == sum(world.choice(choice)[0].cost for choice in plan)
                lengths.append(len(plan))
    assert len(lengths) > 15
    assert max(lengths) > 3


def test_editing_prose_causes_no_planner_call(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    text, calls = (WORLDS / "dragon.yaml").read_text(), []
    for source in (
        text,
        text.replace("sets out for", "rides to"),
        text.replace("when: actor.at.protection > 0", "when: actor.at.protection > 0 and actor.at != shrine"),
    ):
        with Planner(world := world_from(source)) as planner:
            Search(planner).expand(world)
            calls.append(planner.calls)
    assert calls[0] > calls[2] > calls[1] == 0


def test_a_cached_plan_is_not_used_after_an_edit_that_changes_it():
    assert first_step(errand()) == [("go", ("field",))]
    assert first_step(errand().replace("field: {exits: {on: mill}}", "field: {}")) == [("go", ("lane",))]


@pytest.mark.parametrize("damage", ["not a database", "a file in the folder's place", "a bad entry"])
def test_a_useless_cache_costs_only_time(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    right = figures("marble")
    (database,) = tmp_path.glob("*.sqlite")
    if damage == "not a database":
        database.write_text("rubbish" * 1000)
    elif damage == "a bad entry":
        with (connection := sqlite3.connect(database)):
            connection.execute("update plans set plan = '[1,'")
        connection.close()
    else:
        monkeypatch.setenv("SLEUTH_CACHE_DIR", str(database))
    assert figures("marble") == right


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (None, "is missing"),
        ("os.abort()", "crashed"),
        ("sys.exit(22)", "ran out of memory"),
        ("sys.exit(12)", "exit code 12"),
        ("sys.exit(0)", "gave no plan"),
    ],
)
def test_a_planner_that_fails_is_an_error_and_is_never_cached(body, said, tmp_path):
    planner = fake_planner(tmp_path, body) if body else tmp_path / "nothing"
    broken = {"SLEUTH_CACHE_DIR": tmp_path, "SLEUTH_PLANNER": planner}
    run = sleuth("expand", "marble", "--json", **broken)
    assert (run.returncode, json.loads(run.stdout)["complete"]) == (3, False)
    assert said in run.stderr
    assert "Sally's want `take a walk`" in run.stderr
    assert "Traceback" not in run.stderr
    healed = json.loads(sleuth("expand", "marble", "--json", SLEUTH_CACHE_DIR=tmp_path).stdout)
    assert healed["endings"]["fooled"]["playthroughs"] == 16


def test_a_planner_that_hangs_is_stopped_and_the_turn_can_be_tried_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    with playing("marble") as play:
        game = play.session.game
        with monkeypatch.context() as patch, pytest.raises(PlannerError, match="no answer in"):
            patch.setenv("SLEUTH_PLANNER", str(fake_planner(tmp_path, "time.sleep(60)")))
            patch.setattr(downward, "SECONDS", 0.2)
            game.give(move_of(game.world, game.now.menu[0]))
        assert len(game.skein.knots) == 1
        assert "Sally skips out to the porch." in [
            line.text for line in game.give(move_of(game.world, game.now.menu[0])).lines
        ]
