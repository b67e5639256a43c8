"""Tell the player's observation as prose. The console and every export show these same lines."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sleuth.sim.events import Kind
from sleuth.story.learning import Learning
from sleuth.story.observation import Glimpse, Presence, Scene
from sleuth.story.wording import Wording, capitalised, listed, told
from sleuth.world import expressions as core
from sleuth.world.model import Action, Ending, World
from sleuth.world.properties import Sort
from sleuth.world.prose import Prose


class Voice(Enum):
    HEADING = auto()
    PROSE = auto()
    LEARNED = auto()
    ENDING = auto()
    # The console's own remarks, which are no part of the story.
    ASIDE = auto()


class Line(NamedTuple):
    voice: Voice
    text: str


_DEAD_END = Line(Voice.ENDING, "There is nothing more that you can do.")

_VERDICTS = {"win": "You win", "lose": "You lose", "draw": "The end"}


class Narrator:
    def __init__(self, world: World) -> None:
        self.world, self.wording = world, Wording(world)
        self._learning = Learning(self.wording)
        self._lines = cache(self._tell)

    def opening(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        world = self.world
        about = [
            world.description,
            f"You are {self.wording.names[world.player]}.",
            world.scenery.descriptions[world.player],
        ]
        introduction = _prose(about[0], " ".join(about[1:]).strip())
        return introduction + [line for glimpse in glimpses for line in self._lines(glimpse)]

    def turn(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        lines = [line for glimpse in glimpses for line in self._lines(glimpse)]
        if not any(glimpse.actor == self.world.player for glimpse in glimpses):
            return [*_prose("Nothing comes of it."), *lines]
        return lines or _prose("Time passes.")

    def closing(self, ending: Ending | None, *, has_choices: bool) -> list[Line]:
        """What is told on reaching an ending or a dead end."""
        if ending is None:
            return [] if has_choices else [_DEAD_END]
        return [*_prose(ending.text), Line(Voice.ENDING, f"{_VERDICTS[ending.outcome]}: {ending.name}")]

    def scene(self, place: int, scene: Scene) -> list[Line]:
        names, characters = self.wording.names, self.world.vocabulary.characters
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

    def inventory(self, scene: Scene) -> str:
        carried = [self.wording.names[each] for each, presence in scene if presence is Presence.CARRIED]
        return f"You are carrying {listed(carried) or 'nothing'}."

    def _tell(self, glimpse: Glimpse) -> list[Line]:
        lines, mentioned = self._authored(glimpse)
        if glimpse.scene is not None:
            lines += self.scene(glimpse.place, glimpse.scene)
        learned = [
            text for each in glimpse.changes if (text := self._learning.sentence(each, glimpse, mentioned))
        ]
        if glimpse.kind is Kind.DEED and glimpse.actor == self.world.player and self._came_up_empty(glimpse):
            learned.append("You learn nothing new.")
        return lines + [Line(Voice.LEARNED, text) for text in learned]

    def _authored(self, glimpse: Glimpse) -> tuple[list[Line], set[int]]:
        """The author's text for what was perceived, and the objects that it names."""
        texts: list[Prose]
        if glimpse.kind is Kind.FAILURE:
            attempt = self.wording.command(glimpse.choice, glimpse.actor)
            return _prose(f"You try “{attempt}”, but it can't be done."), set()
        if glimpse.kind is Kind.RULE:
            rule = self.world.rules[glimpse.source]
            parameters, binding, texts = rule.parameters, rule.parameters.binding(glimpse.choice), [rule.text]
        elif glimpse.kind in (Kind.DEED, Kind.COUNTER):
            action, binding = self.world.choice(glimpse.choice)
            parameters, texts = action.parameters, [action.text, action.outcomes[glimpse.outcome].text]
        else:
            return [], set()
        names = self.wording.arguments(parameters, binding, glimpse.actor)
        symbols = {
            name: binding[name] for name, type_ in parameters.types.items() if type_.sort is Sort.SYMBOL
        }
        symbols["actor"] = glimpse.actor
        mentioned = {symbols[name] for text in texts for name in text.placeholders if name in symbols}
        return _prose(*(told(text, names) for text in texts)), mentioned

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
