"""Names, lists and commands in plain English."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from sleuth.world.model import Binding, Parameters, World
from sleuth.world.properties import NONE, Sort, Type
from sleuth.world.prose import Prose

_SENTENCE_OPENS = re.compile(r"""(^|[.!?]["'”’)]*\s+|\n)["'“‘(]*$""")  # noqa: RUF001
_ARTICLE = re.compile(r"^(the|an?) (?=\S)")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def told(prose: Prose, names: Mapping[str, str]) -> str:
    """The author's text with its names filled in. A name that opens a sentence gets a capital."""
    text = prose.pieces[0]
    for placeholder, piece in zip(prose.placeholders, prose.pieces[1:], strict=True):
        name = names[placeholder]
        text += (capitalised(name) if _SENTENCE_OPENS.search(text[-20:]) else name) + piece
    return text


class Wording:
    def __init__(self, world: World) -> None:
        self.world, self.names = world, world.scenery.names
        self._commands = Counter(action.command for action in world.actions if action.by != frozenset())

    def value(self, value: int, type_: Type) -> str:
        if type_.sort is Sort.SYMBOL:
            return self.names[value]
        return self.world.vocabulary.spell(value, type_)

    def heading(self, place: int) -> str:
        return capitalised(self.names[place]) if place != NONE else "Nowhere"

    def arguments(self, parameters: Parameters, binding: Binding, actor: int = NONE) -> dict[str, str]:
        named = {name: self.value(binding[name], type_) for name, type_ in parameters.types.items()}
        return named | {"actor": self.names[actor]}

    def command(self, choice: int, actor: int) -> str:
        """A choice as the menu shows it and as one would type it."""
        action, binding = self.world.choice(choice)
        names = self.arguments(action.parameters, binding, actor)
        command = " ".join(
            action.command.fill({key: _ARTICLE.sub("", name) for key, name in names.items()}).split()
        )
        return command if self._commands[action.command] < 2 else f"{command} ({action.name})"

    def case(self, case: Binding) -> str:
        spelled = self.world.spell(self.world.cast.parameters, case)
        return ", ".join(f"{name} = {value}" for name, value in spelled.items())
