"""A gamebook as a Twine story: a passage for each page or, where the editor couldn't hold that, packed."""

import hashlib
import math
import uuid
from collections import Counter
from itertools import islice
from typing import NamedTuple

from sleuth.export.gamebook import START, Gamebook, Page
from sleuth.export.twine.markup import DICE, Markup
from sleuth.export.twine.packing import packed
from sleuth.export.twine.player import player_file

# The editor takes a second a click at the one, and loses a story past the other.
MOST_PASSAGES, MOST_BYTES = 5000, 4_000_000
TAG_COLOURS = {"win": "green", "lose": "red", "draw": "blue", "dead-end": "orange", "chance": "purple"}
TAG_COLOURS |= {"cut": "yellow"}

_SPACING = 150
# What a passage's attributes take, and what all but a packed story's data does.
_OVERHEAD, _PLAYER = 130, 30_000
_ABOUT = """This story is packed, since it has more passages than the Twine editor can hold.

Its graph is in the story's JavaScript, under the list of all its words, which you can edit there.
The story's stylesheet says how it looks."""


class Passage(NamedTuple):
    name: str
    tags: str
    position: str
    text: str


class TwineStory(NamedTuple):
    """The start is its first passage. Only a packed one has a `script` and a `stylesheet`."""

    title: str
    markup: Markup
    passages: list[Passage]
    script: str = ""
    stylesheet: str = ""

    @property
    def ifid(self) -> str:
        """Twine knows a story by this, so it depends on the title alone and outlasts edits."""
        return str(uuid.UUID(bytes=hashlib.sha256(self.title.encode()).digest()[:16], version=4)).upper()

    @property
    def size(self) -> int:
        """About how many bytes the editor must store."""
        return len(self.script.encode()) + sum(len(each.text.encode()) + _OVERHEAD for each in self.passages)

    @property
    def fits_the_editor(self) -> bool:
        return len(self.passages) <= MOST_PASSAGES and self.size <= MOST_BYTES


def twine_story(book: Gamebook, markup: Markup, *, pack: bool | None) -> TwineStory:
    """Unless `pack` decides, it is packed only if it must be."""
    if not pack:
        pages = list(islice(book.pages(), MOST_PASSAGES + 1 if pack is None else None))
        story = TwineStory(book.title.text, markup, _passages(pages, markup))
        if pack is False or story.fits_the_editor:
            return story
    passages = [
        Passage(START, "start", "100,100", '<div class="sleuth"></div>'),
        Passage("About this story", "note", "300,100", _ABOUT),
    ]
    code = f"{player_file('packed.js')}\n{player_file('player.js')}"
    script = f'(function () {{\n"use strict";\n\n{packed(book, MOST_BYTES - _PLAYER)}\n{code}}})();\n'
    return TwineStory(book.title.text, markup, passages, script, player_file("player.css"))


def _passages(pages: list[Page], markup: Markup) -> list[Passage]:
    has_chance, passages = any(each.draw for each in pages), []
    for page, position in zip(pages, _positions(pages), strict=True):
        links = "\n".join(markup.link(*each) for each in page.links or [("Play again", START)])
        text = "\n\n".join(
            filter(None, [markup.prose(page.lines), markup.draw(page.draw) if page.draw else links])
        )
        shuffle = f"{markup.shuffle}\\\n" * (has_chance and page.name == START)
        passages.append(Passage(page.name, " ".join(page.tags), position, shuffle + text))
    return passages + [Passage(DICE, "chance", _position(0, 1), markup.dice)] * has_chance


def _positions(pages: list[Page]) -> list[str]:
    """Turns go from left to right. A crowded one takes several columns, so the map is no thin strip."""
    sizes, placed, lefts, column = Counter(each.turn for each in pages), Counter[int](), {}, 0
    height = max(20, math.isqrt(len(pages)))
    for turn in sorted(sizes):
        lefts[turn], column = column, column + math.ceil(sizes[turn] / height) + 1
    positions = []
    for page in pages:
        across, down = divmod(placed[page.turn], height)
        positions.append(_position(lefts[page.turn] + across, down))
        placed[page.turn] += 1
    return positions


def _position(column: int, row: int) -> str:
    return f"{50 + _SPACING * column},{50 + _SPACING * row}"
