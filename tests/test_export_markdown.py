"""One playthrough as a short story."""

import pytest
from driving import Picture
from exporting import awkward, exported, scrambled
from markdown_it import MarkdownIt
from support import playing

PLAIN = {"text", "hardbreak", "em_open", "em_close", "strong_open", "strong_close"}


class ShortStory(Picture):
    file_extension = "md"


def rendered(file):
    """Its words, as a reader with GitHub's tables and strikes sees them. It may have no markup but ours."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(file.read_text("utf-8"))
    assert {each.type.split("_")[0] for each in blocks} == {"heading", "paragraph", "inline"}
    pieces = [[*block.children] for block in blocks if block.children]
    assert {each.type for block in pieces for each in block} <= PLAIN
    return " ".join(
        " ".join(
            "".join(each.content or " " * (each.type == "hardbreak") for each in block) for block in pieces
        ).split()
    )


@pytest.mark.parametrize("who", ["player", "ada", "boris", "all"])
def test_each_view_of_a_night_at_the_lodge(who, tmp_path, snapshot):
    with playing("lodge", seed=8) as play:
        play("e", "d", "z", "u", "z", "z", "z", f"save {tmp_path / 'a.save'}")
    text = exported(tmp_path / "a.save", tmp_path / "a.md", *["--as", who] * (who != "player")).read_text()
    # Only the inspector never learns who killed Ada, and only Ada's story stops there.
    assert ("and Ada Finch falls" in text or "and you fall." in text) == (who != "player")
    assert ("floorboard" in text) == (who != "ada")
    assert "Exits" not in text
    assert text == snapshot.use_extension(ShortStory)


def test_the_players_view_has_all_that_play_told_but_the_exits(tmp_path):
    with playing("tollbridge", seed=1) as play:
        play(*["2", "1", "3"] * 4, f"save {tmp_path / 'a.save'}")
        told = [line.text for moment in play.now.past() for line in moment.lines]
    text = rendered(exported(tmp_path / "a.save", tmp_path / "a.md"))
    assert {each[:6] for each in told if " ".join(each.split()) not in text} == {"Exits:"}


def test_the_whole_truth_has_no_forced_draws_and_no_words_meant_for_another_teller(tmp_path):
    text = exported("tollbridge", tmp_path / "a.md", "--to", "sold", "--as", "all").read_text()
    assert ("@force" in text, text.count("I never said this"), "written for Wren" in text) == (False, 1, True)
    assert "You hit Sir Amory" not in text


@pytest.mark.parametrize("make", [awkward, scrambled])
def test_markup_in_a_text_stays_text(make, tmp_path):
    with playing(make(tmp_path)) as play:
        play("1", "1", "1", f"save {tmp_path / 'a.save'}")
        told = [
            play.now.world.title,
            *(line.text for moment in play.now.past() for line in moment.lines if not line.is_stock),
        ]
    text = rendered(exported(tmp_path / "a.save", tmp_path / "a.md"))
    assert [
        each
        for each in told
        if " ".join(each.split()) not in text and "xits:" not in each and "way out" not in each
    ] == []
    assert play.now.ending.name in rendered(exported(tmp_path / "a.save", tmp_path / "b.md", "--as", "all"))
