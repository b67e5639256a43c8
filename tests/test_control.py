"""Time travel, stepping, breakpoints and interventions."""

import pytest
from support import VAULT, playing


def test_branches_are_kept_and_can_be_walked_and_compared():
    with playing("lodge", seed=8) as play:
        play("e then d then z", "@back 2", "n", "@fork w")
        assert play("@tree").splitlines()[1:-1] == [
            "  #0 start",
            "  #1 go kitchen",
            "  ├ #2 go cellar",
            "  │ #3 wait",
            "  ├ #4 go study",
            "▶ #5 go hall",
        ]
        report = play("@compare 3")
        assert "Their lines part after #1." in report
        assert ["ada.alive", "false", "true"] in [row.split() for row in report.splitlines()]
        assert "You listen to the wind." in play("@jump #3")
        play("restart", "@forward 9")
        assert play.line == ["go kitchen", "go cellar", "wait"]
        assert "runs from #0 to #5" in play("@jump 6")


def test_a_turn_is_stepped_one_character_at_a_time_and_ends_as_if_played_whole():
    with playing("lodge", seed=8) as play:
        told = play("e")
        play("undo")
        assert play("@step e") == "Inspector Vale\n● Inspector Vale goes east to the kitchen."
        assert (play.value("inspector.at"), play.value("library.searched")) == ("kitchen", "false")
        assert (
            play("@step")
            == "Ada Finch, to look for clues\n○ Ada Finch searches the room. There is dust, and nothing else."
        )
        assert (play.value("library.searched"), play.value("boris.lied")) == ("true", "false")
        assert "would choose frame" in play("@why boris")
        assert play("@step", "@step", "@step").endswith(told)
        assert play.value("turn") == "2"


def test_a_command_ends_a_pause_and_the_turn_is_told_first():
    with playing("lodge", seed=8) as play:
        told = play("@step e", "d")
        assert told.index("damning story") < told.index("You go down")
        assert play.line == ["go kitchen", "go cellar"]


def test_a_breakpoint_stops_a_run_at_the_instant_when_it_fires():
    with playing("lodge", seed=8) as play:
        report = play("e then d", "@break not ada.alive", "@run")
        assert "Breakpoint: not ada.alive fired in Boris Kane's part of turn 3." in report
        assert (play.value("ada.alive"), play.value("clara.at")) == ("false", "library")
        assert "chose stab Ada Finch" in play("@why")


def test_a_breakpoint_on_a_veto_stops_a_chain_and_a_run_follows_what_was_played():
    with playing("lodge", seed=8) as play:
        assert "(Not done: w)" in play("@break veto", "e then d then z then u then w")
        assert "veto fired in Boris Kane's part of turn 4" in play("restart", "@run")
        assert "no constraint called" in play("@break veto the first act")


def test_a_breakpoint_later_in_a_paused_turn_fires_on_a_run_and_on_a_step():
    with playing("lodge", seed=8) as play:
        play("@break boris.lied", "@break hall.searched", "@step e")
        assert "boris.lied fired in Boris Kane's part of turn 1" in play("@run")
        assert "hall.searched fired in Clara Moss's part of turn 1" in play("@step")


def test_a_condition_that_is_true_only_within_a_turn_fires():
    with playing(
        VAULT.replace("rules:", "rules:\n  calm: {when: otto.nerve > 0, do: otto.nerve = 0}")
    ) as play:
        assert "fired" in play("@break otto.nerve == 1", "wait")


def test_a_watch_reports_changes_and_a_run_has_an_end():
    with playing(VAULT) as play:
        assert play("@watch world.noise", "@run").endswith("Watch: world.noise: 0 → 3")
        assert "1 world.noise  3 *" in play("@watch")
        assert play("@run 7 north").endswith("`north` is not on the menu.")
        assert play("@unwatch 1", "@run").endswith("Stopped after 200 turns.")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("@eval boris.role", "killer"),
        (
            "@eval ada.believes[knife.at] == none and turn < 3",
            "true  (ada.believes[knife.at] = none, turn = 1)",
        ),
        ("@eval 100000 * count(c.alive for c in character)", "400000"),
        (
            "@eval boris.rol",
            "has no property `rol`\n    boris.rol\n          ^\n    fix: did you mean `role`?",
        ),
        ("@eval __import__('os')", "no such function"),
        ("@set boris.role == guest", "to assign, write `=`"),
        ("@set clara.believes[inspector.at] = cellar", "That changes nothing"),
        ("@goto hall", "You are already there."),
        ("@force stab 3", "`stab` has outcomes 1 to 2."),
        ("@force 2", "Nothing was left to chance"),
        ("@case inspector", "No case has"),
    ],
)
def test_looking_at_a_value_or_slipping_up_leaves_the_story_as_it_was(typed, said):
    with playing("lodge", seed=8) as play:
        assert said in play(typed)
        assert play.line == []


def test_truths_and_beliefs_can_be_set_and_take_no_turn():
    with playing("lodge", seed=8) as play:
        assert "knife.at: kitchen → hall" in play("@set knife.at = hall")
        assert "take carving knife" in play("menu")
        play("@set inspector.believes[clara.role] = killer", "@set turn = 5")
        assert (play.value("clara.role"), play.value("turn"), play.now.turn) == ("guest", "5", 0)
        assert "You lose: wrong arrest" in play("arrest clara")
        assert "You lose: murdered" in play("undo", "@set inspector.alive = false")
        assert "is undone" in play("undo")


def test_goto_finds_a_place_a_person_or_a_hidden_thing():
    with playing("train") as play:
        assert "The luggage van" in play("@goto razor")
        assert "Lucius Thorne lies here, dead." in play("@goto thorne")


def test_playing_as_someone_else_gives_that_menu_and_that_view_of_the_story():
    with playing("lodge", seed=8) as play:
        assert "You are Boris Kane." in play("@as boris")
        assert play("take knife").startswith("You pick up the carving knife.")
        assert (play.value("player"), play.value("inspector.at")) == ("inspector", "hall")
        assert "You are Inspector Vale." in play("@as")


def test_an_outcome_is_forced_beforehand_or_afterwards_and_only_once():
    with playing("lodge", seed=8) as play:
        play("e then d then z")
        assert play.value("ada.alive") == "false"
        play("@force 2")
        assert (play.value("ada.alive"), play.value("ada.fear")) == ("true", "2")
        assert play.line == ["go kitchen", "go cellar", "@force boris stab 2", "wait"]
        assert not play.now.forced
        play("restart", "@force stab 2", "e then d then z")
        assert play.value("ada.fear") == "2"


def test_a_case_is_forced_by_number_or_by_its_values_and_restart_keeps_it():
    with playing("lodge", seed=8) as play:
        assert "▶ 3 culprit = boris, spot = study" in play("@case")
        play("e", "@case culprit = clara, spot=cellar", "n", "restart")
        assert (play.value("cellar.clue"), play.line) == ("clara", ["@case clara cellar"])
        play("@case 1")
        assert play.value("study.clue") == "ada"
