"""Saves, autosaves, notes, transcripts and reloading."""

import random
import shutil
import subprocess
import sys

import pytest
from support import ROOT, VAULT, playing, sleuth

from sleuth.console import shelf

SAVES = ROOT / "tests" / "saves"


@pytest.fixture
def lodge(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copy(ROOT / "worlds" / "lodge.yaml", tmp_path / "my lodge.yaml")


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def shape(knot):
    return (
        knot.command,
        knot.remarks,
        knot.onward and knot.onward.command,
        sorted(map(repr, map(shape, knot.children))),
    )


def test_a_save_is_readable_and_marks_interventions(lodge):
    with playing(lodge, seed=8) as play:
        play(
            "e",
            "note Who is “he”? #1: no",
            "@eval boris.role",
            "n",
            "undo",
            "@set ada.fear = 2",
            "z",
            "save ./game",
        )
    assert (lodge.parent / "game.save").read_text("utf-8") == (
        "# turn 3 of 8, the kitchen\n"
        "format: 1\nworld: ./my lodge.yaml\ntitle: A Night at the Lodge\nseed: 8\n"
        "case: {culprit: boris, spot: study}\n"
        "commands:\n"
        "- {do: go, with: {to: kitchen}}\n"
        "- {note: 'Who is “he”? #1: no'}\n"
        "- {intervene: eval, with: {expression: boris.role}}\n"
        "- {intervene: set, with: {effect: ada.fear = 2}}\n"
        "- {do: wait}\n"
        "branches:\n- after: 1\n  commands:\n  - {do: go, with: {to: study}}\n"
    )
    assert "[turn 3 of 8]" in sleuth("play", "game.save", cwd=lodge.parent).stdout


@pytest.mark.parametrize("seed", range(6))
def test_any_game_restores_with_its_whole_tree(seed):
    chance = random.Random(seed)
    commands = [
        *"1 2 3 1 2 3 undo restart @forward @as".split(),
        "@back 2",
        "@as boris",
        "@goto cellar",
        "@case 5",
    ]
    commands += [
        "@force stab 2",
        "@set knife.at = ada",
        "note null",
        "note ~: [x] {y} '\"\\ é 書",
        "@eval turn",
    ]
    with playing("lodge", seed) as play, playing("lodge") as again:
        play(*chance.choices(commands, k=40), "save mine")
        again("restore")
        assert shape(again.session.game.skein.start) == shape(play.session.game.skein.start)
        assert (again.line, again.now.lines, again.now.forced) == (play.line, play.now.lines, play.now.forced)
        assert (again.now.state == play.now.state).all()


def test_the_sample_of_format_1_opens_whole():
    run = sleuth("play", SAVES / "format-1.save", typed="notes\n@tree\n@jump 9\n")
    assert (run.returncode, run.stderr) == (0, "")
    assert all(
        each in run.stdout
        for each in ("Boris seems too helpful.", "@force boris stab 2", "You are Clara Moss.")
    )
    assert "stopped" not in run.stdout


def test_against_an_edited_world_a_save_replays_as_far_as_it_can_and_is_kept(lodge):
    with playing(lodge, seed=8) as play:
        play("e then d then z then u", "save ./game")
    kept = (lodge.parent / "game.save").read_bytes()
    edit(lodge, "north: study, down: cellar", "north: study")
    with playing(lodge) as play:
        said = play("restore game.save")
        assert (
            "The replay stopped at turn 2. `go cellar` can't be played: it is not on the menu there." in said
        )
        assert "The 3 commands from there on are kept." in said
        assert "#4 go kitchen" in play("z", "@tree")
    assert (lodge.parent / "game.save").read_bytes() == kept


def test_a_save_is_replaced_only_when_asked_twice_and_never_takes_the_place_of_a_world(lodge):
    world = lodge.read_bytes()
    with playing(lodge) as play:
        play("save one", "z", "save my lodge.yaml", "save ./my lodge.yaml", "transcript my lodge.yaml")
        assert "already exists" in play("save one")
        assert "already exists" in play("look", "save one")
        assert "Saved" in play("save one")
        assert "turn 2 of 8" in play("saves")
        assert "can't be written" in play("save nowhere/one")
    assert lodge.read_bytes() == world


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 1", "format: 2", ":2:9: this save is in format 2, and needs a newer sleuth"),
        ("seed: 8", "seed: eight", ":5:7: "),
        ("seed: 8\n", "", "not a saved game"),
        ("{do: wait}", "{doo: wait}", "did you mean `do`?"),
        ("{do: wait}", "{do: ''}", "at least 1 character"),
        ("{do: wait}", "{do: wait", "format-1.save:"),
        ("after: 1\n", "after: 99\n", "no command above has this number"),
        ("world: lodge", "world: gone.yaml", "--restore"),
    ],
)
def test_a_damaged_save_is_refused_with_its_line(old, new, said, tmp_path):
    edit(save := shutil.copy(SAVES / "format-1.save", tmp_path / "format-1.save"), old, new)
    run = sleuth("play", save)
    assert (run.returncode, run.stdout) == (2, "")
    assert said in run.stderr


def test_a_killed_game_loses_no_finished_turn_and_is_offered_again():
    command = [sys.executable, "-m", "sleuth", "play", "lodge", "--seed", "8"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        print("e\nnote odd\nd", file=process.stdin, flush=True)
        next(line for line in process.stdout if "No sound" in line)
        process.kill()
    # Playing a turn before answering the offer doesn't lose the old game.
    said = sleuth("play", "lodge", typed="z\nresume\nnotes\n").stdout
    assert "You left a game of this story at turn 3 of 8, the cellar. Type resume" in said
    assert "Restored, at turn 3 of 8.\n\nThe cellar" in said
    assert "turn 1  #1  odd" in said
    assert "[turn 3 of 8]" in sleuth("play", "lodge", "--resume", typed="@run\n").stdout
    assert "You left" not in sleuth("play", "lodge").stdout


def test_old_autosaves_are_cleared_out_unless_they_hold_notes(data_folder, monkeypatch):
    monkeypatch.setattr(shelf, "_AUTOSAVES_KEPT", 1)
    for command in ("note keep me", "z", "z", "z", "z"):
        with playing("marble") as play:
            play(command)
    kept = [each.read_text() for each in data_folder.rglob("*.save")]
    assert (len(kept), sum("keep me" in each for each in kept)) == (3, 1)


def test_play_goes_on_where_nothing_can_be_saved_and_says_so_once(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SLEUTH_DATA_DIR", str(tmp_path / "file"))
    with playing("marble") as play:
        assert "not being autosaved" in play("z")
        assert "not being autosaved" not in play("z")
        assert play.now.turn == 2


def test_a_transcript_has_all_from_the_start_and_stops_when_told(lodge):
    with playing(lodge, seed=8) as play:
        play("2", "transcript story", "note a kettle?", "d", "transcript off", "z")
    text = (lodge.parent / "story.txt").read_text("utf-8")
    assert all(
        each in text for each in ("Snow drifts", "> go kitchen\nYou go east", "> note a kettle?", "No sound")
    )
    assert "the wind" not in text


def test_a_reload_replays_and_shows_the_first_turn_that_differs(lodge):
    with playing(lodge, seed=8) as play:
        play("e then d then z then u")
        assert "Every turn so far goes as it did." in play("@reload")
        edit(lodge, "when: turn < 3", "when: turn < 4")
        said = play("@reload")
        assert (
            "The first difference is at turn 3 (@jump 3):\ndone - Boris Kane: stab Ada Finch (deed)" in said
        )
        assert "ada.alive: was false, now true" in said
        assert play.now.turn == 4


def test_an_edit_that_renumbers_everything_keeps_the_case_the_dice_and_the_selection(lodge):
    with playing(lodge, seed=8) as play:
        play("e then d then z", "@select boris", "@watch ada.alive")
        edit(lodge, "places:\n", "places:\n  attic: {}\n")
        edit(lodge, "spot in [study, cellar]", "spot in [attic, study, cellar]")
        assert "Every turn so far goes as it did." in play("@reload")
        assert "Boris Kane" in play("@beliefs")
        assert "ada.alive  false" in play("@watch")


def test_a_broken_file_is_diagnosed_and_the_game_goes_on(lodge):
    with playing(lodge, seed=8) as play:
        edit(lodge, "when: turn < 3", "when: trun < 3")
        said = play("e", "@reload")
        assert "nothing is called `trun`" in said and "goes on with the last good version" in said
        assert "No sound" in play("d")


def test_when_an_edit_that_cut_the_line_short_is_taken_back_the_game_returns(lodge):
    with playing(lodge, seed=8) as play:
        play("e then d then z")
        edit(lodge, "down: cellar}", "down: hall}")
        assert "stopped at turn 2" in play("@reload")
        edit(lodge, "down: hall}", "down: cellar}")
        with playing(lodge) as later:
            assert "turn 4 of 8" in later("resume")
        play("@reload")
        assert play.now.turn == 3


def test_a_cast_parameter_may_have_any_name():
    with playing(VAULT + "cast: {with: {kind: [poison, blade]}}\n") as play:
        assert "Restored" in play("@case blade", "save one", "restore one")


def test_plain_mode_reloads_when_an_editor_saves_by_renaming(lodge):
    command = [sys.executable, "-m", "sleuth", "play", lodge, "--seed", "8"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        print("e", file=process.stdin, flush=True)
        next(line for line in process.stdout if "[turn 2" in line)
        (draft := lodge.with_suffix(".tmp")).write_text(lodge.read_text().replace("A kettle", "An urn"))
        draft.replace(lodge)
        assert (
            next(line for line in process.stdout if "told +" in line) == "told + An urn ticks as it cools.\n"
        )
        process.communicate()
    assert process.returncode == 0
