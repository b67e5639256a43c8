"""What the commands that search a story share: their options, the progress bar and the exit code."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from sleuth.errors import LimitError

if TYPE_CHECKING:
    from sleuth.api import Story
    from sleuth.graph.expansion import Progress
    from sleuth.world.model import World

Command = TypeVar("Command", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
graph_option = click.option("--graph", type=Path, metavar="FILE", help="Reuse a graph saved by `expand -o`.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Planner calls at once. By default, one for each core.",
)
saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to save the playthroughs. By default, beside the world's other saves.",
)
mystery_option = click.option(
    "--mystery",
    multiple=True,
    metavar="PARAMETER",
    help="What is to be deduced, in place of the cast's `mystery`.",
)
planner_option = click.option(
    "--planner", metavar="NAME", help="Another optimal engine of unified-planning's, such as symk-opt."
)
from_option = click.option(
    "--from", "save", metavar="SAVE", help="Start from a saved game: a file, or a name that `saves` lists."
)
fair_play_option = click.option("--no-fair-play", is_flag=True, help="Leave out the check of fair play.")


def search_options(command: Command) -> Command:
    return click.option(
        "--max-states",
        type=click.IntRange(min=1),
        metavar="N",
        help="Stop past this many states. The default keeps memory under about 3 GB.",
    )(jobs_option(planner_option(command)))


@contextmanager
def searching(world: str, **options: Any) -> Iterator["Story"]:
    from sleuth.api import Story

    with progress_bar() as show, Story(world, on_progress=show, **options) as story:
        yield story


def world_and_save(world: str, save: str | None) -> tuple[str, Callable[["World"], Path | None]]:
    """A save may stand for its world. Where a save with a bare name is kept depends on the world."""
    from sleuth.console.shelf import Shelf
    from sleuth.story.saves import SUFFIX, read_save

    if not world.lower().endswith(SUFFIX):
        return world, lambda loaded: None if save is None else Shelf(loaded).existing(save)
    if save is not None:
        raise click.UsageError("Give one save: in place of WORLD, or with --from.")
    if not (named := read_save(Path(world)).world).is_file():
        raise click.UsageError(f"This save's world, {named}, is missing. Name it, and add --from {world}")
    return str(named), lambda _: Path(world)


def conclude(stopped: str | None, *, failed: bool) -> None:
    if stopped:
        raise LimitError(f"Incomplete. {stopped}")
    click.get_current_context().exit(int(failed))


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
            bar.update(task, description=str(so_far), completed=so_far.expanded, total=so_far.states + 1)

        yield show
