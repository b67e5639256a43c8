"""`sleuth test`"""

import difflib
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sleuth.errors import SleuthError

if TYPE_CHECKING:
    from sleuth.story.rehearsal import Rehearsal

_BLESSED = ".blessed.txt"


@click.command()
@click.argument(
    "paths", metavar="FOLDER...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--bless", is_flag=True, help="Take the transcripts as they are now for the right ones.")
@click.option(
    "--world", metavar="WORLD", help="Replay in this world, and not in the one that each save names."
)
def test(paths: tuple[Path, ...], bless: bool, world: str | None) -> None:
    """Replay saved games against their blessed transcripts."""
    from sleuth.files import replacing
    from sleuth.planning.planner import Planner
    from sleuth.story.rehearsal import rehearse
    from sleuth.story.saves import SUFFIX, read_save
    from sleuth.world.loader import load_world
    from sleuth.world.problems import printable

    files = [
        each for path in paths for each in (sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path])
    ]
    if not files:
        raise SleuthError(
            f"{paths[0]}: there are no {SUFFIX} files here; in a game, `save FOLDER/NAME` makes one"
        )
    # All is read and played before anything is blessed, so that bad input leaves every file as it was.
    saves, load = {each: read_save(each) for each in files}, cache(load_world)
    if not world and (lost := next((file for file, save in saves.items() if not save.world.is_file()), None)):
        raise SleuthError(f"{lost}: its world, {saves[lost].world}, is missing; name it with --world")
    with ExitStack() as stack:
        planner = cache(lambda loaded: stack.enter_context(Planner(loaded)))
        worlds = {file: load(world or save.world) for file, save in saves.items()}
        rehearsals = {
            file: rehearse(save, worlds[file], planner(worlds[file])) for file, save in saves.items()
        }
    results = Counter[str]()
    for file, rehearsal in rehearsals.items():
        blessed = file.with_suffix(_BLESSED)
        result, details = _judged(rehearsal, blessed)
        if bless and result in ("differs", "not blessed"):
            with replacing(blessed) as written:
                written.writelines(f"{each}\n" for each in rehearsal.lines)
            result = "blessed"
        results[result] += 1
        click.echo(printable("\n".join([f"{file}: {result}", *details])))
    advice = (
        " If the story is right as it is now, add --bless."
        if results["differs"] or results["not blessed"]
        else ""
    )
    click.echo(f"{', '.join(f'{count} {result}' for result, count in results.items())}.{advice}")
    click.get_current_context().exit(int(results["same"] + results["blessed"] < len(saves)))


def _judged(rehearsal: "Rehearsal", blessed: Path) -> tuple[str, list[str]]:
    problem = [f"  {rehearsal.problem}"] if rehearsal.problem else []
    try:
        expected = [each.rstrip() for each in blessed.read_text("utf-8-sig").rstrip().split("\n")]
    except FileNotFoundError:
        return "broken" if problem else "not blessed", problem
    except (OSError, UnicodeError) as error:
        raise SleuthError(
            f"{blessed}: can't be read: {getattr(error, 'strerror', 'it is not UTF-8')}"
        ) from None
    lines = [each.rstrip() for each in rehearsal.lines]
    changes = list(difflib.unified_diff(expected, lines, str(blessed), "now", lineterm=""))
    return "broken" if problem else "differs" if changes else "same", problem + changes
