"""Which of the player's choices some words mean at one moment."""

from collections.abc import Sequence
from functools import lru_cache

from sleuth.console.knowledge import acquaintance
from sleuth.console.menu import Option, options_of
from sleuth.console.parsing.names import Names, verbs_of
from sleuth.console.parsing.words import COMPASS, FILLERS, HERE, rephrasings, words_of
from sleuth.story.moments import Moment
from sleuth.story.scenes import Presence
from sleuth.world.properties import NONE

_SHORTEST_VERB = 3
_SHORT = {full: letters for letters, full in COMPASS.items()}


@lru_cache(maxsize=4)
def parser_for(moment: Moment, *, blind: bool = False) -> "Parser":
    """For the player, who can name only what its character has heard of."""
    return Parser(moment, moment.player, Names(moment.wording, acquaintance(moment), ids=not blind))


def authors_parser(moment: Moment, actor: int) -> "Parser":
    """For any character's commands, with everything in the world to name."""
    return Parser(moment, actor, Names(moment.wording, range(1, moment.world.vocabulary.world), ids=True))


class Parser:
    """No other role's verbs sway it."""

    def __init__(self, moment: Moment, actor: int, names: Names) -> None:
        self.moment, self.names, self.options = moment, names, options_of(moment)
        self.actions = [each for each in moment.world.actions if each.open_to(moment.role(actor))]
        self.verbs = list(dict.fromkeys(verb for each in self.actions for verb in verbs_of(each)))
        self._main_verbs = {verb for each in self.actions for verb in verbs_of(each, aliases=False)}
        self.exits = moment.world.scenery.exits.get(moment.place, {})

    def meant(self, words: Sequence[str], asked: Sequence[Option] = ()) -> list[Option]:
        """`asked` are the options of a question that the words may answer."""
        if len(words) == 1 and words[0].isdecimal():
            return [each for each in self.options if str(each.number) == words[0].lstrip("0")]
        if exact := self.exactly(words):
            return exact
        if direction := self.direction(words):
            # `go s` must never be taken for the start of `go study`.
            staying = [each for each in self.options if not each.directions]
            return self._leading(words, [direction]) or self._best(
                [*self.readings(words), ["go", *words_of(direction)]], staying
            )
        for said in (words, self._trimmed(words)):
            if found := self._best(self.readings(said), self.options):
                return found
        if answers := self._best(
            [[verb, *words] for each in asked for verb in verbs_of(each.action)[:1]], asked
        ):
            return answers
        places = self.places(words)
        return self._leading(words, [way for way, there in self.exits.items() if there in places])

    def exactly(self, words: Sequence[str]) -> list[Option]:
        return [each for each in self.options if words in (words_of(each.command), words_of(each.label))]

    def readings(self, words: Sequence[str]) -> list[list[str]]:
        """The words as typed if their verb is the world's, or else with each verb that may be meant."""
        if words[0] in self._main_verbs:
            return [list(words)]
        if synonyms := [list(each) for each in (words, *rephrasings(words)) if each[0] in self.verbs]:
            return synonyms
        begun = [each for each in self.verbs if each.startswith(words[0]) and len(words[0]) >= _SHORTEST_VERB]
        return [[each, *words[1:]] for each in begun]

    def direction(self, words: Sequence[str]) -> str | None:
        """The direction in `north`, `n` or `go north`, as the world spells it if it has such an exit."""
        known = {
            "".join(words_of(way)): way for exits in self.moment.world.scenery.exits.values() for way in exits
        }
        known |= {"".join(words_of(way)): way for way in self.exits}
        rest = words[1:] if words[1:] and self._is_going(words) else words
        for typed in ("".join(rest), "".join(each for each in rest if each not in FILLERS)):
            spellings = (
                known[each] for each in (typed, COMPASS.get(typed), _SHORT.get(typed)) if each in known
            )
            if found := next(spellings, COMPASS.get(_SHORT.get(typed, typed))):
                return found
        return None

    def places(self, words: Sequence[str]) -> list[int]:
        """Where `go to the cellar`, `go down to the cellar` or `go back` would lead."""
        if not (words[1:] and self._is_going(words)):
            return []
        if words[1:] == ["back"]:
            here = self.moment.place
            return [next((each.place for each in self.moment.past() if each.place not in (here, NONE)), here)]
        everywhere = self.moment.world.vocabulary.places
        if found := self.names.objects(words[1:], everywhere):
            return [each for each in found if each in self.exits.values()] or found
        there = self.exits.get(self.direction(words[:2]) or "")
        return self.names.objects(words[2:], [there]) if there else []

    def leaves_unsaid(self, words: Sequence[str], option: Option) -> bool:
        """The words don't name one of its objects, and might as well have meant another that is in sight."""
        if words[0].isdecimal() or option.directions:
            return False
        in_sight = {each for each, presence in self.moment.scene.present if presence is Presence.HERE}
        return any(
            in_sight.intersection(type_.values) - set(option.objects)
            and not any(self.names.objects([word], [option.binding[name]]) for word in words)
            for name, type_ in option.action.parameters.types.items()
            if type_.optional and option.binding[name] in in_sight
        )

    def _best(self, readings: Sequence[Sequence[str]], options: Sequence[Option]) -> list[Option]:
        """The options that fit best: the verb, then any of the other words, whole or begun."""
        fits = {
            option.number: fit
            for verb, *rest in readings
            for option in options
            if verb in verbs_of(option.action)
            and (fit := self.names.fit(rest, option.action, option.binding))
        }
        return [each for each in options if each.number in fits and fits[each.number] == max(fits.values())]

    def _leading(self, words: Sequence[str], ways: Sequence[str]) -> list[Option]:
        """The plainest ways to take some exits, with the verb that was typed if any has it."""
        leading = [each for each in self.options if set(ways) & set(each.directions)]
        named = (self._best(self.readings(words[:1]), leading) if words[1:] else []) or leading
        return [each for each in named if len(each.binding) == min(len(other.binding) for other in named)]

    def _trimmed(self, words: Sequence[str]) -> Sequence[str]:
        """Less what goes without saying: this place, as in `search the room`, or `with` a thing held."""
        carried = [each for each, presence in self.moment.scene.present if presence is Presence.CARRIED]
        for cut in range(1, len(words)):
            tail = [
                each for each in words[cut:] if each not in FILLERS and each not in ("in", "from", "this")
            ]
            is_here = " ".join(tail) in HERE or (
                self.names.objects(tail, [self.moment.place]) and not self._is_going(words)
            )
            if is_here or (words[cut] == "with" and self.names.objects(tail, carried)):
                return words[:cut] if not self._is_going(words) else words
        return words

    def _is_going(self, words: Sequence[str]) -> bool:
        if words[0] == "go" or any(
            words[0] in verbs_of(each.action) for each in self.options if each.directions
        ):
            return True
        return words[0] not in self.verbs and any(each[0] == "go" for each in rephrasings(words))
