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
        import watchfiles  # slow to import, and the prompt needn't wait for it

        told = None
        while not stop.is_set():
            files = current()
            # Many editors save by renaming, which only a watch on the folder survives.
            for _ in watchfiles.watch(
                *_folders(files),
                watch_filter=None,
                recursive=False,
                step=_SETTLE_MS,
                stop_event=stop,
                rust_timeout=_LOOK_AGAIN_MS,
                yield_on_timeout=True,
            ):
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


def _folders(files: tuple[Path, ...]) -> set[Path]:
    return {next(each for each in file.resolve().parents if each.is_dir()) for file in files}
