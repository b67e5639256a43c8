"""Panes one above another, as a single widget.

Their heights follow their contents. Were each a widget, that would lay out and repaint the whole
screen on most turns, which takes several times as long as the turn. Here only changed rows are drawn.
"""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sleuth.console.ink import Ink, ink
from sleuth.tui.painting import Given, painted
from sleuth.tui.pane import Scroll

_WHEEL_LINES = 3


class Column(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.panes: Sequence[Scroll] = ()
        self._rows: list[Ink] = []

    def show(self, panes: Sequence[Scroll]) -> None:
        rows, old = [row for pane in panes for row in pane.rows()], self._rows
        self.panes, self._rows = panes, rows
        changed = [y for y in range(max(len(rows), len(old))) if rows[y : y + 1] != old[y : y + 1]]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def move(self, pane: Scroll, lines: int) -> None:
        pane.scroll_to(pane.top + lines)
        self.show(self.panes)

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = [self._rows[y] if y < len(self._rows) else ink() for y in crop.line_range]
        return [strip.crop(crop.x, crop.right) for strip in painted(self, rows)]

    def on_click(self, event: events.Click) -> None:
        """A click follows a link or, on the scrollbar, goes to that part of the pane."""
        if found := self._pane_at(event.y):
            pane, y = found
            if event.x == pane.width - 1:
                self.move(pane, (len(pane.lines) - pane.room) * y // max(1, pane.height - 2) - pane.top)
            elif command := self._rows[event.y].command_at(event.x):
                self.post_message(Given(command))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if found := self._pane_at(event.y):
            self.move(found[0], _WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if found := self._pane_at(event.y):
            self.move(found[0], -_WHEEL_LINES)

    def _pane_at(self, y: int) -> tuple[Scroll, int] | None:
        for pane in self.panes:
            if y < pane.height:
                return pane, y
            y -= pane.height
        return None
