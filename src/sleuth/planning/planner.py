"""Answer characters' questions: from the cache, by reachability, or by Fast Downward on every core."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Self

from sleuth.errors import LimitError, PlannerError
from sleuth.planning.cache import Plan, PlanCache, cache_folder
from sleuth.planning.downward import Downward
from sleuth.planning.engines import DEFAULT, OtherEngine
from sleuth.planning.pursuits import Pursuit, Question
from sleuth.planning.repertoire import Repertoire
from sleuth.planning.sas import encode
from sleuth.world.model import Want, World


class Planner:
    """Plans for one world. `searches` holds the want behind each run of the planning engine."""

    def __init__(self, world: World, jobs: int | None = None, engine: str | None = None) -> None:
        self.searches: list[Want] = []
        engine = None if engine == DEFAULT else engine
        self._jobs, self.engine, self._stopped = jobs, engine, False
        self._solver: Downward | OtherEngine = Downward() if engine is None else OtherEngine(engine)
        self._cache = PlanCache(cache_folder(), engine)
        self._threads = ThreadPoolExecutor(jobs or os.cpu_count())
        self._repertoire = cache(
            lambda actor, fixtures: Repertoire(world, actor, dict(zip(world.fixtures, fixtures, strict=True)))
        )
        self._pursuits: dict[tuple[int, int, object, tuple[int, ...]], Pursuit] = {}

    @property
    def calls(self) -> int:
        return len(self.searches)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def for_world(self, world: World) -> "Planner":
        return Planner(world, self._jobs, self.engine)

    def close(self) -> None:
        self.stop()
        self._threads.shutdown()
        self._cache.close()

    def stop(self) -> None:
        """End every search now. Safe to call from another thread."""
        self._stopped = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._solver.stop()

    def check_running(self) -> None:
        if self._stopped:
            raise PlannerError("the planner was stopped")

    def pursuit(self, actor: int, role: int, want: Want, fixtures: tuple[int, ...]) -> Pursuit:
        """The values of the world's fixtures are folded in. Only an author's intervention changes one."""
        if (key := (actor, role, want.identity, fixtures)) not in self._pursuits:
            self._pursuits[key] = Pursuit(self._repertoire(actor, fixtures), role, want)
        return self._pursuits[key]

    def variables(self, pursuit: Pursuit) -> list[int]:
        """`pursuit.variables`, with no grounding if the cache has them."""
        return self._recalled(pursuit, "variables", lambda: pursuit.variables)

    def choices(self, pursuit: Pursuit) -> list[int]:
        return self._recalled(pursuit, "choices", pursuit.choices)

    def plans(self, pursuit: Pursuit, questions: Sequence[Question]) -> list[Plan]:
        """For each question, the choices of the cheapest plan that starts earliest in the file, or None."""
        keys = [pursuit.key(question) for question in questions]
        unanswered = {key: each for key, each in zip(keys, questions, strict=True) if key not in self._cache}
        try:
            with _blaming(pursuit.description):
                self._answer(pursuit, unanswered)
        except (RuntimeError, CancelledError):  # as the threads refuse work once they are stopped
            self.check_running()
            raise
        finally:
            self._cache.save()
        return [self._cache[key] for key in keys]

    def _recalled(self, pursuit: Pursuit, asked: str, work_out: Callable[[], list[int]]) -> list[int]:
        if (key := pursuit.key(asked)) not in self._cache:
            with _blaming(pursuit.description):
                self._cache[key] = tuple(work_out())
        return list(self._cache[key] or ())

    def _answer(self, pursuit: Pursuit, questions: dict[bytes, Question]) -> None:
        """Many questions narrow to one task, so answers are cached under both."""
        searches: dict[bytes, Future[Plan]] = {}
        narrowed = []
        for key, question in questions.items():
            self.check_running()
            if (task := pursuit.task(question)) is None:
                self._cache[key] = None
                continue
            encoded = encode(task)
            task_key = hashlib.sha256(encoded.text.encode()).digest()
            if task_key not in searches and task_key not in self._cache:
                searches[task_key] = self._threads.submit(self._solver.solve, task, encoded)
                self.searches.append(pursuit.want)
            narrowed.append((key, task_key, [operator.choice for operator in task.operators]))
        for task_key, search in searches.items():
            self._cache[task_key] = search.result()
        for key, task_key, choices in narrowed:
            steps = self._cache[task_key]
            self._cache[key] = None if steps is None else tuple(choices[step] for step in steps)


@contextmanager
def _blaming(description: str) -> Iterator[None]:
    try:
        yield
    except (PlannerError, LimitError) as error:
        raise PlannerError(f"Can't plan for {description}: {error}") from None
