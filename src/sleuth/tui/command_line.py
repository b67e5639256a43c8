"""The line that the player types on, with its history and completion."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.suggester import Suggester
from textual.widgets import Input

from sleuth.console.completion import completions
from sleuth.console.view import View
from sleuth.tui.painting import Given
from sleuth.world.problems import printable

_EDITING = {key: each.action for each in Binding.make_bindings(Input.BINDINGS) for key in each.key.split(",")}


class _FirstCompletion(Suggester):
    def __init__(self, view: Callable[[], View]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._view = view

    async def get_suggestion(self, value: str) -> str | None:
        # One or two letters are often a whole command, such as `e` or `ne`, which Enter gives as it is.
        return next(iter(completions(self._view(), value)), None) if len(value) > 2 else None


class CommandLine(Input):
    """Submits and clears in one step, so commands typed fast or pasted together stay apart."""

    def __init__(self, view: Callable[[], View]) -> None:
        super().__init__(
            placeholder="a command, a number, or help",
            suggester=_FirstCompletion(view),
            select_on_focus=False,
            compact=True,
        )
        self._view = view
        self._history: list[str] = []
        # The lines that Tab or the arrows are going through, the first being what was typed.
        self._offers: list[str] = []
        self._offered, self._offering = 0, ""

    async def on_key(self, event: events.Key) -> None:
        view = self._view()
        if event.key == "enter":
            self._submit()
        elif event.key in ("up", "down"):
            # The author's commands can give things away.
            earlier = [
                each for each in dict.fromkeys(reversed(self._history)) if not (view.blind and "@" in each)
            ]
            self._offer(
                f"history {view.blind}",
                earlier,
                lambda n: min(max(n + (1 if event.key == "up" else -1), 0), len(self._offers) - 1),
            )
        elif event.key == "tab":
            self._offer(
                f"completion {view.blind}",
                completions(view, self.value),
                lambda n: (n + 1) % len(self._offers),
            )
        elif action := _EDITING.get(event.key):
            # As a binding it would run only later, after letters and an Enter that came behind it.
            await self.run_action(action)
        else:
            return
        event.stop().prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        for line in event.text.splitlines(keepends=True):
            self.insert_text_at_cursor(printable(typed := line.rstrip("\r\n")).replace("\t", " "))
            if typed != line:
                self._submit()

    def _offer(self, kind: str, lines: list[str], move: Callable[[int], int]) -> None:
        if kind != self._offering or self.value != self._offers[self._offered]:
            self._offering, self._offers, self._offered = kind, [self.value, *lines], 0
        self._offered = move(self._offered)
        self.value = self._offers[self._offered]
        self.cursor_position = len(self.value)

    def _submit(self) -> None:
        if command := self.value.strip():
            self._history.append(command)
            self.post_message(Given(command))
        self._offering = ""
        self.clear()
