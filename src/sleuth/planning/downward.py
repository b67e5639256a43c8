"""Run the search program inside up-fast-downward on one task."""

import importlib.util
import os
import re
import subprocess
import tempfile
import uuid
from functools import cache
from pathlib import Path

from sleuth.errors import PlannerError
from sleuth.planning.sas import Encoded, checked_cost
from sleuth.planning.tasks import Task

SECONDS = 60

# h-max is admissible with conditional effects, and with axioms that are never negated.
_SEARCH = "astar(hmax(axioms=approximate_negative))"
_NO_PLAN = (10, 11)
_SEARCH_ENDED = 12
_OUT_OF = {22: "memory", 23: "time", 24: "memory and time"}


@cache
def _packaged_program() -> Path:
    # Found and not imported: importing it loads all of unified-planning.
    package = importlib.util.find_spec("up_fast_downward")
    folder = Path(package.origin).parent if package and package.origin else Path("up_fast_downward")
    return folder / "downward/builds/release/bin" / ("downward.exe" if os.name == "nt" else "downward")


def find_program() -> Path:
    if chosen := os.environ.get("SLEUTH_PLANNER"):
        program, fix = Path(chosen), "correct or unset SLEUTH_PLANNER"
    else:
        program, fix = _packaged_program(), "install it with `pip install --force-reinstall up-fast-downward`"
    if not program.is_file():
        raise PlannerError(f"Fast Downward is missing from {program}; {fix}")
    return program


class Downward:
    """May be called from several threads at once."""

    def __init__(self) -> None:
        self._running: set[subprocess.Popen[str]] = set()
        self._stopped = False

    def solve(self, _: Task, task: Encoded) -> tuple[int, ...] | None:
        """The places of a cheapest plan's operators in the task, or None if there is no plan."""
        plan_file = Path(tempfile.gettempdir(), f"sleuth-{uuid.uuid4().hex}.plan")
        try:
            code, output, complaint = self._search(task, plan_file)
            if code in _NO_PLAN or (code == _SEARCH_ENDED and "Completely explored state space" in output):
                return None
            if code != 0:
                how = f"ran out of {_OUT_OF[code]}" if code in _OUT_OF else f"crashed (exit code {code})"
                raise PlannerError(" ".join([f"Fast Downward {how}", *complaint.strip().splitlines()[-2:]]))
            plan = tuple(map(int, re.findall(r"^\((\d+) ?\)$", plan_file.read_text(), re.MULTILINE)))
        except OSError as error:
            raise PlannerError(f"Fast Downward gave no plan: {error}") from None
        finally:
            plan_file.unlink(missing_ok=True)
        if not plan or max(plan) >= len(task.costs):
            raise PlannerError("Fast Downward wrote a plan that can't be read")
        return checked_cost(plan, task)

    def stop(self) -> None:
        self._stopped = True
        for process in list(self._running):
            process.kill()

    def _search(self, task: Encoded, plan_file: Path) -> tuple[int, str, str]:
        command = [str(find_program()), "--search", _SEARCH, "--internal-plan-file", str(plan_file)]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, errors="replace"
        ) as process:
            self._running.add(process)
            if self._stopped:
                process.kill()
            try:
                output, complaint = process.communicate(task.text, timeout=SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                raise PlannerError(f"Fast Downward found no answer in {SECONDS} seconds") from None
            finally:
                self._running.discard(process)
        return process.returncode, output, complaint
