"""`sleuth check`"""

import click


@click.command()
@click.argument("world")
def check(world: str) -> None:
    """Load a world and report every problem in it."""
    from sleuth.sim.cases import solve_cases
    from sleuth.story.wording import counted
    from sleuth.world.loader import load_world

    loaded = load_world(world)
    counts = {
        "case": len(solve_cases(loaded)),
        "place": len(loaded.vocabulary.places),
        "character": len(loaded.vocabulary.characters),
        "thing": len(loaded.vocabulary.things),
        "action": len(loaded.actions),
        "ending": len(loaded.endings),
    }
    click.echo(f"{loaded.title}: no problems. {', '.join(counted(n, noun) for noun, n in counts.items())}.")
