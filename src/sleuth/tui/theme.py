"""The console's themes, and what each tone looks like in them. No colour carries meaning alone."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from rich.style import Style
from textual.app import App
from textual.theme import BUILTIN_THEMES, Theme

from sleuth.console.ink import Tone
from sleuth.console.shelf import data_folder

Result = TypeVar("Result")

DARK = Theme(
    name="lamplight",
    primary="#e5b567",
    secondary="#8fc1e3",
    accent="#e5b567",
    error="#f08a8a",
    success="#9ccc8c",
    foreground="#e4e0d6",
    background="#15171c",
    surface="#15171c",
    panel="#252932",
    variables={
        "frame": "#4a505c",
        "faint": "#9298a3",
        "block-cursor-background": "#3a4150",
        "block-cursor-foreground": "#e5b567",
    },
)
LIGHT = Theme(
    name="daylight",
    dark=False,
    primary="#8a4b08",
    secondary="#1d5a8a",
    accent="#8a4b08",
    error="#b0242b",
    success="#2a6e2f",
    foreground="#25231f",
    background="#faf7f0",
    surface="#faf7f0",
    panel="#e9e3d5",
    variables={
        "frame": "#b3ab99",
        "faint": "#67635a",
        "block-cursor-background": "#e0d5bb",
        "block-cursor-foreground": "#5c3204",
    },
)
_TERMINALS_OWN = BUILTIN_THEMES["ansi-dark"]
COLOURLESS = replace(
    _TERMINALS_OWN,
    name="colourless",
    variables={
        **_TERMINALS_OWN.variables,
        **dict.fromkeys(["frame", "faint"], "ansi_default"),
        **dict.fromkeys(
            ["input-cursor-text-style", "block-cursor-text-style", "block-cursor-blurred-text-style"],
            "reverse",
        ),
    },
)

# Each tone's emphasis, and the theme's colour for it.
_LOOKS = {
    Tone.PLAIN: ("", ""),
    Tone.MUTED: ("", "faint"),
    Tone.STRONG: ("bold", ""),
    Tone.HEADING: ("bold", "primary"),
    Tone.ACCENT: ("", "primary"),
    Tone.TRUE: ("", "success"),
    Tone.FALSE: ("", "error"),
    Tone.CHANGED: ("bold", "secondary"),
    Tone.LEARNED: ("italic", "secondary"),
    Tone.ENDING: ("bold reverse", "primary"),
    Tone.LINK: ("underline", ""),
    Tone.FRAME: ("", "frame"),
}
_THEMES = {each.name: each for each in (DARK, LIGHT, COLOURLESS)}


@cache
def styles_of(theme_name: str) -> dict[Tone, Style]:
    theme = _THEMES[theme_name]
    colours = {} if theme.ansi else {**vars(theme), **theme.variables}
    return {
        tone: Style.parse(f"{emphasis} {colours.get(colour, '')}".strip() or "none")
        for tone, (emphasis, colour) in _LOOKS.items()
    }


class ThemedApp(App[Result]):
    """Starts in the theme last chosen or, under NO_COLOR, in the terminal's own two colours."""

    CSS_PATH = "console.tcss"

    def __init__(self, **options: Any) -> None:
        super().__init__(ansi_color="NO_COLOR" in os.environ, **options)
        chosen = DARK.name
        with suppress(OSError):
            chosen = (
                LIGHT.name
                if (data_folder() / "theme").read_bytes().strip() == LIGHT.name.encode()
                else chosen
            )
        for theme in _THEMES.values():
            self.register_theme(theme)
        self.theme = COLOURLESS.name if self.no_color else chosen

    def action_switch_theme(self) -> None:
        if not self.no_color:
            self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
            with suppress(OSError):  # it then lasts only for this run
                data_folder().mkdir(parents=True, exist_ok=True)
                (data_folder() / "theme").write_text(self.theme)
