"""A character's emotions as bars."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from sleuth.console.panes import Emotion
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY

_BAR_WIDTH = 8


class EmotionsPane(Pane):
    def show(self, emotions: Sequence[Emotion]) -> None:
        table = Table.grid(padding=(0, 1))
        for each in emotions:
            scale = (
                f"{each.value}/{each.high}" if each.low == 0 else f"{each.value} in {each.low}..{each.high}"
            )
            table.add_row(Text(each.name), Text(each.bar(_BAR_WIDTH), AMBER), Text(scale))
        self.fill("Emotions", table if emotions else Text("This world has none.", GREY))
