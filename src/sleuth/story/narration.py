"""Tell the player's observation as prose. The console and every export show these same lines."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sleuth.sim.events import Kind
from sleuth.story.grammar import capitalised, told
from sleuth.story.history import Happening
from sleuth.story.learning import Learning
from sleuth.story.observation import Glimpse, Presence, Scene
from sleuth.story.wording import Wording, listed
from sleuth.world import expressions as core
from sleuth.world.model import Action, Ending, World
from sleuth.world.properties import NONE, Sort
from sleuth.world.prose import WAY, Prose


class Voice(Enum):
    HEADING = auto()
    PROSE = auto()
    LEARNED = auto()
    ENDING = auto()


class Line(NamedTuple):
    voice: Voice
    text: str


_DEAD_END = Line(Voice.ENDING, "There is nothing more that you can do.")

_VERDICTS = {"win": "You win", "lose": "You lose", "draw": "The end"}


class Narrator:
    def __init__(self, world: World) -> None:
        self.world, self.wording = world, Wording(world)
        self._you = world.player if world.second_person else NONE
        self.learning = Learning(self.wording, self._you)
        self._lines = cache(self._tell)

    def opening(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        return _prose(self.world.description) + self.introduction() + self.tell(glimpses)

    def introduction(self) -> list[Line]:
        scenery, player = self.world.scenery, self.world.player
        return _prose(f"You are {scenery.names[player]}. {scenery.descriptions[player]}".strip())

    def tell(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        return [line for glimpse in glimpses for line in self._lines(glimpse)]

    def turn(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        lines = self.tell(glimpses)
        if not any(glimpse.actor == self.world.player for glimpse in glimpses):
            return [*_prose("Nothing comes of it."), *lines]
        return lines or _prose("Time passes.")

    def closing(self, ending: Ending | None, *, has_choices: bool) -> list[Line]:
        """What is told on reaching an ending or a dead end."""
        if ending is None:
            return [] if has_choices else [_DEAD_END]
        return [*_prose(ending.text), Line(Voice.ENDING, f"{_VERDICTS[ending.outcome]}: {ending.name}")]

    def scene(self, place: int, scene: Scene) -> list[Line]:
        names, characters = self.world.scenery.names, self.world.vocabulary.characters
        living = [names[each] for each, presence in scene if presence is Presence.HERE and each in characters]
        things = [
            names[each] for each, presence in scene if presence is Presence.HERE and each not in characters
        ]
        dead = [names[each] for each, presence in scene if presence is Presence.DEAD]
        sentences = [
            living and f"{capitalised(listed(living))} {'are' if len(living) > 1 else 'is'} here.",
            dead and f"{capitalised(listed(dead))} {'lie' if len(dead) > 1 else 'lies'} here, dead.",
            things and f"You see {listed(things)}.",
            any(presence is Presence.CARRIED for _, presence in scene) and self.inventory(scene),
        ]
        heading = Line(Voice.HEADING, self.wording.heading(place))
        present = " ".join(each for each in sentences if isinstance(each, str))
        return [heading, *_prose(self.world.scenery.descriptions.get(place, ""), present, self.exits(place))]

    def exits(self, place: int) -> str:
        exits = self.world.scenery.exits.get(place, {})
        ways = ", ".join(f"{direction} to {self.wording.names[there]}" for direction, there in exits.items())
        return f"Exits: {ways}." if ways else "There is no way out."

    def examined(self, symbol: int, scene: Scene) -> str:
        name = "yourself" if symbol == self.world.player else self.wording.names[symbol]
        description = self.world.scenery.descriptions[symbol] or f"You see nothing special about {name}."
        if dict(scene).get(symbol) is not Presence.DEAD:
            return description
        they = self.wording.pronouns(symbol).they
        return f"{description} {capitalised(they)} {'are' if they == 'they' else 'is'} dead."

    def inventory(self, scene: Scene) -> str:
        carried = [self.world.scenery.names[each] for each, presence in scene if presence is Presence.CARRIED]
        return f"You are carrying {listed(carried) or 'nothing'}."

    def _tell(self, glimpse: Glimpse) -> list[Line]:
        lines, mentioned = self._perceived(glimpse)
        if glimpse.scene is not None:
            lines += self.scene(glimpse.place, glimpse.scene)
        learned = self.learning.sentences(glimpse, mentioned)
        if glimpse.kind is Kind.DEED and glimpse.actor == self.world.player and self._came_up_empty(glimpse):
            learned.append("You learn nothing new.")
        return lines + [Line(Voice.LEARNED, text) for text in learned]

    def _perceived(self, glimpse: Glimpse) -> tuple[list[Line], set[int]]:
        """The author's text for what was perceived, and the objects that it names."""
        if glimpse.kind is Kind.FAILURE:
            return _prose(f"You try to {self.wording.attempt(glimpse.choice)}, but can't."), set()
        moved = self.world.vocabulary.at.variable(glimpse.actor)
        move = next(
            ((each.old, each.new) for each in glimpse.changes if each.variable == moved), (NONE, NONE)
        )
        texts, mentioned = self.authored(glimpse, move, self._you)
        return _prose(*texts), mentioned

    def authored(
        self, event: Glimpse | Happening, move: tuple[int, int], you: int = NONE
    ) -> tuple[list[str], set[int]]:
        """The texts of a deed or rule, and the objects that they name. The actor's `move` is from and to."""
        texts: list[Prose]
        if event.kind is Kind.RULE:
            rule = self.world.rules[event.source]
            parameters, binding, texts = rule.parameters, rule.parameters.binding(event.choice), [rule.text]
        elif event.kind in (Kind.DEED, Kind.COUNTER):
            action, binding = self.world.choice(event.choice)
            parameters, texts = action.parameters, [action.text, action.outcomes[event.outcome].text]
        else:
            return [], set()
        mentions = self.wording.mentions(parameters, binding, event.actor, you)
        symbols = {
            name: binding[name] for name, type_ in parameters.types.items() if type_.sort is Sort.SYMBOL
        }
        way = self.wording.way(*move)
        # Whoever leaves is seen to take an exit, whether or not the author thought to name it.
        unsaid = way and event.actor != self.world.player and not any(WAY in text.forms for text in texts)
        for name in (name for name, symbol in symbols.items() if symbol == move[1]):
            there = mentions[name].name + (f" ({way})" if unsaid else "")
            mentions[name] = mentions[name]._replace(name=there, way=way)
        symbols["actor"] = event.actor
        mentioned = {symbols[name] for text in texts for name in text.placeholders if name in symbols}
        written = " ".join(piece for text in texts for piece in text.pieces)
        mentioned.update(each for each in self.world.vocabulary.things if self.wording.names[each] in written)
        return [told(text, mentions) for text in texts if text], mentioned

    def _came_up_empty(self, glimpse: Glimpse) -> bool:
        """A search or a question that could have told the player a secret, and didn't."""
        variables, player = self.world.vocabulary.variables, self.world.player
        secrets = (variables[change.variable] for change in glimpse.changes)
        learned = any(each.property.known == "secret" and each.owner != player for each in secrets)
        return not learned and _only_inquires(self.world.choice(glimpse.choice)[0], glimpse.outcome)


def _only_inquires(action: Action, outcome: int) -> bool:
    """It writes secrets into the actor's own mind, and moves nothing."""
    targets = [target for target, _ in core.writes_of(action.outcomes[outcome].real)]
    inquires = any(target.mind == core.ACTOR and target.property.known == "secret" for target in targets)
    return inquires and not any(target.property.name == "at" for target in targets)


def _prose(*texts: str) -> list[Line]:
    return [Line(Voice.PROSE, text) for text in texts if text]
