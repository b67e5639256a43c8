"""Play line by line, with no colour and no cursor movement: for scripts and for screen readers."""

from collections.abc import Iterable
from typing import TextIO

from sleuth.console import panes
from sleuth.console.menu import options_of
from sleuth.console.prompt import Prompt, numbered
from sleuth.story.game import Game
from sleuth.story.narration import Line, Voice
from sleuth.world.problems import CONTROL_CHARACTER

_FORMS = {Voice.HEADING: "\n{}", Voice.ENDING: "\n*** {} ***"}


def play_plain(game: Game, commands: TextIO, screen: TextIO) -> None:
    prompt, shown = Prompt(game), None

    def tell(lines: Iterable[Line]) -> None:
        for voice, text in lines:
            print(_FORMS.get(voice, "{}").format(text), file=screen)

    print(f"{game.world.title}\nSeed {game.seed}. Type `help` for the commands.\n", file=screen)
    tell(game.now.lines)
    while not prompt.finished:
        if game.now is not shown and game.now.menu:
            print(f"\n[{panes.status(game)}]\n{numbered(options_of(game))}", file=screen)
        shown = game.now
        print("\n> ", end="", file=screen, flush=True)
        typed = commands.readline()
        if not (commands.isatty() and typed):
            print(CONTROL_CHARACTER.sub("?", typed.strip()), file=screen)
        if not typed:
            return
        tell(prompt.answer(typed))
