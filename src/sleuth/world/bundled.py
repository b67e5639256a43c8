"""The worlds that ship with sleuth."""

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


def _folder() -> Path:
    # A wheel carries them inside the package; a checkout keeps them at its top.
    package = Path(__file__).parents[1]
    return package / "worlds" if (package / "worlds").is_dir() else package.parents[1] / "worlds"
