"""What each pane shows. Asked for `whole`, a pane leaves nothing out; otherwise its cost is bounded."""

from collections.abc import Callable

from sleuth.console.panes import beliefs, drama, emotions, intentions, log, maps, timeline, watches
from sleuth.console.sheets import Sheet
from sleuth.console.view import View

PANES: dict[str, Callable[[View, bool], Sheet]] = {
    "beliefs": beliefs.sheet,
    "emotions": emotions.sheet,
    "plan": intentions.sheet,
    "drama": drama.sheet,
    "map": maps.sheet,
    "log": log.sheet,
    "tree": timeline.sheet,
    "watches": watches.sheet,
}
# These have a form that shows only what the player's character knows.
BLIND_PANES = ("beliefs", "emotions", "map")
