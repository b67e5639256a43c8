"""What the tests of the proving commands share."""

import json
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner
from support import ROOT, Sitting

from sleuth.cli import sleuth
from sleuth.console.session import Session
from sleuth.story.saves import read_save
from sleuth.world.loader import load_world

DEFECTS = ROOT / "tests" / "defects"

# A fair mystery: a knock, then a search that names the culprit, then an accusation.
GLOVE = """\
format: 1
title: The Glove
player: vale
properties:
  world:
    killer: {type: character, known: secret}
    accused: {type: character}
places: {hall: {}}
characters: {vale: {at: hall}, ada: {at: hall}, boris: {at: hall}}
cast:
  with: {culprit: character}
  when: culprit != player
  do: world.killer = culprit
  mystery: culprit
actions:
  knock: {when: not happened(knock), text: Nobody comes.}
  search: {when: happened(knock) and not happened(search), text: A glove of $world.killer.}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
"""

# A story with chance and a long way round, and no mystery.
TOWER = """\
format: 1
title: The Tower
player: vale
turns: 7
properties:
  world: {rung: {type: bool}}
places:
  hall: {exits: {east: porch, up: stairs}}
  porch: {exits: {west: hall, up: stairs}}
  stairs: {exits: {down: hall, up: roof}}
  roof: {exits: {down: stairs}}
characters:
  vale: {at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
  ring:
    when: actor.at == roof
    outcomes:
      - {weight: 3, do: world.rung = true, text: The bell tolls.}
      - {weight: 1, do: actor.alive = false, text: The rope breaks.}
endings:
  heard: {when: world.rung, outcome: win}
  fallen: {when: not vale.alive, outcome: lose}
  dawn: {when: turn == 7}
"""


def edited(text, edits):
    """Each edit must fit exactly one place, so that none can silently do nothing."""
    for old, new in edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def written(folder, text, name="world.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def run(*arguments, typed=None):
    """The command, in this process. A crash is raised, and not mistaken for exit code 1."""
    return CliRunner().invoke(sleuth, list(map(str, arguments)), input=typed, catch_exceptions=False)


def answer(*arguments):
    """The exit code, and what `--json` printed."""
    result = run(*arguments, "--json")
    assert result.stdout, result.stderr
    return result.exit_code, json.loads(result.stdout)


def kinds(report):
    return [each["kind"] for each in report["findings"]]


@contextmanager
def replaying(playthrough):
    """Live play, opened from the file of a playthrough that a command gave as JSON."""
    save = read_save(Path(playthrough["save"]))
    with Session(load_world(save.world), 0) as session:
        session.restore(save)
        assert session.game.knot is save.knot, "the replay stopped short"
        play, turns = Sitting(session), [*session.game.now.past()][::-1]
        moves = [each.commanded for each in turns if each.command and not each.command.intervenes]
        assert moves == playthrough["moves"]
        assert session.game.case == playthrough["case"]
        assert (play.now.ending and play.now.ending.name) == playthrough["ending"]
        assert session.position.paused == (playthrough["pause"] is not None)
        yield play


def menu_of(play):
    return [play.now.wording.command(each, play.now.player) for each in play.now.menu]


def is_forced(playthrough):
    return "intervene: force" in Path(playthrough["save"]).read_text("utf-8")
