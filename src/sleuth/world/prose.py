"""An author's text, with `$name` for a parameter and `$$` for a dollar sign."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sleuth.world.problems import Mistake, suggest

_PLACEHOLDER = re.compile(r"\$(?:(\$)|([^\W\d]\w*)|\{([^\W\d]\w*)\})")

_DOTTED = re.compile(r"\.(\w+)")


@dataclass(frozen=True)
class Prose:
    """Pieces of text with a placeholder between each two."""

    pieces: tuple[str, ...] = ("",)
    placeholders: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.pieces != ("",)

    def fill(self, names: Mapping[str, str]) -> str:
        filled = (names[name] + piece for name, piece in zip(self.placeholders, self.pieces[1:], strict=True))
        return self.pieces[0] + "".join(filled)


def read_prose(text: str, names: Collection[str], properties: Collection[str] = ()) -> Prose:
    pieces, placeholders, position = [""], [], 0
    for found in _PLACEHOLDER.finditer(text):
        pieces[-1] += text[position : found.start()]
        position = found.end()
        name = found[2] or found[3]
        if found[1]:
            pieces[-1] += "$"
        elif name in names:
            if found[2] and (dotted := _DOTTED.match(text, position)) and dotted[1] in properties:
                fix = f"write `${name}` alone for its name, or `${{{name}}}` if the dot ends a sentence"
                raise Mistake("text can't read a property", fix, found.start())
            placeholders.append(name)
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
    return Prose(tuple(pieces), tuple(placeholders))
