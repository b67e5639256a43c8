"""What the commands that expand a story share: their options and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sleuth.graph.expansion import Progress

max_states_option = click.option(
    "--max-states",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop past this many states. The default keeps memory under about 3 GB.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Planner calls at once. By default, one for each core.",
)


@contextmanager
def progress_bar() -> Iterator[Callable[["Progress"], None]]:
    """The bar fills with the states expanded, out of those found so far. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        "{task.description}",
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Expanding", total=None)

        def show(so_far: "Progress") -> None:
            description = f"Turn {so_far.depth}: {so_far.states:,} states, {so_far.transitions:,} transitions"
            bar.update(task, description=description, completed=so_far.expanded, total=so_far.states + 1)

        yield show
