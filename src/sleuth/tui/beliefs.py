"""A character's beliefs beside the truth."""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.text import Text

from sleuth.console.panes import Belief, Standing
from sleuth.tui.pane import Pane
from sleuth.tui.theme import GREEN, GREY, RED

_STYLES = {Standing.FALSE: f"bold {RED}", Standing.UNKNOWN: GREY, Standing.TRUE: ""}
_HEADINGS = ("fact", "thinks", "truth")


class BeliefsPane(Pane):
    _beliefs: Sequence[Belief] = ()

    def show(self, name: str, beliefs: Sequence[Belief]) -> None:
        self._beliefs = beliefs
        self.changed(f"Beliefs · {name}", "✗ false  ? unknown")

    def lay_out(self, width: int) -> list[Text]:
        columns = zip(_HEADINGS, *(belief[1:] for belief in self._beliefs), strict=True)
        fact, *values = (max(map(cell_len, column)) for column in columns)
        values = [min(each, max(2, width // 3 - 3)) for each in values]
        widths = [max(2, min(fact, width - sum(values) - 4)), *values]
        lines = [Text(f"  {row}", GREY) for row in _rows(_HEADINGS, widths)]
        for standing, *cells in self._beliefs:
            for number, row in enumerate(_rows(cells, widths)):
                lines.append(line := Text(f"{' ' if number else standing.value} {row}", _STYLES[standing]))
                line.stylize(GREEN if standing is Standing.TRUE else "not bold", 0, 1)
        return lines


def _rows(cells: Sequence[str], widths: list[int]) -> list[str]:
    """A long fact goes on below, and a long value is cut short."""
    first, *rest = _broken(cells[0], widths[0])
    fitted = (
        set_cell_size(cell, width) if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"
        for cell, width in zip([first, *cells[1:]], widths, strict=True)
    )
    return [" ".join(fitted), *rest]


def _broken(text: str, width: int) -> list[str]:
    """`owner.property[key]` breaks between its parts where it can."""
    if cell_len(text) <= width:
        return [text]
    joint = max(text.rfind(".", 1, width + 1), text.rfind("[", 1, width + 1))
    return (
        [*_broken(text[:joint], width), *_broken(text[joint:], width)]
        if joint > 0
        else chop_cells(text, width)
    )
