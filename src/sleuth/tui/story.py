"""The story so far, as the player's character has observed it."""

from collections.abc import Sequence

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from sleuth.console.menu import Option
from sleuth.story.narration import Line, Voice
from sleuth.tui.theme import AMBER, BLUE, GREY, RED
from sleuth.world.problems import CONTROL_CHARACTER

_STYLES = {
    Voice.HEADING: f"bold {AMBER}",
    Voice.PROSE: "",
    Voice.LEARNED: f"italic {BLUE}",
    Voice.ENDING: f"bold reverse {AMBER}",
    Voice.ASIDE: GREY,
}
_FORMS = {Voice.HEADING: "\n{}", Voice.ENDING: "\n {} "}


class StoryPane(VerticalScroll):
    def echo(self, typed: str, options: Sequence[Option]) -> None:
        """A number is echoed as the command that it picks."""
        command = next((each.command for each in options if str(each.number) == typed.strip()), typed.strip())
        self._add(Text(f"\n> {CONTROL_CHARACTER.sub('?', command)}", "bold"))

    def tell(self, lines: Sequence[Line]) -> None:
        styled = (Text(_FORMS.get(voice, "{}").format(text), _STYLES[voice]) for voice, text in lines)
        self._add(Text("\n").join(styled))

    def complain(self, message: str) -> None:
        self._add(Text(message, RED))

    def _add(self, text: Text) -> None:
        self.mount(Static(text))
        self.scroll_end(animate=False)
