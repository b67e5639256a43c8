"""A YAML file as plain dicts, lists and texts, which remembers where each stood.

Every scalar stays text (`no`, `on` and `21:30` too) until the schema gives it a type.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from sleuth.world import limits
from sleuth.world.problems import CONTROL_CHARACTER, Mistake, Problem, Spot, WorldError
from sleuth.world.yaml_slips import QUOTE_IT, malformed, unreadable

Path = tuple[str | int, ...]

_PROSE_KEYS = {"title", "name", "description", "text", "command"}
_HASH_AFTER_TEXT = re.compile(r"( +)#(.?)")
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


class Document:
    """One file's data, and the list that every stage of loading adds its problems to.

    `room` multiplies the limits on its size.
    """

    def __init__(self, file: str, data: bytes, room: int = 1) -> None:
        self.file = file
        self._most_bytes, self._most_nodes = limits.FILE_BYTES * room, limits.YAML_NODES * room
        self.problems: list[Problem] = []
        # What a problem made unreadable. Staying silent about it keeps one slip from becoming ten.
        self.spoilt_entries: set[Path] = set()
        self.lost_names: set[str] = set()
        self._cut_short: set[Path] = set()
        self._nodes: dict[Path, tuple[yaml.Node, yaml.Node]] = {}
        root = self._compose(data)
        self.data: Any = self._read(root, root, ())

    def spot(self, path: Path, offset: int = 0, *, key: bool = False) -> Spot:
        """Where the value at `path` stands (or its key, or a character of it)."""
        found: Path = ()
        for part in path:
            if (*found, part) in self._nodes:
                found = (*found, part)
            elif part != 0:  # an item that stands alone for a list has no index of its own
                break
        key_node, node = self._nodes[found]
        if key or not isinstance(node, yaml.ScalarNode) or not node.value:
            return self._spot_at(key_node.start_mark.index)
        return self._spot_at(self._index_of(node, offset))

    def report(self, path: Path, message: str, fix: str, offset: int = 0, *, key: bool = False) -> None:
        self.problems.append(Problem(self.spot(path, offset, key=key), message, fix))

    @contextmanager
    def at(self, *path: str | int, key: bool = False) -> Iterator[None]:
        """Report a Mistake made inside as a problem at `path`, and carry on after the block."""
        try:
            yield
        except Mistake as mistake:
            spoilt = any(path[:length] in self.spoilt_entries for length in range(2, len(path) + 1))
            cut_short = path in self._cut_short or path[:-1] in self._cut_short
            if not (cut_short or (mistake.unknown and (spoilt or mistake.unknown in self.lost_names))):
                self.report(path, mistake.message, mistake.fix, mistake.offset, key=key)

    def _compose(self, data: bytes) -> yaml.Node:
        top = Spot(self.file, 1, 1)
        if len(data) > self._most_bytes:
            raise WorldError([Problem(top, f"the file is over {self._most_bytes:,} bytes", "shorten it")])
        try:
            loader = yaml.BaseLoader(data)
            self._text: str = loader.buffer.removesuffix("\0")
            first = int(self._text.startswith("\ufeff"))
            self._lines = _LINE_BREAK.split(self._text[first:])
            self._line_starts = [first, *(found.end() for found in _LINE_BREAK.finditer(self._text))]
            root = loader.get_single_node()
        except yaml.reader.ReaderError as error:
            raise WorldError([unreadable(error, self.file, data)]) from None
        except yaml.MarkedYAMLError as error:
            raise WorldError([malformed(error, self.file, self._lines)]) from None
        except RecursionError:
            raise WorldError([Problem(top, "the file is nested too deeply", "flatten it")]) from None
        if root is None:
            start = (
                "start a world with `format: 1`, then `title`, `player`, `places`, `characters`, `actions`"
            )
            raise WorldError([Problem(top, "the file is empty", start)])
        return root

    def _read(self, key: yaml.Node, node: yaml.Node, path: Path) -> Any:
        self._nodes[path] = (key, node)
        if len(self._nodes) > self._most_nodes or len(path) > limits.YAML_DEPTH:
            message = f"the file unfolds to over {self._most_nodes:,} values or {limits.YAML_DEPTH} levels"
            raise WorldError([Problem(self.spot(path, key=True), message, "use fewer aliases")])
        if isinstance(node, yaml.MappingNode):
            return self._read_mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [self._read(item, item, (*path, n)) for n, item in enumerate(self._rejoined(node))]
        self._check_text(node, path)
        return None if node.value in ("", "~", "null") and _is_plain(node) else node.value

    def _read_mapping(self, node: yaml.MappingNode, path: Path) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        previous = None
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or CONTROL_CHARACTER.search(key.value):
                self._complain(key.start_mark.index, "a key must be plain text", QUOTE_IT)
            elif previous is not None and _is_plain(previous) and self._lacks_colon(key, value):
                self._cut_short.update((*path, name) for name in list(entries)[-1:])
                self.spoilt_entries.add(path)
                self._complain(previous.end_mark.index, "a comma inside {...} cut this text short", QUOTE_IT)
                continue
            elif key.value == "<<":
                self._complain(key.start_mark.index, "YAML merge keys are not read", "write the keys out")
            elif key.value in entries:
                first = self.spot((*path, key.value), key=True).line
                message = f"`{key.value}` is already on line {first}"
                self._complain(key.start_mark.index, message, "rename one of them, or merge the two")
            else:
                entries[key.value] = self._read(key, value, (*path, key.value))
            previous = value
        return entries

    def _lacks_colon(self, key: yaml.Node, value: yaml.Node) -> bool:
        return value.value == "" and ":" not in self._text[key.end_mark.index : value.end_mark.index]

    def _rejoined(self, node: yaml.SequenceNode) -> list[yaml.Node]:
        """The items, with `[adjacent(a, b)]` put together again where YAML split it at the comma."""
        items: list[yaml.Node] = []
        for item in node.value:
            last = items[-1] if items and node.flow_style and _is_plain(item) else None
            if last and _is_plain(last) and last.value.count("(") > last.value.count(")"):
                items[-1] = yaml.ScalarNode(
                    last.tag, f"{last.value}, {item.value}", last.start_mark, item.end_mark
                )
            else:
                items.append(item)
        return items

    def _check_text(self, node: yaml.Node, path: Path) -> None:
        """Refuse what YAML would accept but read as something other than the text that was typed."""
        start, end = node.start_mark.index, node.end_mark.index
        is_prose = not _PROSE_KEYS.isdisjoint(path[-2:] if path[:1] == ("properties",) else path[-1:])
        if CONTROL_CHARACTER.search(node.value):
            self._complain(start, "the text holds a control character", "remove the backslash escape")
        elif self._text.startswith("!", start):
            self._complain(
                start, "YAML reads a leading `!` as a tag", f"for negation write `not`; else {QUOTE_IT}"
            )
        elif is_prose and _is_plain(node) and (sign := _HASH_AFTER_TEXT.match(self._text, end)):
            set_apart = len(sign[1]) > 1 or node.value.endswith((".", "!", "?"))
            if sign[2].strip() or not set_apart:
                fix = f"{QUOTE_IT}. For a comment, leave two spaces before `#` and one after"
                self._complain(
                    sign.end(1), "`#` starts a comment, and would cut the text short; quote the text", fix
                )

    def _index_of(self, node: yaml.ScalarNode, offset: int) -> int:
        """The file position of a character of a value, found by walking both past quotes and indentation."""
        index: int = node.start_mark.index
        if node.style in ("|", ">"):
            index = self._text.find("\n", index)
        elif node.style:
            index += 1
        found = index
        for character in "".join(node.value[: offset + 1].split()):
            match = self._text.find(character, index, node.end_mark.index)
            if match >= 0:
                found, index = match, match + 1
        return found

    def _spot_at(self, index: int) -> Spot:
        line = max(1, bisect_right(self._line_starts, index))
        return Spot(self.file, line, max(1, index - self._line_starts[line - 1] + 1), self._lines[line - 1])

    def _complain(self, index: int, message: str, fix: str) -> None:
        self.problems.append(Problem(self._spot_at(index), message, fix))


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style
