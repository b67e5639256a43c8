"""A short story in CommonMark."""

import re
from collections.abc import Iterable, Iterator

from sleuth.story.lines import Line, Voice

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=:]")
_FRAMES = {Voice.HEADING: "## {}", Voice.LEARNED: "*{}*", Voice.ENDING: "**{}**"}


def write_markdown(title: str, subtitle: str, lines: Iterable[Line]) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    for voice, text, _ in [Line(Voice.LEARNED, subtitle), *lines]:
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
            parts = (
                _FRAMES.get(voice, "{}").format(_escaped(each)) for each in paragraph.strip().split("\n")
            )
            yield "\n" + "\\\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    plain = _MARKUP.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", plain)
