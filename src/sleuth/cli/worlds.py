"""`sleuth worlds`"""

import json

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def worlds(as_json: bool) -> None:
    """List the bundled worlds."""
    from sleuth.world.bundled import bundled_worlds
    from sleuth.world.loader import load_world

    loaded = {name: load_world(path) for name, path in bundled_worlds().items()}
    if as_json:
        listing = [
            {"name": name, "title": each.title, "description": each.description}
            for name, each in loaded.items()
        ]
        click.echo(json.dumps(listing))
    else:
        click.echo(
            "\n".join(f"{name:<{max(map(len, loaded))}}  {each.title}" for name, each in loaded.items())
        )
