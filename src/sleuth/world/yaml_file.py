"""One YAML file as a tree of mappings, lists and texts, each of which knows where it stood.

Every scalar stays text (`no`, `on` and `21:30` too) until the schema gives it a type.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

import yaml

from sleuth.world import limits
from sleuth.world.problems import CONTROL_CHARACTER, Problem, Spot, WorldError
from sleuth.world.yaml_slips import QUOTE_IT, malformed, unreadable

Path = tuple[str | int, ...]

_TOLD = {"text", "description"}
_TOLD_IN: dict[str | int, set[str]] = {
    "quips": {"note", "retold"},
    "clues": {"note", "retold"},
    "conditions": {"unmet"},
    "actions": {"news"},
    "perception": {"unseen", "remark"},
}
_WITHIN = {"outcomes", "task", "taken", "refused"}
_LABELS = {"title", "name", "command"}
# How many steps of a path lead to an entry, where that is not a section and a name.
_ENTRY_DEPTH: dict[str | int, int] = {"properties": 3, "perception": 1, "cast": 1}
# Ten times as fast, but it explains a slip less well.
_QUICK = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_HASH_AFTER_TEXT = re.compile(r"( +)#(.?)")
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


@dataclass(frozen=True)
class Node:
    """A value with its key. A list's item is its own key. A comma may have `cut_short` some of its keys."""

    value: "dict[str, Node] | list[Node] | str | None"
    file: "YamlFile"
    key: yaml.Node
    written: yaml.Node
    cut_short: tuple[str, ...] = ()

    def spot(self, offset: int = 0, *, key: bool = False) -> Spot:
        """Where the value stands, or its key, or a character of it."""
        if key or not isinstance(self.written, yaml.ScalarNode) or not self.written.value:
            return self.file.spot_at(self.key.start_mark.index)
        return self.file.spot_at(self.file.index_of(self.written, offset))

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        """Where a list is expected, one item may stand alone."""
        return self.value if isinstance(self.value, list) else [] if self.value is None else [self]

    def listed(self, key: str) -> "list[Node]":
        return self.entries[key].items if key in self.entries else []


class YamlFile:
    """`room` multiplies the limits on its size. `problems` are those that let reading go on.

    One that `is_sound` ships with sleuth.
    """

    def __init__(self, file: str, data: bytes, room: int = 1, *, is_sound: bool = False) -> None:
        self.file, self._is_sound = file, is_sound
        self._most_bytes, self._most_nodes = limits.FILE_BYTES * room, limits.YAML_NODES * room
        self.problems: list[Problem] = []
        self._count = 0
        root = self._compose(data)
        self.root = self._read(root, root, ())

    def _compose(self, data: bytes) -> yaml.Node:
        top = Spot(self.file, 1, 1)
        if len(data) > self._most_bytes:
            raise WorldError([Problem(top, f"the file is over {self._most_bytes:,} bytes", "shorten it")])
        try:
            loader = yaml.BaseLoader(data)
            self._text: str = loader.buffer.removesuffix("\0")
            first = int(self._text.startswith("\ufeff"))
            self.lines = _LINE_BREAK.split(self._text[first:])
            self._line_starts = [first, *(found.end() for found in _LINE_BREAK.finditer(self._text))]
            root = self._parse(loader)
        except yaml.reader.ReaderError as error:
            raise WorldError([unreadable(error, self.file, data)]) from None
        except yaml.MarkedYAMLError as error:
            raise WorldError([malformed(error, self.file, self.lines)]) from None
        except RecursionError:
            raise WorldError([Problem(top, "the file is nested too deeply", "flatten it")]) from None
        if root is None:
            start = (
                "start a world with `format: 1`, then `title`, `player`, `places`, `characters`, `actions`"
            )
            raise WorldError([Problem(top, "the file is empty", start)])
        return root

    def _parse(self, loader: yaml.BaseLoader) -> yaml.Node | None:
        root: yaml.Node | None = (
            yaml.compose(self._text, _QUICK) if self._is_sound else loader.get_single_node()
        )
        return root

    def _is_blank(self, node: yaml.Node) -> bool:
        return node.value in ("", "~", "null") and _is_plain(node)

    def _read(self, key: yaml.Node, node: yaml.Node, path: Path) -> Node:
        self._count += 1
        if self._count > self._most_nodes or len(path) > limits.YAML_DEPTH:
            message = f"the file unfolds to over {self._most_nodes:,} values or {limits.YAML_DEPTH} levels"
            raise WorldError([Problem(self.spot_at(key.start_mark.index), message, "use fewer aliases")])
        if isinstance(node, yaml.MappingNode):
            return self._read_mapping(key, node, path)
        if isinstance(node, yaml.SequenceNode):
            self._check_variants(node, path)
            items = [self._read(item, item, (*path, n)) for n, item in enumerate(self._rejoined(node))]
            return Node(items, self, key, node)
        self._check_text(node, path)
        return Node(None if self._is_blank(node) else node.value, self, key, node)

    def _read_mapping(self, own_key: yaml.Node, node: yaml.MappingNode, path: Path) -> Node:
        entries: dict[str, Node] = {}
        previous, cut_short = None, []
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or CONTROL_CHARACTER.search(key.value):
                self._complain(key.start_mark.index, "a key must be plain text", QUOTE_IT)
            elif previous is not None and _is_plain(previous) and self._lacks_colon(key, value):
                cut_short += list(entries)[-1:]
                self._complain(previous.end_mark.index, "a comma inside {...} cut this text short", QUOTE_IT)
                continue
            elif key.value == "<<":
                self._complain(key.start_mark.index, "YAML merge keys are not read", "write the keys out")
            elif key.value in entries:
                message = f"`{key.value}` is already on line {entries[key.value].spot(key=True).line}"
                self._complain(key.start_mark.index, message, "rename one of them, or merge the two")
            else:
                entries[key.value] = self._read(key, value, (*path, key.value))
            previous = value
        return Node(entries, self, own_key, node, tuple(cut_short))

    def _check_variants(self, node: yaml.SequenceNode, path: Path) -> None:
        if node.flow_style and _is_told(path) and any(map(_is_plain, node.value)):
            fix = f"{QUOTE_IT}; for variants, quote each or give each a line that starts with `- `"
            self._complain(node.start_mark.index, "YAML reads this text as a list, cut at each comma", fix)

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
        is_prose = _is_told(path) or not _LABELS.isdisjoint(path[-1:])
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

    def index_of(self, node: yaml.ScalarNode, offset: int) -> int:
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

    def spot_at(self, index: int) -> Spot:
        line = max(1, bisect_right(self._line_starts, index))
        return Spot(self.file, line, max(1, index - self._line_starts[line - 1] + 1), self.lines[line - 1])

    def _complain(self, index: int, message: str, fix: str) -> None:
        self.problems.append(Problem(self.spot_at(index), message, fix))


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _is_told(path: Path) -> bool:
    """The value is a text, or a part of one. A name that the author chose is not taken for a key."""
    if not path:
        return False
    if path[:3:2] == ("scenes", "choices"):
        return len(path) == 4 or _is_told(("actions", *path[3:]))
    keys = [
        part for part in path[_ENTRY_DEPTH.get(path[0], 2) :] if isinstance(part, str) and part not in _WITHIN
    ]
    return (keys or path)[0] in _TOLD | _TOLD_IN.get(path[0], set())
