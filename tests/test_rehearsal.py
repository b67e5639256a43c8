"""`sleuth test`"""

import shutil

import pytest
from proving import GLOVE, TOWER, answer, edited, run, written
from support import playing


@pytest.fixture
def folder(tmp_path):
    """Two games, saved as an author would, beside their world."""
    (games := tmp_path / "story" / "games" / "late").mkdir(parents=True)
    with playing(written(tmp_path / "story", GLOVE)) as play:
        play("knock", f"save {games.parent / 'knock'}", "search", "accuse ada", f"save {games / 'accuse'}")
    return games.parent


@pytest.fixture
def blessed(folder):
    assert run("test", folder, "--bless").exit_code == 0
    return folder


def edit(folder, edits):
    written(folder.parent, edited(GLOVE, edits))


def transcripts(folder):
    return {each.name: each.read_bytes() for each in folder.rglob("*.blessed.txt")}


def test_a_save_that_is_not_blessed_fails_and_nothing_is_written(folder):
    result = run("test", folder)
    assert result.exit_code == 1 and "2 not blessed" in result.stdout and "--bless" in result.stdout
    assert transcripts(folder) == {}


def test_blessing_writes_the_story_and_menus_beside_each_save(blessed):
    text = (blessed / "late" / "accuse.blessed.txt").read_text("utf-8")
    assert all(each in text for each in ("> knock", "Nobody comes.", "A glove of", "accuse Boris"))
    result = run("test", blessed)
    assert result.exit_code == 0 and "2 same" in result.stdout


def test_a_change_of_words_is_shown_until_it_is_blessed(blessed):
    edit(blessed, {"A glove": "A hat"})
    before, result = transcripts(blessed), run("test", blessed)
    assert result.exit_code == 1 and transcripts(blessed) == before
    assert all(
        each in result.stdout for each in ("knock.save: same", "accuse.save: differs", "-A glove", "+A hat")
    )
    assert run("test", blessed, "--bless").exit_code == run("test", blessed).exit_code == 0


def test_a_change_of_menu_is_a_difference(blessed):
    edit(blessed, {"actions:": "actions:\n  yawn: {}"})
    result = run("test", blessed)
    assert result.exit_code == 1 and "2 differ" in result.stdout and "yawn" in result.stdout


def test_a_game_that_cannot_be_played_is_never_blessed(blessed):
    edit(blessed, {"who != actor and": "who == boris and"})
    before = transcripts(blessed)
    for options in ([], ["--bless"]):
        result = run("test", blessed, *options)
        assert result.exit_code == 1 and "accuse.save: broken" in result.stdout and "turn 3" in result.stdout
        assert transcripts(blessed) == before


def test_a_game_whose_case_has_gone_is_broken(blessed):
    edit(blessed, {"when: culprit != player": "when: culprit == player"})
    result = run("test", blessed / "knock.save", "--bless")
    assert result.exit_code == 1 and "broken" in result.stdout and "case" in result.stdout


@pytest.mark.parametrize(
    "mangled",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
    ids=["CRLF", "BOM", "no last newline", "blank lines at the end"],
)
def test_what_an_editor_does_to_a_blessed_file_is_no_difference(mangled, blessed):
    file = blessed / "knock.blessed.txt"
    file.write_bytes(mangled(file.read_bytes()))
    assert run("test", blessed).exit_code == 0


def test_a_save_can_move_with_its_world(blessed, tmp_path):
    shutil.move(blessed.parent, tmp_path / "moved")
    assert run("test", tmp_path / "moved" / "games" / "knock.save").exit_code == 0


def test_a_copy_of_the_folder_tests_the_copy_of_the_world(blessed, tmp_path):
    copy = shutil.copytree(blessed.parent, tmp_path / "copy") / "games"
    edit(copy, {"Nobody comes": "A dog barks"})
    assert "2 differ" in run("test", copy).stdout


def test_another_world_can_be_named(blessed, tmp_path):
    result = run(
        "test", blessed, "--world", written(tmp_path, edited(GLOVE, {"Nobody comes": "A dog barks"}))
    )
    assert result.exit_code == 1 and "+A dog barks." in result.stdout


def test_a_found_playthrough_keeps_its_luck_as_a_test(tmp_path):
    world, games = written(tmp_path, TOWER), tmp_path / "games"
    for name, condition, words in (("a", "world.rung", "tolls"), ("b", "not vale.alive", "breaks")):
        answer("find", world, condition, "--saves", games / name)
        assert run("test", games, "--bless").exit_code == run("test", games).exit_code == 0
        [text] = transcripts(games / name).values()
        assert words in text.decode()


def test_saves_with_dots_in_their_names_have_a_transcript_each(folder):
    shutil.move(folder / "knock.save", folder / "act.1.save")
    shutil.copy(folder / "act.1.save", folder / "act.2.save")
    run("test", folder, "--bless")
    assert {*transcripts(folder)} == {"act.1.blessed.txt", "act.2.blessed.txt", "accuse.blessed.txt"}


def test_bad_input_is_exit_code_2_and_blesses_nothing(folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert run("test", tmp_path / "empty").exit_code == run("test", tmp_path / "absent").exit_code == 2
    damaged = written(folder, "seed: [", "zzz.save")
    result = run("test", folder, "--bless")
    assert result.exit_code == 2 and "zzz.save" in result.stderr
    damaged.unlink()
    edit(folder, {"world.killer = culprit": "world.kiler = culprit"})
    result = run("test", folder, "--bless")
    assert result.exit_code == 2 and "world.yaml:13" in result.stderr and transcripts(folder) == {}
