"""Time the commands that prove and sample a story, as users run them, beside its expansion in the same run.

Prints their tables of docs/performance.md, and exits with 1 if a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import empty_the_cache, heading, row, stock_call, timed
from synthetic import country_house, sliding_puzzle

WORLDS = Path(__file__).parents[1] / "tests" / "worlds"
CROWD = WORLDS / "large" / "lodge-crowd.yaml"

MOST_EXPANSIONS, FAIR_PLAY_SECONDS, BOT_SECONDS = 3, 30, 10


def verifications(scratch: Path) -> list[str]:
    (puzzle := scratch / "puzzle.yaml").write_text(sliding_puzzle())
    worlds = {
        name: WORLDS / name
        for name in ("lodge.yaml", "large/lodge-long.yaml", "large/lodge-crowd.yaml", "manor.yaml")
    }
    worlds |= {"lowwater": "lowwater", "tollbridge": "tollbridge", "2x5 sliding puzzle": puzzle}
    heading("Warm cache", "`expand`", "`verify --no-fair-play`", "Ratio", "Peak MB")
    misses = []
    for name, world in worlds.items():
        timed("expand", world)
        expansion, proof = timed("expand", world), timed("verify", world, "--no-fair-play", may_fail=True)
        ratio = proof.seconds / expansion.seconds
        row(
            name,
            f"{expansion.seconds:.1f} s",
            f"{proof.seconds:.1f} s",
            f"{ratio:.1f}",
            f"{proof.megabytes:.0f}",
        )
        misses += [f"verifying {name} takes over {MOST_EXPANSIONS} expansions"] * (ratio > MOST_EXPANSIONS)
    return misses


def other_commands(scratch: Path, stock: float) -> list[str]:
    lodge, graph, house = WORLDS / "lodge.yaml", scratch / "long.graph", scratch / "house.yaml"
    house.write_text(country_house())
    (edited := scratch / "edited.yaml").write_text(lodge.read_text().replace("weight: 3", "weight: 2"))
    long, never = WORLDS / "large" / "lodge-long.yaml", "knife.at == cellar"
    commands = {
        "verify lodge.yaml --mystery culprit": (["verify", lodge, "--mystery", "culprit"], FAIR_PLAY_SECONDS),
        "verify lowwater": (["verify", "lowwater"], None),
        "diff lodge.yaml edited.yaml": (["diff", lodge, edited], None),
        "find lodge.yaml 'not ada.alive'": (["find", lodge, "not ada.alive"], None),
        "find lodge-long.yaml NEVER": (["find", long, never], None),
        "expand lodge-long.yaml -o long.graph": (["expand", long, "-o", graph], None),
        "find long.graph NEVER": (["find", graph, never], None),
        "verify long.graph": (["verify", graph], None),
    }
    for bot in ("random", "curious", "detective"):
        arguments = ["playtest", CROWD, "--games", 10_000, "--bot", bot]
        commands[f"playtest lodge-crowd.yaml --games 10000 --bot {bot}"] = (arguments, BOT_SECONDS)
    commands["playtest house.yaml --games 100 --turns 20"] = (
        ["playtest", house, "--games", 100, "--turns", 20],
        None,
    )
    heading("Warm cache", "Stock calls", "Peak MB")
    misses = []
    for name, (arguments, most) in commands.items():
        timed(*arguments, may_fail=True)
        run = timed(*arguments, may_fail=True)
        row(f"`{name}`", f"{run.seconds / stock:.0f} ({run.seconds:.1f} s)", f"{run.megabytes:.0f}")
        misses += [f"`{name}` takes over {most} s"] * bool(most and run.seconds > most)
    empty_the_cache(scratch)
    cold = timed("verify", lodge, "--mystery", "culprit", "--json")
    print(f"\nFrom an empty cache, the first takes {cold.seconds / stock:.0f} ({cold.seconds:.1f} s).")
    is_met = cold.seconds < FAIR_PLAY_SECONDS and json.loads(cold.output)["fair_play"]["fair"] is not None
    return misses + ["fair play on the lodge is too slow from an empty cache"] * (not is_met)


def main() -> None:
    stock = stock_call()
    with tempfile.TemporaryDirectory() as folder:
        empty_the_cache(scratch := Path(folder))
        misses = verifications(scratch) + other_commands(scratch, stock)
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
