"""A character's beliefs beside the truth."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

from sleuth.console.panes import Belief, Standing
from sleuth.tui.pane import Pane
from sleuth.tui.theme import GREEN, GREY, RED

_STYLES = {Standing.FALSE: f"bold {RED}", Standing.UNKNOWN: GREY, Standing.TRUE: ""}


@dataclass(frozen=True)
class _Fact:
    """`owner.property[key]`, which breaks between its parts when the pane is narrow."""

    name: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        name = self.name
        for joint in "[.":
            if max(map(len, name.splitlines())) > options.max_width:
                name = name.replace(joint, f"\n{joint}", 1)
        yield Text(name)


class BeliefsPane(Pane):
    def show(self, name: str, beliefs: Sequence[Belief]) -> None:
        fact = Column("fact", overflow="fold", ratio=1)
        values = (Column(heading, overflow="fold", max_width=12) for heading in ("thinks", "truth"))
        table = Table(
            Column(width=1),
            fact,
            *values,
            box=None,
            padding=(0, 1, 0, 0),
            pad_edge=False,
            expand=True,
            header_style=GREY,
        )
        for standing, about, believed, truth in beliefs:
            mark = Text(standing.value, GREEN if standing is Standing.TRUE else "")
            table.add_row(mark, _Fact(about), Text(believed), Text(truth), style=_STYLES[standing])
        self.fill(f"Beliefs · {name}", table, "✗ false  ? unknown")
