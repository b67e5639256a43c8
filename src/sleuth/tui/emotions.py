"""A character's emotions as bars."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from sleuth.console.panes import Emotion
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY

_BAR_WIDTH = 8


class EmotionsPane(Pane):
    _emotions: Sequence[Emotion] = ()

    def show(self, emotions: Sequence[Emotion]) -> None:
        self._emotions = emotions
        self.changed("Emotions")

    def lay_out(self, width: int) -> list[Text]:
        longest = max((cell_len(each.name) for each in self._emotions), default=0)
        bars = [
            Text.assemble(
                set_cell_size(each.name, longest),
                (f" {each.bar(_BAR_WIDTH)} ", AMBER),
                f"{each.value}/{each.high}" if each.low == 0 else f"{each.value} in {each.low}..{each.high}",
            )
            for each in self._emotions
        ]
        return self.wrapped(bars or [Text("This world has none.", GREY)], width)
