"""`sleuth playtest`"""

import pytest
from proving import DEFECTS, GLOVE, TOWER, answer, edited, is_forced, kinds, menu_of, replaying, run, written

from sleuth.api import Story
from sleuth.errors import SleuthError

BOTS = ["random", "curious", "detective"]
# The player may accuse at any time, so it takes some sense to search first.
HASTY = edited(GLOVE, {"who != actor and happened(search)": "who != actor"})


@pytest.fixture
def playtest(tmp_path):
    return lambda text, *options: answer("playtest", written(tmp_path, text), *options)


@pytest.mark.parametrize("bot", BOTS)
def test_the_seed_decides_all(bot, tmp_path):
    file = written(tmp_path, TOWER)
    one, same, other = (
        run("playtest", file, "--bot", bot, "--games", 200, "--seed", each).stdout for each in (5, 5, 900)
    )
    assert one == same and "SAMPLE" in one
    assert one.partition("\n")[2] != other.partition("\n")[2]


def test_the_fields_of_the_json(playtest):
    code, report = playtest(HASTY, "--games", 50, "--seed", 7, "--turns", 9, "--bot", "curious")
    sample = report["sample"]
    assert (code, report["complete"], report["stopped"], report["fair_play"]) == (0, False, None, None)
    assert [sample[each] for each in ("bot", "games", "seed", "turns")] == ["curious", 50, 7, 9]
    assert sum(each["games"] for each in sample["endings"].values()) == 50
    assert [each["case"] for each in sample["wins"]] == [{"culprit": "ada"}, {"culprit": "boris"}]
    assert sum(each["games"] for each in sample["wins"]) == sample["endings"]["solved"]["games"]
    # Wilson's interval for none of n is 0 to z² / (n + z²).
    assert sample["unfinished"] == {
        "games": 0,
        "share": 0,
        "low": 0,
        "high": pytest.approx(3.8415 / 53.8415, 1e-4),
    }
    assert {each["name"]: each["games"] for each in sample["parts"] if each["kind"] == "action"}[
        "accuse"
    ] == 50


def test_the_random_bots_intervals_cover_the_true_probabilities(tmp_path):
    world = TOWER + "constraints:\n  locked: {forbid: go, when: to == porch and turn > 2, instead: go}\n"
    with Story(written(tmp_path, world)) as story:
        truths = {name: each.probability for name, each in story.expand().figures.endings.items()}
        truths["locked"] = story.verify().constraints["locked"].share
        samples = [story.playtest(games=500, seed=500 * each).sample for each in range(10)]
    covered = [
        each.low <= truths[name] <= each.high and each.high - each.low < 0.1
        for sample in samples
        for name, each in (sample.endings | sample.constraints).items()
    ]
    # One 95% interval in twenty may miss.
    assert len(covered) == 40 and sum(covered) >= 35


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", ["dead-end-by-bad-luck", "expected-never-with-two-actions"])
def test_a_counterexample_is_real_and_replays_by_its_seed_alone(name, bot, playtest):
    world = edited((DEFECTS / f"{name}.yaml").read_text("utf-8"), {"weight: 999": "weight: 3"})
    code, report = playtest(world, "--bot", bot, "--games", 100, "--seed", 40)
    [found] = report["findings"]
    [game] = found["playthroughs"]
    assert (code, report["verdict"], found["severity"]) == (1, "fail", "error")
    assert 40 <= game["seed"] < 140 and not is_forced(game)
    with replaying(game) as play:
        assert menu_of(play) == [] if found["kind"] == "dead end" else play.value("vale.wounds") == "2"


def test_a_sample_proves_nothing_about_what_it_did_not_meet(playtest):
    expect = """\
expect:
  both: {possibly: world.rung and not vale.alive}
  not both: {never: world.rung and not vale.alive}
  ends: {eventually: turn > 1}
  porch: {possibly: vale.at == porch}
"""
    code, report = playtest(TOWER + expect, "--games", 20, "--turns", 2)
    assert code == 0 and report["sample"]["unfinished"]["games"] == 20
    assert [each["result"] for each in report["expectations"].values()] == [*["unknown"] * 3, "holds"]
    assert kinds(report).count("unseen ending") == 3
    assert {each["severity"] for each in report["findings"]} == {"advice"}


def test_a_game_that_is_given_up_is_no_loop_and_no_dead_end():
    code, report = answer("playtest", DEFECTS / "inescapable-loop.yaml", "--games", 50, "--turns", 8)
    assert (code, kinds(report)) == (0, ["unfinished game"]) and report["sample"]["unfinished"]["games"] > 0


def test_a_dead_end_on_the_last_allowed_move_is_found():
    code, report = answer("playtest", DEFECTS / "dead-end.yaml", "--games", 50, "--turns", 2)
    assert (code, kinds(report)) == (1, ["dead end", "unfinished game"])


def test_an_ending_that_the_nearest_miss_reaches_is_not_said_to_be_shadowed():
    found = answer("playtest", DEFECTS / "unseen-ending.yaml", "--games", 10)[1]["findings"][0]
    assert found["playthroughs"][0]["ending"] == found["subject"]
    assert "earlier ending" not in found["message"]


def test_the_curious_bot_tries_everything_before_it_repeats_itself(playtest):
    world = """\
format: 1
title: Three Doors
player: vale
turns: 4
places: {hall: {}}
characters: {vale: {at: hall}}
actions: {one: {}, two: {}, three: {}}
endings:
  all: {when: happened(one) and happened(two) and happened(three), outcome: win}
  dawn: {when: turn == 4}
"""
    curious, random = (
        playtest(world, "--bot", each)[1]["sample"]["endings"]["all"] for each in ("curious", "random")
    )
    assert curious["share"] == 1 and random["high"] < 0.3


def test_the_detective_solves_low_water_far_more_often_than_chance():
    with Story("lowwater") as story:
        random, detective = (
            story.playtest(each, games=games).sample.endings["solved"]
            for each, games in (("random", 30), ("detective", 8))
        )
    assert detective.low > 0.6 and random.high < 0.5


def test_the_detective_needs_a_clue_to_beat_chance(playtest):
    clueless = edited(HASTY, {"A glove of $world.killer.": "Dust."})
    informed, blind = (
        playtest(each, "--bot", "detective", "--games", 1000, "--turns", 10)[1]["sample"]["endings"]
        for each in (HASTY, clueless)
    )
    assert informed["solved"]["share"] == 1
    assert (
        blind["solved"]["games"] + blind["wrong"]["games"] == 1000 and 0.45 < blind["solved"]["share"] < 0.55
    )


@pytest.mark.parametrize("bot", BOTS)
def test_a_story_that_is_over_at_the_start(bot, playtest):
    code, report = playtest(edited(TOWER, {"turn == 7": "turn == 1"}), "--bot", bot, "--games", 3)
    assert (code, report["sample"]["endings"]["dawn"]["games"]) == (0, 3)


@pytest.mark.parametrize(
    "options", [["--bot", "clever"], ["--games", 0], ["--turns", 0], ["--mystery", "who"]]
)
def test_a_bad_option_is_exit_code_2(options, tmp_path):
    result = run("playtest", written(tmp_path, GLOVE), *options)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize("options", [{"bot": "clever"}, {"games": 0}, {"lookahead": 0}])
def test_a_bad_argument_in_python(options, tmp_path):
    with Story(written(tmp_path, GLOVE)) as story, pytest.raises(SleuthError):
        story.playtest(**options)
