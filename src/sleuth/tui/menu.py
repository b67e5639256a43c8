"""The numbered menu."""

from collections.abc import Sequence

from rich.text import Text

from sleuth.console.menu import Option
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY

_GAP = "   "


class MenuPane(Pane):
    _options: Sequence[Option] = ()

    def show(self, options: Sequence[Option]) -> None:
        self._options = options
        self.changed("You can")

    def lay_out(self, width: int) -> list[Text]:
        """As many choices to a line as fit, so that a small screen still shows them all."""
        lines: list[Text] = []
        for option in self._options:
            item = Text.assemble((f"{option.number} ", f"bold {AMBER}"), option.label)
            if lines and lines[-1].cell_len + len(_GAP) + item.cell_len <= width:
                lines[-1] = Text.assemble(lines[-1], _GAP, item)
            else:
                lines.append(item)
        return self.wrapped(lines or [Text("undo · restart · quit", GREY)], width)
