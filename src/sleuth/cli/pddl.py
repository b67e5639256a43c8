"""`sleuth pddl`"""

from pathlib import Path

import click

from sleuth.cli.searching import from_option, searching, world_and_save
from sleuth.errors import SleuthError


@click.command()
@click.argument("world")
@click.argument("who")
@click.option(
    "-o",
    "--output",
    type=Path,
    metavar="FOLDER",
    help="Write domain.pddl and problem.pddl there, and not to standard output.",
)
@click.option("--want", metavar="NAME", help="By default, the first goal that has a plan.")
@click.option(
    "--case", metavar="CASE", help="A number, or values such as culprit=ada. By default, the first."
)
@from_option
def pddl(
    world: str, who: str, output: Path | None, want: str | None, case: str | None, save: str | None
) -> None:
    """Write a character's planning task, as it stands at the start or in a save."""
    from sleuth.files import replacing

    world, saved = world_and_save(world, save)
    with searching(world) as story:
        task = story.pddl(who, want=want, case=case, save=saved(story.world))
    if output is None:
        click.echo(f"{task.domain}\n{task.problem}", nl=False)
        return
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SleuthError(f"{output}: can't be made a folder: {error.strerror}") from None
    with replacing(output / "domain.pddl") as domain, replacing(output / "problem.pddl") as problem:
        for file, text in ((domain, task.domain), (problem, task.problem)):
            file.write(text)
            file.flush()  # so that a full disk shows before either takes the place of an old file
    answer = "It has no plan" if task.cost is None else f"Its cheapest plan costs {task.cost}"
    answer = "The goal is already met, so the plan costs 0" if task.cost == 0 else answer
    click.echo(f"Wrote domain.pddl and problem.pddl in {output}, for “{task.want.name}”. {answer}.")
