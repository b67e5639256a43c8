"""What another character does: the first of its role's wants that yields an action."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sleuth.planning.cache import Plan
from sleuth.planning.planner import Planner
from sleuth.planning.pursuits import Pursuit, Question
from sleuth.sim.arrays import IDLE, Across, Array, anywhere, columns_where, first_true, flags
from sleuth.sim.bindings import Bindings
from sleuth.sim.choosing import Chooser
from sleuth.sim.numbering import Numbering
from sleuth.sim.packing import Packer
from sleuth.sim.reading import Reader
from sleuth.world.model import Action, Want
from sleuth.world.properties import BOOL


class Yield(NamedTuple):
    """A want's choice in some columns, IDLE where it has no plan. `plan` is asked by place in `columns`."""

    want: Want
    columns: Array
    choices: Array
    plan: Callable[[int], Plan]


class Decision(NamedTuple):
    """A character's choice in each state, or IDLE, and the wants that had a say, in order."""

    choices: Array
    yields: list[Yield]


class Wanting:
    def __init__(self, chooser: Chooser, planner: Planner) -> None:
        self.chooser, self._planner = chooser, planner
        self._wants: dict[int, list[_Act | _Goal]] = {}

    def decide(self, reader: Reader, where: Across) -> Decision:
        decision = Decision(choices := np.full(reader.size, IDLE), [])
        able, role = where & self.chooser.alive(reader), self.chooser.role(reader)
        for each_role in self.chooser.layout.world.wants:
            undecided = able & flags(role == each_role)
            for want in self._wants_of(each_role) if anywhere(undecided) else ():
                if (found := want.follow(reader, undecided)) and len(found.columns):
                    decision.yields.append(found)
                    choices[found.columns] = found.choices
                    if not anywhere(undecided := undecided & flags(choices == IDLE)):
                        break
        return decision

    def _wants_of(self, role: int) -> "list[_Act | _Goal]":
        if role not in self._wants:
            self._wants[role] = [
                _Act(self.chooser, want, want.act)
                if want.act
                else _Goal(self.chooser, self._planner, role, want)
                for want in self.chooser.layout.world.wants[role]
                if want.act is None or want.act.open_to(role)
            ]
        return self._wants[role]


class _Act:
    """The first binding of the action that agrees with the first binding of the want that has one."""

    def __init__(self, chooser: Chooser, want: Want, action: Action) -> None:
        self._want = want
        self._wanted = Bindings(chooser.layout, want.parameters, want.when, chooser.actor)
        self._offered = (
            Bindings(chooser.layout, action.parameters, want.allows(action), chooser.actor)
            if action.name in want.guards
            else chooser.bindings(action)
        )
        self._choices = action.first + self._offered.numbers
        shared = [name for name in want.parameters.types if name in action.parameters.types]
        # Bindings with the same inherited values form a family.
        families: dict[tuple[int, ...], int] = {}

        def family_of(bindings: Bindings) -> Array:
            inherited = (tuple(bindings.values[name][n] for name in shared) for n in range(len(bindings)))
            return np.array([families.setdefault(each, len(families)) for each in inherited], np.intp)

        self._wanted_family, self._offered_family = family_of(self._wanted), family_of(self._offered)
        self._members = [(self._offered_family == family).nonzero()[0] for family in range(len(families))]

    def follow(self, reader: Reader, where: Across) -> Yield | None:
        if not anywhere(wanted := self._wanted.holding(reader) & where):
            return None
        offered = self._offered.holding(reader)
        available = np.stack([np.bitwise_or.reduce(offered[members], axis=0) for members in self._members])
        first_wanted = first_true(wanted & available[self._wanted_family])
        columns = (first_wanted < len(self._wanted)).nonzero()[0]
        offered = offered.take(columns, axis=1)
        if len(self._members) > 1:
            offered &= flags(self._offered_family[:, None] == self._wanted_family[first_wanted[columns]])
        choices = self._choices[first_true(offered)]
        return Yield(self._want, columns, choices, lambda place: (int(choices[place]),))


class _Goal:
    """The first step of the cheapest plan. Each distinct question is put to the planner once."""

    def __init__(self, chooser: Chooser, planner: Planner, role: int, want: Want) -> None:
        self._layout, self._actor, self._planner = chooser.layout, chooser.actor, planner
        self._role, self._want = role, want
        self._unmet = Bindings(self._layout, want.parameters, want.unmet, self._actor)
        self._plans: list[Plan] = []
        self._first_steps = np.empty(0, np.intp)

    @cached_property
    def _asking(self) -> tuple[Pursuit, Array, Packer, Numbering]:
        layout, pursuit = self._layout, self._planner.pursuit(self._actor, self._role, self._want)
        variables = self._planner.variables(pursuit)
        types = [layout.world.vocabulary.variables[each].property.type for each in variables]
        packer = Packer([*types, *[BOOL] * len(self._unmet)], layout.dtype)
        return (
            pursuit,
            layout.rows[layout.mind_of(self._actor), variables],
            packer,
            Numbering(packer.words),
        )

    def follow(self, reader: Reader, where: Across) -> Yield | None:
        if not anywhere(unmet := self._unmet.holding(reader) & where):
            return None
        pursuit, rows, packer, asked = self._asking
        columns = columns_where(np.bitwise_or.reduce(unmet, axis=0), reader.size)
        keys = packer.pack([*(reader.states[row] for row in rows), *unmet], reader.size)
        numbers, _ = asked.add(keys.take(columns, axis=0))
        # Questions stay unanswered here if the planner failed on them, and are put again.
        if len(unanswered := asked.keys[len(self._first_steps) :]):
            minds = np.empty((len(rows) + len(unmet), len(unanswered)), self._layout.dtype)
            packer.unpack(unanswered, minds)
            questions = [
                Question(
                    tuple(mind[: len(rows)].tolist()),
                    tuple(self._unmet.numbers[mind[len(rows) :] != 0].tolist()),
                )
                for mind in minds.T
            ]
            self._plans += (plans := self._planner.plans(pursuit, questions))
            steps = [plan[0] if plan else IDLE for plan in plans]
            self._first_steps = np.concatenate([self._first_steps, steps])
        return Yield(
            self._want, columns, self._first_steps.take(numbers), lambda place: self._plans[numbers[place]]
        )
