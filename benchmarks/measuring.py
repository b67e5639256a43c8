"""What the benchmarks share: the yardstick, clean folders and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SLEUTH = [sys.executable, "-m", "sleuth"]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(*arguments: object, may_fail: bool = False) -> Run:
    """One whole process. Its peak memory counts the planner's, when that is the larger.

    With `may_fail`, the answer may be that the story has a problem.
    """
    began = time.perf_counter()
    process = subprocess.Popen([*SLEUTH, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, int(may_fail)):
        sys.exit(f"sleuth {arguments} failed")
    return Run(
        time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output
    )


def stock_call() -> float:
    # In a process of its own, or its memory would count towards each child's peak.
    seconds = float(subprocess.check_output([sys.executable, Path(__file__).with_name("stock_call.py")]))
    print(f"One stock call took {seconds * 1000:.0f} ms.")
    return seconds


def empty_the_cache(scratch: Path) -> None:
    os.environ["SLEUTH_CACHE_DIR"] = tempfile.mkdtemp(dir=scratch)
    os.environ["SLEUTH_DATA_DIR"] = str(scratch / "data")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
