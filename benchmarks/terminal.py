"""The real program on a pseudo-terminal, timed by the bytes that it draws."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

from measuring import SLEUTH

# A screen counts as drawn at the last byte before this long a silence. The cursor blinks more slowly.
QUIET = 0.08
PATIENCE = 120
ESCAPE = re.compile(rb"\x1b\[[0-9;?]*[a-zA-Z]")


class Terminal:
    def __init__(self, *arguments: object, columns: int = 200, rows: int = 50) -> None:
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {
            **os.environ,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "COLUMNS": str(columns),
            "LINES": str(rows),
        }
        began = time.perf_counter()
        self._process = subprocess.Popen(
            [*SLEUTH, *map(str, arguments)], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)
        self.launch_seconds = self.drawn("You can") - began

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._ours)

    def enter(self, command: str, awaited: str) -> float:
        """Seconds from Enter to the end of the redraw that shows some text."""
        os.write(self._ours, command.encode())
        self.drawn("")
        began = time.perf_counter()
        os.write(self._ours, b"\r")
        return self.drawn(awaited) - began

    def drawn(self, awaited: str) -> float:
        """The time of the last byte, once some text has been drawn and the screen is still."""
        output, last, seen = b"", 0.0, False
        while select.select([self._ours], [], [], QUIET if seen else PATIENCE)[0]:
            output += os.read(self._ours, 1 << 16)
            last = time.perf_counter()
            seen = seen or re.search(awaited.encode(), ESCAPE.sub(b"", output)) is not None
        if not seen:
            sys.exit(f"the console never showed {awaited!r}")
        return last
