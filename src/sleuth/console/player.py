"""Commands in the story's own terms. Only a choice from the menu changes anything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sleuth.console import mistakes, telling
from sleuth.console.ink import Ink, button
from sleuth.console.meanings import Referents, options_meant
from sleuth.console.menu import Option, numbered, options_of
from sleuth.console.parser import parser_for
from sleuth.console.session import Session
from sleuth.console.words import FILLERS, LOOKING, PRONOUNS, rephrasings
from sleuth.story.commands import move_of
from sleuth.story.moments import Moment
from sleuth.story.narration import Line, Voice
from sleuth.story.observation import Presence
from sleuth.story.wording import listed


class Question(NamedTuple):
    """What the next line may answer: which of some options, which object to examine, or "did you mean"."""

    options: Sequence[Option] = ()
    objects: Sequence[int] = ()
    correction: str = ""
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
        now = self._now
        if self._looks(words):
            return True
        meanings = self._referents.resolved(now, words)
        if question.objects and (found := self._in_sight(meanings, question.objects)):
            return self._examine(found)
        meant = {
            each.number: each
            for each_way in meanings
            for each in options_meant(now, each_way, question.options)
        }
        if meant:
            return self._choose([meant[each] for each in sorted(meant)])
        examining = "examine" in (words[0], *(each[0] for each in rephrasings(words)))
        seen = [*dict(now.scene), now.player, now.place]
        if examining and (found := self._in_sight([each[1:] for each in meanings], seen)):
            return self._examine(found)
        if now.menu and (correction := mistakes.corrected(now, words, self._own_words)):
            self._question = Question(correction=correction, asked_at=now)
            self._session.say("Did you mean ", button(f"`{correction}`", correction), "?")
        elif examining and FILLERS.issuperset(words[1:]):
            self._question = Question(objects=seen, asked_at=now)
            self._session.say("Examine what?")
        elif examining and PRONOUNS.isdisjoint(meanings[0]):
            self._session.say("You see no such thing here.")
        else:
            self._session.say(
                *mistakes.objection(self._session.game.performance, now, meanings[0], self._own_words)
            )
        return False

    def _choose(self, options: list[Option]) -> bool:
        if len(options) > 1:
            self._question = Question(options, asked_at=self._now)
            self._session.say("Which do you mean?")
            self._session.add(numbered(options))
            return False
        self._referents.remember(self._now, options[0].objects)
        self._session.give(move_of(self._now.world, options[0].choice))
        return True

    def _looks(self, words: Sequence[str]) -> bool:
        """A bare `look` or `exits` is the world's only where the menu has a command of just that word."""
        now, narrator, options = self._now, self._now.viewpoint.narrator, options_of(self._now)
        sayings: dict[str, Callable[[], list[Ink]]] = {
            "look": self._scene,
            "exits": lambda: self._prose(narrator.exits(now.place)),
            "inventory": lambda: self._prose(narrator.inventory(now.scene)),
            "menu": lambda: numbered(options) or self._prose("You have no choices."),
        }
        ways = [words, *rephrasings(words)] if words[0] in ("l", "i", "inv", "look") else [words]
        asked = next((each[0] for each in ways if len(each) == 1 and each[0] in sayings), None)
        if asked is None or parser_for(now).exactly(words, options):
            return False
        self._session.add(sayings[asked]())
        return True

    def _in_sight(self, meanings: Sequence[Sequence[str]], among: Sequence[int]) -> list[int]:
        now = self._now
        if found := [each for words in meanings for each in parser_for(now).objects(words, among)]:
            return list(dict.fromkeys(found))
        noun = " ".join(each for each in meanings[0] if each not in FILLERS)
        dead = [each for each, presence in now.scene if presence is Presence.DEAD]
        return (
            dead if noun in ("body", "corpse") else [now.place] if noun in ("around", "here", "room") else []
        )

    def _examine(self, found: list[int]) -> bool:
        now, names = self._now, self._now.wording.names
        if len(found) > 1:
            self._question = Question(objects=found, asked_at=now)
            self._session.say(f"Which do you mean: {listed([names[each] for each in found], 'or')}?")
        elif found == [now.place]:
            self._session.add(self._scene())
        else:
            self._referents.remember(now, found)
            if found[0] in now.world.vocabulary.characters:
                self._session.subject = found[0]
            self._session.add(self._prose(now.viewpoint.narrator.examined(found[0], now.scene)))
        return len(found) == 1

    def _scene(self) -> list[Ink]:
        return telling.inked(self._now.viewpoint.narrator.scene(self._now.place, self._now.scene), self._now)

    def _prose(self, text: str) -> list[Ink]:
        return telling.inked([Line(Voice.PROSE, text)], self._now)
