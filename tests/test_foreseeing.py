"""The console's ways of looking ahead: the suspects, hints, `@find` and the story graph."""

import random
import re
import shutil
import threading

import pytest
from driving import LARGE, click, console, driven, enter, on_screen, press, until_shown
from support import ROOT, house, playing, sleuth

from sleuth.api import Story
from sleuth.console import study

TO_THE_SANDS = "n then x body then s then ask jory about nine then w then ask sleeman about nine"
TO_THE_SANDS += " then confront him with jory then e then d"


def chances(play):
    play("@suspects")
    return {each.solution["culprit"]: each.chance for each in play.session.study.suspects[play.now]}


def hinted(play):
    return re.search(r"`(.*)`", told if "`" in (told := play("hint")) else play("hint"))[1]


def test_the_suspects_narrow_with_the_clue_and_widen_again_on_undo():
    with playing("lowwater", seed=1) as play:
        play(TO_THE_SANDS)
        assert chances(play) == {"tace": 0.5, "sleeman": 0.5}
        assert "ruled out at turn 10" in play("x footprints", "@suspects")
        assert chances(play) == {"tace": 0, "sleeman": 1}
        play("undo")
        assert chances(play) == {"tace": 0.5, "sleeman": 0.5}


def test_the_suspects_fit_exactly_the_cases_that_would_have_shown_the_same():
    chance = random.Random(5)
    with playing("train") as play, playing("train") as twin:
        for _ in range(8):
            play("@case 1"), twin("@case 2")
            alike = True
            while play.now.menu and alike:
                assert chances(play)["doctor"] > 0
                command = play.now.wording.command(chance.choice(play.now.menu), play.now.player)
                alike = (play(command), play.now.menu) == (twin(command), twin.now.menu)
            assert not play.now.menu or chances(play) == {"countess": 1, "doctor": 0}


def test_the_suspects_follow_an_intervention_and_say_when_they_cannot():
    with playing("lowwater", seed=1) as play:
        play("@set sleeman.rattled = true", "@goto sands", "x footprints")
        assert chances(play) == {"tace": 0, "sleeman": 1}
        assert "as someone else" in play("@as jory", "@suspects")
    with playing("dragon") as play:
        assert "names no mystery" in play("@suspects")


@pytest.mark.parametrize(("case", "turns"), [(1, 17), (2, 12)])
def test_hints_win_the_short_mystery_and_are_alike_while_the_cases_are(case, turns):
    with playing("lowwater") as play:
        play(f"@case {case}", "@view")
        assert play("hint").startswith("2 solutions still fit") and hinted(play) == "study barrel"
        play(TO_THE_SANDS)
        assert hinted(play) == "study line of footprints"
        while play.now.menu:
            play(hinted(play))
        assert (play.now.ending.name, play.now.turn) == ("solved", turns)


def test_a_hint_holds_back_the_winning_move_once_and_admits_when_no_win_is_left():
    with playing("lowwater", seed=1, blind=True) as play:
        play(TO_THE_SANDS, "x footprints", "u")
        assert "Sleeman" not in play("hint") and "accuse Mr Sleeman" in play("hint")
        assert play.now.turn == 11
        assert all("author's view" in play(each) for each in ("@suspects", "@graph", "@find true"))
    with playing("dragon") as play:
        assert "No win is left" in play("ride to keep", "hint")


def test_find_lands_in_live_play_with_a_history_that_can_be_saved_and_undone(tmp_path):
    with playing("lodge", seed=3) as play:
        assert "after 3 moves" in play("wait", "@find player.fear == 2")
        assert (play.value("player.fear"), play.line[0]) == ("2", "wait")
        play(f"save {tmp_path}/there")
        assert (
            "@eval player.fear\n2"
            in sleuth("play", tmp_path / "there.save", typed="@eval player.fear").stdout
        )
        play("undo")
        assert play.value("player.fear") == "0"


def test_find_pauses_at_what_is_true_only_for_a_moment():
    with playing("lodge", seed=3) as play:
        play("@find all(c.at == hall for c in character if c != player)")
        assert play.session.position.paused and play.value("clara.at") == play.value("boris.at") == "hall"


def test_find_says_never_only_of_what_it_searched(monkeypatch):
    with playing("lodge", seed=3) as play:
        assert "Never, from here" in play("@find ada.role == killer")
        play("@find happened(stab, actor=ada) from the start")
        assert play.value("ada.role") == "killer" and "stab" in play("@why ada")
        monkeypatch.setattr(study, "MOST_STATES", 10)
        assert (told := play("restart", "@find boris.role == killer")).startswith(
            "Unknown"
        ) and "Never" not in told
        assert "did you mean `alive`" in play("@find ada.alvie")


def test_the_graph_gives_the_chances_of_expand_and_a_walk_can_be_played_on_from():
    with Story("dragon") as story, playing("dragon") as play:
        assert "Story graph" in play("@graph")
        here = play.session.walk.vista()
        assert here.prospect.random == pytest.approx(story.expand().figures.endings["wedding"].probability)
        assert [each.prospect.best > 0 for each in here.ways] == [False, False, True]
        assert "You lose: cinders" in play("@graph to cinders") and play.now.turn == 0
        play("@graph back")
        fight = next(
            n for n, each in enumerate(play.session.walk.vista().ways, 1) if "(chance)" in each.label
        )
        assert "33.3%: The tail" in play(f"@graph {fight}")
        play("@graph 2", "@graph play")
        assert play.now.ending.name == "cinders"
        play("restart", "@graph #20", "@graph play")
        assert "state #20" in play("@graph")


def test_the_graph_is_made_anew_only_when_the_game_has_left_it():
    with playing("dragon") as play:
        play("@graph")
        first = play.session.walk.atlas
        play("drink", "@graph")
        assert play.session.walk.atlas is first
        assert "100% for the best" not in play("@graph")
        play("@set vorm.alive = false", "@graph")
        assert play.session.walk.atlas is not first


def test_a_graph_cut_short_claims_no_more_than_it_knows(monkeypatch):
    monkeypatch.setattr(study, "MOST_STATES", 10)
    with playing("dragon") as play:
        told = play("@graph")
        assert "Incomplete" in told and "≥0%" in told and "none" not in told
        assert "It is incomplete" in play("@graph to wedding")


@driven
async def test_the_screen_shows_progress_while_it_expands_and_escape_cancels(monkeypatch):
    follow, held = study.Errand._follow, threading.Event()

    def slowly(errand, progress):
        follow(errand, progress)
        while progress.depth > 2 and not errand.is_cancelled:
            held.wait(0.01)

    monkeypatch.setattr(study.Errand, "_follow", slowly)
    async with console("dragon") as pilot:
        await press(pilot, "ctrl+g")
        await until_shown(pilot, "Turn 3: ")
        await press(pilot, "escape")
        await until_shown(pilot, "Incomplete. Cancelled")
        await press(pilot, "escape")
        monkeypatch.setattr(study.Errand, "_follow", follow)
        await press(pilot, "ctrl+g")
        await until_shown(pilot, "wedding (win)")
        assert "Incomplete" not in on_screen(pilot)
        await click(pilot, "wedding (win)")
        await press(pilot, "space")
        assert "You win: wedding" in on_screen(pilot) and "Story graph" not in on_screen(pilot)


@driven
async def test_the_pane_of_suspects_follows_play_by_itself():
    async with console("lodge", seed=3, size=LARGE) as pilot:
        assert "3 of 3 fit" in on_screen(pilot)
        await enter(pilot, "east")
        assert "1 of 3 fits" in on_screen(pilot)
        await press(pilot, "f3")
        assert "uspects" not in on_screen(pilot)


def test_a_graph_in_the_first_format_still_opens(tmp_path):
    for each in ("format-1.graph", "format-1.yaml"):
        shutil.copy(ROOT / "tests" / "saves" / each, tmp_path)
    with Story(tmp_path / "format-1.graph") as saved, Story(tmp_path / "format-1.yaml") as fresh:
        reports = [each.verify() for each in (saved, fresh)]
        found = [[(each.kind, each.subject, each.spot) for each in report.findings] for report in reports]
        assert found[0] == found[1] != []
        assert reports[0].fair_play.chance == reports[1].fair_play.chance
        assert saved.telling().texts == fresh.telling().texts
        assert saved.find("vale.at == study").playthrough.moves == ["go study"]


@pytest.mark.parametrize(
    ("outcome", "told"),
    [("win", "Try `gamble`. It is your best chance of a win (16.7%)"), ("lose", "No win")],
)
def test_a_hint_prefers_a_long_shot_to_a_draw(outcome, told):
    more = """
    properties: {world: {fate: {type: 0..3}}}
    actions:
      settle: {do: world.fate = 1}
      gamble: {outcomes: [{do: world.fate = 2}, {weight: 5, do: world.fate = 3}]}
    endings: {truce: {when: world.fate == 1}, luck: {when: world.fate == 2}, ruin: {when: world.fate == 3}}
    """
    (world := house(more))["endings"]["luck"]["outcome"] = outcome
    with playing(world) as play:
        assert play("hint").startswith(told)
