"""`sleuth tension`"""

import dataclasses
import json
import sys
from typing import TYPE_CHECKING, Any

import click

from sleuth.cli.searching import json_option, search_options, searching

if TYPE_CHECKING:
    from sleuth.graph.tension import TensionReport


@click.command()
@click.argument("world")
@click.option("--curve", metavar="NAME", help="three-act or freytag, in place of the world's own.")
@json_option
@search_options
def tension(world: str, curve: str | None, as_json: bool, **options: Any) -> None:
    """Measure how closely the tension follows its curve."""
    with searching(world, **options) as story:
        title, report = story.world.title, story.tension(curve)
    sys.set_int_max_str_digits(0)
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(report) | {"lost_endings": report.lost_endings}))
    else:
        click.echo("\n".join([f"{title}, against the curve: {report.curve}", "", *_lines(report)]))
    click.get_current_context().exit(int(bool(report.lost_endings)))


def _lines(report: "TensionReport") -> list[str]:
    from itertools import zip_longest

    from sleuth.console.sheets import lines_of, table

    on, off = report.steered, report.unsteered
    targets = max(on.target, off.target, key=len)
    moves = [
        [str(move), *("-" if each is None else f"{each:.0f}" for each in levels)]
        for move, levels in enumerate(zip_longest(targets, on.tension, off.tension), 1)
    ]
    endings = [
        [
            name,
            *(
                f"{it.probability:.2%}" if it.probability else "never"
                for it in (each, off.figures.endings[name])
            ),
        ]
        for name, each in on.figures.endings.items()
    ]
    tables = (
        [["Move", "Target", "Steered", "Unsteered"], *moves],
        [["Ending", "Steered", "Unsteered"], *endings],
    )
    share = f", which is {on.gap / off.gap:.0%} of that" if off.gap else ""
    return [
        *(line for rows in tables for line in (*(it.plain for it in lines_of(table(rows), 100)), "")),
        f"The mean gap is {off.gap:.1f} with steering off, and {on.gap:.1f} with it on{share}.",
        *(f"Steering makes the ending “{each}” unreachable." for each in report.lost_endings),
    ]
