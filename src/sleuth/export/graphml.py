"""GraphML, with the attributes that `to_networkx()` gives and more. networkx's own writer can't stream."""

from collections.abc import Iterator
from functools import lru_cache
from xml.sax.saxutils import escape

from sleuth.export import captions
from sleuth.export.rows import REMEMBERED, node_batches, node_rows, row_batches
from sleuth.graph.telling import Telling

START = -1

_KEYS = {
    "graph": {"title": "string", "complete": "boolean"},
    "node": {"kind": "string", "depth": "int", "place": "string", "name": "string", "outcome": "string"},
    "edge": {"case": "string", "action": "string", "command": "string", "odds": "double"},
}
_KEYS["edge"] |= {"vetoes": "string", "text": "string"}


def write_graphml(telling: Telling) -> Iterator[str]:
    graph, world, wording = telling.graph, telling.world, telling.narrator.wording

    def told(tale: int, odds: float, **more: object) -> str:
        lines, acts = telling.tales[tale].lines, telling.tales[tale].acts
        vetoes, text = "\n".join(captions.vetoes(wording, acts)), "\n".join(each.text for each in lines)
        return _data(**more, odds=odds, vetoes=vetoes, text=text)

    @lru_cache(REMEMBERED)
    def transition(choice: int, tale: int, odds: float) -> str:
        return told(tale, odds, action=world.choice(choice)[0].name, command=telling.command(choice))

    @lru_cache(REMEMBERED)
    def state(kind: str, depth: int, place: int) -> str:
        return _data(kind=kind, depth=depth, place=world.vocabulary.ids[place])

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, keys in _KEYS.items():
        for name, type_ in keys.items():
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{type_}"/>\n'
    complete = "false" if graph.is_unexplored.any() else "true"
    yield f'<graph edgedefault="directed">{_data(title=world.title, complete=complete)}\n'
    yield f'<node id="{START}">{_data(kind="start")}</node>\n'
    for node, ending in enumerate(world.endings):
        data = _data(kind="ending", depth=graph.depths[node], name=ending.name, outcome=ending.outcome)
        yield f'<node id="{node}">{data}</node>\n'
    for batch in node_batches(graph):
        for node, kind, depth, place in node_rows(telling, batch[batch >= graph.endings]):
            yield f'<node id="{node}">{state(kind, depth, place)}</node>\n'
    for case, tale, target in zip(graph.cases, graph.openings.trail, graph.openings.target, strict=True):
        data = told(tale, 1 / len(graph.cases), case=wording.case(case))
        yield f'<edge source="{START}" target="{target}">{data}</edge>\n'
    for rows in row_batches(graph):
        yield "".join(
            f'<edge source="{source}" target="{target}">{transition(choice, tale, odds)}</edge>\n'
            for _, source, target, choice, tale, odds in rows
        )
    yield "</graph>\n</graphml>\n"


def _data(**values: object) -> str:
    return "".join(
        f'<data key="{key}">{escape(str(each))}</data>' for key, each in values.items() if each != ""
    )
