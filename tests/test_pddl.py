"""Tasks as PDDL for Fast Downward's own driver, and play with other engines."""

import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from exporting import awkward, run
from support import Sitting, missing, playing, sleuth, world_from
from test_planning import errand

from sleuth.api import Story
from sleuth.console.session import Session
from sleuth.graph.expansion import Search
from sleuth.planning.planner import Planner

DRIVER = Path(importlib.util.find_spec("up_fast_downward").origin).parent / "downward" / "fast-downward.py"


def drivers_cost(folder):
    command = [sys.executable, DRIVER, "domain.pddl", "problem.pddl", "--search", "astar(blind())"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert ran.returncode in (0, 10, 11, 12), ran.stdout + ran.stderr
    return int(re.search(r"Plan cost: (\d+)", ran.stdout)[1]) if ran.returncode == 0 else None


@pytest.fixture(params=["fast-downward-opt", "symk-opt"])
def engine(request):
    if request.param == "symk-opt" and not importlib.util.find_spec("up_symk"):
        missing("up-symk")
    return request.param


@pytest.mark.parametrize(("world", "seed", "moves"), [("lodge", 8, "e d"), ("dragon", 0, "1 1")])
def test_the_driver_solves_each_characters_task_at_the_cost_of_its_next_plan(world, seed, moves, tmp_path):
    with playing(world, seed) as play:
        play(*moves.split(), f"save {(save := tmp_path / 'a.save')}")
        now, costs = play.now, []
        simulation, vocabulary = now.viewpoint.simulation, now.world.vocabulary
        for who in (each for each in vocabulary.characters if each != now.player):
            decision = simulation.decide(who, simulation.resolved(who, now.state))
            if (intention := play.session.game.performance.intention(decision, 0)) and intention.want.goal:
                said = run("pddl", save, vocabulary.ids[who], "-o", tmp_path / "task").stdout
                costs.append(cost := sum(now.world.choice(each)[0].cost for each in intention.plan))
                assert said.endswith(f"for “{intention.want.name}”. Its cheapest plan costs {cost}.\n")
                assert drivers_cost(tmp_path / "task") == cost
    assert max(costs) > 1


def test_the_driver_agrees_on_uneven_costs_and_where_there_is_no_plan(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    hopeless = errand(goal="actor.at == field and actor.tired").replace(
        "do: actor.at = mill", "do: [actor.at = mill, actor.tired = true]"
    )
    for text, cost in ((errand(flight=7, step=4), 7), (errand(flight=7, step=3), 6), (hopeless, None)):
        (file := tmp_path / "world.yaml").write_text(text)
        who = (world := world_from(file)).vocabulary.ids[world.vocabulary.characters[-1]]
        with Story(file) as story:
            assert story.pddl(who).cost == cost
        run("pddl", file, who, "-o", tmp_path)
        assert drivers_cost(tmp_path) == cost


@pytest.mark.parametrize(
    ("arguments", "cost"),
    [
        (["lodge", "ada", "--want", "kill again"], None),
        (["tollbridge", "dilly"], 0),
        (["tollbridge", "amory"], None),
    ],
)
def test_the_driver_agrees_that_a_goal_is_met_or_plainly_out_of_reach(arguments, cost, tmp_path):
    said = run("pddl", *arguments, "-o", tmp_path).stdout
    assert (drivers_cost(tmp_path), said.endswith("no plan.\n" if cost is None else "costs 0.\n")) == (
        cost,
        True,
    )


def test_awkward_names_are_solved_and_spelled_in_comments(tmp_path):
    assert run("pddl", awkward(tmp_path), "侦探", "-o", tmp_path).exit_code == 0
    assert drivers_cost(tmp_path) == 1
    assert re.search(r"^; go\w*: go 書斎$", (tmp_path / "domain.pddl").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["Ada Finch", "--case", "culprit=ada", "--want", "get the knife"], 0, "take_knife"),
        (["ada", "--case", "culprit=boris"], 0, "library_searched"),
        (["ada", "--want", "get a knife"], 2, "did you mean `get the knife`?"),
        (["boris", "--want", "run the errand"], 1, "“run the errand” doesn't apply"),
        (["inspector"], 1, "has no goal to plan for"),
        (["nobody"], 2, "There is no character called `nobody`"),
    ],
)
def test_the_task_is_picked_by_character_case_and_want(arguments, code, said):
    result = run("pddl", "lodge", *arguments)
    assert (result.exit_code, said in result.output) == (code, True), result.output


def test_another_engine_plays_the_same_game_and_leaves_nothing_behind(engine, tmp_path):
    typed = "e\nd\n@plan boris\n@log\n"
    ours, theirs = (
        sleuth("play", "lodge", "--seed", 8, *more, typed=typed, cwd=tmp_path)
        for more in ([], ["--planner", engine])
    )
    assert (theirs.returncode, theirs.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert f"found by {engine}" in theirs.stdout
    assert ours.stdout.split("> @log")[1] == theirs.stdout.split("> @log")[1]


def test_another_engine_breaks_ties_by_the_file_and_proves_that_there_is_no_plan(engine):
    world = yaml.safe_load(errand(flight=2))
    world["roles"]["runner"]["wants"] = {
        "dream": {"goal": "actor.at == field and actor.tired"},
        "fetch": {"goal": "actor.at == mill"},
    }
    world["actions"]["fly"]["do"] = ["actor.at = mill", "actor.tired = true"]
    flying_last = world | {"actions": dict(reversed(world["actions"].items()))}
    for each, step in ((world, "fly"), (flying_last, "go field")):
        with Session(world_from(each), 0, engine=engine) as session:
            Sitting(session)("wait")
            now = session.game.now
            assert (now.wording.command(now.beats[1].choice, now.beats[1].actor), session.planner.calls) == (
                step,
                2,
            )


def test_an_unknown_engine_is_refused_with_those_that_will_do():
    result = run("play", "marble", "--planner", "nothing")
    assert result.exit_code == 2
    assert "is not installed. Here you can use fast-downward, fast-downward-opt" in result.stderr


def test_an_engine_that_dies_is_an_error_and_never_no_plan(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    with Planner(world := world_from("marble"), engine="fast-downward-opt") as planner:
        planner._solver._process.kill()
        assert "fast-downward-opt stopped without an answer" in Search(planner).expand(world).stopped
