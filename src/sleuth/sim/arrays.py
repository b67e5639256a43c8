"""The shapes that the simulation works in, and the few tricks it needs to be quick on them.

`States` has a row for each stored value and a column for each state. Anything computed from them
is `Across`: one number for all of them, or an array whose last axis runs over the states. Earlier
axes run over bindings. Conditions are small integers, 0 or 1, since NumPy is fastest on those.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
States = Array
Across = Any
Bound = dict[str, Across]

IDLE = -1


def flags(truth: Across) -> Across:
    return truth.view(np.int8) if isinstance(truth, np.ndarray) else int(truth)


def anywhere(condition: Across) -> bool:
    return bool(np.count_nonzero(condition) if isinstance(condition, np.ndarray) else condition)


def varies(value: Across) -> bool:
    """It may differ from state to state."""
    return isinstance(value, np.ndarray) and value.shape[-1] > 1


def spread(value: Across, *shape: int) -> Array:
    if isinstance(value, np.ndarray) and value.shape == shape:
        return value
    full = np.empty(shape, np.min_scalar_type(-abs(value) - 1) if isinstance(value, int) else value.dtype)
    full[...] = value
    return full


def columns_where(condition: Across, size: int) -> Array:
    return np.flatnonzero(spread(condition, size) != 0)


def blend(old: Across, new: Across, condition: Across) -> Across:
    """`new` where the condition holds and `old` elsewhere, several times faster than `np.where`."""
    if isinstance(condition, int):
        return new if condition else old
    return old ^ ((old ^ new) * condition)


def first_true(conditions: Array) -> Array:
    """For each state, the first row that holds, or the number of rows if none does."""
    count = len(conditions)
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(-count - 1))
    first: Array = count - np.maximum.reduce(conditions * countdown[:, None], axis=0, initial=0)
    return first
