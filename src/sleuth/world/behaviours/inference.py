"""What a behaviour needs at its start and leaves at its end, found by running it on unknowns.

Like a plan, this supposes that nobody else acts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.behaviours.courses import (
    Course,
    Impossible,
    Reach,
    Reckoner,
    Values,
    is_of_the_start,
    names_in,
    reach_of,
    reaches_in,
)
from sleuth.world.expressions import ACTOR, FALSE, Const, Expr, Param, Read
from sleuth.world.model import Action, World, Written
from sleuth.world.properties import Property, Type
from sleuth.world.trees import Form, Step


class Contract(NamedTuple):
    """At the end each of `sets` has its value in terms of the start, and the needs in `keeps` still hold."""

    needs: tuple[Expr, ...]
    sets: tuple[tuple[Read, Expr], ...]
    keeps: tuple[Expr, ...]
    may_change: tuple[Reach, ...]


class Inference:
    def __init__(self, world: World) -> None:
        self._is_doubting = False
        self._world, self._reckoner = world, Reckoner(world)
        self.types = self._reckoner.types
        # The parameters that steps within the behaviour search for, each by a name of its own.
        self.inner: dict[str, Type] = {}

    def contract(self, step: Step, values: Values | None = None) -> Contract:
        """In terms of the step's own names, but for those with `values`. Raises Impossible."""
        self.types |= step.names.types
        try:
            course = self._body(step, values or {}, Course())
        except Impossible:
            self._is_doubting = True
            course = self._body(step, values or {}, Course())
        needs = tuple(each for each in course.facts if is_of_the_start(each))
        targets = dict.fromkeys(
            each.target for each in course.changes if each.target and is_of_the_start(each.target)
        )
        finally_ = {each: self._reckoner.read(each, course) for each in targets}
        sets = tuple((it, value) for it, value in finally_.items() if is_of_the_start(value) and value != it)
        unsure = dict.fromkeys(
            it.target if it.target in finally_ else it.held
            for it in course.changes
            if not (it.held.spelling or (it.target in finally_ and is_of_the_start(finally_[it.target])))
        )
        may_change = (it for it in unsure if not (isinstance(it, Read) and it.property in unsure))
        keeps = (
            it for it in needs if any(walking.properties_in(it)) and self._reckoner.now(it, course) == it
        )
        return Contract(needs, sets, tuple(keeps), tuple(may_change))

    def own_needs(self, step: Step, values: Values) -> tuple[Expr, ...]:
        """Those that can be tested as the step starts, before any step within it has settled its names."""
        try:
            needs = self.contract(step, values).needs
        except Impossible:
            return (FALSE,)
        return tuple(each for each in needs if self.inner.keys().isdisjoint(names_in(each)))

    def first_clash(self, sequence: Step) -> tuple[Step, Step, Expr] | None:
        """The first step, or round, that can't come after the one before it, with what it needs."""
        self.types |= sequence.names.types
        course, before, self._is_doubting = Course(), sequence, True
        for step in (sequence, *sequence.children * (2 if sequence.times else 1)):
            try:
                course = self._guarded(step, {}, course) if step is sequence else self._run(step, {}, course)
            except Impossible as impossible:
                return None if before is sequence else (before, step, impossible.needs)
            if before is not sequence and before.form is Form.REPEAT and not (before.test or before.times):
                return before, step, FALSE
            before = step
        return None

    def _run(self, step: Step, values: Values, course: Course) -> Course:
        given = {name: self._reckoner.now(it, course, values) for name, it in step.given.items()}
        unknown = self._unknown({name: it for name, it in step.parameters.types.items() if name not in given})
        return self._body(step, {**values, **given, **unknown}, course)

    def _guarded(self, step: Step, values: Values, course: Course) -> Course:
        return self._believing(step.when + step.lasting, values, course)

    def _believing(self, written: tuple[Written, ...], values: Values, course: Course) -> Course:
        """A belief is taken to be true, unless that would make the behaviour seem impossible."""
        reads = (
            it for each in written for it in walking.walk(each.holds) if isinstance(it, Read) and it.mind
        )
        doubts = map(reach_of, reads if self._is_doubting else ())
        return replace(
            self._reckoner.requiring(_holding(written), values, course), doubts=(*course.doubts, *doubts)
        )

    def _looking(self, course: Course) -> Course:
        """Having acted, the character may have learned better."""
        return replace(self._reckoner.blurred(course.doubts, course), doubts=())

    def _body(self, step: Step, values: Values, course: Course) -> Course:
        course = self._guarded(step, values, course)
        if step.action:
            given = {name: self._reckoner.now(it, course, values) for name, it in step.arguments.items()}
            return self._acting(step.action, given, course)
        match step.form:
            case Form.CONDITION:
                return self._believing(step.test, values, course)
            case Form.GOAL:
                return self._establishing(step.test, values, self._means(step.test), course)
            case Form.SELECTOR:
                return self._reckoner.either(course, self._branches(step, values, course))
            case Form.REPEAT:
                course = course if step.test else self._run(step.children[0], values, course)
                return self._establishing(
                    () if step.times else step.test, values, [*self._touched(step)], course
                )
        for child in step.children:
            course = self._run(child, values, course)
        return course

    def _branches(self, selector: Step, values: Values, course: Course) -> list[Course]:
        found, hitches = [], []
        for child in selector.children:
            try:
                found.append(self._run(child, values, course))
            except Impossible as impossible:
                hitches.append(impossible.needs)
        if not found:
            raise Impossible(core.any_of(dict.fromkeys(hitches)))
        return found

    def _acting(self, action: Action, given: dict[str, Expr], course: Course) -> Course:
        """A parameter that was left out, and that the action equates with something, is that thing."""
        types, needs = action.parameters.types, core.conjuncts(action.seems_possible)
        for need in (each for each in needs if isinstance(each, core.Same)):
            for one, other in ((need.left, need.right), (need.right, need.left)):
                free = types.keys() - given.keys()
                if isinstance(one, Param) and one.name in free and free.isdisjoint(names_in(other)):
                    given[one.name] = self._reckoner.now(other, course, given)
        given |= self._unknown({name: each for name, each in types.items() if name not in given})
        course = self._looking(self._reckoner.requiring(needs, given, course))
        after = self._reckoner.either(
            course, [self._reckoner.doing(each.assumed, given, course) for each in action.results]
        )
        # What is said or found, and what sleuth records, the actor doesn't simply assume.
        real = [write for each in action.results for write, _ in walking.writes_of(each.real)]
        assumed = frozenset().union(*(walking.written(each.assumed) for each in action.results))
        unforeseen = [reach_of(each) for each in real if each.mind or each.property not in assumed]
        return self._reckoner.blurred(
            [*unforeseen, *(it for it in self._world.vocabulary.properties if it.spelling)], after
        )

    def _establishing(
        self, goal: tuple[Written, ...], values: Values, means: Sequence[Reach], course: Course
    ) -> Course:
        """Where a goal says plainly what a value that it can change is, it is as good as an assignment."""
        fixed = (each for each in _holding(goal) if not any(walking.properties_in(each)))
        course = self._reckoner.blurred(means, self._reckoner.requiring(fixed, values, self._looking(course)))
        for part in _holding(goal):
            ways = [
                (fact, value) for fact, value in _plainly(part) if {reach_of(fact), fact.property} & {*means}
            ]
            course = self._reckoner.doing(core.assign(*ways[0]), values, course) if ways else course
        return self._reckoner.requiring(_holding(goal), values, course)

    def _unknown(self, types: Mapping[str, Type]) -> dict[str, Expr]:
        found: dict[str, Expr] = {}
        for name, type_ in types.items():
            free = next(it for n in count(1) if (it := f"{name}{n if n > 1 else ''}") not in self.types)
            self.types[free] = self.inner[free] = type_
            found[name] = Param(free)
        return found

    def _means(self, goal: tuple[Written, ...]) -> list[Reach]:
        """All that a plan for it might change."""
        sought = {it for each in goal for it in walking.properties_in(each.holds)}
        is_player = core.Same(ACTOR, Const(self._world.player))
        able = [
            it
            for it in self._world.actions
            if it.by != frozenset() and is_player not in core.conjuncts(it.seems_possible)
        ]
        used: dict[Action, frozenset[Property]] = {}
        while found := {
            each: changes
            for each in able
            if each not in used and (changes := walking.written(each.planned)) & sought
        }:
            used |= found
            sought |= {it for each in found for it in walking.properties_in(each.seems_possible)}
        blocks = (block for each in used for block in (each.planned, *(it.real for it in each.results)))
        return [each for block in blocks for each in reaches_in(block)]

    def _touched(self, repeat: Step) -> Iterator[Reach]:
        for step in repeat.walk():
            results = step.action.results if step.action else ()
            yield from (it for each in results for it in reaches_in(each.real))
            yield from self._means(step.test) if step.form is Form.GOAL else ()
        # It may be waiting for someone else to bring this about.
        yield from (
            reach_of(it) for each in repeat.test for it in walking.walk(each.holds) if isinstance(it, Read)
        )


def _holding(written: tuple[Written, ...]) -> tuple[Expr, ...]:
    return core.conjuncts(core.all_of(each.holds for each in written))


def _plainly(condition: Expr) -> list[tuple[Read, Expr]]:
    """The assignments that would each make it true."""
    match condition:
        case core.Same(left, right) | core.Compare("==", left, right):
            return [(one, other) for one, other in ((left, right), (right, left)) if isinstance(one, Read)]
        case (Read() as fact) | core.Not(Read() as fact):
            return [(fact, Const(int(fact is condition)))]
    return []
