"""The story so far, as the player's character has observed it, with the console's remarks."""

from sleuth.console.ink import Ink, Tone
from sleuth.tui.painting import wrapped
from sleuth.tui.pane import FRAME_WIDTH, Scroll

_LONGEST_LINE = 96


class StoryPane(Scroll):
    """A turn wraps only its own lines."""

    def __init__(self) -> None:
        super().__init__()
        self._told: list[Ink] = []
        self._wrapped_count = 0
        # The opening is read from its top, and after that the latest is what matters.
        self._follows = False

    def tell(self, lines: list[Ink], *, afresh: bool, follow: bool = True) -> None:
        if afresh:
            self._told, self.lines, self._wrapped_count = [], [], 0
        self._told += lines
        self._follows = follow

    def fit(self, width: int, height: int) -> None:
        if width != self.width:
            self.lines, self._wrapped_count = [], 0
        self.width, self.height, room = width, height, min(max(2, width - FRAME_WIDTH), _LONGEST_LINE)
        self.lines += [part for line in self._told[self._wrapped_count :] for part in wrapped(line, room)]
        self._wrapped_count = len(self._told)
        if self._follows:
            self.scroll_to(len(self.lines))

    def scroll_to(self, top: int) -> None:
        super().scroll_to(top)
        self._follows = self._follows and self.top + self.room >= len(self.lines)

    def rows(self) -> list[Ink]:
        return self._in_sight(("  ", Tone.PLAIN), " ", "┃")
