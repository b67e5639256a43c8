"""What is worked out beside a game, with planners of its own, so that play need not wait for it."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sleuth.errors import LimitError, SleuthError
from sleuth.planning.planner import Planner
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance

# None of these is needed for the first screen, and SciPy is slow to import.
if TYPE_CHECKING:
    from sleuth.detection.deduction import Deduction, Suspect
    from sleuth.detection.hints import Hint
    from sleuth.graph.atlas import Atlas
    from sleuth.graph.expansion import Progress, Search

# The console shares its memory with the game, and its user is waiting.
MOST_STATES = 2_000_000
_CANCELLED = "Cancelled"


class Errand:
    """A search that another thread can follow and cancel."""

    def __init__(self, planner: Planner) -> None:
        self.planner, self.progress, self.is_cancelled = planner, "", False

    @property
    def search(self) -> "Search":
        from sleuth.graph.expansion import Search

        return Search(self.planner, default_states=MOST_STATES, on_progress=self._follow, remedy="")

    def cancel(self) -> None:
        self.is_cancelled = True
        self.planner.stop()

    def _follow(self, progress: "Progress") -> None:
        self.progress = str(progress)
        if self.is_cancelled:
            raise LimitError(_CANCELLED)


class Study:
    """`suspects` has each moment's once they are worked out, or why they can't be. Any thread may read it."""

    def __init__(self, performance: Performance) -> None:
        self._performance, self._one_at_a_time = performance, threading.Lock()
        self.suspects: WeakKeyDictionary[Moment, list[Suspect] | str] = WeakKeyDictionary()
        self.errand: Errand | None = None
        self.atlas: Future[Atlas] | None = None
        self._planner: Planner | None = None
        self._root: Moment | None = None

    def close(self) -> None:
        """From any thread. Whatever is under way is cut short."""
        self.cancel_expansion()
        if self._planner:
            self._planner.stop()
            with self._one_at_a_time:
                self._planner.close()

    def narrow_down(self, moment: Moment) -> None:
        with self._one_at_a_time:
            try:
                self.suspects[moment] = self._deduction.suspects(moment)
            except SleuthError as error:
                self.suspects[moment] = str(error)

    def catch_up(self, moment: Moment) -> None:
        """Narrow down by one more turn of those that led to a moment, since a long game's take a while."""
        *_, earliest = takewhile(lambda each: each is moment or each not in self.suspects, moment.past())
        self.narrow_down(earliest)

    def hint(self, moment: Moment, is_cancelled: threading.Event) -> "Hint":
        from sleuth.detection.hints import hint

        with self._one_at_a_time:
            return hint(self._deduction, moment, is_cancelled.is_set)

    def covers(self, moment: Moment, *, wholly: bool) -> bool:
        """The atlas has a moment, or is being made for it. If `wholly`, it would be no better made again."""
        if not (self.atlas and self.errand) or (wholly and self.errand.is_cancelled):
            return False
        if not self.atlas.done() or self.atlas.exception():
            return moment is self._root and not (wholly and self.atlas.done())
        atlas = self.atlas.result()
        return moment is self._root or (atlas.graph.complete and atlas.node_of(moment) is not None)

    def expand_from(self, moment: Moment) -> None:
        """Begin the `atlas` in the background."""
        self.cancel_expansion()
        self._root = moment
        self.errand, thread = Errand(Planner(self._performance.world)), ThreadPoolExecutor(1, "story graph")
        self.atlas = thread.submit(_expanded, moment, self.errand)
        thread.shutdown(wait=False)

    def cancel_expansion(self) -> None:
        if self.errand and self.atlas and not self.atlas.done():
            self.errand.cancel()

    @cached_property
    def _deduction(self) -> "Deduction":
        from sleuth.detection.deduction import Deduction

        self._planner = Planner(self._performance.world)
        return Deduction(self._performance, self._planner)


def _expanded(moment: Moment, errand: Errand) -> "Atlas":
    from sleuth.graph.atlas import Atlas

    with errand.planner:
        atlas = Atlas(moment, errand.search)
    if errand.is_cancelled and atlas.graph.stopped:
        atlas.graph = replace(atlas.graph, stopped=_CANCELLED)
    return atlas
