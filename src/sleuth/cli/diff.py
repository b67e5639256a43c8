"""`sleuth diff`"""

import json
from pathlib import Path
from typing import Any

import click

from sleuth.cli.searching import (
    conclude,
    fair_play_option,
    json_option,
    mystery_option,
    progress_bar,
    saves_option,
    search_options,
)


@click.command()
@click.argument("old")
@click.argument("new")
@json_option
@mystery_option
@fair_play_option
@saves_option
@search_options
def diff(old: str, new: str, as_json: bool, no_fair_play: bool, saves: Path | None, **options: Any) -> None:
    """Show what an edit changed in a story."""
    from sleuth.api import Story
    from sleuth.cli.changes import changes_json, changes_lines
    from sleuth.cli.exhibits import Exhibits, show

    with (
        progress_bar() as progress,
        Story(old, on_progress=progress, **options) as before,
        Story(new, on_progress=progress, **options) as after,
    ):
        comparison = before.diff(after, fair_play=not no_fair_play)
    exhibits = Exhibits(after.world, "diff", saves)
    if as_json:
        click.echo(json.dumps(changes_json(comparison, exhibits)))
    else:
        show(changes_lines(comparison, exhibits))
    conclude(comparison.stopped, failed=bool(comparison.lost) or comparison.fairness_broken)
