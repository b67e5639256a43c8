"""A character's planning task as PDDL, written by unified-planning."""

from typing import NamedTuple

from sleuth.errors import AbsenceError, SleuthError
from sleuth.story.grammar import capitalised
from sleuth.story.reasons import Deliberation, Verdict
from sleuth.story.wording import Wording
from sleuth.world.model import Want
from sleuth.world.problems import suggest

_PREFERRED = [Verdict.YIELDS, Verdict.NO_PLAN, Verdict.MET, Verdict.IDLE]


class Pddl(NamedTuple):
    """`cost` is that of sleuth's own plan, if there is one."""

    want: Want
    domain: str
    problem: str
    cost: int | None


def task_of(deliberation: Deliberation, wording: Wording, want: str | None = None) -> Pddl:
    """Unless a `want` is named, that of the first goal with a plan, or else of the first that applies."""
    world, name = wording.world, capitalised(wording.names[deliberation.actor])
    goals = {each.name: each for each in deliberation.wants if each.goal is not None}
    if not (goals and deliberation.alive):
        raise AbsenceError(f"{name} has no goal to plan for, so there is no task.")
    if want is not None and want not in goals:
        fix = suggest(want, goals, f"the goals are {', '.join(goals)}")
        raise SleuthError(f"{name} has no goal called `{want}`; {fix}")
    weighed = (deliberation.weigh(each) for each in goals.values() if want in (None, each.name))
    best = min(weighed, key=lambda each: _PREFERRED.index(each.verdict))
    if best.verdict is Verdict.IDLE:
        which = f"“{want}” doesn't apply" if want else "no goal applies"
        raise AbsenceError(
            f"{name} has no task at that moment, since {which}. Try another case, or a later save."
        )
    pursuit, question = deliberation.pursuit(best.want), deliberation.question(best.want, deliberation.state)
    if best.verdict is Verdict.MET:
        question = question._replace(bindings=(best.want.parameters.number(best.binding),))
    task = pursuit.task(question) or pursuit.whole_task(question)
    from sleuth.planning.unified import to_pddl  # takes a second

    cost = None if best.verdict is Verdict.NO_PLAN else world.cost_of(best.plan)
    return Pddl(best.want, *to_pddl(task, world), cost)
