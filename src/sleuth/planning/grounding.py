"""Turn the world's expressions and blocks, for one binding, into formulas and effects on a mind."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from sleuth.errors import LimitError
from sleuth.planning.formulas import ALWAYS, NEVER, Formulas
from sleuth.planning.tasks import Effect
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Block, Expr
from sleuth.world.model import Binding, World
from sleuth.world.properties import Property

MOST_VALUES = 1001

# Each value that an expression can have, with the formula under which it has it.
Possibilities = dict[int, int]


class _Memory(NamedTuple):
    """What an expression reads, and its possibilities by the values of those parameters."""

    parameters: list[str]
    properties: set[Property]
    known: dict[tuple[int | None, ...], Possibilities]


class Grounding:
    """Runs one action on every mind at once: what it assigns is kept with the formula for when it does."""

    def __init__(self, world: World, formulas: Formulas, given: Mapping[int, int]) -> None:
        self._world, self._formulas = world, formulas
        self._assigned: dict[int, Possibilities] = {}
        self._unassigned = {variable: {value: ALWAYS} for variable, value in given.items()}
        self._changed: set[Property] = set()
        self._memory: dict[Expr, _Memory] = {}
        # By identity too, as hashing a tree is slow. Holding the expression keeps its identity its own.
        self._met: dict[int, tuple[Expr, _Memory]] = {}

    def effects(self, block: Block, binding: Binding, properties: Collection[Property]) -> tuple[Effect, ...]:
        """What a block does to these properties."""
        self._run(block, binding, ALWAYS, properties)
        assigned, self._assigned, self._changed = self._assigned, {}, set()
        variables = self._world.vocabulary.variables
        # A value outside the type comes only with a condition that can't hold, though that may not show.
        return tuple(
            Effect(condition, variable, held.index(value))
            for variable, possibilities in assigned.items()
            for value, condition in possibilities.items()
            if value in (held := variables[variable].property.type.held)
        )

    def holds(self, expr: Expr, binding: Binding) -> int:
        formulas = self._formulas
        match expr:
            case core.Not(condition):
                return formulas.negation(self.holds(condition, binding))
            case core.And(conditions) | core.Or(conditions):
                return formulas.junction(
                    isinstance(expr, core.And), (self.holds(each, binding) for each in conditions)
                )
            case core.Quantify("any" | "all" as function, name, values, condition):
                each = (self.holds(condition, {**binding, name: value}) for value in values)
                return formulas.junction(function == "all", each)
            case core.Same(left, right):
                ones, others = self._value(left, binding), self._value(right, binding)
                return formulas.any_of(
                    formulas.both(ones[each], others[each]) for each in ones if each and each in others
                )
            case core.Compare(sign, left, right):
                return self._related(core.COMPARISONS[sign], left, right, binding)
            case core.Adjacent(origin, destination):
                exits = self._world.scenery.exits
                return self._related(
                    lambda a, b: b in exits.get(a, {}).values(), origin, destination, binding
                )
            case core.Aware():
                return ALWAYS
            case core.Among(symbol, options):
                return formulas.any_of(
                    when for value, when in self._value(symbol, binding).items() if value in options
                )
        return self._value(expr, binding).get(1, NEVER)

    def _related(
        self, relation: Callable[[int, int], bool], left: Expr, right: Expr, binding: Binding
    ) -> int:
        formulas, others = self._formulas, self._value(right, binding)
        return formulas.any_of(
            formulas.both(when, formulas.any_of(related))
            for one, when in self._value(left, binding).items()
            if (related := [others[other] for other in others if relation(one, other)])
        )

    def _value(self, expr: Expr, binding: Binding) -> Possibilities:
        """A part that reads nothing assigned is worked out once for all the bindings that share it."""
        if not isinstance(expr, core.Read | core.Quantify):
            return self._worked_out(expr, binding)
        if id(expr) not in self._met:
            if expr not in self._memory:
                names = {each.name for each in walking.walk(expr) if isinstance(each, core.Param)}
                self._memory[expr] = _Memory(list(names), set(walking.properties_in(expr)), {})
            self._met[id(expr)] = (expr, self._memory[expr])
        used, properties, known = self._met[id(expr)][1]
        if not properties.isdisjoint(self._changed):
            return self._worked_out(expr, binding)
        if (arguments := tuple(binding.get(name) for name in used)) not in known:
            known[arguments] = self._worked_out(expr, binding)
        return known[arguments]

    def _worked_out(self, expr: Expr, binding: Binding) -> Possibilities:
        formulas = self._formulas
        match expr:
            case core.Const(value):
                return {value: ALWAYS}
            case core.Param(name):
                return {binding[name]: ALWAYS}
            case core.Read():
                return self._merged(
                    (value, formulas.both(meant, when))
                    for variable, meant in self._variables(expr, binding)
                    for value, when in ({0: ALWAYS} if variable is None else self._current(variable)).items()
                )
            case core.Arithmetic(sign, left, right):
                return self._combined(sign, self._value(left, binding), self._value(right, binding))
            case core.Clamp(number, low, high):
                return self._merged(
                    (min(max(value, low), high), when) for value, when in self._value(number, binding).items()
                )
            case core.Choose(condition, then, otherwise):
                test = self.holds(condition, binding)
                return self._merged(
                    (value, formulas.both(guard, when))
                    for guard, branch in ((test, then), (formulas.negation(test), otherwise))
                    if guard != NEVER
                    for value, when in self._value(branch, binding).items()
                )
            case core.Quantify("count", name, values, condition):
                each = (self._value(condition, {**binding, name: value}) for value in values)
                return reduce(lambda total, one: self._combined("+", total, one), each)
        test = self.holds(expr, binding)
        return self._merged([(1, test), (0, formulas.negation(test))])

    def _combined(self, sign: str, ones: Possibilities, others: Possibilities) -> Possibilities:
        calculate, both = core.ARITHMETIC[sign], self._formulas.both
        return self._merged(
            (calculate(one, other), both(ones[one], others[other])) for one in ones for other in others
        )

    def _merged(self, pairs: Iterable[tuple[int, int]]) -> Possibilities:
        ways: dict[int, list[int]] = defaultdict(list)
        for value, when in pairs:
            if when != NEVER:
                ways[value].append(when)
        return {
            value: whens[0] if len(whens) == 1 else self._formulas.any_of(whens)
            for value, whens in ways.items()
        }

    def _variables(self, read: core.Read, binding: Binding) -> Iterator[tuple[int | None, int]]:
        keys = self._value(read.key, binding)
        for owner, when in self._value(read.owner, binding).items():
            for key, and_when in keys.items():
                yield read.property.variable(owner, key), self._formulas.both(when, and_when)

    def _current(self, variable: int) -> Possibilities:
        formulas = self._formulas
        if variable not in self._unassigned:
            held = self._world.vocabulary.variables[variable].property
            if len(held.type.held) > MOST_VALUES:
                raise LimitError(f"`{held.name}` has over {MOST_VALUES:,} values; give it a smaller range")
            formulas.domains[variable] = (1 << len(held.type.held)) - 1
            self._unassigned[variable] = {
                value: formulas.leaf(variable, 1 << n) for n, value in enumerate(held.type.held)
            }
        if variable not in self._assigned:
            return self._unassigned[variable]
        assigned = self._assigned[variable]
        return self._overlaid(self._unassigned[variable], assigned, formulas.any_of(assigned.values()))

    def _overlaid(self, old: Possibilities, new: Possibilities, replaced: int) -> Possibilities:
        kept = self._formulas.negation(replaced)
        return self._merged(
            [*((value, self._formulas.both(kept, when)) for value, when in old.items()), *new.items()]
        )

    def _run(self, block: Block, binding: Binding, reached: int, properties: Collection[Property]) -> None:
        both = self._formulas.both
        for statement in block if reached != NEVER else ():
            if not any(target.property in properties for target, _ in walking.writes_of((statement,))):
                continue
            match statement:
                case core.If(condition, then, otherwise):
                    test = self.holds(condition, binding)
                    self._run(then, binding, both(reached, test), properties)
                    self._run(otherwise, binding, both(reached, self._formulas.negation(test)), properties)
                case core.For(name, values, body):
                    for value in values:
                        self._run(body, {**binding, name: value}, reached, properties)
                case core.Assign(writes):
                    resolved = [
                        (variable, both(reached, meant), self._value(value, binding))
                        for target, value in writes
                        if target.property in properties
                        for variable, meant in self._variables(target, binding)
                        if variable is not None
                    ]
                    for variable, guard, possibilities in resolved:
                        self._changed.add(self._world.vocabulary.variables[variable].property)
                        new = {value: both(guard, when) for value, when in possibilities.items()}
                        self._assigned[variable] = self._overlaid(
                            self._assigned.get(variable, {}), new, guard
                        )
