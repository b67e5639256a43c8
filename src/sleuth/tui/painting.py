"""From inked text to cells on the screen."""

from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from sleuth.console.ink import Ink, Tone, ink
from sleuth.tui.theme import styles_of
from sleuth.world.problems import printable

_CONSOLE = Console()


class Given(Message):
    """A command, typed or clicked."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command


@lru_cache(maxsize=4096)
def wrapped(text: Ink, width: int, hang: int = 0) -> list[Ink]:
    """Lines after the first keep its indent, and `hang` more."""
    plain = text.plain.replace("\t", " ")
    if text.width <= width and "\n" not in plain:
        return [text]
    indent = min(len(plain) - len(plain.lstrip(" ")) + hang, width // 3)
    lines: list[Ink] = []
    start = 0
    # The first line is made to start with the indent too, so that one width serves for all.
    for part in Text(plain[indent:]).wrap(_CONSOLE, width - indent, overflow="fold"):
        words = part.plain.rstrip()
        start = plain.index(words, max(start, indent))
        lines.append(
            ink(" " * indent, text.cut(start, start + len(words)))
            if lines
            else text.cut(0, start + len(words))
        )
        start += len(words)
    return lines


def painted(widget: Widget, lines: list[Ink]) -> list[Strip]:
    width, theme, base = widget.size.width, widget.app.theme, widget.visual_style.rich_style
    return [_strip(line, width, theme, base) for line in lines]


@lru_cache(maxsize=1024)
def _strip(line: Ink, width: int, theme: str, base: Style) -> Strip:
    styles = _styles(theme, base)
    segments = [
        Segment(printable(words).replace("\t", " "), styles[tone, bool(command)])
        for words, tone, command in line.runs
    ]
    return Strip(segments).adjust_cell_length(width, base)


@lru_cache(maxsize=16)
def _styles(theme: str, base: Style) -> dict[tuple[Tone, bool], Style]:
    """By tone, and whether it is a link. A name that is one in a sentence keeps the sentence's colour."""
    styles = styles_of(theme)
    return {
        (tone, is_link): base
        + styles[tone]
        + styles[Tone.LINK if is_link and tone is Tone.LEARNED else Tone.PLAIN]
        for tone in Tone
        for is_link in (False, True)
    }
