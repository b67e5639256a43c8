"""The commands as whole processes: their output and their exit codes."""

import json

import pytest
from support import INPUTS, sleuth

WIN = "search\ne\nw\ne\narrest boris\n"


def test_piped_input_plays_in_plain_mode_and_its_end_quits():
    run = sleuth("play", "lodge", "--seed", 0, typed=WIN)
    assert (run.returncode, run.stderr) == (0, "")
    assert "> arrest boris\nYou arrest Boris Kane.\n" in run.stdout
    assert "*** You win: solved ***" in run.stdout
    assert sleuth("play", "lodge", "--seed", 0, "--plain", typed=WIN, PYTHONHASHSEED=9).stdout == run.stdout


def test_typed_escapes_are_not_echoed_and_quit_reads_no_further():
    run = sleuth("play", "marble", typed="\x1b[2J\nquit\nwait\n")
    assert "\x1b" not in run.stdout
    assert "hums" not in run.stdout


def test_worlds_are_listed_with_or_without_the_command():
    listed = json.loads(sleuth("worlds", "--json").stdout)
    assert [each["name"] for each in listed] == [
        "lodge",
        "dragon",
        "drawingroom",
        "hare",
        "leeshore",
        "lowwater",
        "marble",
        "tollbridge",
        "train",
    ]
    assert listed[0]["title"] == "A Night at the Lodge"
    assert "A Night at the Lodge" in sleuth().stdout


def test_check_counts_the_cases():
    run = sleuth("check", "lodge")
    assert run.returncode == 0
    assert "no problems. 6 cases" in run.stdout


@pytest.mark.parametrize(
    "command",
    [["check"], ["play"], ["expand", "--json"], ["export", "-o", "out.dot"]],
    ids=lambda each: each[0],
)
@pytest.mark.parametrize(
    ("world", "said"),
    [
        ("lodg", "did you mean `lodge`?"),
        (".", "can't be read"),
        (INPUTS / "refused/python-call.yaml", ":17:11: "),
    ],
    ids=["missing", "a folder", "broken"],
)
def test_a_bad_world_gives_exit_code_2_and_writes_nothing(command, world, said, tmp_path):
    run = sleuth(*command, world, cwd=tmp_path)
    assert (run.returncode, run.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert said in run.stderr
    assert "Traceback" not in run.stderr


def test_plain_play_without_a_planner_gives_exit_code_3(tmp_path):
    run = sleuth(
        "play", "marble", typed="wait\n", SLEUTH_CACHE_DIR=tmp_path, SLEUTH_PLANNER=tmp_path / "gone"
    )
    assert run.returncode == 3
    assert "Fast Downward is missing" in run.stderr


def test_accents_survive_an_ascii_locale():
    run = sleuth("play", INPUTS / "loads/utf16.yaml", LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    assert "Café steps." in run.stdout
