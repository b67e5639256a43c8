"""sleuth from Python. The commands are built on this, and docs/api.md describes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sleuth.errors import LimitError, SleuthError
from sleuth.export.pddl import Pddl, task_of
from sleuth.files import replacing_bytes
from sleuth.graph import album, finding
from sleuth.graph.excerpts import cases_meant
from sleuth.graph.expansion import Progress, Search
from sleuth.graph.figures import Figures, figures_of
from sleuth.graph.routes import played, route_to
from sleuth.graph.storygraph import StoryGraph
from sleuth.graph.telling import Telling, tell
from sleuth.graph.tension import TensionReport, tension_report
from sleuth.planning.planner import Planner
from sleuth.proof.storage import GraphFile, write_graph
from sleuth.proof.survey import Survey, Surveyed
from sleuth.story.game import replayed
from sleuth.story.performance import Performance
from sleuth.story.reasons import Deliberation
from sleuth.story.reenacting import Playthrough
from sleuth.story.saves import read_save
from sleuth.world.loader import GRAPH_SUFFIX, asking, load_world
from sleuth.world.model import World
from sleuth.world.problems import Mistake
from sleuth.world.queries import character_called
from sleuth.world.script import check_mystery
from sleuth.world.vocabulary import canonical

# These bring in SciPy and networkx, which are slow to import and which most commands don't need.
if TYPE_CHECKING:
    import networkx as nx

    from sleuth.proof.comparison import Comparison
    from sleuth.proof.reports import Report
    from sleuth.world.behaviours.contracts import Summary

__all__ = ["Graph", "Story"]


class Graph:
    """A story's graph. If it is not `complete`, `stopped` says why."""

    def __init__(self, arrays: StoryGraph, story: "Story") -> None:
        self.arrays, self._story = arrays, story
        self.complete, self.stopped = arrays.complete, arrays.stopped

    @cached_property
    def figures(self) -> Figures:
        return figures_of(self.arrays)

    def playthrough(self, node: int) -> Playthrough:
        """The shortest to a node."""
        if not (0 <= node < self.arrays.nodes and self.arrays.depths[node] >= 0):
            raise SleuthError(f"No playthrough in this graph reaches node {node}.")
        return played(self.arrays, route_to(self.arrays, node), self._story.performance)

    def to_networkx(self) -> "nx.MultiDiGraph[int]":
        from sleuth.graph.network import network_of

        return network_of(self.arrays)


class Story:
    """A world file, a bundled world's name or a saved graph. Close it, or use `with`, to end its planner."""

    def __init__(
        self,
        world: str | Path,
        *,
        graph: str | Path | None = None,
        mystery: Sequence[str] = (),
        max_states: int | None = None,
        jobs: int | None = None,
        planner: str | None = None,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        if any(each is not None and each < 1 for each in (max_states, jobs)):
            raise SleuthError("`max_states` and `jobs` must each be at least 1.")
        is_graph = str(world).lower().endswith(GRAPH_SUFFIX)
        self._saved = GraphFile(Path(world if is_graph else graph or "")) if is_graph or graph else None
        if is_graph and self._saved and not (world := self._saved.world_file).is_file():
            raise SleuthError(f"{self._saved.path}: its world, {world}, is missing; name it, and add --graph")
        self.world = _with_mystery(load_world(world), [mystery] if isinstance(mystery, str) else mystery)
        if self._saved:
            self._saved.check(self.world)
        self.search = Search(Planner(self.world, jobs, planner), max_states, on_progress=on_progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.search.planner.close()

    @cached_property
    def performance(self) -> Performance:
        return Performance(self.world, self.search.planner, 0)

    def expand(self) -> Graph:
        return Graph(self._surveyed.graph if self._saved else self.search.expand(self.world), self)

    def save_graph(self, path: str | Path, *, prose: bool = False) -> Graph:
        """An incomplete graph is not written. That of a mystery always has its prose, for fair play."""
        if not str(path).lower().endswith(GRAPH_SUFFIX):
            raise SleuthError(f"{path}: a saved graph's name ends in {GRAPH_SUFFIX}")
        survey, instants = Survey(self.world), album.Album()
        with replacing_bytes(Path(path)) as file:
            surveyed = survey.of(self._thrifty.expand(self.world, survey.audience(instants)))
            telling = (
                self.telling() if surveyed.graph.complete and (prose or self.world.cast.mystery) else None
            )
            if stopped := surveyed.graph.stopped or (telling and telling.graph.stopped):
                raise LimitError(f"{stopped}\nThe graph is incomplete, so nothing was written.")
            write_graph(file, Path(path), surveyed, instants.pages(), telling)
        return Graph(surveyed.graph, self)

    def find(self, condition: str) -> finding.Answer:
        world, sought = asking(self.world, condition)
        if self._saved and album.speaks_for(self._saved.pages, world, sought):
            graph = self._surveyed.graph
            return finding.answer(
                graph, album.first_sighting(self._saved.pages, graph, world, sought), sought, self.performance
            )
        with self.search.planner.for_world(world) as planner:
            return finding.find(
                world, sought, replace(self.search, planner=planner), Performance(world, planner, 0)
            )

    def verify(self, *, fair_play: bool = True) -> "Report":
        from sleuth.proof import fairness, reports
        from sleuth.proof.inquiry import Inquiry

        inquiry, fair = Inquiry(self._surveyed, self.search, self.performance), None
        if fair_play and (mystery := self.world.cast.mystery):
            fair = fairness.FairPlay(mystery, stopped=inquiry.graph.stopped)
            fair = fair if fair.stopped else fairness.fair_play(self.telling(), self.search, self.performance)
        return reports.verify(inquiry, fair)

    def playtest(
        self,
        bot: str = "random",
        games: int = 1000,
        *,
        seed: int = 0,
        turns: int = 200,
        lookahead: int | None = None,
    ) -> "Report":
        from sleuth.proof.playtesting import playtest

        if lookahead is not None and bot != "detective":
            raise SleuthError("Only the detective looks ahead.")
        if min(games, turns, 1 if lookahead is None else lookahead) < 1:
            raise SleuthError("`games`, `turns` and `lookahead` must each be at least 1.")
        return playtest(self.performance, self.search, bot, range(seed, seed + games), turns, lookahead)

    def tension(self, curve: str | None = None) -> TensionReport:
        return tension_report(self.world, self.search, curve)

    def behaviours(self) -> "list[Summary]":
        from sleuth.world.behaviours.contracts import summaries

        return summaries(self.world)

    def diff(self, new: "Story", *, fair_play: bool = True) -> "Comparison":
        from sleuth.proof.comparison import Version, compare

        tellings = [self.telling(), new.telling()]
        # A mystery that only one version names is checked in both, if the other has its parameters.
        named = self.world.cast.mystery or new.world.cast.mystery
        for number, (graph, tales) in enumerate([(each.graph, each.tales) for each in tellings]):
            if not (cast := graph.world.cast).mystery and cast.parameters.types.keys() >= set(named):
                tellings[number] = Telling(replace(graph, world=_with_mystery(graph.world, named)), tales)
        versions = (
            Version(told, each.search, each.performance)
            for told, each in zip(tellings, (self, new), strict=True)
        )
        return compare(*versions, with_fair_play=fair_play)

    def export(self, path: str | Path, *, save: str | Path | None = None, **options: Any) -> str:
        """Says what it wrote. The options are those of an Order."""
        from sleuth.export.exporting import export
        from sleuth.export.orders import Order

        game, stored = None if save is None else read_save(Path(save)), self._saved
        return export(
            self.world,
            self.search,
            Order(Path(path), **options),
            game,
            lambda: stored.telling(self.world) if stored else None,
        )

    def pddl(
        self, who: str, *, want: str | None = None, case: str | None = None, save: str | Path | None = None
    ) -> Pddl:
        """A character's task, were it to choose at the start of a case or in a save."""
        if save is not None and case is not None:
            raise SleuthError("A save has its own case, so --case doesn't go with one.")
        actor, performance = character_called(self.world, who), self.performance
        if save is None:
            moment = performance.opening(cases_meant("1" if case is None else case, performance)[0])
        else:
            moment = replayed(read_save(Path(save)), self.world, self.search.planner).now
        state = (
            moment.state
            if actor == moment.player
            else moment.viewpoint.simulation.resolved(actor, moment.state)
        )
        return task_of(Deliberation(performance, moment.layout, state, actor), moment.wording, want)

    def telling(self, *, examined: bool = True) -> Telling:
        saved = self._saved and self._saved.telling(self.world)
        return saved or tell(self.world, self._thrifty if examined else self.search, examined=examined)

    @property
    def _thrifty(self) -> Search:
        """The checks need as much memory again as the graph that they search."""
        return replace(self.search, overhead=2)

    @cached_property
    def _surveyed(self) -> Surveyed:
        if self._saved:
            return self._saved.surveyed(self.world)
        survey = Survey(self.world)
        return survey.of(self._thrifty.expand(self.world, survey.audience()))


def _with_mystery(world: World, names: Sequence[str]) -> World:
    try:
        for name in names:
            check_mystery(name, world.cast.parameters.types)
    except Mistake as mistake:
        raise SleuthError(f"{world.files[0]}: {mistake.message}; {mistake.fix}") from None
    return (
        replace(world, cast=replace(world.cast, mystery=tuple(dict.fromkeys(map(canonical, names)))))
        if names
        else world
    )
