"""Using the real Textual app: by keyboard, by mouse, and while other things go on."""

import asyncio
import shutil
import subprocess
import sys
import time

import pytest
from driving import LARGE, SMALL, click, console, driven, enter, on_screen, press, settled, spot_of
from support import ROOT, WORLDS, program
from textual.events import Key, MouseScrollUp, Paste

from sleuth.story.game import Game

A_VETO = "e then d then z then u"


def line(pilot):
    return [str(each.command) for each in pilot.app.session.game.knot.line()[1:]]


async def until(pilot, text):
    """For what comes from outside the app, which no worker stands for."""
    async with asyncio.timeout(30):
        while text not in on_screen(pilot):
            await pilot.pause(0.02)
    await settled(pilot)


@driven
async def test_one_key_says_why_and_the_keys_reach_every_mind_and_pane():
    async with console("lodge", seed=8, size=SMALL) as pilot:
        await enter(pilot, A_VETO)
        await press(pilot, "f5")
        assert "Boris Kane (killer) chose stab Inspector Vale" in on_screen(pilot)
        await press(pilot, "end")
        assert "prowl" in on_screen(pilot)
        await press(pilot, "f2")
        assert "Why · Clara Moss" in on_screen(pilot)
        await press(pilot, "escape")
        for title in (
            "Emotions of Clara",
            "Plan of Clara",
            "Drama manager",
            "Suspects",
            "Map",
            "Log",
            "Timeline",
            "Watches",
            "Beliefs",
        ):
            await press(pilot, "f6")
            assert f"╒═ {title}" in on_screen(pilot)
        before = on_screen(pilot)
        await press(pilot, "shift+down")
        assert on_screen(pilot) != before
        await press(pilot, "f7")
        assert "found t4" in on_screen(pilot)
        await press(pilot, "l", "enter")
        assert "> l" in on_screen(pilot)
        await press(pilot, "f4", "f4", "shift+f4", "f8", "f9")
        assert "paused after Inspector Vale" in on_screen(pilot)
        assert "Beliefs" not in on_screen(pilot)
        assert len(line(pilot)) == 4


@driven
async def test_the_mouse_alone_plays_and_inspects():
    async with console("lodge", seed=8, size=LARGE) as pilot:
        await click(pilot, "east to the kitchen")
        await click(pilot, "Boris Kane tells you")
        assert "He travels in wine" in on_screen(pilot)
        assert "Beliefs of Boris Kane" in on_screen(pilot)
        await click(pilot, "go cellar (down)")
        assert line(pilot) == ["go kitchen", "go cellar"]
        await click(pilot, "Boris Kane picks up")
        assert "Why · Boris Kane · turn 2" in on_screen(pilot)
        await click(pilot, "Close")
        await click(pilot, "#1 go kitchen")
        await click(pilot, "inspector ada")
        await click(pilot, "told by boris")
        assert "A lie" in on_screen(pilot)
        await click(pilot, "@who ada.role")
        assert "Who believes what" in on_screen(pilot)
        await click(pilot, "View")
        assert "player's view" in on_screen(pilot)


@driven
async def test_the_wheel_scrolls_the_pane_under_it():
    async with console("lodge", seed=8, size=SMALL) as pilot:
        await enter(pilot, A_VETO)
        x, y = spot_of(pilot, "floorboard")
        for _ in range(20):
            pilot.app.post_message(MouseScrollUp(None, x, y, 0, 0, 0, False, False, False, x, y))
        await settled(pilot)
        assert "One of the three guests" in on_screen(pilot)


@driven
async def test_history_and_completion():
    async with console("lodge", seed=8) as pilot:
        prompt = pilot.app.command_line
        await enter(pilot, "look", "@eval boris.role")
        await press(pilot, "g", "o", "space")
        assert "> go library" in on_screen(pilot)
        await press(pilot, "tab", "tab")
        assert prompt.value == "go kitchen"
        await press(pilot, "enter", "up", "up")
        assert prompt.value == "@eval boris.role"
        await press(pilot, "down", "down", "f3", "up", "up")
        assert prompt.value == "look"


@driven
async def test_the_palette_plays_fills_in_a_command_and_opens_another_story():
    async with console("lodge", seed=8) as pilot:
        await press(pilot, "ctrl+p", *"kitchen", "enter")
        assert line(pilot) == ["go kitchen"]
        await press(pilot, "ctrl+p", *"@whynot", "enter")
        assert pilot.app.command_line.value == "@whynot "
        await press(pilot, "ctrl+p", *"Pick", "enter", "down", "enter")
        assert "You are Sir Aldric" in on_screen(pilot)
        assert "Beliefs of Sir Aldric" in on_screen(pilot)


@driven
async def test_the_palette_exports_and_in_the_players_view_offers_no_spoiler(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with console("marble") as pilot:
        await press(pilot, "ctrl+p", *"Export:DOT", "enter")
        assert pilot.app.command_line.value == "@export marble.dot"
        await press(pilot, "enter")
        assert "19 states, 34 transitions" in " ".join(on_screen(pilot).split())
        assert (tmp_path / "marble.dot").read_text().startswith("digraph")
        await press(pilot, "f3", "ctrl+p", *"Export:")
        assert ("Twine story" in on_screen(pilot), "GraphML" in on_screen(pilot)) == (True, False)


@driven
async def test_two_cases_that_look_the_same_give_the_same_picture_only_in_the_players_view():
    pictures = []
    for culprit in ("ada", "boris"):

        def prepare(session, case={"culprit": culprit, "spot": "cellar"}):  # noqa: B006
            session.adopt(Game(session.game.world, session.planner, len(pictures), case))

        async with console("lodge", size=LARGE, blind=True, prepare=prepare) as pilot:
            await enter(pilot, "arrest boris", "@why boris", "x ada")
            await press(pilot, "f2", "f5", "f6", "f8", "q")
            pictures.append([pilot.app.export_screenshot()])
            await press(pilot, "f3")
            pictures[-1].append(on_screen(pilot).partition("\n")[2])
    assert pictures[0][0] == pictures[1][0]
    assert pictures[0][1] != pictures[1][1]


@driven
async def test_saving_the_world_shows_the_same_moment_again_and_keeps_a_report_up_to_date(tmp_path):
    world = shutil.copy(ROOT / "worlds" / "lodge.yaml", tmp_path / "lodge.yaml")
    source = world.read_text()
    async with console(world, seed=8, size=SMALL) as pilot:
        await enter(pilot, A_VETO + " then @why boris")
        world.write_text(source.replace("kill again:", "strike once more:"))
        await until(pilot, "to strike once more")
        world.write_text(source.replace("turn < 3", "trun < 3"))
        await until(pilot, "`trun`")
        world.write_text(source.replace("turn < 3", "turn < 4"))
        await until(pilot, "The first difference is at turn 3")
        assert len(line(pilot)) == 4
        await enter(pilot, "@log")
        await press(pilot, "f7")
        world.write_text(source.replace("listens to the wind", "hums"))
        await until(pilot, "Vale hums.")
        assert "Close" in on_screen(pilot)


@pytest.mark.parametrize("size", [LARGE, (30, 8)], ids=["large", "tiny"])
@driven
async def test_markup_and_escapes_in_a_world_or_a_command_are_only_text(size):
    async with console(WORLDS / "awkward.yaml", size=size) as pilot:
        await enter(pilot, "note [/i]\x1b[2J", "[/bold]x[@click=app.quit]")
        pilot.app.post_message(Paste("\x1b]0;owned\x07"))
        await settled(pilot)
        screens = [on_screen(pilot)]
        await press(pilot, "ctrl+p")
        screens.append(on_screen(pilot))
        await press(pilot, "escape", "f5")
        screens.append(on_screen(pilot))
        assert not any("\x1b" in each or "\x07" in each for each in screens)
        await pilot.resize_terminal(*LARGE)
        await press(pilot, "escape")
        shown = [
            "[b]Odd[/b]",
            "Beliefs of [red]Zoë[/red]",
            "''hall'' [/] //x//",
            "> [/bold]x[@click=app.quit]",
            "note: [/i]?[2J",
        ]
        assert [each for each in shown if each not in on_screen(pilot)] == []
        assert size != LARGE or "go ]]->|<- room-" in screens[1]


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
        assert "Beliefs of Sally" in screen
        assert "carrying" not in screen
        assert pilot.app.command_line.value == "l"
        gate.touch()
        await settled(pilot)
        screen = on_screen(pilot)
        assert screen.index("The turn was not taken.") < screen.index("You are carrying nothing.")
        monkeypatch.delenv("SLEUTH_PLANNER")
        await enter(pilot, "wait")
        assert "Sally skips out to the porch." in on_screen(pilot)


@driven
async def test_escape_stops_a_run():
    async with console(WORLDS / "vault.yaml") as pilot:
        pilot.app.action_enter("@run 999999")
        async with asyncio.timeout(30):
            while pilot.app.session.game.now.turn < 3:
                await asyncio.sleep(0.01)
        await press(pilot, "escape")
        assert "Stopped." in on_screen(pilot)


@driven
async def test_commands_that_arrive_together_stay_apart():
    async with console("dragon", size=SMALL) as pilot:
        for key in [*"drink", "enter", *"drink", "enter"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await settled(pilot)
        pilot.app.post_message(Paste("drink\nnorth\nloo"))
        await settled(pilot)
        assert line(pilot) == ["drink"] * 3 + ["travel crag"]
        assert pilot.app.command_line.value == "loo"
        for key in ["ctrl+u", *"drinx", "backspace", "k", "home", "end", "enter", "n", "backspace", "enter"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await settled(pilot)
        assert "> drink\n" in "\n".join(row[:40].strip() for row in on_screen(pilot).splitlines()[-12:])
        assert len(line(pilot)) == 4


@driven
async def test_a_small_screen_shows_the_opening_and_the_whole_menu():
    async with console("train", size=(80, 20)) as pilot:
        screen = on_screen(pilot)
        assert all(text in screen for text in ("Lucius Thorne, banker", "ask Doctor Amsel about midnight"))
        assert "Exits" not in screen
        await press(pilot, "pagedown")
        assert "Exits" in on_screen(pilot)


def test_the_program_in_tmux(tmp_path):
    tmux = [program("tmux"), "-u", "-f", "/dev/null", "-S", tmp_path / "socket"]

    def awaiting(text, *keys):
        subprocess.run([*tmux, "send-keys", *keys], check=True)
        deadline = time.monotonic() + 30
        while text not in (
            screen := subprocess.check_output([*tmux, "capture-pane", "-p"], encoding="utf-8")
        ):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)

    game = f"{sys.executable} -m sleuth play lodge --seed 8"
    subprocess.run(
        [*tmux, "new-session", "-d", "-x", "80", "-y", "24", f"{game}; {game} --plain; cat"], check=True
    )
    try:
        awaiting("You can")
        awaiting("turn 5 of 8", A_VETO, "Enter")
        awaiting("chose stab Inspector Vale", "F5")
        awaiting("player's view", "F3")
        awaiting("You left a game of this story at turn 5", "C-q")
        awaiting("You question Clara Moss.", "que", "Tab", "Enter")
    finally:
        subprocess.run([*tmux, "kill-server"])
