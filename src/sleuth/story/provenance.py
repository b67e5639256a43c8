"""How each belief was come by. This is history: no rule can read it, and it never splits a state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import IDLE, Across, Array, Bound, States
from sleuth.sim.events import Kind
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.minds import Minds
from sleuth.sim.reading import Address
from sleuth.sim.writing import Writer
from sleuth.story.history import Happening
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.expressions import Block
from sleuth.world.properties import NONE, Property


class How(Enum):
    DEFAULT = auto()  # nothing has ever touched it
    KNOWN = auto()  # the character always knows it
    GIVEN = auto()  # by `believes` or the cast
    SEEN = auto()
    MISSED = auto()  # the character looked where it expected this, in vain
    ASSUMED = auto()  # the character takes its own deed to have worked
    TOLD = auto()
    FOUND = auto()  # by a deed that reads the true world
    FAILED = auto()  # by a failed attempt
    RULE = auto()
    AUTHOR = auto()


@dataclass(frozen=True, repr=False)
class Source:
    """`actor` and `choice` are the deed, if any. A belief that was told has a `teller`.

    `tellers_value` is what the teller believed just then, and `behind` is how it had come by that.
    """

    how: How
    turn: int = 0
    actor: int = NONE
    choice: int = IDLE
    rule: str = ""
    teller: int = NONE
    tellers_value: int = 0
    behind: "Source | None" = None


# For each row of a state, the Source of the belief in it.
Sources = Array

_DEFAULT, _KNOWN = Source(How.DEFAULT), Source(How.KNOWN)


def source_in(sources: Sources, layout: Layout, character: int, variable: int) -> Source:
    row = layout.rows[layout.mind_of(character), variable]
    found: Source = _KNOWN if row < layout.truths else sources[row]
    return found


class Provenance:
    def __init__(self, layout: Layout, minds: Minds) -> None:
        self._layout, self._minds = layout, minds

    def blank(self) -> Sources:
        return np.full(self._layout.stored, _DEFAULT, object)

    def after(self, sources: Sources, happenings: list[Happening], turn: int) -> Sources:
        sources = sources.copy()
        for happening in happenings:
            if happening.after is not happening.before:
                self._learn(sources, happening, turn)
        return sources

    def _learn(self, sources: Sources, happening: Happening, turn: int) -> None:
        """Later steps overwrite earlier ones, as they do in a mind."""
        layout, before, after = self._layout, happening.before[:, 0], happening.after[:, 0]
        changed = (before != after)[layout.truths : layout.stored].nonzero()[0] + layout.truths
        written = self._written(sources, happening, turn)
        usual = _USUAL.get(happening.kind, How.ASSUMED)
        sources[changed] = Source(usual, turn, happening.actor, happening.choice)
        # Hearing what one already believes gives it a source only if it had none.
        for row, (value, source) in written.items():
            if after[row] == value and (before[row] != value or sources[row] is _DEFAULT):
                sources[row] = source
        lines, rows, _ = self._minds.whereabouts
        expected = lines.with_seer(happening.after, happening.before[rows])[:, 0] != 0
        sources[rows[expected & (before[rows] != NONE) & (after[rows] == NONE)]] = Source(How.MISSED, turn)
        for lines, rows, truths in (self._minds.whereabouts, self._minds.appearances):
            noticed = (
                (before[rows] != after[rows])
                & (before[truths] != after[truths])
                & (after[rows] == after[truths])
            )
            noticed &= lines.clear(happening.before)[:, 0] != 0
            sources[rows[noticed | (lines.clear(happening.after)[:, 0] != 0)]] = Source(How.SEEN, turn)
        for number in (before[self._minds.lives] > after[self._minds.lives]).nonzero()[0]:
            sources[layout.minds == number + 1] = _DEFAULT

    def _written(self, sources: Sources, happening: Happening, turn: int) -> dict[int, tuple[int, Source]]:
        """Each belief that the block wrote outright, with its value and where that came from."""
        layout, world, actor = self._layout, self._layout.world, happening.actor
        if happening.kind is Kind.RULE:
            rule = world.rules[happening.source]
            block, binding, name = rule.do, rule.parameters.binding(happening.choice), rule.name
        elif happening.kind in (Kind.DEED, Kind.COUNTER):
            action, binding = world.choice(happening.choice)
            block, name = action.outcomes[happening.outcome].real, ""
        else:
            return {}
        if not any(target.mind is not None for target, _ in walking.writes_of(block)):
            return {}
        tracer, found = _Tracer(layout, happening.before), {}
        tracer.run(block, {**binding, "actor": actor})
        for row, grounds in tracer.grounds.items():
            believer = int(layout.believers(np.array(row)))
            teller = grounds.teller(believer, actor)
            if teller:
                variable = int(layout.variables[row])
                own, told = layout.rows[layout.mind_of(teller), variable], tracer.states.item(row, 0)
                value, behind = happening.before.item(own, 0), source_in(sources, layout, teller, variable)
                # To tell of one's own deed is no lie, though one believed otherwise a moment before.
                if teller == actor and value != told == happening.after.item(own, 0):
                    value, behind = told, Source(How.ASSUMED, turn, actor, happening.choice)
                source = Source(How.TOLD, turn, actor, happening.choice, name, teller, value, behind)
            else:
                how = How.RULE if name else How.FOUND if grounds.reads else How.ASSUMED
                source = Source(how, turn, actor, happening.choice, name)
            found[row] = (tracer.states.item(row, 0), source)
        return found


_USUAL = {Kind.START: How.GIVEN, Kind.FAILURE: How.FAILED, Kind.INTERVENTION: How.AUTHOR}


class _Grounds(NamedTuple):
    """The minds read on the way to one write, and the characters whose secrets are the value written."""

    minds: list[int]
    confiders: list[int]
    reads: bool
    named_teller: int | None

    def teller(self, believer: int, actor: int) -> int:
        if self.named_teller is not None:
            return self.named_teller
        return next(
            (each for each in (actor, *self.minds, *self.confiders) if each not in (believer, NONE)), NONE
        )


class _Tracer(Writer):
    """Runs a block on a copy of one state, noting what each belief that it writes rests on."""

    def __init__(self, layout: Layout, before: States) -> None:
        super().__init__(layout, before.copy(), before)
        self.grounds: dict[int, _Grounds] = {}
        self._reads: list[tuple[Property, Across]] = []

    def get(self, held: Property, address: Address) -> Across:
        self._reads.append((held, address[0]))
        return super().get(held, address)

    def run(self, block: Block, bound: Bound, where: Across = 1) -> None:
        for statement in block if where else ():
            guards, self.assigned = len(self._reads), {}
            confiders = self._confiders(statement, bound) if isinstance(statement, core.Assign) else []
            super().run((statement,), bound)
            if isinstance(statement, core.Assign):
                minds = [mind for _, mind in self._reads[::-1] if isinstance(mind, int) and mind != TRUTH]
                grounds = _Grounds(
                    minds,
                    confiders,
                    bool(self._reads),
                    self.value(statement.teller, bound) if statement.teller else None,
                )
                self.grounds |= {row: grounds for row in self.assigned if row >= self.layout.truths}
            del self._reads[guards:]

    def _confiders(self, statement: core.Assign, bound: Bound) -> list[int]:
        """As in `actor.believes[witness.whereabouts] = witness.alibi`: one secret passes for another."""
        owners = [
            self.value(value.owner, bound)
            for target, value in statement.writes
            if isinstance(value, core.Read)
            and value.property is not target.property
            and (value.property.kind, value.property.known) == ("character", "secret")
        ]
        return [each for each in owners if each in self.layout.world.vocabulary.characters]
