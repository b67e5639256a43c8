"""Names, lists and commands in plain English."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sleuth.story.grammar import Mention, capitalised, told
from sleuth.story.sayings import Said
from sleuth.world.model import Binding, Parameters, World
from sleuth.world.properties import NONE, Sort, Type
from sleuth.world.prose import PRONOUNS, WAY, Pronouns

_ARTICLE = re.compile(r"^(the|an?) (?=\S)")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Only what is sure or impossible is shown as such."""
    if 1e-9 < share < 0.001 or 0.999 < share < 1 - 1e-9:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def spelled(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def turn_name(turn: int, noun: str = "turn") -> str:
    return f"{noun} {turn}" if turn else "the start"


def bare(name: str) -> str:
    return _ARTICLE.sub("", name)


class Told(NamedTuple):
    text: str
    mentioned: set[int]


class Wording:
    """A scene introduces "a razor" by `world.scenery.names`; everywhere else `names` has it "the razor"."""

    def __init__(self, world: World) -> None:
        self.world = world
        # What the player's moves are counted as.
        self.turn = "turn" if world.schedule.actions == 1 else "move"
        self.names = dict(world.scenery.names)
        self.names |= {each: _ARTICLE.sub("the ", self.names[each]) for each in range(world.vocabulary.world)}
        self._commands = Counter(action.command for action in world.actions if action.by != frozenset())

    def value(self, value: int, type_: Type) -> str:
        if type_.sort is Sort.SYMBOL:
            return self.names[value]
        return self.world.vocabulary.spell(value, type_)

    def pronouns(self, symbol: int) -> Pronouns:
        usual = "they" if symbol in self.world.vocabulary.characters else "it"
        return self.world.scenery.pronouns.get(symbol, PRONOUNS[usual])

    def mention(self, symbol: int, you: int = NONE) -> Mention:
        is_character = symbol in self.world.vocabulary.characters
        pronouns = self.world.scenery.pronouns.get(symbol)
        return Mention(self.names[symbol], pronouns, is_character, is_character and symbol == you)

    def mention_value(self, value: int, type_: Type, you: int = NONE) -> Mention:
        return self.mention(value, you) if type_.sort is Sort.SYMBOL else Mention(self.value(value, type_))

    def mentions(
        self, parameters: Parameters, binding: Binding, actor: int, you: int = NONE
    ) -> dict[str, Mention]:
        named = {
            name: self.mention_value(binding[name], type_, you) for name, type_ in parameters.types.items()
        }
        return named | {"actor": self.mention(actor, you)}

    def figure(self, guise: int) -> str:
        """Someone who isn't recognised. With the world for a guise, it isn't even seen."""
        return (
            f"someone in {self.world.scenery.names[guise]}"
            if guise in self.world.vocabulary.things
            else "someone"
        )

    def said(self, said: Said, you: int = NONE, here: int = NONE, went: int = NONE) -> Told:
        """Ways lead from `here`. The place that somebody `went` to is always given its way."""
        prose, blanks = said.say.text.settled(said.values, said.variant)
        mentions, mentioned = {}, set()
        for name, _, term, sort, nothing in blanks:
            if (value := said.values[term]) < 0 and sort is Sort.SYMBOL:
                mentions[name] = Mention(self.figure(-value), is_character=True)
            elif sort is not Sort.SYMBOL or value == NONE:
                mentions[name] = Mention(
                    nothing if sort is Sort.SYMBOL else self.world.vocabulary.spell_as(value, sort)
                )
            else:
                mention, way = self.mention(value, you), self.way(here, value)
                unsaid = way and value == went and WAY not in prose.forms
                mentions[name] = mention._replace(
                    name=f"{mention.name} ({way})" if unsaid else mention.name, way=way
                )
                mentioned.add(value)
        written = " ".join(prose.pieces)
        mentioned.update(each for each in self.world.vocabulary.things if self.names[each] in written)
        return Told(told(prose, mentions), mentioned)

    def way(self, origin: int, destination: int) -> str:
        """The first exit that leads straight from one place to another, if any does."""
        exits = self.world.scenery.exits.get(origin, {})
        return next((direction for direction, there in exits.items() if there == destination), "")

    def heading(self, place: int) -> str:
        return capitalised(self.world.scenery.names[place]) if place != NONE else "Nowhere"

    def command(self, choice: int, actor: int) -> str:
        """A choice as the menu shows it and as one would type it."""
        action, binding = self.world.choice(choice)
        topics = [
            key for key, each in action.parameters.types.items() if each is self.world.vocabulary.topics
        ]
        mentions = self.mentions(action.parameters, binding, actor)
        names = {key: each.name if key in topics else bare(each.name) for key, each in mentions.items()}
        command = " ".join(action.command.fill(names).split())
        # A scene's name is its author's secret, and its choice is picked by number where two are alike.
        is_plain = self._commands[action.command] < 2 or action.is_scenes
        return command if is_plain else f"{command} ({action.name})"

    def attempt(self, choice: int) -> str:
        """A choice of the player's as it follows "try to", with its articles."""
        action, binding = self.world.choice(choice)
        mentions = self.mentions(action.parameters, binding, self.world.player)
        names = {key: each.name for key, each in mentions.items()}
        if (
            action.command.pieces[0] == "go "
            and binding.get(first := action.command.placeholders[0]) in self.world.vocabulary.places
        ):
            names[first] = f"to {names[first]}"
        return " ".join(action.command.fill(names).split())

    def case(self, case: Binding) -> str:
        return self.binding(self.world.cast.parameters, case)

    def binding(self, parameters: Parameters, binding: Binding) -> str:
        return spelled(self.world.spell(parameters, binding))
