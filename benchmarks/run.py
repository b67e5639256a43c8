"""Time sleuth as its users run it, in stock calls timed in the same run.

Prints the tables of docs/performance.md, and exits with 1 if a figure is wrong or a target is missed.
"""

import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from synthetic import sliding_puzzle, town

WORLDS = Path(__file__).parents[1] / "tests" / "worlds"
EXPECTED = json.loads((WORLDS / "expected.json").read_text())
SLEUTH = [sys.executable, "-m", "sleuth"]

MOST_STOCK_CALLS = {"lodge.yaml": 70, "large/lodge-long.yaml": 200}
MOST_MEGABYTES = 1500
MOST_TURN_SECONDS = 0.1
TURNS = 100


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(*arguments: object) -> Run:
    """One whole process. Its peak memory counts the planner's, when that is the larger."""
    began = time.perf_counter()
    process = subprocess.Popen([*SLEUTH, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sleuth {arguments} failed")
    return Run(
        time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output
    )


def empty_the_cache(scratch: Path) -> None:
    os.environ["SLEUTH_CACHE_DIR"] = tempfile.mkdtemp(dir=scratch)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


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
    for name, path in {**worlds, "2x5 sliding puzzle": puzzle}.items():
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
    timed("expand", "lodge")
    commands = {"--help": ["--help"], "check lodge": ["check", "lodge"]}
    commands |= {
        f"export lodge -o x.{each}": ["export", "lodge", "-o", scratch / f"x.{each}"]
        for each in ("dot", "twee", "html")
    }
    for name, arguments in commands.items():
        run = timed(*arguments)
        row(f"`{name}`", f"{run.seconds / stock:.1f} ({run.seconds:.2f} s)", f"{run.megabytes:.0f}")


def plain_turns(world: Path) -> list[float]:
    """From sending a line to the next prompt, through the pipes of a whole process."""
    chance, seconds = random.Random(1), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*SLEUTH, "play", world, "--seed", "1"], **pipes) as process:

        def await_prompt() -> None:
            said = b""
            while not said.endswith(b"\n> "):
                said += os.read(process.stdout.fileno(), 1 << 16) or sys.exit("sleuth play ended early")

        await_prompt()
        for _ in range(TURNS):
            began = time.perf_counter()
            os.write(process.stdin.fileno(), b"%d\n" % chance.randint(1, 3))
            await_prompt()
            seconds.append(time.perf_counter() - began)
        process.communicate()
    return seconds


async def console_turns(world_file: Path) -> list[float]:
    """From a submitted command to the next finished refresh, in the real app with no terminal attached."""
    from sleuth.planning.planner import Planner
    from sleuth.story.game import Game
    from sleuth.tui.app import StoryApp
    from sleuth.world.loader import load_world

    chance, seconds, world = random.Random(1), [], load_world(world_file)
    with Planner(world) as planner:
        app = StoryApp(Game(world, planner, 1), planner)
        async with app.run_test(size=(120, 36)) as pilot:
            for _ in range(TURNS):
                await pilot.pause()
                began, drawn = time.perf_counter(), asyncio.Event()
                app.action_enter(str(chance.randint(1, 3)))
                await app.workers.wait_for_complete()
                app.call_after_refresh(drawn.set)
                await drawn.wait()
                seconds.append(time.perf_counter() - began)
    return seconds


def live_turns(scratch: Path, stock: float) -> list[str]:
    (world := scratch / "town.yaml").write_text(town(planners=12, width=6, height=5, things=20))
    empty_the_cache(scratch)
    runs = {"plain mode, empty cache": plain_turns(world), "plain mode, cached plans": plain_turns(world)}
    runs["console, cached plans"] = asyncio.run(console_turns(world))
    heading("A live turn in the town", "Median", "95th percentile", "Slowest")
    misses = []
    for name, seconds in runs.items():
        figures = (statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1], max(seconds))
        row(name, *(f"{each / stock:.2f} ({each * 1000:.0f} ms)" for each in figures))
        if "cached" in name and figures[1] > MOST_TURN_SECONDS:
            misses.append(f"{name} is too slow")
    return misses


def main() -> None:
    # In a process of its own, or its memory would count towards each child's peak.
    stock = float(subprocess.check_output([sys.executable, Path(__file__).with_name("stock_call.py")]))
    print(f"One stock call took {stock * 1000:.0f} ms.")
    with tempfile.TemporaryDirectory() as folder:
        misses = expansions(Path(folder), stock)
        other_commands(Path(folder), stock)
        misses += live_turns(Path(folder), stock)
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
