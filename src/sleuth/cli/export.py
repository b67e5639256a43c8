"""`sleuth export`"""

from pathlib import Path
from typing import Any

import click

from sleuth.cli.searching import from_option, graph_option, search_options, searching, world_and_save
from sleuth.export.options import order_options


@click.command()
@click.argument("world")
@click.option(
    "-o", "--output", type=Path, required=True, metavar="FILE", help="Its extension picks the format."
)
@from_option
@order_options
@graph_option
@search_options
def export(
    world: str,
    output: Path,
    save: str | None,
    graph: Path | None,
    max_states: int | None,
    jobs: int | None,
    planner: str | None,
    **options: Any,
) -> None:
    """Write a story for Twine or ink, or its graph to read.

    \b
    To play:   .html (also for the Twine editor), .twee, .ink
    To see:    .svg, .dot
    As data:   .json, .graphml
    One game:  .md

    WORLD may be a .save file, which is the same as --from.
    """
    world, saved = world_and_save(world, save)
    with searching(world, graph=graph, max_states=max_states, jobs=jobs, planner=planner) as story:
        report = story.export(output, save=saved(story.world), **options)
    click.echo(report)
