"""The tension so far against its target, the beats, and each pick of the drama manager with its reason."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from sleuth.console.ink import HERE, NO, YES, Ink, Part, Tone, ink, line_of, link, muted
from sleuth.console.sheets import Row, Sheet, table
from sleuth.console.view import View
from sleuth.sim.steering import NOTHING
from sleuth.story.counsel import named, reason
from sleuth.story.history import Beat
from sleuth.story.moments import Moment
from sleuth.world.dramaturgy import SCALE, Curve, Direction

_BLOCKS = " ▁▂▃▄▅▆▇█"
_TARGET, _STEERED = "○", "▲"
_TURNS_IN_PANE, _PICKS_IN_PANE = 60, 6
_AXIS = 4


class _Point(NamedTuple):
    """A turn still to come has no `level`."""

    turn: int
    level: int | None
    target: int
    was_steered: bool = False


def sheet(view: View, whole: bool) -> Sheet:
    if not (direction := view.world.direction):
        return Sheet("Tension", [muted("This world has no tension curve and no beats.")])
    moment, probe = view.moment, view.position.game.performance.probe
    past, rows, title = list(islice(moment.past(), None if whole else _TURNS_IN_PANE)), list[Row](), "Beats"
    if curve := direction.curve:
        points = _points(view, curve, past)
        played = [each for each in points if each.level is not None]
        gap = sum(abs((each.level or 0) - each.target) for each in played) / len(played)
        title = f"Tension {played[-1].level}, target {played[-1].target}"
        about = [
            f"{curve.name}, mean gap {gap:.0f}",
            *["paused"] * probe.holds(curve.paused, moment.state),
            *["not steered"] * (not direction.steers),
        ]
        rows += [partial(_plot, points, 10 if whole else 5), muted(" · ".join(about))]
    rows += _beats(view, direction)
    steered = ((each, beat) for each in past for beat in reversed(each.beats) if beat.courses)
    for number, (then, beat) in enumerate(islice(steered, None if whole else _PICKS_IN_PANE)):
        rows.append(pick(then, beat))
        rows += [_weighed(then, beat, direction)] if whole and not number else []
    return Sheet(title, rows, f"{_TARGET} target {_STEERED} steered" if curve else "", gist=2)


def pick(moment: Moment, beat: Beat) -> Ink:
    is_idle = beat.courses[0].is_picked
    return link(
        ink(
            (f"after turn {moment.turn} ", Tone.MUTED),
            (reason(moment, beat.courses), Tone.MUTED if is_idle else Tone.PLAIN),
        ),
        "@tension",
    )


def _points(view: View, curve: Curve, past: list[Moment]) -> list[_Point]:
    probe, points, position = view.position.game.performance.probe, list[_Point](), 0
    steered = {
        it.turn
        for it in past
        for beat in it.beats
        for each in beat.courses
        if each.is_picked and each.rule != NOTHING
    }
    for turn, moment in {each.turn: each for each in reversed(past)}.items():
        reader = probe.reader(moment.state)
        position = int(reader.value(curve.position, {}))
        points.append(
            _Point(turn + 1, int(reader.value(curve.measure, {})), curve.targets[position], turn in steered)
        )
    ahead = () if view.moment.ending else curve.targets[position + 1 :][:_TURNS_IN_PANE]
    return points + [_Point(turn, None, each) for turn, each in enumerate(ahead, points[-1].turn + 1)]


def _plot(points: list[_Point], height: int, width: int) -> list[Ink]:
    """A bar for each turn, with its target beside it. If not all fit, the present stays in sight."""
    span = min(4, max(2, (width - _AXIS) // len(points)))
    room, now = max(1, (width - _AXIS) // span), sum(each.level is not None for each in points)
    points = points[max(0, min(now - room * 3 // 4, len(points) - room)) :][:room]
    lines, gap = [], " " * (span - 2)
    for row in reversed(range(height)):
        cells: list[Part] = []
        for _, level, target, _ in points:
            eighths = round((level or 0) * height * 8 / SCALE) - 8 * row
            is_target = min(height - 1, max(0, target - 1) * height // SCALE) == row
            bar = _BLOCKS[min(8, max(eighths, int(level is not None and not row)))]
            cells += [(bar, Tone.ACCENT), (_TARGET if is_target else " ", Tone.STRONG), gap]
        lines.append(ink((f"{(row + 1) * SCALE // height:>3}┤", Tone.MUTED), *cells))
    every = 1 if span > len(str(points[-1].turn)) else 5
    numbers = "".join(str(it.turn).ljust(span * every) for it in points[::every])
    marks = "".join((_STEERED if each.was_steered else "").ljust(span) for each in points).rstrip()
    return [
        *lines,
        muted(" " * _AXIS + numbers.rstrip()),
        *([ink(" " * _AXIS, (marks, Tone.CHANGED))] if marks else []),
    ]


def _beats(view: View, direction: Direction) -> Iterator[Ink]:
    probe, state = view.position.game.performance.probe, view.moment.state
    for beat in direction.beats:
        sign, standing = ("·", Tone.MUTED), f"due on turn {beat.due}"
        if probe.holds(beat.passed, state):
            sign, standing = (YES, Tone.TRUE), "has come to pass"
        elif probe.holds(beat.deadline.when, state):
            sign, standing = (NO, Tone.FALSE), f"overdue since turn {beat.due}"
        yield ink(sign, " ", (beat.name, Tone.STRONG), f": {standing}  ", line_of(beat.deadline.spot))


def _weighed(moment: Moment, beat: Beat, direction: Direction) -> Row:
    rows: list[list[Part]] = [[muted(each) for each in ("  weighed", "tension", "gap ahead", "")]]
    for course in beat.courses:
        late = [
            f"“{it.name}” late by {turns:.1f} turns"
            for it, turns in zip(direction.beats, course.late, strict=True)
            if turns
        ]
        remark = "would break a constraint" if course.is_barred else ", ".join(late)
        name = ink((f"{HERE if course.is_picked else ' '} ", Tone.ACCENT), named(moment, course))
        rows.append([name, str(course.tension), f"{course.gap:.1f}", (remark, Tone.FALSE)])
    return table(rows, 2, together=3)
