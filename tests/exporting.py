"""Export a story, have the real programs play it, and hold what they show against live play."""

import json
import random
import re
import string
import subprocess
from functools import cache

import yaml
from click.testing import CliRunner
from support import ROOT, WORLDS, missing, program

from sleuth import cli
from sleuth.story.reenacting import every_result

NODE = ROOT / "tests" / "twine"
FORMATS = {"harlowe": "harlowe-3.1.0", "sugarcube": "sugarcube-2.31.1"}
LONG_LINE = " ".join(f"w{number:05}*" for number in range(2500))


def awkward(folder):
    """The world with every kind of markup in every text, and a line of 20,000 characters."""
    (file := folder / "awkward.yaml").write_text(
        (WORLDS / "awkward.yaml").read_text("utf-8").replace("LONG LINE", LONG_LINE), "utf-8"
    )
    return file


def scrambled(folder, seed=0):
    """A world whose every text, name and command is seeded scraps of markup."""
    dice = random.Random(seed)
    scraps = [*string.punctuation * 3, *" " * 20, *"a B 0 1 set http TODO VAR else img END é 侦 → ›".split()]
    scraps += [each * count for each in string.punctuation for count in (2, 3)]

    def line():
        return ("".join(dice.choices(scraps, k=dice.randint(1, 7))).strip() or "a").replace("$", "$$")

    world = {
        "format": 1,
        "title": "Scraps",
        "description": "\n".join(line() for _ in range(600)),
        "player": "ann",
        "turns": 2,
        "places": {"p0": {"name": line()}},
        "characters": {"ann": {"at": "p0"}},
        "actions": {f"a{n}": {"command": f"{line()}{n:03}{line()}"} for n in range(150)},
        "endings": {line(): {"when": "turn == 2"}},
    }
    (file := folder / "scrambled.yaml").write_text(yaml.safe_dump(world, allow_unicode=True), "utf-8")
    return file


def run(*arguments):
    return CliRunner().invoke(cli.sleuth, list(map(str, arguments)), catch_exceptions=False)


def exported(world, file, *options):
    result = run("export", world, "-o", file, *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return file


def node(script, *arguments):
    if not all((NODE / "node_modules" / each).is_dir() for each in ("extwee", "inkjs", "playwright-core")):
        missing("the packages in tests/twine")
    command = [program("node"), NODE / script, *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


def extwee(*arguments):
    node("node_modules/extwee/src/extwee.js", *arguments)


def playable(world, player, folder, *options):
    """`player` is a story format, with ` in ours` for our own player, or else `ink`."""
    if player == "ink":
        return exported(world, folder / "story.ink", *options)
    options = ["--story-format", story_format := player.removesuffix(" in ours"), *options]
    if player != story_format:
        return exported(world, folder / "story.html", *options)
    source = NODE / "node_modules/twine-formats/story-formats" / FORMATS[story_format] / "format.js"
    extwee(
        "-c", "-i", exported(world, folder / "story.twee", *options), "-s", source, "-o", folder / "a.html"
    )
    return folder / "a.html"


def visit(script, file, *arguments):
    seen = json.loads(node(script, *([] if script == "ink.js" else [program("chromium")]), file, *arguments))
    assert (seen["troubles"], seen.get("ran", False)) == ([], False)
    return seen


def pages_of(file, paths):
    return visit("ink.js" if file.suffix == ".ink" else "click.js", file, paths)["seen"]


def passages_of(twee):
    """By name: its tags, and its text."""
    found = re.findall(
        r"^:: ([\w ]+?)(?: \[(.*?)\])?(?: \{.*\})?\n((?:(?!:: ).*\n)*)", twee.read_text("utf-8"), re.M
    )
    assert len({name for name, _, _ in found}) == len(found)
    return {name: (tags.split(), text.strip()) for name, tags, text in found}


def last_moments(pages, performance, starts=None):
    """Follows the pages live, in every case and result that reads the same. Gives each path's end."""
    starts = starts or [performance.opening(each) for each in performance.cases]
    results = cache(lambda moment, choice: list(every_result(performance, moment, choice)))
    ends, possible = [], None

    def reading_as(words, moment):
        told = " ".join(line.text for line in moment.lines).split()
        if words == told:
            yield moment
        elif (
            len(moment.menu) == 1
            and words[: len(folded := [*told, "›", *menu_of(moment)[0].split()])] == folded
        ):
            for each in results(moment, moment.menu[0]):
                yield from reading_as(words[len(folded) :], each)

    for page in pages:
        words = page["text"].split()
        if possible is None:
            assert (words, page["links"]) == (performance.world.title.split(), ["Begin"])
            possible = starts
            continue
        fitting = [
            each
            for moment in possible
            for each in reading_as(words, moment)
            if menu_of(each) == page["links"]
        ]
        if not fitting:
            expected = " ".join(line.text for line in possible[0].lines).split()
            assert (words, page["links"]) == (expected, menu_of(possible[0]))
        fitting = list({(each.state.tobytes(), each.ending): each for each in fitting}.values())
        if fitting[0].menu:
            possible = [each for moment in fitting for each in results(moment, moment.menu[page["picked"]])]
        else:
            ends, possible = [*ends, fitting[0]], None
    return ends


def menu_of(moment):
    return [moment.wording.command(each, moment.player) for each in moment.menu] or ["Play again"]
