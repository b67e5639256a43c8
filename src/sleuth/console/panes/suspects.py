"""The solutions that still fit all that the player has been shown."""

from itertools import islice

from sleuth.console.ink import NO, Part, Tone, ink, muted
from sleuth.console.sheets import Sheet, table
from sleuth.console.view import View
from sleuth.story.wording import percent, turn_name

_IN_PANE = 12
_STALE_TURNS = 3


def sheet(view: View, whole: bool) -> Sheet:
    """Until the present moment's are worked out, it shows the last that were."""
    known, now = view.position.study.suspects, view.position.now
    latest = next((each for each in islice(now.past(), _STALE_TURNS) if each in known), None)
    if latest is None or isinstance(suspects := known[latest], str):
        return Sheet("Suspects", [muted(str(known[latest]) if latest else "Working it out…")])
    fitting = sum(each.cleared is None for each in suspects)
    ranked = sorted(suspects, key=lambda each: (-each.chance, -(each.cleared or 0)))
    rows: list[list[Part]] = [
        [
            ink(
                ("  " if cleared is None else f"{NO} ", Tone.MUTED),
                (", ".join(solution.values()), Tone.STRONG if cleared is None else Tone.MUTED),
            ),
            (percent(chance), Tone.ACCENT)
            if cleared is None
            else muted(f"ruled out at {turn_name(cleared)}"),
            ("the truth" * is_true, Tone.TRUE),
        ]
        for solution, chance, cleared, is_true in ranked[: None if whole else _IN_PANE]
    ]
    note = (
        f"as of {turn_name(latest.turn)}" if latest is not now else f"by {', '.join(view.world.cast.mystery)}"
    )
    return Sheet(
        f"Suspects · {fitting} of {len(suspects)} fit{'s' * (fitting == 1)}", [table(rows, together=3)], note
    )
