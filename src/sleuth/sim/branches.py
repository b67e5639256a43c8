"""The ways that a turn goes, as columns of one batch."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from sleuth.sim.arrays import Array, States


@dataclass(frozen=True)
class Branches:
    """Ways that a turn goes, one to a column.

    `origin` is the column that each began in and `odds` its chance from there. `ending` numbers the
    ending reached, or is the number of endings while the story goes on. `trail` is the recorder's.
    """

    states: States
    origin: Array
    odds: Array
    ending: Array
    trail: Array

    def take(self, columns: Array) -> "Branches":
        return Branches(*(getattr(self, each.name).take(columns, axis=-1) for each in fields(self)))

    @staticmethod
    def join(parts: Sequence["Branches"]) -> "Branches":
        joined = (
            np.concatenate([getattr(part, each.name) for part in parts], axis=-1) for each in fields(Branches)
        )
        return Branches(*joined)
