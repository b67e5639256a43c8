"""Single lines across the screen: the header, and the rows of names and of panes to pick from."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from sleuth.console.ink import Ink, Tone, ink, joined, link
from sleuth.tui.painting import painted


class Header(Widget):
    """Where the two don't fit, the title gives way."""

    _title, _status = "", ink()

    def show(self, title: str, status: Ink) -> None:
        self._title, self._status = title, status
        self.refresh()

    def render_line(self, y: int) -> Strip:
        room = max(1, self.size.width - self._status.width - 2)
        title = ink((self._title, Tone.HEADING)).shortened(room).padded(room)
        return painted(self, [ink(title, "  ", self._status)])[0]


class Tabs(Widget):
    """Names in a row, with the picked one in brackets and always in sight."""

    class Picked(Message):
        def __init__(self, tabs: "Tabs", number: int) -> None:
            super().__init__()
            self.tabs, self.number = tabs, number

    _names: Sequence[str] = ()
    _picked = 0

    def show(self, names: Sequence[str], picked: int) -> None:
        if (names, picked) != (self._names, self._picked):
            self._names, self._picked = names, picked
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return painted(self, [self._line()])[0]

    def on_click(self, event: events.Click) -> None:
        if number := self._line().command_at(event.x):
            self.post_message(self.Picked(self, int(number)))

    def _line(self) -> Ink:
        names = [f"[{name}]" if n == self._picked else name for n, name in enumerate(self._names)]
        first, last = 0, len(names)
        while (
            last - first > 1
            and cell_len(" ".join(names[first:last])) + 1 + (first > 0) + 2 * (last < len(names))
            > self.size.width
        ):
            first, last = (
                (first, last - 1) if last - 1 - self._picked >= self._picked - first else (first + 1, last)
            )
        parts = [
            link((names[n], Tone.HEADING if n == self._picked else Tone.MUTED), str(n))
            for n in range(first, last)
        ]
        before = [link("<", str(first - 1))] if first else [ink()]
        return joined(" ", [*before, *parts, *([link(">", str(last))] if last < len(names) else [])])
