"""The numbered menu."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from sleuth.console.menu import Option
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY


class MenuPane(Pane):
    def show(self, options: Sequence[Option]) -> None:
        width = len(str(len(options)))
        items = [Text.assemble((f"{each.number:>{width}} ", f"bold {AMBER}"), each.label) for each in options]
        over = Text("undo · restart · quit", GREY)
        self.fill("You can", Columns(items, padding=(0, 2), column_first=True) if items else over)
