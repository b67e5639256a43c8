"""A course of events in terms of the state at its start, which is not known."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.behaviours.logic import Logic
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.model import World
from sleuth.world.properties import Property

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
class Course:
    """All that has been required and changed so far. `doubts` were only believed, and may prove false."""

    facts: tuple[Expr, ...] = ()
    changes: tuple[_Change, ...] = ()
    doubts: tuple[Reach, ...] = ()


class Impossible(Exception):
    """A step `needs` what can't hold there."""

    def __init__(self, needs: Expr) -> None:
        self.needs = needs


class Reckoner:
    """Extends courses, and reads expressions at the end of one. `types` has those of the parameters."""

    def __init__(self, world: World) -> None:
        self._logic, self._stamps = Logic(world), count()
        self.types = self._logic.types

    def requiring(self, needs: Iterable[Expr], values: Values, course: Course) -> Course:
        # Those that read no state go first, as they may say that two names mean different things.
        for need in sorted(needs, key=lambda each: any(walking.properties_in(each))):
            for part in core.conjuncts(self.now(need, course, values)):
                if (settled := self._logic.settled(part, course.facts)) == FALSE:
                    raise Impossible(walking.substituted(need, values))
                course = course if settled == TRUE else replace(course, facts=(*course.facts, part))
        return course

    def doing(self, block: Block, values: Values, course: Course) -> Course:
        for statement in block:
            if isinstance(statement, core.Assign):
                writes = [
                    _Change(
                        target.property,
                        self._address(target, course, values),
                        self.now(value, course, values),
                    )
                    for target, value in statement.writes
                ]
                course = replace(course, changes=(*course.changes, *writes))
            elif isinstance(statement, core.If) and isinstance(
                test := self._logic.settled(self.now(statement.condition, course, values), course.facts),
                Const,
            ):
                course = self.doing(statement.then if test.value else statement.otherwise, values, course)
            else:
                course = self.blurred(reaches_in((statement,)), course)
        return course

    def either(self, before: Course, ways: Sequence[Course]) -> Course:
        """One of their needs must hold, and only what they agree on is sure."""
        if len(ways) == 1:
            return ways[0]
        needs = [way.facts[len(before.facts) :] for way in ways]
        shared = tuple(each for each in needs[0] if all(each in its for its in needs))
        own = (core.all_of(it for it in its if it not in shared and is_of_the_start(it)) for its in needs)
        changes = [each for way in ways for each in way.changes[len(before.changes) :]]
        ends = {it.target: {self.read(it.target, way) for way in ways} for it in changes if it.target}
        agreed = [_Change(target.property, target, *its) for target, its in ends.items() if len(its) == 1]
        course = self.blurred(
            [it.target or it.held for it in changes if not it.target or len(ends[it.target]) > 1], before
        )
        facts = (*before.facts, *shared)
        one_of = self._logic.settled(core.any_of(dict.fromkeys(own)), facts)
        doubts = tuple(dict.fromkeys(each for way in ways for each in way.doubts))
        return Course((*facts, *core.conjuncts(one_of)), (*course.changes, *agreed), doubts)

    def blurred(self, reaches: Iterable[Reach], course: Course) -> Course:
        changes = []
        for each in dict.fromkeys(reaches):
            unknown = Param(f"{_LATER}{next(self._stamps)}")
            held, target = (each.property, each) if isinstance(each, Read) else (each, None)
            self.types[unknown.name] = replace(held.type, values=held.type.held)
            changes.append(_Change(held, target, unknown))
        return replace(course, changes=(*course.changes, *changes))

    def now(self, expr: Expr, course: Course, values: Values | None = None) -> Expr:
        """The expression in terms of the start. `values` are in those terms already."""
        values = values or {}
        match expr:
            case Param(name):
                return values.get(name, expr)
            case Read():
                return self.read(self._address(expr, course, values), course)
            case core.Quantify():
                changed = {each.held for each in course.changes}
                if changed.isdisjoint(walking.properties_in(expr)):
                    return walking.substituted(expr, values)
                return replace(expr, condition=Param(f"{_LATER}{next(self._stamps)}"))
        found = walking.rebuilt(expr, lambda part: self.now(part, course, values))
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

    def _address(self, read: Read, course: Course, values: Values) -> Read:
        """The actor's belief of a fact and the fact itself are taken for one."""
        owner, key = (self.now(each, course, values) for each in (read.owner, read.key))
        return Read(read.property, owner, key, ACTOR)

    def read(self, fact: Read, course: Course) -> Expr:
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


def reach_of(fact: Read) -> Reach:
    is_fixed = all(isinstance(each, Const) or each == ACTOR for each in (fact.owner, fact.key))
    return replace(fact, mind=ACTOR) if is_fixed else fact.property


def reaches_in(block: Block) -> list[Reach]:
    return [reach_of(each) for each, _ in walking.writes_of(block)]


def names_in(expr: Expr) -> Iterator[str]:
    return (each.name for each in walking.walk(expr) if isinstance(each, Param))


def is_of_the_start(expr: Expr) -> bool:
    return not any(name.startswith(_LATER) for name in names_in(expr))
