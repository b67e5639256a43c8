"""A character's beliefs beside the truth."""

from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from sleuth.console.panes import Belief, Standing
from sleuth.tui.pane import Pane
from sleuth.tui.theme import GREEN, GREY, RED

_STYLES = {Standing.FALSE: f"bold {RED}", Standing.UNKNOWN: GREY, Standing.TRUE: ""}


class BeliefsPane(Pane):
    def show(self, name: str, beliefs: Sequence[Belief]) -> None:
        columns = (Column(heading, overflow="fold") for heading in ("fact", "believes", "truth"))
        table = Table(
            Column(width=1), *columns, box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style=GREY
        )
        for standing, *cells in beliefs:
            mark = Text(standing.value, GREEN if standing is Standing.TRUE else "")
            table.add_row(mark, *map(Text, cells), style=_STYLES[standing])
        self.fill(f"Beliefs · {name}", table, "✗ false  ? unknown")
