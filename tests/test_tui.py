"""The real Textual app, driven by its Pilot."""

import asyncio
import html
import re
import sys
from contextlib import asynccontextmanager
from functools import wraps

import pytest
from support import ROOT, WORLDS, world_from
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.events import Key, Paste
from textual.widgets import Input

from sleuth.planning.planner import Planner
from sleuth.story.game import Game
from sleuth.tui.app import StoryApp
from sleuth.tui.picker import PickerApp


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        return str(ROOT / "snapshots" / test_location.basename)


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(Picture)


def driven(test):
    return wraps(test)(lambda *arguments, **fixtures: asyncio.run(test(*arguments, **fixtures)))


@asynccontextmanager
async def console(source, seed=0, size=(120, 36)):
    with Planner(world := world_from(source)) as planner:
        app = StoryApp(Game(world, planner, seed), planner)
        app.animation_level = "none"
        async with app.run_test(size=size) as pilot:
            app.query_one(Input).cursor_blink = False
            await settled(pilot)
            yield pilot


async def settled(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    await pilot.wait_for_scheduled_animations()


async def enter(pilot, *commands):
    for command in commands:
        pilot.app.query_one(Input).value = command
        await pilot.press("enter")
        await settled(pilot)


def on_screen(pilot):
    svg = pilot.app.export_screenshot().partition('-matrix">')[2]
    return html.unescape(re.sub(r"<[^>]+>", "", svg)).replace("\N{NO-BREAK SPACE}", " ")


@driven
async def test_a_lie_and_a_veto(picture):
    async with console("lodge", seed=8) as pilot:
        await enter(pilot, "east", "down", "wait", "up")
        screen = on_screen(pilot)
        assert "Boris Kane may not stab Inspector Vale" in screen
        assert "instead: lose nerve" in screen
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_win(picture):
    async with console("lodge", seed=3) as pilot:
        await enter(pilot, "question clara", "e", "d", "search")
        await pilot.press(*"arrest bo", "enter")
        await settled(pilot)
        assert "You win: solved" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture


@driven
async def test_a_loss_on_a_small_screen(picture):
    async with console("lodge", seed=8, size=(80, 24)) as pilot:
        await enter(pilot, "2", "d", "z", "u", "n", "w", "s")
        assert "You lose: murdered" in on_screen(pilot)
        assert pilot.app.export_screenshot() == picture
        await pilot.press("f4")
        await settled(pilot)
        assert pilot.app.game.now.ending is None


@driven
async def test_another_mind(picture):
    async with console("lodge", seed=3) as pilot:
        await enter(pilot, "question clara", "e", "d", "search", "u")
        await pilot.press("f2", "f2")
        await settled(pilot)
        assert "Beliefs · Boris Kane" in on_screen(pilot)
        await pilot.click(f"#mind-{pilot.app.game.world.vocabulary.codes['clara']}")
        await pilot.press("l", "enter")
        await settled(pilot)
        screen = on_screen(pilot)
        assert "Beliefs · Clara Moss" in screen
        assert "■■■■····" in screen
        assert "> l" in screen
        assert pilot.app.export_screenshot() == picture
        await pilot.press("f3")
        await settled(pilot)
        assert "Beliefs" not in on_screen(pilot)


@driven
async def test_the_picker(picture):
    async with PickerApp().run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        assert pilot.app.export_screenshot() == picture
        await pilot.press("down", "enter")
    assert pilot.app.return_value == "dragon"


@driven
async def test_markup_in_a_world_or_a_command_is_only_text():
    async with console(WORLDS / "awkward.yaml") as pilot:
        await enter(pilot, "[/bold]x[@click=app.quit]")
        screen = on_screen(pilot)
        for text in (
            "[b]Odd[/b]",
            "Beliefs · [red]Zoë[/red]",
            "''hall'' [/] //x//",
            "> [/bold]x[@click=app.quit]",
        ):
            assert text in screen


@driven
async def test_the_screen_answers_while_the_planner_works_and_survives_its_crash(tmp_path, monkeypatch):
    gate, planner = tmp_path / "gate", tmp_path / "planner"
    planner.write_text(
        f"#!{sys.executable}\nimport os, time\n"
        f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)\nos.abort()\n"
    )
    planner.chmod(0o755)
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("SLEUTH_PLANNER", str(planner))
    async with console("marble") as pilot:
        await pilot.press("z", "enter", "f2", "i", "enter", "l")
        screen = on_screen(pilot)
        assert "Beliefs · Sally" in screen
        assert "carrying" not in screen
        assert pilot.app.query_one(Input).value == "l"
        gate.touch()
        await settled(pilot)
        screen = on_screen(pilot)
        assert screen.index("The turn was not taken.") < screen.index("You are carrying nothing.")
        monkeypatch.delenv("SLEUTH_PLANNER")
        await enter(pilot, "wait")
        assert "Sally skips to the porch." in on_screen(pilot)


@driven
async def test_commands_that_arrive_together_stay_apart():
    async with console("dragon", size=(80, 24)) as pilot:
        for key in [*"drink", "enter", *"drink", "enter"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await settled(pilot)
        pilot.app.post_message(Paste("drink\nnorth\nloo"))
        await settled(pilot)
        assert [each.move.action for each in pilot.app.game.moments[1:]] == ["drink"] * 3 + ["travel"]
        assert pilot.app.query_one(Input).value == "loo"


@driven
async def test_a_small_screen_shows_the_opening_and_the_whole_menu():
    async with console("train", size=(80, 20)) as pilot:
        screen = on_screen(pilot)
        assert all(text in screen for text in ("Lucius Thorne, banker", "ask Doctor Amsel about midnight"))
        assert "Exits" not in screen
        await pilot.press("pagedown")
        await settled(pilot)
        assert "Exits" in on_screen(pilot)
