"""The panes and the help as lines of text, for the `@` commands."""

from collections.abc import Sequence

from sleuth.console import panes
from sleuth.story.game import Game

HELP = [
    ("1, 2, 3 ...", "pick from the menu"),
    ("a command", "as the menu shows it; part of a name will do"),
    ("north, n ...", "take an exit"),
    ("look, l", "see where you are, and who and what is here"),
    ("examine, x", "look closely at someone or something"),
    ("exits", "list the ways out"),
    ("inventory, i", "list what you carry"),
    ("menu", "list your choices"),
    ("undo", "take back a turn"),
    ("restart", "start the same case again"),
    ("quit", "leave"),
    ("@beliefs WHO", "a mind beside the truth"),
    ("@emotions WHO", "a character's emotions"),
    ("@violations", "what the drama manager has vetoed"),
]


def help_text() -> str:
    return "\n".join([*_aligned(HELP), "Only the first three take a turn."])


def beliefs(game: Game, character: int) -> str:
    rows = [
        (f"{each.standing.value} {each.fact}", each.believed, each.truth, each.standing.name.lower())
        for each in panes.beliefs(game, character)
    ]
    heading = f"Beliefs of {game.world.scenery.names[character]}"
    return "\n".join([heading, *_aligned([("  fact", "believes", "truth", "so it is"), *rows])])


def emotions(game: Game, character: int) -> str:
    rows = [
        (each.name, each.bar(10), f"{each.value} ({each.low}..{each.high})")
        for each in panes.emotions(game, character)
    ]
    return "\n".join([f"Emotions of {game.world.scenery.names[character]}", *(_aligned(rows) or ["None."])])


def violations(game: Game) -> str:
    lines = [
        f"Turn {each.turn}, {each.constraint.name} ({each.constraint.wording}): "
        f"{each.account}; {each.sequel}."
        for each in panes.violations(game)
    ]
    return "\n".join(lines) or "No constraint has been at stake so far."


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
