"""Write a file whole or not at all."""

import io
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from sleuth.errors import SleuthError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with replacing_bytes(path) as file, io.TextIOWrapper(file, encoding="utf-8", newline="\n") as text:
        yield text


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once the block has run to its end."""
    final = path.resolve()
    draft = final.with_name(f".sleuth-{uuid.uuid4().hex}.part")
    try:
        if final.is_dir():
            raise SleuthError(f"{path}: this is a folder; name a file")
        with draft.open("xb") as file:
            yield file
        with suppress(FileNotFoundError):
            shutil.copymode(final, draft)
        draft.replace(final)
    except OSError as error:
        raise SleuthError(f"{path}: can't be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
