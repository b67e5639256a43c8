"""Plan with another of unified-planning's optimal engines.

It runs in a process of its own, since engines write files where they stand, print, and can't be interrupted.
"""

import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from sleuth.errors import PlannerError, SleuthError
from sleuth.planning.cache import Plan
from sleuth.planning.downward import Downward
from sleuth.planning.sas import Encoded, checked_cost
from sleuth.planning.tasks import Task

DEFAULT = "fast-downward"
UNPROVEN = "found no plan, though there is one"


class OtherEngine:
    """May be called from several threads at once, and serves one at a time."""

    def __init__(self, name: str) -> None:
        self._name, self._turn, self._downward = name, threading.Lock(), Downward()
        self._folder = tempfile.TemporaryDirectory(prefix="sleuth-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-m", "sleuth.planning.engine_room", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            # Ctrl-C in the console cancels one command, and must leave the engine for the next.
            start_new_session=True,
        )
        try:
            if refusal := self._answer():
                raise SleuthError(refusal)
        except BaseException:
            self.stop()
            raise

    def solve(self, task: Task, encoded: Encoded) -> Plan:
        """The places of a cheapest plan's operators in the task, or None if there is no plan."""
        with self._turn:
            answer = self._answer(task)
        # SymK ends a whole search just as it would one that it gave up, so Fast Downward must tell which.
        if answer == UNPROVEN and self._downward.solve(task, encoded) is None:
            return None
        if isinstance(answer, str):
            raise PlannerError(f"{self._name} {answer}")
        assert answer is None or isinstance(answer, tuple)
        return answer and checked_cost(answer, encoded)

    def stop(self) -> None:
        self._downward.stop()
        self._process.terminate()
        with self._turn, suppress(OSError, ValueError):
            self._process.communicate()
        self._folder.cleanup()

    def _answer(self, *tasks: Task) -> object:
        assert self._process.stdin and self._process.stdout
        try:
            for task in tasks:
                pickle.dump(task, self._process.stdin)
                self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError):
            raise PlannerError(f"{self._name} stopped without an answer") from None
