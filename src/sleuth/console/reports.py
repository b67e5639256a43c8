"""The panes and the help as lines of text, for the `@` commands."""

from collections.abc import Sequence

from sleuth.console import panes
from sleuth.story.game import Game

_TURNS = [
    ("1, 2 ...", "pick from the menu"),
    ("a command", "part of a name will do"),
    ("north, n ...", "take an exit"),
]
_FREE = [
    ("look, l", "see what is here"),
    ("examine, x", "look closely"),
    ("inventory, i", "see what you carry"),
    ("exits, menu", "list them"),
    ("undo", "take back a turn"),
    ("restart, quit", ""),
    ("@beliefs WHO", "a mind and the truth"),
    ("@emotions WHO", "someone's feelings"),
    ("@violations", "the vetoes so far"),
]


def help_text() -> str:
    rows = _aligned(_TURNS + _FREE)
    return "\n".join([*rows[: len(_TURNS)], "These take no turn:", *rows[len(_TURNS) :]])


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
