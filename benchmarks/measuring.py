"""What the benchmarks share: the yardstick, clean folders and Markdown tables."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SLEUTH = [sys.executable, "-m", "sleuth"]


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
