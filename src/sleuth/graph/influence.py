"""Which values an expression can read, and which values a block lets flow into which."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sleuth.sim.layout import TRUTH
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Block, Expr
from sleuth.world.model import World


class Slot(NamedTuple):
    """A variable in the true world or in a character's mind."""

    mind: int
    variable: int


class Estimate(NamedTuple):
    """An expression's value if that is the same in every state, and otherwise what it depends on."""

    value: int | None
    reads: frozenset[Slot] = frozenset()


# A parameter whose value is None may have any.
Binding = Mapping[str, int | None]


class Influence:
    """`sources` maps each slot that something may write to the slots that decide what is written.

    `told` has the slots that decide what is said. `written` gathers those written, until it is replaced,
    and so does `tried` the leaves that a script may come to, each with what decides whether it does.
    """

    def __init__(self, world: World, constants: Mapping[int, int]) -> None:
        self._world, self._constants = world, constants
        self.sources: dict[Slot, set[Slot]] = defaultdict(set)
        self.told: set[Slot] = set()
        self.written: set[Slot] = set()
        self.tried: dict[int, frozenset[Slot]] = {}

    def slot(self, mind: int, variable: int) -> Slot:
        return Slot(
            TRUTH if self._world.vocabulary.variables[variable].always_known_to(mind) else mind, variable
        )

    def estimate(self, expr: Expr, binding: Binding) -> Estimate:
        match expr:
            case core.Const():
                return Estimate(expr.value)
            case core.Param():
                return Estimate(binding[expr.name])
            case core.Read():
                slots, reads, certain = self._slots(expr, binding)
                if certain and slots[0].mind == TRUTH and slots[0].variable in self._constants:
                    return Estimate(self._constants[slots[0].variable])
                return Estimate(None, reads.union(slots)) if slots else Estimate(0)
            case core.Aware():
                return self.estimate(core.Read(self._world.vocabulary.alive, expr.character), binding)
            case core.And() | core.Or():
                return _junction(
                    isinstance(expr, core.And), (self.estimate(each, binding) for each in expr.conditions)
                )
            case core.Quantify():
                each = (self.estimate(expr.condition, {**binding, expr.name: value}) for value in expr.values)
                return (
                    _unknown(list(each))
                    if expr.function == "count"
                    else _junction(expr.function == "all", each)
                )
            case core.Choose() if (test := self.estimate(expr.condition, binding).value) is not None:
                return self.estimate(expr.then if test else expr.otherwise, binding)
        parts = [self.estimate(each, binding) for each in walking.operands(expr)]
        match expr, [part.value for part in parts]:
            case core.Not(), [int(value)]:
                return Estimate(1 - value)
            case core.Same(), [int(left), int(right)]:
                return Estimate(int(left == right != 0))
            case core.Compare(sign=sign), [int(left), int(right)]:
                return Estimate(int(core.COMPARISONS[sign](left, right)))
            case core.Arithmetic(sign=sign), [int(left), int(right)]:
                return Estimate(core.ARITHMETIC[sign](left, right))
            case core.Among(options=options), [int(symbol)]:
                return Estimate(int(symbol in options))
        return _unknown(parts)

    def follow(
        self,
        block: Block,
        binding: Binding,
        deciding: frozenset[Slot],
        imagined: dict[Slot, set[Slot]] | None = None,
    ) -> None:
        """Note what a block writes. What it only `imagined` of the truth flows on within the block alone."""
        for statement in block:
            match statement:
                case core.If():
                    test = self.estimate(statement.condition, binding)
                    branches = (statement.then if test.value != 0 else ()) + (
                        statement.otherwise if test.value != 1 else ()
                    )
                    self.follow(branches, binding, deciding | test.reads, imagined)
                case core.Try():
                    self.tried[statement.leaf] = deciding.union(self.tried.get(statement.leaf, ()))
                    self.follow(statement.then + statement.otherwise, binding, deciding, imagined)
                case core.For():
                    for value in statement.values if statement.name else statement.values[:1]:
                        self.follow(statement.body, {**binding, statement.name: value}, deciding, imagined)
                case core.Say():
                    terms = (*statement.terms, statement.to or core.TRUE)
                    self.told |= deciding.union(*(self.estimate(each, binding).reads for each in terms))
                case core.Assign():
                    for target, value_expr in statement.writes:
                        slots, reads, _ = self._slots(target, binding)
                        reads = reads | deciding | self.estimate(value_expr, binding).reads
                        if imagined:
                            reads = reads.union(*(imagined[slot] for slot in reads if slot in imagined))
                        for slot in slots:
                            if imagined is not None and slot.mind == TRUTH:
                                imagined.setdefault(slot, set()).update(reads)
                                self.sources.setdefault(slot, set())
                            else:
                                self.sources[slot] |= reads
                                self.written.add(slot)

    def _slots(self, read: core.Read, binding: Binding) -> tuple[list[Slot], frozenset[Slot], bool]:
        """The slots that a property access may mean, what decides which, and whether it surely means one."""
        mind = Estimate(TRUTH) if read.mind is None else self.estimate(read.mind, binding)
        owner, key = self.estimate(read.owner, binding), self.estimate(read.key, binding)
        held, characters = read.property, self._world.vocabulary.characters
        minds = [TRUTH] if read.mind is None else _options(mind, characters)
        addresses = itertools.product(minds, _options(owner, held.owners), _options(key, held.keys))
        slots = [
            self.slot(each_mind, held.of(each_owner, each_key))
            for each_mind, each_owner, each_key in addresses
        ]
        certain = bool(slots) and None not in (mind.value, owner.value, key.value)
        return slots, mind.reads | owner.reads | key.reads, certain


def _options(estimate: Estimate, candidates: Collection[int]) -> Collection[int]:
    return candidates if estimate.value is None else [estimate.value] if estimate.value in candidates else []


def _unknown(parts: list[Estimate]) -> Estimate:
    return Estimate(None, frozenset().union(*(part.reads for part in parts)))


def _junction(is_and: bool, parts: Iterator[Estimate]) -> Estimate:
    open_parts = []
    for part in parts:
        if part.value is None:
            open_parts.append(part)
        elif part.value != is_and:
            return part
    return _unknown(open_parts) if open_parts else Estimate(int(is_and))
