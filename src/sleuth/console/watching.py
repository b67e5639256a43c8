"""Watches and breakpoints. They are kept as typed, so they outlive a reload."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.story.history import Beat
from sleuth.story.moments import Moment
from sleuth.story.probing import Probe

VETO = "veto"


class Watch(NamedTuple):
    """An expression, or `veto` and perhaps a constraint's name. One that `breaks` is a breakpoint."""

    text: str
    breaks: bool

    @property
    def constraint(self) -> str | None:
        """The constraint whose vetoes are watched; empty for all of them."""
        first, _, name = self.text.partition(" ")
        return name if first == VETO and name[:1] not in tuple("=!.") else None

    def value(self, probe: Probe, moment: Moment) -> str:
        if self.constraint is not None:
            counts = zip(moment.world.constraints, moment.vetoes, strict=True)
            return str(sum(count for each, count in counts if self.constraint in ("", each.name)))
        with suppress(SleuthError):
            return probe.spelled(probe.query(self.text).value, moment.state)
        return "(not in this world)"

    def fires(self, probe: Probe, beat: Beat) -> bool:
        """There is such a veto in the beat, or the condition comes true in it, if only for a moment."""
        if self.constraint is not None:
            return any(
                each.constraint and self.constraint in ("", each.constraint.name) for each in beat.happenings
            )
        with suppress(SleuthError):
            condition = probe.query(self.text).value.truth
            states = [beat.before, *(each.after for each in beat.happenings), beat.after]
            return (False, True) in pairwise(probe.holds(condition, each) for each in states)
        return False


Watches = tuple[Watch, ...]
