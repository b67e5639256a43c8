"""Drive the real Textual app with its Pilot, and read its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len
from support import ROOT, world_from
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from sleuth.console.session import Session
from sleuth.tui.app import StoryApp

SMALL, MEDIUM, LARGE = (80, 24), (120, 36), (200, 50)


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        return str(ROOT / "snapshots" / test_location.basename)


def driven(test):
    return wraps(test)(lambda *arguments, **fixtures: asyncio.run(test(*arguments, **fixtures)))


@asynccontextmanager
async def console(source, seed=0, size=MEDIUM, blind=False, prepare=None):
    with Session(world_from(source), seed, blind=blind) as session:
        if prepare:
            prepare(session)
        app = StoryApp(session)
        app.animation_level, app.command_line.cursor_blink = "none", False
        async with app.run_test(size=size) as pilot:
            await settled(pilot)
            yield pilot


async def settled(pilot):
    await pilot.pause()
    while pilot.app.workers:
        await asyncio.wait([asyncio.ensure_future(each.wait()) for each in pilot.app.workers])
        await pilot.pause()
    await pilot.pause()


async def until_shown(pilot, text):
    """For what comes from the background, which no worker stands for."""
    async with asyncio.timeout(60):
        while text not in on_screen(pilot):
            await pilot.pause(0.02)
    await settled(pilot)


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settled(pilot)


async def enter(pilot, *commands):
    for command in commands:
        pilot.app.command_line.value = command
        await press(pilot, "enter")


def on_screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def spot_of(pilot, text):
    """The cell at which some text last stands."""
    y, row = [(y, row) for y, row in enumerate(on_screen(pilot).splitlines()) if text in row][-1]
    return cell_len(row[: row.rindex(text)]), y


async def click(pilot, text):
    await pilot.click(offset=spot_of(pilot, text))
    await settled(pilot)
