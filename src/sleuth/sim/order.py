"""The order in which the other characters take their parts of a turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from sleuth.sim.arrays import Across, anywhere, flags, spread
from sleuth.sim.reading import Reader


def in_order(others: Sequence[int], reader: Reader) -> Iterator[tuple[int, Across]]:
    """Each character with the states in which it is next. Ties go by the file."""
    precedence = reader.layout.world.schedule.precedence
    if not (precedence and others):
        yield from ((each, 1) for each in others)
        return
    measures = [
        [spread(reader.value(each, {"actor": who}), reader.size) for who in others] for each in precedence
    ]
    for whose in np.lexsort(-np.array(measures[::-1], np.int64), axis=0):
        yield from (
            (who, next_) for number, who in enumerate(others) if anywhere(next_ := flags(whose == number))
        )
