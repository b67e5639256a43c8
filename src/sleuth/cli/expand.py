"""`sleuth expand`"""

import dataclasses
import json
import sys
import time
from pathlib import Path
from typing import Any

import click

from sleuth.cli.searching import conclude, graph_option, json_option, search_options, searching


@click.command()
@click.argument("world")
@json_option
@click.option("-o", "--output", type=Path, metavar="FILE", help="Save a .graph for other commands to reuse.")
@click.option(
    "--prose", is_flag=True, help="Save what `export` and `diff` need too, as is done for a mystery."
)
@graph_option
@search_options
def expand(world: str, as_json: bool, output: Path | None, prose: bool, **options: Any) -> None:
    """Expand every branch and report on the endings."""
    if prose and not output:
        raise click.UsageError("--prose goes with -o FILE.")
    with searching(world, **options) as story:
        began = time.perf_counter()
        graph = story.save_graph(output, prose=prose) if output else story.expand()
        figures, calls = graph.figures, story.search.planner.calls
    seconds = round(time.perf_counter() - began, 3)
    sys.set_int_max_str_digits(0)  # a long story's playthroughs run to thousands of digits
    if as_json:
        run = {"planner_calls": calls, "seconds": seconds, "stopped": graph.stopped}
        click.echo(json.dumps(dataclasses.asdict(figures) | run))
    else:
        from sleuth.cli.report import print_report

        print_report(graph.arrays, figures, calls, seconds)
        if output:
            click.echo(f"Wrote {output}: {output.stat().st_size:,} bytes.")
    conclude(graph.stopped, failed=False)
