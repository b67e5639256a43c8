"""The line that the player types on."""

from textual import events
from textual.widgets import Input


class CommandLine(Input):
    """Submits and clears in one step, so commands typed fast or pasted together stay apart."""

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.stop().prevent_default()
            self._submit()

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        for line in event.text.splitlines(keepends=True):
            self.insert_text_at_cursor(typed := line.rstrip("\r\n"))
            if typed != line:
                self._submit()

    def _submit(self) -> None:
        if self.value.strip():
            self.post_message(self.Submitted(self, self.value))
        self.clear()
