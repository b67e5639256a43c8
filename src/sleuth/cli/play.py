"""`sleuth play`, and `sleuth` by itself."""

import random
import sys

import click

from sleuth.cli.worlds import worlds


@click.command()
@click.argument("world")
@click.option("--seed", type=int, metavar="N", help="Decides the case and all chance. Random by default.")
@click.option("--plain", is_flag=True, help="Read and print lines, as when input is not a terminal.")
def play(world: str, seed: int | None, plain: bool) -> None:
    """Play a world in the console."""
    from sleuth.planning.planner import Planner
    from sleuth.story.game import Game
    from sleuth.world.loader import load_world

    loaded = load_world(world)
    with Planner(loaded) as planner:
        game = Game(loaded, planner, random.randrange(100_000) if seed is None else seed)
        if plain or not _on_a_terminal():
            from sleuth.console.plain import play_plain

            play_plain(game, sys.stdin, sys.stdout)
        else:
            from sleuth.tui.app import StoryApp

            app = StoryApp(game, planner)
            app.run()
            click.get_current_context().exit(app.return_code or 0)


def pick_and_play(context: click.Context) -> None:
    if not _on_a_terminal():
        context.invoke(worlds)
        click.echo("\nPlay one with `sleuth play NAME`.")
        return
    from sleuth.tui.picker import PickerApp

    if picked := PickerApp().run():
        context.invoke(play, world=picked)


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
