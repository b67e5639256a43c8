"""Answer a typed line: the console's own commands, or the player's, one after another."""

from collections.abc import Callable

from sleuth.console import telling
from sleuth.console.directives import BARE, DIRECTIVES, Directive, directives_for
from sleuth.console.directives.reloading import reload
from sleuth.console.ink import button
from sleuth.console.parsing.words import first_command, rephrasings, words_of
from sleuth.console.player import Player
from sleuth.console.replies import Reply
from sleuth.console.session import Session
from sleuth.errors import PlannerError, SleuthError
from sleuth.world.problems import printable, suggest

LONGEST_LINE = 2000

# No world's command may take these away.
_OURS = {"help", "undo", "restart", "quit"}


class Prompt:
    def __init__(self, session: Session) -> None:
        self.session, self._player = session, Player(session, [*BARE, "again"])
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
        session, reply, echoed = self.session, self.session.reply, telling.echo(command) if command else []
        session.interrupted.clear()
        session.exchanges += 1
        reply.command, reply.shown = command, reply.shown + echoed
        try:
            work()
        except PlannerError as error:
            # Its message names a character and a want.
            told = "The planner failed; the author's view says how." if session.blind else error
            reply.failure = PlannerError(f"{told}\nThe turn was not taken.")
        except SleuthError as error:
            session.complain(str(error))
        except OSError as error:
            session.complain(f"{error.filename}: {error.strerror}")
        if reply.sheet and not reply.printed and reply.shown == echoed:
            reply.shown = []
        try:
            session.transcript.add(command, reply.text, blind=session.blind)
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
            if not carried_out or session.reply.broke or session.reply.sheet:
                session.say(f"(Not done: {line})")
                return
            session.add(telling.echo(self._spelled_out(self._first_of(line)[0])))

    def _first_of(self, line: str) -> tuple[str, str]:
        """A note, an `@` command or a world's whole command is never cut, nor a file's name at a dot."""
        parser, words = self.session.parser, words_of(line)
        directive = self._directive(line, words)
        if line.startswith("@") or directive is DIRECTIVES["note"] or parser.exactly(words):
            return line, ""
        return first_command(line, words if directive else parser.names.abbreviations)

    def _obey(self, command: str) -> bool:
        session, words, question = self.session, words_of(command), self._player.take_question()
        if command == "?":
            return self._obey("help")
        if question.suggestion and words in (["yes"], ["y"]):
            return self._obey(question.suggestion)
        if question.suggestion and words == ["no"]:
            session.say("All right.")
        elif not words:
            session.say("Type a command or a number from the menu, or ", button("help"), ".")
        elif words in (["g"], ["again"]) and words[0] not in session.parser.verbs:
            if self._last:
                return self._obey(self._last)
            session.say("There is no command to repeat.")
        elif directive := self._directive(command, words):
            self._last = self._last if directive.bare and directive.usage else command
            return self._direct(directive, command.partition(" ")[2])
        elif command.startswith("@"):
            known = [f"@{each.name}" for each in directives_for(blind=session.blind)]
            fix = suggest(f"@{words[0]}", known, "`help` lists them")
            raise SleuthError(f"There is no command `{command.split()[0]}`; {fix}")
        else:
            session.unpause()
            before, done = session.game.knot, self._player.obey(words, question)
            self._last = command if session.game.knot is before else session.game.now.commanded
            return done
        return False

    def _directive(self, command: str, words: list[str]) -> Directive | None:
        """A world may have a `save` or a `note` of its own. Ours are then `@save` and `@note`."""
        first, _, argument = command.casefold().partition(" ")
        if first.startswith("@"):
            return DIRECTIVES.get(first[1:])
        if len(words) == 1 and words[0] in _OURS:
            return DIRECTIVES[words[0]]
        if not words or words[0] in self.session.parser.verbs:
            return None
        names = (words[0], *(each[0] for each in rephrasings(words[:1])))
        found = next((DIRECTIVES[name] for name in names if name in BARE), None)
        return found if found and (found.usage or not argument) else None

    def _direct(self, directive: Directive, argument: str) -> bool:
        session = self.session
        if directive not in directives_for(blind=session.blind):
            session.say("That belongs to the author's view, which ", button("@view"), " switches to.")
            return False
        if argument and not directive.usage:
            raise SleuthError(f"`{directive.spelled}` stands alone, with nothing after it.")
        if not argument and directive.needs_argument:
            raise SleuthError(
                f"Write it like `{directive.spelled} {directive.usage}`, to {directive.purpose}."
            )
        directive.run(session, argument)
        session.reply.sheet_command = f"@{directive.name} {argument}".strip()
        return True

    def _spelled_out(self, command: str) -> str:
        """A number is echoed as the command that it picks."""
        picked = self.session.parser.meant([command]) if command.isdecimal() else []
        return picked[0].command if picked else command
