"""The command palette: the menu's choices, the console's commands and the app's own."""

import shlex
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.types import IgnoreReturnCallbackType

from sleuth.console.directives import directives_for
from sleuth.console.directives.exporting import OFFERS
from sleuth.console.menu import options_of

if TYPE_CHECKING:
    from sleuth.tui.app import StoryApp


class Commands(Provider):
    async def discover(self) -> Hits:
        for name, purpose, run in self._commands():
            yield DiscoveryHit(_shown(name, purpose), run, name)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, purpose, run in self._commands():
            if score := matcher.match(name) or 0.1 * (query.casefold() in purpose.casefold()):
                yield Hit(score, _shown(name, purpose), run, name)

    def _commands(self) -> Iterator[tuple[str, str, IgnoreReturnCallbackType]]:
        app = cast("StoryApp", self.app)
        view = app.session.view
        for option in options_of(view.position.now):
            yield option.label, "", partial(app.action_enter, option.typed)
        yield "Pick another story", "from those bundled", app.action_pick_story
        yield "Switch the theme", "between light and dark", app.action_switch_theme
        yield "Hide or show the panes", "", app.action_toggle_panes
        for name, ending, spoils in OFFERS:
            if not (spoils and view.blind):
                suffix, *options = ending.split(" ", 1)
                file = view.world.files[0].stem + suffix
                typed = " ".join(["@export", shlex.quote(file), *options])
                yield f"Export: {name}", file, partial(app.begin_typing, typed)
        for each in directives_for(blind=view.blind):
            run = (
                partial(app.begin_typing, f"@{each.name} ")
                if each.needs_argument
                else partial(app.action_enter, f"@{each.name}")
            )
            yield f"{each.spelled} {each.usage}".strip(), each.purpose, run


def _shown(name: str, purpose: str) -> Content:
    return Content.assemble(name, (f"  {purpose}", "not bold $faint"))
