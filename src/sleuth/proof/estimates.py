"""What a sample of games says of all games."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# The normal deviate of a 95% interval.
_Z = 1.959964


class Estimate(NamedTuple):
    """So many of so many games. `low` and `high` bound Wilson's 95% interval for the true share."""

    games: int
    share: float
    low: float
    high: float

    @staticmethod
    def of(count: int, games: int) -> "Estimate":
        centre = (count + _Z**2 / 2) / (games + _Z**2)
        margin = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
        return Estimate(
            count, count / games, centre - margin if count else 0.0, centre + margin if count < games else 1.0
        )


class Sample(NamedTuple):
    """`uses` is by mark, and `cases` has the share won of each case's games."""

    bot: str
    lookahead: int
    seeds: Sequence[int]
    turns: int
    unfinished: Estimate
    endings: dict[str, Estimate]
    cases: list[tuple[dict[str, str], Estimate]]
    constraints: dict[str, Estimate]
    uses: dict[int, Estimate]
