"""Time each export against the expansion that it rests on, and weigh the memory of a large DOT file.

Prints the exports' tables of docs/performance.md, and exits with 1 if a target is missed.
"""

import sys
import tempfile
from pathlib import Path

from measuring import empty_the_cache, heading, row, timed

WORLDS = Path(__file__).parents[1] / "tests" / "worlds"
LONG = WORLDS / "large" / "lodge-long.yaml"

MOST_TIME, MOST_MEMORY = 3, 1.5

EXPORTS = [
    "x.html",
    "x.html --unpacked",
    "x.twee --story-format sugarcube",
    "x.twee --unpacked",
    "x.ink",
    "x.dot",
    "x.dot --grain step",
    "x.svg",
    "x.svg --to solved",
    "x.graphml",
    "x.json",
    "x.md --to solved",
]


def exported(world: object, export: str, scratch: Path):
    name, *options = export.split()
    run = timed("export", world, "-o", file := scratch / name, *options)
    return run, f"{file.stat().st_size / 1e6:,.2f}"


def the_lodge(scratch: Path) -> list[str]:
    empty_the_cache(scratch)
    expansion, misses = timed("expand", "lodge").seconds, []
    print(f"From an empty cache, the lodge expands in {expansion:.1f} s.")
    heading("`export lodge -o`", "Empty cache", "Warm cache", "Peak MB", "File MB")
    for export in EXPORTS:
        empty_the_cache(scratch)
        (cold, size), (warm, _) = (exported("lodge", export, scratch) for _ in range(2))
        times = (f"{each.seconds / expansion:.1f} ({each.seconds:.1f} s)" for each in (cold, warm))
        row(f"`{export}`", *times, f"{cold.megabytes:.0f}", size)
        misses += [f"{export} is too slow"] * (cold.seconds > MOST_TIME * expansion)
    return misses


def the_long_lodge(scratch: Path) -> list[str]:
    timed("expand", LONG)
    expansion, misses = timed("expand", LONG), []
    heading("The long lodge, warm cache", "Time", "Peak memory", "File MB")
    row("`expand`", f"1.0 ({expansion.seconds:.1f} s)", f"1.0 ({expansion.megabytes:.0f} MB)", "")
    for export in ("x.dot", "x.graphml", "x.json", "x.svg", "x.html --case 1"):
        run, size = exported(LONG, export, scratch)
        time, memory = run.seconds / expansion.seconds, run.megabytes / expansion.megabytes
        row(
            f"`{export}`", f"{time:.1f} ({run.seconds:.1f} s)", f"{memory:.1f} ({run.megabytes:.0f} MB)", size
        )
        misses += [f"{export} takes too much memory"] * (export == "x.dot" and memory > MOST_MEMORY)
    return misses


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        misses = the_lodge(Path(folder)) + the_long_lodge(Path(folder))
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
