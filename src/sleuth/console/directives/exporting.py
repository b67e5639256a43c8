"""Export from the console, with the options of `sleuth export`."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sleuth.console.session import Session
from sleuth.console.study import Errand
from sleuth.errors import SleuthError
from sleuth.export.options import order_options

# What the palette offers: a name, the end of the file's name with any options, and whether it spoils.
OFFERS = [
    ("Twine story, to play in a browser", ".html", False),
    ("Twee source", ".twee", False),
    ("ink, for Unity and Godot", ".ink", False),
    ("this game as a short story", ".md", False),
    ("this game as it really happened", "-omniscient.md --as all", True),
    ("picture of the story graph", ".svg", True),
    ("picture of the moves around here", "-around.svg --view around", True),
    ("picture of the map", "-map.svg --view map", True),
    ("whole graph as DOT", ".dot", True),
    ("whole graph as GraphML", ".graphml", True),
    ("whole graph as JSON", ".json", True),
]


@click.command(add_help_option=False)
@click.argument("file")
@click.option("--here", is_flag=True)
@order_options
def _grammar(**_: Any) -> None: ...


def export(session: Session, text: str) -> None:
    from sleuth.export import exporting
    from sleuth.export.orders import Order

    options = _read(text)
    path, here = Path(os.path.expanduser(options.pop("file"))), options.pop("here")  # noqa: PTH111
    order = Order(path, **options).settled()
    is_harmless = (order.is_playable or order.suffix == ".md") and (order.who, order.to, order.case) == (
        None,
    ) * 3
    if session.blind and not is_harmless:
        raise SleuthError(
            "That would give the story away. It belongs to the author's view, which `@view` switches to."
        )
    if not session.may_write(path, str(path)):
        return
    session.unpause()
    world, is_of_this_game = session.game.world, here or (order.is_of_a_game and order.case is None)
    with session.planner.for_world(world) as planner, session.awaiting(Errand(planner)) as errand:
        save = session.as_saved(session.game.knot) if is_of_this_game else None
        try:
            session.say(exporting.export(world, errand.search, replace(order, path=path.absolute()), save))
        except SleuthError:
            if not errand.is_cancelled:
                raise
            session.say("Cancelled, and nothing was written.")


def _read(text: str) -> dict[str, Any]:
    words = shlex.shlex(text, posix=True)
    # A backslash is a part of a path on Windows.
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return _grammar.make_context("@export", list(words)).params
    except click.UsageError as error:
        raise SleuthError(error.format_message()) from None
    except ValueError:
        raise SleuthError("A quotation mark is not closed.") from None
