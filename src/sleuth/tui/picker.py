"""The list of bundled worlds that `sleuth` opens with."""

from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from sleuth.tui.theme import GREY, LAMPLIGHT
from sleuth.world.bundled import bundled_worlds
from sleuth.world.loader import load_world


class PickerApp(App[str]):
    """Ends with the name of the world picked."""

    CSS_PATH = "console.tcss"
    TITLE = "sleuth"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c,escape,q", "quit", "Quit")]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(LAMPLIGHT)
        self.theme = LAMPLIGHT.name

    def compose(self) -> ComposeResult:
        stories = OptionList()
        stories.border_title, stories.border_subtitle = "sleuth · pick a story", "↑ ↓ and Enter"
        for name, path in bundled_worlds().items():
            world = load_world(path)
            stories.add_option(
                Option(
                    Text.assemble((world.title, "bold"), (f"  {name}", GREY), f"\n{world.description}"), name
                )
            )
            stories.add_option(None)
        stories.highlighted = 0
        yield stories
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.exit(event.option.id)
