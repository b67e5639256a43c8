"""`sleuth find`"""

import json
from pathlib import Path
from typing import Any

import click

from sleuth.cli.searching import conclude, graph_option, json_option, saves_option, search_options, searching


@click.command()
@click.argument("world")
@click.argument("words", metavar="CONDITION", nargs=-1, required=True)
@json_option
@saves_option
@graph_option
@search_options
def find(world: str, words: tuple[str, ...], as_json: bool, saves: Path | None, **options: Any) -> None:
    """Print the shortest playthrough that makes a condition true."""
    from sleuth.cli.exhibits import Exhibits, show
    from sleuth.console.ink import ink
    from sleuth.console.reports.finding import account_of, verdict_on

    with searching(world, **options) as story:
        game, states, stopped = answer = story.find(condition := " ".join(words))
    exhibits, note = Exhibits(story.world, "find", saves), f"Here `{condition}` is true."
    if as_json:
        found = {"result": "found" if game else "unknown" if stopped else "never", "complete": not stopped}
        click.echo(
            json.dumps(
                found
                | {"stopped": stopped, "states": states, "playthrough": exhibits.json(game, "found", note)}
            )
        )
    else:
        show(
            [
                ink(verdict_on(answer)),
                *([*account_of(game), ink(), *exhibits.opener(game, "found", note)] if game else []),
            ]
        )
    conclude(stopped, failed=not game)
