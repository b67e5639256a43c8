"""The odds of an action's outcomes, which may hang on the state."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate

import numpy as np

from sleuth.sim.arrays import Across, Array, Bound, spread
from sleuth.sim.reading import Reader
from sleuth.world.model import Action


def odds(action: Action, reader: Reader, bound: Bound) -> Array:
    """By outcome and state. Where nothing has any weight, the first outcome is sure."""
    weights = np.array([float(each.weight) for each in action.outcomes])[:, None]
    if not action.has_fixed_odds:
        weights = weights * [spread(reader.value(each.times, bound), reader.size) for each in action.outcomes]
        weights[0] += ~weights.any(axis=0)
    return np.broadcast_to(weights / weights.sum(axis=0), (len(weights), reader.size))


def first_possible(action: Action, reader: Reader, bound: Bound) -> Across:
    return 0 if action.has_fixed_odds else (odds(action, reader, bound) > 0).argmax(axis=0)


def drawn(action: Action, reader: Reader, bound: Bound, draw: Fraction) -> int:
    """The outcome in one state, for a draw from 0 up to 1."""
    totals = list(accumulate(each.weight * reader.value(each.times, bound) for each in action.outcomes))
    return bisect_right(totals, draw * totals[-1]) if totals[-1] else 0
