"""A framed, scrolling view of one piece of data."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static


class Pane(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def fill(self, title: str, content: RenderableType, note: str = "") -> None:
        # As Content, a name with [brackets] is never taken for markup.
        self.border_title, self.border_subtitle = Content(title), Content(note)
        self.query_one(Static).update(content)
