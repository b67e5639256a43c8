"""What several test modules need."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from sleuth.graph.expansion import expand
from sleuth.graph.figures import figures_of
from sleuth.planning.planner import Planner
from sleuth.story.game import Game
from sleuth.world.loader import load_world, read_world

ROOT = Path(__file__).parents[1]
WORLDS = ROOT / "tests" / "worlds"
INPUTS = ROOT / "tests" / "inputs"


def world_from(source):
    """A world from a dict, YAML text, a file or a bundled name."""
    if isinstance(source, dict):
        source = yaml.safe_dump(source, sort_keys=False)
    if isinstance(source, str) and "\n" in source:
        return read_world(source.encode())
    return load_world(source)


def figures(source, **options):
    world = world_from(source)
    with Planner(world) as planner:
        return figures_of(expand(world, planner, **options))


def assert_figures(found, expected):
    assert found["complete"]
    assert found["cases"] == expected["cases"]
    assert (found["dead_ends"] > 0) == expected["has_dead_ends"]
    assert list(found["endings"]) == list(expected["endings"])
    for name, ending in expected["endings"].items():
        assert found["endings"][name] == {
            **ending,
            "probability": pytest.approx(ending["probability"], abs=1e-9),
        }


@contextmanager
def playing(source, seed=0, case=None):
    world = world_from(source)
    with Planner(world) as planner:
        yield Game(world, planner, seed, case)


def sleuth(*arguments, typed="", cwd=None, **environment):
    """Run the real command in its own process."""
    return subprocess.run(
        [sys.executable, "-m", "sleuth", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
    )


def program(name):
    """The path of an outside program. Without it the test is skipped, which CI doesn't allow."""
    return shutil.which(name) or missing(name)


def missing(what):
    (pytest.fail if os.environ.get("SLEUTH_NO_SKIPS") else pytest.skip)(
        f"needs {what}; see docs/development.md"
    )
