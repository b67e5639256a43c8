"""Histories as numbers, so that a whole batch of them can be carried along and compared."""

import numpy as np

from sleuth.sim.arrays import Across, Array
from sleuth.sim.numbering import Numbering


def paired(high: Across, low: Across) -> Array:
    """Two numbers below 2**32 as one key."""
    keys: Array = np.asarray(high).astype(np.uint64) << np.uint64(32) | np.asarray(low).astype(np.uint64)
    return keys[:, None]


def unpaired(keys: Array) -> tuple[Array, Array]:
    return (keys[:, 0] >> np.uint64(32)).view(np.intp), (keys[:, 0] & np.uint64(0xFFFFFFFF)).view(np.intp)


class Trails:
    """A *trail* numbers one run of marks, which are whole numbers. 0 is the empty run."""

    def __init__(self) -> None:
        self._steps = Numbering(1)

    def __len__(self) -> int:
        return self._steps.count + 1

    def extended(self, trails: Array, marks: Across) -> Array:
        return self._steps.add(paired(trails, marks))[0] + 1

    def marks(self, trail: int) -> list[int]:
        backwards = []
        while trail:
            trail, mark = divmod(int(self._steps.keys[trail - 1, 0]), 1 << 32)
            backwards.append(mark)
        return backwards[::-1]

    def last_marks(self, trails: Array) -> Array:
        return unpaired(self._steps.keys[trails - 1])[1]

    def tree(self) -> Array:
        """Two rows: for each trail but the empty one, the trail that it extends, and its last mark."""
        return np.array(unpaired(self._steps.keys))


def narrowed(tree: Array, kept: Array) -> tuple[Array, list[list[int]]]:
    """With only the marks `kept`, by column of a tree: each trail's number, and each number's run."""
    (earlier, marks), runs = tree, Trails()
    numbers = np.zeros(len(marks) + 1, np.int32)
    # A trail comes after the one that it extends, so each round settles those that are one mark longer.
    settled, waiting = np.arange(len(numbers)) == 0, np.arange(len(marks) if kept.any() else 0)
    while len(waiting):
        is_ready = settled[earlier[waiting]]
        ready, waiting = waiting[is_ready], waiting[~is_ready]
        numbers[ready + 1], settled[ready + 1] = numbers[earlier[ready]], True
        longer = ready[kept[ready]]
        numbers[longer + 1] = runs.extended(numbers[longer + 1], marks[longer])
    return numbers, [runs.marks(each) for each in range(len(runs))]
