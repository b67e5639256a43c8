"""`sleuth play`, and `sleuth` by itself."""

import gc
import sys
from pathlib import Path

import click

from sleuth.cli.searching import planner_option
from sleuth.cli.worlds import worlds


@click.command()
@click.argument("world")
@click.option("--seed", type=int, metavar="N", help="Decides the case and all chance. Random by default.")
@click.option("--plain", is_flag=True, help="Read and print lines, as when input is not a terminal.")
@click.option("--blind", is_flag=True, help="Start in the player's view, with no spoilers.")
@click.option("--restore", metavar="SAVE", help="Replay a saved game in this world.")
@click.option("--resume", is_flag=True, help="Go on from the last game's autosave.")
@click.option("--transcript", metavar="FILE", help="Copy the story to a text file.")
@planner_option
def play(
    world: str,
    seed: int | None,
    plain: bool,
    blind: bool,
    restore: str | None,
    resume: bool,
    transcript: str | None,
    planner: str | None,
) -> None:
    """Play a world, or go on with a .save file."""
    # Nearly all that a launch allocates lasts, so sweeps would only slow the launch.
    gc.set_threshold(100_000, 50, 100)
    from sleuth.console.directives import keeping
    from sleuth.console.session import Session
    from sleuth.story.saves import SUFFIX, read_save
    from sleuth.world.loader import load_world

    save = read_save(Path(world)) if world.lower().endswith(SUFFIX) else None
    if sum(each is not None for each in (seed, save, restore, resume or None)) > 1:
        raise click.UsageError(
            "A save has its own seed, so give only one of a save, --seed, --restore and --resume."
        )
    if save and not save.world.is_file():
        raise click.UsageError(
            f"This save's world, {save.world}, is missing. Name it: sleuth play WORLD --restore {world}"
        )
    with Session(load_world(save.world if save else world), seed, blind=blind, engine=planner) as session:
        if save:
            session.restore(save)
        elif restore:
            keeping.restore(session, restore)
        elif resume:
            keeping.resume(session)
        elif seed is None or sys.stdin.isatty():  # with a seed, a script's output is the same every time
            keeping.offer_to_resume(session)
        if transcript:
            keeping.transcript(session, transcript)
        if plain or not _on_a_terminal():
            from sleuth.console.plain import PlainConsole

            _settle()
            PlainConsole(session).play()
        else:
            from sleuth.tui.app import StoryApp

            app = StoryApp(session, _settle)
            app.run()
            click.get_current_context().exit(app.return_code or 0)


def pick_and_play(context: click.Context) -> None:
    if not _on_a_terminal():
        context.invoke(worlds)
        click.echo("\nPlay one with `sleuth play NAME`.")
        return
    from sleuth.tui.picker import PickerApp

    if picked := PickerApp().run():
        context.invoke(play, world=picked.world, blind=picked.blind)


def _settle() -> None:
    """From here on each sweep is of a few new objects, so that none stalls a turn."""
    gc.freeze()
    gc.set_threshold(4000, 1, 2000)


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
