"""Answer a typed line: the console's own commands, or the player's, one after another."""

from collections.abc import Callable

from sleuth.console import telling
from sleuth.console.directives import DIRECTIVES, Directive
from sleuth.console.directives.reloading import reload
from sleuth.console.ink import button
from sleuth.console.meanings import options_meant
from sleuth.console.menu import options_of
from sleuth.console.parser import parser_for
from sleuth.console.player import Player
from sleuth.console.replies import Reply
from sleuth.console.session import Session
from sleuth.console.words import first_command, rephrasings, words_of
from sleuth.errors import PlannerError, SleuthError
from sleuth.world.problems import printable, suggest

LONGEST_LINE = 2000

_BARE = [name for name, each in DIRECTIVES.items() if each.bare]
# No world's command may take these away.
_OURS = {"help", "undo", "restart", "quit"}


class Prompt:
    def __init__(self, session: Session) -> None:
        self.session, self._player = session, Player(session, [*_BARE, "again"])
        self._last = ""

    def answer(self, typed: str) -> Reply:
        """May plan, and so take a while. A turn that the planner fails on is not taken."""
        line = printable(" ".join(typed.split()))
        return self._replying(lambda: self._run(line), self._spelled_out(line[:LONGEST_LINE]))

    def opening(self) -> Reply:
        """What was said before the first command."""
        return self._replying(lambda: None)

    def world_saved(self) -> Reply:
        """Nothing, if a `@reload` has already taken the change in."""
        return self._replying(lambda: reload(self.session) if self.session.is_stale else None)

    def _replying(self, work: Callable[[], object], command: str = "") -> Reply:
        """What some work brings, on top of whatever has been said since the last reply."""
        session, reply = self.session, self.session.reply
        reply.command, session.broke, session.watch_changed = command, False, False
        session.interrupted.clear()
        session.exchanges += 1
        echoed = telling.echo(command) if command else []
        reply.shown += echoed
        try:
            work()
        except PlannerError as error:
            # Its message names a character and a want.
            reply.failure = (
                PlannerError("The planner failed; the author's view says how.") if session.blind else error
            )
        except SleuthError as error:
            session.complain(str(error))
        if reply.sheet and not reply.printed and reply.shown == echoed:
            reply.shown = []
        try:
            session.transcript.add(
                "".join(f"{each}\n" for each in (command and f"\n> {command}", reply.text) if each)
            )
        except SleuthError as error:
            session.complain(str(error))
        session.reply = Reply()
        return reply

    def _run(self, line: str) -> None:
        session = self.session
        if len(line) > LONGEST_LINE:
            raise SleuthError(f"A line can be at most {LONGEST_LINE:,} characters long.")
        while True:
            command, line = self._first_of(line)
            carried_out = self._obey(command)
            if not line or session.finished:
                return
            if not carried_out or session.broke or session.reply.sheet or not session.game.now.menu:
                return session.say(f"(Not done: {line})")
            session.add(telling.echo(self._spelled_out(self._first_of(line)[0])))

    def _first_of(self, line: str) -> tuple[str, str]:
        """A note, a file's name, an expression or a whole command of the world's is never cut."""
        now, words = self.session.game.now, words_of(line)
        directive = self._directive(line, words)
        if (
            line.startswith("@")
            or (directive and directive.usage)
            or parser_for(now).exactly(words, options_of(now))
        ):
            return line, ""
        return first_command(line, parser_for(now).abbreviations)

    def _obey(self, command: str) -> bool:
        session, words = self.session, words_of(command)
        question = self._player.take_question()
        if command == "?":
            return self._obey("help")
        if question.correction and words in (["yes"], ["y"]):
            return self._obey(question.correction)
        if not words:
            session.say("Type a command or a number from the menu, or ", button("help"), ".")
            return False
        if words in (["g"], ["again"]) and not self._is_the_worlds(words):
            if not self._last:
                session.say("There is no command to repeat.")
            return bool(self._last) and self._obey(self._last)
        self._last = self._spelled_out(command)
        if directive := self._directive(command, words):
            return self._direct(directive, command.partition(" ")[2])
        if command.startswith("@"):
            allowed = [f"@{name}" for name, each in DIRECTIVES.items() if not (each.spoils and session.blind)]
            fix = suggest(f"@{words[0]}", allowed, "`help` lists them")
            raise SleuthError(f"There is no command `{command.split()[0]}`; {fix}")
        session.unpause()
        before = session.game.knot
        done = self._player.obey(words, question)
        if session.game.knot is not before:
            self._last = telling.command_of(session.game.now)
        return done

    def _directive(self, command: str, words: list[str]) -> Directive | None:
        first, _, argument = command.casefold().partition(" ")
        if first.startswith("@"):
            return DIRECTIVES.get(first[1:])
        if len(words) == 1 and words[0] in _OURS:
            return DIRECTIVES[words[0]]
        if not words or self._is_the_worlds(words):
            return None
        names = (words[0], *(each[0] for each in rephrasings(words[:1])))
        found = next((DIRECTIVES[name] for name in names if name in _BARE), None)
        return found if found and (found.usage or not argument) else None

    def _direct(self, directive: Directive, argument: str) -> bool:
        session = self.session
        if directive.spoils and session.blind:
            session.say("That belongs to the author's view, which ", button("@view"), " switches to.")
            return False
        if argument and not directive.usage:
            raise SleuthError(f"`{directive.spelled}` stands alone, with nothing after it.")
        if not argument and directive.needs_argument:
            raise SleuthError(
                f"Write it like `{directive.spelled} {directive.usage}`, to {directive.purpose}."
            )
        directive.run(session, argument)
        return True

    def _is_the_worlds(self, words: list[str]) -> bool:
        """A world may have a `save` or a `note` of its own. Ours are then `@save` and `@note`."""
        return words[0] in parser_for(self.session.game.now).verbs

    def _spelled_out(self, command: str) -> str:
        """A number is echoed as the command that it picks."""
        picked = options_meant(self.session.game.now, [command]) if command.isdecimal() else []
        return picked[0].command if picked else command
