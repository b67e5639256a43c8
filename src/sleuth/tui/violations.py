"""The drama manager's vetoes, and any `never` that came true anyway."""

from collections.abc import Sequence
from functools import cache

from rich.text import Text

from sleuth.console.panes import Violation
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY, RED


class ViolationsPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._violations: Sequence[Violation] = ()
        self._subject = 0
        self._entry = cache(self._lay_out_entry)

    def show(self, violations: Sequence[Violation], subject: int) -> None:
        """Everyone's are listed, so that none is missed; an arrow marks those of the selected character."""
        self._violations, self._subject = violations, subject
        self.changed(f"Violations · {len(violations)}" if violations else "Violations")

    def lay_out(self, width: int) -> list[Text]:
        entries = (self._entry(each, each.actor == self._subject, width) for each in self._violations)
        return [line for entry in entries for line in entry][:-1] or [Text("None so far.", GREY)]

    def _lay_out_entry(self, violation: Violation, selected: bool, width: int) -> list[Text]:
        turn, constraint, actor, account, sequel = violation
        heading = Text.assemble(
            (f"{'→ ' if selected else ''}turn {turn}: ", GREY),
            (constraint.name, f"bold {AMBER if actor else RED}"),
        )
        return self.wrapped(
            [heading, Text(account), Text(sequel), Text(constraint.wording, GREY), Text()], width
        )
