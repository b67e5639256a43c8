"""What each pane shows. Asked for `whole`, a pane leaves nothing out; otherwise its cost is bounded."""

from collections.abc import Callable

from sleuth.console.panes import (
    behaviour,
    beliefs,
    drama,
    emotions,
    intentions,
    log,
    maps,
    notebook,
    relations,
    stages,
    suspects,
    tension,
    timeline,
    watches,
)
from sleuth.console.sheets import Sheet
from sleuth.console.view import View

PANES: dict[str, Callable[[View, bool], Sheet]] = {
    "notebook": notebook.sheet,
    "beliefs": beliefs.sheet,
    "emotions": emotions.sheet,
    "relations": relations.sheet,
    "plan": intentions.sheet,
    "behaviour": behaviour.sheet,
    "drama": drama.sheet,
    "tension": tension.sheet,
    "stages": stages.sheet,
    "suspects": suspects.sheet,
    "map": maps.sheet,
    "log": log.sheet,
    "tree": timeline.sheet,
    "watches": watches.sheet,
}
# These have a form that shows only what the player's character knows.
_BLIND_PANES = ("notebook", "beliefs", "emotions", "map")


def panes_for(view: View) -> list[str]:
    """A story has only the panes that it has something to put in."""
    world = view.world
    needs = {
        "notebook": world.has_testimony,
        "suspects": world.cast.mystery,
        "relations": world.temper and world.temper.regard,
        "behaviour": world.trees,
        "tension": world.direction,
        "stages": world.plot,
    }
    return [each for each in (_BLIND_PANES if view.blind else PANES) if needs.get(each, True)]
