"""The report of an expansion, for people."""

from rich import box
from rich.console import Console
from rich.table import Column, Table

from sleuth.graph.figures import Figures
from sleuth.graph.routes import moves_of, route_to
from sleuth.graph.storygraph import StoryGraph
from sleuth.story.wording import Wording, counted


def print_report(graph: StoryGraph, figures: Figures, planner_calls: int, seconds: float) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(graph.world.title + ("" if figures.complete else " (INCOMPLETE)"), style="bold")
    sizes = [
        counted(figures.cases, "case"),
        counted(figures.states, "state"),
        counted(figures.transitions, "transition"),
    ]
    console.print(f"{', '.join(sizes)}; {counted(planner_calls, 'planner call')}, {seconds:.1f} s")
    console.print(_endings(graph, figures) if figures.endings else "The world has no endings.")
    for remark in _remarks(graph, figures):
        console.print(remark, soft_wrap=True)


def _endings(graph: StoryGraph, figures: Figures) -> Table:
    numbers = (
        Column(name, justify="right", overflow="fold") for name in ("Shortest", "Playthroughs", "Probability")
    )
    table = Table(Column("Ending", overflow="fold"), "Outcome", *numbers, box=box.SIMPLE_HEAD)
    for ending in graph.world.endings:
        found = figures.endings[ending.name]
        table.add_row(
            ending.name,
            ending.outcome,
            ("never" if figures.complete else "not yet") if found.shortest is None else str(found.shortest),
            "-" if found.playthroughs is None else f"{found.playthroughs:,}",
            "-" if found.probability is None else _percent(found.probability),
        )
    return table


def _percent(probability: float) -> str:
    return "<0.01%" if 0 < probability < 0.0001 else f"{probability:.2%}"


def _remarks(graph: StoryGraph, figures: Figures) -> list[str]:
    remarks = []
    if unreached := [name for name, found in figures.endings.items() if found.shortest is None]:
        remarks.append(
            f"{'Never reached' if figures.complete else 'Not reached so far'}: {', '.join(unreached)}."
        )
    if figures.dead_ends:
        wording, route = Wording(graph.world), route_to(graph, int(graph.is_dead_end.argmax()))
        moves = ", then ".join(
            wording.command(choice, graph.world.player) for choice, _ in moves_of(graph, route)
        )
        case = f" (case: {described})" if (described := wording.case(graph.cases[route.opening])) else ""
        remarks.append(
            f"{counted(figures.dead_ends, 'dead end')}. The nearest{case}: {moves or 'the very start'}."
        )
    else:
        remarks.append("No dead ends." if figures.complete else "No dead ends so far.")
    if figures.cyclic:
        remarks.append("The story can go round in circles, so it has no playthrough counts or probabilities.")
    return remarks
