"""Pick a format by its extension."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.export.dot import write_dot
from sleuth.export.html import write_html
from sleuth.export.twee import write_twee
from sleuth.graph.expansion import DEFAULT_STATES
from sleuth.graph.telling import Telling


class Format(NamedTuple):
    """`default_states` is lower for a format whose writer needs memory for each state."""

    write: Callable[[Telling], Iterator[str]]
    default_states: int = DEFAULT_STATES


_TWINE_STATES = 1_000_000

FORMATS = {
    ".dot": Format(write_dot),
    ".twee": Format(write_twee, _TWINE_STATES),
    ".html": Format(write_html, _TWINE_STATES),
}


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise SleuthError(f"{path}: the extension picks the format, and must be one of {', '.join(FORMATS)}")
    return FORMATS[suffix]
