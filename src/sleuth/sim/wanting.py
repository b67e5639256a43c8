"""What another character does: the first of its role's wants that yields an action."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from sleuth.planning.cache import Plan
from sleuth.planning.planner import Planner
from sleuth.planning.pursuits import Pursuit, Question
from sleuth.sim.advancing import Advancing
from sleuth.sim.arrays import IDLE, Across, Array, States, anywhere, columns_where, first_true, flags
from sleuth.sim.bindings import Bindings
from sleuth.sim.choosing import Chooser
from sleuth.sim.numbering import Numbering
from sleuth.sim.packing import Packer
from sleuth.sim.reading import Reader
from sleuth.sim.scripts import Passing, Script
from sleuth.world.model import Action, Want
from sleuth.world.properties import BOOL


class Yield(NamedTuple):
    """A want's choice in some columns, IDLE where it has no plan. `plan` is asked by place in `columns`."""

    want: Want
    columns: Array
    choices: Array
    plan: Callable[[int], Plan]


class Decision(NamedTuple):
    """A character's choice in each state, or IDLE, and the wants that had a say, in order.

    It was `able` to choose where it was alive, and its time had come. A behaviour moves on as it chooses,
    and leaves these `states`. In a batch of one, `passings` trace its course.
    """

    choices: Array
    yields: list[Yield]
    states: States
    able: Across
    passings: list[Passing]


class Wanting:
    def __init__(self, chooser: Chooser, planner: Planner) -> None:
        self.chooser, self._planner = chooser, planner
        self._way = cache(self._way_of)

    def decide(self, reader: Reader, where: Across) -> Decision:
        world, role = self.chooser.layout.world, self.chooser.role(reader)
        states = reader.states.copy() if world.trees else reader.states
        decision = Decision(np.full(reader.size, IDLE), [], states, where & self.chooser.alive(reader), [])
        reader, bound = Reader(reader.layout, states), {"actor": self.chooser.actor}
        for each_role, wants in world.wants.items():
            undecided = decision.able & flags(role == each_role)
            follow = partial(self._follow, decision, reader, each_role)
            for want in wants if anywhere(undecided) else ():
                earlier = len(decision.yields)
                if want.script:
                    script = Script(reader, want, follow, decision.passings)
                    script.run(want.script, bound, undecided & reader.value(want.when, bound))
                else:
                    follow(want, undecided)
                if len(decision.yields) > earlier and not anywhere(
                    undecided := undecided & flags(decision.choices == IDLE)
                ):
                    break
        return decision

    def _follow(self, decision: Decision, reader: Reader, role: int, want: Want, where: Across) -> Array:
        """Adds what a want yields to the decision, and gives the choices so far."""
        if (way := self._way(role, want)) and (found := way.follow(reader, where)) and len(found.columns):
            decision.yields.append(found)
            decision.choices[found.columns] = found.choices
        return decision.choices

    def _way_of(self, role: int, want: Want) -> "_Act | _Goal | _Advance | None":
        if want.act:
            return _Act(self.chooser, want, want.act) if want.act.open_to(role) else None
        if want.goal is None:
            return _Advance(self.chooser, role, want)
        return _Goal(self.chooser, self._planner, role, want)


class _Advance:
    """What brings the story's next stage closest."""

    def __init__(self, chooser: Chooser, role: int, want: Want) -> None:
        self._want, self._advancing = want, Advancing(chooser, role, want)
        self._wanted = Bindings(chooser.layout, want.parameters, want.when, chooser.actor)

    def follow(self, reader: Reader, where: Across) -> Yield | None:
        if not anywhere(wanted := self._wanted.holding(reader) & where):
            return None
        columns, choices = self._advancing.best(reader, np.bitwise_or.reduce(wanted, axis=0))
        return Yield(self._want, columns, choices, lambda place: (int(choices[place]),))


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
    """The first step of the cheapest plan."""

    def __init__(self, chooser: Chooser, planner: Planner, role: int, want: Want) -> None:
        self._layout, self._want = chooser.layout, want
        self._unmet = unmet = Bindings(chooser.layout, want.parameters, want.unmet, chooser.actor)
        self._questions = cache(
            lambda fixtures: _Questions(
                chooser, planner, planner.pursuit(chooser.actor, role, want, fixtures), unmet
            )
        )

    def follow(self, reader: Reader, where: Across) -> Yield | None:
        if not anywhere(unmet := self._unmet.holding(reader) & where):
            return None
        columns = columns_where(np.bitwise_or.reduce(unmet, axis=0), reader.size)
        questions = self._questions(self._layout.fixtures(reader.states))
        numbers = questions.put(reader, unmet, columns)
        return Yield(
            self._want,
            columns,
            questions.first_steps.take(numbers),
            lambda place: questions.plans[numbers[place]],
        )


class _Questions:
    """Each distinct question of one pursuit is put to the planner once."""

    def __init__(self, chooser: Chooser, planner: Planner, pursuit: Pursuit, unmet: Bindings) -> None:
        layout, variables = chooser.layout, planner.variables(pursuit)
        self._planner, self._pursuit, self._bindings, self._dtype = (
            planner,
            pursuit,
            unmet.numbers,
            layout.dtype,
        )
        self._rows = layout.rows[layout.mind_of(chooser.actor), variables]
        types = [layout.world.vocabulary.variables[each].property.type for each in variables]
        self._packer = Packer([*types, *[BOOL] * len(unmet)], layout.dtype)
        self._asked = Numbering(self._packer.words)
        self.plans: list[Plan] = []
        self.first_steps = np.empty(0, np.intp)

    def put(self, reader: Reader, unmet: Array, columns: Array) -> Array:
        """The number of the question in each of some states."""
        rows, packer = self._rows, self._packer
        keys = packer.pack([*(reader.states[row] for row in rows), *unmet], reader.size)
        numbers, _ = self._asked.add(keys.take(columns, axis=0))
        # Questions stay unanswered here if the planner failed on them, and are put again.
        if len(unanswered := self._asked.keys[len(self.plans) :]):
            minds = np.empty((len(rows) + len(unmet), len(unanswered)), self._dtype)
            packer.unpack(unanswered, minds)
            questions = [
                Question(
                    tuple(mind[: len(rows)].tolist()), tuple(self._bindings[mind[len(rows) :] != 0].tolist())
                )
                for mind in minds.T
            ]
            self.plans += (plans := self._planner.plans(self._pursuit, questions))
            self.first_steps = np.concatenate(
                [self.first_steps, [plan[0] if plan else IDLE for plan in plans]]
            )
        return numbers
