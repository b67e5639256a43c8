"""A character's planning task as PDDL."""

from sleuth.console.ink import ink
from sleuth.console.reports.occasion import Occasion
from sleuth.console.sheets import Sheet
from sleuth.export.pddl import task_of


def task_in_pddl(occasion: Occasion) -> Sheet:
    task = task_of(occasion.deliberation, occasion.moment.wording)
    lines = [ink(line.rstrip()) for text in (task.domain, task.problem) for line in [*text.splitlines(), ""]]
    return Sheet(f"PDDL · {occasion.name} · {task.want.name} · {occasion.when}", lines[:-1])
