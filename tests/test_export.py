"""Exports, read by the programs that they are for."""

import json
import os
import re
import subprocess
from collections import Counter
from fractions import Fraction
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from support import ROOT, WORLDS, figures, missing, play_result, playing, program, sleuth, world_from

from sleuth import cli
from sleuth.errors import SleuthError
from sleuth.export.dot import quoted
from sleuth.files import replacing
from sleuth.graph import expansion
from sleuth.graph.expansion import Search
from sleuth.graph.telling import tell
from sleuth.planning.planner import Planner

TWINE = ROOT / "tests" / "twine"
AWKWARD = WORLDS / "awkward.yaml"

WEIGHTED = """
format: 1
title: Weights
player: ann
places: {hall: }
characters: {ann: {at: hall}}
actions:
  toss: {outcomes: [{weight: 3, text: Heads}, {text: Tails}]}
"""


def exported(world, file, **environment):
    run = sleuth("export", world, "-o", file, **environment)
    assert (run.returncode, run.stderr) == (0, "")
    return file


def extwee(*arguments):
    if not (script := TWINE / "node_modules/extwee/src/extwee.js").is_file():
        missing("extwee")
    subprocess.run([program("node"), script, *arguments], check=True)


def compiled(twee):
    harlowe = TWINE / "node_modules/twine-formats/story-formats/harlowe-3.1.0/format.js"
    extwee("-c", "-i", twee, "-s", harlowe, "-o", html := twee.with_suffix(".harlowe.html"))
    return html


def playable(world, player, folder):
    return (
        compiled(exported(world, folder / "story.twee"))
        if player == "harlowe"
        else exported(world, folder / "story.html")
    )


def clicked_through(html, clicks):
    """The pages that Chromium shows as random links are clicked."""
    clicker = (TWINE / "clicker.js").read_text().replace("CLICKS", str(clicks))
    (page := html.with_name("clicked.html")).write_text(
        f"{html.read_text('utf-8')}<script>{clicker}</script>", "utf-8"
    )
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = [
        "--headless",
        "--no-first-run",
        *(f"--disable-{each}" for each in quiet),
        f"--user-data-dir={html.parent / 'profile'}",
    ]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        program("chromium"),
        *flags,
        f"--virtual-time-budget={clicks * 2000}",
        "--dump-dom",
        page.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    return json.loads(unquote(re.search(r"SEEN (%5B\S+) END", dom)[1]))


def squeezed(*texts):
    return "".join("".join(texts).split())


def passages_of(twee):
    return dict(
        re.findall(r"^:: ([\w ]+?)(?: \{.*\})?\n((?:(?!:: ).*\n)*)", twee.read_text("utf-8"), re.MULTILINE)
    )


@pytest.mark.parametrize("player", ["harlowe", "our own"])
@pytest.mark.parametrize("world", ["dragon", AWKWARD], ids=["dragon", "awkward"])
def test_a_browser_shows_what_live_play_shows(world, player, tmp_path):
    pages, endings = clicked_through(playable(world, player, tmp_path), 45), 0
    with playing(world) as play:
        start, performance = play.now, play.session.game.performance
        before, choice = start, None
        for page in pages:
            if page["links"] == ["Begin"]:
                before, choice = start, None
                continue
            shown = squeezed(page["text"])
            for result in range(2):
                now = before if choice is None else play_result(performance, before, choice, result)
                menu = [now.wording.command(each, now.player) for each in now.menu] or ["Play again"]
                if shown == squeezed(*(line.text for line in now.lines), *menu):
                    break
            assert (shown, page["links"]) == (squeezed(*(line.text for line in now.lines), *menu), menu)
            before, choice = now, now.menu[page["picked"]] if now.menu else None
            endings += now.ending is not None
    assert endings >= 3


@pytest.mark.parametrize("player", ["harlowe", "our own"])
def test_a_browser_draws_chance_by_its_weights(player, tmp_path):
    (world := tmp_path / "weights.yaml").write_text(WEIGHTED)
    pages = clicked_through(playable(world, player, tmp_path), 122)[2:]
    sides = Counter(page["text"].split()[0] for page in pages)
    assert sides.keys() == {"Heads", "Tails"}
    assert 76 <= sides["Heads"] <= 104


def test_the_lodge_in_twee_compiles_and_has_the_odds_of_the_story(tmp_path):
    passages = passages_of(twee := exported("lodge", tmp_path / "lodge.twee"))
    known = {}

    def endings_from(name):
        if name not in known:
            text, known[name] = passages[name], Counter()
            if ending := re.search(r"^''You (?:win|lose): (.*)''$", text, re.MULTILINE):
                known[name][ending[1]] = 1.0
                return known[name]
            draws = [
                (int(bound), target) for bound, target in re.findall(r'<= (\d+)\)\[\(display: "(.*?)"', text)
            ]
            steps = draws or list(enumerate(re.findall(r"->(.*)\]\]", text), 1))
            for (low, _), (high, target) in zip([(0, ""), *steps], steps, strict=False):
                for each, chance in endings_from(target).items():
                    known[name][each] += chance * float(Fraction(high - low, steps[-1][0]))
        return known[name]

    expected = {name: each.probability for name, each in figures("lodge").endings.items()}
    assert dict(endings_from("Start")) == pytest.approx(expected)
    assert known.keys() == passages.keys() - {"StoryTitle", "StoryData"}
    assert compiled(twee).read_text("utf-8").count("<tw-passagedata ") >= len(known)


@pytest.mark.parametrize(
    "world", ["marble", WORLDS / "ferry.yaml", AWKWARD], ids=["marble", "ferry", "awkward"]
)
def test_graphviz_lays_out_every_transition_with_its_prose(world, tmp_path):
    run = subprocess.run(
        [program("dot"), "-Tjson", exported(world, tmp_path / "story.dot")], capture_output=True, check=True
    )
    edges = json.loads(run.stdout, strict=False)["edges"]
    with Planner(loaded := world_from(world)) as planner:
        graph = tell(loaded, Search(planner)).graph
    assert (len(edges), run.stderr) == (len(graph.transitions.target) + 1, b"")
    assert all(edge["tooltip"] for edge in edges)


def test_graphviz_reads_the_whole_lodge(tmp_path):
    file = exported("lodge", tmp_path / "lodge.dot")
    # The usual layout would take hours at this size.
    run = subprocess.run(
        [program("dot"), "-Kosage", "-Gsplines=none", "-Tcanon", file],
        timeout=120,
        capture_output=True,
        check=True,
    )
    assert run.stdout.count(b" -> ") == file.read_bytes().count(b" -> ") > 50_000


def test_graphviz_shows_a_label_as_typed_however_long():
    text = 'a "b" \\N &amp; <c> 侦探'
    source = f"digraph {{ a [label={quoted(text)}, tooltip={quoted('&' * 20_000)}] }}"
    run = subprocess.run([program("dot"), "-Tjson"], input=source.encode(), capture_output=True, check=True)
    assert [each["text"] for each in json.loads(run.stdout)["objects"][0]["_ldraw_"] if "text" in each] == [
        text
    ]


@pytest.mark.parametrize("suffix", ["dot", "twee", "html"])
def test_the_same_world_gives_the_same_bytes(suffix, tmp_path):
    one = exported("train", tmp_path / f"one.{suffix}", PYTHONHASHSEED=1, SLEUTH_CACHE_DIR=tmp_path / "empty")
    assert one.read_bytes() == exported("train", tmp_path / f"two.{suffix}", PYTHONHASHSEED=2).read_bytes()


@pytest.mark.parametrize("cause", ["a limit", "no planner"])
def test_a_failed_export_leaves_the_old_file(cause, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (file := folder / "story.twee").write_text("precious")
    broken = (
        {"SLEUTH_CACHE_DIR": tmp_path, "SLEUTH_PLANNER": tmp_path / "gone"} if cause == "no planner" else {}
    )
    run = sleuth(
        "export", "train", "-o", file, *(["--max-states", 10] if cause == "a limit" else []), **broken
    )
    assert (run.returncode, list(folder.iterdir()), file.read_text()) == (3, [file], "precious")
    assert "nothing was written" in run.stderr


def test_a_disk_that_fills_halfway_leaves_the_old_file(tmp_path):
    (file := tmp_path / "story.dot").write_text("precious")
    with pytest.raises(SleuthError, match="No space left"), replacing(file) as draft:
        draft.write("half")
        raise OSError(28, "No space left on device")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "precious")


@pytest.mark.parametrize(
    ("name", "said"), [("story.pdf", ".dot, .twee, .html"), ("no/such/story.dot", "can't be written")]
)
def test_a_bad_output_path_gives_exit_code_2(name, said, tmp_path):
    run = sleuth("export", "marble", "-o", tmp_path / name)
    assert run.returncode == 2
    assert said in run.stderr


def test_extwee_reads_the_html_back_as_the_same_passages(tmp_path):
    extwee("-d", "-i", exported("marble", tmp_path / "story.html"), "-o", tmp_path / "back.twee")
    ours, theirs = (
        passages_of(exported("marble", tmp_path / "story.twee")),
        passages_of(tmp_path / "back.twee"),
    )
    scenes = [name for name in ours if name.startswith("Turn")]
    assert [theirs[name].strip() for name in scenes] == [ours[name].strip() for name in scenes] != []


@pytest.mark.parametrize("suffix", ["dot", "twee", "html"])
def test_every_format_watches_memory_by_default(suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "DEFAULT_BYTES", 20_000)
    command = ["export", "train", "-o", str(tmp_path / f"story.{suffix}")]
    assert CliRunner().invoke(cli.sleuth, command).exit_code == 3
    assert CliRunner().invoke(cli.sleuth, [*command, "--max-states", "10000"]).exit_code == 0
