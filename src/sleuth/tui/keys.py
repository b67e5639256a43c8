"""The console's keys, for the footer and the help."""

from textual.binding import Binding, BindingType

from sleuth.console.ink import Tone, ink
from sleuth.console.sheets import Row, Sheet, table

KEYS: list[BindingType] = [
    Binding("f1", "enter('help')", "Help", tooltip="list the keys and commands"),
    Binding("f2", "next_character(1)", "Mind", tooltip="select the next character"),
    Binding("shift+f2", "next_character(-1)", show=False, tooltip="select the one before"),
    Binding("f3", "enter('@view')", "View", tooltip="switch between the author's view and the player's"),
    Binding("f4", "enter('undo')", "Undo", tooltip="go back a turn"),
    Binding("shift+f4", "enter('@forward')", show=False, tooltip="go forward again"),
    Binding("f5", "enter('@why')", "Why", tooltip="explain the selected character, or whoever acted last"),
    Binding("f6", "next_pane(1)", "Pane", tooltip="pick the next pane"),
    Binding("shift+f6", "next_pane(-1)", show=False, tooltip="pick the one before"),
    Binding("f7", "zoom", "Zoom", tooltip="read the picked pane whole"),
    Binding("f8", "enter('@step')", "Step", tooltip="step through a turn, one character at a time"),
    Binding("f9", "toggle_panes", show=False, tooltip="hide or show the panes"),
    Binding("ctrl+g", "enter('@graph')", show=False, tooltip="walk the story graph from here"),
    Binding("pageup", "scroll_story(-1)", show=False, tooltip="scroll the story", priority=True),
    Binding("pagedown", "scroll_story(1)", show=False, priority=True),
    Binding("shift+up", "scroll_pane(-1)", show=False, tooltip="scroll the picked pane", priority=True),
    Binding("shift+down", "scroll_pane(1)", show=False, priority=True),
    Binding("escape", "interrupt", show=False, tooltip="close a report, or stop `@run` or a search"),
    Binding("ctrl+t", "switch_theme", show=False, tooltip="switch between light and dark"),
    Binding("ctrl+p", "command_palette", "More", tooltip="search all commands", priority=True),
    Binding("ctrl+q", "quit", "Quit", tooltip="quit", priority=True),
    Binding("ctrl+c", "quit", show=False, priority=True),
]
AUTHORS_KEYS = {
    ("next_character", (1,)),
    ("next_character", (-1,)),
    ("enter", ("@why",)),
    ("enter", ("@step",)),
    ("enter", ("@graph",)),
}

_AT_THE_PROMPT = [
    ("up, down", "go through earlier commands"),
    ("tab", "complete a command; again for another way to"),
]


def with_keys(help_sheet: Sheet) -> Sheet:
    keys = [
        (each.key.replace(",", ", "), each.tooltip)
        for each in KEYS
        if isinstance(each, Binding) and each.tooltip
    ]
    rows: list[Row] = [ink(), ink(("Keys", Tone.HEADING)), table([*_AT_THE_PROMPT, *keys], 2)]
    return help_sheet._replace(
        rows=[*help_sheet.rows[:2], *rows, *help_sheet.rows[2:]], note="arrows and page keys scroll"
    )
