"""Graphviz DOT: a node for each state and an edge for each transition, with its prose as the tooltip."""

from collections.abc import Iterable, Iterator
from functools import cache

from sleuth.graph.telling import Telling
from sleuth.story.lines import Line

_FILLS = {"win": "#b7e4c7", "lose": "#f4b6b6", "draw": "#dddddd"}
# Graphviz refuses a string of over 16,384 bytes, and a character may take five once escaped.
_PIECE = 3000


def write_dot(telling: Telling) -> Iterator[str]:
    graph, world = telling.graph, telling.world
    tooltip = cache(lambda text: _prose(telling.texts[text]))
    label = cache(
        lambda choice, odds: quoted(telling.command(choice) + ("" if odds == 1 else f" ({odds * 100:.3g}%)"))
    )
    yield (
        "digraph story {\n"
        '  graph [rankdir="LR", fontname="Helvetica"];\n'
        '  node [shape="box", style="rounded", fontname="Helvetica"];\n'
        '  edge [fontname="Helvetica", fontsize="10"];\n'
        f'  "start" [label={quoted(world.title)}, style="bold"];\n'
    )
    for node, ending in enumerate(world.endings):
        name = quoted(f"{ending.name}\n({ending.outcome if graph.depths[node] >= 0 else 'never reached'})")
        colours = f'style="filled", fillcolor="{_FILLS[ending.outcome]}", peripheries="2"'
        yield f'  "{node}" [label={name}, tooltip={_prose(telling.closing(node))}, {colours}];\n'
    for case, result in zip(graph.cases, telling.openings(), strict=True):
        name = quoted(telling.narrator.wording.case(case))
        yield f'  "start" -> "{result.node}" [label={name}, tooltip={tooltip(result.text)}];\n'
    for node in range(graph.endings, graph.nodes):
        looks = (
            f'label="turn {graph.depths[node] + 1}"'
            if graph.menus[node]
            else 'label="dead end", shape="octagon"'
        )
        yield f'  "{node}" [{looks}];\n'
        for choice, results in telling.choices(node):
            style = ', style="dashed"' if len(results) > 1 else ""
            for text, target, odds in results:
                texts = f"label={label(choice, odds)}, tooltip={tooltip(text)}"
                yield f'  "{node}" -> "{target}" [{texts}{style}];\n'
    yield "}\n"


def quoted(text: str) -> str:
    pieces = [text[start : start + _PIECE] for start in range(0, len(text) or 1, _PIECE)]
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
    return " + ".join(f'"{piece.translate(escapes)}"' for piece in pieces)


def _prose(lines: Iterable[Line]) -> str:
    return quoted("\n".join(line.text for line in lines))
