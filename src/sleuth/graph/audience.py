"""Whoever follows an expansion, and what must be kept in its states for them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sleuth.graph.influence import Binding
from sleuth.sim.arrays import Array
from sleuth.sim.events import Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.turn import Step
from sleuth.world.expressions import Expr
from sleuth.world.model import Rule


class Interest(NamedTuple):
    """`slots` are minds and variables. `prose` is all that texts read, and `rules` must fire when due.

    A search `in_haste` would sooner keep everything than take long to work out what it can drop.
    """

    slots: Sequence[tuple[int, int]] = ()
    conditions: Sequence[tuple[Expr, Binding]] = ()
    prose: bool = False
    rules: Collection[Rule] = ()
    in_haste: bool = False


class Instant(NamedTuple):
    """A batch at a point where endings are tested: at the start, after an attempt, or after the clock.

    By a branch's origin, `nodes` and `choices` say which turn it is a part of. At the start there are no
    `nodes`, and `choices` are cases.
    """

    layout: Layout
    step: Step
    nodes: Array | None
    choices: Array


# One may extend the branches' trails, in place.
Reviewer = Callable[[Instant], None]


class Audience(NamedTuple):
    interest: Interest = Interest()
    recorder: Callable[[Layout], Recorder | None] = lambda _: None
    reviewers: Sequence[Reviewer] = ()
