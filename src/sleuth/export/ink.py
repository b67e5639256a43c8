"""ink, with a knot for each page of the gamebook."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache

from sleuth.export.gamebook import Page
from sleuth.story.lines import Line, Voice

# RANDOM takes a remainder of 31 bits, which would favour the low numbers of a much wider range.
_FINEST_DRAW = 10**6

_MARKUP = re.compile(
    r"""[\\{}\[\]|#<>~]               # never plain
      | /(?=[/*]) | (?<=/)[/*]        # comments
      | -(?=>)                        # a divert
      | ^[^\w"'“‘]                    # choices, gathers, knots and labels
      | ^(?=[A-Z]{3}|[_\d])\w         # TODO, VAR, INCLUDE and the like
    """,
    re.VERBOSE,
)
_TAGS = {Voice.HEADING: " # heading", Voice.LEARNED: " # learned", Voice.ENDING: " # ending"}
_TAGS |= {Voice.COMMAND: " # command"}


def write_ink(pages: Iterable[Page]) -> Iterator[str]:
    """The game that hosts a story has its own way to begin and restart, so the title page asks nothing."""
    stems: Counter[str] = Counter()

    @cache
    def knot(name: str) -> str:
        # Not every script is allowed in a knot's name.
        stems[stem := "_".join(re.findall("[a-z0-9]+", name.lower())[:-1])] += 1
        return f"{stem}_{stems[stem]}"

    paragraph, (title, *rest) = cache(_paragraph), pages
    yield f"{paragraph(title.lines[0])}-> {knot(title.links[0][1])}\n"
    for page in rest:
        yield f"\n=== {knot(page.name)} ===\n"
        yield from map(paragraph, page.lines)
        yield from (f"+ [{_escaped(label)}] -> {knot(name)}\n" for label, name in page.links)
        if page.draw:
            yield _draw([(knot(name), bound) for name, bound in page.draw])
        elif not page.links:
            yield "".join(f"# {each}\n" for each in page.tags) + "-> END\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text.strip())


def _paragraph(line: Line) -> str:
    parts = filter(str.strip, line.text.split("\n"))
    return "".join(f"{_escaped(each)}{_TAGS.get(line.voice, '')}\n" for each in parts)


def _draw(bounds: list[tuple[str, Fraction]]) -> str:
    total, highest, branches = min(math.lcm(*(each.denominator for _, each in bounds)), _FINEST_DRAW), 0, []
    for knot, bound in bounds:
        highest = max(highest + 1, round(bound * total))
        branches.append(f"{{roll <= {highest}: -> {knot}}}\n")
    return f"~ temp roll = RANDOM(1, {highest})\n{''.join(branches[:-1])}-> {bounds[-1][0]}\n"
