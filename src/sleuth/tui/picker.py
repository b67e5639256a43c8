"""The list of bundled worlds."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from sleuth.tui.theme import ThemedApp
from sleuth.world.bundled import bundled_worlds
from sleuth.world.loader import load_world


class Pick(NamedTuple):
    world: str
    blind: bool


class PickerScreen(Screen[Pick | None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick(False)", "Open as the author", priority=True),
        Binding("p", "pick(True)", "Play with no spoilers"),
        Binding("escape,q", "dismiss", "Close", key_display="esc"),
    ]

    def compose(self) -> ComposeResult:
        stories = OptionList()
        stories.border_title = "sleuth · pick a story"
        for name, path in bundled_worlds().items():
            world = load_world(path)
            stories.add_option(
                Option(
                    Content.assemble(
                        (world.title, "bold"), (f"  {name}", "$faint"), f"\n{world.description}"
                    ),
                    name,
                )
            )
            stories.add_option(None)
        stories.highlighted = 0
        yield stories
        yield Footer(compact=True, show_command_palette=False)

    def on_option_list_option_selected(self) -> None:
        self.action_pick(blind=False)

    def action_pick(self, blind: bool) -> None:
        if option := self.query_one(OptionList).highlighted_option:
            self.dismiss(Pick(str(option.id), blind))


class PickerApp(ThemedApp[Pick | None]):
    TITLE = "sleuth"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c", "quit", show=False),
        Binding("ctrl+t", "switch_theme", "Theme"),
    ]

    def on_mount(self) -> None:
        self.push_screen(PickerScreen(), self.exit)
