"""A company is the cases in which everyone plays the same part. It shares no state with another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from sleuth.graph.reduction import reduced_layout
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.events import Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.numbering import Numbering
from sleuth.sim.packing import Packer
from sleuth.sim.turn import Simulation, TooManyBranches
from sleuth.world.model import Binding, World

# Columns to a batch: enough to hide Python's overhead, and few enough to stay in the processor's cache.
_BATCH = 32_768
_BATCH_CELLS = 32 << 20


class Audience(Protocol):
    """Someone who follows the expansion's events. What it observes is kept in the states."""

    def observed(self) -> Iterable[tuple[int, int]]: ...

    def recorder(self, layout: Layout) -> Recorder: ...


class Company:
    """Knows its distinct states, numbered in the order that they were found."""

    def __init__(self, layout: Layout, planner: Planner, audience: Audience | None) -> None:
        self.layout, self.simulation = layout, Simulation(layout, planner)
        self.recorder = audience.recorder(layout) if audience else None
        variables = layout.world.vocabulary.variables
        self._packer = Packer([variables[each].property.type for each in layout.variables], layout.dtype)
        self.known = Numbering(self._packer.words)
        self._nodes = np.empty(16, np.int32)
        self._handed_out = 0
        self._states_at_once = self._choices_at_once = _batch(layout)

    def nodes_of(self, states: States, columns: Array, next_node: int) -> tuple[Array, int]:
        """The graph's node for each state, and how many are new. Those count up from `next_node`."""
        numbers, fresh = self.known.add(self._packer.pack(states, states.shape[1]).take(columns, axis=0))
        if (count := self.known.count) > len(self._nodes):
            self._nodes = np.resize(self._nodes, 2 * count)
        self._nodes[count - len(fresh) : count] = np.arange(next_node, next_node + len(fresh))
        return self._nodes.take(numbers), len(fresh)

    def unexpanded(self, count: int) -> Iterator[States]:
        """The states up to number `count` that have not been handed out yet, in batches."""
        while self._handed_out < count:
            keys = self.known.keys[self._handed_out : min(count, self._handed_out + self._states_at_once)]
            states = self.layout.blank(len(keys))
            self._packer.unpack(keys, states)
            self._handed_out += len(keys)
            yield states

    def turns(self, states: States, columns: Array, choices: Array) -> Iterator[tuple[slice, Branches]]:
        """Every way that each choice can go, a run of choices at a time. Much chance shortens the runs."""
        start = 0
        while start < len(choices):
            run = slice(start, min(start + self._choices_at_once, len(choices)))
            try:
                branches = self.simulation.turn(
                    states.take(columns[run], axis=1), choices[run], recorder=self.recorder
                )
            except TooManyBranches:
                if run.stop - run.start == 1:
                    raise
                self._choices_at_once = (run.stop - run.start + 3) // 4
            else:
                yield run, branches
                start = run.stop


def openings(
    world: World, cases: Sequence[Binding], planner: Planner, audience: Audience | None
) -> Iterator[tuple[Company, Array, Branches]]:
    """Each company with the numbers of some of its cases, and how they start, in the company's layout."""
    whole = Layout(world)
    simulation, recorder = Simulation(whole, planner), audience.recorder(whole) if audience else None

    def started(
        numbers: Sequence[int], recorder: Recorder | None
    ) -> Iterator[tuple[Sequence[int], Branches]]:
        for first in range(0, len(numbers), _batch(whole)):
            some = numbers[first : first + _batch(whole)]
            yield some, simulation.start([cases[each] for each in some], recorder)

    role = world.vocabulary.role
    fixed_roles = [] if role in world.changeable else [role.of(each) for each in role.owners]
    # By the roles played: the cases, the truths of the first, and which truths all the others share.
    found: dict[bytes, tuple[list[int], Array, Array]] = {}
    for numbers, starts in started(range(len(cases)), None):
        for case, truths in zip(numbers, starts.states[whole.rows[0]].T, strict=True):
            new: tuple[list[int], Array, Array] = ([], truths.copy(), np.ones(len(truths), bool))
            members, first_truths, shared = found.setdefault(truths[fixed_roles].tobytes(), new)
            members.append(case)
            shared &= truths == first_truths
    for members, truths, shared in found.values():
        same_start = {variable: int(truths[variable]) for variable in shared.nonzero()[0].tolist()}
        layout = reduced_layout(whole, same_start, planner, audience.observed() if audience else None)
        company = Company(layout, planner, audience)
        for numbers, starts in started(members, recorder):
            yield company, np.array(numbers), replace(starts, states=layout.adopt(starts.states, whole))


def _batch(layout: Layout) -> int:
    return max(1, min(_BATCH, _BATCH_CELLS // (layout.world.breadth + layout.stored)))
