"""The tree of every command tried, with the present line running straight down."""

from sleuth.console.ink import HERE, Ink, Part, Tone, ink, link, muted
from sleuth.console.sheets import Sheet
from sleuth.console.view import View
from sleuth.story.skein import Knot

_BEHIND = 30
_AHEAD = 10
_OF_A_BRANCH = 4
_DEEPEST = 12


def sheet(view: View, whole: bool) -> Sheet:
    here, behind = view.position.knot, {view.position.knot}
    top = here
    while top.parent and (whole or len(behind) <= _BEHIND):
        behind.add(top := top.parent)
    rows, anchor = [muted("  …")] if top.parent else [], 0
    # A knot, how many forks deep it lies, whether it opens a branch, and how many more of its run to show.
    waiting = [(top, 0, False, len(behind) + _AHEAD)]
    while waiting:
        knot, depth, opens, left = waiting.pop()
        guide = "│ " * min(depth - opens, _DEEPEST) + "├ " * opens
        if not (left or whole):
            rows.append(link(muted(f"  {guide}…"), "@tree"))
            continue
        anchor = len(rows) if knot is here else anchor
        rows += _rows(view, knot, guide, lived=knot in behind)
        onward = next((each for each in knot.children if each in behind), knot.onward)
        waiting += [(onward, depth, False, left - 1)] if onward else []
        sides = [each for each in reversed(knot.children) if each is not onward]
        waiting += [(each, depth + 1, True, _OF_A_BRANCH if depth < 2 else 0) for each in sides]
    return Sheet("Timeline", rows, "@ is an intervention", anchor)


def _rows(view: View, knot: Knot, guide: str, *, lived: bool) -> list[Ink]:
    moment, command = view.position.game.visited(knot), knot.command
    label = "start" if command is None else moment.commanded if moment else str(command)
    tone = Tone.ACCENT if command and command.intervenes else Tone.PLAIN if lived else Tone.MUTED
    marks: list[Part] = []
    if moment and any(each.constraint for each in moment.happenings):
        marks.append(("  veto", Tone.FALSE))
    if moment and moment.ending:
        marks.append((f"  {moment.ending.outcome}: {moment.ending.name}", Tone.HEADING))
    is_here = knot is view.position.knot
    row = ink(
        (f"{HERE if is_here else ' '} ", Tone.ACCENT),
        (f"{guide}#{knot.number} ", Tone.MUTED),
        (label, Tone.STRONG if is_here else tone),
        *marks,
    )
    under = "  " + guide.replace("├", "│") + "  "
    remarks = [
        ink(
            (under, Tone.MUTED),
            (f"note: {each}", Tone.LEARNED) if isinstance(each, str) else (str(each), Tone.ACCENT),
        )
        for each in knot.remarks
    ]
    return [link(row, f"@jump {knot.number}"), *remarks]
