"""Give each distinct packed key a number: a hash table that takes a whole batch at a time."""

from itertools import pairwise

import numpy as np

from sleuth.sim.arrays import Array

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_EMPTY = -1


class Numbering:
    """Numbers run from 0 in the order that keys are added. Keys are compared whole, so it is exact."""

    def __init__(self, words: int) -> None:
        self.count = 0
        self._keys = np.empty((16, words), np.uint64)
        self._slots = np.full(64, _EMPTY, np.int32)

    @property
    def keys(self) -> Array:
        return self._keys[: self.count]

    @property
    def nbytes(self) -> int:
        return self._keys.nbytes + self._slots.nbytes

    def add(self, keys: Array) -> tuple[Array, Array]:
        """The number of each key, and for each number that is new, a place in `keys` where it stands."""
        self._make_room(self.count + len(keys))
        numbers, fresh = np.empty(len(keys), np.int32), [np.empty(0, np.intp)]
        places, slots = np.arange(len(keys)), self._home(keys)
        while len(places):
            found = self._slots.take(slots)
            if len(vacant := (found == _EMPTY).nonzero()[0]):
                winners = vacant[self._claim(slots[vacant])]
                added = slice(self.count, self.count + len(winners))
                self._keys[added] = keys.take(winners, axis=0)
                self._slots[slots[winners]] = np.arange(added.start, added.stop)
                self.count = added.stop
                fresh.append(places[winners])
                found[vacant] = self._slots.take(slots[vacant])
            numbers[places] = found
            apart = self._keys.take(found, axis=0) ^ keys
            differs = apart[:, 0]
            for word in range(1, keys.shape[1]):
                differs = differs | apart[:, word]
            again = (differs != 0).nonzero()[0]
            places, keys, slots = (
                places[again],
                keys.take(again, axis=0),
                (slots[again] + 1) & (len(self._slots) - 1),
            )
        return numbers, np.concatenate(fresh)

    def _claim(self, slots: Array) -> Array:
        """Of those that want the same empty slot, one gets it."""
        tickets = np.arange(len(slots), dtype=np.int32)
        self._slots[slots] = tickets
        won: Array = self._slots.take(slots) == tickets
        return won

    def _home(self, keys: Array) -> Array:
        mixed = np.zeros(len(keys), np.uint64)
        for word in keys.T:
            mixed ^= word
            mixed *= _MIXER
            mixed ^= mixed >> np.uint64(29)
        mixed *= _MIXER
        return (mixed >> np.uint64(65 - len(self._slots).bit_length())).view(np.intp)

    def _make_room(self, count: int) -> None:
        if count > len(self._keys):
            keys, self._keys = self.keys, np.empty((2 * count, self._keys.shape[1]), np.uint64)
            self._keys[: self.count] = keys
        if 2 * count > len(self._slots):
            self._slots = np.full(4 << count.bit_length(), _EMPTY, np.int32)
            numbers, slots = np.arange(self.count, dtype=np.int32), self._home(self.keys)
            while len(numbers):
                vacant = self._slots.take(slots) == _EMPTY
                self._slots[slots[vacant]] = numbers[vacant]
                again = self._slots.take(slots) != numbers
                numbers, slots = numbers[again], (slots[again] + 1) & (len(self._slots) - 1)


class Runs:
    """Numbers runs of values, so that equal runs share a number."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, values: Array, counts: Array) -> Array:
        whole, known = values.astype(np.int64), self._numbers
        data, ends = whole.tobytes(), (np.cumsum(counts) * whole[:1].nbytes).tolist()
        return np.array([known.setdefault(data[a:b], len(known)) for a, b in pairwise([0, *ends])], np.int64)
