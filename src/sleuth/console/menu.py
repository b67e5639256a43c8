"""The player's choices, as the menu shows them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sleuth.console.ink import Ink, Tone, ink, link
from sleuth.console.parsing.words import words_of
from sleuth.story.moments import Moment
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.model import Action, Binding, World


@dataclass(frozen=True)
class Option:
    """`directions` are the exits that lead to where this choice would take the player.

    `typed` picks just this one: its command or, if another reads the same, its number.
    """

    number: int
    choice: int
    action: Action
    binding: Binding
    command: str
    directions: tuple[str, ...]
    typed: str

    @property
    def label(self) -> str:
        return f"{self.command} ({self.directions[0]})" if self.directions else self.command

    @property
    def objects(self) -> list[int]:
        return [self.binding[name] for name, each in self.action.parameters.types.items() if each.optional]


@lru_cache(maxsize=4)
def options_of(moment: Moment) -> tuple[Option, ...]:
    world, options = moment.world, []
    exits = world.scenery.exits.get(moment.place, {})
    commands = [moment.wording.command(each, world.player) for each in moment.menu]
    readings = Counter(tuple(words_of(each)) for each in commands)
    for number, (choice, command) in enumerate(zip(moment.menu, commands, strict=True), 1):
        action, binding = world.choice(choice)
        destinations = {
            binding.get(each.name) if isinstance(each, core.Param) else each.value
            for each in destinations_of(world, action)
        }
        directions = tuple(direction for direction, there in exits.items() if there in destinations)
        typed = command if readings[tuple(words_of(command))] == 1 and words_of(command) else str(number)
        options.append(Option(number, choice, action, binding, command, directions, typed))
    return tuple(options)


def numbered(options: Sequence[Option]) -> list[Ink]:
    return [link(ink((f"{each.number:>3}. ", Tone.ACCENT), each.label), each.typed) for each in options]


@lru_cache(maxsize=256)
def destinations_of(world: World, action: Action) -> list[core.Param | core.Const]:
    """Where an action plainly puts its actor."""
    own_place = [core.Read(world.vocabulary.at, each) for each in (core.ACTOR, core.Const(world.player))]
    writes = walking.writes_of(action.outcomes[0].real)
    return [
        value
        for target, value in writes
        if target in own_place and isinstance(value, core.Param | core.Const)
    ]
