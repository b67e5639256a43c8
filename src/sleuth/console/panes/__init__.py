"""What each pane shows. Asked for `whole`, a pane leaves nothing out; otherwise its cost is bounded."""

from collections.abc import Callable

from sleuth.console.panes import (
    beliefs,
    drama,
    emotions,
    intentions,
    log,
    maps,
    notebook,
    suspects,
    timeline,
    watches,
)
from sleuth.console.sheets import Sheet
from sleuth.console.view import View

PANES: dict[str, Callable[[View, bool], Sheet]] = {
    "notebook": notebook.sheet,
    "beliefs": beliefs.sheet,
    "emotions": emotions.sheet,
    "plan": intentions.sheet,
    "drama": drama.sheet,
    "suspects": suspects.sheet,
    "map": maps.sheet,
    "log": log.sheet,
    "tree": timeline.sheet,
    "watches": watches.sheet,
}
# These have a form that shows only what the player's character knows.
_BLIND_PANES = ("notebook", "beliefs", "emotions", "map")


def panes_for(view: View) -> list[str]:
    """Only a story with quips or clues has a notebook, and only a mystery has suspects."""
    needs = {"notebook": view.world.has_testimony, "suspects": bool(view.world.cast.mystery)}
    return [each for each in (_BLIND_PANES if view.blind else PANES) if needs.get(each, True)]
