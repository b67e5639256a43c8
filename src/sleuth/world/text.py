"""An author's text with its forks and variants, before the state of the story has settled them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sleuth.world.problems import Spot
from sleuth.world.properties import Sort
from sleuth.world.prose import Prose


class Site(NamedTuple):
    """Where words were written: the keys that lead to a value of the file, and how far into that."""

    path: tuple[str | int, ...]
    offset: int

    @property
    def entry(self) -> tuple[str, str]:
        """The section, and the name in it."""
        section, name, *_ = (*self.path, "", "")
        return str(section), str(name)


class Passage(NamedTuple):
    """A whole text, or one side of a fork `within` another passage."""

    spot: Spot
    words: str
    within: Site | None


class Blank(NamedTuple):
    """A placeholder for the value of a numbered term. `nothing` is its word for `none`."""

    name: str
    form: str
    term: int
    sort: Sort
    nothing: str


class Fork(NamedTuple):
    term: int
    then: "Parts"
    otherwise: "Parts"
    sites: tuple[Site, Site]


class Variants(NamedTuple):
    wordings: "tuple[Parts, ...]"


Parts = tuple[str | Blank | Fork | Variants, ...]


@dataclass(frozen=True)
class Text:
    """`written` is its first variant as the author typed it."""

    parts: Parts
    written: str
    site: Site

    @cached_property
    def cycle(self) -> int:
        """After this many, its variants come round again."""
        return math.lcm(*(len(each.wordings) for each in _every(self.parts) if isinstance(each, Variants)))

    @cached_property
    def unsure_terms(self) -> set[int]:
        """Those that only some variants read."""
        return {each.term for each in _every(self.parts) if isinstance(each, Blank | Fork)} - _sure(
            self.parts
        )

    def settled(self, values: Sequence[int], variant: int) -> tuple[Prose, list[Blank]]:
        pieces, blanks = [""], []
        for part in _taken(self.parts, values, variant):
            if isinstance(part, str):
                # A fragment that came to nothing leaves no gap.
                pieces[-1] += part.lstrip(" ") if pieces[-1].endswith(" ") else part
            else:
                blanks.append(part)
                pieces.append("")
        pieces[0] = pieces[0].lstrip(" ")
        pieces[-1] = pieces[-1].rstrip()
        names, forms = tuple(each.name for each in blanks), tuple(each.form for each in blanks)
        return Prose(tuple(pieces), names, forms), blanks


def own_words(parts: Parts, names: Mapping[str, str] | None = None) -> str:
    """The first variant, with a gap for each fork, and any of `names` in place of their placeholders."""
    words = ""
    for part in parts:
        match part:
            case Variants(wordings):
                words += own_words(wordings[0], names)
            case Blank(name):
                words += (names or {}).get(name, f"${name}")
            case _:
                words += part if isinstance(part, str) else " … "
    return " ".join(words.split())


def forks_in(parts: Parts) -> Iterator[Fork]:
    """The outermost, in all variants."""
    for part in parts:
        if isinstance(part, Fork):
            yield part
        for wording in part.wordings if isinstance(part, Variants) else ():
            yield from forks_in(wording)


def _sure(parts: Parts) -> set[int]:
    found = set()
    for part in parts:
        match part:
            case Blank():
                found.add(part.term)
            case Fork():
                found |= {part.term, *_sure(part.then), *_sure(part.otherwise)}
            case Variants(wordings):
                found |= set.intersection(*map(_sure, wordings))
    return found


def _taken(parts: Parts, values: Sequence[int], variant: int) -> Iterator[str | Blank]:
    for part in parts:
        match part:
            case Fork(term, then, otherwise, _):
                yield from _taken(then if values[term] else otherwise, values, variant)
            case Variants(wordings):
                yield from _taken(wordings[variant % len(wordings)], values, variant)
            case _:
                yield part


def _every(parts: Parts) -> Iterator[object]:
    for part in parts:
        yield part
        if isinstance(part, Fork | Variants):
            for inner in part.wordings if isinstance(part, Variants) else (part.then, part.otherwise):
                yield from _every(inner)
