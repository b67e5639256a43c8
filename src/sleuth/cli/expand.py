"""`sleuth expand`"""

import dataclasses
import json
import sys
import time

import click

from sleuth.cli.searching import jobs_option, max_states_option, progress_bar
from sleuth.errors import LimitError


@click.command()
@click.argument("world")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@max_states_option
@jobs_option
def expand(world: str, as_json: bool, max_states: int | None, jobs: int | None) -> None:
    """Expand every branch and report on the endings."""
    from sleuth.graph import expansion
    from sleuth.graph.figures import figures_of
    from sleuth.planning.planner import Planner
    from sleuth.world.loader import load_world

    began, loaded = time.perf_counter(), load_world(world)
    with Planner(loaded, jobs) as planner, progress_bar() as show:
        graph = expansion.expand(loaded, planner, max_states=max_states, on_progress=show)
        figures = figures_of(graph)
    seconds = round(time.perf_counter() - began, 3)
    sys.set_int_max_str_digits(0)  # a long story's playthroughs run to thousands of digits
    if as_json:
        run = {"planner_calls": planner.calls, "seconds": seconds, "stopped": graph.stopped}
        click.echo(json.dumps(dataclasses.asdict(figures) | run))
    else:
        from sleuth.cli.report import print_report

        print_report(graph, figures, planner.calls, seconds)
    if graph.stopped:
        raise LimitError(f"Incomplete. {graph.stopped}")
