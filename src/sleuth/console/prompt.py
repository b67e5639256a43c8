"""Answer what the player types. Only a choice from the menu changes the story."""

import difflib
from collections.abc import Callable, Sequence

from sleuth.console import reports
from sleuth.console.menu import Option, options_of
from sleuth.console.parser import Parser, verbs_of, words_of
from sleuth.story.game import Game
from sleuth.story.narration import Line, Voice
from sleuth.story.observation import Presence
from sleuth.story.wording import capitalised, listed

_SYNONYMS = {"l": "look", "x": "examine", "i": "inventory", "z": "wait", "get": "take", "enter": "go"}
# No world's command may take these away.
_OURS = {"help", "undo", "restart", "quit"}


class Prompt:
    """`subject` is the character whom the panes show. `finished` is set by `quit`."""

    def __init__(self, game: Game) -> None:
        self.game, self.subject, self.finished = game, game.world.player, False
        self._parser, self._names = Parser(game.narrator.wording), game.world.scenery.names
        # The options of a question that the next line may answer.
        self._undecided: list[Option] = []
        self._free: dict[str, Callable[[], list[Line]]] = {
            "look": self._look,
            "exits": lambda: [Line(Voice.PROSE, game.narrator.exits(game.place))],
            "inventory": lambda: [Line(Voice.PROSE, game.narrator.inventory(game.scene))],
            "menu": lambda: _aside(numbered(options_of(game)) or "You have no choices."),
            "help": lambda: _aside(reports.help_text()),
            "undo": self._undo,
            "restart": self._restart,
            "quit": self._quit,
        }

    def answer(self, typed: str) -> list[Line]:
        """May plan, and so take a while. If the planner fails, the game is as it was."""
        words, options = words_of(typed), options_of(self.game)
        undecided, self._undecided = self._undecided, []
        if typed.strip() == "?":
            words = ["help"]
        if not words:
            return _aside("Type a command or a number from the menu, or `help`.")
        if typed.lstrip().startswith("@"):
            return self._inspect(words[0], words[1:])
        if len(words) == 1 and words[0].lstrip("-").isdecimal():
            picked = [each for each in options if str(each.number) == words[0].lstrip("0")]
            return (
                self._choose(picked) if picked else self._refuse(f"The menu runs from 1 to {len(options)}.")
            )
        if " ".join(words) in _OURS:
            return self._free[words[0]]()
        verb, rest = _SYNONYMS.get(words[0], words[0]), words[1:]
        # A bare `look` is the world's only where the world has a command of just that word.
        if verb in self._free and not rest and not any(words_of(each.command) == words for each in options):
            return self._free[verb]()
        direction = self._parser.direction(words, options)
        if leading := [each for each in options if direction in each.directions]:
            named = self._parser.matching(words[:1], leading) if rest else []
            plainest = min(len(each.binding) for each in named or leading)
            return self._choose([each for each in named or leading if len(each.binding) == plainest])
        matching = self._parser.matching(words, options) or self._parser.matching([verb, *rest], options)
        if not matching and undecided:
            matching = self._parser.matching([*verbs_of(undecided[0].action)[:1], *words], undecided)
        if not matching and direction:
            matching = self._parser.matching(["go", *words_of(direction)], options)
        if matching:
            return self._choose(matching)
        if verb in ("look", "examine"):
            return self._examine(rest)
        if not direction:
            return self._refuse(self._why_not(verb, rest, options))
        there = self.game.world.scenery.exits.get(self.game.place, {}).get(direction)
        return self._refuse(self._way_to(there) if there else "You can't go that way.")

    def _choose(self, options: list[Option]) -> list[Line]:
        if len(options) > 1:
            self._undecided = options
            return _aside(f"Which do you mean?\n{numbered(options)}")
        return list(self.game.play(options[0].choice).lines)

    def _refuse(self, reason: str) -> list[Line]:
        return _aside(
            reason if self.game.now.menu else "The story is over. You can `undo`, `restart` or `quit`."
        )

    def _why_not(self, verb: str, rest: Sequence[str], options: list[Option]) -> str:
        """Rests only on the menu and the map, so it gives nothing away."""
        world = self.game.world
        role = self.game.truth()[world.vocabulary.role.of(world.player)]
        verbs = [each for action in world.actions if action.open_to(role) for each in verbs_of(action)]
        alike = [each for each in options if verb in verbs_of(each.action)]
        going = verb == "go" or any(each.directions for each in alike)
        if going and len(places := self._parser.objects(rest, world.vocabulary.places)) == 1:
            return self._way_to(places[0])
        absent = set(world.vocabulary.characters) - {world.player, *dict(self.game.scene)}
        if verb in verbs and len(named := self._parser.objects(rest, absent)) == 1:
            return f"{capitalised(self._names[named[0]])} is not here."
        if alike:
            commands = [f"`{each.command}`" for each in alike[:5]]
            return f"You can't do that just now. Try {listed(commands, 'or')}."
        if verb in verbs:
            return "You can't do that just now."
        ways = world.scenery.exits.get(self.game.place, {})
        near = difflib.get_close_matches(verb, [*verbs, *self._free, "examine", *ways], n=1, cutoff=0.76)
        if near == [verb]:
            return f"`{verb}` stands alone, with nothing after it."
        return f"`{verb}` is not a command here. " + (f"Did you mean `{near[0]}`?" if near else "Try `help`.")

    def _way_to(self, place: int) -> str:
        from sleuth.story.maps import directions_to  # networkx is slow to import

        way, name = directions_to(self.game.world, self.game.place, place), self._names[place]
        if way is None:
            return f"No way leads from here to {name}."
        if len(way) > 1:
            return f"The way to {name} is {', then '.join(way)}."
        return f"You can't go to {name} just now." if way else "You are already there."

    def _look(self) -> list[Line]:
        return self.game.narrator.scene(self.game.place, self.game.scene)

    def _examine(self, words: Sequence[str]) -> list[Line]:
        game, scene = self.game, dict(self.game.scene)
        found = self._parser.objects(words, [*scene, game.world.player, game.place])
        if found == [game.place] or words in (["around"], ["here"], ["room"]):
            return self._look()
        if len(found) != 1:
            which = f"Which do you mean: {listed([self._names[each] for each in found], 'or')}?"
            return _aside(which if found else "You see no such thing here." if words else "Examine what?")
        name = self._names[found[0]]
        description = game.world.scenery.descriptions[found[0]] or f"You see nothing special about {name}."
        dead = f" {capitalised(name)} is dead." if scene.get(found[0]) is Presence.DEAD else ""
        return [Line(Voice.PROSE, description + dead)]

    def _inspect(self, pane: str, who: Sequence[str]) -> list[Line]:
        characters = self.game.world.vocabulary.characters
        if pane not in ("beliefs", "emotions", "violations"):
            return _aside("The author's commands are `@beliefs WHO`, `@emotions WHO` and `@violations`.")
        if who:
            if len(found := self._parser.objects(who, characters)) != 1:
                return _aside(
                    f"Name one of {listed([self._names[each] for each in found or characters], 'or')}."
                )
            self.subject = found[0]
        if pane == "violations":
            return _aside(reports.violations(self.game))
        return _aside((reports.beliefs if pane == "beliefs" else reports.emotions)(self.game, self.subject))

    def _undo(self) -> list[Line]:
        if (moves := len(self.game.moments) - 1) == 0:
            return _aside("There is nothing to undo.")
        self.game.rewind(moves - 1)
        return [*_aside("The last turn is undone."), *self._look()]

    def _restart(self) -> list[Line]:
        self.game.rewind(0)
        return [*_aside("The story starts again."), *self.game.now.lines]

    def _quit(self) -> list[Line]:
        self.finished = True
        return []


def numbered(options: Sequence[Option]) -> str:
    return "\n".join(f"{each.number:>3}. {each.label}" for each in options)


def _aside(text: str) -> list[Line]:
    return [Line(Voice.ASIDE, text)]
