"""The summary: a column for each of a few turns, with each arrow as thick as it is likely."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sleuth.export import captions
from sleuth.export.pictures import dot
from sleuth.export.pictures.dot import Key
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.summary import START, Group, Summary
from sleuth.story.wording import Wording, counted, percent

_LEAST_LABELLED, _ENDINGS_LISTED = 0.1, 12
_STOPS = {"dead end": "dead end", "unexplored": "⋯ cut off", "endless": "no ending in sight"}
_LINES = {"win": dot.TRUE, "lose": "#d9827c", "draw": "#7d8ca3"}


def draw_summary(
    summary: Summary, excerpt: Excerpt, conditions: Sequence[str], ending: int | None
) -> Iterator[str]:
    world, wording = summary.graph.world, Wording(summary.graph.world)
    marks = [*conditions] or [captions.turning_point(wording, each) for each in summary.points]
    sizes: dict[Group, float] = defaultdict(float)
    for (_, group), chance in summary.flows.items():
        sizes[group] += chance
    # Winning is what the chances ahead are about, and they aren't known past a cut.
    has_wins = ending is None and summary.graph.is_win.any() and not summary.graph.is_unexplored.any()
    legend = [*dot.ENDING_KEYS, Key("━━", dot.FAINT, "thicker is likelier")]
    legend += [Key("▸", dot.INK, "is true" if conditions else "has happened")]
    legend += [Key("", _tint(1), "greener is likelier to be won")] if has_wins else []
    said = [
        *_captions(summary, ending, by="conditions" if conditions else "key events"),
        captions.extent(wording, excerpt),
    ]
    yield dot.opening(world.title, said, legend, nodesep=0.15, ranksep=0.9, newrank="true", splines="line")
    yield dot.node("start", label="start", shape="circle", penwidth=2)
    columns = sorted({each.column for each in sizes})
    worst, best = min(summary.wins.values(), default=0), max(summary.wins.values(), default=0)
    for column in columns:
        yield "  subgraph {\n  rank=same;\n"
        when = _when(summary.moves, column, excerpt.first_turn - 1)
        yield dot.node(f"column {column}", label=when, shape="plaintext", style="solid", fontsize=14)
        for group in (each for each in sizes if each.column == column):
            if group.kind != "state":
                yield _fate(summary, group, sizes[group])
                continue
            held = [f"▸ {each}" for bit, each in enumerate(marks) if (group.which or 0) >> bit & 1]
            rest = (
                "all the rest"
                if group.which is None
                else ("none is true" if conditions else "none yet") * bool(marks)
            )
            wins = summary.wins[group] * has_wins
            size = percent(sizes[group]) + (f" · wins {percent(wins)}" if has_wins else "")
            looks = {
                "fillcolor": _tint(
                    (wins - worst) / (best - worst) if has_wins and best > worst + 1e-6 else 0
                ),
                "tooltip": "\n".join(held),
            }
            yield dot.node(_name(group), label=dot.Flush(dot.label(size, *held or [rest], width=30)), **looks)
        yield "  }\n"
    yield from (dot.edge(f"column {one - 1}", f"column {one}", style="invis") for one in columns[1:])
    for (origin, group), chance in summary.flows.items():
        outcome = (
            world.endings[group.which].outcome if group.kind == "ending" and group.which is not None else ""
        )
        yield dot.edge(
            _name(origin),
            _name(group),
            xlabel=percent(chance) if _LEAST_LABELLED <= chance < 0.999 else "",
            tailport="e",
            headport="w",
            tooltip=f"{chance:.3%}",
            penwidth=f"{0.3 + 16 * chance**0.8:.2f}",
            weight=1 + round(30 * chance),
            color=f"{_LINES.get(outcome, dot.FAINT)}90",
            arrowhead="none",
        )
    yield "}\n"


def _captions(summary: Summary, ending: int | None, by: str) -> list[str]:
    graph, endings = summary.graph, summary.graph.world.endings
    said = f"A summary of {counted(graph.states, 'state')}, by turn and by {by}."
    said += " A box has its share of all games, for a player who picks at random."
    if ending is not None:
        share = percent(summary.totals[ending])
        return [
            said,
            f"It has only the games that end in “{endings[ending].name}”, which are {share} of all.",
        ]
    totals = [
        f"{each.name} {percent(max(total, 1e-8)) if graph.depths[number] >= 0 else 'is never reached'}"
        for number, (each, total) in enumerate(zip(endings[:_ENDINGS_LISTED], summary.totals, strict=False))
    ]
    is_partial = graph.is_unexplored.any() or any(each.kind == "endless" for _, each in summary.flows)
    heading = "Endings, as far as this looks" if is_partial else "Endings"
    return [
        said,
        f"{heading}: {', '.join(totals + ['…'] * (len(endings) > _ENDINGS_LISTED))}." * bool(totals),
    ]


def _fate(summary: Summary, group: Group, size: float) -> str:
    share = percent(max(size, 1e-8))
    if group.kind != "ending":
        looks = dot.STOP_LOOKS.get(group.kind, dot.STOP_LOOKS["unexplored"])
        return dot.node(_name(group), label=dot.label(share, _STOPS[group.kind]), **looks)
    if group.which is None:
        return dot.node(_name(group), label=dot.label(share, "other endings"), **dot.ending_looks(""))
    ending = summary.graph.world.endings[group.which]
    said = dot.label(share, f"{ending.name} ({ending.outcome})")
    return dot.node(_name(group), label=said, tooltip=ending.name, **dot.ending_looks(ending.outcome))


def _when(moves: list[int], column: int, before: int) -> str:
    if column == len(moves):
        return "later"
    return f"after turn {before + moves[column]}" if before + moves[column] else "at the start"


def _name(group: Group) -> str:
    return (
        "start"
        if group == START
        else f"{group.column} {group.kind} {'rest' if group.which is None else group.which}"
    )


def _tint(share: float) -> str:
    return "#" + "".join(f"{round(255 - (255 - full) * share**0.7):02x}" for full in (0xCF, 0xEE, 0xD9))
