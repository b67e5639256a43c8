"""The drama manager looks ahead, and picks the intervention that keeps the story nearest to its plan."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array, States, anywhere, columns_where, flags, spread
from sleuth.sim.bindings import Bindings
from sleuth.sim.branches import Branches
from sleuth.sim.drama import DramaManager
from sleuth.sim.events import Kind, Log
from sleuth.sim.minds import Doing
from sleuth.sim.numbering import Numbering
from sleuth.sim.packing import Packer
from sleuth.sim.reading import Reader
from sleuth.sim.stage import Stage
from sleuth.world import expressions as core
from sleuth.world.dramaturgy import Direction

NOTHING = -1

# An outlook's rows: the gaps ahead, the cost of interventions, and each beat's lateness.
_GAP, _COST, _BEATS = range(3)
# Any real chance of a late beat outweighs every gap.
_LATENESS = 1e7
# Scores this close are a tie, whatever order they were summed in.
_TIE = 1e-5
_AT_ONCE = 4096


class Course(NamedTuple):
    """One thing that the drama manager weighed: a binding of an intervention's rule, or NOTHING.

    It would leave this `tension`. The `gap` is the mean that is expected over the turns looked at, and
    `late` has for each beat the number of them on which it is expected to be overdue.
    """

    rule: int
    binding: int
    tension: int
    gap: float
    late: tuple[float, ...]
    is_barred: bool
    is_picked: bool


class _Options(NamedTuple):
    """For each course: its state's column, its rule, its binding's position, and what it leaves."""

    columns: Array
    rules: Array
    positions: Array
    states: States
    outlooks: Array
    scores: Array


# Every way that the next move can go from some states, with its chance, and where a turn has ended.
Rehearse = Callable[[States], tuple[Branches, Across]]


class Steering:
    """It takes the player's choices as equally likely, and counts on picking as well on the turns ahead."""

    def __init__(self, stage: Stage, drama: DramaManager, direction: Direction, rehearse: Rehearse) -> None:
        self._stage, self._drama, self._direction, self._rehearse = stage, drama, direction, rehearse
        self._layout = layout = stage.layout
        self._bindings = {
            number: Bindings(layout, rule.parameters, rule.when)
            for number, rule in enumerate(layout.world.rules)
            if rule.kind == "intervention"
        }
        self._costs = np.array([*(each.cost for each in layout.world.rules), 0])
        self._is_over = core.any_of(each.when for each in layout.world.endings)
        # Where the clock has ended the story, there is still time to save a beat.
        deadlines = (each.deadline.when for each in direction.beats)
        self._may_act = core.any_of([core.negation(self._is_over), *deadlines])
        self._weights = np.array([1, 1, *[_LATENESS] * len(direction.beats)])
        variables = layout.world.vocabulary.variables
        self._packer = Packer([variables[each].property.type for each in layout.variables], layout.dtype)

    def steer(self, states: States, where: Across, log: Log) -> tuple[Course, ...]:
        """Changes the states in place. For a batch of one, it gives all that was weighed."""
        reader, weighed = Reader(self._layout, states), tuple[Course, ...]()
        due = columns_where(self._has_options(reader, where), reader.size)
        numbers, examples = self._distinct(states.take(due, axis=1))
        rules, positions = np.full((2, len(examples)), NOTHING)
        for some in _runs(len(examples)):
            options = self._options(states.take(due[examples[some]], axis=1), 1, self._direction.looks_ahead)
            picks = _best(options)
            rules[some], positions[some] = options.rules[picks], options.positions[picks]
            weighed = self._courses(options, int(picks[0])) if reader.size == 1 else ()
        if len(acting := (rules[numbers] != NOTHING).nonzero()[0]):
            columns, picked, aside = due[acting], numbers[acting], log.aside()
            states[:, columns] = self._applied(
                states.take(columns, axis=1), rules[picked], positions[picked], aside
            )
            log.take_in(aside, columns)
        return weighed

    def _has_options(self, reader: Reader, where: Across) -> Across:
        going_on, found = where & reader.value(self._may_act, {}), 0
        for bindings in self._bindings.values() if anywhere(going_on) else ():
            found = found | np.bitwise_or.reduce(bindings.holding(reader), axis=0)
        return going_on & found

    def _options(self, states: States, where: Across, turns: int) -> _Options:
        """Doing nothing comes first for each state, and then the interventions in file order."""
        reader, size = Reader(self._layout, states), states.shape[1]
        found = [(np.arange(size), np.full(size, NOTHING), np.zeros(size, np.intp))]
        for number, bindings in self._bindings.items():
            positions, columns = (bindings.holding(reader) & where).nonzero()
            found.append((columns, np.full(len(columns), number), positions))
        columns, rules, positions = map(np.concatenate, zip(*found, strict=True))
        after, allowed = states.take(columns, axis=1), np.ones(len(columns), bool)
        if len(columns) > size:
            before = after[:, size:].copy()
            after[:, size:] = self._applied(before, rules[size:], positions[size:], Log(False))
            allowed[size:] = self._drama.never(before, after[:, size:], 1, {})
        outlooks = self._outlooks(after, turns)
        outlooks[_COST] += self._costs[rules]
        return _Options(
            columns, rules, positions, after, outlooks, np.where(allowed, self._weights @ outlooks, np.inf)
        )

    def _outlooks(self, states: States, turns: int) -> Array:
        """Of this turn and so many more. A story that stops keeps its last gap, to gain nothing by it."""
        if not turns:
            return self._present(states)
        numbers, examples = self._distinct(states)
        states = states.take(examples, axis=1)
        present, reader = self._present(states), Reader(self._layout, states)
        outlooks, going_on = (
            present * (turns + 1),
            columns_where(reader.value(self._is_over, {}) ^ 1, reader.size),
        )
        for columns in (going_on[some] for some in _runs(len(going_on))):
            branches, is_due = self._rehearse(states.take(columns, axis=1))
            if len(branches.origin):
                following = self._steered(branches.states, is_due, turns - 1)
                has_ended = branches.ending < len(self._layout.world.endings)
                following[_GAP, has_ended] = present[_GAP, columns[branches.origin[has_ended]]] * turns
                following *= branches.odds
                ahead = np.array([np.bincount(branches.origin, each, len(columns)) for each in following])
                moving = np.unique(branches.origin)
                outlooks[:, columns[moving]] = present[:, columns[moving]] + ahead[:, moving]
        return outlooks[:, numbers]

    def _steered(self, states: States, is_due: Across, turns: int) -> Array:
        """The outlook of each state once the best has been picked for it."""
        numbers, examples = self._distinct(states)
        is_due, found = spread(is_due, states.shape[1])[examples], []
        for some in _runs(len(examples)):
            options = self._options(states.take(examples[some], axis=1), is_due[some], turns)
            found.append(options.outlooks[:, _best(options)])
        return np.concatenate(found, axis=1)[:, numbers]

    def _present(self, states: States) -> Array:
        reader, (curve, beats) = Reader(self._layout, states), (self._direction.curve, self._direction.beats)
        outlooks = np.zeros((_BEATS + len(beats), reader.size))
        if curve:
            gaps = np.abs(
                reader.value(curve.measure, {}) - np.take(curve.targets, reader.value(curve.position, {}))
            )
            outlooks[_GAP] = gaps * (reader.value(curve.paused, {}) ^ 1)
        for row, beat in enumerate(beats, _BEATS):
            outlooks[row] = reader.value(beat.deadline.when, {})
        return outlooks

    def _applied(self, before: States, rules: Array, positions: Array, log: Log) -> States:
        """The states after an intervention each, and then the rules."""
        meant = {number: flags(rules == number) for number in np.unique(rules).tolist()}
        doings = [
            Doing(self._layout.world.rules[number].do, (), self._bindings[number].at(positions), where)
            for number, where in meant.items()
        ]
        after = self._stage.minds.after(before, doings)
        for number, where in meant.items() if log.recording else ():
            choices = self._bindings[number].numbers.take(positions, mode="clip")
            log.add(Kind.RULE, where, (before, after), source=number, choice=choices)
        self._stage.run_rules(after, 1, log)
        return after

    def _distinct(self, states: States) -> tuple[Array, Array]:
        """Each column's number among the distinct states, and a column for each of those."""
        if (size := states.shape[1]) < 64:
            return np.arange(size), np.arange(size)
        return Numbering(self._packer.words).add(self._packer.pack(states, size))

    def _courses(self, options: _Options, picked: int) -> tuple[Course, ...]:
        curve, reader = self._direction.curve, Reader(self._layout, options.states)
        tensions = spread(reader.value(curve.measure, {}) if curve else 0, reader.size).tolist()
        means = (options.outlooks[_GAP] / (self._direction.looks_ahead + 1)).tolist()
        return tuple(
            Course(
                rule,
                0 if rule == NOTHING else int(self._bindings[rule].numbers[options.positions[n]]),
                tensions[n],
                means[n],
                tuple(options.outlooks[_BEATS:, n].tolist()),
                bool(np.isinf(options.scores[n])),
                n == picked,
            )
            for n, rule in enumerate(options.rules.tolist())
        )


def _best(options: _Options) -> Array:
    """For each state, the first of its options with the least score."""
    least = np.full(options.columns.max() + 1, np.inf)
    np.minimum.at(least, options.columns, options.scores)
    good = (options.scores <= least[options.columns] + _TIE).nonzero()[0]
    firsts: Array = good[np.unique(options.columns[good], return_index=True)[1]]
    return firsts


def _runs(count: int) -> list[slice]:
    return [slice(first, first + _AT_ONCE) for first in range(0, count, _AT_ONCE)]
