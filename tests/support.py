"""What several test modules need."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from sleuth.console.prompt import Prompt
from sleuth.console.session import Session
from sleuth.graph.expansion import Search
from sleuth.graph.figures import figures_of
from sleuth.planning.planner import Planner
from sleuth.story.reenacting import Move, reenact
from sleuth.world.loader import load_world, read_world
from sleuth.world.problems import WorldError

ROOT = Path(__file__).parents[1]
WORLDS = ROOT / "tests" / "worlds"
INPUTS = ROOT / "tests" / "inputs"
VAULT = (WORLDS / "vault.yaml").read_text()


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
        return figures_of(Search(planner, **options).expand(world))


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
def playing(source, seed=0, blind=False):
    with Session(world_from(source), seed, blind=blind) as session:
        yield Sitting(session)


class Sitting:
    """Someone at the prompt. Calling it gives commands, and returns what the last one printed."""

    def __init__(self, session):
        self.session, self.prompt = session, Prompt(session)
        self.opening = self.prompt.opening().text

    def __call__(self, *commands):
        return [self.prompt.answer(command).text for command in commands][-1]

    @property
    def now(self):
        return self.session.game.now

    def value(self, expression):
        probe = self.session.game.performance.probe
        return probe.spelled(probe.query(expression).value, self.session.view.moment.state)

    @property
    def line(self):
        return [str(each.command) for each in self.session.game.knot.line()[1:]]


def play_result(performance, moment, choice, result):
    """The moment after a choice, in one of the ways it can go as an expansion numbers them."""
    return reenact(performance, moment, [Move(choice, result)])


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


HOUSE = """\
format: 1
title: The House
player: vale
places:
  hall: {exits: {north: library, east: kitchen}}
  library: {exits: {south: hall, east: study}}
  study: {exits: {west: library}}
  kitchen: {exits: {west: hall}}
characters:
  vale: {at: hall}
  ada: {at: hall, pronouns: she}
  boris: {at: hall, pronouns: he}
"""


def house(more, **changes):
    """Four rooms and three people, with some YAML after them. A keyword adds to the object of that id."""
    world = yaml.safe_load(HOUSE) | yaml.safe_load(more)
    for name, keys in changes.items():
        world["places" if name in world["places"] else "characters"].setdefault(name, {}).update(keys)
    return world


def wanderings(play, who, turns, command="wait"):
    """Where a character is after each of some turns."""
    return [play(command) and play.value(f"{who}.at") for _ in range(turns)]


def problem_in(source):
    with pytest.raises(WorldError) as raised:
        world_from(source)
    (problem,) = raised.value.problems
    return problem


def assert_refused(more, said):
    """The house with some more YAML has one problem, at the arrow."""
    marked = HOUSE + more + "\n"
    before = marked[: marked.index("→")].split("\n")
    problem = problem_in(marked.replace("→", ""))
    assert said in str(problem)
    assert (problem.spot.line, problem.spot.column) == (len(before), len(before[-1]) + 1)


def doings(play, who, *commands):
    """What a character attempts after each command, or None."""
    found = []
    for command in commands:
        play(command)
        now = play.now
        beat = now.beat_of(actor := now.world.vocabulary.codes[who])
        found.append(now.wording.command(beat.choice, actor) if beat and beat.choice >= 0 else None)
    return found
