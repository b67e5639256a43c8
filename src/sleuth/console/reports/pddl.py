"""A character's planning task as PDDL."""

from sleuth.console.ink import ink
from sleuth.console.reports.occasion import Occasion
from sleuth.console.sheets import Sheet
from sleuth.errors import SleuthError
from sleuth.story.reasons import Verdict


def task_in_pddl(occasion: Occasion) -> Sheet:
    """That of the want followed or, if that has no goal, of the first goal that is open."""
    deliberation, intention = occasion.deliberation, occasion.intention
    wants = [*([intention.want] if intention else []), *deliberation.wants]
    planned = (
        each
        for each in wants
        if not each.act and deliberation.weigh(each).verdict in (Verdict.YIELDS, Verdict.NO_PLAN)
    )
    if occasion.is_player or not deliberation.alive or (want := next(planned, None)) is None:
        raise SleuthError(f"{occasion.name} has no goal to plan for, so there is no task.")
    if (task := deliberation.pursuit(want).task(deliberation.question(want, deliberation.state))) is None:
        raise SleuthError(
            f"“{want.name}” is plainly out of reach, so it has no task; `@why {occasion.id}` says more."
        )
    from sleuth.planning.unified import to_pddl  # takes a second

    lines = [
        ink(line.rstrip())
        for text in to_pddl(task, occasion.moment.world)
        for line in [*text.splitlines(), ""]
    ]
    return Sheet(f"PDDL · {occasion.name} · {want.name} · {occasion.when}", lines[:-1])
