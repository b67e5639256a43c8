"""The process in which another engine runs. It answers each task with a plan, None, or what went wrong."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import Any

from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.pddl_planner import terminate_process

from sleuth.errors import LimitError
from sleuth.planning.cache import Plan
from sleuth.planning.downward import SECONDS
from sleuth.planning.engines import DEFAULT, UNPROVEN
from sleuth.planning.tasks import Task
from sleuth.planning.unified import to_ranked_problem

_NEEDED = {"ACTIONS_COST", "NEGATIVE_CONDITIONS", "DISJUNCTIVE_CONDITIONS"}


def _refusal(name: str) -> str:
    factory = up.get_environment().factory
    planners = {
        each: factory.engine(each) for each in factory.engines if factory.engine(each).is_oneshot_planner()
    }
    optimal = [
        each for each, engine in planners.items() if engine.satisfies(up.OptimalityGuarantee.SOLVED_OPTIMALLY)
    ]
    # Those with brackets wrap another engine, for other kinds of problem.
    fit = [
        each for each in optimal if "[" not in each and planners[each].supported_kind().features >= _NEEDED
    ]
    if name in fit:
        return ""
    if name not in planners:
        why = "is not installed"
    else:
        why = (
            "can't take costs, `not` and `or`"
            if name in optimal
            else "doesn't promise cheapest plans, which the story rests on"
        )
    more = "" if "symk-opt" in fit else "; `pip install up-symk` adds symk-opt"
    return f"The planner `{name}` {why}. Here you can use {', '.join([DEFAULT, *fit])}{more}."


def _solved(engine: Any, task: Task) -> Plan | str:
    problem, places = to_ranked_problem(
        task, conditional="CONDITIONAL_EFFECTS" in engine.supported_kind().features
    )
    result = engine.solve(problem, timeout=SECONDS)
    if result.status is Status.UNSOLVABLE_PROVEN:
        return None
    if result.status is Status.UNSOLVABLE_INCOMPLETELY:
        return UNPROVEN
    if result.status is not Status.SOLVED_OPTIMALLY:
        return f"gave neither a cheapest plan nor a proof that there is none ({result.status.name})"
    return tuple(places[step.action.name] for step in result.plan.actions)


def main(name: str) -> None:
    # Whatever an engine prints must stay out of the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    answers.write(pickle.dumps(refusal := _refusal(name)))
    if refusal:
        return
    with up.OneshotPlanner(name=name) as engine, suppress(EOFError, KeyboardInterrupt):
        try:
            while True:
                task = pickle.load(sys.stdin.buffer)
                try:
                    answer = _solved(engine, task)
                except LimitError as error:
                    answer = str(error)
                except Exception as error:
                    answer = f"failed: {error!r}"
                answers.write(pickle.dumps(answer))
        finally:
            if search := getattr(engine, "_process", None):
                terminate_process(search)


if __name__ == "__main__":
    main(sys.argv[1])
