"""Notice when a world's files are saved."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# An editor may write a file in several goes. It counts as saved once it has been still for this long.
_SETTLE_MS = 30
_LOOK_AGAIN_MS = 1000


@contextmanager
def watching(current: Callable[[], tuple[Path, ...]], on_saved: Callable[[], object]) -> Iterator[None]:
    """While in the block, call `on_saved` from another thread after a save of any `current` file.

    It is also called once at the start, for a save that came before the watching did.
    """
    stop = threading.Event()

    def watch() -> None:
        told = None
        while not stop.is_set():
            for _ in _stirrings(files := current(), stop):
                if current() != files:
                    break
                if (stamps := stamps_of(files)) != told:
                    told = stamps
                    on_saved()

    thread = threading.Thread(target=watch, name="world watcher")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def stamps_of(files: tuple[Path, ...]) -> list[tuple[int, int, int] | None]:
    """Something that changes whenever one of the files does."""
    stamps: list[tuple[int, int, int] | None] = [None] * len(files)
    for number, file in enumerate(files):
        with suppress(OSError):
            stamps[number] = ((found := file.stat()).st_mtime_ns, found.st_size, found.st_ino)
    return stamps


def _stirrings(files: tuple[Path, ...], stop: threading.Event) -> Iterator[object]:
    """Yields when anything happens beside the files, and once a second in any case."""
    import watchfiles  # slow to import, and the prompt needn't wait for it

    try:
        # Many editors save by renaming, which only a watch on the folder survives.
        yield from watchfiles.watch(
            *{folder for file in files if (folder := file.resolve().parent).is_dir()} or files,
            watch_filter=None,
            recursive=False,
            step=_SETTLE_MS,
            stop_event=stop,
            rust_timeout=_LOOK_AGAIN_MS,
            yield_on_timeout=True,
        )
    except OSError:  # the folder is gone for now, or the system has no watches to spare
        yield stop.wait(_LOOK_AGAIN_MS / 1000)
