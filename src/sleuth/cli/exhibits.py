"""Playthroughs as the commands show them, each saved for `sleuth play` to open."""

import os
import re
import shlex
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from sleuth.console.ink import Ink, Part, Tone, ink, muted
from sleuth.console.sheets import lines_of, table
from sleuth.console.shelf import Shelf
from sleuth.errors import SleuthError
from sleuth.story.reenacting import Playthrough
from sleuth.story.saves import SUFFIX
from sleuth.world.model import World
from sleuth.world.problems import printable

_STYLES: dict[Tone, dict[str, Any]] = {
    Tone.FALSE: {"fg": "red", "bold": True},
    Tone.TRUE: {"fg": "green"},
    Tone.CHANGED: {"fg": "yellow"},
    Tone.HEADING: {"bold": True},
    Tone.MUTED: {"dim": True},
}
_WIDEST = 110
_LONGEST_NAME, _MOVES_AT_EACH_END = 40, 15


class Exhibits:
    """With no `folder` given, each command has one of its own, which holds only its last run's saves."""

    def __init__(self, world: World, command: str, folder: Path | None) -> None:
        self._folder: Path | None = folder or Shelf(world).folder / command
        self._names, self._saved = Counter[str](), dict[Playthrough, Path | None]()
        with suppress(OSError):
            for stale in () if folder else self._folder.glob(f"*{SUFFIX}"):
                stale.unlink()

    def save(self, game: Playthrough, name: str, note: str) -> Path | None:
        """If the folder can't be written, that is said once, and the report goes on without saves."""
        if game not in self._saved and self._folder:
            name = re.sub(r"\W+", "-", name.lower()).strip("-")[:_LONGEST_NAME]
            self._names[name] += 1
            path = self._folder / f"{name}-{self._names[name]}{SUFFIX}"
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                game.save(path, note)
                self._saved[game] = path
            except (OSError, SleuthError) as error:
                reason = f"{self._folder}: {error.strerror}" if isinstance(error, OSError) else error
                click.echo(printable(f"The playthroughs are not being saved. {reason}"), err=True)
                self._folder = None
        return self._saved.get(game)

    def json(self, game: Playthrough | None, name: str, note: str) -> dict[str, Any] | None:
        if game is None:
            return None
        path, ending = self.save(game, name, note), game.moment.ending
        found = {"case": game.case, "seed": game.seed, "moves": game.moves, "ending": ending and ending.name}
        return found | {"pause": game.pause, "save": path and str(path)}

    def lines(self, game: Playthrough, name: str, note: str) -> list[Ink]:
        case = game.moment.wording.case(game.moment.case)
        made = game.moves
        if len(made) > 2 * _MOVES_AT_EACH_END + 1:
            made[_MOVES_AT_EACH_END:-_MOVES_AT_EACH_END] = [f"({len(made) - 2 * _MOVES_AT_EACH_END} more)"]
        moves = f"{f'({case}) ' if case else ''}{', '.join(made) or 'the very start'}"
        return [*paragraph(moves, 4, hang=2), *self.opener(game, name, note, 4)]

    def opener(self, game: Playthrough, name: str, note: str, indent: int = 0) -> list[Ink]:
        path = self.save(game, name, note)
        return [muted(f"{' ' * indent}sleuth play {shlex.quote(str(path))}")] if path else []


def width() -> int:
    """Off a terminal nothing is wrapped, so that each statement can be found on one line."""
    return min(_WIDEST, shutil.get_terminal_size().columns) if sys.stdout.isatty() else 1 << 20


def paragraph(text: str, indent: int = 0, *, hang: int = 0) -> list[Ink]:
    wrapper = textwrap.TextWrapper(
        max(20, width()), " " * indent, " " * (indent + hang), break_on_hyphens=False
    )
    return list(map(ink, wrapper.wrap(text)))


def section(title: str, rows: Sequence[Sequence[Part]]) -> list[Ink]:
    return [ink(), ink((title, Tone.HEADING)), *columns(rows)] if rows else []


def columns(rows: Sequence[Sequence[Part]]) -> list[Ink]:
    return lines_of(table(rows, 2), width())


def show(lines: Iterable[Ink]) -> None:
    for line in lines:
        runs = (
            click.style(printable(words), **_STYLES[tone]) if tone in _STYLES else printable(words)
            for words, tone, _ in line.runs
        )
        click.echo("".join(runs), color=False if os.environ.get("NO_COLOR") else None)
