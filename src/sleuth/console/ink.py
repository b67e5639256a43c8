"""Text with tones and links. Plain mode prints it bare, and the app colours it and follows clicks.

Nothing here is ever parsed as markup, and no tone carries a meaning that the words or marks don't.
Rich's own Text can't be hashed, and building a screenful of it takes longer than a turn does.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath

from rich.cells import cell_len, set_cell_size

from sleuth.world.problems import Spot

YES, NO, UNKNOWN, HERE, NEW = "✓", "✗", "?", "▶", "*"


class Tone(StrEnum):
    PLAIN = ""
    MUTED = "muted"
    STRONG = "strong"
    HEADING = "heading"
    ACCENT = "accent"
    TRUE = "true"
    FALSE = "false"
    CHANGED = "changed"
    LEARNED = "learned"
    ENDING = "ending"
    LINK = "link"
    FRAME = "frame"


# Some words, their tone, and the command that a click on them gives.
Run = tuple[str, Tone, str]


@dataclass(frozen=True, slots=True)
class Ink:
    runs: tuple[Run, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def plain(self) -> str:
        return "".join([run[0] for run in self.runs])

    @property
    def width(self) -> int:
        return cell_len(self.plain)

    def cut(self, start: int, end: int) -> "Ink":
        """The characters from one place up to another."""
        runs = []
        for words, tone, command in self.runs:
            if part := words[max(0, start) : max(0, end)]:
                runs.append((part, tone, command))
            start, end = start - len(words), end - len(words)
        return Ink(tuple(runs))

    def shortened(self, width: int) -> "Ink":
        if self.width <= width:
            return self
        return ink(
            self.cut(0, len(set_cell_size(self.plain, max(0, width - 1)).rstrip())), ("…", self.runs[-1][1])
        )

    def padded(self, width: int) -> "Ink":
        return ink(self, " " * (width - self.width))

    def command_at(self, column: int) -> str:
        for words, _, command in self.runs:
            if (column := column - cell_len(words)) < 0:
                return command
        return ""


Part = str | Ink | tuple[str, Tone]


def ink(*parts: Part) -> Ink:
    runs: list[Run] = []
    for part in parts:
        if isinstance(part, Ink):
            runs += part.runs
        elif isinstance(part, tuple):
            runs += [(*part, "")] if part[0] else []
        elif part:
            runs.append((part, Tone.PLAIN, ""))
    return Ink(tuple(runs))


def joined(between: Part, parts: Iterable[Part]) -> Ink:
    return ink(*[each for part in parts for each in (between, part)][1:])


def muted(text: str) -> Ink:
    return ink((text, Tone.MUTED))


def link(part: Part, command: str) -> Ink:
    """Clickable, with no sign of it: for rows of a list that are all so. Links within it stay."""
    return Ink(tuple([(words, tone, own or command) for words, tone, own in ink(part).runs]))


def button(text: str, command: str = "") -> Ink:
    return link((text, Tone.LINK), command or text)


def mark(holds: bool) -> tuple[str, Tone]:
    return (YES, Tone.TRUE) if holds else (NO, Tone.FALSE)


def line_of(spot: Spot) -> Ink:
    return muted(f"{PurePath(spot.file).name}:{spot.line}" if spot.line else "")
