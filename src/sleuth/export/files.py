"""Pick a format by its extension, and write a file whole or not at all."""

import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from sleuth.errors import SleuthError
from sleuth.export.dot import write_dot
from sleuth.export.html import write_html
from sleuth.export.telling import Telling
from sleuth.export.twee import write_twee
from sleuth.graph.expansion import DEFAULT_STATES


class Format(NamedTuple):
    """`default_states` is lower for a format whose writer needs memory for each state."""

    write: Callable[[Telling], Iterator[str]]
    default_states: int = DEFAULT_STATES


_TWINE_STATES = 1_000_000

FORMATS = {
    ".dot": Format(write_dot),
    ".twee": Format(write_twee, _TWINE_STATES),
    ".html": Format(write_html, _TWINE_STATES),
}


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise SleuthError(f"{path}: the extension picks the format, and must be one of {', '.join(FORMATS)}")
    return FORMATS[suffix]


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` only once the block has run to its end."""
    final = path.resolve()
    draft = final.with_name(f".sleuth-{uuid.uuid4().hex}.part")
    try:
        if final.is_dir():
            raise SleuthError(f"{path}: this is a folder; name a file")
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            yield file
        with suppress(FileNotFoundError):
            shutil.copymode(final, draft)
        draft.replace(final)
    except OSError as error:
        raise SleuthError(f"{path}: can't be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
