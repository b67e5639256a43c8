"""The summary: a column for each of a few turns, with each line as thick as it is likely."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sleuth.export import captions
from sleuth.export.pictures import dot
from sleuth.export.pictures.dot import Key
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.summary import START, Group, Summary
from sleuth.story.wording import Wording, counted, percent

_LEAST_LABELLED = 0.1
_ENDINGS_IN_CAPTION, _ENDINGS_IN_BOX = 12, 5
_STOPS = {"dead end": "dead end", "unexplored": "⋯ cut off", "endless": "no ending in sight"}
_LINES = {"win": dot.TRUE, "lose": "#d9827c", "draw": "#7d8ca3"}


class SummaryPicture:
    """The endings that come about by one column share a box, if they have the same outcome."""

    def __init__(
        self, summary: Summary, excerpt: Excerpt, conditions: Sequence[str], ending: int | None
    ) -> None:
        self._summary, self._excerpt, self._conditions, self._ending = summary, excerpt, conditions, ending
        self._graph, self._wording = summary.graph, Wording(summary.graph.world)
        self._marks = [*conditions] or [
            captions.turning_point(self._wording, each) for each in summary.points
        ]
        # The chances ahead aren't known past a cut.
        self._has_wins = ending is None and self._graph.is_win.any() and not self._graph.is_unexplored.any()

    def lines(self) -> Iterator[str]:
        boxes: dict[Group, dict[Group, float]] = defaultdict(lambda: defaultdict(float))
        flows: dict[tuple[Group, Group], float] = defaultdict(float)
        for (origin, group), chance in self._summary.flows.items():
            boxes[box := self._box_of(group)][group] += chance
            flows[origin, box] += chance
        legend = [*dot.ENDING_KEYS, Key("━", dot.FAINT, "thicker is likelier")]
        legend += [Key("▸", dot.INK, "is true" if self._conditions else "has happened")]
        legend += [Key("", _tint(1), "greener is likelier to be won")] if self._has_wins else []
        settings = {"nodesep": 0.15, "ranksep": 0.9, "newrank": "true", "splines": "line"}
        yield dot.opening(self._graph.world.title, self._captions(), legend, **settings)
        yield dot.node(_name(START), label="start", shape="circle", penwidth=2)
        for column in range(max(each.column for each in boxes) + 1):
            yield "  subgraph {\n  rank=same;\n"
            yield dot.node(
                f"column {column}", label=self._when(column), shape="plaintext", style="solid", fontsize=14
            )
            yield from (self._box(box, groups) for box, groups in boxes.items() if box.column == column)
            yield "  }\n"
            yield dot.edge(f"column {column - 1}", f"column {column}", style="invis") if column else ""
        for (origin, box), chance in flows.items():
            yield dot.edge(
                _name(origin),
                _name(box),
                xlabel=percent(chance) if _LEAST_LABELLED <= chance < 0.999 else "",
                tooltip=f"{chance:.3%}",
                penwidth=f"{0.3 + 16 * chance**0.8:.2f}",
                weight=1 + round(30 * chance),
                color=f"{_LINES.get(box.kind, dot.FAINT)}90",
                tailport="e",
                headport="w",
                arrowhead="none",
            )
        yield "}\n"

    def _box_of(self, group: Group) -> Group:
        if group.kind != "ending":
            return group
        return Group(group.column, self._graph.world.endings[group.which or 0].outcome)

    def _box(self, box: Group, groups: dict[Group, float]) -> str:
        size = _share(sum(groups.values()))
        if box.kind in _STOPS:
            looks = dot.STOP_LOOKS.get(box.kind, dot.STOP_LOOKS["unexplored"])
            return dot.node(_name(box), label=dot.label(size, _STOPS[box.kind]), **looks)
        if box.kind != "state":
            likeliest = sorted(groups, key=lambda each: -groups[each])
            said = [
                f"{_share(groups[each])} {self._graph.world.endings[each.which or 0].name}"
                for each in likeliest
            ]
            label = dot.label(box.kind, *_shortened(said, _ENDINGS_IN_BOX), flush=True)
            return dot.node(_name(box), label=label, tooltip="\n".join(said), **dot.ending_looks(box.kind))
        held = [f"▸ {each}" for bit, each in enumerate(self._marks) if (box.which or 0) >> bit & 1]
        nothing = ("none is true" if self._conditions else "none yet") * bool(self._marks)
        looks, wins = {"tooltip": "\n".join(held)}, self._summary.wins
        if self._has_wins:
            size += f" · wins {percent(wins[box])}"
            worst, best = min(wins.values()), max(wins.values())
            looks["fillcolor"] = _tint((wins[box] - worst) / max(best - worst, 1e-6))
        label = dot.label(
            size, *held or ["all the rest" if box.which is None else nothing], width=30, flush=True
        )
        return dot.node(_name(box), label=label, **looks)

    def _when(self, column: int) -> str:
        if column == len(self._summary.moves):
            return "later"
        turn = self._excerpt.first_turn - 1 + self._summary.moves[column]
        return f"after {self._wording.turn} {turn}" if turn else "at the start"

    def _captions(self) -> list[str]:
        graph, endings, totals = self._graph, self._graph.world.endings, self._summary.totals
        by = "conditions" if self._conditions else "key events"
        said = [
            f"A summary of {counted(graph.states, 'state')}, by {self._wording.turn} and by {by}."
            " A box has its share of the games, for a player who picks at random.",
            captions.extent(self._wording, self._excerpt),
        ]
        if (ending := self._ending) is not None:
            return [
                *said,
                f"It has only those that end in “{endings[ending].name}”: {_share(totals[ending])} of all.",
            ]
        shares = [
            f"{each.name} {_share(totals[number]) if graph.depths[number] >= 0 else 'is never reached'}"
            for number, each in enumerate(endings)
        ]
        stuck = sum(chance for (_, each), chance in self._summary.flows.items() if each.kind == "dead end")
        shares[:0] = [f"a dead end {_share(stuck)}"] if stuck else []
        is_partial = graph.is_unexplored.any() or any(
            each.kind == "endless" for _, each in self._summary.flows
        )
        heading = "Endings, as far as this looks" if is_partial else "Endings"
        return [*said, f"{heading}: {', '.join(_shortened(shares, _ENDINGS_IN_CAPTION))}." * bool(shares)]


def _shortened(endings: list[str], most: int) -> list[str]:
    return endings if len(endings) <= most else [*endings[: most - 1], f"and {len(endings) - most + 1} more"]


def _share(chance: float) -> str:
    """However slight, it is not shown as none."""
    return percent(max(chance, 1e-8))


def _name(box: Group) -> str:
    return (
        "start" if box == START else f"{box.column} {box.kind} {'rest' if box.which is None else box.which}"
    )


def _tint(share: float) -> str:
    return "#" + "".join(f"{round(255 - (255 - full) * share**0.7):02x}" for full in (0xCF, 0xEE, 0xD9))
