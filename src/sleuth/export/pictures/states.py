"""A story graph, or a selection from it, in either grain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from sleuth.export import captions
from sleuth.export.pictures import dot
from sleuth.export.pictures.dot import Key
from sleuth.export.rows import REMEMBERED, Row, node_batches, node_rows, row_batches, rows_of
from sleuth.graph.acts import Act
from sleuth.graph.selections import Selection
from sleuth.graph.telling import Telling
from sleuth.sim.arrays import Array
from sleuth.sim.events import Kind
from sleuth.story.lines import Line
from sleuth.story.wording import percent

Step = tuple[Act, ...]

# Chances take memory and time to work out, and nobody reads those of a larger graph.
_MOST_TO_WEIGH = 2000
_STRESSED = f', color="{dot.STRESS}", penwidth="2.5"]'


class ChoicePicture:
    """A node for each state, at which the player chooses."""

    def __init__(self, telling: Telling, selection: Selection | None = None) -> None:
        self._telling, self._graph, self._wording = telling, telling.graph, telling.narrator.wording
        self._selection, self._stressed = selection, set(selection.stressed if selection else ())
        self._chances = self._best_chances()
        self._state_looks, self._edge_looks = (
            lru_cache(REMEMBERED)(self._state),
            lru_cache(REMEMBERED)(self._transition),
        )

    def lines(self, *said: str, stressed: str = "") -> Iterator[str]:
        """`said` is its caption, and `stressed` what the transitions that stand out are."""
        telling, graph, selection = self._telling, self._graph, self._selection
        weighed = "A state's percentage is the best chance of a win, for a player who knew everything."
        legend = [
            *dot.ENDING_KEYS,
            Key("- - →", dot.CHANCE, "chance, with its odds"),
            Key("⊘", dot.VETO, "the drama manager's veto"),
            *([Key("", dot.SHADE, "can't be won")] if self._chances is not None else []),
            *([Key("━━", dot.STRESS, stressed)] if self._stressed else []),
            *([Key("⋯", dot.FAINT, "cut off")] if graph.is_unexplored.any() else []),
        ]
        extent = (
            ""
            if selection and selection.here is not None
            else captions.extent(self._wording, telling.excerpt)
        )
        yield dot.opening(telling.world.title, [*said, extent, weighed * (self._chances is not None)], legend)
        yield dot.node("start", label="…" if telling.excerpt.since else "start", shape="circle", penwidth=2)
        for nodes in [selection.nodes(graph)] if selection else node_batches(graph):
            yield "".join(self._nodes(nodes))
        for number in selection.openings.tolist() if selection else range(len(graph.cases)):
            case, tale = self._wording.case(graph.cases[number]), telling.tales[graph.openings.trail[number]]
            looks = {"label": dot.label(*case.split(", ")), "tooltip": _prose(tale.lines) or case}
            yield dot.edge("start", graph.openings.target[number], **looks, **_chancy(1 / len(graph.cases)))
        for rows in [rows_of(graph, selection.ways)] if selection else row_batches(graph):
            yield "".join(self._edges(rows))
        yield "}\n"

    def _edges(self, rows: Iterable[Row]) -> Iterator[str]:
        for way, source, target, choice, tale, odds in rows:
            looks = self._edge_looks(choice, tale, odds)
            looks = looks[:-1] + _STRESSED if way in self._stressed else looks
            yield f'  "{source}" -> "{target}" {looks};\n'

    def _transition(self, choice: int, number: int, odds: float) -> str:
        tale, command = self._telling.tales[number], self._telling.command(choice)
        drawn = [captions.outcome(self._wording, each) for each in tale.acts] if odds < 1 else []
        vetoes = [f"⊘ {each}" for each in captions.vetoes(self._wording, tale.acts)]
        said = [f"{command} ({percent(odds)})" if odds < 1 else command, *drawn, *vetoes]
        looks = {"label": dot.label(*said), "tooltip": _prose(tale.lines)} | _chancy(odds)
        return dot.attributes(looks | ({"color": dot.VETO, "fontcolor": dot.VETO} if vetoes else {}))

    def _nodes(self, nodes: Array) -> Iterator[str]:
        graph, chances = self._graph, self._chances
        for node, kind, depth, place in node_rows(self._telling, nodes):
            if kind == "ending":
                ending = graph.world.endings[node]
                yield dot.node(
                    node,
                    label=dot.label(ending.name, f"({ending.outcome if depth >= 0 else 'never reached'})"),
                    tooltip=_prose(self._telling.closing(node)),
                    **dot.ending_looks(ending.outcome if depth >= 0 else ""),
                )
                continue
            chance, is_here = (
                None if chances is None else chances[node],
                self._selection and self._selection.here == node,
            )
            yield f'  "{node}" {self._state_looks(kind, depth, place, chance, bool(is_here))};\n'

    def _state(self, kind: str, depth: int, place: int, chance: float | None, is_here: bool) -> str:
        when = f"{self._wording.turn} {self._telling.excerpt.first_turn + depth}"
        when += f" · {percent(chance)}" if chance else ""
        stop = {"dead end": "dead end", "unexplored": "⋯"}.get(kind, "")
        looks: dict[str, object] = {
            "label": dot.label("the save" * is_here, when, self._wording.heading(place), stop)
        }
        looks |= {"fillcolor": dot.SHADE, "fontcolor": dot.FAINT} if chance == 0 else {}
        looks |= dot.STOP_LOOKS.get(kind, {})
        return dot.attributes(looks | ({"color": dot.STRESS, "penwidth": 3} if is_here else {}))

    def _best_chances(self) -> Array | None:
        graph = self._graph
        is_read = self._selection or graph.nodes <= _MOST_TO_WEIGH
        if (
            not (is_read and graph.is_win.any() and len(graph.transitions.target))
            or graph.is_unexplored.any()
        ):
            return None
        from sleuth.graph.prospects import best_play, reaching  # SciPy is slow to import

        # However slight, a chance is not shown as none.
        return np.maximum(best_play(graph, graph.is_win).worth, 1e-8 * reaching(graph, graph.is_win))


class StepPicture(ChoicePicture):
    """Between two states, a node for each attempt. A choice's results share them until chance parts ways."""

    def __init__(self, telling: Telling, selection: Selection | None = None, *, idle: bool = True) -> None:
        super().__init__(telling, selection)
        self._steps = lru_cache(REMEMBERED)(lambda tale: _steps_of(telling.tales[tale].acts, idle=idle))
        self._step_looks, self._link_looks = cache(self._step), lru_cache(REMEMBERED)(self._link)

    def _edges(self, rows: Iterable[Row]) -> Iterator[str]:
        for (source, _), group in groupby(rows, itemgetter(1, 3)):
            results = list(group)
            odds: dict[tuple[Step, ...], float] = defaultdict(float, {(): 1})
            stressed = set()
            for way, _, _, _, tale, share in results:
                for done in range(1, len(steps := self._steps(tale)) + 1):
                    odds[steps[:done]] += share
                    stressed |= {steps[:done]} if way in self._stressed else set()
            names: dict[tuple[Step, ...], object] = {(): source}
            for way, _, target, _, tale, share in results:
                for done in range(1, len(steps := self._steps(tale)) + 1):
                    if (run := steps[:done]) not in names:
                        names[run], given = f"{way}.{done}", odds[run] / odds[run[:-1]]
                        yield f'  "{names[run]}" {self._step_looks(run[-1])};\n'
                        looks = self._link_looks(given, None, run in stressed)
                        yield f'  "{names[run[:-1]]}" -> "{names[run]}" {looks};\n'
                looks = self._link_looks(share / odds[steps], tale, way in self._stressed)
                yield f'  "{names[steps]}" -> "{target}" {looks};\n'

    def _link(self, odds: float, tale: int | None, is_stressed: bool) -> str:
        odds, tooltip = round(odds, 9), "" if tale is None else _prose(self._telling.tales[tale].lines)
        looks = {"label": percent(odds) if odds < 1 else "", "tooltip": tooltip} | _chancy(odds)
        return dot.attributes(looks | ({"color": dot.STRESS, "penwidth": 2.5} if is_stressed else {}))

    def _step(self, step: Step) -> str:
        (act, *instead), wording = step, self._wording
        said = [
            captions.deed(wording, act),
            captions.outcome(wording, act),
            "✗ fails" * (act.kind is Kind.FAILURE),
        ]
        said += [f"⊘ {each}" for each in captions.vetoes(wording, step)]
        said += [f"instead: {wording.command(each.choice, each.actor)}" for each in instead]
        looks: dict[str, object] = {
            "label": dot.label(*said),
            "style": "solid",
            "height": 0.25,
            "fontsize": 10,
        }
        if act.kind is Kind.VETO:
            looks |= {"color": dot.VETO, "fontcolor": dot.VETO}
        elif act.kind is None:
            looks |= {"shape": "plaintext", "fontcolor": dot.FAINT}
        return dot.attributes(looks | ({"penwidth": 2} if act.actor == wording.world.player else {}))


def _steps_of(acts: Sequence[Act], *, idle: bool) -> tuple[Step, ...]:
    """A counter-action is a part of the step that was vetoed."""
    steps: list[Step] = []
    for act in acts:
        if act.kind is Kind.COUNTER:
            steps[-1] += (act,)
        elif act.kind or idle:
            steps.append((act,))
    return tuple(steps)


def _chancy(odds: float) -> dict[str, str]:
    return {"style": "dashed", "color": dot.CHANCE} if odds < 1 else {}


def _prose(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)
