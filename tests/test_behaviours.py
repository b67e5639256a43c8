"""Behaviour trees, what is inferred of them, and the tasks and scenes that go with them."""

import random

import pytest
import yaml
from reference_trees import COMMANDS, WORLD, Maid, random_tree
from support import (
    HOUSE,
    WORLDS,
    assert_refused,
    doings,
    figures,
    house,
    playing,
    problem_in,
    sleuth,
    world_from,
)
from test_agreement import assert_paths_replay

from sleuth.api import Story
from sleuth.world.behaviours.contracts import clashes, summaries

THINGS = """
include: basics
knowledge: [thing.at, character.at]
things:
  tray: {at: kitchen, portable: true}
  book: {at: library, portable: true}
"""


def scripted(behaviour, more="", **changes):
    return house(THINGS + more, ada={"behaviour": yaml.safe_load(behaviour)}, **changes)


def maid(tree):
    world = house(WORLD, ada={"role": "maid"})
    world["roles"]["maid"]["behaviour"] = tree
    return world


@pytest.mark.parametrize("seed", range(24))
def test_a_random_tree_chooses_as_the_plain_interpreter_does_and_is_explained(seed):
    chance = random.Random(seed)
    tree, commands = random_tree(chance), chance.choices(COMMANDS, k=25)
    reference = Maid(tree)
    with playing(maid(tree)) as play:
        for command in commands:
            assert doings(play, "ada", command) == [chosen := reference.turn(command)]
            assert "▶" in play("@behaviour ada").rpartition("why")[0] or chosen in (None, "panic")
        assert "The maid's behaviour" in play("@why ada")


@pytest.mark.parametrize("seed", range(100, 104))
def test_the_place_in_a_random_tree_is_kept_in_the_graph(seed):
    world = maid(random_tree(random.Random(seed))) | {"turns": 6, "endings": {"late": {"when": "turn == 6"}}}
    for name in ("dust", "mop", "sing", "panic"):
        world["actions"][name]["text"] = name
    assert_paths_replay(world_from(world), paths=6)


ALARM = """
repeat:
  selector:
    - {when: world.ringing, act: answer}
    - sequence: [go(kitchen), take(tray), go(hall), drop(tray)]
      interruptible: %s
"""
BELL = """
properties: {world: {ringing: {type: bool}}}
actions:
  ring: {do: world.ringing = true}
  answer: {do: world.ringing = false}
"""


@pytest.mark.parametrize(
    ("interruptible", "expected"),
    [
        (True, ["go kitchen", "answer", "take tray", "go hall", "drop tray"]),
        (False, ["go kitchen", "take tray", "go hall", "drop tray", "answer"]),
    ],
)
def test_a_sequence_resumes_after_an_interruption_or_refuses_it(interruptible, expected):
    with playing(scripted(ALARM % interruptible, BELL)) as play:
        assert doings(play, "ada", "wait", "ring", "wait", "wait", "wait") == expected


def test_the_place_in_the_tree_is_undone_and_saved_with_the_rest():
    with playing(scripted(ALARM % True, BELL)) as play:
        play("wait", "wait", "save here", "wait", "undo", "undo")
        assert doings(play, "ada", "wait") == ["take tray"]
        play("restart", "restore here")
        assert doings(play, "ada", "wait", "wait") == ["go hall", "drop tray"]


def test_the_pane_shows_the_running_step_and_why_each_branch_failed():
    tree = """
    selector:
      - {name: answer the bell, when: world.ringing, sequence: [answer]}
      - take(tray)
      - goal: book.at == tray
      - sequence: [go(there), take(tray), go(back), "give(tray, boris)", {condition: turn == 1}]
      - sequence: [{goal: actor.at == study}, wait]
    """
    with playing(scripted(tree, BELL + "turns: 3", boris={"at": "study"})) as play:
        pane, why = play("wait", "@behaviour ada"), play("@why ada")
    for row in (
        "✗ answer the bell (sequence): needs world.ringing",
        "✗ take(tray): needs within_reach(ada, tray)",
        "✗ goal book.at == tray: no plan",
        "✗ sequence: needs boris.at == hall",
        "▶ goal ada.at == study: go library",
    ):
        assert row in pane
        assert row in why
    assert "world.ringing" in why.partition("needs world.ringing")[2]
    assert "There would be none with the whole truth known" in why


def test_a_selector_whose_fallback_makes_its_first_step_possible_has_succeeded():
    tree = "sequence: [{selector: [take(tray), {sequence: [go(kitchen), take(tray)]}]}, go(hall)]"
    with playing(scripted(tree)) as play:
        assert doings(play, "ada", *["wait"] * 4) == ["go kitchen", "take tray", "go hall", None]


def test_a_step_that_has_gone_through_is_not_undone_by_a_selector_or_a_while():
    chore = "{sequence: [take(tray), {condition: actor.alive}], while: tray.at != actor}"
    tree = f"sequence: [go(kitchen), {{selector: [drop(tray), {chore}]}}, go(hall)]"
    with playing(scripted(tree)) as play:
        assert doings(play, "ada", *["wait"] * 4) == ["go kitchen", "take tray", "go hall", None]


def test_a_vetoed_leaf_fails_and_the_selector_goes_on():
    more = "constraints: {no: {forbid: go, when: to == kitchen}}"
    with playing(scripted("selector: [go(kitchen), go(library)]", more)) as play:
        assert doings(play, "ada", "wait", "wait") == ["go kitchen", "go library"]
        assert "✗ go(kitchen): its attempt came to nothing" in play("@behaviour ada")


def test_arguments_are_read_as_the_behaviour_starts():
    more = """
behaviours:
  there and back:
    with: {away: place, home: place}
    sequence: [{goal: actor.at == away}, {goal: actor.at == home}]
"""
    with playing(scripted("there and back(study, actor.at)", more)) as play:
        assert doings(play, "ada", *["wait"] * 5) == ["go library", "go study", "go library", "go hall", None]
        assert "finished" in play("@behaviour ada")


def test_each_round_finds_its_own_values_for_the_implicit_parameters():
    with playing(scripted("repeat: [go(there), take(item), go(hall), drop(item)]")) as play:
        taken = doings(play, "ada", *["wait"] * 9)
        assert (taken[1], taken[5], taken[8]) == ("take book", "take tray", None)


def test_a_characters_behaviour_stands_in_for_its_roles_and_a_role_inherits_one():
    more = "roles: {servant: {behaviour: go(kitchen)}, footman: {like: servant}}"
    world = scripted("go(library)", more, boris={"role": "footman"})
    world["characters"]["ada"]["role"] = "servant"
    with playing(world) as play:
        play("wait", "wait")
        assert [play.value(f"{each}.at") for each in ("ada", "boris")] == ["library", "kitchen"]


def test_a_kept_goal_guards_the_leaves_too():
    more = "roles: {guard: {wants: {stay: {keep: actor.at != kitchen}}}}"
    world = scripted("selector: [go(kitchen), go(library)]", more)
    world["characters"]["ada"]["role"] = "guard"
    with playing(world) as play:
        assert doings(play, "ada", "wait") == ["go library"]
        assert "it would undo what is kept" in play("@behaviour ada")


def test_a_property_may_still_be_called_behaviour():
    more = "actions: {wait: {}}\nproperties: {character: {behaviour: {type: [good, bad], per: place}}}"
    with playing(house(more, ada={"behaviour": {"hall": "bad"}})) as play:
        assert play.value("ada.behaviour[hall]") == "bad"


def test_fetch_and_give_gets_the_preconditions_and_effects_of_the_paper():
    with Story(WORLDS / "errand.yaml") as story:
        fetch = story.behaviours()[0]
    assert (fetch.parameters, fetch.implicit) == (("item", "other"), ("here", "there"))
    assert set(fetch.preconditions) == {
        "actor.at == here",
        "item.at == there",
        "other.at == here",
        "other != actor",
    }
    assert set(fetch.effects) == {"actor.at = here", "item.at = other"}
    assert (fetch.still_true, fetch.may_change) == (("other.at == here",), ())
    assert (
        "fetch and give(item, other; here, there)"
        in sleuth("check", WORLDS / "errand.yaml", "--behaviours").stdout
    )
    with playing(WORLDS / "errand.yaml") as play:
        assert doings(play, "porter", *["wait"] * 4)[::3] == [
            "move office cellar",
            "give lamp to Clerk office",
        ]


def contract(behaviour, more=""):
    return summaries(world_from(house(f"{THINGS}{more}\nbehaviours: {{it: {behaviour}}}")))[0]


def test_a_selector_needs_either_and_sets_what_both_do():
    found = contract("{selector: [{sequence: [take(tray), ring]}, {sequence: [take(book), ring]}]}", BELL)
    assert found.effects == ("world.ringing = true",)
    assert (
        found.preconditions[-1]
        == "tray.portable and tray.at == actor.at or book.portable and book.at == actor.at"
    )
    assert found.may_change == ("tray.at", "book.at")


def test_a_goal_sets_what_it_says_and_later_needs_are_read_through_it():
    found = contract("{sequence: [{goal: actor.at == study}, take(book)]}")
    assert "book.at == study" in found.preconditions
    assert set(found.effects) == {"actor.at = study", "book.at = actor"}


def test_a_goal_changes_only_what_the_actor_can():
    found = contract("{goal: 'together(actor, boris)'}")
    assert (found.effects, found.may_change) == (("actor.at = boris.at",), ())
    assert "boris.alive" in found.preconditions


COINS = """
properties:
  character: {coins: {type: 0..5}}
  world: {hot: {type: bool}, boiling: {type: bool}}
actions:
  buy: {uses: {actor.coins: 3}}
  light: {do: [world.hot = true, world.boiling = false]}
  douse: {outcomes: [{do: world.hot = false}, {do: world.hot = true}]}
  skate: {when: not world.hot}
  brew: {when: world.boiling}
  cook: {when: actor.at == kitchen}
  read: {when: actor.at == library}
  boast: {when: happened(cook)}
  vow: {when: not happened(cook)}
rules:
  boil: {when: world.hot, do: world.boiling = true}
"""


@pytest.mark.parametrize(
    ("steps", "clash"),
    [
        ("drop(tray), 'give(tray, boris)'", "`give(tray, boris)` can never follow `drop(tray)`"),
        ("take(item), take(item)", "item.at == actor.at"),
        ("go(kitchen), go(study)", "adjacent(actor.at, study)"),
        ("cook, wait, read", "`read` can never follow `wait`"),
        ("buy, buy", "actor.coins >= 3"),
        ("light, skate", "not world.hot"),
        ("light, {selector: [skate, {condition: not world.hot}]}", "`selector` can never follow `light`"),
        ("{goal: actor.at == study}, cook", "actor.at == kitchen"),
        ("{repeat: wait}, cook", "goes on until it fails"),
        ("{repeat: wait, times: 2}, cook", None),
        ("{repeat: take(tray), times: 2}", "`take(tray)` can never follow itself"),
        ("{condition: tray.at == none}, take(tray)", "tray.at == actor.at"),
        ("{condition: tray.at == none}, go(kitchen), take(tray)", None),
        ("light, {selector: [skate, wait]}", None),
        ("light, douse, skate", None),
        ("light, brew", None),
        ("light, {repeat: wait, until: not world.hot}, skate", None),
        ("cook, {goal: actor.at != kitchen}, read", None),
        ("cook, go, go, read", None),
        ("take(tray), take", None),
        ("vow, cook, boast", None),
    ],
)
def test_a_step_that_can_never_follow_is_reported_and_no_other(steps, clash):
    found = clashes(world_from(house(f"{THINGS}{COINS}behaviours: {{it: {{sequence: [{steps}]}}}}")))
    assert [clash in each.message for each in found] == [True] * bool(clash)


def test_check_reports_a_clash_at_its_line_and_exits_with_1(tmp_path):
    text = f"{HOUSE}{THINGS}behaviours:\n  slip:\n    sequence:\n      - drop(tray)\n      - drop(tray)\n"
    (file := tmp_path / "slip.yaml").write_text(text)
    run = sleuth("check", file)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith(f"{file}:{text.count(chr(10))}:9: `drop(tray)` can never follow")


@pytest.mark.parametrize(
    ("behaviours", "said"),
    [
        ("a: {sequence: [wait, →a]}", "`a` calls itself"),
        ("a: {sequence: [wait, b]}\n  b: {selector: [{repeat: →a}]}", "a → b → a"),
        ("a: {→repeat: {condition: actor.alive}}", "without acting"),
        ("a: {→repeat: [b]}\n  b: {condition: actor.alive}", "without acting"),
        ("a: {→repeat: {selector: [{condition: true}, wait]}}", "without acting"),
        ("a: {→repeat: []}", "without acting"),
        ("a: {→sequence: []}", "is empty"),
        ("→a: {act: wait, goal: actor.alive}", "exactly one of"),
        ("a: {→sequense: [wait]}", "did you mean `sequence`"),
        ("a: {sequence: [{selector: [{→wen: true, act: wait}]}]}", "did you mean `when`"),
        ("a: {selector: [wait], →interruptible: false}", "belongs to a `sequence`"),
        ("a: {sequence: [→wiat]}", "did you mean `wait`"),
        ("a: {sequence: [→go hall]}", "in brackets"),
        ("a: {sequence: [take(→trey)]}", "did you mean `tray`"),
        ("a: {sequence: [go(→tray)]}", "`to` is a place"),
        ("a: {sequence: [→go(hall, study)]}", "at most 1 argument"),
        ("a: {sequence: [go(→into=hall)]}", "did you mean `to`"),
        ("a: {goal: '→boris.believes[tray.at] == hall'}", "can't read another's mind"),
        ("→wait: go(hall)", "already an action"),
    ],
)
def test_a_misuse_is_one_problem_at_its_line(behaviours, said):
    assert_refused(f"{THINGS}behaviours:\n  {behaviours}", said)


def test_a_behaviour_that_doubles_at_each_call_is_refused_without_being_unfolded():
    doubling = {f"b{n}": {"sequence": [f"b{n + 1}"] * 4} for n in range(18)} | {"b18": "wait"}
    assert "unfolds to over 1,000 steps" in problem_in(house(THINGS) | {"behaviours": doubling}).message


TASK = """
emotions: {grain: 20, fades: 0}
relationships: {}
actions:
  scold: {with: {other: character}, when: actor == player, stirs: {target: {anger: 20}}}
  send:
    command: send $other for $item
    with: {other: character, item: thing}
    when: actor == player and other != actor
    task:
      behaviour: {sequence: [{goal: item.at == actor}, {goal: item.at == asker}]}
      refused: {text: '"Fetch it yourself," says $other.', stirs: {actor: {sadness: 20}}}
"""


def test_a_task_is_taken_comes_before_the_routine_and_ends():
    with playing(scripted("repeat: wait", TASK)) as play:
        assert "Ada agrees." in play("send ada for tray")
        assert (play.value("has_task(ada)"), play.value("has_task(boris)")) == ("true", "false")
        assert doings(play, "ada", *["wait"] * 3) == ["take tray", "go hall", "give tray to Vale"]
        assert (play.value("has_task(ada)"), doings(play, "ada", "wait")) == ("false", ["wait"])


def test_the_dead_and_the_unconscious_do_no_tasks():
    with playing(scripted("repeat: wait", TASK)) as play:
        assert "Fetch it yourself" in play("@set boris.unconscious = true", "send boris for tray")
        play("send ada for tray", "@set ada.alive = false", "wait")
        assert play.value("has_task(ada)") == "false"
        assert "send Ada" not in play("@goto ada", "menu")


def test_a_task_is_refused_in_anger_but_not_by_a_friend():
    with playing(scripted("repeat: wait", TASK, boris={"regard": {"vale": 1}})) as play:
        assert "Fetch it yourself" in play("scold ada", "send ada for tray")
        assert (play.value("has_task(ada)"), play.value("vale.feels[sadness]")) == ("false", "20")
        assert "Boris agrees." in play("scold boris", "send boris for tray")


def test_a_new_task_takes_the_place_of_the_old():
    with playing(scripted("repeat: wait", TASK)) as play:
        steps = doings(play, "ada", "send ada for tray", "send ada for book", "wait", "wait")
        assert steps == ["go kitchen", "go hall", "go library", "take book"]


SCENE = """
include: basics
turns: 5
scenes:
  the offer:
    when: together(vale, ada) and turn >= 2
    text: '"Shall I tell them?" says Ada.'
    exclusive: %s
    choices:
      Ask her why: {stays: true, text: She shrugs.}
      "Say: no, never!": {do: ada.at = study, text: She sweeps out.}
      Say nothing: You let it hang.
endings:
  gone: {when: ada.at == study}
  late: {when: turn == 5}
"""


def test_a_scenes_choices_stand_before_the_generated_menu_until_one_closes_it():
    with playing(house(SCENE % False)) as play:
        assert "Say nothing" not in play("menu")
        assert "Shall I tell them" in play("wait")
        assert (
            play("menu").split()[:15]
            == "1. Ask her why 2. Say: no, never! 3. Say nothing 4. go library (north)".split()
        )
        assert "She shrugs." in play("ask her why")
        assert "You let it hang." in play("say nothing")
        assert "Ask her why" not in play("menu")
        assert "She sweeps out." in play("undo", "say no never")
        play("save parted", "restart", "restore parted")
        assert play.now.ending.name == "gone"


def test_a_scenes_question_is_the_last_word_before_the_menu_and_is_not_put_after_the_end():
    more = (
        SCENE.replace("turn >= 2", "world.due") % False
        + """
properties: {world: {due: {type: bool, text: ""}}}
actions: {knock: {do: world.due = true}, die: {do: [world.due = true, ada.alive = false]}}
"""
    )
    world = house(more, boris={"behaviour": {"repeat": "wait"}})
    world["scenes"]["the offer"]["when"] = "world.due"
    world["endings"]["dead"] = {"when": "not ada.alive"}
    with playing(world) as play:
        assert play("knock").splitlines()[-1].startswith('"Shall I tell them?"')
        assert "Shall I" not in play("undo", "die")


def test_a_scenes_name_never_shows_in_the_menu():
    more = (
        "actions: {}\nscenes: {boris did it: {choices: {'Yes': Quite.}}, ada did it: {choices: {'Yes': Hm.}}}"
    )
    with playing(house(more), blind=True) as play:
        assert play("menu").split() == ["1.", "Yes", "2.", "Yes"]
        assert "Hm." in play("2")


def test_a_scene_that_is_walked_out_on_opens_again_but_an_exclusive_one_holds_the_player():
    with playing(house(SCENE % False)) as play:
        play("wait", "north")
        assert "Say nothing" not in play("menu")
        assert "Shall I tell them" in play("south")
    with playing(house(SCENE % True)) as play:
        assert play("wait", "wait") == "First, you must choose."
    assert figures(house(SCENE % True)).endings["gone"].shortest == 2
    assert_paths_replay(world_from(house(SCENE % True)), paths=5)
