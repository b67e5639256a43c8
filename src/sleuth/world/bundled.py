"""The worlds that ship with sleuth."""

import os
from pathlib import Path

_FIRST = "lodge"
# The folder of saves lies deeper than this in a home, which is no project.
_PROJECT_DEPTH = 4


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
    """A world in the same project as another file is named from there, so the two can be moved together."""
    file, folder = Path(os.path.abspath(world)), Path(os.path.abspath(named_in)).parent  # noqa: PTH100
    if name := bundled_name(file):
        return name
    for up, project in enumerate([folder, *folder.parents[:-1]][:_PROJECT_DEPTH]):
        if file.is_relative_to(project):
            return f"{'../' * up or './'}{file.relative_to(project).as_posix()}"
    return str(file)


def named_world(name: str, named_in: Path) -> Path:
    return bundled_worlds().get(name) or Path(os.path.normpath(named_in.parent / name))


def _folder() -> Path:
    # A wheel carries them inside the package; a checkout keeps them at its top.
    package = Path(__file__).parents[1]
    return package / "worlds" if (package / "worlds").is_dir() else package.parents[1] / "worlds"
