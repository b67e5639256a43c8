"""`sleuth export`"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sleuth.cli.searching import graph_option, search_options, searching
from sleuth.errors import LimitError


@click.command()
@click.argument("world")
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help="A .dot, .twee or .html file.")
@graph_option
@search_options
def export(world: str, output: Path, **options: Any) -> None:
    """Write the whole story graph for Twine or Graphviz."""
    from sleuth.export.formats import format_of
    from sleuth.files import replacing
    from sleuth.story.wording import counted

    write, default_states = format_of(output)
    with searching(world, **options) as story, replacing(output) as file:
        story.search = replace(story.search, default_states=default_states)
        graph = (telling := story.telling(examined=False)).graph
        if graph.stopped:
            raise LimitError(f"{graph.stopped}\nThe graph is incomplete, so nothing was written.")
        story.search.check_limit(graph.states)
        file.writelines(write(telling))
    sizes = f"{counted(graph.states, 'state')}, {counted(len(graph.transitions.target), 'transition')}"
    click.echo(f"Wrote {output}: {sizes}, {output.stat().st_size / 1e6:.2f} MB.")
