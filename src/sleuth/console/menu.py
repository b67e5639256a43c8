"""The player's choices, as the menu shows them."""

from dataclasses import dataclass

from sleuth.story.game import Game
from sleuth.world import expressions as core
from sleuth.world.model import Action, Binding, World


@dataclass(frozen=True)
class Option:
    """`directions` are the exits that lead to where this choice would take the player."""

    number: int
    choice: int
    action: Action
    binding: Binding
    command: str
    directions: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.command} ({self.directions[0]})" if self.directions else self.command


def options_of(game: Game) -> list[Option]:
    world, options = game.world, []
    exits = world.scenery.exits.get(game.place, {})
    for number, choice in enumerate(game.now.menu, 1):
        action, binding = world.choice(choice)
        destinations = _destinations(world, action, binding)
        directions = tuple(direction for direction, there in exits.items() if there in destinations)
        options.append(
            Option(
                number,
                choice,
                action,
                binding,
                game.narrator.wording.command(choice, world.player),
                directions,
            )
        )
    return options


def _destinations(world: World, action: Action, binding: Binding) -> set[int | None]:
    """Where an action plainly puts its actor."""
    own_place = [core.Read(world.vocabulary.at, each) for each in (core.ACTOR, core.Const(world.player))]
    return {
        binding.get(value.name) if isinstance(value, core.Param) else value.value
        for target, value in core.writes_of(action.outcomes[0].real)
        if target in own_place and isinstance(value, core.Param | core.Const)
    }
