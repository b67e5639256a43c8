"""Conditions laid open: each with its value in a mind and in truth, and the values that it reads."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Array, Bound, States
from sleuth.story.probing import Probe
from sleuth.world.model import Binding, Parameters, Written
from sleuth.world.problems import Spot
from sleuth.world.properties import NONE
from sleuth.world.queries import Query, Term


class Reading(NamedTuple):
    """One thing that a condition reads. `believed` is None where no mind is concerned."""

    text: str
    believed: str | None
    truth: str


class Check(NamedTuple):
    """One condition, with its parameters filled in."""

    text: str
    spot: Spot
    believed: bool | None
    true: bool
    readings: tuple[Reading, ...]


class Clause:
    """The conditions of one `when` or `goal` in one state, for an actor if they have one."""

    def __init__(
        self,
        probe: Probe,
        state: States,
        written: Sequence[Written],
        parameters: Parameters,
        actor: int = NONE,
    ) -> None:
        self._probe, self._state, self._written = probe, state, written
        self._parameters, self._actor = parameters, actor

    def queries(self, *, in_mind: bool) -> list[Query]:
        return [self._probe.query(text, self._parameters, in_mind=in_mind) for text, *_ in self._written]

    def checks(self, binding: Binding, *, in_mind: bool) -> list[Check]:
        bound, found = {**binding, "actor": self._actor}, []
        queries = zip(self._written, self.queries(in_mind=in_mind), self.queries(in_mind=False), strict=True)
        for (text, spot, _), thought, real in queries:
            # In a mind `actor.believes[x]` is just `x`, so each term is read both ways by that text.
            terms = [
                (term, self._probe.query(term.text, self._parameters).terms[0]) for term in thought.terms
            ]
            readings = tuple(
                Reading(
                    self._filled(term.text, binding),
                    self._spelled(term, bound) if in_mind else None,
                    self._spelled(true_term, bound),
                )
                for term, true_term in terms
            )
            believed, true = (
                self._probe.holds(each.value.truth, self._state, bound) for each in (thought, real)
            )
            found.append(
                Check(self._filled(text, binding), spot, believed if in_mind else None, true, readings)
            )
        return found

    def closeness(self, *, in_mind: bool) -> Array:
        """By binding, how nearly it holds. A condition that reads no state outweighs all others."""
        total = np.zeros(self._parameters.count)
        for position, query in enumerate(self.queries(in_mind=in_mind)):
            weight = 1 + 0.5 ** (position + 1) if query.terms else 2 * len(self._written)
            total += weight * self._probe.across(
                query.value.truth, self._state, self._parameters, self._actor
            )
        for name, type_ in self._parameters.types.items():
            # Doing something to oneself is seldom what an author is asking about.
            total -= 1.5 * type_.optional * self._probe.agreeing(self._parameters, {name: self._actor})
        return total

    def nearest(self, among: Array, *, in_mind: bool) -> int:
        """The number of the first of some bindings that comes nearest to holding."""
        return int(np.argmax(np.where(among, self.closeness(in_mind=in_mind), -np.inf)))

    def _spelled(self, term: Term, bound: Bound) -> str:
        """A count or an `any` also names those that it found, and an `all` those that it fails on."""
        value = self._probe.spelled(term.value, self._state, bound)
        if (loop := term.loop) is None:
            return value
        ids, reader, sought = (
            self._probe.world.vocabulary.ids,
            self._probe.reader(self._state),
            loop.function != "all",
        )
        found = [
            ids[each]
            for each in loop.values
            if reader.value(loop.condition, {**bound, loop.name: each}) == sought
        ]
        return f"{value} ({'' if sought else 'not '}{', '.join(found)})" if found else value

    def _filled(self, text: str, binding: Binding) -> str:
        world = self._probe.world
        return filled(
            text, world.spell(self._parameters, binding) | {"actor": world.vocabulary.ids[self._actor]}
        )


def filled(text: str, values: Mapping[str, str]) -> str:
    """The text with these values in place of their names."""
    return re.sub(r"(?<![.\w])\w+", lambda name: values.get(name[0], name[0]), text)
