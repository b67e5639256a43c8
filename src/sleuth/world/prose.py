"""An author's text, with `$name` for a parameter and `$$` for a dollar sign."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sleuth.world.problems import Mistake, suggest


class Pronouns(NamedTuple):
    they: str
    them: str
    their: str
    theirs: str
    themself: str


PRONOUNS = {
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "they": Pronouns("they", "them", "their", "theirs", "themself"),
    "it": Pronouns("it", "it", "its", "its", "itself"),
}
# The form that gives the direction of a place.
WAY = "way"

_NAME = r"[^\W\d]\w*"
_FORM = rf"\.(?i:{'|'.join([*Pronouns._fields, WAY])})\b"
_MARK = re.compile(rf"\$(?:(?P<dollar>\$)|(?P<bare>{_NAME})|\{{(?P<braced>[^{{}}]*)\}})")
_BRACED = re.compile(rf"(?P<source>.*?)(?:(?P<form>{_FORM})|:(?P<either>[^|]*\|[^|]*))?", re.DOTALL)
_SUFFIX = re.compile(rf"(?P<form>{_FORM})|\.(?P<property>\w+)")


class Mark(NamedTuple):
    """What follows one `$`. `offset` is where its `source` starts."""

    source: str
    form: str
    offset: int
    braced: bool


@dataclass(frozen=True)
class Prose:
    """Pieces of text with a placeholder between each two.

    A placeholder's form is empty for a name. Otherwise it is a field of Pronouns, WAY, or `one|other`:
    the wording for somebody else, and for "you".
    """

    pieces: tuple[str, ...] = ("",)
    placeholders: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.pieces != ("",)

    def fill(self, names: Mapping[str, str]) -> str:
        filled = (names[name] + piece for name, piece in zip(self.placeholders, self.pieces[1:], strict=True))
        return self.pieces[0] + "".join(filled)


def marks_in(text: str, properties: Collection[str] = ()) -> Iterator[str | Mark]:
    """Plain text and marks in turn. A bare name runs on through any of these properties."""
    position = 0
    while found := _MARK.search(text, position):
        yield text[position : found.start()]
        position = end = found.end()
        if found["dollar"]:
            yield "$"
        elif found["bare"]:
            form = ""
            while not form and (suffix := _SUFFIX.match(text, position)):
                if not (form := (suffix["form"] or "")[1:].lower()) and suffix["property"] not in properties:
                    break
                position = suffix.end()
                end = end if form or suffix["property"] == "name" else position
            yield Mark(text[found.start("bare") : end], form, found.start("bare"), braced=False)
        elif parts := _BRACED.fullmatch(found["braced"]):
            form = (parts["form"] or "")[1:].lower() or parts["either"] or ""
            yield Mark(parts["source"], form, found.start("braced"), braced=True)
    yield text[position:].rstrip()


def unknown_placeholder(mark: Mark, name: str, names: Collection[str]) -> Mistake:
    choices = "".join(f"`${known}`, " for known in names)
    usual = f"write {choices}{choices and 'or '}`$$` for a dollar sign"
    fix = suggest(f"${name}", [f"${known}" for known in names], usual)
    return Mistake(f"`${name}` stands for nothing here", fix, mark.offset - 1 - mark.braced, unknown=name)


def read_prose(text: str, names: Collection[str], properties: Collection[str] = ()) -> Prose:
    """For a text that reads nothing of the world."""
    pieces, placeholders, forms = [""], [], []
    for each in marks_in(text, properties):
        if isinstance(each, str):
            pieces[-1] += each
        elif each.source in names:
            placeholders.append(each.source)
            forms.append(each.form)
            pieces.append("")
        elif each.source.isidentifier():
            raise unknown_placeholder(each, each.source, names)
        else:
            fix = "write `$name` alone, or `${name}` if a dot ends the sentence"
            raise Mistake("this text takes plain names, and no property or condition", fix, each.offset - 1)
    return Prose(tuple(pieces), tuple(placeholders), tuple(forms))
