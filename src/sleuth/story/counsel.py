"""Why the drama manager picked what it did."""

from collections.abc import Sequence

from sleuth.sim.steering import NOTHING, Course
from sleuth.story.moments import Moment
from sleuth.story.wording import listed


def named(moment: Moment, course: Course) -> str:
    if course.rule == NOTHING:
        return "nothing"
    rule = moment.world.rules[course.rule]
    binding = moment.wording.binding(rule.parameters, rule.parameters.binding(course.binding))
    return f"“{rule.name}”{binding and f' with {binding}'}"


def reason(moment: Moment, courses: Sequence[Course]) -> str:
    """The pick, set against doing nothing or, if that was the pick, against the best of the rest."""
    direction, idle, picked = moment.world.direction, courses[0], next(it for it in courses if it.is_picked)
    assert direction
    if picked is idle:
        if not (others := [each for each in courses[1:] if not each.is_barred]):
            return "picks nothing, as every intervention would break a constraint"
        best = min(others, key=lambda each: (sum(each.late), each.gap))
        if not direction.curve or best.late != idle.late:
            return "picks nothing, as no intervention would help a beat"
        cost = ", which isn't worth the cost" * (best.gap < idle.gap - 0.05)
        return f"picks nothing: gap ahead {idle.gap:.1f}, or {best.gap:.1f} with {named(moment, best)}{cost}"
    pairs = zip(direction.beats, idle.late, picked.late, strict=True)
    if saved := [
        f"“{beat.name}” (due on turn {beat.due})" for beat, before, after in pairs if after < before
    ]:
        return f"picks {named(moment, picked)}, for the sake of {listed(saved)}"
    levels = f"tension {idle.tension} → {picked.tension}, " * (idle.tension != picked.tension)
    return f"picks {named(moment, picked)}: {levels}gap ahead {idle.gap:.1f} → {picked.gap:.1f}"
