"""The tree of stages: the way that the story has come, and how far it is from each that can come next."""

from collections.abc import Iterator

from sleuth.console.ink import HERE, YES, Tone, ink, line_of, muted
from sleuth.console.reports.conditions import check_rows
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.sim.events import Kind
from sleuth.story.checks import Clause
from sleuth.story.wording import counted
from sleuth.world.dramaturgy import Stage
from sleuth.world.model import Parameters
from sleuth.world.properties import NONE

_HEADING = "→"


def sheet(view: View, whole: bool) -> Sheet:
    if not (plot := view.world.plot):
        return Sheet("Stages", [muted("This world has none.")])
    moment, probe, rules = view.moment, view.position.game.performance.probe, view.world.rules
    reader, rows, anchor = probe.reader(moment.state), list[Row](), None
    at, heading = reader.value(plot.at, {}), reader.value(plot.heading, {})
    fired = (rules[it.source] for each in moment.past() for it in each.happenings if it.kind is Kind.RULE)
    passed = {each.name for each in fired if each.kind == "stage"}
    for depth, stage in _in_tree_order(plot.stages):
        is_next, lead = at in stage.follows, "  " * depth
        if stage.code == at:
            anchor, sign, tone = len(rows), (HERE, Tone.ACCENT), Tone.STRONG
        elif stage.code == heading:
            sign, tone = (_HEADING, Tone.CHANGED), Tone.PLAIN
        else:
            sign = (YES, Tone.TRUE) if stage.name in passed else ("·", Tone.MUTED)
            tone = Tone.PLAIN if is_next or stage.name in passed else Tone.MUTED
        away = f": {counted(int(reader.value(stage.distance, {})), 'step')} away" * is_next
        rows.append(
            ink(
                lead,
                sign,
                " ",
                (stage.name, tone),
                (away, Tone.MUTED),
                *(("  ", line_of(stage.spot)) if whole else ()),
            )
        )
        if is_next and whole:
            checks = Clause(probe, moment.state, stage.written, Parameters({})).checks({}, in_mind=False)
            rows += check_rows(checks, len(lead) + 4)
    return Sheet("Stages", rows, f"{HERE} now {_HEADING} heading", anchor)


def _in_tree_order(stages: tuple[Stage, ...]) -> Iterator[tuple[int, Stage]]:
    """A stage that follows several stands under the first."""
    waiting = [(0, each) for each in reversed(stages) if each.follows[0] == NONE]
    while waiting:
        yield (found := waiting.pop())
        waiting += [(found[0] + 1, each) for each in reversed(stages) if each.follows[0] == found[1].code]
