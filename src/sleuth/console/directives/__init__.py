"""The console's own commands. The prompt, the help, completion and the palette all read this one table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sleuth.console.directives import (
    deducing,
    exporting,
    forcing,
    foreseeing,
    inspecting,
    intervening,
    keeping,
    reloading,
    travelling,
    watching,
)
from sleuth.console.ink import Part, Tone, button, ink
from sleuth.console.session import Session
from sleuth.console.sheets import Row, Sheet, table


class Directive(NamedTuple):
    """One that is `bare` needs no `@`. One that `spoils` is not for the player's view."""

    name: str
    usage: str
    purpose: str
    run: Callable[[Session, str], None]
    bare: bool = False
    spoils: bool = True

    @property
    def spelled(self) -> str:
        return self.name if self.bare else f"@{self.name}"

    @property
    def needs_argument(self) -> bool:
        return any(not each.startswith("[") for each in self.usage.replace("turn N", "").split())


def _help(session: Session, _: str) -> None:
    rows: list[Row] = [ink(("Playing", Tone.HEADING)), table([[*each] for each in _PLAYING], 2)]
    for heading, group in GROUPS.items():
        cells: list[list[Part]] = [
            [
                ink(
                    each.spelled if each.needs_argument else button(each.spelled, f"@{each.name}"),
                    f" {each.usage}",
                ),
                each.purpose,
            ]
            for each in group
            if each in directives_for(blind=session.blind)
        ]
        rows += [ink(), ink((heading, Tone.HEADING)), table(cells, 2)] if cells else []
    session.show(Sheet("Help", rows))


def _view(session: Session, _: str) -> None:
    session.unpause()
    session.blind, session.belief_filter = not session.blind, ""
    session.retell()
    session.say(
        "This is the player's view, with no spoilers." if session.blind else "This is the author's view."
    )


def _quit(session: Session, _: str) -> None:
    session.finished = True


_PLAYING = [
    ("1, 2 …", "pick from the menu"),
    ("a command", "part of a name will do, and so will it, him, her and them"),
    ("north, n …", "take an exit"),
    ("wait, z", "let a turn go by, where the story allows it"),
    ("A then B", "give several commands at once"),
    ("again, g", "repeat the last command"),
    ("look, l", "see what is here. This and all below take no turn"),
    ("examine, x", "look closely at someone or something"),
    ("inventory, i", "see what you carry"),
    ("exits, menu", "list them"),
]

_players = partial(Directive, bare=True, spoils=False)
_harmless = partial(Directive, spoils=False)

GROUPS = {
    "The game": [
        _players("notebook", "[WHO]", "read the clues, claims and contradictions", inspecting.notebook),
        _players("hint", "", "ask what to try, going only by what you have been shown", deducing.hint),
        _players("undo", "", "take back a turn", travelling.undo),
        _players("restart", "", "go back to the start of the same case", travelling.restart),
        _players("save", "[NAME]", "save the game", keeping.save),
        _players("restore", "[NAME]", "go on from a save, by default the latest", keeping.restore),
        _players("resume", "", "go on from the last game's autosave", keeping.resume),
        _players("saves", "", "list the saves", keeping.saves),
        _players("transcript", "[FILE|off]", "copy the story to a text file", keeping.transcript),
        _players("note", "TEXT", "attach a note to the last turn", keeping.note),
        _players("notes", "", "list the notes", keeping.notes),
        _harmless(
            "export",
            "FILE [OPTIONS]",
            "write the story, a picture or this game, as `sleuth export` does",
            exporting.export,
        ),
        _harmless("view", "", "switch between the author's view and the player's", _view),
        _harmless("open", "WORLD", "start another story", reloading.open_world),
        _players("help", "", "list the commands", _help),
        _players("quit", "", "leave; the game is autosaved", _quit),
    ],
    "Inspect": [
        Directive("why", "[WHO] [now|turn N]", "explain a choice, want by want", inspecting.why),
        Directive("whynot", "[WHO] ACTION", "explain a choice that wasn't made", inspecting.why_not),
        _harmless("beliefs", "[WHO]", "show a mind", partial(inspecting.pane, "beliefs")),
        _harmless(
            "filter", "[WORDS]", "narrow the beliefs to those with these words", inspecting.belief_filter
        ),
        Directive("source", "[WHO] FACT", "follow a belief back to a sighting or a lie", inspecting.source),
        Directive("who", "FACT", "show who believes what", inspecting.who_believes),
        _harmless(
            "emotions", "[WHO]", "show feelings and their history", partial(inspecting.pane, "emotions")
        ),
        Directive("relations", "", "show how each regards each other", partial(inspecting.pane, "relations")),
        Directive(
            "behaviour",
            "[WHO]",
            "show a behaviour tree as it last ran",
            partial(inspecting.pane, "behaviour"),
        ),
        Directive("plan", "[WHO]", "show the want followed, and its plan", partial(inspecting.pane, "plan")),
        Directive("pddl", "[WHO] [now|turn N]", "show the planning task", inspecting.pddl),
        Directive("drama", "", "show the drama manager", partial(inspecting.pane, "drama")),
        Directive(
            "tension", "", "plot the tension, and explain the steering", partial(inspecting.pane, "tension")
        ),
        Directive("stages", "", "show the stage reached, and the next", partial(inspecting.pane, "stages")),
        Directive("constraints", "", "show how each constraint stands", inspecting.constraints),
        Directive("violations", "", "list the vetoes so far", inspecting.violations),
        Directive("veto", "[N]", "explain a veto, and what it prevented", inspecting.veto),
        _harmless("map", "[WHO]", "draw where everyone is, or is thought to be", inspecting.world_map),
        Directive("log", "", "list all that happened, offstage too", partial(inspecting.pane, "log")),
        Directive("select", "WHO", "make the panes show a character", inspecting.select),
    ],
    "Look ahead": [
        Directive("suspects", "", "list the solutions that fit what the player was shown", deducing.suspects),
        Directive("find", "CONDITION", "go to the nearest moment at which it is true", foreseeing.find),
        Directive("graph", "[N|back|play]", "walk the story graph from here", foreseeing.graph),
    ],
    "Travel": [
        Directive("tree", "", "show every branch tried", partial(inspecting.pane, "tree")),
        _harmless("back", "[N]", "go back, keeping what came after", travelling.back),
        _harmless("forward", "[N]", "go forward again", travelling.forward),
        Directive("jump", "#N", "go to any moment in the tree", travelling.jump),
        Directive("fork", "COMMAND", "play this in place of the last turn", travelling.fork),
        Directive("compare", "[#N] [#M]", "show how two moments differ", travelling.compare),
        Directive("step", "[COMMAND]", "go through a turn, one character at a time", travelling.step),
        Directive("watch", "[EXPRESSION]", "keep a value in sight", watching.watch),
        Directive(
            "break", "[CONDITION|veto]", "stop when it comes true", partial(watching.watch, breaks=True)
        ),
        Directive("unwatch", "N|all", "remove a watch or a breakpoint", watching.unwatch),
        Directive("run", "[N] [COMMAND]", "play on until one fires", watching.run),
        _harmless("reload", "", "read the world again and replay, as saving it does", reloading.reload),
    ],
    "Intervene": [
        Directive("eval", "EXPRESSION", "work out a value", intervening.evaluate),
        Directive("set", "EFFECT", "change a truth or a belief", intervening.set_value),
        Directive("goto", "NAME", "go straight to a place, a character or a thing", intervening.go_to),
        Directive("as", "[WHO]", "play as someone else", intervening.play_as),
        Directive("force", "[WHO] [ACTION] [N]", "list or fix the outcomes of chance", forcing.force),
        Directive("case", "[N|VALUES]", "list the cases, or start again in one", forcing.case),
    ],
}
DIRECTIVES = {each.name: each for group in GROUPS.values() for each in group}
BARE = [name for name, each in DIRECTIVES.items() if each.bare]


def directives_for(*, blind: bool) -> list[Directive]:
    return [each for each in DIRECTIVES.values() if not (each.spoils and blind)]
