"""The author's words for an event, with the values that they read in each state of a batch."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array, Bound, anywhere, blend, flags
from sleuth.sim.bindings import columns, pick
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import Layout
from sleuth.sim.reading import Reader
from sleuth.sim.stage import Playbill
from sleuth.sim.writing import Writer
from sleuth.story.grammar import says_you
from sleuth.world import expressions as core
from sleuth.world.expressions import Block, Say
from sleuth.world.lowering.perception import WITNESS
from sleuth.world.model import Parameters, Texts
from sleuth.world.vocabulary import Vocabulary


class Said(NamedTuple):
    """A character who isn't recognised is minus its guise, or minus the world if it is not even seen."""

    say: Say
    values: tuple[int, ...]
    variant: int


class Fact(NamedTuple):
    variable: int
    value: int
    affirms: bool

    def clashes_with(self, other: "Fact") -> bool:
        stances = self.affirms + other.affirms
        return self.variable == other.variable and stances == (1 if self.value == other.value else 2)

    def spelt(self, vocabulary: Vocabulary) -> str:
        value = vocabulary.spell(self.value, vocabulary.variables[self.variable].property.type)
        return f"{vocabulary.spell_variable(self.variable)} {'=' if self.affirms else '!='} {value}"


def facts_in(said: Said) -> tuple[Fact, ...]:
    """What a note asserts."""
    assertions = said.say.note.assertions if said.say.note else ()
    found = (
        (held.variable(said.values[owner]), said.values[value], affirms)
        for held, owner, value, affirms in assertions
    )
    return tuple(Fact(variable, value, affirms) for variable, value, affirms in found if variable is not None)


def _as_it_is(_: core.Expr, value: Across) -> Across:
    return value


class Sayings:
    """What is said in some states. `variety` gives a number for each, which picks among variants."""

    def __init__(self, reader: Reader, variety: Callable[[], Across]) -> None:
        self._reader, self._variety = reader, variety
        self.said: list[tuple[Say, Array]] = []

    def add(
        self,
        say: Say,
        bound: Bound,
        where: Across,
        reader: Reader | None = None,
        as_seen: Callable[[core.Expr, Across], Across] = _as_it_is,
    ) -> None:
        if not anywhere(where):
            return
        reader = reader or self._reader
        rows = np.empty((len(say.terms) + 2, reader.size), np.int32)
        rows[0], rows[1] = 1, self._variety() % say.text.cycle if say.text.cycle > 1 else 0
        for row, term in enumerate(say.terms, 2):
            rows[row] = as_seen(term, reader.value(term, bound))
        self.said.append((say, rows * where))

    @property
    def rows(self) -> list[Array]:
        """Two states that agree in these have the same said."""
        return [rows for _, rows in self.said]

    def of(self, column: int) -> tuple[Said, ...]:
        found = ((say, rows[:, column].tolist()) for say, rows in self.said)
        return tuple(
            Said(say, tuple(values), variant) for say, (is_said, variant, *values) in found if is_said
        )


class Standpoint(NamedTuple):
    """How the one who is told stands to an event's actor: it `sees` someone act, or only `hears` it.

    `mask` stands for the actor where it is not 0. `guises` are those in view, by symbol, if there are any.
    """

    who: int
    sees: Across
    hears: Across
    mask: Across
    guises: Array | None = None


class Commentary:
    """With no standpoint, it says what a witness would be told, and all that anyone is told in private."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._deeds = layout, Playbill(layout).deeds
        self._bindings = [columns(rule.parameters, layout) for rule in layout.world.rules]

    def subjects(self, event: Event) -> Across:
        """Who or what an event is seen by: the actor, or a rule's first object. 0 stands for everyone."""
        if event.kind is not Kind.RULE:
            return event.actor
        objects = self._layout.world.rules[event.source].parameters.objects
        return self._bindings[event.source][objects[0]][event.choice] if objects else 0

    def tell(self, event: Event, standpoint: Standpoint | None, sayings: Sayings) -> None:
        world, teller = (
            self._layout.world,
            partial(_Teller, self._layout, event, standpoint or _ONLOOKER, sayings),
        )
        if event.kind is Kind.ENDING:
            sayings.add(world.endings[event.source].text, {}, 1)
        elif event.kind is Kind.RULE:
            rule, bound = world.rules[event.source], pick(self._bindings[event.source], event.choice)
            subject = next(iter(rule.parameters.objects), "")
            teller(rule.parameters, bound, subject).tell([rule.text], rule.spoken, 1)
        for action, bound, where in self._deeds(event.actor, event.choice) if event.actor else ():
            tell = teller(action.parameters, bound, "actor").tell
            if event.kind is Kind.FAILURE:
                tell([Texts(witnesses=action.failed)], (), where)
                continue
            for number, outcome in enumerate(action.outcomes):
                texts = [outcome.text] if outcome.unfinished else [action.text, outcome.text]
                tell(texts, outcome.spoken, where & flags(event.outcome == number))


_ONLOOKER = Standpoint(0, 1, 0, 0)


class _Teller(Writer):
    """Runs a block again from before the event, to read each `say` where it stands."""

    def __init__(
        self,
        layout: Layout,
        event: Event,
        standpoint: Standpoint,
        sayings: Sayings,
        parameters: Parameters,
        bound: Bound,
        subject: str,
    ) -> None:
        super().__init__(layout, event.before, event.before)
        self._before, self._standpoint, self._sayings = event.before, standpoint, sayings
        characters, others = (
            set(layout.world.vocabulary.characters),
            (each for each in parameters.objects if each != subject),
        )
        self._target = next(
            (each for each in others if characters.intersection(parameters.types[each].values)), ""
        )
        self._bound, self._subject = bound, subject

    def tell(self, texts: list[Texts], spoken: Block, where: Across) -> None:
        if not anywhere(where):
            return
        who, sees, hears, *_ = self._standpoint
        is_actor, is_target = (
            flags(self._bound.get(each, -1) == who) for each in (self._subject, self._target)
        )
        if not (spoken or anywhere(where & (is_actor | is_target | sees | hears))):
            return
        applying = (is_actor, is_target & (is_actor ^ 1), sees, hears & (sees ^ 1))
        for each in texts:
            untold = where
            for say, applies in zip(each, applying, strict=True) if who else self._for_anyone(each):
                if say:
                    self._sayings.add(say, self._bound, untold & applies, as_seen=self._as_seen)
                    untold = untold & (applies ^ 1)
        if spoken:
            self.states = self._before.copy()
            self.run(spoken, self._bound, where)

    def _for_anyone(self, texts: Texts) -> list[tuple[Say | None, Across]]:
        """Words that spell out "you" are the player's, and so is the silence of an empty text."""
        acts, is_targeted = (
            flags(self._bound.get(each, -1) == self.layout.world.player)
            for each in (self._subject, self._target)
        )
        silence = [(texts.actor, acts)] if texts.actor and not texts.actor.text.written else []
        sides = ((texts.actor, acts), (texts.target, is_targeted))
        return [
            *silence,
            (texts.witnesses, 1),
            *((say, is_player if says_you(say.text.written) else 1) for say, is_player in sides if say),
        ]

    def say(self, said: Say, bound: Bound, where: Across) -> None:
        if who := self._standpoint.who:
            where = where & (
                self._standpoint.sees if said.to is None else flags(self.value(said.to, bound) == who)
            )
        self._sayings.add(said, bound, where, self, _as_it_is if said.in_person else self._as_seen)

    def _as_seen(self, term: core.Expr, value: Across) -> Across:
        """Those who take part may go unrecognised. Someone who is only spoken of keeps its name."""
        name, guises = term.name if isinstance(term, core.Param) else None, self._standpoint.guises
        mask: Across = 0
        if name == self._subject:
            mask = self._standpoint.mask
        elif name and guises is not None and (name == self._target or name.startswith(f"{WITNESS}#")):
            mask = -guises[value, np.arange(self.size)]
        return blend(value, mask, flags(mask != 0))
