"""A library is sound by itself, so a problem inside one is reported at the author's line that caused it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from sleuth.world.problems import Problem, Spot
from sleuth.world.yaml_file import Node, Path

_DECLARING = ("places", "characters", "things", "roles", "topics", "properties")


class Blame:
    """`touched` is what was removed or overridden. `libraries` has the `include` that brought in each."""

    def __init__(self, root: Node, touched: Mapping[Path, Node], libraries: Mapping[str, Spot]) -> None:
        self._root, self._touched, self._libraries = root, touched, libraries
        self._blamed: set[Spot] = set()

    def clearest(self, problems: list[Problem]) -> list[Problem]:
        """An `include` is blamed only for want of anything better."""
        unplaced = self._blamed.intersection(self._libraries.values())
        return [each for each in problems if each.spot not in unplaced] or problems

    def is_librarys(self, node: Node) -> bool:
        return node.file.file in self._libraries

    def override(self, path: Path) -> Node | None:
        return self._touched.get(path)

    def placed(self, path: Path, problem: Problem) -> Problem | None:
        """None for a further consequence of a line that has been blamed already."""
        if problem.spot.file not in self._libraries:
            return problem
        spot = next(self._suspects(path, problem), self._libraries[problem.spot.file])
        if spot in self._blamed:
            return None
        self._blamed.add(spot)
        entry, where = (
            ".".join(map(str, _entry(path))),
            f"{PurePath(problem.spot.file).name}:{problem.spot.line}",
        )
        fix = f"change this line, or else override or remove `{entry}` too"
        return Problem(spot, f"this breaks the library's `{entry}` ({where}): {problem.message}", fix)

    def _suspects(self, path: Path, problem: Problem) -> Iterator[Spot]:
        """The likeliest first: a change to what the message names, to the entry, or to what its line uses."""
        changes = [
            (_entry(each), node.spot())
            for each, node in reversed(list(self._touched.items()))
            if not self.is_librarys(node) and (each[-1] == "with" or not node.entries)
        ]
        named = re.findall(r"`\$?([\w ]+)`", problem.message)[::-1]
        yield from (spot for name in named for entry, spot in changes if entry[-1] == name)
        yield from (spot for entry, spot in changes if entry == _entry(path))
        for section in _DECLARING:
            yield from self._declarations(self._root.entries.get(section), named)
        used = re.findall(r"\w+", f"{problem.spot.source} {problem.fix}")
        yield from (spot for entry, spot in changes if entry[-1] in used)

    def _declarations(self, node: Node | None, names: list[str]) -> Iterator[Spot]:
        for name, each in node.entries.items() if node else ():
            if name in names and not self.is_librarys(each):
                yield each.spot(key=True)
            yield from self._declarations(each, names)
        for word in node.listed("type") if node else ():
            if word.value in names and not self.is_librarys(word):
                yield word.spot()


def _entry(path: Path) -> Path:
    """The part of a path that names an action, a want, a property or the like."""
    depth = 4 if path[:3:2] == ("roles", "wants") else 3 if path[:1] == ("properties",) else 2
    return path[:depth] or ("",)
