"""The console: the story and the prompt on the left, and a character's inner life on the right."""

import asyncio
import gc
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Input, Static, Tab, Tabs

from sleuth.console import panes
from sleuth.console.menu import options_of
from sleuth.console.prompt import Prompt
from sleuth.errors import SleuthError
from sleuth.planning.planner import Planner
from sleuth.story.game import Game
from sleuth.tui.beliefs import BeliefsPane
from sleuth.tui.command_line import CommandLine
from sleuth.tui.emotions import EmotionsPane
from sleuth.tui.menu import MenuPane
from sleuth.tui.story import StoryPane
from sleuth.tui.theme import LAMPLIGHT
from sleuth.tui.violations import ViolationsPane

# A turn that is over sooner than this is drawn once, whole.
_NOTICE_AFTER = 0.1
_ROOM_FOR_PANES = 72


class StoryApp(App[None]):
    CSS_PATH = "console.tcss"
    AUTO_FOCUS = "#prompt"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "enter('help')", "Help"),
        Binding("f2", "next_character(1)", "Next mind"),
        Binding("shift+f2", "next_character(-1)", show=False),
        Binding("f3", "toggle_panes", "Panes"),
        Binding("f4", "enter('undo')", "Undo"),
        Binding("pageup", "scroll_story(-1)", "Scroll", key_display="pgup", priority=True),
        Binding("pagedown", "scroll_story(1)", show=False, priority=True),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", priority=True),
    ]

    def __init__(self, game: Game, planner: Planner) -> None:
        super().__init__()
        self.game, self._planner, self._prompt = game, planner, Prompt(game)
        # Commands typed while the others are still planning wait here, in order.
        self._one_at_a_time = asyncio.Lock()
        self.title = game.world.title
        self.register_theme(LAMPLIGHT)
        self.theme = LAMPLIGHT.name

    def compose(self) -> ComposeResult:
        vocabulary = self.game.world.vocabulary
        with Horizontal(id="header"):
            yield Static(Text(self.game.world.title), id="title")
            yield Static(id="status")
        with Horizontal():
            with Vertical(id="left"):
                yield StoryPane()
                yield MenuPane()
                yield CommandLine(
                    placeholder="a command, a number, or help", id="prompt", select_on_focus=False
                )
            with Vertical(id="right"):
                tabs = (Tab(Text(vocabulary.ids[each]), id=f"mind-{each}") for each in vocabulary.characters)
                yield Tabs(*tabs, active=f"mind-{self._prompt.subject}")
                yield BeliefsPane()
                yield EmotionsPane()
                yield ViolationsPane()
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(StoryPane).tell(self.game.now.lines)
        self.query_one("#right").set_class(self.size.width < _ROOM_FOR_PANES, "hidden")
        self._show_moment()
        # What is loaded by now lasts, and sweeping it again would stall a turn now and then.
        gc.freeze()

    def on_unmount(self) -> None:
        self._planner.stop()

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the prompt, even after a click on a pane."""
        prompt = self.query_one(Input)
        if event.is_printable and event.character and not prompt.has_focus:
            self.set_focus(prompt)
            prompt.insert_text_at_cursor(event.character)

    @on(Input.Submitted)
    def _submitted(self, event: Input.Submitted) -> None:
        self.action_enter(event.value)

    @on(Tabs.TabActivated)
    def _character_picked(self, event: Tabs.TabActivated) -> None:
        self._prompt.subject = int(str(event.tab.id).removeprefix("mind-"))
        self._show_character()

    def action_enter(self, typed: str) -> None:
        self.run_worker(self._answer(typed))

    def action_next_character(self, step: int) -> None:
        characters = self.game.world.vocabulary.characters
        following = characters[(characters.index(self._prompt.subject) + step) % len(characters)]
        self.query_one(Tabs).active = f"mind-{following}"

    def action_toggle_panes(self) -> None:
        self.query_one("#right").toggle_class("hidden")

    def action_scroll_story(self, pages: int) -> None:
        story = self.query_one(StoryPane)
        story.scroll_relative(y=pages * (story.size.height - 1), animate=False)

    async def _answer(self, typed: str) -> None:
        """The game moves on in a thread, so the screen never waits for a plan."""
        async with self._one_at_a_time:
            story, options = self.query_one(StoryPane), options_of(self.game)
            answering = asyncio.ensure_future(asyncio.to_thread(self._prompt.answer, typed))
            await asyncio.wait([answering], timeout=_NOTICE_AFTER)
            story.echo(typed, options)
            if not answering.done():
                self.query_one("#status", Static).update("the others are thinking…")
            try:
                story.tell(await answering)
            except SleuthError as error:
                story.complain(f"{error}\nThe turn was not taken.")
            if self._prompt.finished:
                self.exit()
            self._show_moment()

    def _show_moment(self) -> None:
        game = self.game
        place = game.narrator.wording.heading(game.place)
        self.query_one("#status", Static).update(Text(f"{place} · {panes.status(game)} · seed {game.seed}"))
        self.query_one(MenuPane).show(options_of(game))
        self.query_one(Tabs).active = f"mind-{self._prompt.subject}"
        self._show_character()

    def _show_character(self) -> None:
        game, subject = self.game, self._prompt.subject
        name, alive = game.world.scenery.names[subject], game.truth()[game.world.vocabulary.alive.of(subject)]
        self.query_one(BeliefsPane).show(name if alive else f"{name} (dead)", panes.beliefs(game, subject))
        self.query_one(EmotionsPane).show(panes.emotions(game, subject))
        self.query_one(ViolationsPane).show(panes.violations(game), subject)
