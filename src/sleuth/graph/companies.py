"""A company is the cases in which everyone plays the same part. It shares no state with another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sleuth.graph.audience import Audience, Instant
from sleuth.graph.reduction import reduced_layout
from sleuth.planning.planner import Planner
from sleuth.sim.arrays import Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.events import Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.packing import Register
from sleuth.sim.reading import Reader
from sleuth.sim.turn import Simulation, TooManyBranches
from sleuth.world.model import Binding

# Columns to a batch: enough to hide Python's overhead, and few enough to stay in the processor's cache.
_BATCH = 32_768
_BATCH_CELLS = 32 << 20


class Company:
    """Knows its distinct states, numbered in the order that they were found."""

    def __init__(self, layout: Layout, planner: Planner, audience: Audience) -> None:
        self.layout, self.simulation, self.known = layout, Simulation(layout, planner), Register(layout)
        self.recorder, self._reviewers = audience.recorder(layout), audience.reviewers
        self._nodes = np.empty(16, np.int32)
        self._handed_out = 0
        self._states_at_once = self._choices_at_once = batch_size(layout)

    def nodes_of(self, states: States, columns: Array, next_node: int) -> tuple[Array, int]:
        """The graph's node for each state, and how many are new. Those count up from `next_node`."""
        numbers, fresh = self.known.add(states, columns)
        if (count := self.known.count) > len(self._nodes):
            self._nodes = np.resize(self._nodes, 2 * count)
        self._nodes[count - len(fresh) : count] = np.arange(next_node, next_node + len(fresh))
        return self._nodes.take(numbers), len(fresh)

    def node_of(self, state: States, whole: Layout) -> int | None:
        """The node of one state in the whole layout, if the expansion came to it."""
        given = self.layout.given
        if state[whole.rows[0, list(given)], 0].tolist() != list(given.values()):
            return None
        number = self.known.find(self.layout.adopt(state, whole))
        return None if number is None else int(self._nodes[number])

    def readers(self) -> Iterator[tuple[Array, Reader]]:
        """Every state, in batches, with its node."""
        for first in range(0, self.known.count, self._states_at_once):
            some = slice(first, min(self.known.count, first + self._states_at_once))
            yield self._nodes[some], Reader(self.layout, self.known.states(some))

    def unexpanded(self, count: int) -> Iterator[States]:
        """The states up to number `count` that have not been handed out yet, in batches."""
        while (first := self._handed_out) < count:
            self._handed_out = min(count, first + self._states_at_once)
            yield self.known.states(slice(first, self._handed_out))

    def turns(
        self, states: States, nodes: Array, columns: Array, choices: Array
    ) -> Iterator[tuple[slice, Branches]]:
        """Every way that each choice can go, a run of choices at a time. Much chance shortens the runs."""
        start = 0
        while start < len(choices):
            run = slice(start, min(start + self._choices_at_once, len(choices)))
            try:
                chosen, origins = states.take(columns[run], axis=1), nodes[columns[run]]
                for step in self.simulation.steps(chosen, choices[run], None, self.recorder):
                    for review in self._reviewers:
                        review(Instant(self.layout, step, origins, choices[run]))
            except TooManyBranches:
                if run.stop - run.start == 1:
                    raise
                self._choices_at_once = (run.stop - run.start + 3) // 4
            else:
                yield run, step.branches
                start = run.stop


def openings(
    whole: Layout, cases: Sequence[Binding], planner: Planner, audience: Audience
) -> Iterator[tuple[Company, Array, Branches]]:
    """Each company with the numbers of some of its cases, and how they start, in the company's layout."""
    world, simulation, recorder = whole.world, Simulation(whole, planner), audience.recorder(whole)

    def started(
        numbers: Sequence[int], recorder: Recorder | None
    ) -> Iterator[tuple[Sequence[int], Branches]]:
        for first in range(0, len(numbers), batch_size(whole)):
            some = numbers[first : first + batch_size(whole)]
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
        company = Company(_layout(whole, truths, shared, planner, audience), planner, audience)
        for numbers, starts in started(members, recorder):
            yield (
                company,
                np.array(numbers),
                replace(starts, states=company.layout.adopt(starts.states, whole)),
            )


def company_of(whole: Layout, states: States, planner: Planner, audience: Audience) -> Company:
    """One for all the stories that go on from some states."""
    truths = states[whole.rows[0]]
    shared = np.all(truths == truths[:, :1], axis=1)
    return Company(_layout(whole, truths[:, 0], shared, planner, audience), planner, audience)


def batch_size(layout: Layout) -> int:
    return max(1, min(_BATCH, _BATCH_CELLS // (layout.world.breadth + layout.stored)))


def _layout(whole: Layout, truths: Array, shared: Array, planner: Planner, audience: Audience) -> Layout:
    same_start = {variable: int(truths[variable]) for variable in shared.nonzero()[0].tolist()}
    return reduced_layout(whole, same_start, planner, audience.interest)
