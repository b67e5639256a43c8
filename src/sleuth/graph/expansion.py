"""Expand every case, choice and chance outcome, level by level, merging equal states."""

from collections.abc import Callable
from dataclasses import fields
from typing import NamedTuple

import numpy as np

from sleuth.errors import LimitError, PlannerError
from sleuth.graph.companies import Audience, Company, openings
from sleuth.graph.evidence import trusting_sight
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.cases import solve_cases
from sleuth.world.model import World

DEFAULT_STATES = 50_000_000
DEFAULT_BYTES = 3 << 30

UNREACHED = -1


class Progress(NamedTuple):
    depth: int
    expanded: int
    states: int
    transitions: int


def expand(
    world: World,
    planner: Planner,
    *,
    max_states: int | None = None,
    default_states: int = DEFAULT_STATES,
    audience: Audience | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
) -> StoryGraph:
    """The whole graph or, at a limit or a planner's failure, what was found, marked as stopped.

    `max_states` is the user's limit. Without one, `default_states` and the limit on memory both apply.
    """
    # Once glibc has freed a block this large, it reuses smaller ones instead of mapping each anew.
    np.empty(30 << 20, np.uint8)
    expansion = _Expansion(trusting_sight(world), max_states, default_states, on_progress)
    try:
        expansion.open(planner, audience)
        expansion.run()
    except (LimitError, PlannerError) as error:
        return expansion.graph(world, stopped=str(error))
    return expansion.graph(world, stopped=None)


class _Expansion:
    def __init__(
        self,
        world: World,
        max_states: int | None,
        default_states: int,
        on_progress: Callable[[Progress], None],
    ) -> None:
        self._world, self._on_progress = world, on_progress
        self._most_states, self._watches_memory = max_states or default_states, max_states is None
        self._cases = solve_cases(world)
        self._companies: list[Company] = []
        self._ending_depths = np.full(len(world.endings), UNREACHED, np.int32)
        self._nodes = self._expanded = len(world.endings)
        self._depth = self._transition_count = self._bytes = 0
        self._depths: list[Array] = []
        self._openings: list[Transitions] = []
        self._transitions: list[Transitions] = []
        self._fan_outs, self._menus = [np.zeros(self._nodes, np.int32)], [np.zeros(self._nodes, np.int32)]

    def open(self, planner: Planner, audience: Audience | None) -> None:
        for company, cases, starts in openings(self._world, self._cases, planner, audience):
            if company not in self._companies:
                self._companies.append(company)
            self._openings.append(Transitions(cases, self._merge(company, starts), starts.odds, starts.trail))
            self._check_limits()

    def run(self) -> None:
        while self._expanded < self._nodes:
            self._depth += 1
            for company, count in [(each, each.known.count) for each in self._companies]:
                for states in company.unexpanded(count):
                    self._follow(company, states)

    def graph(self, world: World, stopped: str | None) -> StoryGraph:
        starts = _joined(self._openings)
        by_case = np.argsort(starts.choice)
        return StoryGraph(
            world=world,
            cases=self._cases,
            layouts=[each.layout for each in self._companies],
            openings=Transitions(*(getattr(starts, each.name)[by_case] for each in fields(Transitions))),
            transitions=_joined(self._transitions),
            offsets=np.concatenate([[0], np.cumsum(np.concatenate(self._fan_outs), dtype=np.int64)]),
            menus=np.concatenate(self._menus),
            depths=np.concatenate([self._ending_depths, *self._depths]),
            stopped=stopped,
        )

    def _follow(self, company: Company, states: States) -> None:
        """Take every choice of some states, and store where each leads."""
        size, endings = states.shape[1], len(self._ending_depths)
        columns, choices = company.simulation.menu(states)
        narrow, fan_outs = (
            choices.astype(np.min_scalar_type(choices.max(initial=0))),
            np.zeros(size, np.int32),
        )
        for run, branches in company.turns(states, columns, choices):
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
            self._on_progress(
                Progress(self._depth, self._expanded - endings, self._nodes - endings, self._transition_count)
            )
            self._check_limits()
        self._fan_outs.append(fan_outs)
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
        states = self._nodes - int(np.count_nonzero(self._ending_depths == UNREACHED))
        if states > (most := self._most_states):
            raise LimitError(f"Stopped at the limit of {most:,} states; raise it with --max-states")
        # Joining the transitions at the end copies them, so they count twice.
        held = 2 * self._bytes + sum(each.known.nbytes for each in self._companies) + 32 * states
        if self._watches_memory and held > DEFAULT_BYTES:
            gigabytes = DEFAULT_BYTES >> 30
            raise LimitError(
                f"Stopped at {states:,} states, to stay near {gigabytes} GB; go further with --max-states"
            )


def _joined(parts: list[Transitions]) -> Transitions:
    nothing = Transitions(np.empty(0, np.uint8), np.empty(0, np.int32), np.empty(0), np.empty(0, np.int32))
    return Transitions(
        *(
            np.concatenate([getattr(part, each.name) for part in [nothing, *parts]])
            for each in fields(Transitions)
        )
    )
