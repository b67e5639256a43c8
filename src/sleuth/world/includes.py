"""Read a world's file with all that it includes, and lay each over those before it."""

import hashlib
import os
from functools import lru_cache, partial
from pathlib import Path, PurePath

from sleuth.world import limits, schema
from sleuth.world.blame import Blame
from sleuth.world.bundled import libraries
from sleuth.world.dialogue_sheet import SUFFIX, DialogueSheet
from sleuth.world.document import Document
from sleuth.world.merging import Merger
from sleuth.world.problems import CONTROL_CHARACTER, Problem, Spot, WorldError, suggest
from sleuth.world.yaml_file import Node, YamlFile

_SUFFIXES = (".yaml", ".yml", SUFFIX)


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def library_with(*path: str) -> str | None:
    """A library that declares something, for an author who has left it out."""
    for name, file in libraries().items():
        node: Node | None = _library(str(file), read_limited(file)).root
        for part in path:
            node = node.entries.get(part) if node else None
        if node:
            return name
    return None


def assemble(name: str, data: bytes, files: list[Path]) -> Document:
    """Adds each of the author's files to `files` as it comes to it, so that a broken one can be watched."""
    gathering, merger = _Gathering(files), Merger()
    gathering.add(YamlFile(name, data), ())
    *included, own = gathering.in_order
    for file in included:
        merger.lay(file.root, is_own=False)
    merger.lay(own.root, is_own=True)
    problems = [problem for file in gathering.in_order for problem in file.problems] + merger.problems
    assert merger.root
    digest = hashlib.sha256(repr([file.lines for file in gathering.in_order]).encode()).hexdigest()
    return Document(merger.root, problems, Blame(merger.root, merger.touched, gathering.libraries), digest)


class _Gathering:
    """`in_order` has each file once, after all that it includes. `libraries` has what brought each in."""

    def __init__(self, files: list[Path]) -> None:
        self.in_order: list[YamlFile] = []
        self.libraries: dict[str, Spot] = {}
        self._files, self._met = files, set[Path]()

    def add(self, file: YamlFile, through: tuple[Path, ...]) -> None:
        _check_format(file.root)
        through = (*through, Path(os.path.realpath(file.file)))
        self._met.add(through[-1])
        for named in file.root.listed("include"):
            path, is_library = self._find(named)
            if (real := Path(os.path.realpath(path))) in through:
                raise _refusal(
                    named, f"`{named.value}` leads back to this file", "remove one of the includes"
                )
            if real in self._met:
                continue
            if len(self._met) > limits.INCLUDES:
                raise _refusal(named, f"a world can include at most {limits.INCLUDES} files", "join some")
            if is_library:
                self.libraries[str(path)] = self.libraries.get(file.file, named.spot())
            else:
                self._files.append(path)
            self.add(self._read(named, path, is_library=is_library), through)
        self.in_order.append(file)

    def _find(self, named: Node) -> tuple[Path, bool]:
        if not isinstance(written := named.value, str) or CONTROL_CHARACTER.search(written):
            raise _refusal(named, "`include` lists names", "write it like `include: [mystery, rooms.yaml]`")
        if not written.lower().endswith(_SUFFIXES):
            if written not in libraries():
                own = "a file of your own ends in `.yaml`, and a sheet in `.csv`"
                fix = f"the libraries are {', '.join(libraries())}; {own}"
                fix = f"write `[{written}]`" if "," in written else suggest(written, libraries(), fix)
                raise _refusal(named, f"there is no library called `{written}`", fix)
            return libraries()[written], True
        if PurePath(written).anchor:
            raise _refusal(
                named, "this path would hold only on this machine", "give it from this file's folder"
            )
        return Path(named.file.file).parent / written, False

    def _read(self, named: Node, path: Path, *, is_library: bool) -> YamlFile:
        is_sheet = path.suffix.lower() == SUFFIX
        try:
            if not path.is_file():
                fix = f"for the library, leave out `{path.suffix}`" if path.stem in libraries() else ""
                beside = (each.name for each in path.parent.glob(f"*{SUFFIX}" if is_sheet else "*.y*ml"))
                fix = fix or suggest(path.name, beside, "give the path from this file's folder")
                raise _refusal(named, f"there is no file called `{named.value}`", fix)
            file = (_library if is_library else DialogueSheet if is_sheet else YamlFile)(
                str(path), read_limited(path)
            )
        except OSError as error:
            raise _refusal(named, f"this can't be read: {error.strerror}", "check the file") from None
        if not isinstance(file.root.value, dict):
            raise _refusal(file.root, "the file must hold `key: value` entries", "write it like a world")
        return file


_library = lru_cache(maxsize=16)(partial(YamlFile, is_sound=True))


def _check_format(root: Node) -> None:
    stated = root.entries["format"].value if "format" in root.entries else None
    if isinstance(stated, str) and stated.isdecimal() and stated.lstrip("0") not in ("", str(schema.FORMAT)):
        message = f"this world is in format {stated}, and needs a newer sleuth"
        raise _refusal(
            root.entries["format"], message, f"upgrade sleuth; this one reads format {schema.FORMAT}"
        )


def _refusal(node: Node, message: str, fix: str) -> WorldError:
    return WorldError([Problem(node.spot(), message, fix)])
