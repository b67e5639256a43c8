"""Twine and ink are the same game as the console, in the programs that people play them with."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from exporting import (
    awkward,
    exported,
    extwee,
    last_moments,
    pages_of,
    passages_of,
    playable,
    run,
    scrambled,
    visit,
)
from support import figures, playing

from sleuth.api import Story
from sleuth.export.twine import stories

PLAYERS = ["harlowe in ours", "sugarcube in ours", "harlowe", "sugarcube", "ink"]

WEIGHTED = """
format: 1
title: Weights
player: ann
turns: 2
places: {hall: }
characters: {ann: {at: hall}}
actions:
  toss: {outcomes: [{weight: 3, text: Heads}, {text: Tails}]}
endings: {over: {when: turn == 2}}
"""
CORRIDOR = """
format: 1
title: Corridor
player: ann
turns: 30
places: {hall: }
characters: {ann: {at: hall}}
actions:
  toss: {outcomes: [{text: 'Heads ${turn}'}, {text: 'Tails ${turn}'}]}
endings: {over: {when: turn == 30}}
"""
DICE = """
format: 1
title: Dice
player: ann
places: {hall: }
characters: {ann: {at: hall}}
actions:
  roll: {outcomes: [SIDES]}
  wait: {}
""".replace("SIDES", ", ".join(f"{{text: Side {side}.}}" for side in range(200)))


def written(folder, text):
    (file := folder / "world.yaml").write_text(text)
    return file


def endings_of(pages, world):
    with Story(world) as story:
        return Counter(each.ending and each.ending.name for each in last_moments(pages, story.performance))


@pytest.mark.parametrize(
    ("player", "world", "options"),
    [
        ("harlowe in ours", "train", []),
        ("harlowe", "train", []),
        ("sugarcube", "train", []),
        ("ink", "train", []),
        ("harlowe in ours", "lodge", []),
        ("harlowe", "train", ["--packed"]),
        ("sugarcube", "train", ["--packed"]),
    ],
    ids=["ours", "harlowe", "sugarcube", "ink", "packed", "packed in harlowe", "packed in sugarcube"],
)
def test_fifty_random_paths_show_what_live_play_shows(player, world, options, tmp_path):
    file = playable(world, player, tmp_path, *options)
    assert ("const GRAPH" in file.read_text("utf-8")) == (world == "lodge" or bool(options))
    endings = endings_of(pages_of(file, 50), world)
    assert (endings.total(), len(endings) > 2) == (50, True)


@pytest.mark.parametrize("player", [*PLAYERS, "packed harlowe in ours", "packed sugarcube"])
def test_awkward_texts_come_out_as_typed_and_nothing_runs(player, tmp_path):
    world, options = awkward(tmp_path), ["--packed"] * player.startswith("packed")
    pages = pages_of(playable(world, player.removeprefix("packed "), tmp_path, *options), 6)
    assert endings_of(pages, world).total() == 6
    assert len({link for page in pages for link in page["links"]}) == 5


@pytest.mark.parametrize("player", PLAYERS)
def test_random_punctuation_comes_out_as_typed(player, tmp_path):
    pages = pages_of(playable(world := scrambled(tmp_path), player, tmp_path), 1)
    assert endings_of(pages, world).total() == 1


@pytest.mark.parametrize("player", [*PLAYERS, "packed"])
def test_chance_is_drawn_by_its_weights(player, tmp_path):
    how = ("harlowe in ours", tmp_path, "--packed") if player == "packed" else (player, tmp_path)
    pages = pages_of(playable(written(tmp_path, WEIGHTED), *how), 100)
    sides = Counter(re.findall("Heads|Tails", " ".join(page["text"] for page in pages)))
    assert (sides.total(), 63 <= sides["Heads"] <= 87) == (100, True)


@pytest.mark.parametrize("player", ["harlowe", "sugarcube in ours", "ink"])
def test_a_long_run_with_no_choice_is_folded_into_a_few_pages(player, tmp_path):
    pages = pages_of(playable(world := written(tmp_path, CORRIDOR), player, tmp_path), 2)
    assert (endings_of(pages, world), len(pages)) == ({"over": 2}, 2 * 4)


def test_a_loop_with_no_choice_keeps_its_link_and_so_does_all_if_asked(tmp_path):
    loop = written(tmp_path, WEIGHTED.replace("turns: 2\n", "").replace("turn == 2", "false"))
    assert "[[toss->" in exported(loop, tmp_path / "a.twee").read_text()
    assert "[[toss->" not in exported(written(tmp_path, WEIGHTED), tmp_path / "a.twee").read_text()
    assert "[[toss->" in exported(written(tmp_path, WEIGHTED), tmp_path / "a.twee", "--no-fold").read_text()


@pytest.mark.parametrize(
    ("player", "link", "back"),
    [("harlowe", "tw-link", "tw-icon.undo"), ("sugarcube", ".passage a", "#history-backward")],
)
def test_going_back_in_a_story_format_does_not_draw_again(player, link, back, tmp_path):
    steps = [f"click {link}", f"click {link}:text('roll')", f"click {link}:text('wait')", f"click {back}"]
    shown = visit("press.js", playable(written(tmp_path, DICE), player, tmp_path), *steps)["shown"]
    sides = [re.findall(r"Side \d+", each) for each in shown]
    assert sides[1] == sides[3] != sides[2] == []


@pytest.mark.parametrize("options", [[], ["--packed"]], ids=["passages", "packed"])
def test_our_player_goes_by_keyboard_with_undo_restart_and_reload_on_a_phone(options, tmp_path):
    file = exported(
        written(tmp_path, DICE.replace("hall: }", f"hall: {{description: {'x' * 200}}}}}")),
        tmp_path / "a.html",
        *options,
    )
    steps = ["Enter", "1", "u", "ArrowDown", "Enter", "reload", "r", "u", "click button:text('Undo')"]
    seen = visit("press.js", file, *steps)
    begun, rolled, undone, _, again, reloaded, restarted, restored, clicked = seen["shown"]
    assert re.search(r"roll\s+Side \d+", rolled)
    assert (undone, clicked, again, reloaded, restored) == (begun, begun, rolled, rolled, rolled)
    assert (restarted, seen["overflow"]) == ("Dice", 0)


def test_the_lodge_merged_into_passages_has_the_odds_of_the_story(tmp_path):
    passages, known = passages_of(exported("lodge", tmp_path / "lodge.twee", "--unpacked")), {}

    def endings_from(name):
        if name not in known:
            (tags, text), known[name] = passages[name], Counter()
            if "ending" in tags:
                known[name][re.search(r"^''You (?:win|lose): (.*)''$", text, re.MULTILINE)[1]] = 1.0
                return known[name]
            targets = re.findall(r'\[\(display: "(.*?)"', text) or re.findall(r"->(.*)\]\]", text)
            even = [Fraction(each, len(targets)) for each in range(1, len(targets))]
            bounds = [
                0,
                *(map(Fraction, re.findall(r"roll < (\S+)\)", text)) if "chance" in tags else even),
                1,
            ]
            for target, (low, high) in zip(targets, pairwise(bounds), strict=True):
                for each, chance in endings_from(target).items():
                    known[name][each] += chance * float(high - low)
        return known[name]

    expected = {name: each.probability for name, each in figures("lodge").endings.items()}
    assert dict(endings_from("Start")) == pytest.approx(expected)
    assert known.keys() == passages.keys() - {"StoryTitle", "StoryData", "Roll the dice"}
    assert len({text for _, text in passages.values()}) == len(passages)


def test_passages_have_plain_names_and_prose_and_stand_apart_by_turn(tmp_path):
    twee = exported("lowwater", tmp_path / "a.twee")
    found = re.findall(r"^:: Turn (\d+) (.*) \d+ \[.+\] (\{.*\})$", twee.read_text(), re.MULTILINE)
    assert len(found) == len(passages_of(twee)) - 4
    assert {place for _, place, _ in found} == {"Chance", "Quay", "Net loft", "Pilchard", "Chapel", "Sands"}
    spots = [(*map(int, json.loads(each)["position"].split(",")), int(turn)) for turn, _, each in found]
    assert len({each[:2] for each in spots}) == len(spots)
    assert [turn for _, _, turn in sorted(spots)] == sorted(turn for _, _, turn in spots)
    assert "&#" not in twee.read_text()


def test_extwee_reads_the_html_back_as_the_same_passages(tmp_path):
    extwee("-d", "-i", exported("lowwater", tmp_path / "story.html"), "-o", tmp_path / "back.twee")
    ours, theirs = (
        passages_of(each) for each in (exported("lowwater", tmp_path / "a.twee"), tmp_path / "back.twee")
    )
    assert {**theirs, "StoryData": ""} == {**ours, "StoryData": ""}


def test_the_form_goes_by_the_editors_limits_and_is_named(tmp_path, monkeypatch):
    def said(*options):
        return run("export", "dragon", "-o", tmp_path / "a.html", *options).stdout

    count = int(re.search(r"Harlowe, (\d+) passages\.$", said())[1])
    assert said("--packed").endswith("in packed form.\n")
    monkeypatch.setattr(stories, "MOST_PASSAGES", count)
    assert "packed" not in said()
    monkeypatch.setattr(stories, "MOST_PASSAGES", count - 1)
    assert "in packed form, since the Twine editor can't hold" in said()
    assert "may lose" in said("--unpacked")


def test_the_words_are_packed_too_where_only_that_will_fit(tmp_path, monkeypatch):
    world = awkward(tmp_path)
    assert "w02499" in exported(world, tmp_path / "a.html", "--packed").read_text()
    monkeypatch.setattr(stories, "MOST_BYTES", 40_000)
    assert "w02499" not in (file := exported(world, tmp_path / "a.html", "--packed")).read_text()
    assert endings_of(pages_of(file, 1), world).total() == 1


@pytest.mark.parametrize("options", [["ink"], ["harlowe in ours"], ["harlowe in ours", "--packed"]], ids=str)
def test_a_part_starts_from_a_save_and_its_cut_branches_say_so(options, tmp_path):
    with playing("lodge", seed=8) as play:
        play("e", "d", f"save {tmp_path / 'game.save'}")
        lines, menu = play.now.lines, [each.command for each in play.session.parser.options]
    pages = pages_of(playable(tmp_path / "game.save", options[0], tmp_path, "--depth", 2, *options[1:]), 5)
    assert len(pages) == 5 * 4
    for _, first, _, last in zip(*[iter(pages)] * 4, strict=True):
        assert first["text"].split()[-5:] == lines[-1].text.split()[-5:]
        assert ("› go cellar" in first["text"], first["links"]) == (True, menu)
        assert last["text"].strip().endswith("This excerpt stops here. The story goes on.")


def test_one_case_is_exported_alone(tmp_path):
    pages = pages_of(exported("lodge", tmp_path / "a.html", "--case", "culprit=boris, study"), 20)
    with Story("lodge") as story:
        performance = story.performance
        assert len(last_moments(pages, performance, [performance.opening(performance.cases[2])])) == 20
        with pytest.raises(AssertionError):
            last_moments(pages, performance, [performance.opening(performance.cases[0])])
