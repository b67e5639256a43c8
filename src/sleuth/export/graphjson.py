"""The story graph as JSON, for game engines and for analysis. docs/exports.md gives the format."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter

import numpy as np

from sleuth.export import captions
from sleuth.export.rows import REMEMBERED, Row, node_batches, node_rows, rows_of
from sleuth.graph.telling import Telling
from sleuth.story.commands import move_of
from sleuth.story.lines import Line

FORMAT = 1

_dumped = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def write_json(telling: Telling) -> Iterator[str]:
    """Each item of a long list has a line to itself."""
    graph, world, wording = telling.graph, telling.world, telling.narrator.wording
    is_offered = np.zeros(sum(each.parameters.count for each in world.actions), bool)
    is_offered[graph.transitions.choice] = True
    commands = {choice: number for number, choice in enumerate(is_offered.nonzero()[0].tolist())}
    has_prose = any(telling.texts)

    @lru_cache(REMEMBERED)
    def result(tale: int, odds: float) -> str:
        """All but the node, which follows."""
        vetoes = captions.vetoes(wording, telling.tales[tale].acts)
        text = {"text": int(telling.text_numbers[tale])} if has_prose else {}
        return _dumped({"odds": odds, **text, **({"vetoes": vetoes} if vetoes else {})})[:-1] + ',"node":'

    def menu(rows: Iterable[Row]) -> str:
        choices = (
            (choice, ",".join([f"{result(tale, odds)}{target}}}" for _, _, target, _, tale, odds in results]))
            for choice, results in groupby(rows, itemgetter(3))
        )
        return ",".join([f'{{"command":{commands[choice]},"results":[{each}]}}' for choice, each in choices])

    @lru_cache(REMEMBERED)
    def state(kind: str, depth: int, place: int, ending: int | None) -> str:
        """All but its choices, which follow."""
        if ending is None:
            about = {"place": world.vocabulary.ids[place]}
        else:
            about = {"name": world.endings[ending].name, "outcome": world.endings[ending].outcome}
        return _dumped({"kind": kind, "depth": depth, **about})[:-1]

    def nodes() -> Iterator[str]:
        for batch in node_batches(graph):
            menus = {
                source: menu(rows)
                for source, rows in groupby(rows_of(graph, graph.leaving(batch)[1]), itemgetter(1))
            }
            for node, kind, depth, place in node_rows(telling, batch):
                head = state(kind, depth, place, node if kind == "ending" else None)
                closing = "" if node in menus else f',"closing":{_dumped(_text(telling.closing(node)))}'
                yield f'{head},"choices":[{menus.get(node, "")}]{closing}}}'

    head = {
        "format": FORMAT,
        "title": world.title,
        "player": world.vocabulary.ids[world.player],
        "first_turn": telling.excerpt.first_turn,
        "complete": not graph.is_unexplored.any(),
        "prose": has_prose,
    }
    starts = zip(graph.openings.trail.tolist(), graph.openings.target.tolist(), strict=True)
    cases = (_dumped(world.spell(world.cast.parameters, each)) for each in graph.cases)
    moves = ((telling.command(each), move_of(world, each)) for each in commands)
    lists = {
        "cases": (
            f'{result(tale, 1 / len(graph.cases))}{node},"values":{case}}}'
            for case, (tale, node) in zip(cases, starts, strict=True)
        ),
        "commands": (
            _dumped({"label": label, "action": move.name, "with": dict(move.arguments)})
            for label, move in moves
        ),
        "texts": (_dumped(_text(each)) for each in (telling.texts if has_prose else [])),
        "nodes": nodes(),
    }
    yield _dumped(head)[:-1]
    for name, items in lists.items():
        yield f',\n"{name}":['
        yield from (f"{',' if number else ''}\n{item}" for number, item in enumerate(items))
        yield "\n]"
    yield "}\n"


def _text(lines: Iterable[Line]) -> list[dict[str, str]]:
    return [{"voice": line.voice.name.lower(), "text": line.text} for line in lines]
