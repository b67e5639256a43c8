"""The numbered menu."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from sleuth.console.menu import Option
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY

_ROOM_FOR_COLUMNS = 60


@dataclass(frozen=True)
class _Choices:
    """In columns where there is room. Otherwise as many to a line as fit, so that none is out of sight."""

    items: list[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width >= _ROOM_FOR_COLUMNS:
            yield Columns(self.items, padding=(0, 2), column_first=True)
            return
        line, *rest = self.items
        for item in rest:
            if line.cell_len + 2 + item.cell_len > options.max_width:
                yield line
                line = item
            else:
                line = Text.assemble(line, "  ", item)
        yield line


class MenuPane(Pane):
    def show(self, options: Sequence[Option]) -> None:
        items = [Text.assemble((f"{each.number} ", f"bold {AMBER}"), each.label) for each in options]
        self.fill("You can", _Choices(items) if items else Text("undo · restart · quit", GREY))
