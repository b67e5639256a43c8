"""`sleuth check`"""

import click


@click.command()
@click.argument("world")
@click.option("--behaviours", is_flag=True, help="Show each behaviour's preconditions and effects.")
def check(world: str, behaviours: bool) -> None:
    """Load a world and report every problem in it."""
    from sleuth.sim.cases import solve_cases
    from sleuth.story.wording import counted
    from sleuth.world.behaviours.contracts import clashes, summaries
    from sleuth.world.loader import load_world
    from sleuth.world.problems import WorldError

    loaded = load_world(world)
    counts = {
        "case": len(solve_cases(loaded)),
        "place": len(loaded.vocabulary.places),
        "character": len(loaded.vocabulary.characters),
        "thing": len(loaded.vocabulary.things),
        "action": len(loaded.actions),
        "ending": len(loaded.endings),
    }
    for summary in summaries(loaded) if behaviours else ():
        click.echo(f"{summary}\n")
    if problems := clashes(loaded):
        click.echo(WorldError(problems), err=True)
        raise click.exceptions.Exit(1)
    click.echo(f"{loaded.title}: no problems. {', '.join(counted(n, noun) for noun, n in counts.items())}.")
