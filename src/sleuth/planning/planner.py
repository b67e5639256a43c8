"""Answer characters' questions: from the cache, by reachability, or by Fast Downward on every core."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Self

from sleuth.errors import LimitError, PlannerError
from sleuth.planning.cache import Plan, PlanCache, cache_folder
from sleuth.planning.downward import Downward
from sleuth.planning.pursuits import Pursuit, Question, Repertoire
from sleuth.planning.sas import encode
from sleuth.world.model import Want, World


class Planner:
    """Plans for one world. `calls` counts the runs of Fast Downward."""

    def __init__(self, world: World, jobs: int | None = None) -> None:
        self.calls = 0
        self._world = world
        self._cache = PlanCache(cache_folder())
        self._downward = Downward()
        self._threads = ThreadPoolExecutor(jobs or os.cpu_count())
        self._repertoires: dict[int, Repertoire] = {}
        self._pursuits: dict[tuple[int, int, str], Pursuit] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._threads.shutdown()
        self._cache.close()

    def stop(self) -> None:
        """End every search now. Safe to call from another thread."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._downward.stop()

    def pursuit(self, actor: int, role: int, want: Want) -> Pursuit:
        assert want.goal is not None
        if (actor, role, want.name) not in self._pursuits:
            if actor not in self._repertoires:
                self._repertoires[actor] = Repertoire(self._world, actor)
            description = f"{self._world.scenery.names[actor]}'s want `{want.name}` ({want.spot})"
            with _blaming(description):
                pursuit = Pursuit(self._repertoires[actor], role, want, want.goal, description)
            self._pursuits[actor, role, want.name] = pursuit
        return self._pursuits[actor, role, want.name]

    def plans(self, pursuit: Pursuit, questions: Sequence[Question]) -> list[Plan]:
        """For each question, the choices of the cheapest plan that starts earliest in the file, or None."""
        keys = [pursuit.key(question) for question in questions]
        unanswered = {key: each for key, each in zip(keys, questions, strict=True) if key not in self._cache}
        try:
            with _blaming(pursuit.description):
                self._answer(pursuit, unanswered)
        finally:
            self._cache.save()
        return [self._cache[key] for key in keys]

    def _answer(self, pursuit: Pursuit, questions: dict[bytes, Question]) -> None:
        """Many questions narrow to one task, so answers are cached under both."""
        searches: dict[bytes, Future[Plan]] = {}
        narrowed = []
        for key, question in questions.items():
            if (task := pursuit.task(question)) is None:
                self._cache[key] = None
                continue
            encoded = encode(task)
            task_key = hashlib.sha256(encoded.text.encode()).digest()
            if task_key not in searches and task_key not in self._cache:
                searches[task_key] = self._threads.submit(self._downward.solve, encoded)
                self.calls += 1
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
