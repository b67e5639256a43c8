"""A part of a story to expand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.wording import counted, spelled
from sleuth.world.model import Binding
from sleuth.world.vocabulary import canonical


class Excerpt(NamedTuple):
    """All that follows `since` a moment of a game, or else the start of some `cases`, for `depth` moves."""

    since: Moment | None = None
    cases: list[Binding] | None = None
    depth: int | None = None

    @property
    def first_turn(self) -> int:
        return self.since.turn + 1 if self.since else 1


WHOLE = Excerpt()


def cases_meant(text: str, performance: Performance) -> list[Binding]:
    """By a number from 1, or by values such as `ada study` or `culprit=ada`."""
    world, cases = performance.world, performance.cases
    spellings = [world.spell(world.cast.parameters, each) for each in cases]
    if not (places := _fitting(text, spellings)):
        first = f"; the first has {spelled(spellings[0])}" if spellings[0] else ""
        raise SleuthError(f"No case has `{text}`. The story has {counted(len(cases), 'case')}{first}.")
    return [cases[each] for each in places]


def _fitting(text: str, spellings: Sequence[Mapping[str, str]]) -> list[int]:
    if text.strip().isdecimal():
        return [int(text) - 1] if len(text) < 10 and 1 <= int(text) <= len(spellings) else []
    words = canonical(text).replace(",", " ").replace("=", " = ").split()
    pairs = {words[n - 1]: words[n + 1] for n in range(1, len(words) - 1) if words[n] == "="}
    loose = set(words) - {"=", *pairs, *pairs.values()}
    return [
        place
        for place, each in enumerate(spellings)
        if pairs.items() <= each.items() and loose <= set(each.values())
    ]
