"""What a seed decides. Each draw has its own key, so an edit to a world doesn't reshuffle the rest."""

import hashlib
from fractions import Fraction


def drawn_case(seed: int, cases: int) -> int:
    return int(_draw(seed, "case") * cases)


def throw(seed: int, turn: int, actor: str, action: str, attempt: int) -> Fraction:
    """From 0 up to 1. `attempt` counts the actor's attempts in this turn, from 1."""
    return _draw(seed, turn, actor, action, *range(1, attempt))


def _draw(*key: int | str) -> Fraction:
    digest = hashlib.sha256("\n".join(map(str, key)).encode()).digest()
    return Fraction(int.from_bytes(digest[:8]), 1 << 64)
