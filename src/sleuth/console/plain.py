"""Play line by line, with no colour and no cursor movement: for scripts and for screen readers."""

import sys
import threading
from contextlib import suppress

from sleuth.console.completion import completions
from sleuth.console.menu import numbered, options_of
from sleuth.console.prompt import Prompt
from sleuth.console.replies import Reply
from sleuth.console.session import Session
from sleuth.console.watcher import watching
from sleuth.story.moments import Moment
from sleuth.world.problems import printable


class PlainConsole:
    def __init__(self, session: Session) -> None:
        self._session, self._prompt = session, Prompt(session)
        self._menu_of: Moment | None = None
        # A reload comes from another thread, and waits for the command under way.
        self._one_at_a_time = threading.Lock()

    def play(self) -> None:
        session = self._session
        seed = "" if session.blind else f"Seed {session.game.seed}. "
        print(f"{session.game.world.title}\n{seed}Type `help` for the commands.\n")
        self._print(self._prompt.opening())
        if sys.stdin.isatty():
            self._edit_lines()
            session.announce = lambda: print("Searching; Ctrl-C cancels.", flush=True)
        with watching(lambda: session.files, self._reload):
            while not session.finished and (typed := self._read()) is not None:
                with self._one_at_a_time:
                    self._print(reply := self._prompt.answer(typed))
                # A script can't go on without the turn. Someone at the keyboard can try again.
                if reply.failure and not sys.stdin.isatty():
                    raise reply.failure

    def _read(self) -> str | None:
        try:
            typed = input("\n> ")
        except EOFError:
            print()
            return None
        if not sys.stdin.isatty():
            print(printable(typed.strip()))
        return typed

    def _print(self, reply: Reply) -> None:
        view = self._session.view
        if text := reply.text:
            print(text)
        if reply.failure and sys.stdin.isatty():
            print(printable(str(reply.failure)))
        if view.moment is not self._menu_of and view.moment.menu and not view.position.paused:
            print(f"\n[{view.status}]", *(each.plain for each in numbered(options_of(view.moment))), sep="\n")
        self._menu_of = view.moment

    def _reload(self) -> None:
        with self._one_at_a_time:
            if self._session.is_stale:
                print()
                self._print(self._prompt.world_saved())
                print("\n> ", end="", flush=True)

    def _edit_lines(self) -> None:
        """History and Tab completion, where Python has readline."""
        with suppress(ImportError):
            import readline

            readline.set_completer_delims("")
            readline.set_completer(
                lambda typed, n: next(iter(completions(self._session.view, typed)[n:]), None)
            )
            readline.parse_and_bind(
                "bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete"
            )
