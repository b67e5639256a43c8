"""A report, the help, or a whole pane, over the rest of the screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from sleuth.console.sheets import Sheet
from sleuth.tui.column import Column
from sleuth.tui.pane import Pane


class ReportScreen(Screen[None]):
    """`command` would make its sheet again. With none, the sheet is the picked pane's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "app.close_report", "Close", key_display="esc"),
        Binding("down", "move(1, 0)", show=False),
        Binding("up", "move(-1, 0)", show=False),
        Binding("pagedown,space", "move(0, 1)", show=False),
        Binding("pageup", "move(0, -1)", show=False),
        Binding("end", "move(0, 1_000_000)", show=False),
        Binding("home", "move(0, -1_000_000)", show=False),
    ]

    def __init__(self, sheet: Sheet, command: str) -> None:
        super().__init__()
        self.command, self._pane, self._column = command, Pane(), Column()
        self._pane.sheet = sheet

    def compose(self) -> ComposeResult:
        yield self._column
        yield Footer(compact=True, show_command_palette=False)

    def on_resize(self) -> None:
        self.show(self._pane.sheet, self.command)

    def show(self, sheet: Sheet, command: str) -> None:
        self.command, self._pane.height = command, self.app.size.height - 1
        self._pane.show(sheet, self.app.size.width)
        self._column.show([self._pane])

    def reveal(self, mark: str) -> None:
        """Scroll as little as brings into sight the line that starts with a mark."""
        pane = self._pane
        if (
            line := next((n for n, each in enumerate(pane.lines) if each.plain.startswith(mark)), None)
        ) is not None:
            self._column.move(pane, min(line - pane.top, 0) + max(line + 2 - pane.top - pane.room, 0))

    def action_move(self, lines: int, pages: int) -> None:
        self._column.move(self._pane, lines + pages * (self._pane.room - 1))
