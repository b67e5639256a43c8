"""What the three panes show, as data."""

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from sleuth.sim.events import Kind
from sleuth.story.game import Game
from sleuth.world.model import Constraint
from sleuth.world.properties import EMOTIONS, NONE, Sort


class Standing(Enum):
    """How a belief compares with the truth, and the mark that says so without colour."""

    FALSE = "✗"
    UNKNOWN = "?"
    TRUE = "✓"


class Belief(NamedTuple):
    standing: Standing
    fact: str
    believed: str
    truth: str


class Emotion(NamedTuple):
    name: str
    value: int
    low: int
    high: int

    def bar(self, width: int) -> str:
        """Any rise from the bottom shows, and only the top fills it."""
        share = (self.value - self.low) / max(1, self.high - self.low)
        filled = min(max(round(share * width), share > 0), width - (share < 1))
        return "■" * filled + "·" * (width - filled)


class Violation(NamedTuple):
    """A veto of an actor's attempt or, with no actor, a `never` that came true anyway."""

    turn: int
    constraint: Constraint
    actor: int
    account: str
    sequel: str


def beliefs(game: Game, character: int) -> list[Belief]:
    """False beliefs first. What is at its default in both the mind and the world is left out."""
    vocabulary, found = game.world.vocabulary, []
    for number, (believed, truth) in enumerate(zip(game.mind(character), game.truth(), strict=True)):
        held = vocabulary.variables[number].property
        if held is vocabulary.clock or believed == truth == held.default:
            continue
        unknown = held.type.optional and believed == NONE != truth
        standing = Standing.TRUE if believed == truth else Standing.UNKNOWN if unknown else Standing.FALSE
        values = (vocabulary.spell(believed, held.type), vocabulary.spell(truth, held.type))
        found.append(Belief(standing, vocabulary.spell_variable(number), *values))
    order = [Standing.FALSE, Standing.TRUE, Standing.UNKNOWN]
    return sorted(found, key=lambda belief: order.index(belief.standing))


def emotions(game: Game, character: int) -> list[Emotion]:
    vocabulary, truth = game.world.vocabulary, game.truth()
    return [
        Emotion(
            f"{held.name} → {vocabulary.spell(key, held.per)}" if held.per else held.name,
            truth[held.of(character, key)],
            held.type.values[0],
            held.type.values[-1],
        )
        for held in vocabulary.properties
        if held.kind == "character" and held.group == EMOTIONS and held.type.sort is not Sort.SYMBOL
        for key in held.keys
        if not (
            held.per
            and held.per.optional
            and key == character
            and truth[held.of(character, key)] == held.default
        )
    ]


def violations(game: Game) -> list[Violation]:
    """Everything that the drama manager stopped or failed to stop, latest first."""
    return list(_violations(game))[::-1]


def _violations(game: Game) -> Iterator[Violation]:
    wording = game.narrator.wording
    for turn, moment in enumerate(game.moments):
        for happening, following in pairwise([*moment.happenings, None]):
            if happening is None or happening.constraint is None:
                continue
            actor, constraint = happening.actor, happening.constraint
            if happening.kind is Kind.VIOLATION:
                yield Violation(turn, constraint, NONE, "came true anyway", "there was no attempt to undo")
                continue
            countered = following is not None and following.kind is Kind.COUNTER
            sequel = (
                f"instead: {wording.command(following.choice, actor)}"
                if following and countered
                else "no counter-action"
            )
            attempt = f"{wording.names[actor]} may not {wording.command(happening.choice, actor)}"
            yield Violation(turn, constraint, actor, attempt, sequel)


def status(game: Game) -> str:
    """The turn, as the world's clock has it if there is one."""
    clock = game.world.vocabulary.clock
    return (
        f"turn {game.truth()[clock.first]} of {clock.type.values[-1]}"
        if clock
        else f"turn {len(game.moments)}"
    )
