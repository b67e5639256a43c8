"""The console: the story and the prompt on the left, and the panes on the right."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Footer, Static

from sleuth.console.ink import Tone, ink
from sleuth.console.panes import PANES
from sleuth.console.prompt import Prompt
from sleuth.console.replies import Reply
from sleuth.console.reports.vista import Vista
from sleuth.console.session import Session
from sleuth.console.sheets import Sheet
from sleuth.console.view import Position
from sleuth.console.watcher import watching
from sleuth.tui.bars import Header, Tabs
from sleuth.tui.column import Column
from sleuth.tui.command_line import CommandLine
from sleuth.tui.graph import GraphScreen
from sleuth.tui.inspector import Inspector
from sleuth.tui.keys import AUTHORS_KEYS, KEYS, with_keys
from sleuth.tui.menu import menu_sheet
from sleuth.tui.painting import Given
from sleuth.tui.palette import Commands
from sleuth.tui.pane import Pane
from sleuth.tui.picker import Pick, PickerScreen
from sleuth.tui.report import ReportScreen
from sleuth.tui.story import StoryPane
from sleuth.tui.theme import ThemedApp
from sleuth.world.problems import printable

# A turn that is over sooner than this is drawn once, whole.
_NOTICE_AFTER = 0.15
_REST = 0.2
# The header, the prompt and the footer.
_OTHER_ROWS = 3


class WorldSaved(Message):
    pass


class StoryApp(ThemedApp[None]):
    AUTO_FOCUS = "CommandLine"
    COMMANDS: ClassVar = {Commands}
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, session: Session, on_settled: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._on_settled = on_settled
        self.session, self._prompt = session, Prompt(session)
        # Commands typed while the others are still planning wait here, in order.
        self._one_at_a_time = asyncio.Lock()
        self._watcher, session.works_in_background = ExitStack(), True
        self._is_narrowing = False
        self._header, self._left, self._story, self._menu = Header(), Column(), StoryPane(), Pane()
        self.command_line, self.inspector = CommandLine(lambda: session.view), Inspector()

    def compose(self) -> ComposeResult:
        yield self._header
        with Horizontal():
            with Vertical(id="left"):
                yield self._left
                yield Horizontal(Static(">"), self.command_line, id="prompt")
            yield self.inspector
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._present(self._prompt.opening())

    def on_ready(self) -> None:
        self._on_settled()
        self._watcher.enter_context(
            watching(lambda: self.session.files, lambda: self.post_message(WorldSaved()))
        )

    def on_unmount(self) -> None:
        self.session.stop()
        self._watcher.close()

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def on_key(self, event: events.Key) -> None:
        """Typing closes a report, and goes to the prompt."""
        # A space is the report's own, unless it comes in a burst whose first key has closed the report.
        is_bound = event.key == "space" and isinstance(self.screen, ReportScreen)
        if event.is_printable and event.character and not is_bound and self._is_playing:
            self.begin_typing(self.command_line.value + event.character)

    def on_given(self, event: Given) -> None:
        self.action_enter(event.command)

    def on_world_saved(self) -> None:
        if self.session.is_stale:
            self.run_worker(self._reply(self._prompt.world_saved))

    def on_tabs_picked(self, event: Tabs.Picked) -> None:
        view = self.session.view
        if event.tabs.id == "panes":
            self.inspector.pick(event.number)
        elif not view.blind:
            self.session.subject = view.world.vocabulary.characters[
                event.number % len(view.world.vocabulary.characters)
            ]
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("quit", "switch_theme"):
            return True
        if isinstance(self.screen, GraphScreen):
            return action == "close_report"
        if action == "scroll_story" and isinstance(self.screen, ReportScreen):
            return False
        return self._is_playing and not (self.session.blind and (action, parameters) in AUTHORS_KEYS)

    def begin_typing(self, text: str) -> None:
        self.action_close_report()
        self.command_line.value, self.command_line.cursor_position = text, len(text)

    def action_enter(self, typed: str) -> None:
        self.run_worker(self._reply(lambda: self._prompt.answer(typed)))

    def action_next_character(self, step: int) -> None:
        view = self.session.view
        characters = view.world.vocabulary.characters
        self.session.subject = characters[(characters.index(view.subject) + step) % len(characters)]
        if isinstance(self.screen, ReportScreen) and self.screen.command.partition(" ")[0] == "@why":
            self.action_enter(f"@why {view.id(self.session.subject)}")
            return
        self.action_close_report()
        self._draw()

    def action_next_pane(self, step: int) -> None:
        self.inspector.pick(self.inspector.names.index(self.inspector.picked) + step)
        self._draw()
        if isinstance(self.screen, ReportScreen) or not self.inspector.shown:
            self._read_pane()

    def action_zoom(self) -> None:
        if isinstance(self.screen, ReportScreen):
            self.action_close_report()
        else:
            self._read_pane()

    def action_toggle_panes(self) -> None:
        self.inspector.hidden = not self.inspector.hidden
        self._draw()

    def action_scroll_story(self, pages: int) -> None:
        self._left.move(self._story, pages * (self._story.room - 1))

    def action_scroll_pane(self, step: int) -> None:
        self.inspector.scroll_picked(3 * step)

    def action_interrupt(self) -> None:
        self.session.interrupt()

    def action_close_report(self) -> None:
        if isinstance(self.screen, ReportScreen):
            self.pop_screen()

    def action_pick_story(self) -> None:
        def opened(pick: Pick) -> Reply:
            self.session.blind = pick.blind
            return self._prompt.answer(f"@open {pick.world}")

        def picked(pick: Pick | None) -> None:
            if pick:
                self.run_worker(self._reply(lambda: opened(pick)))

        self.push_screen(PickerScreen(), picked)

    @property
    def _is_playing(self) -> bool:
        return self.screen is self.screen_stack[0] or isinstance(self.screen, ReportScreen)

    async def _reply(self, work: Callable[[], Reply]) -> None:
        """The game moves on in a thread, so the screen never waits for a plan."""
        async with self._one_at_a_time:
            blind, working = self.session.blind, asyncio.ensure_future(asyncio.to_thread(work))
            while not (await asyncio.wait([working], timeout=_NOTICE_AFTER))[0]:
                errand = self.session.errand
                self._header.show(
                    self.title, ink(f"{errand.progress} (esc cancels)" if errand else "working…")
                )
            reply = await working
            if self.session.finished:
                self.exit()
            self._present(reply)
            if blind != self.session.blind:
                self.refresh_bindings()

    def _present(self, reply: Reply) -> None:
        lines = reply.shown + ([ink((str(reply.failure), Tone.FALSE))] if reply.failure else [])
        if lines or reply.afresh:
            self._story.tell(lines, afresh=reply.afresh, read_from=reply.read_from)
        if reply.pane in self.inspector.names:
            self.inspector.pick(self.inspector.names.index(reply.pane))
        self._draw()
        if reply.vista or reply.is_expanding:
            self._walk(reply.vista)
        elif reply.sheet and reply.pane not in self.inspector.shown:
            self._read(
                with_keys(reply.sheet) if reply.sheet_command == "@help" else reply.sheet, reply.sheet_command
            )
        elif isinstance(self.screen, ReportScreen) and reply.headline and not reply.command:
            self.notify(printable(reply.headline), markup=False)
            if self.screen.command:
                self.action_enter(self.screen.command)
            else:
                self._read_pane()
        elif lines or reply.command:
            self.action_close_report()

    def _read_pane(self) -> None:
        self._read(PANES[self.inspector.picked](self.session.view, True), "")

    def _read(self, sheet: Sheet, command: str) -> None:
        if type(self.screen) is ReportScreen:
            self.screen.show(sheet, command)
        else:
            self.action_close_report()
            self.push_screen(ReportScreen(sheet, command))

    def _walk(self, vista: Vista | None) -> None:
        if isinstance(self.screen, GraphScreen):
            self.screen.look(vista)
        else:
            self.action_close_report()
            self.push_screen(GraphScreen(lambda: self.session.study, vista))

    async def _narrow_down(self) -> None:
        """The suspects are worked out once play rests, so that no turn waits for every other case."""
        rested: Position | None = None
        while self.is_running and (position := self.session.position).now not in position.study.suspects:
            if position is rested and not self._one_at_a_time.locked():
                await asyncio.to_thread(position.study.catch_up, position.now)
            else:
                rested = position
                await asyncio.sleep(_REST)
        self._is_narrowing = False
        if self.is_running:
            self._draw()
            is_zoomed = type(self.screen) is ReportScreen and not self.screen.command
            if is_zoomed and self.inspector.picked == "suspects":
                self._read_pane()

    def _draw(self) -> None:
        view = self.session.view
        moment, self.title = view.moment, view.world.title
        side = ("player's view", Tone.TRUE) if view.blind else f"seed {view.position.game.seed}"
        self._header.show(self.title, ink(f"{moment.wording.heading(moment.place)} · {view.status} · ", side))
        width = self.size.width - self.inspector.show(view, self.size)
        rows = self.size.height - _OTHER_ROWS
        self._menu.show(menu_sheet(view), width)
        self._menu.height = min(self._menu.full_height, max(3, rows // 2))
        self._story.fit(width, max(0, rows - self._menu.height))
        self._left.show([self._story, self._menu])
        position, is_wanted = view.position, "suspects" in (*self.inspector.shown, self.inspector.picked)
        if is_wanted and position.now not in position.study.suspects and not self._is_narrowing:
            self._is_narrowing = True
            self.run_worker(self._narrow_down())
