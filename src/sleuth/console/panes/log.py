"""Everything that happened, on stage and off."""

from functools import lru_cache
from itertools import islice

from sleuth.console.ink import Ink, Tone, ink, link, muted
from sleuth.console.sheets import Sheet
from sleuth.console.view import View
from sleuth.sim.events import Kind
from sleuth.story.accounts import account
from sleuth.story.counsel import reason
from sleuth.story.history import Beat, Happening
from sleuth.story.moments import Moment
from sleuth.world.walking import written

SEEN, OFFSTAGE = "●", "○"

_TURNS_IN_PANE = 12


def sheet(view: View, whole: bool) -> Sheet:
    moments = list(islice(view.moment.past(), None if whole else _TURNS_IN_PANE))
    rows = [row for moment in reversed(moments) for row in _turn(moment)]
    return Sheet("Log", rows, f"{SEEN} seen {OFFSTAGE} offstage", anchor=len(rows) - 1)


def beat_rows(moment: Moment, beat: Beat) -> list[Ink]:
    rows = []
    for happening in (each for each in beat.happenings if not _is_bookkeeping(moment, each)):
        if happening.kind is Kind.RULE and moment.world.rules[happening.source].kind == "intervention":
            rows.append(link(muted(f"  The drama manager {reason(moment, beat.courses)}."), "@tension"))
        offstage = not moment.viewpoint.perceives(happening)
        tone = Tone.FALSE if happening.constraint or happening.kind is Kind.FAILURE else Tone.PLAIN
        tone = Tone.ACCENT if happening.kind is Kind.INTERVENTION else tone
        rows.append(
            ink((f"{OFFSTAGE if offstage else SEEN} ", Tone.MUTED), (account(moment, happening), tone))
        )
    return rows


def _is_bookkeeping(moment: Moment, happening: Happening) -> bool:
    """A rule with no words, which changes only what the player would never be told of."""
    if happening.kind is not Kind.RULE:
        return False
    rule = moment.world.rules[happening.source]
    changed = written(rule.do)
    is_silent = rule.kind == "rule" and not rule.has_words
    return bool(changed) and is_silent and all(each.untold for each in changed)


@lru_cache(maxsize=2 * _TURNS_IN_PANE)
def _turn(moment: Moment) -> list[Ink]:
    ids = moment.world.vocabulary.ids
    rows = [ink((f"turn {moment.turn}", Tone.HEADING))] if moment.was_played else []
    for beat in moment.beats:
        why = f"@why {ids[beat.actor]} turn {moment.turn}"
        rows += [link(each, why) if beat.actor else each for each in beat_rows(moment, beat)]
    return rows + ([ink((f"  The story ends: {moment.ending.name}.", Tone.STRONG))] if moment.ending else [])
