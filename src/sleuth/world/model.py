"""A checked world: everything that a story is made of, with names resolved and expressions lowered."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from sleuth.world.expressions import FALSE, TRUE, Block, Expr, Read, Say, all_of, negation
from sleuth.world.problems import UNWRITTEN, Spot
from sleuth.world.properties import Property, Type
from sleuth.world.prose import Pronouns, Prose
from sleuth.world.scope import Scope
from sleuth.world.text import Passage, Site
from sleuth.world.vocabulary import A_TOPIC, Vocabulary
from sleuth.world.walking import statements, writes_of, written

if TYPE_CHECKING:
    from sleuth.world.dramaturgy import Direction, Plot, StoryBeat, Temper
    from sleuth.world.trees import Step, Tree

Binding = dict[str, int]
RuleKind = Literal["rule", "reaction", "stage", "beat", "intervention", "scene"]


@dataclass(frozen=True)
class Parameters:
    """A `with`. Its bindings are numbered in file order, the last parameter fastest."""

    types: Mapping[str, Type]

    @cached_property
    def count(self) -> int:
        return math.prod(len(type_.values) for type_ in self.types.values())

    @cached_property
    def objects(self) -> list[str]:
        """The parameters that are places, characters or things."""
        return [name for name, type_ in self.types.items() if type_.optional and type_.description != A_TOPIC]

    def bindings(self) -> Iterator[Binding]:
        for values in itertools.product(*(type_.values for type_ in self.types.values())):
            yield dict(zip(self.types, values, strict=True))

    def binding(self, number: int) -> Binding:
        backwards = {}
        for name, type_ in reversed(list(self.types.items())):
            number, place = divmod(number, len(type_.values))
            backwards[name] = type_.values[place]
        return dict(reversed(backwards.items()))

    def number(self, binding: Binding) -> int:
        number = 0
        for name, type_ in self.types.items():
            number = number * len(type_.values) + type_.values.index(binding[name])
        return number


class Written(NamedTuple):
    """One condition as the author wrote it, kept for explanations."""

    text: str
    spot: Spot
    holds: Expr


@dataclass(frozen=True)
class Requirement:
    """One condition of a `when`, and what an actor learns when it is the first that fails."""

    lesson: Block
    written: Written

    @property
    def holds(self) -> Expr:
        return self.written.holds


def conjoined(written: tuple[Written, ...]) -> str:
    """Several conditions as one."""
    return " and ".join(f"({text})" if " or " in text and len(written) > 1 else text for text, *_ in written)


def holding(requirements: Iterable[Requirement]) -> Expr:
    return all_of(each.holds for each in requirements)


def as_written(requirements: Iterable[Requirement]) -> tuple[Written, ...]:
    return tuple(each.written for each in requirements)


class Texts(NamedTuple):
    """What each side is told of an event. The actor and the target fall back on the witnesses' text."""

    actor: Say | None = None
    target: Say | None = None
    witnesses: Say | None = None
    earshot: Say | None = None


@dataclass(frozen=True)
class Outcome:
    """One way that an action can go. Its blocks include the action's own `do`.

    It weighs `weight` times the value of `times`. `spoken` is `real` with all that it says, if it says any.
    """

    weight: Fraction
    times: Expr
    real: Block
    assumed: Block
    spoken: Block
    text: Texts
    spot: Spot
    # Its place in the file's list, which may also have outcomes of no weight.
    listed: int
    # A turn's work on an action that takes several. It has none of the action's effects or words.
    unfinished: bool = False


@dataclass(frozen=True, eq=False)
class Action:
    """An action's bindings are the *choices* numbered from `first`, so choices too run in file order."""

    name: str
    spot: Spot
    first: int
    by: frozenset[int] | None
    parameters: Parameters
    requirements: tuple[Requirement, ...]
    seems_possible: Expr
    outcomes: tuple[Outcome, ...]
    planned: Block
    cost: int
    command: Prose
    aliases: tuple[str, ...]
    text: Texts
    failed: Say | None
    passive: bool
    # The counter-actions for any veto of it.
    instead: tuple[str, ...]
    takes: int = 1
    # The parameter that it hands a task to. Its outcomes are then the two answers.
    doer: str | None = None
    is_scenes: bool = False

    @property
    def results(self) -> tuple[Outcome, ...]:
        """The outcomes that it can come to in the end."""
        return tuple(each for each in self.outcomes if not each.unfinished)

    @property
    def is_chancy(self) -> bool:
        return len(self.results) > 1 and not self.doer

    def ending_with(self, block: Callable[[Outcome], Block]) -> "Action":
        """The action with some bookkeeping after each outcome's effects."""
        return replace(
            self, outcomes=tuple(replace(each, real=each.real + block(each)) for each in self.outcomes)
        )

    def also_requiring(self, true: tuple[Requirement, ...], believed: Expr) -> "Action":
        return replace(
            self,
            requirements=true + self.requirements,
            seems_possible=all_of([believed, self.seems_possible]),
        )

    @cached_property
    def has_fixed_odds(self) -> bool:
        return all(each.times == TRUE for each in self.outcomes)

    @cached_property
    def possible(self) -> Expr:
        return holding(self.requirements)

    @property
    def choices(self) -> range:
        return range(self.first, self.first + self.parameters.count)

    def open_to(self, role: int) -> bool:
        return self.by is None or role in self.by


@dataclass(frozen=True, eq=False)
class Want:
    """A `goal` to plan for, an action to `act`, some to `advance` the story by, or a `script` to run.

    Both conditions are read in the actor's mind. A script tries the wants that are its `leaves`.

    `guards` has, by action, the condition under which it spares the goals that earlier wants keep.
    """

    name: str
    spot: Spot
    parameters: Parameters
    when: Expr
    goal: Expr | None
    act: Action | None
    written_when: tuple[Written, ...]
    written_goal: tuple[Written, ...]
    keeps: bool = False
    # For a desire that lasts, what gives rise to it. Its `when` is then that the character has it.
    written_cause: tuple[Written, ...] = ()
    guards: Mapping[str, Expr] = field(default_factory=dict)
    # The wants that those guards protect.
    keeping: tuple[str, ...] = ()
    advance: tuple[Action, ...] = ()
    script: Block = ()
    leaves: "Mapping[int, Want]" = field(default_factory=dict)
    # For a script or a leaf, its tree's number in the world, and for a leaf its node's in the tree.
    tree: int | None = None
    node: int | None = None
    # A script that only goes on with what can't be interrupted.
    is_lock: bool = False

    @property
    def identity(self) -> tuple[object, ...]:
        """Within a role, what tells it from every other want, in any copy of the world."""
        return self.name, self.tree, self.node, self.keeping

    def changed(self, change: "Callable[[Want], Want]") -> "Want":
        """With the change made to its leaves too."""
        return replace(change(self), leaves={node: change(each) for node, each in self.leaves.items()})

    def allows(self, action: Action) -> Expr:
        """The action seems possible, and would undo nothing that is to be kept."""
        return all_of([action.seems_possible, self.guards.get(action.name, TRUE)])

    @property
    def unmet(self) -> Expr:
        """The want applies, and its goal, if it has one, doesn't hold yet."""
        return all_of([self.when, negation(self.goal or FALSE)])


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    spot: Spot
    parameters: Parameters
    when: Expr
    do: Block
    spoken: Block
    text: Texts
    at_turns_end: bool
    written: tuple[Written, ...]
    # What its author wrote it as.
    kind: RuleKind = "rule"
    # An intervention fires only when the drama manager picks it, as saving more than it costs.
    cost: int = 0

    @property
    def has_words(self) -> bool:
        return any(self.text) or bool(self.spoken)


def bookkeeping(name: str, when: Expr, do: Block, *, at_turns_end: bool = False) -> Rule:
    """A rule that nobody wrote."""
    return Rule(name, UNWRITTEN, Parameters({}), when, do, (), Texts(), at_turns_end, ())


@dataclass(frozen=True, eq=False)
class Constraint:
    """It `forbids` some actions while `when` holds or, with none, `when` must never come true.

    `parameters` are those that the actions share.
    """

    name: str
    spot: Spot
    forbids: tuple[Action, ...]
    parameters: Parameters
    when: Expr
    instead: tuple[Action, ...]
    written: tuple[Written, ...]

    @property
    def wording(self) -> str:
        condition = conjoined(self.written)
        if not self.forbids:
            return f"never: {condition}"
        return f"forbid {', '.join(each.name for each in self.forbids)}{condition and ' when '}{condition}"


@dataclass(frozen=True, eq=False)
class Ending:
    name: str
    spot: Spot
    when: Expr
    outcome: Literal["win", "lose", "draw"]
    text: Say
    written: tuple[Written, ...]


class Mode(Enum):
    """The value is the keys that an expectation is written with."""

    POSSIBLY = "possibly"
    NEVER = "never"
    EVENTUALLY = "eventually"
    BEFORE = "first before"


@dataclass(frozen=True, eq=False)
class Expectation:
    """It has a condition for each key of its mode."""

    name: str
    spot: Spot
    mode: Mode
    conditions: tuple[Expr, ...]
    written: tuple[tuple[Written, ...], ...]


@dataclass(frozen=True)
class Cast:
    """The values of the `mystery` parameters are a case's *solution*."""

    spot: Spot
    parameters: Parameters
    when: Expr
    do: Block
    mystery: tuple[str, ...]
    mystery_spot: Spot


@dataclass(frozen=True)
class Scenery:
    """The names, descriptions, exits and starting values of the world's objects."""

    names: Mapping[int, str]
    aliases: Mapping[int, tuple[str, ...]]
    # Only those that the author gave.
    pronouns: Mapping[int, Pronouns]
    descriptions: Mapping[int, Say]
    exits: Mapping[int, Mapping[str, int]]
    starting_values: tuple[int, ...]
    starting_beliefs: Block
    common_knowledge: Block
    spots: Mapping[int, Spot]


@dataclass(frozen=True)
class Perception:
    """Conditions on `seer` and `seen`, in the true world. With no `in_view`, sight is the core language's.

    `in_view` also takes the `spot` where `seen` is, or is thought to be. `guise` is the thing, if any, that
    hides who `seen` is. `unseen` stands for the description of a place that can't be seen, and a scene
    adds a `remark` on each that is `seen`.
    """

    in_view: Expr | None
    guise: Expr
    hears: Expr
    unseen: Say
    remark: Say


class Ledger(NamedTuple):
    """Where the claims about one property stand: whether a value is affirmed, which, and which are denied.

    `keys` are the `listener`, the `source`, whom it is `about` and, for `denies` alone, the `value`.
    """

    property: Property
    affirms: Property
    affirmed: Property
    denies: Property
    keys: Parameters


@dataclass(frozen=True)
class Schedule:
    """Each character has so many `actions` a turn, and `moves_made` counts the player's.

    The others go by their `precedence`: the highest first, with each later measure breaking ties.
    """

    actions: int
    moves_made: Read | None
    precedence: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class World:
    title: str
    description: str
    # What it was read from, the world's own file first.
    files: tuple[Path, ...]
    # It changes whenever they do, or a library that they include.
    digest: str
    player: int
    # The author's text calls the player "you".
    second_person: bool
    vocabulary: Vocabulary
    scenery: Scenery
    cast: Cast
    actions: tuple[Action, ...]
    wants: Mapping[int, tuple[Want, ...]]
    # By role, how a character takes up and drops its desires before it chooses.
    upkeep: Mapping[int, Block]
    perception: Perception
    schedule: Schedule
    ledgers: tuple[Ledger, ...]
    rules: tuple[Rule, ...]
    constraints: tuple[Constraint, ...]
    endings: tuple[Ending, ...]
    expectations: tuple[Expectation, ...]
    # By section and name, every quip and clue.
    testimony: Mapping[tuple[str, str], Spot]
    # What the author wrote to be told. A library's own words are left out.
    passages: Mapping[Site, Passage]
    # No value, even halfway through a sum, lies further from 0 than this.
    magnitude: int
    # The most values that one condition needs at once for one state.
    breadth: int
    # For reading more of the language later.
    scope: Scope
    temper: "Temper | None" = None
    plot: "Plot | None" = None
    direction: "Direction | None" = None
    # As written: each named behaviour, and then the root of each tree.
    behaviours: "Mapping[str, Step]" = field(default_factory=dict)
    trees: "tuple[Tree, ...]" = ()

    @cached_property
    def every_want(self) -> list[tuple[int, Want]]:
        """With its role, each that can yield an action itself: a script's leaves stand in its place."""
        wanted = ((role, want) for role, each in self.wants.items() for want in each)
        return [
            (role, each)
            for role, want in wanted
            for each in (want.leaves.values() if want.script else [want])
        ]

    @cached_property
    def has_testimony(self) -> bool:
        """Something can come to stand in a notebook."""
        blocks = [
            *(each.spoken for each in self.rules),
            *(each.spoken for action in self.actions for each in action.outcomes),
        ]
        return any(isinstance(each, Say) and each.note for block in blocks for each in statements(block))

    @cached_property
    def changeable(self) -> set[Property]:
        """The properties that anything assigns once the story has begun."""
        real = [
            *(rule.do for rule in self.rules),
            *(each.real for action in self.actions for each in action.outcomes),
            *self.upkeep.values(),
        ]
        assigned = {
            target.property for block in real for target, _ in writes_of(block) if target.mind is None
        }
        return assigned.union(self.counted, *(each.kept_in for each in self.trees))

    @cached_property
    def fixtures(self) -> list[int]:
        """The variables that everyone knows, and that neither the cast nor anything later assigns."""
        planned = (written(each.planned) for each in self.actions)
        moving = self.changeable.union(written(self.cast.do), *planned)
        fixed = (each for each in self.vocabulary.properties if each.known == "always" and each not in moving)
        return [variable for held in fixed for variable in held.variables]

    @cached_property
    def counted(self) -> set[Property]:
        """What the turn itself changes."""
        counted = (self.vocabulary.clock, self.schedule.moves_made and self.schedule.moves_made.property)
        return {each for each in counted if each}

    def is_authors(self, spot: Spot) -> bool:
        return Path(spot.file) in self.files

    def beat_of(self, constraint: Constraint) -> "StoryBeat | None":
        """The beat whose deadline it is, if it is one."""
        beats = self.direction.beats if self.direction else ()
        return next((each for each in beats if each.deadline.spot == constraint.spot), None)

    def counters(self, constraint: Constraint, vetoed: Action) -> list[Action]:
        """The counter-actions to try, in order."""
        own = (next(each for each in self.actions if each.name == name) for name in vetoed.instead)
        return list(dict.fromkeys([*constraint.instead, *own]))

    def with_actions(self, change: Callable[[Action], Action]) -> "World":
        """The world with each action changed, wherever it is named."""
        changed = {each: change(each) for each in self.actions}

        def naming_anew(want: Want) -> Want:
            return replace(
                want,
                act=want.act and changed[want.act],
                advance=tuple(changed[each] for each in want.advance),
            )

        wants = {
            role: tuple(each.changed(naming_anew) for each in wanted) for role, wanted in self.wants.items()
        }
        constraints = tuple(
            replace(
                each,
                forbids=tuple(changed[action] for action in each.forbids),
                instead=tuple(changed[action] for action in each.instead),
            )
            for each in self.constraints
        )
        return replace(self, actions=tuple(changed.values()), wants=wants, constraints=constraints)

    def choice(self, number: int) -> tuple[Action, Binding]:
        action = next(action for action in self.actions if number in action.choices)
        return action, action.parameters.binding(number - action.first)

    def cost_of(self, plan: Iterable[int]) -> int:
        return sum(self.choice(each)[0].cost for each in plan)

    def spell(self, parameters: Parameters, binding: Binding) -> dict[str, str]:
        """A binding as an author would write it."""
        return {name: self.vocabulary.spell(binding[name], type_) for name, type_ in parameters.types.items()}
