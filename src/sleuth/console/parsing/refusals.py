"""Why a command can't be given. It rests only on the map and on the player's own mind and menu."""

from collections.abc import Sequence

from sleuth.console.menu import destinations_of
from sleuth.console.parsing.names import verbs_of
from sleuth.console.parsing.parser import Parser
from sleuth.console.parsing.words import words_of
from sleuth.story.grammar import capitalised
from sleuth.story.maps import directions_to
from sleuth.story.performance import Performance
from sleuth.story.reasons import Deliberation
from sleuth.story.sayings import Said
from sleuth.story.scenes import Presence
from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.model import Action, Binding
from sleuth.world.properties import NONE, Variable

_NOT_NOW = "You can't do that just now."
_DONE = "That has been done already."
_ABSENT = " is not here."


class Refusal:
    def __init__(self, performance: Performance, parser: Parser) -> None:
        moment = self._moment = parser.moment
        self._parser, self._probe = parser, performance.probe
        self._deliberation = Deliberation(performance, moment.layout, moment.state, moment.player)
        self._known, self._names = parser.names.known, moment.wording.names

    def of_going(self, place: int) -> str:
        world, name = self._moment.world, self._names[place]
        if (way := directions_to(world, self._moment.place, place)) is None:
            return f"No way leads from here to {name}."
        if len(way) != 1:
            return f"The way to {name} is {', then '.join(way)}." if way else "You are already there."
        reasons = (
            self.of_action(action, {each.name: place})
            for action in self._parser.actions
            for each in destinations_of(world, action)
            if isinstance(each, core.Param)
        )
        return next((each for each in reasons if each != _NOT_NOW), f"You can't go to {name} just now.")

    def of_words(self, words: Sequence[str]) -> str | None:
        """None if the verb is none of the player's."""
        tries = [
            (action, self._parser.names.arguments(rest, action))
            for verb, *rest in self._parser.readings(words)
            for action in self._parser.actions
            if verb in verbs_of(action)
        ]
        if understood := [(action, given) for action, given in tries if not isinstance(given, str)]:
            plainest = [each for each in understood if words_of(each[0].command.pieces[0])[:1] == [words[0]]]
            reasons = [self.of_action(action, given) for action, given in plainest or understood]
            # Where several actions may be meant, the reason for one could mislead about another.
            telling = (each for each in reasons if each == _DONE or each.endswith(_ABSENT))
            return reasons[0] if len(set(reasons)) == 1 else next(telling, _NOT_NOW)
        # A word that only a rephrasing brought in, as `down` for `drop`, shows that the verb is not this one.
        if (word := next((str(each) for _, each in tries if each in words), None)) is None:
            return None
        if "about" in words[: words.index(word) if word in words else 0]:
            return "That line of talk leads nowhere just now."
        if (
            word.isdecimal()
            or word in ("all", "everything")
            or self._parser.names.objects([word], self._known)
        ):
            return "You can't put it quite like that."
        return f"There is no “{word}” here for you to do that with."

    def of_action(self, action: Action, given: Binding) -> str:
        """The first condition that seems false, told through the belief that makes it so."""
        moment = self._moment
        if (choice := self._deliberation.nearest(action, given)) is None:
            return _NOT_NOW
        bound = {**moment.world.choice(choice)[1], "actor": moment.player}
        for query in self._deliberation.when(action).queries(in_mind=True):
            if self._probe.holds(query.value.truth, moment.state, bound):
                continue
            guessed = {value for name, value in bound.items() if name not in (*given, "actor")}
            if query.excuse:
                return self._excused(query.excuse, bound, guessed)
            if not query.terms:
                return "You can't do that to yourself." if moment.player in given.values() else _NOT_NOW
            terms = (self._probe.query(each.text, action.parameters, in_mind=True) for each in query.terms)
            found = (self._probe.variable(each, moment.state, bound) for each in terms)
            variables = [moment.world.vocabulary.variables[each] for each in found if each is not None]
            return self._because(action, variables, guessed)
        return "You can't put it quite like that."

    def _excused(self, excuse: core.Say, bound: Binding, guessed: set[int]) -> str:
        """The author's words, unless they would name something that the player didn't."""
        moment, reader = self._moment, self._probe.reader(self._moment.state)
        said = Said(excuse, tuple(int(reader.value(each, bound)) for each in excuse.terms), moment.turn)
        words, mentioned = moment.wording.said(said, moment.player)
        return words if words and mentioned <= {*self._known} - (guessed - {moment.player}) else _NOT_NOW

    def _because(self, action: Action, variables: list[Variable], guessed: set[int]) -> str:
        """`guessed` are the parameters that the player left out, and that a refusal mustn't suggest."""
        moment, vocabulary = self._moment, self._moment.world.vocabulary
        own_place = Variable(vocabulary.at, moment.player, NONE)
        if not (others := [each for each in variables if each != own_place]):
            return "You can't do that here." if variables else _NOT_NOW
        held, owner, key = variable = others[0]
        value = moment.mind(moment.player)[held.of(owner, key)]
        if owner in guessed or owner not in {*self._known, vocabulary.world} or held is vocabulary.clock:
            missing = held.name == "at" and owner in guessed and own_place in variables
            return (
                f"There is {'nobody' if held is vocabulary.at else 'nothing'} here for that."
                if missing
                else _NOT_NOW
            )
        if held.name == "at":
            return self._whereabouts(owner, value, here=own_place in variables)
        if value != held.default and held in walking.written(action.outcomes[0].real):
            return _DONE
        if held.known == "secret" and owner != moment.player and value == held.default:
            return "You have no grounds for that."
        if owner == moment.player and held.per and value == held.default:
            return "It is too soon for that."
        claim = moment.viewpoint.narrator.learning.claim(variable, value) if not held.per else ""
        return f"You can't do that while {claim}." if claim else _NOT_NOW

    def _whereabouts(self, owner: int, believed: int, *, here: bool) -> str:
        name, presence = self._names[owner], self._moment.scene.objects.get(owner)
        if presence is Presence.CARRIED:
            return f"You already have {name}."
        if here:
            return _NOT_NOW if presence else capitalised(name) + _ABSENT
        if believed in self._moment.world.vocabulary.things:
            return f"You believe that {name} is in {self._names[believed]}."
        return f"You don't have {name}." if owner in self._moment.world.vocabulary.things else _NOT_NOW
