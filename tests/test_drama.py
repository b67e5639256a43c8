"""Stages, slow and costly actions, and the drama manager's steering."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest
import yaml
from support import assert_refused, doings, figures, house, playing, sleuth, world_from
from test_agreement import assert_paths_replay

from sleuth.api import Story
from sleuth.world.curves import shaped


def test_the_hare_heads_for_the_nearest_stage_and_both_endings_come_of_it():
    with playing("hare") as play:
        assert doings(play, "hare", "watch", "watch", "watch") == ["jeer", "bound", "preen"]
        assert (play.value("world.stage"), play.value("world.heading")) == ("the_long_lead", "the_nap")
        assert re.search(r"→ the nap: 2 steps away.*· the alarm: 3 steps away", play("@stages"), re.DOTALL)
        assert "preen      would leave it 2 away" in play("@why hare")
        assert doings(play, "hare", "warn", "warn", "watch") == ["look back", "bound", "bound"]
        assert play.now.ending.name == "the hare wins"
        assert doings(play, "hare", "restart", *["watch"] * 6)[-1] == "sleep"
        assert play.now.ending.name == "the tortoise wins"


@pytest.mark.parametrize(
    ("when", "steps"),
    [
        ("ada.feels[joy] >= 60", 3),
        ("ada.feels[joy] > 60", 4),
        ("ada.feels[joy] >= 50", 3),
        ("not ada.feels[joy] < 40", 2),
        ("ada.feels[fear] <= 20", 3),
        ("ada.feels[fear] == 40", 2),
        ("ada.feels[joy] >= 60 and boris.at == study", 4),
        ("ada.feels[joy] >= 60 or ada.feels[anger] >= 20", 1),
        ("all(c.feels[joy] >= 20 for c in character)", 3),
        ("count(c.at == study for c in character) >= 2", 2),
    ],
)
def test_a_stages_distance_is_counted_in_steps(when, steps):
    more = f"emotions: {{grain: 20}}\nactions: {{wait: {{}}}}\nstages: {{next: {{when: '{when}'}}}}"
    with playing(house(more, ada={"feels": {"fear": 80}})) as play:
        assert f"next: {steps} step" in play("@stages")


WORK = """
include: basics
properties:
  character: {coins: {type: 0..5, default: 3}}
  world: {mended: {type: bool, text: ""}}
things: {nail: {at: ada}, tack: {at: vale}}
actions:
  mend:
    with: {item: thing}
    takes: 3
    uses: {item: 1, actor.coins: 2}
    do: world.mended = true
    text: {begun: $actor begins., witnesses: $actor is done.}
roles:
  handy:
    wants:
      flee: {when: vale.at == library, act: go}
      fix: {goal: world.mended}
"""


def test_a_slow_action_is_carried_through_and_only_then_takes_effect_and_uses_things_up():
    with playing(
        house(WORK + "rules: {r: {when: happened(mend), do: boris.coins = 0}}", ada={"role": "handy"})
    ) as play:
        assert "Ada begins." in play("wait")
        assert "Ada keeps at it." in play("wait")
        assert [play.value(it) for it in ("world.mended", "ada.coins", "nail.at", "boris.coins")] == [
            "false",
            "3",
            "ada",
            "3",
        ]
        assert doings(play, "ada", "north") == ["mend nail"]
        assert [play.value(it) for it in ("world.mended", "ada.coins", "nail.at", "boris.coins")] == [
            "true",
            "1",
            "none",
            "0",
        ]
        assert doings(play, "ada", "wait") == ["go library"]


def test_the_player_who_breaks_off_loses_the_work_and_needs_the_means():
    with playing(house(WORK)) as play:
        assert "You begin." in play("mend tack", "mend tack", "wait", "mend tack")
        assert "You are done." in play("mend tack", "mend tack")
        assert "mend" not in play("@set tack.at = vale", "menu")


def test_a_slow_action_draws_its_outcome_once():
    more = """
properties: {world: {luck: {type: 0..2}}}
actions:
  dig: {takes: 3, outcomes: [{do: world.luck = 1}, {weight: 3, do: world.luck = 2}]}
endings: {gold: {when: world.luck == 1}, mud: {when: world.luck == 2}}
"""
    found = figures(house(more)).endings
    assert [(it.shortest, it.playthroughs, it.probability) for it in found.values()] == [
        (3, 1, 0.25),
        (3, 1, 0.75),
    ]
    assert_paths_replay(world_from(house(more)), paths=4)
    with playing(house(more)) as play:
        assert "gold" in play("@force dig 1", "dig", "dig", "dig")


HEAT = """
turns: 7
properties:
  world: {heat: {type: 0..5, text: ""}, fuse: {type: bool, text: ""}}
actions:
  poke: {outcomes: [{weight: 1, do: world.heat += 2}, {weight: 2}], text: Poke.}
  cool: {do: world.heat -= 1, text: Cool.}
  blow: {by: stoker, do: [world.heat += 3, world.fuse = false], text: Boom.}
roles:
  stoker: {wants: {blow: {when: world.fuse, act: blow}}}
tension:
  measure: 20 * world.heat
  curve: {1: 0, 4: 90, 7: 10}
interventions:
  light: {do: world.fuse = true, text: A fuse is lit.}
  rain: {fires: always, cost: 5, do: world.heat -= 2, text: Rain.}
  spark: {do: world.heat += 1, text: A spark.}
endings:
  late: {when: turn == 7}
"""
TARGETS = [None, 0, 30, 60, 90, 63, 37, 10]


def heated(more="", **changes):
    return house(HEAT + more, ada={"role": "stoker"}) | changes


def gap_by_brute_force(looks_ahead):
    """The same story and steering, written out. A state is turn, heat, fuse and what has been used."""

    def moves(turn, heat, fuse, used):
        for change, chance in ((2, Fraction(1, 6)), (0, Fraction(1, 3)), (-1, Fraction(1, 2))):
            yield (turn + 1, min(5, min(5, max(0, heat + change)) + 3 * fuse), False, used), chance

    def gap(turn, heat, *_):
        return abs(20 * heat - TARGETS[turn])

    @cache
    def best(state, ahead):
        turn, heat, _, used = state
        options = [(state, 0)]
        if turn < 7 and looks_ahead is not None:
            options += [((turn, heat, True, used | {"light"}), 0)] * ("light" not in used)
            options += [((turn, max(0, heat - 2), False, used), 5)]
            options += [((turn, min(5, heat + 1), False, used | {"spark"}), 0)] * ("spark" not in used)
        return min(((cost + outlook(each, ahead), each) for each, cost in options), key=lambda pair: pair[0])

    def outlook(state, ahead):
        if not ahead or state[0] >= 6:
            return gap(*state) * (ahead + 1)
        return gap(*state) + sum(chance * best(each, ahead - 1)[0] for each, chance in moves(*state))

    @cache
    def total(state):
        following = () if state[0] == 6 else moves(*state)
        return gap(*state) + sum(
            chance * total(best(each, looks_ahead or 0)[1]) for each, chance in following
        )

    return float(total((1, 0, False, frozenset())) / 6)


@pytest.mark.parametrize("looks_ahead", [0, 1, 2])
def test_the_steering_and_its_measure_agree_with_brute_force(looks_ahead, tmp_path):
    world = heated(drama={"looks_ahead": looks_ahead})
    (file := tmp_path / "heat.yaml").write_text(yaml.safe_dump(world, sort_keys=False))
    with Story(file) as story:
        report = story.tension()
    assert (report.steered.gap, report.unsteered.gap) == pytest.approx(
        (gap_by_brute_force(looks_ahead), gap_by_brute_force(None))
    )
    assert_paths_replay(world_from(world), paths=5)


def test_only_by_looking_ahead_is_the_fuse_lit_and_the_log_says_why():
    with playing(heated(drama={"looks_ahead": 0})) as play:
        assert "fuse" not in "".join(play("cool") for _ in range(6))
    with playing(heated()) as play:
        assert "A fuse is lit." in "".join(play("cool") for _ in range(3))
        assert re.search(
            r"The drama manager picks “light”: gap ahead [\d.]+ → [\d.]+\.\n● A fuse", play("@log")
        )
        assert re.search(r"weighed.*nothing.*“rain”", shown := play("@tension"), re.DOTALL)
        assert shown.startswith(f"Tension {20 * int(play.value('world.heat'))}, target 90")


def test_with_steering_off_nothing_is_picked():
    with playing(heated(drama={"steering": False})) as play:
        assert {play("cool").splitlines()[0] for _ in range(5)} == {"Cool."}
        assert (play.value("tension"), "not steered" in play("@tension")) == ("0", True)


def test_an_intervention_that_would_break_a_constraint_is_barred():
    with playing(heated("constraints: {safety: {never: world.fuse}}")) as play:
        assert "fuse" not in "".join(play("cool") for _ in range(3))
        assert re.search("“light” .* would break a constraint", play("@tension"))


def test_a_paused_curve_stands_still_and_is_not_steered_for():
    world = heated()
    world["tension"]["paused"] = "turn < 4"
    with playing(world) as play:
        assert [play("cool") and play("@tension").splitlines()[0] for _ in range(2)] == [
            "Tension 0, target 0"
        ] * 2
        assert "paused" in play("@tension")
        assert "target 30" in play("cool", "@tension")


BEAT = """
turns: 8
properties:
  world: {sent: {type: bool, text: ""}, read: {type: bool, text: ""}}
actions:
  wait: {text: You wait.}
  read: {when: world.sent, do: world.read = true, text: $actor reads the will.}
roles:
  lawyer: {wants: {read: {when: not world.read, act: read}}}
beats:
  the will: {when: world.read, by: 5}
interventions:
  the post: {do: world.sent = true, text: The post comes.}
endings:
  late: {when: turn == 8 and came_to_pass(the_will)}
"""


def test_a_beat_is_brought_about_at_the_last_moment_that_will_do():
    with playing(house(BEAT, ada={"role": "lawyer"})) as play:
        assert [play("wait").removeprefix("You wait.").strip() for _ in range(4)] == [
            "",
            "",
            "The post comes.",
            "Ada reads the will.",
        ]
        assert "picks “the post”, for the sake of “the will” (due on turn 5)" in play("@log")
        assert "✓ the will: has come to pass" in play("@tension")


def test_a_beat_that_is_due_as_the_clock_ends_the_story_is_still_brought_about():
    world = house(BEAT + "drama: {looks_ahead: 0}")
    world["beats"]["the will"] = {"when": "world.sent", "by": 8}
    world["endings"]["late"]["when"] = "turn == 8"
    with playing(world) as play:
        assert "The post comes." in play(*["wait"] * 7)
        assert (play.now.ending.name, play.now.vetoes) == ("late", (0,))


def test_a_beat_that_can_be_missed_is_a_violation_that_verify_shows(tmp_path):
    (file := tmp_path / "will.yaml").write_text(yaml.safe_dump(house(BEAT), sort_keys=False))
    with Story(file) as story:
        [missed] = story.verify().errors
    assert missed.message == "The beat `the will` has not come to pass by turn 5."
    assert list(missed.playthroughs[0].moves) == ["wait"] * 4


def test_the_stock_curves_peak_where_they_should():
    three_act, freytag = shaped("Three Act", 21), shaped("freytag", 21)
    assert (three_act.index(90), freytag.index(90), three_act[0], freytag[-1]) == (17, 10, 10, 10)


def test_the_command_reports_both_gaps_and_an_ending_that_steering_loses(tmp_path):
    world = heated()
    world["endings"] = {"cold": {"when": "turn == 5 and world.heat == 0"}} | world["endings"]
    (file := tmp_path / "heat.yaml").write_text(yaml.safe_dump(world, sort_keys=False))
    run = sleuth("tension", file)
    assert (run.returncode, "Steering makes the ending “cold” unreachable." in run.stdout) == (1, True)
    assert (
        json.loads(sleuth("tension", file, "--curve", "freytag", "--json").stdout)["steered"]["target"][3]
        == 90
    )
    assert [
        sleuth("tension", *each).returncode
        for each in (["marble"], [file, "--curve", "x"], [file, "--max-states", 3])
    ] == [2, 2, 3]


def test_max_min_sum_and_division():
    more = "actions: {wait: {}}\nproperties: {character: {n: {type: -9..9}}}"
    with playing(house(more, ada={"n": -7}, boris={"n": 4})) as play:
        for expression, value in {
            "max(ada.n, -9, vale.n)": 0,
            "min(c.n for c in character)": -7,
            "max(c.n for c in character if c == ada)": -7,
            "min(c.n for c in character if c.n > 5)": 0,
            "sum(c.n * c.n for c in character)": 65,
            "ada.n // 2": -4,
        }.items():
            assert play.value(expression) == str(value)


WAIT = "actions: {wait: {}}\n"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (WAIT + "stages: {a: {follows: →b}, b: {}}", "must be written before"),
        (WAIT + "stages: {start: {}, b: {follows: →strat}}", "did you mean `start`"),
        (WAIT + "stages: {→hall: {}}", "already a place"),
        (WAIT + "roles: {r: {wants: {w: {→advance: wait}}}}", "no stages"),
        (WAIT + "turns: 5\n→tension: freytag", "needs a `measure`"),
        (WAIT + "emotions:\n→tension: freytag", "how long it is"),
        (WAIT + "emotions:\nturns: 5\ntension: →freitag", "did you mean `freytag`"),
        (WAIT + "emotions:\ntension: {curve: {1: 10, 3: →120}}", "from 0 to 100"),
        (WAIT + "turns: 5\ntension: {measure: ada.→heat}", "no property `heat`"),
        (WAIT + "turns: 5\nbeats: {b: {when: ada.alive, by: →9}}", "never gets to turn 9"),
        (WAIT + "→interventions: {i: {text: Boo.}}", "nothing to use these for"),
        (WAIT + "drama: {looks_ahead: →9}", "at most 3"),
        ("actions: {a: {uses: {→actor.alive: 1}}}", "can be used up"),
        ("actions: {a: {text: {→begun: Hm.}}}", "never be told"),
        ("actions: {a: {→task: a}}", "nobody is asked"),
        (WAIT + "endings: {e: {when: '4 // →0 == 1'}}", "fixed number above 0"),
        (WAIT + "scenes: {→s: {choices: {}}}", "at least one choice"),
    ],
)
def test_a_misuse_is_one_problem_at_its_line(more, said):
    assert_refused(more, said)
