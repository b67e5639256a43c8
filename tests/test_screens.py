"""What every pane and screen looks like. The pictures are in snapshots/test_screens/."""

import os
import time

import pytest
from driving import (
    LARGE,
    MEDIUM,
    SMALL,
    Picture,
    console,
    driven,
    enter,
    on_screen,
    press,
    settled,
    until_shown,
)

from sleuth.tui.picker import PickerApp

A_VETO = "e then d then z then u"


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(Picture)


@pytest.fixture(autouse=True)
def cold_cache(tmp_path, monkeypatch):
    """The plan pane says whether a plan was searched for."""
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))


@driven
async def test_the_notebook_in_the_players_view(picture):
    async with console("lowwater", seed=1, size=(120, 36)) as pilot:
        await enter(pilot, "@view", "n", "x body", "s", "ask jory about nine", "w", "ask sleeman about nine")
        assert "Contradictions" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_lie_and_a_veto(picture):
    async with console("lodge", seed=8, size=(120, 40)) as pilot:
        await enter(pilot, "east", "down", "wait", "up", "@select boris")
        assert all(
            each in on_screen(pilot)
            for each in ("Boris Kane may not stab Inspector Vale", "Wants to kill again")
        )
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_large_screen_has_every_pane(picture):
    async with console("lodge", seed=8, size=LARGE) as pilot:
        await enter(pilot, "e then d then z", "@force 2", "@watch ada.fear", "u", "@beliefs ada")
        assert set(pilot.app.inspector.shown) == {
            "beliefs",
            "emotions",
            "plan",
            "watches",
            "drama",
            "suspects",
            "map",
            "log",
            "tree",
        }
        assert pilot.app.export_screenshot() == picture


SMALL_SCREENS = {
    "beliefs": ([], "ada.role"),
    "emotions": (["@back 2", "@force stab 2", "z", "@emotions ada"], "fear 0 → 2"),
    "plan": (["@back 2", "@plan clara"], "Wants to look for clues"),
    "drama": (["@drama"], "instead: lose nerve"),
    "map": (["@map me"], "✗clara"),
    "log": (["@log"], "○ Clara Moss searches"),
    "tree": (["note too easy", "@back 2", "@goto study", "@tree"], "▶ #5 @goto study"),
    "watches": (["@watch boris.at", "@break veto", "@watch"], "break veto"),
    "paused": (["undo", "@step", "@step"], "paused after Boris Kane"),
    "players_view": (["@view"], "Ada Finch: *in the kitchen"),
    "ending": (["n", "w", "s"], "You lose"),
    "why": (["@why"], "✗ ✗ not boris.lied"),
    "why_not": (["@whynot boris go hall"], "dearer"),
    "veto": (["@veto"], "The story would have ended"),
    "source": (["@source ada.role"], "A lie"),
    "who": (["@who at"], "Who believes what"),
    "compare": (["@compare 1"], "ada.alive"),
    "pddl": (["@pddl clara"], "(define (domain"),
    "constraints": (["@constraints"], "forbid stab when turn < 3"),
    "violations": (["@violations"], "Turn 4, the inspector lives until late"),
    "chance": (["@force"], "drew outcome 1"),
    "cases": (["@case"], "culprit = clara"),
    "notes": (["note Why did he run?", "notes"], "Why did he run?"),
    "help": (["help"], "pick from the menu"),
}


@pytest.mark.parametrize(("commands", "shown"), SMALL_SCREENS.values(), ids=SMALL_SCREENS)
@driven
async def test_small(commands, shown, picture):
    async with console("lodge", seed=8, size=SMALL) as pilot:
        await enter(pilot, A_VETO, *commands)
        assert shown in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_the_saves(picture, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLEUTH_DATA_DIR", "data")
    async with console("lodge", seed=8, size=SMALL) as pilot:
        await enter(pilot, "e", "save kitchen", "d", "save")
        for minute, name in enumerate(("kitchen", "turn-3")):
            os.utime(
                f"data/saves/lodge/{name}.save", (time.mktime((2027, 1, 2, 9, minute, 0, 0, 0, -1)),) * 2
            )
        await enter(pilot, "saves")
        assert "turn 2 of 8, the kitchen" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_the_light_theme_is_remembered(picture):
    async with console("dragon") as pilot:
        await press(pilot, "ctrl+t")
    async with console("dragon") as pilot:
        await enter(pilot, "drink then drink then west")
        assert not pilot.app.current_theme.dark
        assert pilot.app.export_screenshot() == picture


@driven
async def test_no_colour(picture, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with console("lodge", seed=8) as pilot:
        await enter(pilot, A_VETO)
        styles = [each.style for strip in pilot.app.screen._compositor.render_strips() for each in strip]
        assert all(
            colour is None or colour.is_default for each in styles for colour in (each.color, each.bgcolor)
        )
        assert pilot.app.export_screenshot() == picture


@driven
async def test_the_palette(picture):
    async with console("lodge", seed=8, size=SMALL) as pilot:
        await press(pilot, "ctrl+p")
        pilot.app.screen.query_one("Input").cursor_blink = False
        await press(pilot, *"why")
        assert "explain a choice" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_the_picker(picture):
    async with PickerApp().run_test(size=SMALL) as pilot:
        await settled(pilot)
        assert pilot.app.export_screenshot() == picture
        await pilot.press("down", "p")
    assert pilot.app.return_value == ("dragon", True)


@pytest.mark.parametrize("size", [SMALL, MEDIUM], ids=["small", "medium"])
@driven
async def test_the_story_graph(size, picture):
    async with console("dragon", size=size) as pilot:
        await press(pilot, "ctrl+g")
        await until_shown(pilot, "Within reach")
        await press(pilot, "up", "right", "down")
        assert "now > drink from the well" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_quarrel_with_its_tension_feelings_and_relationships(picture):
    async with console("drawingroom", seed=1, size=(120, 40)) as pilot:
        await enter(pilot, "side with the major", "sit with lavinia", "cake", "cake", "@select major")
        assert list(pilot.app.inspector.shown) == ["tension", "emotions", "relations"]
        assert all(each in on_screen(pilot) for each in ("Tension 32, target 38", "anticipation", "dislikes"))
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_behaviour_tree_follows_the_game(picture):
    async with console("leeshore", seed=1) as pilot:
        await enter(pilot, "@select wilf", "be sharp with rundle", "order rundle to anchor")
        assert "✗ hide (sequence): needs wilf.feels[fear]" in on_screen(pilot)
        await enter(pilot, "forward", "wait")
        assert "‖ keep the water down" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_the_stages_of_a_fable(picture):
    async with console("hare", seed=1, size=SMALL) as pilot:
        await enter(pilot, "watch", "watch", "warn")
        assert "→ the alarm: 1 step away" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture
