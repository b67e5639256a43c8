"""`sleuth verify` and `sleuth playtest`"""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sleuth.cli.searching import (
    conclude,
    fair_play_option,
    graph_option,
    jobs_option,
    json_option,
    mystery_option,
    saves_option,
    search_options,
    searching,
)

if TYPE_CHECKING:
    from sleuth.proof.reports import Report

_MOST_GAMES = 200_000

_all_option = click.option(
    "--all", "whole", is_flag=True, help="List everything, where only the first few would be."
)


@click.command()
@click.argument("world")
@json_option
@_all_option
@mystery_option
@fair_play_option
@saves_option
@graph_option
@search_options
def verify(
    world: str, as_json: bool, whole: bool, no_fair_play: bool, saves: Path | None, **options: Any
) -> None:
    """Prove a story's expectations and fair play, and list its flaws."""
    began = time.perf_counter()
    with searching(world, **options) as story:
        report = story.verify(fair_play=not no_fair_play)
    _present(report, saves, began, as_json=as_json, whole=whole)


@click.command()
@click.argument("world")
@click.option(
    "--bot", type=click.Choice(["random", "curious", "detective"]), default="random", show_default=True
)
@click.option(
    "--games", type=click.IntRange(1, _MOST_GAMES), default=1000, metavar="N", help="1,000 by default."
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="The first game's. The others count up from it."
)
@click.option(
    "--turns",
    type=click.IntRange(min=1),
    default=200,
    metavar="N",
    help="Give up on a game after so many moves; 200 by default.",
)
@click.option(
    "--lookahead",
    type=click.IntRange(1, 20),
    metavar="N",
    help="The moves that the detective looks ahead. By default, from 1 to 6 by the size of the world.",
)
@json_option
@_all_option
@mystery_option
@saves_option
@jobs_option
def playtest(
    world: str,
    as_json: bool,
    whole: bool,
    saves: Path | None,
    mystery: tuple[str, ...],
    jobs: int | None,
    **plan: Any,
) -> None:
    """Let bots play a sample of a large story's games."""
    began = time.perf_counter()
    with searching(world, mystery=mystery, jobs=jobs) as story:
        report = story.playtest(**plan)
    _present(report, saves, began, as_json=as_json, whole=whole)


def _present(report: "Report", saves: Path | None, began: float, *, as_json: bool, whole: bool) -> None:
    from sleuth.cli.exhibits import Exhibits, show
    from sleuth.cli.verdict_json import report_json
    from sleuth.cli.verdict_text import report_lines

    exhibits = Exhibits(report.world, "playtest" if report.sample else "verify", saves)
    if as_json:
        click.echo(
            json.dumps(report_json(report, exhibits) | {"seconds": round(time.perf_counter() - began, 3)})
        )
    else:
        show(report_lines(report, exhibits, whole=whole))
    conclude(report.stopped, failed=bool(report.errors))
