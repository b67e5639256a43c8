"""An author's text, with `$name` for a parameter and `$$` for a dollar sign."""

import re
from collections.abc import Collection, Mapping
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
_PLACEHOLDER = re.compile(
    rf"\$(?:(?P<dollar>\$)|(?P<bare>{_NAME})(?:\.(?P<form>(?i:{'|'.join([*Pronouns._fields, WAY])}))\b)?"
    rf"|\{{(?P<braced>{_NAME})(?::(?P<either>[^{{}}|]*\|[^{{}}|]*))?\}})"
)
_DOTTED = re.compile(r"\.(\w+)")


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


def read_prose(text: str, names: Collection[str], properties: Collection[str] = ()) -> Prose:
    pieces, placeholders, forms, position = [""], [], [], 0
    for found in _PLACEHOLDER.finditer(text):
        pieces[-1] += text[position : found.start()]
        position = found.end()
        name, form = found["bare"] or found["braced"], (found["form"] or "").lower() or found["either"] or ""
        if found["dollar"]:
            pieces[-1] += "$"
        elif name in names:
            if found["bare"] and (dotted := _DOTTED.match(text, position)) and dotted[1] in properties:
                fix = f"write `${name}` alone for its name, or `${{{name}}}` if the dot ends a sentence"
                raise Mistake("text can't read a property", fix, found.start())
            placeholders.append(name)
            forms.append(form)
            pieces.append("")
        else:
            choices = "".join(f"`${known}`, " for known in names)
            fix = suggest(
                f"${name}",
                [f"${known}" for known in names],
                f"write {choices}{choices and 'or '}`$$` for a dollar sign",
            )
            raise Mistake(f"`${name}` stands for nothing here", fix, found.start(), unknown=name)
    pieces[-1] = (pieces[-1] + text[position:]).rstrip()
    return Prose(tuple(pieces), tuple(placeholders), tuple(forms))
