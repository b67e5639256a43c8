"""Expand every case, choice and chance outcome, level by level, merging equal states."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from typing import NamedTuple, Protocol

import numpy as np

from sleuth.errors import LimitError, PlannerError
from sleuth.graph.evidence import trusting_sight
from sleuth.graph.reduction import changeable, reduced_layout
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.cases import solve_cases
from sleuth.sim.events import Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.packing import Packer
from sleuth.sim.turn import Simulation
from sleuth.world.model import World

DEFAULT_STATES = 50_000_000
DEFAULT_BYTES = 3 << 30

# Transitions to a batch: enough to hide Python's overhead, and few enough to stay in the processor's cache.
_BATCH = 32_768
_BATCH_BYTES = 32 << 20
UNREACHED = -1


class Progress(NamedTuple):
    depth: int
    expanded: int
    states: int
    transitions: int


class Audience(Protocol):
    """Someone who follows the expansion's events. What it observes is kept in the states."""

    def observed(self) -> Iterable[tuple[int, int]]: ...

    def recorder(self, layout: Layout) -> Recorder: ...


def expand(
    world: World,
    planner: Planner,
    *,
    max_states: int | None = None,
    audience: Audience | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
) -> StoryGraph:
    """The whole graph or, at a limit or a planner's failure, what was found, marked as stopped."""
    # Once glibc has freed a block this large, it reuses smaller ones instead of mapping each anew.
    np.empty(30 << 20, np.uint8)
    expansion = _Expansion(trusting_sight(world), max_states, on_progress)
    try:
        expansion.open(planner, audience)
        expansion.run()
    except (LimitError, PlannerError) as error:
        return expansion.graph(world, stopped=str(error))
    return expansion.graph(world, stopped=None)


class _Company:
    """The cases in which everyone plays the same part. They share a layout, and no state with others."""

    def __init__(self, layout: Layout, planner: Planner, audience: Audience | None) -> None:
        self.layout, self.simulation = layout, Simulation(layout, planner)
        self.recorder = audience.recorder(layout) if audience else None
        variables = layout.world.vocabulary.variables
        self.packer = Packer([variables[each].property.type for each in layout.variables], layout.dtype)
        self.known = Numbering(self.packer.words)
        self.nodes = np.empty(16, np.int32)
        self.expanded = 0
        self.batch = max(1, min(_BATCH, _BATCH_BYTES // (layout.world.breadth + layout.stored)))

    def unexpanded(self, count: int) -> Iterator[States]:
        """The states up to number `count` that have not been handed out yet, in batches."""
        while self.expanded < count:
            keys = self.known.keys[self.expanded : min(count, self.expanded + self.batch)]
            states = self.layout.blank(len(keys))
            self.packer.unpack(keys, states)
            self.expanded += len(keys)
            yield states


class _Expansion:
    def __init__(self, world: World, max_states: int | None, on_progress: Callable[[Progress], None]) -> None:
        self._world, self._max_states, self._on_progress = world, max_states, on_progress
        self._cases = solve_cases(world)
        self._companies: list[_Company] = []
        self._ending_depths = np.full(len(world.endings), UNREACHED, np.int32)
        self._nodes = self._expanded = len(world.endings)
        self._depth = self._transition_count = self._bytes = 0
        self._depths: list[Array] = []
        self._openings: list[tuple[Array, Transitions]] = []
        self._transitions: list[Transitions] = []
        self._fan_outs, self._menus = [np.zeros(self._nodes, np.int32)], [np.zeros(self._nodes, np.int32)]

    def open(self, planner: Planner, audience: Audience | None) -> None:
        world, whole = self._world, Layout(self._world)
        starts = Simulation(whole, planner).start(self._cases, audience.recorder(whole) if audience else None)
        role = world.vocabulary.role
        rows: Array | list[int] = (
            [] if role in changeable(world) else whole.rows[0, [role.of(each) for each in role.owners]]
        )
        parts: dict[bytes, list[int]] = {}
        for case, roles in enumerate(starts.states[rows].T):
            parts.setdefault(roles.tobytes(), []).append(case)
        for cases in map(np.array, parts.values()):
            these = starts.take(cases)
            layout = reduced_layout(whole, these.states, planner, audience.observed() if audience else None)
            self._companies.append(company := _Company(layout, planner, audience))
            targets = self._merge(company, layout.adopt(these.states, whole), these.ending)
            self._openings.append((cases, Transitions(cases, targets, these.odds, these.trail)))

    def run(self) -> None:
        while self._expanded < self._nodes:
            self._depth += 1
            for company, count in [(each, each.known.count) for each in self._companies]:
                for states in company.unexpanded(count):
                    for part, columns, choices in _in_batches(
                        states, *company.simulation.menu(states), company.batch
                    ):
                        self._check_limits()
                        self._follow(company, part, columns, choices)
        self._check_limits()

    def graph(self, world: World, stopped: str | None) -> StoryGraph:
        openings = _joined([each for _, each in self._openings])
        by_case = np.argsort(openings.choice)
        return StoryGraph(
            world=world,
            cases=self._cases,
            layouts=[each.layout for each in self._companies],
            openings=Transitions(*(getattr(openings, each.name)[by_case] for each in fields(Transitions))),
            transitions=_joined(self._transitions),
            offsets=np.concatenate([[0], np.cumsum(np.concatenate(self._fan_outs), dtype=np.int64)]),
            menus=np.concatenate(self._menus),
            depths=np.concatenate([self._ending_depths, *self._depths]),
            expanded=self._expanded,
            stopped=stopped,
        )

    def _follow(self, company: _Company, states: States, columns: Array, choices: Array) -> None:
        """Take every choice of some states, and store where each leads."""
        size, sources = states.shape[1], columns
        if len(choices):
            branches = company.simulation.turn(
                states.take(columns, axis=1), choices, recorder=company.recorder
            )
            targets = self._merge(company, branches.states, branches.ending)
            order = np.argsort(branches.origin, kind="stable") if len(targets) > len(choices) else slice(None)
            origins = branches.origin[order]
            trails = branches.trail[order] if company.recorder else np.empty(0, np.int32)
            narrow = choices.astype(np.min_scalar_type(choices.max()))
            self._transitions.append(
                found := Transitions(narrow[origins], targets[order], branches.odds[order], trails)
            )
            self._transition_count += len(targets)
            self._bytes += sum(getattr(found, each.name).nbytes for each in fields(Transitions))
            sources = columns[origins]
        self._fan_outs.append(np.bincount(sources, minlength=size).astype(np.int32))
        self._menus.append(np.bincount(columns, minlength=size).astype(np.int32))
        self._expanded += size
        endings = len(self._ending_depths)
        self._on_progress(
            Progress(self._depth, self._expanded - endings, self._nodes - endings, self._transition_count)
        )

    def _merge(self, company: _Company, states: States, endings: Array) -> Array:
        """The node of each state, which is new only if no equal state has one."""
        reached = np.bincount(endings, minlength=len(self._ending_depths) + 1)[:-1] > 0
        self._ending_depths[reached & (self._ending_depths == UNREACHED)] = self._depth
        going_on = (endings == len(self._ending_depths)).nonzero()[0]
        numbers, fresh = company.known.add(company.packer.pack(states, len(endings)).take(going_on, axis=0))
        count = company.known.count
        if count > len(company.nodes):
            company.nodes = np.resize(company.nodes, 2 * count)
        company.nodes[count - len(fresh) : count] = np.arange(self._nodes, self._nodes + len(fresh))
        self._nodes += len(fresh)
        self._depths.append(np.full(len(fresh), self._depth, np.int32))
        nodes = endings.astype(np.int32)
        nodes[going_on] = company.nodes.take(numbers)
        return nodes

    def _check_limits(self) -> None:
        states = self._nodes - int(np.count_nonzero(self._ending_depths == UNREACHED))
        if states > (most := self._max_states or DEFAULT_STATES):
            raise LimitError(f"Stopped at the limit of {most:,} states; raise it with --max-states")
        # Joining the transitions at the end copies them, so they count twice.
        held = 2 * self._bytes + sum(each.known.nbytes for each in self._companies) + 32 * states
        if self._max_states is None and held > DEFAULT_BYTES:
            gigabytes = DEFAULT_BYTES >> 30
            raise LimitError(
                f"Stopped at {states:,} states, to stay near {gigabytes} GB; go further with --max-states"
            )


def _in_batches(
    states: States, columns: Array, choices: Array, batch: int
) -> Iterator[tuple[States, Array, Array]]:
    """Split states and their menus into runs of about `batch` choices. No menu is split."""
    cuts = np.unique([0, *columns[batch::batch], states.shape[1]])
    edges = np.searchsorted(columns, cuts)
    for first, last, start, stop in zip(cuts, cuts[1:], edges, edges[1:], strict=False):
        yield np.ascontiguousarray(states[:, first:last]), columns[start:stop] - first, choices[start:stop]


def _joined(parts: list[Transitions]) -> Transitions:
    nothing = Transitions(np.empty(0, np.uint8), np.empty(0, np.int32), np.empty(0), np.empty(0, np.int32))
    return Transitions(
        *(
            np.concatenate([getattr(part, each.name) for part in [nothing, *parts]])
            for each in fields(Transitions)
        )
    )
