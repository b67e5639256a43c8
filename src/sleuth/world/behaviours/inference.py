"""What a behaviour needs at its start and leaves at its end, found by running it on unknowns.

Like a plan, this supposes that nobody else acts.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.behaviours.logic import Logic
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.model import Action, World, Written
from sleuth.world.properties import Property, Type
from sleuth.world.trees import Form, Step

Values = Mapping[str, Expr]
# One fact or, where it can't be told which, any of a property.
Reach = Read | Property

# It begins the name of whatever can't be told from the state at the start.
_LATER = "?"
_MOST_PARTS = 400


class _Change(NamedTuple):
    """One write or, with no `target`, any change to a property, which leaves unknowns named `value`."""

    held: Property
    target: Read | None
    value: Expr


@dataclass(frozen=True)
class _Course:
    """All that has been required and changed so far."""

    facts: tuple[Expr, ...] = ()
    changes: tuple[_Change, ...] = ()


class Contract(NamedTuple):
    """At the end each of `sets` has its value in terms of the start, and the needs in `keeps` still hold."""

    needs: tuple[Expr, ...]
    sets: tuple[tuple[Read, Expr], ...]
    keeps: tuple[Expr, ...]
    may_change: tuple[Reach, ...]


class Impossible(Exception):
    """A step `needs` what can't hold there."""

    def __init__(self, needs: Expr) -> None:
        self.needs = needs


class Inference:
    def __init__(self, world: World) -> None:
        self._world, self._logic, self._stamps = world, Logic(world), count()
        self.types = self._logic.types
        # The parameters that steps within the behaviour search for, each by a name of its own.
        self.inner: dict[str, Type] = {}

    def contract(self, step: Step, values: Values | None = None) -> Contract:
        """In terms of the step's own names, but for those with `values`. Raises Impossible."""
        self.types |= step.names.types
        course = self._body(step, values or {}, _Course())
        needs = tuple(each for each in course.facts if _is_of_the_start(each))
        targets = dict.fromkeys(
            each.target for each in course.changes if each.target and _is_of_the_start(each.target)
        )
        finally_ = {each: self._read(each, course) for each in targets}
        sets = tuple((it, value) for it, value in finally_.items() if _is_of_the_start(value) and value != it)
        unsure = dict.fromkeys(
            it.target if it.target in finally_ else it.held
            for it in course.changes
            if not (it.held.spelling or (it.target in finally_ and _is_of_the_start(finally_[it.target])))
        )
        may_change = (it for it in unsure if not (isinstance(it, Read) and it.property in unsure))
        keeps = (it for it in needs if any(walking.properties_in(it)) and self._now(it, course) == it)
        return Contract(needs, sets, tuple(keeps), tuple(may_change))

    def own_needs(self, step: Step, values: Values) -> tuple[Expr, ...]:
        """Those that can be tested as the step starts, before any step within it has settled its names."""
        try:
            needs = self.contract(step, values).needs
        except Impossible:
            return (FALSE,)
        return tuple(each for each in needs if self.inner.keys().isdisjoint(_names_in(each)))

    def first_clash(self, sequence: Step) -> tuple[Step, Step, Expr] | None:
        """The first step that can't be reached, after the one before it, with what it needs."""
        self.types |= sequence.names.types
        course, before = _Course(), sequence
        for step in (sequence, *sequence.children):
            try:
                course = self._guarded(step, {}, course) if step is sequence else self._run(step, {}, course)
            except Impossible as impossible:
                return None if before is sequence else (before, step, impossible.needs)
            if before is not sequence and before.form is Form.REPEAT and not (before.test or before.times):
                return before, step, FALSE
            before = step
        return None

    def _run(self, step: Step, values: Values, course: _Course) -> _Course:
        given = {name: self._now(it, course, values) for name, it in step.given.items()}
        unknown = self._unknown({name: it for name, it in step.parameters.types.items() if name not in given})
        return self._body(step, {**values, **given, **unknown}, course)

    def _guarded(self, step: Step, values: Values, course: _Course) -> _Course:
        return self._requiring(_holding(step.when + step.lasting), values, course)

    def _body(self, step: Step, values: Values, course: _Course) -> _Course:
        course = self._guarded(step, values, course)
        if step.action:
            given = {name: self._now(it, course, values) for name, it in step.arguments.items()}
            return self._acting(step.action, given, course)
        match step.form:
            case Form.CONDITION:
                return self._requiring(_holding(step.test), values, course)
            case Form.GOAL:
                return self._establishing(step.test, values, self._means(step.test), course)
            case Form.SELECTOR:
                return self._either(course, self._branches(step, values, course))
            case Form.REPEAT:
                course = course if step.test else self._run(step.children[0], values, course)
                return self._establishing(
                    () if step.times else step.test, values, [*self._touched(step)], course
                )
        for child in step.children:
            course = self._run(child, values, course)
        return course

    def _branches(self, selector: Step, values: Values, course: _Course) -> list[_Course]:
        found, hitches = [], []
        for child in selector.children:
            try:
                found.append(self._run(child, values, course))
            except Impossible as impossible:
                hitches.append(impossible.needs)
        if not found:
            raise Impossible(core.any_of(dict.fromkeys(hitches)))
        return found

    def _acting(self, action: Action, given: dict[str, Expr], course: _Course) -> _Course:
        """A parameter that was left out, and that the action equates with something, is that thing."""
        types, needs = action.parameters.types, core.conjuncts(action.seems_possible)
        for need in (each for each in needs if isinstance(each, core.Same)):
            for one, other in ((need.left, need.right), (need.right, need.left)):
                free = types.keys() - given.keys()
                if isinstance(one, Param) and one.name in free and free.isdisjoint(_names_in(other)):
                    given[one.name] = self._now(other, course, given)
        given |= self._unknown({name: each for name, each in types.items() if name not in given})
        course = self._requiring(needs, given, course)
        after = self._either(course, [self._doing(each.assumed, given, course) for each in action.results])
        # What is said or found, and what sleuth records, the actor doesn't simply assume.
        real = [write for each in action.results for write, _ in walking.writes_of(each.real)]
        assumed = frozenset().union(*(walking.written(each.assumed) for each in action.results))
        unforeseen = [_reach(each) for each in real if each.mind or each.property not in assumed]
        return self._blurred(
            [*unforeseen, *(it for it in self._world.vocabulary.properties if it.spelling)], after
        )

    def _requiring(self, needs: Iterable[Expr], values: Values, course: _Course) -> _Course:
        # Those that read no state go first, as they may say that two names mean different things.
        for need in sorted(needs, key=lambda each: any(walking.properties_in(each))):
            for part in core.conjuncts(self._now(need, course, values)):
                if (settled := self._logic.settled(part, course.facts)) == FALSE:
                    raise Impossible(walking.substituted(need, values))
                course = course if settled == TRUE else replace(course, facts=(*course.facts, part))
        return course

    def _establishing(
        self, goal: tuple[Written, ...], values: Values, means: Sequence[Reach], course: _Course
    ) -> _Course:
        """Where a goal says plainly what a value that it can change is, it is as good as an assignment."""
        fixed = (each for each in _holding(goal) if not any(walking.properties_in(each)))
        course = self._blurred(means, self._requiring(fixed, values, course))
        for part in _holding(goal):
            ways = [
                (fact, value) for fact, value in _plainly(part) if {_reach(fact), fact.property} & {*means}
            ]
            course = self._doing(core.assign(*ways[0]), values, course) if ways else course
        return self._requiring(_holding(goal), values, course)

    def _doing(self, block: Block, values: Values, course: _Course) -> _Course:
        for statement in block:
            if isinstance(statement, core.Assign):
                writes = [
                    _Change(
                        target.property,
                        self._address(target, course, values),
                        self._now(value, course, values),
                    )
                    for target, value in statement.writes
                ]
                course = replace(course, changes=(*course.changes, *writes))
            elif isinstance(statement, core.If) and isinstance(
                test := self._logic.settled(self._now(statement.condition, course, values), course.facts),
                Const,
            ):
                course = self._doing(statement.then if test.value else statement.otherwise, values, course)
            else:
                course = self._blurred(_written((statement,)), course)
        return course

    def _either(self, before: _Course, ways: Sequence[_Course]) -> _Course:
        """One of their needs must hold, and only what they agree on is sure."""
        if len(ways) == 1:
            return ways[0]
        needs = [way.facts[len(before.facts) :] for way in ways]
        shared = tuple(each for each in needs[0] if all(each in its for its in needs))
        own = (core.all_of(it for it in its if it not in shared and _is_of_the_start(it)) for its in needs)
        changes = [each for way in ways for each in way.changes[len(before.changes) :]]
        ends = {it.target: {self._read(it.target, way) for way in ways} for it in changes if it.target}
        agreed = [_Change(target.property, target, *its) for target, its in ends.items() if len(its) == 1]
        course = self._blurred(
            [it.target or it.held for it in changes if not it.target or len(ends[it.target]) > 1], before
        )
        facts = (*before.facts, *shared)
        one_of = self._logic.settled(core.any_of(dict.fromkeys(own)), facts)
        return _Course((*facts, *core.conjuncts(one_of)), (*course.changes, *agreed))

    def _blurred(self, reaches: Iterable[Reach], course: _Course) -> _Course:
        changes = []
        for each in dict.fromkeys(reaches):
            unknown = Param(f"{_LATER}{next(self._stamps)}")
            held, target = (each.property, each) if isinstance(each, Read) else (each, None)
            self.types[unknown.name] = replace(held.type, values=held.type.held)
            changes.append(_Change(held, target, unknown))
        return replace(course, changes=(*course.changes, *changes))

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
        return [each for block in blocks for each in _written(block)]

    def _touched(self, repeat: Step) -> Iterator[Reach]:
        for step in repeat.walk():
            results = step.action.results if step.action else ()
            yield from (it for each in results for it in _written(each.real))
            yield from self._means(step.test) if step.form is Form.GOAL else ()
        # It may be waiting for someone else to bring this about.
        yield from (
            _reach(it) for each in repeat.test for it in walking.walk(each.holds) if isinstance(it, Read)
        )

    def _now(self, expr: Expr, course: _Course, values: Values | None = None) -> Expr:
        """The expression in terms of the start. `values` are in those terms already."""
        values = values or {}
        match expr:
            case Param(name):
                return values.get(name, expr)
            case Read():
                return self._read(self._address(expr, course, values), course)
            case core.Quantify():
                changed = {each.held for each in course.changes}
                if changed.isdisjoint(walking.properties_in(expr)):
                    return walking.substituted(expr, values)
                return replace(expr, condition=Param(f"{_LATER}{next(self._stamps)}"))
        found = walking.rebuilt(expr, lambda part: self._now(part, course, values))
        match found:
            case core.Same(left, right) if left == right and left != FALSE:
                return TRUE
            case (
                core.Not(Const())
                | core.Same(Const(), Const())
                | core.Compare(_, Const(), Const())
                | core.Among(Const())
            ):
                return self._logic.settled(found, ())
            case core.Arithmetic(sign, left, right):
                return core.arithmetic(sign, left, right)
            case core.Clamp(Const(number), low, high):
                return Const(min(max(number, low), high))
            case core.Choose(test, then, otherwise):
                return core.choose(self._logic.settled(test, course.facts), then, otherwise)
        return found

    def _address(self, read: Read, course: _Course, values: Values) -> Read:
        """The actor's belief of a fact and the fact itself are taken for one."""
        owner, key = (self._now(each, course, values) for each in (read.owner, read.key))
        return Read(read.property, owner, key, ACTOR)

    def _read(self, fact: Read, course: _Course) -> Expr:
        found: Expr = fact
        for _, target, value in (each for each in course.changes if each.held is fact.property):
            if target is None:
                found = replace(fact, mind=value)
                continue
            pairs = ((target.owner, fact.owner), (target.key, fact.key))
            same = core.all_of(
                TRUE if one == other else core.compare("==", one, other) for one, other in pairs
            )
            found = core.choose(self._logic.settled(same, course.facts), value, found)
        if next(islice(walking.walk(found), _MOST_PARTS, None), None):
            return replace(fact, mind=Param(f"{_LATER}{next(self._stamps)}"))
        return found


def _holding(written: tuple[Written, ...]) -> tuple[Expr, ...]:
    return core.conjuncts(core.all_of(each.holds for each in written))


def _reach(fact: Read) -> Reach:
    is_fixed = all(isinstance(each, Const) or each == ACTOR for each in (fact.owner, fact.key))
    return replace(fact, mind=ACTOR) if is_fixed else fact.property


def _written(block: Block) -> list[Reach]:
    return [_reach(each) for each, _ in walking.writes_of(block)]


def _plainly(condition: Expr) -> list[tuple[Read, Expr]]:
    """The assignments that would each make it true."""
    match condition:
        case core.Same(left, right) | core.Compare("==", left, right):
            return [(one, other) for one, other in ((left, right), (right, left)) if isinstance(one, Read)]
        case (Read() as fact) | core.Not(Read() as fact):
            return [(fact, Const(int(fact is condition)))]
    return []


def _names_in(expr: Expr) -> Iterator[str]:
    return (each.name for each in walking.walk(expr) if isinstance(each, Param))


def _is_of_the_start(expr: Expr) -> bool:
    return not any(name.startswith(_LATER) for name in _names_in(expr))
