"""How DOT is spelled, and the look that every picture shares. Nothing is told by colour alone."""

import html
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

INK, FAINT, PAPER, SHADE = "#2b2622", "#8a8580", "#ffffff", "#f3f1ec"
CHANCE, VETO, STRESS, TRUE, FALSE = "#6a3fb5", "#c75300", "#1565c0", "#1e7a46", "#b3261e"
FILLS = {"win": "#b7e4c7", "lose": "#f4b6b6", "draw": "#d5dde8"}

# Graphviz refuses a string of over 16,384 bytes, and a character may take five once escaped.
_PIECE = 3000
# It can't lay out a very large label either. The tooltip has all of it.
_LONGEST_LINE = 200
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


class Label(NamedTuple):
    """Its lines are wrapped and centred, or `flush` left. What is too long to draw goes into the tooltip."""

    lines: Sequence[str]
    width: int = 34
    flush: bool = False

    def __str__(self) -> str:
        wrapped = (textwrap.wrap(_clipped(each), self.width, break_on_hyphens=False) for each in self.lines)
        return "\n".join(part for each in wrapped for part in each)


class Key(NamedTuple):
    """An entry of the legend: a sign in some colour, or a patch of it, and what that means."""

    sign: str
    colour: str
    meaning: str


ENDING_KEYS = [Key("", fill, outcome) for outcome, fill in FILLS.items()]


def quoted(text: str, *, flush: bool = False) -> str:
    text, escapes = (f"{text}\n", _ESCAPES | {ord("\n"): "\\l"}) if flush else (text, _ESCAPES)
    pieces = [text[start : start + _PIECE] for start in range(0, len(text) or 1, _PIECE)]
    return " + ".join(f'"{piece.translate(escapes)}"' for piece in pieces)


def label(*lines: str, width: int = 34, flush: bool = False) -> Label:
    return Label(lines, width, flush)


def attributes(given: Mapping[str, object]) -> str:
    texts = {name: str(value) for name, value in given.items()}
    labels = {name: each for name, each in given.items() if isinstance(each, Label)}
    clipped = [line for each in labels.values() for line in each.lines if len(line) > _LONGEST_LINE]
    # Graphviz undoes a tooltip's escapes twice.
    texts["tooltip"] = "\n".join(filter(None, [*clipped, texts.pop("tooltip", "")])).replace("\\", "\\\\")
    flush = {name for name, each in labels.items() if each.flush}
    pairs = (f"{name}={quoted(text, flush=name in flush)}" for name, text in texts.items() if text)
    return f"[{', '.join(pairs)}]"


def node(name: object, **looks: object) -> str:
    return f'  "{name}" {attributes(looks)};\n'


def edge(source: object, target: object, **looks: object) -> str:
    return f'  "{source}" -> "{target}" {attributes(looks)};\n'


def opening(title: str, captions: Iterable[str], legend: Iterable[Key], **settings: object) -> str:
    """The legend is a part of the graph's label, so every node is one of the story's."""
    keys = "".join(
        (
            _cell(sign, colour)
            if sign
            else f'<td bgcolor="{colour}" border="1" fixedsize="true" width="16" height="16"></td>'
        )
        + _cell(meaning)
        for sign, colour, meaning in legend
    )
    keys = f'<table border="0" align="left"><tr>{_cell("Legend:", FAINT)}{keys}</tr></table>'
    rows = [
        f'<td align="left"><font point-size="22"><b>{_marked(title or " ")}</b></font></td>',
        *(_cell(part) for each in captions if each for part in textwrap.wrap(each, 130)[:4]),
        f'<td align="left">{keys}</td>',
        '<td height="14"></td>',
    ]
    font = {"fontname": "Helvetica", "fontcolor": INK}
    graph = {"rankdir": "LR", "labelloc": "t", "labeljust": "l", "pad": 0.3, "fontsize": 12, "tooltip": title}
    nodes = {"shape": "box", "style": "rounded,filled", "fillcolor": PAPER, "color": FAINT, "fontsize": 11}
    return (
        f"digraph story {{\n  graph {attributes(graph | font | settings)};\n"
        f'  label=<<table border="0">{"".join(f"<tr>{each}</tr>" for each in rows)}</table>>;\n'
        f"  node {attributes(nodes | font)};\n"
        f"  edge {attributes({'color': FAINT, 'fontsize': 10, 'arrowsize': 0.7} | font)};\n"
    )


def ending_looks(outcome: str) -> dict[str, object]:
    return {"style": "filled", "fillcolor": FILLS.get(outcome, SHADE), "peripheries": 2}


STOP_LOOKS: dict[str, dict[str, object]] = {
    "dead end": {"shape": "octagon", "style": "filled", "color": FALSE, "fontcolor": FALSE},
    "unexplored": {"style": "rounded,dotted"},
}


def _clipped(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"


def _marked(text: str) -> str:
    return html.escape(_clipped(text), quote=False).replace("\\", "\\\\").replace("]", "&#93;")


def _cell(text: str, colour: str = INK) -> str:
    return f'<td align="left"><font color="{colour}">{_marked(text)} </font></td>'
