"""One sitting at the console: the game, how it is being looked at, and the reply under way."""

import os
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from sleuth.console import telling
from sleuth.console.ink import Ink, Part, Tone, button, ink
from sleuth.console.parsing.parser import Parser, parser_for
from sleuth.console.replies import Reply
from sleuth.console.sheets import Sheet
from sleuth.console.shelf import FINISHED, Shelf
from sleuth.console.study import Errand, Study
from sleuth.console.transcript import Transcript
from sleuth.console.view import Position, View, status
from sleuth.console.walking import Walk
from sleuth.console.watcher import stamps_of
from sleuth.console.watching import Watches
from sleuth.errors import SleuthError
from sleuth.planning.planner import Planner
from sleuth.story.commands import Command
from sleuth.story.game import Game, Stop
from sleuth.story.history import Beat
from sleuth.story.moments import Moment
from sleuth.story.saves import Save, write_save
from sleuth.story.skein import Knot
from sleuth.story.vetoes import Inquest
from sleuth.story.wording import turn_name
from sleuth.world.model import World
from sleuth.world.scenery import label


class Session:
    """One thread gives commands. Any may take a `view`, or set how things are looked at."""

    def __init__(
        self, world: World, seed: int | None = None, *, blind: bool = False, engine: str | None = None
    ) -> None:
        self._engine = engine
        self.blind, self.belief_filter, self.map_in_mind = blind, "", False
        self.watches: Watches = ()
        self.reply, self.transcript, self.finished = Reply(), Transcript(), False
        self.interrupted = threading.Event()
        # The planners in use: the game's, and during a reload that of the new world.
        self._planners: list[Planner] = []
        # Where the game stood before an edit cut its line short, to be tried again on the next reload.
        self.aim: Knot | None = None
        self.exchanges = 0
        self._may_replace: tuple[Path, int] | None = None
        self._untold = self._autosave_failed = False
        # Only a screen can show a search going on while the prompt is free.
        self.works_in_background = False
        self.errand: Errand | None = None
        self.announce: Callable[[], object] = bool
        self.walk: Walk | None = None
        self.hinted: Moment | None = None
        self._studies: list[Study] = []
        self.begin(world, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.study.close()
        for planner in self._planners:
            planner.close()

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def planner(self) -> Planner:
        return self.game.performance.planner

    @property
    def study(self) -> Study:
        return self.position.study

    @property
    def view(self) -> View:
        position = self.position
        known = self.subject in position.game.world.vocabulary.characters and not self.blind
        subject = self.subject if known else position.moment.player
        return View(position, subject, self.blind, self.belief_filter, self.map_in_mind, self.watches)

    @property
    def parser(self) -> Parser:
        return parser_for(self.game.now, blind=self.blind)

    @property
    def is_stale(self) -> bool:
        """A file of the world has changed since it was last read."""
        return stamps_of(self.files) != self.stamps

    def watch(self, files: tuple[Path, ...]) -> None:
        """After a failed reload these are the files that it came to, since mending any of them may do."""
        self.files, self.stamps = files, stamps_of(files)

    def planner_for(self, world: World) -> Planner:
        self._planners.append(Planner(world, engine=self._engine))
        return self._planners[-1]

    def stop(self) -> None:
        """End whatever is under way, from any thread, in order to quit."""
        self.interrupt()
        self.study.close()
        for planner in self._planners:
            planner.stop()

    def interrupt(self) -> None:
        """End the command under way, from any thread."""
        self.interrupted.set()
        if errand := self.errand:
            errand.cancel()

    @contextmanager
    def awaiting(self, errand: Errand) -> Iterator[Errand]:
        """While a command waits on a search, that shows its progress, and can be interrupted."""
        self.errand = errand
        self.announce()
        try:
            yield errand
        except KeyboardInterrupt:
            errand.cancel()
            raise SleuthError("Cancelled.") from None
        finally:
            self.errand = None

    def begin(self, world: World, seed: int | None) -> None:
        """Start a game of a world, with a planner and an autosave of its own."""
        game = Game(world, self.planner_for(world), random.randrange(100_000) if seed is None else seed)
        self.adopt(game)
        self.shelf, self.subject, self.watches = Shelf(world), world.player, ()
        self.watch(world.files)
        self.reply.shown, self.reply.afresh, self.reply.read_from = [], True, 0
        self.tell(game.now)

    def adopt(self, game: Game) -> None:
        """Put another game in place of this one."""
        self.position = Position(
            game, Inquest(game.performance), Study(game.performance), game.knot, game.now
        )
        earlier, self._studies = self._studies, [self.study]
        for study in earlier:
            study.close()
        self.aim, self._untold = None, False
        others, self._planners = self._planners, [self.planner]
        for planner in others:
            if planner is not self.planner:
                planner.close()

    def restore(self, save: Save) -> None:
        """Replay a save in the world as it is now. Its file is left as it was."""
        game = Game(self.game.world, self.planner, save.seed, save.case, save.skein)
        stop = game.go_to(save.knot)
        self.adopt(game)
        self.shelf, self.subject = Shelf(game.world), game.now.player
        self.reply.printed = []
        self.retell()
        if save.title and label(save.title) != game.world.title:
            self.complain(f"This game was saved from “{save.title}”.")
        if save.case and save.case != game.case:
            self.complain("The world no longer has the case that was saved, so the seed has drawn another.")
        self.say(f"Restored, at {status(game.now)}.")
        self.stopped(stop, save.knot)
        for note in () if self.blind else game.knot.notes:
            self.say("Note: ", (note, Tone.ACCENT))
        self.recap()
        self.autosave()
        if save.pause and not (stop or self.blind):
            self.hold(save.pause)

    def hold(self, beats: int) -> None:
        """Pause within the last turn, with whoever has just acted selected."""
        if beats < len(self.game.now.beats):
            self.subject = self.game.now.beats[beats - 1].actor or self.subject
            self.pause(beats)
            self.say(
                "The panes show that instant. ",
                button("@why"),
                " explains it, and ",
                button("@run"),
                " goes on.",
            )

    def say(self, *parts: Part) -> None:
        """The console's own remark, which is no part of the story."""
        self.add([ink(*((each, Tone.MUTED) if isinstance(each, str) else each for each in parts))])

    def complain(self, message: str) -> None:
        self.add([ink((line, Tone.FALSE)) for line in message.splitlines()])

    def add(self, lines: list[Ink]) -> None:
        self.reply.printed += lines
        self.reply.shown += lines

    def show(self, sheet: Sheet, pane: str | None = None) -> None:
        self.reply.sheet, self.reply.pane = sheet, pane

    def tell(self, moment: Moment) -> None:
        self.add(telling.inked(moment.lines, moment))

    def retell(self) -> None:
        self.reply.shown = [*telling.retold(self.view), ink()]
        self.reply.afresh, self.reply.read_from = True, None

    def recap(self, *, told: bool = False) -> None:
        """Plain mode can't show the story afresh, so it says where the player is, or what was last `told`."""
        now = self.game.now
        closing = now.viewpoint.narrator.closing(now.ending, has_choices=bool(now.menu))
        lines = (
            now.lines
            if told or not now.previous
            else closing or now.viewpoint.narrator.scene(now.place, now.scene)
        )
        self.reply.printed += telling.inked(lines, now)

    def give(self, command: Command, *, stepping: bool = False) -> None:
        """Go on by one command and tell what comes of it or, when `stepping`, leave that for later."""
        self.unpause()
        self.game.give(command)
        self._moved()
        self.autosave()
        self._untold = True
        if not stepping:
            self.unpause()
            self.run_to_breakpoint(0)

    def remark(self, remark: str | Command) -> None:
        self.game.knot.remarks.append(remark)
        self.autosave()

    def travel(self, knot: Knot) -> None:
        stop = self.game.go_to(knot)
        self._moved()
        self.retell()
        self.stopped(stop, knot)
        self.autosave()

    def stopped(self, stop: Stop | None, aim: Knot) -> None:
        """Say where a replay stopped short of its aim, if it did."""
        if stop:
            self.aim, left = aim, len(aim.line()) - len(stop.knot.line()) + 1
            why = "" if self.blind else f" `{stop.knot.command}` can't be played: {stop.reason}."
            self.complain(f"The replay stopped at turn {self.game.now.turn + 1}.{why}")
            self.say(f"{'That command is' if left == 1 else f'The {left} commands from there on are'} kept.")

    def pause(self, beats: int) -> None:
        """Look at the last turn as it stood after so many beats."""
        game = self.game
        if beats >= len(game.now.beats):
            self.unpause()
            return
        partway = game.performance.partway(game.now, beats)
        self.position = replace(self.position, knot=game.knot, moment=partway, paused=True)

    def run_to_breakpoint(self, done: int) -> None:
        """Pause after the first beat of the last turn, past those `done`, in which a breakpoint fires."""
        beats = self.game.now.beats
        for number in range(done, len(beats)):
            if self.report_breakpoints(beats[number]):
                self.subject = beats[number].actor or self.subject
                if number + 1 < len(beats):
                    self.hold(number + 1)
                    return
        self.unpause()

    def report_breakpoints(self, beat: Beat) -> bool:
        now, probe = self.game.now, self.game.performance.probe
        fired = [each for each in self.watches if each.breaks and not self.blind and each.fires(probe, beat)]
        who = (
            f"{now.wording.names[beat.actor]}'s part of turn {now.turn}"
            if beat.actor
            else turn_name(now.turn)
        )
        for watch in fired:
            self.say(
                "Breakpoint: ", (watch.text, Tone.ACCENT), f" fired {'in' if beat.actor else 'after'} {who}."
            )
            self.reply.broke = True
        return bool(fired)

    def unpause(self) -> None:
        if self._untold:
            self.tell(self.game.now)
            self._report_watches()
        if self.position.paused or self._untold:
            self._moved()

    def save(self, path: Path) -> None:
        now = self.game.now
        summary = (
            f"{status(now)}, {now.wording.names[now.place]}" if now.menu else f"{FINISHED} on turn {now.turn}"
        )
        if path.parent == self.shelf.folder and not path.exists():
            self.shelf.prepare()
        write_save(path, self.as_saved(self.aim or self.game.knot), summary)

    def as_saved(self, knot: Knot) -> Save:
        game = self.game
        return Save(game.world.files[0], game.world.title, game.seed, game.case, game.skein, knot)

    def may_write(self, path: Path, shown: str) -> bool:
        """A file that exists is replaced only if the very next line asks for that again."""
        if os.path.exists(path) and self._may_replace != (path, self.exchanges - 1):  # noqa: PTH110
            self._may_replace = (path, self.exchanges)
            self.say(f"{shown} already exists. Give the same command again to replace it.")
            return False
        return True

    def autosave(self) -> None:
        try:
            self.save(self.shelf.autosave)
            self._autosave_failed = False
        except SleuthError as error:
            if not self._autosave_failed:
                self.complain(f"This game is not being autosaved. {error}")
            self._autosave_failed = True

    def _moved(self) -> None:
        game, was = self.game, self.position.moment
        self.position = replace(self.position, knot=game.knot, moment=game.now, paused=False)
        self.subject = game.now.player if game.now.player != was.player else self.subject
        self.aim, self._untold = None, False

    def _report_watches(self) -> None:
        now, probe = self.game.now, self.game.performance.probe
        for watch in (each for each in self.watches if not each.breaks and not self.blind):
            if (old := watch.value(probe, now.previous or now)) != (new := watch.value(probe, now)):
                self.say("Watch: ", (f"{watch.text}: {old} → {new}", Tone.ACCENT))
                self.reply.watch_changed = True
