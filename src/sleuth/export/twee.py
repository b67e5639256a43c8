"""Twee 3, the text form of a Twine story."""

import json
import re
from collections.abc import Iterator

from sleuth.export import harlowe
from sleuth.export.passages import START, ifid, passages
from sleuth.graph.telling import Telling


def write_twee(telling: Telling) -> Iterator[str]:
    data = {
        "ifid": ifid(telling.world),
        "format": harlowe.FORMAT,
        "format-version": harlowe.VERSION,
        "start": START,
    }
    title = re.sub("^::", r"\\::", telling.world.title)
    yield f":: StoryTitle\n{title}\n\n:: StoryData\n{json.dumps(data, indent=2)}\n"
    for name, position, text in passages(telling):
        yield f'\n:: {name} {{"position":"{position}"}}\n{text}\n'
