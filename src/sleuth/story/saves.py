"""A game as a YAML file that people can read: its world, its seed and every command tried."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import yaml
from pydantic import Field, ValidationError, model_validator

from sleuth.errors import SleuthError
from sleuth.files import replacing
from sleuth.story.commands import Command, Intervention
from sleuth.story.skein import Knot, Skein
from sleuth.world.bundled import named_world, world_name
from sleuth.world.document import Document
from sleuth.world.problems import WorldError, printable, suggest
from sleuth.world.schema import Section
from sleuth.world.yaml_file import YamlFile

FORMAT = 1
SUFFIX = ".save"

# A save is read with the limits of a world file raised this many times, so a very long game still opens.
_ROOM = 50


class Save(NamedTuple):
    """`knot` is where the game stood. With a `pause`, it opens after so many beats of the last turn."""

    world: Path
    title: str
    seed: int
    case: dict[str, str]
    skein: Skein
    knot: Knot
    pause: int | None = None


class _Entry(Section):
    do: Annotated[str, Field(min_length=1)] | None = None
    intervene: Intervention | None = None
    note: Annotated[str, Field(min_length=1)] | None = None
    arguments: dict[str, str] = Field(default={}, alias="with")

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if [self.do, self.intervene, self.note].count(None) != 2:
            raise ValueError("a command has one of `do`, `intervene` and `note`")
        return self


class _Branch(Section):
    after: int
    commands: list[_Entry] = Field(default=[])


class _SaveFile(Section):
    format: int
    world: str
    title: str = ""
    seed: int
    case: dict[str, str] = Field(default={})
    pause: Annotated[int, Field(ge=1)] | None = None
    commands: list[_Entry] = Field(default=[])
    branches: list[_Branch] = Field(default=[])


def write_save(path: Path, save: Save, summary: str) -> None:
    """`summary` is a comment on the first line, which `summary_of` reads without parsing the rest."""
    head, knot = _head(path, save.world, save.title, save.seed, tuple(save.case.items())), save.knot
    lines = [f"# {' '.join(summary.split())}\n", head, f"pause: {save.pause}\n" if save.pause else ""]
    numbers: dict[Knot, int] = {}
    entries = 0

    def add(line: list[Knot], indent: str) -> None:
        nonlocal entries
        lines.append(f"{indent}commands:\n")
        for each in line:
            entries += each.command is not None
            numbers[each] = entries
            entries += len(each.remarks)
            lines.extend(f"{indent}- {_entry(entry)}" for entry in (each.command, *each.remarks) if entry)

    add(knot.line(), "")
    lines += ["branches:\n"] if len(numbers) < len(save.skein.knots) else []
    # Of the children of one knot, the one to go forward to comes first.
    for first in [knot.onward, *save.skein.knots]:
        if first and first.parent and first not in numbers:
            branch = [first]
            while onward := branch[-1].onward:
                branch.append(onward)
            lines.append(f"- after: {numbers[first.parent]}\n")
            add(branch, "  ")
    with replacing(path) as file:
        file.write("".join(lines))


def summary_of(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        first = file.readline(200)
    return printable(first[1:].strip()) if first.startswith("#") else ""


def has_notes(path: Path) -> bool:
    return b"- {note: " in path.read_bytes()


def read_save(path: Path) -> Save:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SleuthError(printable(f"{path}: can't be read: {error.strerror}")) from None
    parsed, skein = YamlFile(str(path), data, room=_ROOM), Skein()
    document = Document(parsed.root, parsed.problems)
    file, knots = _fitted(document), [skein.start]

    def add(knot: Knot, entries: list[_Entry]) -> Knot:
        for entry in entries:
            command = Command(entry.do or str(entry.intervene), tuple(entry.arguments.items()), not entry.do)
            if entry.note is not None or entry.intervene is Intervention.EVAL:
                knot.remarks.append(command if entry.note is None else entry.note)
            else:
                onward, parent, knot = knot.onward, knot, skein.grow(knot, command)
                parent.onward = onward or knot
            knots.append(knot)
        return knot

    last = add(skein.start, file.commands)
    for number, branch in enumerate(file.branches):
        if not 0 <= branch.after < len(knots):
            fix = f"write a number from 0 to {len(knots) - 1}"
            document.report(("branches", number, "after"), "no command above has this number", fix)
            raise WorldError(document.problems)
        add(knots[branch.after], branch.commands)
    return Save(named_world(file.world, path), file.title, file.seed, file.case, skein, last, file.pause)


def _fitted(document: Document) -> _SaveFile:
    stated = document.data.get("format") if isinstance(document.data, dict) else None
    if isinstance(stated, str) and stated.isdecimal() and stated != str(FORMAT):
        document.report(
            ("format",), f"this save is in format {stated}, and needs a newer sleuth", "upgrade sleuth"
        )
    elif not isinstance(document.data, dict) or "seed" not in document.data:
        document.report((), "this is not a saved game, for it has no `seed`", "name a file made by `save`")
    else:
        try:
            file = _SaveFile.model_validate(document.data)
            if not document.problems:
                return file
        except ValidationError as error:
            for detail in error.errors():
                name, unknown = str(detail["loc"][-1]), detail["type"] == "extra_forbidden"
                keys = [*_SaveFile.model_fields, "do", "with", "intervene", "note", "after"]
                message = (
                    f"`{name}` is not a key of a save"
                    if unknown
                    else detail["msg"].removeprefix("Value error, ")
                )
                message = f"`{name}` is missing" if detail["type"] == "missing" else message
                fix = suggest(name, keys, "remove it") if unknown else "correct or remove this line"
                document.report(detail["loc"], message, fix, key=unknown)
    raise WorldError(document.problems)


@lru_cache(maxsize=1)
def _head(path: Path, world: Path, title: str, seed: int, case: tuple[tuple[str, str], ...]) -> str:
    """The same for every autosave of a game."""
    head = {"format": FORMAT, "world": world_name(world, path), "title": title, "seed": seed}
    return _dumped(head, flow=False) + (f"case: {_dumped(dict(case), flow=True)}" if case else "")


@lru_cache(maxsize=4096)
def _entry(entry: str | Command) -> str:
    if isinstance(entry, str):
        return _dumped({"note": entry}, flow=True)
    arguments = {"with": dict(entry.arguments)} if entry.arguments else {}
    return _dumped({"intervene" if entry.intervenes else "do": entry.name, **arguments}, flow=True)


def _dumped(data: dict[str, Any], *, flow: bool) -> str:
    return yaml.safe_dump(data, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=1 << 30)
