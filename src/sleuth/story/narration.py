"""Tell the player's observation as prose. The console and every export show these same lines."""

from collections.abc import Sequence
from functools import cache

from sleuth.sim.events import Kind
from sleuth.story.grammar import capitalised
from sleuth.story.learning import Learning
from sleuth.story.lines import Line, Voice, prose
from sleuth.story.observation import Glimpse
from sleuth.story.sayings import Said
from sleuth.story.scenes import Presence, Scene
from sleuth.story.wording import Wording, listed
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.model import Action, Ending, World
from sleuth.world.properties import NONE

_DEAD_END = Line(Voice.ENDING, "There is nothing more that you can do.")

_VERDICTS = {"win": "You win", "lose": "You lose", "draw": "The end"}


class Narrator:
    def __init__(self, world: World) -> None:
        self.world, self.wording = world, Wording(world)
        self._you = world.player if world.second_person else NONE
        self.learning = Learning(self.wording, self._you)
        self._lines = cache(self._tell)

    def opening(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        return prose(self.world.description) + self.tell(glimpses)

    def introduction(self, description: Said) -> list[Line]:
        return prose(
            f"You are {self.world.scenery.names[self.world.player]}. {self.words(description)}".strip()
        )

    def tell(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        return [line for glimpse in glimpses for line in self._lines(glimpse)]

    def turn(self, glimpses: Sequence[Glimpse]) -> list[Line]:
        lines = self.tell(glimpses)
        if not any(glimpse.actor == self.world.player for glimpse in glimpses):
            return [_stock("Nothing comes of it."), *lines]
        return lines or [_stock("Time passes.")]

    def closing(self, ending: Ending | None, *, has_choices: bool) -> list[Line]:
        """The last word, on reaching an ending or a dead end."""
        if ending is None:
            return [] if has_choices else [_DEAD_END]
        return [Line(Voice.ENDING, f"{_VERDICTS[ending.outcome]}: {ending.name}")]

    def words(self, said: Said, here: int = NONE) -> str:
        return self.wording.said(said, self._you, here).text

    def scene(self, place: int, scene: Scene) -> list[Line]:
        names, characters = self.world.scenery.names, self.world.vocabulary.characters
        here = [each for each, presence in scene.present if presence is Presence.HERE]
        living = [names[each] for each in here if each in characters] + list(
            map(self.wording.figure, scene.figures)
        )
        things = [names[each] for each in here if each not in characters and each not in dict(scene.holders)]
        dead = [names[each] for each, presence in scene.present if presence is Presence.DEAD]
        sentences = [
            living and f"{capitalised(listed(living))} {'are' if len(living) > 1 else 'is'} here.",
            dead and f"{capitalised(listed(dead))} {'lie' if len(dead) > 1 else 'lies'} here, dead.",
            things and f"You see {listed(things)}.",
            *(self._holdings(each, scene) for each in sorted({holder for _, holder in scene.holders})),
            Presence.CARRIED in scene.objects.values() and self.inventory(scene),
            *filter(None, map(self.words, scene.remarks)),
        ]
        heading = Line(Voice.HEADING, self.wording.heading(place))
        description = self.words(scene.description, place) if scene.description else ""
        present = " ".join(each for each in sentences if isinstance(each, str))
        return [heading, *prose(description, present, self.exits(place))]

    def exits(self, place: int) -> str:
        exits = self.world.scenery.exits.get(place, {})
        ways = ", ".join(f"{direction} to {self.wording.names[there]}" for direction, there in exits.items())
        return f"Exits: {ways}." if ways else "There is no way out."

    def examined(self, symbol: int, description: Said, scene: Scene, noted: Sequence[str]) -> str:
        """`noted` is what studying it has shown."""
        sentences = [self.words(description), *noted, self._holdings(symbol, scene)]
        if scene.objects.get(symbol) is Presence.DEAD:
            they = self.wording.pronouns(symbol).they
            sentences.append(f"{capitalised(they)} {'are' if they == 'they' else 'is'} dead.")
        name = "yourself" if symbol == self.world.player else self.wording.names[symbol]
        return " ".join(filter(None, sentences)) or f"You see nothing special about {name}."

    def inventory(self, scene: Scene) -> str:
        carried = [
            self.world.scenery.names[each] for each, presence in scene.present if presence is Presence.CARRIED
        ]
        return f"You are carrying {listed(carried) or 'nothing'}."

    def _holdings(self, holder: int, scene: Scene) -> str:
        name, held = (
            self.wording.names[holder],
            listed([self.world.scenery.names[each] for each, on in scene.holders if on == holder]),
        )
        if not held:
            return ""
        return (
            f"{capitalised(name)} has {held}."
            if holder in self.world.vocabulary.characters
            else f"In {name} you see {held}."
        )

    def _tell(self, glimpse: Glimpse) -> list[Line]:
        lines, mentioned = self._perceived(glimpse)
        if glimpse.scene is not None:
            lines += self.scene(glimpse.place, glimpse.scene)
        lines += [
            Line(Voice.LEARNED, f"{capitalised(self.wording.figure(each))} appears.")
            for each in glimpse.figures
        ]
        remarked = " ".join(map(self.words, glimpse.scene.remarks)) if glimpse.scene else ""
        lines += [each for each in self.learning.lines(glimpse, mentioned) if each.text not in remarked]
        if glimpse.kind is Kind.DEED and glimpse.actor == self.world.player and self._came_up_empty(glimpse):
            lines.append(_stock("You learn nothing new.", Voice.LEARNED))
        return lines

    def _perceived(self, glimpse: Glimpse) -> tuple[list[Line], set[int]]:
        """The author's text for what was perceived, and the objects that it names."""
        if glimpse.kind is Kind.START:
            return self.introduction(glimpse.said[0]), set()
        if glimpse.kind is Kind.FAILURE and not glimpse.said:
            return [_stock(f"You try to {self.wording.attempt(glimpse.choice)}, but can't.")], set()
        moved = self.world.vocabulary.at.variable(glimpse.actor)
        here, went = next(
            ((each.old, each.new) for each in glimpse.changes if each.variable == moved),
            (glimpse.place, NONE),
        )
        went = went if glimpse.actor != self.world.player else NONE
        told = [self.wording.said(each, self._you, here, went) for each in glimpse.said if not each.say.note]
        return prose(*(each.text for each in told)), {symbol for each in told for symbol in each.mentioned}

    def _came_up_empty(self, glimpse: Glimpse) -> bool:
        """A search or a question that could have told the player a secret, and didn't."""
        variables, player = self.world.vocabulary.variables, self.world.player
        secrets = (variables[change.variable] for change in glimpse.changes)
        learned = any(each.property.known == "secret" and each.owner != player for each in secrets)
        return not learned and _only_inquires(self.world.choice(glimpse.choice)[0], glimpse.outcome)


def _only_inquires(action: Action, number: int) -> bool:
    """It writes secrets into the actor's own mind, moves nothing, and has no `say` of its own."""
    outcome = action.outcomes[number]
    targets = [target for target, _ in walking.writes_of(outcome.real)]
    inquires = any(
        each.mind == core.ACTOR and each.property.known == "secret" and not each.property.untold
        for each in targets
    )
    return inquires and not outcome.spoken and not any(target.property.name == "at" for target in targets)


def _stock(text: str, voice: Voice = Voice.PROSE) -> Line:
    return Line(voice, text, is_stock=True)
