"""Time expansion and the other commands as users run them, in stock calls timed in the same run.

Prints their tables of docs/performance.md, and exits with 1 if a figure is wrong or a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import empty_the_cache, heading, row, stock_call, timed
from synthetic import country_house, sliding_puzzle

WORLDS = Path(__file__).parents[1] / "tests" / "worlds"
EXPECTED = json.loads((WORLDS / "expected.json").read_text())

MOST_STOCK_CALLS = {"lodge.yaml": 70, "large/lodge-long.yaml": 200}
MOST_MEGABYTES = 1500


def is_right(found: dict, expected: dict) -> bool:
    return found["complete"] and all(
        (ending["shortest"], ending["playthroughs"]) == (right["shortest"], right["playthroughs"])
        and abs(ending["probability"] - right["probability"]) < 1e-9
        for ending, right in zip(found["endings"].values(), expected["endings"].values(), strict=True)
    )


def expansions(scratch: Path, stock: float) -> list[str]:
    (puzzle := scratch / "sliding puzzle").write_text(sliding_puzzle())
    worlds = {
        name: WORLDS / name for name in ("lodge.yaml", "large/lodge-long.yaml", "large/lodge-crowd.yaml")
    }
    heading("`expand`", "States", "Transitions", "Planner calls", "Empty cache", "Warm cache", "Peak MB")
    misses = []
    for name, path in {
        **worlds,
        "manor.yaml": WORLDS / "manor.yaml",
        "tollbridge": "tollbridge",
        "2x5 sliding puzzle": puzzle,
    }.items():
        empty_the_cache(scratch)
        cold, warm = timed("expand", path, "--json"), timed("expand", path, "--json")
        found = json.loads(cold.output)
        sizes = (f"{found[each]:,}" for each in ("states", "transitions", "planner_calls"))
        times = (f"{each.seconds / stock:.0f} ({each.seconds:.1f} s)" for each in (cold, warm))
        row(name, *sizes, *times, f"{cold.megabytes:.0f}")
        if name in EXPECTED and not all(
            is_right(json.loads(each.output), EXPECTED[name]) for each in (cold, warm)
        ):
            misses.append(f"{name} has the wrong figures")
        if cold.seconds / stock > MOST_STOCK_CALLS.get(name, float("inf")) or cold.megabytes > MOST_MEGABYTES:
            misses.append(f"{name} is too slow or too large")
    return misses


def other_commands(scratch: Path, stock: float) -> None:
    heading("Command, warm cache", "Stock calls", "Peak MB")
    (scratch / "house.yaml").write_text(country_house())
    commands = {"--help": ["--help"], "new x.yaml": ["new", scratch / "x.yaml"]}
    commands |= {f"check {each}": ["check", each] for each in ("lodge", "tollbridge")}
    commands["check house.yaml"] = ["check", scratch / "house.yaml"]
    for name, arguments in commands.items():
        run = timed(*arguments)
        row(f"`{name}`", f"{run.seconds / stock:.1f} ({run.seconds:.2f} s)", f"{run.megabytes:.0f}")


def main() -> None:
    stock = stock_call()
    with tempfile.TemporaryDirectory() as folder:
        misses = expansions(Path(folder), stock)
        other_commands(Path(folder), stock)
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
