"""Time the console as a player meets it: the launch, turns, a long game and a reload.

Prints the console's tables of docs/performance.md, and exits with 1 if a target is missed.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import yaml
from measuring import SLEUTH, empty_the_cache, heading, row, stock_call
from synthetic import country_house, crew, town
from terminal import Terminal

from sleuth.console.session import Session
from sleuth.story.commands import move_of
from sleuth.world.bundled import bundled_worlds
from sleuth.world.loader import load_world

LAUNCH, CACHED_TURN, UNCACHED_TURN, RELOAD = 1.0, 0.05, 0.15, 1.0
TOWN_TURN = 0.1
# Turn 500 counts as being as quick as turn 5 within this ratio, which is about the noise of a run.
SLOWDOWN = 1.25
TURNS, WINDOW, RELOADED_AFTER, LONG_GAME = 60, 20, 50, 510
# The header is redrawn with every turn.
DRAWN = r"turn \d"


def endless(original: Path, world: Path) -> None:
    """Write the world with no endings, and kept busy: nobody can die, and the player can always wait."""
    loaded = load_world(original)
    ids, lives = loaded.vocabulary.ids, loaded.vocabulary.alive
    living = [ids[each] for each in lives.owners if loaded.scenery.starting_values[lives.of(each)]]
    source = {
        "format": 1,
        "title": loaded.title,
        "include": os.path.relpath(original, world.parent),
        "remove": "endings",
        "turns": 1000,
        "actions": {each.name: {"cost": each.cost} for each in loaded.actions if ":" not in each.name},
        "constraints": {"no deaths": {"never": " or ".join(f"not {each}.alive" for each in living)}},
    }
    source["actions"]["idle"] = {"cost": 1, "when": "actor == player", "passive": True}
    world.write_text(yaml.safe_dump(source, sort_keys=False))


def random_game(world: Path, seed: int, turns: int) -> list[str]:
    """Menu numbers, up to an ending. Playing them here also fills the cache."""
    chance, picks = random.Random(seed), []
    with Session(load_world(world), seed) as session:
        while (menu := session.game.now.menu) and len(picks) < turns:
            picks.append(chance.randint(1, len(menu)))
            session.game.give(move_of(session.game.world, menu[picks[-1] - 1]))
    return list(map(str, picks))


def p95(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


def plain_turns(world: Path, seed: int, picks: list[str]) -> Iterator[float]:
    """From sending a line to the next prompt, through the pipes of a whole process."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*SLEUTH, "play", world, "--seed", str(seed)], **pipes) as process:
        for pick in [None, *picks]:
            began, said = time.perf_counter(), b""
            if pick:
                os.write(process.stdin.fileno(), f"{pick}\n".encode())
            while not said.endswith(b"\n> "):
                said += os.read(process.stdout.fileno(), 1 << 16) or sys.exit("sleuth play ended early")
            if pick:
                yield time.perf_counter() - began
        process.communicate()


def short_games(world: Path, scratch: Path) -> list[float]:
    """The median launch, and the 95th percentile of cold, cached and plain turns, over whole games."""
    launches, cold, warm, plain = [], [], [], []
    while len(cold) < TURNS:
        picks = random_game(world, seed := len(launches), WINDOW)
        empty_the_cache(scratch)
        for timings in (cold, warm):
            with Terminal("play", world, "--seed", seed) as terminal:
                launches.append(terminal.launch_seconds)
                timings += [terminal.enter(each, DRAWN) for each in picks]
        plain += plain_turns(world, seed, picks)
    return [statistics.median(launches), p95(cold), p95(warm), p95(plain)]


def reloaded(terminal: Terminal, world: Path, source: dict) -> float:
    text = yaml.safe_dump(source, sort_keys=False)
    began = time.perf_counter()
    world.write_text(text)
    return terminal.drawn(source["title"]) - began


def long_game(world: Path) -> list[float]:
    """The median of the turns from 5 and of those round 500, and two reloads after 50."""
    picks = random_game(world, 1, LONG_GAME)
    with Terminal("play", world, "--seed", 1) as terminal:
        early = [terminal.enter(each, DRAWN) for each in picks[:RELOADED_AFTER]][4 : 4 + WINDOW]
        source = yaml.safe_load(world.read_text())
        # Doubling every cost changes every planning task, and no choice.
        dearer = {name: each | {"cost": 2 * each["cost"]} for name, each in source["actions"].items()}
        replanned = reloaded(terminal, world, source | {"actions": dearer, "title": "Dearer"})
        reworded = reloaded(terminal, world, source | {"title": "Reworded"})
        for turn in range(RELOADED_AFTER, LONG_GAME - WINDOW, WINDOW):
            terminal.enter("\r".join(picks[turn : turn + WINDOW]), rf"· turn {turn + WINDOW + 1}\b")
        late = [terminal.enter(each, DRAWN) for each in picks[-WINDOW:]]
    return [statistics.median(early), statistics.median(late), reworded, replanned]


def main() -> None:
    stock, bundled, misses = stock_call(), bundled_worlds(), []

    def cells(figures: list[float]) -> Iterator[str]:
        return (f"{each / stock:.2f} ({each * 1000:.0f} ms)" for each in figures)

    with tempfile.TemporaryDirectory() as folder:
        empty_the_cache(scratch := Path(folder))
        (scratch / "town.yaml").write_text(town())
        (scratch / "house.yaml").write_text(country_house())
        (scratch / "crew.yaml").write_text(crew())
        worlds = {**bundled, "town": scratch / "town.yaml", "country house": scratch / "house.yaml"}
        worlds["crew"] = scratch / "crew.yaml"
        heading("World", "Launch", "Turn, empty cache", "Turn, cached plans", "Plain turn, cached plans")
        for name, world in worlds.items():
            row(name, *cells(figures := short_games(world, scratch)))
            targets = zip(figures, (LAUNCH, UNCACHED_TURN, CACHED_TURN), strict=False)
            is_slow = any(figure > most for figure, most in targets)
            if (name in bundled and is_slow) or (name == "town" and figures[2] > TOWN_TURN):
                misses.append(f"{name} is too slow")
        heading("Endless world", "Turn 5", "Turn 500", "Reload, new prose", "Reload, new plans")
        for name in worlds:
            endless(worlds[name], world := scratch / f"endless {name}.yaml")
            early, late, *reloads = figures = long_game(world)
            row(name, *cells(figures))
            if name in bundled and (late > early * SLOWDOWN or max(reloads) > RELOAD):
                misses.append(f"a long game of {name} is too slow")
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()
