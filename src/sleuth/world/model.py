"""A checked world: everything that a story is made of, with names resolved and expressions lowered."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from sleuth.world.expressions import FALSE, Block, Expr, all_of, negation
from sleuth.world.problems import Spot
from sleuth.world.properties import Type
from sleuth.world.prose import Pronouns, Prose
from sleuth.world.vocabulary import Vocabulary

Binding = dict[str, int]


@dataclass(frozen=True)
class Parameters:
    """A `with`. Its bindings are numbered in file order, the last parameter fastest."""

    types: Mapping[str, Type]

    @cached_property
    def count(self) -> int:
        return math.prod(len(type_.values) for type_ in self.types.values())

    def bindings(self) -> Iterator[Binding]:
        for values in itertools.product(*(type_.values for type_ in self.types.values())):
            yield dict(zip(self.types, values, strict=True))

    def binding(self, number: int) -> Binding:
        backwards = {}
        for name, type_ in reversed(list(self.types.items())):
            number, place = divmod(number, len(type_.values))
            backwards[name] = type_.values[place]
        return dict(reversed(backwards.items()))

    def number(self, binding: Binding) -> int:
        number = 0
        for name, type_ in self.types.items():
            number = number * len(type_.values) + type_.values.index(binding[name])
        return number


class Written(NamedTuple):
    """One condition as the author wrote it, kept for explanations."""

    text: str
    spot: Spot


@dataclass(frozen=True)
class Requirement:
    """One condition of a `when`, and what an actor learns when it is the first that fails."""

    holds: Expr
    lesson: Block
    written: Written


def holding(requirements: Iterable[Requirement]) -> Expr:
    return all_of(each.holds for each in requirements)


def as_written(requirements: Iterable[Requirement]) -> tuple[Written, ...]:
    return tuple(each.written for each in requirements)


@dataclass(frozen=True)
class Outcome:
    """One way that an action can go. `real` and `assumed` each include the action's own `do`."""

    odds: Fraction
    real: Block
    assumed: Block
    text: Prose


@dataclass(frozen=True, eq=False)
class Action:
    """An action's bindings are the *choices* numbered from `first`, so choices too run in file order."""

    name: str
    spot: Spot
    first: int
    by: frozenset[int] | None
    parameters: Parameters
    requirements: tuple[Requirement, ...]
    seems_possible: Expr
    outcomes: tuple[Outcome, ...]
    planned: Block
    cost: int
    command: Prose
    aliases: tuple[str, ...]
    text: Prose

    @cached_property
    def possible(self) -> Expr:
        return holding(self.requirements)

    @property
    def choices(self) -> range:
        return range(self.first, self.first + self.parameters.count)

    def open_to(self, role: int) -> bool:
        return self.by is None or role in self.by


@dataclass(frozen=True, eq=False)
class Want:
    """Either a `goal` to plan for, or an action to `act`. Both conditions are read in the actor's mind."""

    name: str
    spot: Spot
    parameters: Parameters
    when: Expr
    goal: Expr | None
    act: Action | None
    written_when: tuple[Written, ...]
    written_goal: tuple[Written, ...]

    @property
    def unmet(self) -> Expr:
        """The want applies, and its goal, if it has one, doesn't hold yet."""
        return all_of([self.when, negation(self.goal or FALSE)])


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    spot: Spot
    parameters: Parameters
    when: Expr
    do: Block
    text: Prose


@dataclass(frozen=True, eq=False)
class Constraint:
    """It `forbids` an action while `when` holds or, with no action, `when` must never come true."""

    name: str
    spot: Spot
    forbids: Action | None
    when: Expr
    instead: tuple[Action, ...]
    written: tuple[Written, ...]

    @property
    def wording(self) -> str:
        condition = " and ".join(
            f"({text})" if " or " in text and len(self.written) > 1 else text for text, _ in self.written
        )
        if self.forbids is None:
            return f"never: {condition}"
        return f"forbid {self.forbids.name}{condition and ' when '}{condition}"


@dataclass(frozen=True, eq=False)
class Ending:
    name: str
    spot: Spot
    when: Expr
    outcome: Literal["win", "lose", "draw"]
    text: str


@dataclass(frozen=True)
class Cast:
    spot: Spot
    parameters: Parameters
    when: Expr
    do: Block


@dataclass(frozen=True)
class Scenery:
    """The names, descriptions, exits and starting values of the world's objects."""

    names: Mapping[int, str]
    aliases: Mapping[int, tuple[str, ...]]
    # Only those that the author gave.
    pronouns: Mapping[int, Pronouns]
    descriptions: Mapping[int, str]
    exits: Mapping[int, Mapping[str, int]]
    starting_values: tuple[int, ...]
    starting_beliefs: Block


@dataclass(frozen=True, eq=False)
class World:
    title: str
    description: str
    # What it was read from, the world's own file first.
    files: tuple[Path, ...]
    player: int
    # The author's text calls the player "you".
    second_person: bool
    vocabulary: Vocabulary
    scenery: Scenery
    cast: Cast
    actions: tuple[Action, ...]
    wants: Mapping[int, tuple[Want, ...]]
    rules: tuple[Rule, ...]
    constraints: tuple[Constraint, ...]
    endings: tuple[Ending, ...]
    # No value, even halfway through a sum, lies further from 0 than this.
    magnitude: int
    # The most values that one condition needs at once for one state.
    breadth: int

    def choice(self, number: int) -> tuple[Action, Binding]:
        action = next(action for action in self.actions if number in action.choices)
        return action, action.parameters.binding(number - action.first)

    def spell(self, parameters: Parameters, binding: Binding) -> dict[str, str]:
        """A binding as an author would write it."""
        return {name: self.vocabulary.spell(binding[name], type_) for name, type_ in parameters.types.items()}
