"""A gamebook as compact data, which player/packed.js reads."""

import base64
import json
import re
import zlib

import numpy as np

from sleuth.export.gamebook import Gamebook
from sleuth.sim.arrays import Array
from sleuth.story.lines import Line, Voice

_LINE = 120


def packed(book: Gamebook, most_bytes: int) -> str:
    """JavaScript that sets WORDS and GRAPH. The words are left as text unless only packing them will do."""
    telling, graph = book.telling, book.telling.graph
    words: dict[Line, int] = {book.title: 0}

    def word(line: Line) -> int:
        return words.setdefault(line._replace(is_stock=False), len(words))

    # The start is one more node, whose one choice draws the case.
    ahead, start, cases = graph.transitions, graph.nodes, len(graph.cases)
    labels = np.bincount(ahead.choice)
    for choice in labels.nonzero()[0].tolist():
        labels[choice] = word(Line(Voice.COMMAND, telling.command(choice)))
    is_last = np.zeros(len(ahead.choice) + cases, bool)
    is_last[np.append(graph.menu_items, [len(ahead.choice), 0]) - 1] = True
    odds, which_odds = np.unique(np.append(ahead.odds, [1 / cases] * cases).round(12), return_inverse=True)
    columns = (
        np.append(labels[ahead.choice], [word(Line(Voice.COMMAND, "Begin"))] * cases).astype(np.int64),
        np.append(ahead.trail, graph.openings.trail),
        which_odds,
        is_last,
    )
    # A *turn* is all of a transition but where it leads. There are few, and the same runs of them recur.
    shape = [int(each.max()) + 1 for each in columns]
    turns, which_turns = np.unique(np.ravel_multi_index(columns, shape), return_inverse=True)
    over = (np.diff(graph.offsets) == 0).nonzero()[0].tolist()
    closings = {node: [*map(word, telling.closing(node))] for node in over}
    tables = {
        "texts": [[*map(word, lines)] for lines in telling.texts],
        "closings": closings,
        "odds": odds.tolist(),
        "turns": [each.tolist() for each in np.unravel_index(turns, shape)],
        "nodes": start + 1,
    }
    sizes = np.append(np.diff(graph.offsets) * 2 + book.is_folded, 2 * cases)
    targets = _differences(np.append(ahead.target, graph.openings.target), which_turns)
    numbers = np.concatenate([sizes, which_turns, targets]).astype("<u4")
    # All the low bytes come first, and so on, since the high ones are nearly all 0.
    planes = numbers.view(np.uint8).reshape(-1, 4).T.tobytes()
    data = f"const TABLES = {_deflated(json.dumps(tables).encode())};\nconst GRAPH = {_deflated(planes)};\n"
    listed = ",\n".join(_harmless([line.voice.name.lower(), line.text]) for line in words)
    forms = [
        f"const WORDS = {each};\n{data}" for each in (f"[\n{listed}\n]", _deflated(f"[{listed}]".encode()))
    ]
    return next((each for each in forms if len(each.encode()) <= most_bytes), forms[0])


def _differences(targets: Array, turns: Array) -> Array:
    """Each target less that of the last transition with the same turn, with the sign in the lowest bit."""
    order, steps = np.argsort(turns, kind="stable"), np.empty(len(targets), np.int64)
    is_first = np.diff(turns[order], prepend=-1) != 0
    steps[order] = np.where(is_first, targets[order], np.diff(targets[order], prepend=0))
    return np.where(steps < 0, -2 * steps - 1, 2 * steps)


def _deflated(data: bytes) -> str:
    text = base64.b64encode(zlib.compress(data, 9)).decode()
    return "`\n" + "\n".join(text[start : start + _LINE] for start in range(0, len(text), _LINE)) + "`"


def _harmless(data: object) -> str:
    """JSON that can't end a script, and has nothing that a compiler would take for a placeholder."""
    text = json.dumps(data, ensure_ascii=False)
    return re.sub(r"[<$\u2028\u2029]|\{(?=\{)", lambda found: f"\\u{ord(found[0]):04x}", text)
