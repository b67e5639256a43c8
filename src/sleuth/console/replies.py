"""What one typed line brings."""

from dataclasses import dataclass, field

from sleuth.console.ink import Ink
from sleuth.console.reports.vista import Vista
from sleuth.console.sheets import Sheet
from sleuth.errors import PlannerError
from sleuth.world.problems import printable

_PLAIN_WIDTH = 120


@dataclass
class Reply:
    """`printed` is for plain mode and transcripts, which only ever go on, and `shown` for the story pane.

    When `afresh`, `shown` takes the place of all that the pane held. A `sheet` is a report to read, or
    the whole of the `pane` of that name, and `sheet_command` would make it again.
    """

    command: str = ""
    printed: list[Ink] = field(default_factory=list)
    shown: list[Ink] = field(default_factory=list)
    afresh: bool = False
    # Where `shown` is too long for the pane, it is read from this line and not from its end.
    read_from: int | None = None
    sheet: Sheet | None = None
    sheet_command: str = ""
    pane: str | None = None
    # For a screen that shows the story graph in its own way: a point of it, or that there is none yet.
    vista: Vista | None = None
    is_expanding: bool = False
    failure: PlannerError | None = None
    # For whatever is giving commands in a row: a breakpoint fired, or a watch changed.
    broke: bool = False
    watch_changed: bool = False
    # What a reload came to, in a line, for when a report hides the story.
    headline: str = ""

    @property
    def text(self) -> str:
        lines = [line.plain for line in self.printed]
        if sheet := self.sheet:
            lines += [sheet.title, *(line.plain.rstrip() for line in sheet.lines(_PLAIN_WIDTH))]
            lines += [sheet.note] if sheet.note else []
        return printable("\n".join(lines))
