"""`sleuth export`"""

from pathlib import Path

import click

from sleuth.cli.searching import jobs_option, max_states_option, progress_bar


@click.command()
@click.argument("world")
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help="A .dot, .twee or .html file.")
@max_states_option
@jobs_option
def export(world: str, output: Path, max_states: int | None, jobs: int | None) -> None:
    """Write the whole story graph for Twine or Graphviz."""
    from sleuth.export.formats import format_of
    from sleuth.export.telling import Telling
    from sleuth.files import replacing
    from sleuth.planning.planner import Planner
    from sleuth.story.wording import counted
    from sleuth.world.loader import load_world

    (write, default_states), loaded = format_of(output), load_world(world)
    with replacing(output) as file, Planner(loaded, jobs) as planner, progress_bar() as show:
        telling = Telling(loaded, planner, max_states, default_states, show)
        file.writelines(write(telling))
    graph, megabytes = telling.graph, output.stat().st_size / 1e6
    sizes = f"{counted(graph.states, 'state')}, {counted(len(graph.transitions.target), 'transition')}"
    click.echo(f"Wrote {output}: {sizes}, {megabytes:.2f} MB.")
