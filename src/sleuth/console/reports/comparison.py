"""Two moments side by side."""

from sleuth.console.ink import Part, Tone, button, ink, muted
from sleuth.console.sheets import Row, Sheet, table
from sleuth.sim.layout import TRUTH
from sleuth.story.accounts import spelled
from sleuth.story.game import Game
from sleuth.story.history import shifts
from sleuth.story.moments import Moment
from sleuth.story.skein import Knot

_LISTED = 12


def comparison(game: Game, one: tuple[Knot, Moment], other: tuple[Knot, Moment]) -> Sheet:
    shared = set(one[0].line()) & set(other[0].line())
    rows: list[Row] = [muted(f"Their lines part after #{max(each.number for each in shared)}.")]
    for knot, moment in (one, other):
        own = [seen.commanded for each in knot.line() if each not in shared and (seen := game.visited(each))]
        route = ", ".join(["…"] * (len(own) > _LISTED) + own[-_LISTED:]) or "no more commands"
        ending = f" → {moment.ending.outcome}: {moment.ending.name}" if moment.ending else ""
        rows.append(
            ink(button(f"#{knot.number}", f"@jump {knot.number}"), f" {route}", (ending, Tone.HEADING))
        )
    changes = shifts(one[1].layout, one[1].state, other[1].state)
    cells: list[list[Part]] = []
    for heading, in_truth in (("The truth", True), ("Beliefs", False)):
        if found := [list(spelled(game.world, each)) for each in changes if (each.mind == TRUTH) == in_truth]:
            cells += [
                ["", "", ""],
                [(each, Tone.HEADING) for each in (heading, f"#{one[0].number}", f"#{other[0].number}")],
            ]
            cells += [[*each] for each in found]
    rows.append(table(cells, together=3) if cells else ink("The world and every mind are the same in both."))
    return Sheet(f"Compare · #{one[0].number} and #{other[0].number}", rows)
