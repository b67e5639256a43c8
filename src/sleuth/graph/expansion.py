"""Expand every case, choice and chance outcome, level by level, merging equal states."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from sleuth.errors import LimitError, PlannerError
from sleuth.graph.audience import Audience, Instant
from sleuth.graph.companies import Company, company_of, openings
from sleuth.graph.evidence import trusting_sight
from sleuth.graph.excerpts import WHOLE, Excerpt
from sleuth.graph.storygraph import StoryGraph, Transitions, offsets_of
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.cases import solve_cases
from sleuth.sim.layout import Layout
from sleuth.sim.turn import Step
from sleuth.world.expressions import Expr
from sleuth.world.model import World
from sleuth.world.properties import NONE

DEFAULT_STATES = 50_000_000
DEFAULT_BYTES = 3 << 30

UNREACHED = -1

_NOBODY = Audience()


class Progress(NamedTuple):
    depth: int | None
    expanded: int
    states: int
    transitions: int
    # What is being counted, where that isn't the states of a story graph.
    noun: str = ""

    def __str__(self) -> str:
        sizes = (
            f"{self.states:,} {self.noun}"
            if self.noun
            else f"{self.states:,} states, {self.transitions:,} transitions"
        )
        return sizes if self.depth is None else f"Turn {self.depth}: {sizes}"


@dataclass(frozen=True)
class Search:
    """What every search of a story is given. To stop one, `on_progress` or a reviewer raises LimitError.

    `max_states` is the user's limit. Without one, `default_states` and the limit on memory both apply.
    """

    planner: Planner
    max_states: int | None = None
    default_states: int = DEFAULT_STATES
    on_progress: Callable[[Progress], None] = lambda _: None
    # How many times the graph's own memory will be needed for what is done with it.
    overhead: int = 1
    # What the user can do about a limit.
    remedy: str = "; raise it with --max-states"

    def expand(self, world: World, audience: Audience = _NOBODY, excerpt: Excerpt = WHOLE) -> StoryGraph:
        """The whole graph or, at a limit or a planner's failure, what was found, marked as stopped."""
        return Expansion(world, self, audience, excerpt).run()

    def check_limit(self, states: int) -> None:
        if states > (most := self.max_states or self.default_states):
            raise LimitError(f"Stopped at the limit of {most:,} states{self.remedy}")


class Expansion:
    """The states at an excerpt's depth are left unexplored."""

    def __init__(self, world: World, search: Search, audience: Audience, excerpt: Excerpt) -> None:
        self._world, self._search, self._audience, self._excerpt = world, search, audience, excerpt
        self._cases = [excerpt.since.case] if excerpt.since else excerpt.cases or solve_cases(world)
        self.companies: list[Company] = []
        self._ending_depths = np.full(len(world.endings), UNREACHED, np.int32)
        self._nodes = self._expanded = len(world.endings)
        self._depth = self._transition_count = self._bytes = 0
        self._depths: list[Array] = []
        self._openings: list[Transitions] = []
        self._transitions: list[Transitions] = []
        self._fan_outs, self._menus = [np.zeros(self._nodes, np.int32)], [np.zeros(self._nodes, np.int32)]

    def run(self) -> StoryGraph:
        # Once glibc has freed a block this large, it reuses smaller ones instead of mapping each anew.
        np.empty(30 << 20, np.uint8)
        try:
            self._open()
            while self._expanded < self._nodes and self._depth != self._excerpt.depth:
                self._depth += 1
                for company, count in [(each, each.known.count) for each in self.companies]:
                    for states in company.unexpanded(count):
                        self._follow(company, states)
        except (LimitError, PlannerError) as error:
            return self._graph(stopped=str(error))
        return self._graph(stopped=None)

    def read(self, expression: Expr) -> Array:
        """Its value by node, once the run is over. The audience must have kept all that it reads."""
        values = np.zeros(self._nodes, np.int32)
        for company in self.companies:
            for nodes, reader in company.readers():
                values[nodes] = reader.value(expression, {})
        return values

    def _open(self) -> None:
        for company, cases, starts in self._starts(Layout(trusting_sight(self._world))):
            if company not in self.companies:
                self.companies.append(company)
            for review in self._audience.reviewers:
                review(Instant(company.layout, Step(NONE, None, starts), None, cases))
            self._openings.append(Transitions(cases, self._merge(company, starts), starts.odds, starts.trail))
            self._check_limits()

    def _starts(self, whole: Layout) -> Iterable[tuple[Company, Array, Branches]]:
        planner, since = self._search.planner, self._excerpt.since
        if since is None:
            return openings(whole, self._cases, planner, self._audience)
        company = company_of(whole, since.state, planner, self._audience)
        start = company.simulation.unbranched(company.layout.adopt(since.state, whole))
        if since.ending:
            start = replace(start, ending=np.array([since.world.endings.index(since.ending)]))
        return [(company, np.zeros(1, int), start)]

    def _graph(self, stopped: str | None) -> StoryGraph:
        starts = Transitions.join(self._openings)
        return StoryGraph(
            world=self._world,
            cases=self._cases,
            openings=starts.take(np.argsort(starts.choice)),
            transitions=Transitions.join(self._transitions),
            offsets=offsets_of(np.concatenate(self._fan_outs), self._nodes),
            menus=np.concatenate(self._menus),
            depths=np.concatenate([self._ending_depths, *self._depths]),
            stopped=stopped,
        )

    def _follow(self, company: Company, states: States) -> None:
        """Take every choice of some states, and store where each leads."""
        size, endings = states.shape[1], len(self._ending_depths)
        columns, choices = company.simulation.menu(states)
        narrow = choices.astype(np.min_scalar_type(choices.max(initial=0)))
        self._fan_outs.append(fan_outs := np.zeros(size, np.int32))
        for run, branches in company.turns(states, self._expanded + np.arange(size), columns, choices):
            targets = self._merge(company, branches)
            in_order = len(targets) == run.stop - run.start
            order = slice(None) if in_order else np.argsort(branches.origin, kind="stable")
            origins = branches.origin[order]
            trails = branches.trail[order] if company.recorder else np.empty(0, np.int32)
            found = Transitions(narrow[run][origins], targets[order], branches.odds[order], trails)
            self._transitions.append(found)
            self._transition_count += len(targets)
            self._bytes += sum(getattr(found, each.name).nbytes for each in fields(Transitions))
            fan_outs += np.bincount(columns[run][origins], minlength=size)
            self._search.on_progress(
                Progress(self._depth, self._expanded - endings, self._nodes - endings, self._transition_count)
            )
            self._check_limits()
        self._menus.append(np.bincount(columns, minlength=size).astype(np.int32))
        self._expanded += size

    def _merge(self, company: Company, branches: Branches) -> Array:
        """The node of each branch, which is new only if no equal state has one."""
        endings = len(self._ending_depths)
        reached = np.bincount(branches.ending, minlength=endings + 1)[:-1] > 0
        self._ending_depths[reached & (self._ending_depths == UNREACHED)] = self._depth
        nodes, going_on = branches.ending.astype(np.int32), (branches.ending == endings).nonzero()[0]
        nodes[going_on], fresh = company.nodes_of(branches.states, going_on, self._nodes)
        self._nodes += fresh
        self._depths.append(np.full(fresh, self._depth, np.int32))
        return nodes

    def _check_limits(self) -> None:
        search, states = self._search, self._nodes - int(np.count_nonzero(self._ending_depths == UNREACHED))
        search.check_limit(states)
        # Joining the transitions at the end copies them, so they count twice.
        held = 2 * self._bytes + sum(each.known.nbytes for each in self.companies) + 32 * states
        if search.max_states is None and held * search.overhead > DEFAULT_BYTES:
            size = f"{DEFAULT_BYTES >> 30} GB"
            raise LimitError(f"Stopped at {states:,} states, at the limit of about {size}{search.remedy}")
