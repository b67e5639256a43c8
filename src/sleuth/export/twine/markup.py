"""The markup of each story format. An author's text comes out as typed, with as few escapes as will do.

Luck is a story variable, which each draw moves on, so that going back a page shows what it showed before.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache

from sleuth.story.lines import Line, Voice

DICE = "Roll the dice"

# Lehmer's generator, whose products stay exact in JavaScript.
_FACTOR, _MODULUS = 48271, 2**31 - 1

_MARKS = {Voice.HEADING: "''", Voice.ENDING: "''", Voice.LEARNED: "//", Voice.COMMAND: "//"}
_COMMON_MARKUP = r"""
    [\[\]{}<>&*_~^`$|\\]      # never plain
  | /(?=/|$) | ^/             # italics
  | '(?='|$) | ^'             # bold
  | ^[\s#:=-]                 # headings, rules, aligners, lists, and Twee's own `::`
  | [\u2028\u2029]            # line ends, to JavaScript
"""


class Markup(ABC):
    """`version` is the one tested. The editor takes any later one of the same major number in its place."""

    name: str
    version: str
    # What shuffles luck, and the passage that moves it on.
    shuffle: str
    dice: str
    _markup: re.Pattern[str]

    def __init__(self) -> None:
        self._paragraph, self._label = cache(self._paragraph_of), cache(self._label_of)

    def prose(self, lines: Iterable[Line]) -> str:
        return "\n\n".join(map(self._paragraph, lines))

    def link(self, label: str, passage: str) -> str:
        return f"[[{self._label(label)}->{passage}]]"

    def draw(self, bounds: Sequence[tuple[str, Fraction]]) -> str:
        """Shows one of some passages. The editor draws an arrow for each link in the closing comment."""
        return f"{self._branches(bounds)}<!-- {' '.join(f'[[{name}]]' for name, _ in bounds)} -->"

    def story_name(self, title: str) -> str:
        return title

    @abstractmethod
    def _branches(self, bounds: Sequence[tuple[str, Fraction]]) -> str: ...

    @abstractmethod
    def _label_of(self, label: str) -> str: ...

    def _escaped(self, text: str) -> str:
        return self._markup.sub(lambda found: f"&#{ord(found[0]):02};", text)

    def _paragraph_of(self, line: Line) -> str:
        mark, text = (
            _MARKS.get(line.voice, ""),
            f"› {line.text}" if line.voice is Voice.COMMAND else line.text,
        )
        return "\n".join(part and f"{mark}{self._escaped(part)}{mark}" for part in text.split("\n"))


class Harlowe(Markup):
    name, version = "Harlowe", "3.1.0"
    shuffle = f"(set: $luck to (random: 1, {_MODULUS - 1}))"
    dice = (
        f"(if: $luck is 0)[{shuffle}]\\\n"
        f"(set: $luck to ($luck * {_FACTOR}) % {_MODULUS})\\\n"
        f"(set: $roll to $luck / {_MODULUS})"
    )
    _markup = re.compile(
        _COMMON_MARKUP
        + r"""
          | \((?=[^\s()]*:)   # opens a macro
          | ^0(?=\.)          # a numbered list
          | [-=]$             # would join the arrow of a link
        """,
        re.VERBOSE,
    )

    def _branches(self, bounds: Sequence[tuple[str, Fraction]]) -> str:
        tests = [f"({'else-if' if n else 'if'}: $roll < {bound})" for n, (_, bound) in enumerate(bounds[:-1])]
        shown = (
            f'{test}[(display: "{name}")]'
            for test, (name, _) in zip([*tests, "(else:)"], bounds, strict=True)
        )
        return "\\\n".join([f'(display: "{DICE}")', *shown])

    def _label_of(self, label: str) -> str:
        return self._escaped(label)


class SugarCube(Markup):
    name, version = "SugarCube", "2.31.1"
    shuffle = f"<<set $luck to random(1, {_MODULUS - 1})>>"
    dice = (
        f"<<if ndef $luck>>{shuffle}<</if>>\\\n"
        f"<<set $luck to ($luck * {_FACTOR}) % {_MODULUS}>>\\\n"
        f"<<set $roll to $luck / {_MODULUS}>>"
    )
    _markup = re.compile(
        _COMMON_MARKUP
        + r"""
          | ([-=@"])(?=\1)    # dashes, strikes, styles and verbatim text
          | /(?=%) | ^!       # comments and headings
          | :(?=[^\s\d])      # would make a link of an address
          | (?<=[a-z]):(?=\d)
          | \?(?=[A-Za-z])    # a template
        """,
        re.VERBOSE,
    )

    def story_name(self, title: str) -> str:
        """Compilers paste it into a JavaScript string, so it gets the look-alikes of what would end one."""
        return re.sub(r'(?<!\S)"', "“", title).replace('"', "”").replace("\\", "⧵")

    def _branches(self, bounds: Sequence[tuple[str, Fraction]]) -> str:
        tests = [f"<<{'elseif' if n else 'if'} $roll < {bound}>>" for n, (_, bound) in enumerate(bounds[:-1])]
        shown = (
            f'{test}<<include "{name}">>'
            for test, (name, _) in zip([*tests, "<<else>>"], bounds, strict=True)
        )
        return "\\\n".join([f'<<include "{DICE}">>', *shown, "<</if>>"])

    def _label_of(self, label: str) -> str:
        """SugarCube runs a label as code, so each is a string."""
        return '"' + re.sub(r'[\[\]|<>"\\$]', lambda found: f"\\u{ord(found[0]):04x}", label) + '"'


MARKUPS: dict[str, Callable[[], Markup]] = {"harlowe": Harlowe, "sugarcube": SugarCube}
