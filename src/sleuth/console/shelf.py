"""Where one world's saves and autosaves are kept."""

import hashlib
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

from sleuth.errors import SleuthError
from sleuth.story.saves import SUFFIX, has_notes, summary_of
from sleuth.world.bundled import bundled_name
from sleuth.world.model import World

FINISHED = "finished"

_AUTOSAVE = "autosave-"
_AUTOSAVES_KEPT = 100


def data_folder() -> Path:
    return Path(os.environ.get("SLEUTH_DATA_DIR") or platformdirs.user_data_dir("sleuth"))


def with_suffix(typed: str, suffix: str) -> Path:
    """A file that we write always has our suffix, so a slip can't overwrite a world."""
    name = typed.strip("\"'")
    return Path(os.path.expanduser(name if name.lower().endswith(suffix) else name + suffix))  # noqa: PTH111


class Shelf:
    """Each game has an autosave of its own, so starting another, or two at once, loses none."""

    def __init__(self, world: World) -> None:
        file = world.files[0].resolve()
        name = bundled_name(file) or f"{file.stem}-{hashlib.sha256(bytes(file)).hexdigest()[:8]}"
        self.folder = data_folder() / "saves" / name
        self.autosave = (
            self.folder / f"{_AUTOSAVE}{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}{SUFFIX}"
        )

    def path(self, typed: str) -> Path:
        """A bare name is on the shelf. With a folder or the suffix, it is a file like any other."""
        path = with_suffix(typed, SUFFIX)
        return self.folder / path if path.name == typed.strip("\"'") + SUFFIX else path

    def existing(self, typed: str) -> Path:
        if not os.path.exists(path := self.path(typed)):  # noqa: PTH110
            raise SleuthError(f"There is no save called `{typed}`; `saves` lists them.")
        return path

    def unused(self, name: str) -> Path:
        paths = (self.path(f"{name}-{number}" if number > 1 else name) for number in range(1, 1 << 30))
        return next(each for each in paths if not each.exists())

    def saves(self, *, automatic: bool) -> list[Path]:
        """Latest first, without this game's own autosave."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            if path.name.startswith(_AUTOSAVE) == automatic and path != self.autosave:
                with suppress(OSError):  # another game may be tidying
                    found.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(found, reverse=True)]

    def unfinished(self) -> Path | None:
        """The last game played, unless it came to an end."""
        latest = self.saves(automatic=True)[:1]
        return latest[0] if latest and not summary_of(latest[0]).startswith(FINISHED) else None

    def prepare(self) -> None:
        """Make the folder, and clear out old autosaves that hold no notes."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            for path in self.saves(automatic=True)[_AUTOSAVES_KEPT:]:
                if not has_notes(path):
                    path.unlink(missing_ok=True)
        except OSError as error:
            raise SleuthError(f"{self.folder}: can't be written: {error.strerror}") from None
