"""The drama manager's vetoes, and any `never` that came true anyway."""

from collections.abc import Sequence

from rich.text import Text

from sleuth.console.panes import Violation
from sleuth.tui.pane import Pane
from sleuth.tui.theme import AMBER, GREY, RED


class ViolationsPane(Pane):
    def show(self, violations: Sequence[Violation], subject: int) -> None:
        """Everyone's are listed, so that none is missed; an arrow marks those of the selected character."""
        entries = [
            Text.assemble(
                (f"{'▸' if each.actor == subject else '·' if each.actor else '!'} turn {each.turn}: ", GREY),
                (each.constraint.name, f"bold {AMBER if each.actor else RED}"),
                f"\n{each.account}\n{each.sequel}\n",
                (each.constraint.wording, GREY),
            )
            for each in violations
        ]
        title = f"Violations · {len(violations)}" if violations else "Violations"
        self.fill(title, Text("\n\n").join(entries) if entries else Text("None so far.", GREY))
