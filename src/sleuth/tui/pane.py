"""A scrolling view of some lines. Only those in sight are drawn, so a long story costs no more."""

from functools import lru_cache

from sleuth.console.ink import Ink, Tone, ink
from sleuth.console.sheets import Sheet, lines_of
from sleuth.tui.painting import wrapped

# The cells that a frame takes, with its padding.
FRAME_WIDTH, FRAME_HEIGHT = 4, 2


@lru_cache(maxsize=1024)
def _framed(left: tuple[str, Tone], line: Ink, width: int, right: tuple[str, Tone]) -> Ink:
    return ink(left, line.padded(width), right)


class Scroll:
    """`top` is the first line in sight."""

    def __init__(self) -> None:
        self.lines: list[Ink] = []
        self.top = self.width = self.height = 0

    @property
    def room(self) -> int:
        """How many lines are in sight."""
        return self.height

    def scroll_to(self, top: int) -> None:
        self.top = self._within(top)

    def rows(self) -> list[Ink]:
        """What is on the screen: `height` rows of `width` cells."""
        raise NotImplementedError

    def _within(self, top: int) -> int:
        return max(0, min(top, len(self.lines) - self.room))

    def _in_sight(self, left: tuple[str, Tone], track: str, thumb: str) -> list[Ink]:
        """The last cell of each row is a scrollbar."""
        self.top = self._within(self.top)
        total, room = max(1, len(self.lines)), self.room
        length = max(1, room * room // total) if total > room else 0
        start = -(-self.top * (room - length) // max(1, total - room)) if self.top else 0
        lines = self.lines[self.top : self.top + room]
        on, off = (thumb, Tone.MUTED), (track, Tone.FRAME)
        return [
            _framed(left, line, self.width - 3, on if start <= y < start + length else off)
            for y, line in enumerate([*lines, *[ink()] * (room - len(lines))])
        ]


class Pane(Scroll):
    """One sheet in a frame. The frame of one that is `picked` is doubled."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.picked = Sheet("", []), False
        self._anchor: int | None = None
        self.gist_height = 0

    @property
    def room(self) -> int:
        return max(0, self.height - FRAME_HEIGHT)

    @property
    def full_height(self) -> int:
        return len(self.lines) + FRAME_HEIGHT

    def show(self, sheet: Sheet, width: int) -> None:
        self.top = self.top if sheet.title == self.sheet.title else 0
        self.sheet, self.width, self.lines, room = sheet, width, [], max(2, width - FRAME_WIDTH)
        self.gist_height = 0
        for number, row in enumerate(sheet.rows):
            self.lines += [part for line in lines_of(row, room) for part in wrapped(line, room, hang=2)]
            self._anchor = len(self.lines) if number == sheet.anchor else self._anchor
            self.gist_height = self.full_height if number < sheet.gist else self.gist_height

    def rows(self) -> list[Ink]:
        if self._anchor is not None:
            self.top, self._anchor = self._anchor - self.room * 2 // 3, None
        corners, bar = ("╒╕╰╯", "═") if self.picked else ("╭╮╰╯", "─")
        title = self._edge(
            corners[0] + bar,
            (self.sheet.title, Tone.HEADING if self.picked else Tone.ACCENT),
            bar,
            corners[1],
        )
        note = self._edge(corners[2] + "─", (self.sheet.note, Tone.MUTED), "─", corners[3])
        return [title, *self._in_sight(("│ ", Tone.FRAME), "│", "┃"), note]

    def _edge(self, left: str, label: tuple[str, Tone], bar: str, right: str) -> Ink:
        text = ink(" ", label, " ").shortened(self.width - 3) if label[0] else ink()
        return ink((left, Tone.FRAME), text, (bar * (self.width - 3 - text.width) + right, Tone.FRAME))
