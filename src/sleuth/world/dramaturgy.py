"""What a loaded world keeps of its emotions, stages and tension, to steer, measure or show them by."""

from dataclasses import dataclass
from typing import NamedTuple

from sleuth.world.expressions import Expr
from sleuth.world.model import Constraint, Written
from sleuth.world.problems import Spot
from sleuth.world.properties import Property

SCALE = 100

# Plutchik's wheel: each emotion, with his words for it when mild and when intense.
WHEEL = {
    "joy": ("serenity", "ecstasy"),
    "trust": ("acceptance", "admiration"),
    "fear": ("apprehension", "terror"),
    "surprise": ("distraction", "amazement"),
    "sadness": ("pensiveness", "grief"),
    "disgust": ("boredom", "loathing"),
    "anger": ("annoyance", "rage"),
    "anticipation": ("interest", "vigilance"),
}
REGARDS = {-2: "hates", -1: "dislikes", 0: "neutral", 1: "likes", 2: "loves"}


@dataclass(frozen=True)
class Temper:
    """`goodwill` counts the kind deeds, less the unkind, that are remembered since `regard` last changed."""

    feels: Property
    temperament: Property
    regard: Property | None
    goodwill: Property | None


class Stage(NamedTuple):
    """`code` is its word. Its `distance` is the number of steps by which its conditions fall short."""

    name: str
    code: int
    spot: Spot
    follows: tuple[int, ...]
    written: tuple[Written, ...]
    distance: Expr


@dataclass(frozen=True)
class Plot:
    """The story is `at` one stage and `heading` for another, which is so far away."""

    stages: tuple[Stage, ...]
    at: Expr
    heading: Expr
    distance: Expr


@dataclass(frozen=True)
class Curve:
    """`targets` are by `position`, which counts the turns from 0 while the curve is not `paused`."""

    name: str
    measure: Expr
    targets: tuple[int, ...]
    position: Expr
    paused: Expr


class StoryBeat(NamedTuple):
    """Its `deadline` is the constraint that is broken if it has not `passed` by the turn that it is `due`."""

    name: str
    due: int
    passed: Expr
    deadline: Constraint


@dataclass(frozen=True)
class Direction:
    """What the drama manager steers by, if it `steers` at all."""

    curve: Curve | None
    beats: tuple[StoryBeat, ...]
    steers: bool
    looks_ahead: int
