"""Measure the steering, and what it and behaviour trees cost an expansion.

Prints those tables of docs/performance.md, and exits with 1 if a target is missed.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import empty_the_cache, heading, row, stock_call, timed

from sleuth.world.bundled import bundled_worlds

MOST_OF_THE_GAP = 0.5


def directed(folder: Path, drama: str) -> Path:
    """The quarrel, with other settings for its drama manager."""
    story = bundled_worlds()["drawingroom"]
    for each in (story, story.with_suffix(".csv")):
        shutil.copy(each, folder)
    (world := folder / "directed.yaml").write_text(
        f"format: 1\ntitle: T\ninclude: {story.name}\ndrama: {{{drama}}}\n"
    )
    return world


def main() -> None:
    stock, misses = stock_call(), []
    with tempfile.TemporaryDirectory() as folder:
        empty_the_cache(scratch := Path(folder))
        heading("`drawingroom`", "Gap, steering off", "Gap, steered", "Ratio", "Endings reached", "`tension`")
        for curve, moves in (("three-act", 1), ("freytag", 1), ("three-act", 0), ("three-act", 2)):
            run = timed(
                "tension",
                directed(scratch, f"looks_ahead: {moves}"),
                "--curve",
                curve,
                "--json",
                may_fail=True,
            )
            on, off = (json.loads(run.output)[each] for each in ("steered", "unsteered"))
            reached = [bool(each["probability"]) for each in on["figures"]["endings"].values()]
            gaps = f"{off['gap']:.1f}", f"{on['gap']:.1f}", f"{on['gap'] / off['gap']:.2f}"
            row(
                f"{curve}, `looks_ahead: {moves}`",
                *gaps,
                f"{sum(reached)} of {len(reached)}",
                f"{run.seconds / stock:.0f} ({run.seconds:.1f} s)",
            )
            if moves == 1 and not (all(reached) and on["gap"] <= MOST_OF_THE_GAP * off["gap"]):
                misses.append(f"the steering misses its target for {curve}")
        heading(
            "Story",
            "States",
            "Transitions",
            "`expand`, empty cache",
            "Warm cache",
            "`verify`",
            "`export -o x.html`",
        )
        for name in ("drawingroom", "leeshore"):
            empty_the_cache(scratch)
            commands = [["expand", "--json"]] * 2 + [["verify"], ["export", "-o", scratch / "x.html"]]
            runs = [timed(command, name, *options) for command, *options in commands]
            sizes = (f"{json.loads(runs[0].output)[each]:,}" for each in ("states", "transitions"))
            row(name, *sizes, *(f"{each.seconds / stock:.0f} ({each.seconds:.1f} s)" for each in runs))
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
