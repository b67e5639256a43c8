"""Histories made of anything that can be compared, as numbers."""

from collections.abc import Hashable

from sleuth.sim.trails import Trails


class Annals:
    """A trail's marks number its `entries`."""

    def __init__(self) -> None:
        self.trails = Trails()
        self._numbers: dict[Hashable, int] = {}
        self.entries: list[Hashable] = []

    def number(self, entry: Hashable) -> int:
        if entry not in self._numbers:
            self._numbers[entry] = len(self.entries)
            self.entries.append(entry)
        return self._numbers[entry]

    def entries_of(self, trail: int) -> list[Hashable]:
        return [self.entries[each] for each in self.trails.marks(trail)]
