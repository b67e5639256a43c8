"""Commands in the story's own terms. Only a choice from the menu changes anything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sleuth.console import telling
from sleuth.console.ink import Ink, button
from sleuth.console.menu import Option, numbered
from sleuth.console.parsing import mistakes
from sleuth.console.parsing.parser import Parser
from sleuth.console.parsing.referents import Referents
from sleuth.console.parsing.words import (
    FILLERS,
    HERE,
    LOOKING,
    PREPOSITIONS,
    PRONOUNS,
    is_examining,
    rephrasings,
    words_of,
)
from sleuth.console.session import Session
from sleuth.story.commands import move_of
from sleuth.story.lines import Line, Voice
from sleuth.story.moments import Moment
from sleuth.story.scenes import Presence
from sleuth.story.wording import listed


class Question(NamedTuple):
    """What the next line may answer: which of some options, which object to examine, or "did you mean"."""

    options: Sequence[Option] = ()
    objects: Sequence[int] = ()
    suggestion: str = ""
    asked_at: Moment | None = None


class Player:
    """`own_words` are the console's other commands, which a typo may have been meant for."""

    def __init__(self, session: Session, own_words: Sequence[str]) -> None:
        self._session, self._own_words, self._referents = session, [*LOOKING, *own_words], Referents()
        self._question = Question()

    @property
    def _now(self) -> Moment:
        return self._session.game.now

    def take_question(self) -> Question:
        """A question can be answered only by the very next command."""
        question, self._question = self._question, Question()
        return question if question.asked_at is self._now else Question()

    def obey(self, words: Sequence[str], question: Question) -> bool:
        """Whether the command was understood and carried out."""
        parser = self._session.parser
        if self._looks(parser, words):
            return True
        meanings = self._referents.resolved(parser, words)
        if question.objects and (found := self._in_sight(parser, meanings, question.objects)):
            return self._examine(found)
        meant = {
            option.number: option for each in meanings for option in parser.meant(each, question.options)
        }
        if meant:
            return self._choose(parser, meanings[0], [meant[each] for each in sorted(meant)], question)
        seen = [*self._now.scene.objects, self._now.player, self._now.place]
        if is_examining(words) and (found := self._in_sight(parser, [each[1:] for each in meanings], seen)):
            return self._examine(found)
        if parser.options and (correction := mistakes.corrected(parser, words, self._own_words)):
            self._suggest("Did", correction, correction)
        elif is_examining(words) and FILLERS.issuperset(words[1:]):
            self._question = Question(objects=seen, asked_at=self._now)
            self._session.say("Examine what?")
        elif is_examining(words) and PRONOUNS.isdisjoint(meanings[0]):
            self._session.say(
                "You notice nothing more about that."
                if self._is_scenery(words[-1], seen)
                else "You see no such thing here."
            )
        else:
            self._session.say(
                *mistakes.objection(self._session.game.performance, parser, meanings[0], self._own_words)
            )
        return False

    def _choose(self, parser: Parser, words: Sequence[str], options: list[Option], asked: Question) -> bool:
        option = options[0]
        if len(options) > 1:
            self._question = Question(options, asked_at=self._now)
            self._session.say("Which do you mean?")
            self._session.add(numbered(options))
        elif asked.options and option not in asked.options and words[0].isdecimal():
            self._suggest("That is not one of them. Do", option.command, option.typed)
        elif option not in asked.options and parser.leaves_unsaid(words, option):
            self._suggest("Do", option.command, option.typed)
        else:
            self._referents.remember(self._now.world, option.objects)
            self._session.give(move_of(self._now.world, option.choice))
            return True
        return False

    def _suggest(self, lead: str, shown: str, command: str) -> None:
        self._question = Question(suggestion=command, asked_at=self._now)
        self._session.say(f"{lead} you mean ", button(f"`{shown}`", command), "?")

    def _looks(self, parser: Parser, words: Sequence[str]) -> bool:
        """A bare `look` or `exits` is the world's only where the menu has a command of just that word."""
        now, narrator = self._now, self._now.viewpoint.narrator
        sayings: dict[str, Callable[[], list[Ink]]] = {
            "look": self._scene,
            "exits": lambda: self._prose(narrator.exits(now.place)),
            "inventory": lambda: self._prose(narrator.inventory(now.scene)),
            "menu": lambda: numbered(parser.options) or self._prose("You have no choices."),
        }
        ways = [words, *rephrasings(words)] if words[0] in ("l", "i", "inv", "look") else [words]
        asked = next((each[0] for each in ways if len(each) == 1 and each[0] in sayings), None)
        if asked is None or parser.exactly(words):
            return False
        self._session.add(sayings[asked]())
        return True

    def _in_sight(self, parser: Parser, meanings: Sequence[Sequence[str]], among: Sequence[int]) -> list[int]:
        nouns = [[each for each in words if each not in PREPOSITIONS] for words in meanings]
        if found := [each for words in [*meanings, *nouns] for each in parser.names.objects(words, among)]:
            return list(dict.fromkeys(found))
        noun = " ".join(each for each in nouns[0] if each not in FILLERS)
        if noun in ("body", "corpse"):
            return [each for each, presence in self._now.scene.present if presence is Presence.DEAD]
        return [self._now.place] if noun in HERE else []

    def _is_scenery(self, noun: str, seen: Sequence[int]) -> bool:
        """It is no object, but a description or the menu speaks of it."""
        texts = [self._now.description(each) for each in seen if each]
        texts += map(self._now.wording.figure, self._now.scene.figures)
        shown = words_of(" ".join([*texts, *(each.command for each in self._session.parser.options)]))
        return noun in shown or f"{noun}s" in shown

    def _examine(self, found: list[int]) -> bool:
        now, names = self._now, self._now.wording.names
        if len(found) > 1:
            self._question = Question(objects=found, asked_at=now)
            self._session.say(f"Which do you mean: {listed([names[each] for each in found], 'or')}?")
        elif found == [now.place]:
            self._session.add(self._scene())
        else:
            self._referents.remember(now.world, found)
            if found[0] in now.world.vocabulary.characters:
                self._session.subject = found[0]
            description = now.viewpoint.observer.described(found[0], now.state)
            noted = [each.text for each in now.notebook.entries if each.is_clue and each.source == found[0]]
            self._session.add(
                self._prose(now.viewpoint.narrator.examined(found[0], description, now.scene, noted))
            )
        return len(found) == 1

    def _scene(self) -> list[Ink]:
        return telling.inked(self._now.viewpoint.narrator.scene(self._now.place, self._now.scene), self._now)

    def _prose(self, text: str) -> list[Ink]:
        return telling.inked([Line(Voice.PROSE, text)], self._now)
