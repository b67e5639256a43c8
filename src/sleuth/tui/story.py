"""The story so far, as the player's character has observed it."""

from collections.abc import Sequence

from rich.text import Text

from sleuth.console.menu import Option
from sleuth.story.narration import Line, Voice
from sleuth.tui.pane import Pane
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
_LONGEST_LINE = 96


class StoryPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._told: list[Text] = []
        # How much of the story has been wrapped, and to what width, so that a turn wraps only itself.
        self._story: list[Text] = []
        self._wrapped_count = self._wrapped_to = 0

    def on_resize(self) -> None:
        # The opening is read from its top, and after that the latest is what matters.
        if len(self._told) > 1:
            self.scroll_end(animate=False)

    def lay_out(self, width: int) -> list[Text]:
        if (width := min(max(1, width - 1), _LONGEST_LINE)) != self._wrapped_to:
            self._story, self._wrapped_count, self._wrapped_to = [], 0, width
        self._story += self.wrapped(self._told[self._wrapped_count :], width)
        self._wrapped_count = len(self._told)
        return self._story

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
        self._told.append(text)
        self.changed()
        if len(self._told) > 1:
            self.scroll_end(animate=False, immediate=True)
