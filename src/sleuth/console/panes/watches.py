"""Watches and breakpoints, with their values now."""

from sleuth.console.ink import NEW, Part, Tone, button, ink, muted
from sleuth.console.sheets import Sheet, table
from sleuth.console.view import View


def sheet(view: View, whole: bool) -> Sheet:
    moment, probe = view.moment, view.position.game.performance.probe
    rows: list[list[Part]] = []
    for number, watch in enumerate(view.watches, 1):
        value = watch.value(probe, moment)
        changed = moment.previous is not None and watch.value(probe, moment.previous) != value
        shown = (f"{value} {NEW}", Tone.CHANGED) if changed else (value, Tone.ACCENT)
        rows.append(
            [
                ink((f"{number} {'break ' * watch.breaks}", Tone.MUTED), watch.text),
                shown,
                button("remove", f"@unwatch {number}"),
            ]
        )
    hint = muted("None. Add one with @watch EXPRESSION, @break CONDITION or @break veto.")
    return Sheet("Watches", [table(rows, together=3) if rows else hint])
