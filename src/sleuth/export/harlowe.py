"""The markup of Harlowe, Twine's default story format. An author's text comes out as typed."""

import re
from collections.abc import Iterable, Sequence

from sleuth.story.lines import Line, Voice

FORMAT, VERSION = "Harlowe", "3.1.0"

# Only what would be read as markup, since authors go on to edit these passages.
_MARKUP = re.compile(
    r"""[\[\]{}<>&*_~^`$|\\]      # never plain
      | \((?=[^\s()]*:)           # opens a macro
      | /(?=/|$) | ^/             # italics
      | '(?='|$) | ^'             # bold
      | ^[\s#:=-] | ^0(?=\.)      # headings, rules, aligners, lists, and Twee's own `::`
      | [-=]$                     # would join the arrow of a link
    """,
    re.VERBOSE,
)
_MARKS = {Voice.HEADING: "''", Voice.ENDING: "''", Voice.LEARNED: "//"}


def escaped(line: str) -> str:
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", line)


def prose(lines: Iterable[Line]) -> str:
    """Each line is a paragraph."""
    return "\n\n".join(
        "\n".join(
            part and f"{_MARKS.get(voice, '')}{escaped(part)}{_MARKS.get(voice, '')}"
            for part in text.splitlines()
        )
        for voice, text, _ in lines
    )


def link(label: str, passage: str) -> str:
    return f"[[{escaped(label)}->{passage}]]"


def draw(weighted: Sequence[tuple[str, int]]) -> str:
    """Show one of some passages, at random by their weights."""
    branches: list[str] = []
    total = 0
    for passage, weight in weighted:
        total += weight
        branches.append(f'({"else-if" if branches else "if"}: _roll <= {total})[(display: "{passage}")]')
    return f"(set: _roll to (random: 1, {total})){''.join(branches)}"
