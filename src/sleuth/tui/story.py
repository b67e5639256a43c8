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
        # Where each line that was told starts, once wrapped.
        self._starts: list[int] = []
        # The told line to keep at the top, or past the last to keep the end in sight. Scrolling lets go.
        self._held: int | None = None

    def tell(self, lines: list[Ink], *, afresh: bool, read_from: int | None) -> None:
        if afresh:
            self._told, self._starts, self.lines = [], [], []
        self._held = len(self._told) + (len(lines) if read_from is None else read_from)
        self._told += lines

    def fit(self, width: int, height: int) -> None:
        if width != self.width:
            self._starts, self.lines = [], []
        self.width, self.height, room = width, height, min(max(2, width - FRAME_WIDTH), _LONGEST_LINE)
        for line in self._told[len(self._starts) :]:
            self._starts.append(len(self.lines))
            self.lines += wrapped(line, room)
        if self._held is not None:
            self.top = self._starts[self._held] if self._held < len(self._starts) else len(self.lines)

    def scroll_to(self, top: int) -> None:
        super().scroll_to(top)
        self._held = None

    def rows(self) -> list[Ink]:
        return self._in_sight(("  ", Tone.PLAIN), " ", "┃")
