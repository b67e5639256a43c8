"""Behaviour trees: as they were written, and as they run for a character."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from sleuth.world.expressions import Expr, Read
from sleuth.world.model import Action, Parameters, Written
from sleuth.world.problems import Spot
from sleuth.world.properties import Property


class Form(StrEnum):
    """The value is the key that it is written with."""

    ACT = "act"
    GOAL = "goal"
    CONDITION = "condition"
    SEQUENCE = "sequence"
    SELECTOR = "selector"
    REPEAT = "repeat"


@dataclass(frozen=True, eq=False)
class Step:
    """A part of a behaviour. Its conditions are read in the actor's mind.

    Its own `parameters` are settled as it starts, from those `given` by its caller or else by a search.
    `names` are all that are in reach. `test` is its goal, its condition or a repeat's `until`.
    """

    form: Form
    name: str
    spot: Spot
    parameters: Parameters
    names: Parameters
    implicit: tuple[str, ...] = ()
    given: Mapping[str, Expr] = field(default_factory=dict)
    when: tuple[Written, ...] = ()
    lasting: tuple[Written, ...] = ()
    test: tuple[Written, ...] = ()
    children: "tuple[Step, ...]" = ()
    action: Action | None = None
    arguments: Mapping[str, Expr] = field(default_factory=dict)
    interruptible: bool = True
    times: int | None = None

    @property
    def title(self) -> str:
        if self.name or self.form not in (Form.GOAL, Form.CONDITION):
            return self.name or self.form
        return " and ".join(each.text for each in self.test)

    @property
    def is_code(self) -> bool:
        """Its title is a call or a condition, and not words of the author's."""
        return "(" in self.name or not self.name

    @property
    def is_wrapper(self) -> bool:
        """It only stands round one other step."""
        has_more = self.name or self.when or self.lasting or self.parameters.types or not self.interruptible
        return self.form is Form.SEQUENCE and len(self.children) == 1 and not has_more

    def walk(self) -> "Iterator[Step]":
        yield self
        for child in self.children:
            yield from child.walk()


class Result(IntEnum):
    """How a node stands after a tick. One that is MET has succeeded with no need to act."""

    FAILED = 0
    MET = 1
    DONE = 2
    RUNNING = 3
    AGAIN = 4


class Fate(IntEnum):
    """What a waymark says of its node."""

    SHUT = 0  # no binding satisfies its `when`
    LAPSED = 1  # its `while` has ceased to hold
    FOILED = 2  # it had come to grief by the last attempt
    LEFT = 3  # its result is known


# A node's place is 0 until it starts. A result waits there to be taken up, or else it says how far it is.
FOILED, FINISHED, UNDER_WAY = 1, 2, 3


class Node(NamedTuple):
    """A step in one tree. `values` read the names in its reach, and it searches for those `sought`."""

    step: Step
    depth: int
    place: Read
    values: Mapping[str, Expr]
    sought: tuple[str, ...]
    # What the search requires besides the step's `when`.
    needs: tuple[Expr, ...]
    # The number after that of the last node below it.
    end: int


@dataclass(frozen=True, eq=False)
class Tree:
    """Its reads are of the `actor`. Its nodes are numbered from the root, each before those below it."""

    title: str
    nodes: tuple[Node, ...]
    result: Read
    finished: Read
    # The properties that hold a character's place in it, and its parameters.
    kept_in: frozenset[Property]
