"""What a pane or a report shows, before it is known how wide it may be."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sleuth.console.ink import Ink, Part, ink

_GAP = 2
_WORTH_SHOWING, _USUAL_VALUE = 8, 7

# A line, or lines that are laid out once the width is known.
Row = Ink | Callable[[int], list[Ink]]


class Sheet(NamedTuple):
    """The row numbered `anchor` is to be kept in sight. The first `gist` rows get room before all else."""

    title: str
    rows: Sequence[Row]
    note: str = ""
    anchor: int | None = None
    gist: int = 0

    def lines(self, width: int) -> list[Ink]:
        return [line for row in self.rows for line in lines_of(row, width)]


def lines_of(row: Row, width: int) -> list[Ink]:
    return [row] if isinstance(row, Ink) else row(width)


def table(rows: Sequence[Sequence[Part]], indent: int = 0, *, together: int = 1, or_cut: bool = False) -> Row:
    """Aligned columns. Where they are too wide, those after the first `together` go on a line below.

    With `or_cut` the last is cut short or left out, for a click or a wider pane to show.
    """
    cells = [[cell if isinstance(cell, Ink) else ink(cell) for cell in row] for row in rows]
    return partial(_lay_out, cells, indent, together, or_cut)


def _lay_out(cells: list[list[Ink]], indent: int, together: int, or_cut: bool, width: int) -> list[Ink]:
    sizes = [[cell.width for cell in row] for row in cells]
    widths, room, lines = [max(column) for column in zip(*sizes, strict=True)], width - indent, []
    if or_cut and (left := room - sum(widths[:-1]) - len(widths) + 1) >= _WORTH_SHOWING:
        together, widths[-1] = len(widths), min(widths[-1], left)
        cells = [[*row[:-1], row[-1].shortened(left)] for row in cells]
        sizes = [[*row[:-1], min(row[-1], left)] for row in sizes]
    while len(widths) > together and sum(widths) + _GAP * (len(widths) - 1) > room:
        widths.pop()
    gap, kept = _GAP if sum(widths) + _GAP * (len(widths) - 1) <= room else 1, len(widths)
    while or_cut and sum(widths) + kept - 1 > room and max(widths[1:]) > _USUAL_VALUE:
        widths[widths.index(max(widths[1:]), 1)] -= 1
    widths[:1] = [max(1, min(each, room - sum(widths[1:]) - gap * (kept - 1))) for each in widths[:1]]
    for row, size in zip(cells, sizes, strict=True):
        parts: list[Part] = [" " * indent, row[0]]
        used = indent + size[0]
        spare = width - used - sum(1 + each for each in size[1:kept] if each)
        if spare < 0 and any(size[1:kept]):
            lines.append(ink(*parts))
            parts, used, spare = [], 0, width
        column = indent
        for number in range(1, kept):
            column += widths[number - 1] + gap
            if size[number]:
                # A long cell pushes the others along, for as long as they fit.
                padding = max(0, min(column - used - 1, spare))
                parts += [" " * (1 + padding), row[number]]
                used, spare = used + 1 + padding + size[number], spare - padding
        lines.append(ink(*parts))
        lines += [ink(" " * (indent + 4), cell) for cell in row[kept:] if cell and not or_cut]
    return lines
