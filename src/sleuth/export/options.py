"""The options of an export, as `sleuth export` and the console's `@export` both read them."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

VIEWS = ("full", "summary", "paths", "around", "map", "belief")
GRAINS = ("choice", "step")
STORY_FORMATS = ("harlowe", "sugarcube")


def _choice(choices: tuple[str, ...]) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


_OPTIONS = [
    click.option("--case", metavar="CASE", help="Only these cases: a number, or values such as culprit=ada."),
    click.option("--depth", type=click.IntRange(min=1), metavar="N", help="Cut the story off after N moves."),
    click.option("--story-format", type=_choice(STORY_FORMATS), help="Twine: Harlowe by default."),
    click.option(
        "--packed/--unpacked", default=None, help="Twine: by default, packed only if the editor needs it."
    ),
    click.option(
        "--fold/--no-fold", default=None, help="Twine, ink: by default, a lone choice is made for the player."
    ),
    click.option("--view", type=_choice(VIEWS), help="DOT, SVG: what to draw."),
    click.option(
        "--grain",
        type=_choice(GRAINS),
        help="DOT, SVG: a node for each choice, or for every character's step.",
    ),
    click.option("--hide-idle", is_flag=True, help="Leave out the steps of idle characters."),
    click.option(
        "--by", multiple=True, metavar="CONDITION", help="Group the summary by this. May be repeated."
    ),
    click.option("--to", metavar="ENDING", help="Only the paths to this ending; for .md, the shortest."),
    click.option("--fact", metavar="FACT", help="Draw how beliefs about this spread in a game."),
    click.option(
        "--prose/--no-prose", default=None, help="Graphs: by default, with prose unless the story is large."
    ),
    click.option("--as", "who", metavar="WHO", help="Markdown: from this character's view, or `all`."),
]


def order_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
