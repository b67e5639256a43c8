"""The `sleuth` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import signal
import sys
from typing import Any

import click

from sleuth.cli.check import check
from sleuth.cli.diff import diff
from sleuth.cli.expand import expand
from sleuth.cli.export import export
from sleuth.cli.find import find
from sleuth.cli.new import new, schema
from sleuth.cli.pddl import pddl
from sleuth.cli.play import pick_and_play, play
from sleuth.cli.rehearse import test
from sleuth.cli.tension import tension
from sleuth.cli.verify import playtest, verify
from sleuth.cli.worlds import worlds
from sleuth.errors import SleuthError

_INTERRUPTED = 130


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SleuthError as error:
            click.echo(str(error), err=True)
            ctx.exit(error.exit_code)
        except MemoryError:
            click.echo(
                "Ran out of memory, so nothing is complete. A lower --max-states stops in time.", err=True
            )
            ctx.exit(3)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=[
        play,
        new,
        check,
        expand,
        verify,
        find,
        playtest,
        tension,
        diff,
        test,
        export,
        pddl,
        worlds,
        schema,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="sleuth")
@click.pass_context
def sleuth(context: click.Context) -> None:
    """Play, debug and export detective stories.

    WORLD is a file, or the name of a bundled world. With no command, pick a bundled world to play.
    """
    if context.invoked_subcommand is None:
        pick_and_play(context)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Being told to end then tidies up as Ctrl-C does: no half-written file, no planner left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Threads that feed the planner, or draw the screen, must not wait long on one that computes.
    sys.setswitchinterval(0.0005)
    # Starting up makes many objects and little garbage.
    gc.set_threshold(50_000)
    sleuth(prog_name="sleuth")
