"""The worlds that ship with sleuth."""

import os
from pathlib import Path

_FIRST = "lodge"


def bundled_worlds() -> dict[str, Path]:
    """Each bundled world's file by name, the one to start with first."""
    files = sorted(_folder().glob("*.yaml"), key=lambda file: (file.stem != _FIRST, file.stem))
    return {file.stem: file for file in files}


def libraries() -> dict[str, Path]:
    return {file.stem: file for file in sorted((_folder() / "lib").glob("*.yaml"))}


def starter() -> Path:
    """What `sleuth new` copies."""
    return _folder() / "new" / "starter.yaml"


def bundled_name(file: Path) -> str | None:
    bundled = bundled_worlds().get(file.stem)
    return file.stem if bundled and bundled.resolve() == file.resolve() else None


def world_name(world: Path, named_in: Path) -> str:
    """A world in or just above the file's folder is named from there, so the two can be sent together."""
    file, folder = world.absolute(), named_in.absolute().parent
    if name := bundled_name(file):
        return name
    if file.is_relative_to(folder):
        return f"./{file.relative_to(folder).as_posix()}"
    return f"../{file.name}" if file.parent == folder.parent else str(file)


def named_world(name: str, named_in: Path) -> Path:
    return bundled_worlds().get(name) or Path(os.path.normpath(named_in.parent / name))


def _folder() -> Path:
    # A wheel carries them inside the package; a checkout keeps them at its top.
    package = Path(__file__).parents[1]
    return package / "worlds" if (package / "worlds").is_dir() else package.parents[1] / "worlds"
