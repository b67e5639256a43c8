"""A story graph as Twine passages: one for each way of arriving at a state, and one for each draw."""

import hashlib
import math
import uuid
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from sleuth.export import harlowe
from sleuth.graph.telling import Result, Telling
from sleuth.story.lines import Line, Voice
from sleuth.world.model import World

START = "Start"

# Harlowe's `random` works in 32 bits.
_FINEST_DRAW = 10**9
_SPACING = 150


class Arrival(NamedTuple):
    text: int
    node: int


Draw = tuple[tuple[Arrival, int], ...]


class Passage(NamedTuple):
    name: str
    position: str
    text: str


def ifid(world: World) -> str:
    """Twine knows a story by this, so it depends on the title alone and outlasts edits."""
    return str(uuid.UUID(bytes=hashlib.sha256(world.title.encode()).digest()[:16], version=4)).upper()


def passages(telling: Telling) -> Iterator[Passage]:
    """The start comes first. Names hold only a turn and a number, so they give nothing away."""
    names: dict[Arrival | Draw, str] = {}
    waiting: deque[tuple[str, int, int, Arrival | Draw]] = deque()
    rows: Counter[int] = Counter()
    text_of = cache(lambda text: harlowe.prose(telling.texts[text]))

    def name_of(content: Arrival | Draw, turn: int) -> str:
        if content not in names:
            rows[turn] += 1
            names[content] = f"Turn {turn} {'scene' if isinstance(content, Arrival) else 'draw'} {rows[turn]}"
            waiting.append((names[content], turn, rows[turn], content))
        return names[content]

    menus: dict[int, str] = {}

    def menu_of(node: int, turn: int) -> str:
        if node not in menus:
            links = [
                harlowe.link(telling.command(choice), name_of(_outcome(results), turn + 1))
                for choice, results in telling.choices(node)
            ]
            menus[node] = (
                "\n".join(links)
                or f"{harlowe.prose(telling.closing(node))}\n\n{harlowe.link('Play again', START)}"
            )
        return menus[node]

    title = harlowe.prose([Line(Voice.HEADING, telling.world.title)])
    yield Passage(
        START,
        _position(0, 1),
        f"{title}\n\n{harlowe.link('Begin', name_of(_outcome(telling.openings()), 1))}",
    )
    while waiting:
        name, turn, row, content = waiting.popleft()
        if isinstance(content, Arrival):
            body = f"{text_of(content.text)}\n\n{menu_of(content.node, turn)}"
        else:
            body = harlowe.draw([(name_of(arrival, turn), weight) for arrival, weight in content])
        yield Passage(name, _position(turn, row), body)


def _outcome(results: Sequence[Result]) -> Arrival | Draw:
    """The one arrival that some results come to, or a draw among several with whole-number weights."""
    if len(results) == 1:
        return Arrival(results[0].text, results[0].node)
    odds: dict[Arrival, Fraction] = {}
    for text, node, chance in results:
        arrival = Arrival(text, node)
        odds[arrival] = odds.get(arrival, 0) + Fraction(chance).limit_denominator(_FINEST_DRAW)
    if len(odds) == 1:
        return next(iter(odds))
    total = min(math.lcm(*(each.denominator for each in odds.values())), _FINEST_DRAW)
    return tuple((arrival, max(1, round(each * total))) for arrival, each in odds.items())


def _position(turn: int, row: int) -> str:
    return f"{50 + 2 * _SPACING * turn},{_SPACING * row - 100}"
