"""A paragraph of the story, as the console and every export show it."""

from enum import Enum, auto
from typing import NamedTuple


class Voice(Enum):
    HEADING = auto()
    PROSE = auto()
    LEARNED = auto()
    ENDING = auto()
    # A move of the player's, where one page tells several turns.
    COMMAND = auto()


class Line(NamedTuple):
    """One that `is_stock` stands in for a text that the author didn't write."""

    voice: Voice
    text: str
    is_stock: bool = False


def prose(*texts: str) -> list[Line]:
    return [Line(Voice.PROSE, text) for text in texts if text]
