"""Problems in a world file: where each is, what is wrong and a likely fix."""

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sleuth.errors import SleuthError

CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SHOWN_COLUMNS = 140


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return CONTROL_CHARACTER.sub("?", text)


@dataclass(frozen=True, order=True)
class Spot:
    """A place in a file, counted from 1, with the line that stands there."""

    file: str
    line: int
    column: int
    source: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def excerpt(self) -> list[str]:
        """The source line with a caret under the column. A long line is cut round the caret."""
        start = max(0, self.column - _SHOWN_COLUMNS + 20)
        shown = printable(self.source[start : start + _SHOWN_COLUMNS]).replace("\t", "→")
        return [shown, " " * (self.column - 1 - start) + "^"] if shown.strip() else []


# Of what sleuth adds to a world by itself.
UNWRITTEN = Spot("", 0, 0)


@dataclass(frozen=True, order=True)
class Problem:
    spot: Spot
    message: str
    fix: str

    def __str__(self) -> str:
        excerpt = [f"    {line}" for line in self.spot.excerpt()]
        report = "\n".join([f"{self.spot}: {self.message}", *excerpt, f"    fix: {self.fix}"])
        return printable(report)


class WorldError(SleuthError):
    """Every problem found in one world, in file order. `files` are those that loading had come to."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.files: list[Path] = []
        self.problems = sorted(set(problems))
        count = f"{len(self.problems)} problem{'s' if len(self.problems) > 1 else ''} found."
        super().__init__("\n".join([*map(str, self.problems), count]))


class Mistake(Exception):
    """A problem within one piece of text. Whoever knows where that text stands turns it into a Problem.

    `unknown` is the name that could not be found, when that is the mistake.
    """

    def __init__(self, message: str, fix: str, offset: int = 0, unknown: str | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.offset, self.unknown = message, fix, offset, unknown


class Unrecorded(Mistake):
    """A condition reads a record of deeds, and the world was loaded without it."""


@contextmanager
def shifted(offset: int) -> Iterator[None]:
    """A Mistake made inside is in a piece of text that starts so far into the whole."""
    try:
        yield
    except Mistake as mistake:
        mistake.offset += offset
        raise


def suggest(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """A fix for a name that doesn't exist: the nearest that does, else `otherwise`, else the choices."""
    names = {name.casefold(): name for name in known}
    if nearest := difflib.get_close_matches(typed.casefold(), names, n=1):
        return f"did you mean `{names[nearest[0]]}`?"
    if otherwise or not names:
        return otherwise or "remove it, or declare it first"
    listed = ", ".join(f"`{name}`" for name in list(names.values())[:12])
    return f"use one of {listed}{', ...' if len(names) > 12 else ''}"
