"""How each character regards each other, and the events that changed it."""

from itertools import islice

from sleuth.console.ink import Ink, Part, Tone, ink, muted
from sleuth.console.panes.emotions import causes
from sleuth.console.sheets import Sheet, lines_of, table
from sleuth.console.view import View
from sleuth.world.dramaturgy import REGARDS

_TURNS_IN_PANE = 24
_WIDEST_WORD = 9


def sheet(view: View, whole: bool) -> Sheet:
    temper, moment, everyone = view.world.temper, view.moment, view.world.vocabulary.characters
    if not (temper and (regard := temper.regard) and (goodwill := temper.goodwill)):
        return Sheet("Relationships", [muted("This world has none.")])

    def cell(who: int, other: int, *, in_words: bool) -> Part:
        liking, count = (moment.truth[each.of(who, other)] for each in (regard, goodwill))
        word = REGARDS[liking] if in_words else f"{liking:+d}" if liking else "0"
        tone = Tone.TRUE if liking > 0 else Tone.FALSE if liking < 0 else Tone.MUTED
        leaning = ("↑" if count > 0 else "↓") + (str(abs(count)) if abs(count) > 1 else "") if count else ""
        return muted("-") if who == other else ink((word, tone), (leaning, Tone.CHANGED))

    def matrix(width: int) -> list[Ink]:
        side = max(len(view.id(each)) for each in everyone)
        room = max(3, (width - side) // len(everyone) - 1)
        heads: list[Part] = ["", *(muted(view.id(each)[:room]) for each in everyone)]
        in_words = room >= _WIDEST_WORD
        rows = (
            [view.id(who), *(cell(who, each, in_words=in_words) for each in everyone)] for who in everyone
        )
        return lines_of(table([heads, *rows], together=len(heads)), width)

    names = {
        regard.of(who, other): f"{view.id(who)} for {view.id(other)}:"
        for who in everyone
        for other in everyone
    }
    past = list(islice(moment.past(), None if whole else _TURNS_IN_PANE))
    return Sheet(
        "Relationships",
        [matrix, *causes(past, names, REGARDS.__getitem__)],
        "row for column · ↑↓ leaning",
        gist=1,
    )
