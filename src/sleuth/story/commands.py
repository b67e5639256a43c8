"""What a game is made of: commands by name, which mean the same after the world is edited."""

from enum import StrEnum
from typing import NamedTuple

from sleuth.errors import SleuthError
from sleuth.world.model import Binding, Parameters, World
from sleuth.world.problems import Mistake


class Intervention(StrEnum):
    SET = "set"
    GOTO = "goto"
    AS = "as"
    FORCE = "force"
    CASE = "case"
    # It changes nothing, so it is a remark on a moment and leads to no new one.
    EVAL = "eval"


class Command(NamedTuple):
    """A move, named by its action, or else an intervention. Arguments are as a world file spells them."""

    name: str
    arguments: tuple[tuple[str, str], ...] = ()
    intervenes: bool = False

    def __str__(self) -> str:
        return " ".join([f"@{self.name}" if self.intervenes else self.name, *dict(self.arguments).values()])

    def is_a(self, kind: Intervention) -> bool:
        return self.intervenes and self.name == kind

    def argument(self, name: str) -> str:
        if name not in (given := dict(self.arguments)):
            raise Unplayable(f"it doesn't give `{name}`")
        return given[name]


class Unplayable(SleuthError):
    """A command means nothing at this moment of this world."""


def intervention(kind: Intervention, /, **arguments: str) -> Command:
    return Command(kind.value, tuple(arguments.items()), intervenes=True)


def move_of(world: World, choice: int) -> Command:
    action, binding = world.choice(choice)
    return Command(action.name, tuple(world.spell(action.parameters, binding).items()))


def choice_of(world: World, move: Command) -> int:
    action = next((each for each in world.actions if each.name == move.name), None)
    if action is None:
        raise Unplayable(f"there is no action called `{move.name}`")
    return action.first + action.parameters.number(binding_of(world, action.parameters, move))


def binding_of(world: World, parameters: Parameters, command: Command) -> Binding:
    given = dict(command.arguments)
    if given.keys() != parameters.types.keys():
        if len(given) != len(parameters.types):
            raise Unplayable(f"`{command.name}` now takes {', '.join(parameters.types) or 'no parameters'}")
        given = dict(zip(parameters.types, given.values(), strict=True))  # a parameter was renamed
    try:
        binding = {
            name: world.vocabulary.value(given[name], each, name) for name, each in parameters.types.items()
        }
    except Mistake as mistake:
        raise Unplayable(mistake.message) from None
    if any(binding[name] not in each.values for name, each in parameters.types.items()):
        raise Unplayable("a parameter can't be `none`")
    return binding
