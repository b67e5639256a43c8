"""Lay a picture out with Graphviz."""

import shutil
import subprocess
from collections.abc import Iterable

from sleuth.errors import LimitError, SleuthError

_SECONDS = 300


def find_graphviz() -> str:
    if not (program := shutil.which("dot")):
        raise SleuthError(
            "An .svg file needs Graphviz, and its program `dot` is not on the PATH. Install it with\n"
            "  sudo apt install graphviz    (Debian, Ubuntu)\n"
            "  brew install graphviz        (macOS)\n"
            "  winget install graphviz      (Windows; then add its bin folder to the PATH)\n"
            "or write a .dot file, which needs nothing."
        )
    return program


def laid_out(picture: Iterable[str]) -> str:
    try:
        run = subprocess.run(
            [find_graphviz(), "-Tsvg"],
            input="".join(picture),
            capture_output=True,
            encoding="utf-8",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise LimitError(
            f"Graphviz had no layout after {_SECONDS} seconds; try --view summary, or --depth."
        ) from None
    if run.returncode:
        raise LimitError(f"Graphviz failed: {run.stderr.strip()[-300:] or f'exit code {run.returncode}'}")
    return run.stdout
