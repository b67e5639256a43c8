"""What all exports share: their options, their bytes, and what a failure leaves behind."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from exporting import exported, run
from support import house, playing, program, sleuth

from sleuth.api import Story
from sleuth.errors import SleuthError
from sleuth.export.orders import SUFFIXES
from sleuth.graph import expansion

GRAPHS = [each for each in SUFFIXES if each != ".md"]
EVERY_FORMAT = """
import sys
from sleuth.api import Story

with Story("train") as story:
    for suffix in (".html", ".twee", ".ink", ".dot", ".graphml", ".json"):
        story.export(f"{sys.argv[1]}/a{suffix}")
    story.export(f"{sys.argv[1]}/packed.html", packed=True, story_format="sugarcube")
    story.export(f"{sys.argv[1]}/summary.dot", view="summary")
    story.export(f"{sys.argv[1]}/steps.dot", grain="step", to=story.world.endings[0].name)
    story.export(f"{sys.argv[1]}/a.md", who="all", to=story.world.endings[0].name)
"""


@pytest.fixture
def old_file(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (file := folder / "story.dot").write_text("precious")
    yield file
    assert (list(folder.iterdir()), file.read_text()) == ([file], "precious")


def test_the_same_world_gives_the_same_bytes(tmp_path):
    found = []
    for seed, more in (("1", {"SLEUTH_CACHE_DIR": str(tmp_path / "empty")}), ("2", {})):
        (folder := tmp_path / seed).mkdir()
        environment = os.environ | more | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", EVERY_FORMAT, folder], env=environment, check=True)
        found.append({each.name: each.read_bytes() for each in folder.iterdir()})
    assert (len(found[0]), found[0] == found[1]) == (10, True)


@pytest.mark.parametrize("cause", ["a limit", "no planner"])
def test_a_failed_export_leaves_the_old_file(cause, old_file, tmp_path):
    broken = (
        {"SLEUTH_CACHE_DIR": tmp_path, "SLEUTH_PLANNER": tmp_path / "gone"} if cause == "no planner" else {}
    )
    failed = sleuth("export", "train", "-o", old_file, *["--max-states", 10] * (cause == "a limit"), **broken)
    assert (failed.returncode, "nothing was written" in failed.stderr) == (3, True)


def test_a_disk_that_fills_halfway_leaves_the_old_file(old_file):
    resource = pytest.importorskip("resource")
    exported("train", old_file.parent.with_name("warm.dot"))
    failed = subprocess.run(
        [sys.executable, "-m", "sleuth", "export", "train", "-o", old_file],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert (failed.returncode, failed.stderr) == (2, f"{old_file}: can't be written: File too large\n")


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_in_mid_writing_leaves_the_old_file(old_file):
    command = [sys.executable, "-m", "sleuth", "export", "lodge", "--grain", "step", "-o", old_file]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
    ) as process:
        while not any(each.stat().st_size for each in old_file.parent.glob(".*")):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("a.pdf", 2, "must be one of .html, .twee, .ink, .dot, .svg, .graphml, .json, .md"),
        ("no/such/a.dot", 2, "can't be written"),
        ("a.dot --packed", 2, "--packed doesn't apply to a .dot file"),
        ("a.ink --unpacked", 2, "--unpacked doesn't apply to a .ink file"),
        ("a.html --to fooled", 2, "--to doesn't apply to a .html file"),
        ("a.dot --view map --depth 2", 2, "--depth doesn't apply to the map view"),
        ("a.dot --view paths", 2, "needs --to ENDING"),
        ("a.dot --view around", 2, "needs --from SAVE"),
        ("a.dot --hide-idle --grain choice", 2, "goes with --grain step"),
        ("a.dot --to foled", 2, "did you mean `fooled`?"),
        ("a.dot --by marble.att", 2, "did you mean `at`?"),
        ("a.dot --fact turn+1 --to fooled", 2, "is not one fact"),
        ("a.dot --case 2", 2, "The story has 1 case."),
        ("a.dot --from nothing", 2, "There is no save called `nothing`"),
        ("a.md", 2, "Name a save with --from SAVE, or an ending with --to ENDING"),
        ("a.md --to fooled --as saly", 2, "did you mean `sally`?"),
        ("a.md --to bedtime", 1, "`bedtime` is never reached in this story"),
        ("a.dot --to fooled --depth 2", 1, "never reached in this part of the story"),
        ("a.dot --view summary --to bedtime", 1, "is never reached"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(arguments, code, said, tmp_path):
    name, *options = arguments.split()
    result = run("export", "marble", "-o", tmp_path / name, *options)
    assert (result.exit_code, list(tmp_path.iterdir())) == (code, [])
    assert said in result.stderr


def test_a_save_that_does_not_fit_is_refused(tmp_path):
    with playing("marble") as play:
        play("z", f"save {(save := tmp_path / 'a.save')}")
    assert (
        "saved from “The Marble”" in run("export", "dragon", "--from", save, "-o", tmp_path / "a.md").stderr
    )
    save.write_text(save.read_text().replace("do: wait", "do: dance"))
    assert "stops fitting the world at turn 1" in run("export", save, "-o", tmp_path / "a.md").stderr


def test_a_save_is_found_by_its_name(tmp_path):
    with playing("marble") as play:
        play("z", "z", "save mine")
    assert (
        json.loads(exported("marble", tmp_path / "a.json", "--from", "mine").read_text())["first_turn"] == 3
    )


def test_where_a_turn_has_two_actions_exports_count_moves(tmp_path):
    (world := tmp_path / "world.yaml").write_text(
        json.dumps(
            house(
                "turns: 3\nschedule: {actions: 2}\nactions: {hum: , sigh: }\n"
                "endings: {late: {when: turn == 3}}"
            )
        )
    )
    for name, *options in (["a.twee"], ["a.dot"], ["a.dot", "--view", "summary"]):
        text = exported(world, tmp_path / name, *options).read_text().lower()
        assert ("move 4" in text, "turn 4" in text) == (True, False)


def test_without_graphviz_an_svg_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("export", "marble", "-o", tmp_path / "a.svg")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "apt install graphviz" in result.stderr


@pytest.mark.parametrize("suffix", GRAPHS)
def test_every_format_watches_memory_by_default(suffix, tmp_path, monkeypatch):
    assert suffix != ".svg" or program("dot")
    monkeypatch.setattr(expansion, "DEFAULT_BYTES", 20_000)
    command = ["export", "dragon", "-o", tmp_path / f"story{suffix}"]
    assert (run(*command).exit_code, run(*command, "--max-states", 10_000).exit_code) == (3, 0)


def test_the_api_checks_what_the_command_line_would(tmp_path):
    with Story("marble") as story:
        assert story.export(tmp_path / "a.dot", by="sally.walked").endswith("a summary of 19 states.")
        with pytest.raises(SleuthError, match="`grain` must be choice or step"):
            story.export(tmp_path / "a.dot", grain="fine")


def test_the_console_exports_the_story_or_the_game_and_asks_before_it_replaces(tmp_path):
    page, story = tmp_path / "my story.html", tmp_path / "game.md"
    with playing("lodge", seed=8) as play:
        assert "from turn 3 of a game; cut off after 1 move" in play(
            "e", "d", f"@export '{page}' --here --depth 1"
        )
        assert "2 turns, as Boris Kane lived it" in play(f"@export {story} --as boris")
        before = story.read_text()
        assert ("already exists" in play(f"@export {story}"), story.read_text()) == (True, before)
        assert "as Inspector Vale lived it" in play(f"@export {story}")
        assert "as it really happened" in play(
            f"@export {story} --to dawn --as all", f"@export {story} --to dawn --as all"
        )
        assert "intervenes" not in story.read_text()
        assert "No such option" in play("@export a.dot --vue map")
        assert "not closed" in play("@export 'a.dot")
        assert (play.now.turn, play.line) == (2, ["go kitchen", "go cellar"])
        for spoiler in (
            f"{tmp_path / 'b.md'} --as all",
            f"{tmp_path / 'b.dot'} --view map",
            "b.html --case 1",
        ):
            assert "give the story away" in play("@view", f"@export {spoiler}")
            play("@view")
    assert sorted(tmp_path.iterdir()) == [story, page]
