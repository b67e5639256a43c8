"""A writer's spreadsheet of dialogue, saved as CSV. It reads as if its rows stood under `dialogue`."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import yaml

from sleuth.world.problems import CONTROL_CHARACTER, Problem, WorldError, suggest
from sleuth.world.yaml_file import Path, YamlFile

SUFFIX = ".csv"

_COLUMNS = {
    "cue": "cue",
    "text": "text",
    "line": "text",
    "by": "by",
    "speaker": "by",
    "character": "by",
    "to": "to",
    "listener": "to",
}
_COLUMNS |= {each: each for each in ("emotion", "level", "when", "stirs", "do")}
_COLUMNS |= dict.fromkeys(("notes", "note", "comments", "comment", "remarks", "id"), "")
_PREAMBLE = re.compile("\ufeff?(sep=.\r?\n)?")
_STIRRING = re.compile(r"\s*(?:(\w+)(?:\s*:\s*|\s+))??([^\W\d]+)\s*:?\s*([-+\u2212]?\s*\d+)\s*")


class DialogueSheet(YamlFile):
    def _parse(self, loader: yaml.BaseLoader) -> yaml.Node:
        rows = (row for row in self._rows() if any(cell.value for cell in row))
        if (header := next(rows, None)) is None:
            raise WorldError(
                [
                    Problem(
                        self.spot_at(0),
                        "the sheet is empty",
                        "start it with the row `cue,by,emotion,level,text`",
                    )
                ]
            )
        columns, cues = self._columns(header), dict[str, tuple[yaml.Node, list[yaml.Node]]]()
        above: dict[str, yaml.ScalarNode] = {}
        for row in rows:
            cells = {name: cell for name, cell in zip(columns, row, strict=False) if name and cell.value}
            if stray := [
                cell for n, cell in enumerate(row) if cell.value and not (header[n:] and header[n].value)
            ]:
                self._complain(
                    stray[0].start_mark.index,
                    "this cell has no heading",
                    "name its column, or put quotes round a text with a comma in it",
                )
            elif cells.keys() == {"text"} and above:
                # It is another wording of the line above.
                cues[above["cue"].value][1].append(self._line(row[0], above | cells))
            elif "cue" in cells and "text" in cells:
                above = cells
                cues.setdefault(cells["cue"].value, (cells["cue"], []))[1].append(self._line(row[0], cells))
            elif cells:
                missing = "text" if "cue" in cells else "cue"
                self._complain(
                    row[0].start_mark.index, f"this row has no `{missing}`", "fill it in, or clear the row"
                )
        if self.problems:
            raise WorldError(self.problems)
        listed = [
            (cue, yaml.SequenceNode("", lines, cue.start_mark, cue.end_mark)) for cue, lines in cues.values()
        ]
        return _mapping(header[0], [(_like(header[0], "dialogue"), _mapping(header[0], listed))])

    def _rows(self) -> Iterator[list[yaml.ScalarNode]]:
        """Each cell with where it stands. A heading holds neither sign, so the first tells them apart."""
        start = first = next(_PREAMBLE.finditer(self._text)).end()
        sign = next(iter(re.findall("[,;\t]", self._text)), ",")
        stream = io.StringIO(self._text[start:], newline="")
        try:
            for row in csv.reader(
                iter(stream.readline, ""), delimiter=sign, strict=True, skipinitialspace=sign != "\t"
            ):
                index, cells = start, []
                for cell in row:
                    while sign != "\t" and self._text.startswith(" ", index):
                        index += 1
                    end = index + len(cell) + (2 + cell.count('"')) * self._text.startswith('"', index)
                    cells.append(
                        yaml.ScalarNode("", cell.replace("\r\n", "\n").strip(), _mark(index), _mark(end))
                    )
                    index = end + 1
                yield cells
                start = first + stream.tell()
        except csv.Error as error:
            fix = 'put quotes round the whole cell, and write each quote within it as `""`'
            raise WorldError(
                [Problem(self.spot_at(start), f"this row can't be read: {error}", fix)]
            ) from None

    def _columns(self, header: list[yaml.ScalarNode]) -> list[str]:
        columns, before = list[str](), len(self.problems)
        for cell in header:
            column = _COLUMNS.get(cell.value.lower(), "")
            if cell.value and cell.value.lower() not in _COLUMNS:
                fix = suggest(cell.value, _COLUMNS, "call it `notes` to have it ignored")
                self._complain(
                    cell.start_mark.index, f"`{cell.value}` is not a column of a dialogue sheet", fix
                )
            elif column and column in columns:
                self._complain(
                    cell.start_mark.index, f"the sheet already has the column `{column}`", "keep one"
                )
            columns.append(column)
        for each in ("cue", "text") if len(self.problems) == before else ():
            if each not in columns:
                self._complain(
                    header[0].start_mark.index, f"the sheet has no `{each}` column", "add one to this row"
                )
        if self.problems:
            raise WorldError(self.problems)
        return columns

    def _line(self, at: yaml.Node, cells: dict[str, yaml.ScalarNode]) -> yaml.Node:
        return _mapping(
            at, [(_like(it, name), self._value(name, it)) for name, it in cells.items() if name != "cue"]
        )

    def _value(self, column: str, cell: yaml.ScalarNode) -> yaml.Node:
        parts = [each.strip() for each in re.split("[,;\n]", cell.value) if each.strip()]
        if column in ("by", "to"):
            return yaml.SequenceNode(
                "", [_like(cell, each) for each in parts], cell.start_mark, cell.end_mark
            )
        if column != "stirs":
            return cell
        sides: dict[str, list[tuple[yaml.Node, yaml.Node]]] = {}
        side = "target"
        for part in parts:
            if found := _STIRRING.fullmatch(part):
                side = {"speaker": "actor", "listener": "target"}.get(named := found[1] or side, named)
                amount = found[3].replace("\N{MINUS SIGN}", "-").replace(" ", "")
                sides.setdefault(side, []).append((_like(cell, found[2]), _like(cell, amount)))
            else:
                fix = "write it like `anger +20, joy -10` or `listener fear +20, speaker joy +10`"
                self._complain(cell.start_mark.index, f"`{part}` is not an emotion and an amount", fix)
        return _mapping(cell, [(_like(cell, name), _mapping(cell, each)) for name, each in sides.items()])

    def _is_blank(self, node: yaml.Node) -> bool:
        return False

    def _check_text(self, node: yaml.Node, path: Path) -> None:
        if CONTROL_CHARACTER.search(node.value):
            self._complain(node.start_mark.index, "the cell holds a control character", "remove it")


def _mark(index: int) -> yaml.Mark:
    return yaml.Mark("", index, 0, 0, None, 0)


def _like(cell: yaml.Node, text: str) -> yaml.ScalarNode:
    return yaml.ScalarNode("", text, cell.start_mark, cell.end_mark)


def _mapping(at: yaml.Node, entries: Sequence[tuple[yaml.Node, yaml.Node]]) -> yaml.Node:
    return yaml.MappingNode("", list(entries), at.start_mark, at.end_mark)
