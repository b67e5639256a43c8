"""A tree of YAML as plain data, and the list that every stage of loading adds its problems to."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sleuth.world.blame import Blame
from sleuth.world.problems import Mistake, Problem, Spot, WorldError
from sleuth.world.yaml_file import Node, Path

# The depth of calls at which there is room again, after too deep a nest.
_ROOM_TO_REPORT = 200


class Document:
    def __init__(
        self, root: Node, problems: list[Problem], blame: Blame | None = None, digest: str = ""
    ) -> None:
        self.digest = digest
        self._root, self.problems, self._blame = root, problems, blame or Blame(root, {}, {})
        # What a problem made unreadable. Staying silent about it keeps one slip from becoming ten.
        self.spoilt_entries: set[Path] = set()
        self.lost_names: set[str] = set()
        self._cut_short: set[Path] = set()
        self.data: Any = self._plain(root, ())

    def node(self, path: Path) -> Node:
        """As much of a path as exists. A short form, such as one item for a list, lacks some steps."""
        node = self._root
        for part in path:
            if isinstance(node.value, list) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
            elif isinstance(part, str) and part in node.entries:
                node = node.entries[part]
            elif isinstance(node.value, dict) and part != 0:
                break
        return node

    def spot(self, path: Path, offset: int = 0, *, key: bool = False) -> Spot:
        return self.node(path).spot(offset, key=key)

    def entry_spot(self, path: Path) -> Spot:
        """An included entry that was overridden is placed where that was done."""
        return (self._blame.override(path) or self.node(path)).spot(key=True)

    def refusal(self) -> WorldError:
        return WorldError(self._blame.clearest(self.problems))

    def is_librarys(self, path: Path) -> bool:
        return self._blame.is_librarys(self.node(path))

    def report(self, path: Path, message: str, fix: str, offset: int = 0, *, key: bool = False) -> None:
        self.add(path, Problem(self.spot(path, offset, key=key), message, fix))

    def add(self, path: Path, problem: Problem) -> None:
        if placed := self._blame.placed(path, problem):
            self.problems.append(placed)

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
        except RecursionError:
            if len(inspect.stack(0)) > _ROOM_TO_REPORT:
                raise
            self.report(path, "this unfolds too deeply", "nest fewer named conditions and effects", key=key)

    def _plain(self, node: Node, path: Path) -> Any:
        if node.cut_short:
            self.spoilt_entries.add(path)
            self._cut_short.update((*path, name) for name in node.cut_short)
        if isinstance(node.value, dict):
            return {name: self._plain(each, (*path, name)) for name, each in node.value.items()}
        if isinstance(node.value, list):
            return [self._plain(each, (*path, n)) for n, each in enumerate(node.value)]
        return node.value
