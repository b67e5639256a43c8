"""A scrolling view that draws only the lines in sight, so a large mind or a long story costs no more."""

from collections.abc import Iterable

from rich.text import Text
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class Pane(ScrollView, can_focus=True):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Text] = []
        self._laid_out_for: int | None = None

    def lay_out(self, width: int) -> list[Text]:
        """The pane's lines, none wider than `width`."""
        raise NotImplementedError

    def wrapped(self, texts: Iterable[Text], width: int) -> list[Text]:
        return [line for text in texts for line in text.wrap(self.app.console, width, overflow="fold")]

    def changed(self, title: str = "", note: str = "") -> None:
        # As Content, a name with [brackets] is never taken for markup.
        self.border_title, self.border_subtitle = Content(title), Content(note)
        self._laid_out_for = None
        self._fit(self.size.width)
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._fit(width)

    def on_resize(self) -> None:
        self._fit(self.size.width)

    def render_line(self, y: int) -> Strip:
        number = self.scroll_offset.y + y
        line = self._lines[number] if number < len(self._lines) else Text()
        strip = Strip(Text.assemble(line).render(self.app.console))
        return strip.adjust_cell_length(self._laid_out_for or 0).apply_style(self.visual_style.rich_style)

    def _fit(self, room: int) -> int:
        width = room - 1  # the scrollbar's column
        if width > 0 and width != self._laid_out_for:
            self._lines, self._laid_out_for = self.lay_out(width), width
            self.virtual_size = Size(1, len(self._lines))
        return len(self._lines)
