"""The numbered menu, as many choices to a line as fit, so that a small screen still shows them all."""

from functools import partial

from sleuth.console.ink import Ink, Tone, button, ink, link
from sleuth.console.menu import options_of
from sleuth.console.sheets import Sheet
from sleuth.console.view import View

_GAP = "   "


def menu_sheet(view: View) -> Sheet:
    if view.position.paused:
        return Sheet("Paused", [ink(button("@step"), " (F8) goes on, and a command ends the pause.")])
    items = [
        link(ink((f"{each.number} ", Tone.HEADING), each.label), each.typed)
        for each in options_of(view.moment)
    ]
    return Sheet(
        "You can", [partial(_flowed, items or [button(each) for each in ("undo", "restart", "quit")])]
    )


def _flowed(items: list[Ink], width: int) -> list[Ink]:
    lines: list[Ink] = []
    for item in items:
        if lines and lines[-1].width + len(_GAP) + item.width <= width:
            lines[-1] = ink(lines[-1], _GAP, item)
        else:
            lines.append(item)
    return lines
