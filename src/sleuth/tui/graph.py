"""The story graph, walked with the arrow keys, or its expansion's progress."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from sleuth.console.ink import HERE
from sleuth.console.reports.vista import Vista, expanding_sheet, vista_sheet
from sleuth.console.study import Study
from sleuth.tui.painting import Given
from sleuth.tui.report import ReportScreen

_REFRESH = 0.2


class GraphScreen(ReportScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Close", key_display="esc"),
        Binding("down", "select(1)", "Select", key_display="↑↓"),
        Binding("up", "select(-1)", show=False),
        Binding("right,enter", "follow", "Follow", key_display="→"),
        Binding("left", "give('@graph back')", "Back", key_display="←"),
        Binding("space", "give('@graph play')", "Play from here"),
    ]

    def __init__(self, study: Callable[[], Study], vista: Vista | None) -> None:
        super().__init__(expanding_sheet(""), "@graph")
        self._study, self._vista, self._selected, self._is_awaited = study, vista, 0, False
        # The way last taken from each point, to be selected again on coming back.
        self._taken: dict[tuple[int, int | None], int] = {}

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._follow_progress)
        self.look(self._vista)

    def look(self, vista: Vista | None) -> None:
        """With none, the graph is still being expanded."""
        self._vista, self._is_awaited = vista, vista is None
        self._selected = self._taken.get((vista.node, vista.choice), 0) if vista else 0
        self._redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._vista is not None or action in ("leave", "move")

    def action_leave(self) -> None:
        if self._vista is None and self._is_awaited:
            self._is_awaited = False
            self.action_give("@graph stop")
        else:
            self.app.pop_screen()

    def action_select(self, step: int) -> None:
        if self._vista and self._vista.ways:
            self._selected = (self._selected + step) % len(self._vista.ways)
            self._redraw()

    def action_follow(self) -> None:
        if self._vista and self._vista.ways:
            self._taken[self._vista.node, self._vista.choice] = self._selected
            self.action_give(f"@graph {self._selected + 1}")

    def action_give(self, command: str) -> None:
        self.post_message(Given(command))

    def _follow_progress(self) -> None:
        if self._is_awaited:
            self._redraw()
            if (atlas := self._study().atlas) is None or atlas.done():
                self._is_awaited = False
                self.action_give("@graph here")

    def _redraw(self) -> None:
        errand = self._study().errand
        sheet = (
            vista_sheet(self._vista, self._selected)
            if self._vista
            else expanding_sheet(errand.progress if errand else "")
        )
        self.show(sheet, self.command)
        self.reveal(HERE)
