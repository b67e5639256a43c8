"""`sleuth new` and `sleuth schema`"""

import shlex
from pathlib import Path

import click

from sleuth.errors import SleuthError

_SCHEMA = "sleuth.schema.json"


@click.command()
@click.argument("file", type=Path)
def new(file: Path) -> None:
    """Write a small mystery to start from, and beside it the schema that editors complete from."""
    from sleuth.files import replacing
    from sleuth.world.bundled import starter
    from sleuth.world.editor_schema import editor_schema

    file = file if file.suffix else Path(f"{file}.yaml")
    if file.exists():
        raise SleuthError(f"{file}: this exists already, and was left as it is; choose another name")
    with replacing(file) as world:
        world.write(f"# yaml-language-server: $schema={_SCHEMA}\n{starter().read_text('utf-8')}")
        if not (beside := file.with_name(_SCHEMA)).exists():
            with replacing(beside) as written:
                written.write(editor_schema())
    click.echo(f"Wrote {file}. Play it with: sleuth play {shlex.quote(str(file))}")


@click.command()
def schema() -> None:
    """Print the JSON Schema of a world file."""
    from sleuth.world.editor_schema import editor_schema

    click.echo(editor_schema(), nl=False)
