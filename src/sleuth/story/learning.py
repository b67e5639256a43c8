"""A sentence for each change to the player's mind, where the author's text leaves it untold."""

import re
from collections import defaultdict
from collections.abc import Collection

from sleuth.sim.events import Kind
from sleuth.story.grammar import Mention, capitalised, told
from sleuth.story.lines import Line, Voice
from sleuth.story.observation import Change, Glimpse
from sleuth.story.sayings import facts_in
from sleuth.story.wording import Wording, listed
from sleuth.world.expressions import Const
from sleuth.world.properties import NONE, Sort, Variable
from sleuth.world.walking import writes_of

_FROM = {"up": "above", "down": "below", "in": "inside", "out": "outside"}
_COMPASS = re.compile(r"(north|south)?[- ]?(east|west)?")


class Learning:
    """`you` is the character whom the author's text calls so, if any."""

    def __init__(self, wording: Wording, you: int) -> None:
        self._wording, self._names, self._you = wording, wording.names, you
        self._vocabulary, self._player = wording.world.vocabulary, wording.world.player
        facts = (fact for fact, _ in writes_of(wording.world.scenery.common_knowledge))
        self._common = {
            each.property.variable(each.owner.value, each.key.value)
            for each in facts
            if isinstance(each.owner, Const) and isinstance(each.key, Const)
        }
        roles = self._vocabulary.role
        self._starting_roles = [
            wording.world.scenery.starting_values[roles.of(each)] for each in roles.owners
        ]

    def lines(self, glimpse: Glimpse, mentioned: Collection[int]) -> list[Line]:
        """Those who come or go together share a sentence. What a quip asserts has been told in its words."""
        asserted = {each.variable for said in glimpse.said for each in facts_in(said)}
        asserted |= {
            each.variable
            for each in glimpse.changes
            if glimpse.kind is Kind.START and self._goes_without_saying(each)
        }
        together: dict[tuple[int, ...], list[Change]] = defaultdict(list)
        for change in glimpse.changes:
            if change.variable not in asserted and self._line([change], glimpse, mentioned).text:
                moves = self._vocabulary.variables[change.variable].property is self._vocabulary.at
                walks = moves and change.new != NONE and glimpse.place in (change.old, change.new)
                together[(change.new, change.came_from) if walks else (change.variable,)].append(change)
        return [self._line(each, glimpse, mentioned) for each in together.values()]

    def _goes_without_saying(self, change: Change) -> bool:
        """It is common knowledge, and the cast had no hand in it."""
        scenery = self._wording.world.scenery
        return change.variable in self._common and change.new == scenery.starting_values[change.variable]

    def _line(self, changes: list[Change], glimpse: Glimpse, mentioned: Collection[int]) -> Line:
        """Empty if the scene shows it, or the author's text has `mentioned` both who moved and where to."""
        change = changes[0]
        vocabulary, variable = self._vocabulary, self._vocabulary.variables[change.variable]
        held, owner, _ = variable
        in_scene = glimpse.scene is not None and owner in glimpse.scene.objects
        if held in (vocabulary.at, vocabulary.thing_at):
            shown = in_scene or owner == self._player or (owner in mentioned and change.new in mentioned)
            return Line(
                Voice.LEARNED, "" if shown else capitalised(self._whereabouts(changes, glimpse)) + "."
            )
        if held is vocabulary.alive and in_scene and not change.new:
            return Line(Voice.LEARNED, "")
        if (prose := held.text_for(change.new)) is None:
            return Line(
                Voice.LEARNED, self._stated(variable, change.new), is_stock=held is not vocabulary.alive
            )
        mentions = {
            "owner": self._wording.mention(owner, self._you),
            "value": self._wording.mention_value(change.new, held.type, self._you),
            "key": self._wording.mention_value(variable.key, held.per, self._you)
            if held.per
            else Mention(""),
        }
        return Line(Voice.LEARNED, told(prose, mentions))

    def _stated(self, variable: Variable, value: int) -> str:
        """What the player is told on coming to believe this, where the author has no words for it."""
        held, owner, _ = variable
        hearsay = held.known == "secret" and owner != self._player
        if hearsay and held.type.is_none(value):
            return f"You no longer know {self._subject(variable)}."
        if claim := self.claim(variable, value):
            return f"You now believe that {claim}." if hearsay else capitalised(claim) + "."
        spelled = (
            ("no", "yes")[value] if held.type.sort is Sort.BOOL else self._wording.value(value, held.type)
        )
        note = f"{self._subject(variable)}: {spelled}."
        return f"You gather {note}" if hearsay else capitalised(note)

    def _whereabouts(self, changes: list[Change], glimpse: Glimpse) -> str:
        change, owners = changes[0], [self._vocabulary.variables[each.variable].owner for each in changes]
        name, there = listed([self._names[each] for each in owners]), self._names[change.new]
        is_character, alone = owners[0] in self._vocabulary.characters, len(owners) == 1
        was_here = change.old in (glimpse.place, self._player) and change.old != NONE
        if change.new == NONE:
            return f"{name} is not here" if was_here else f"you no longer know where {name} is"
        if change.new == glimpse.place and is_character and change.came_from != glimpse.place:
            return f"{name} {'arrives' if alone else 'arrive'}{self._from(change.came_from, glimpse.place)}"
        if change.new == glimpse.place:
            return f"{name} {'is' if alone else 'are'} here"
        if change.new in self._vocabulary.characters:
            return f"you have {name}" if change.new == self._player else f"{there} has {name}"
        if was_here and is_character and _is_bearing(way := self._wording.way(glimpse.place, change.new)):
            return f"{name} {'goes' if alone else 'go'} {way} to {there}"
        if was_here and is_character:
            return f"{name} {'leaves' if alone else 'leave'} for {there}"
        in_view = was_here or (
            change.new in self._vocabulary.things and self._wording.world.perception.in_view
        )
        return f"{name} is in {there}" if in_view else f"you believe that {name} is in {there}"

    def _from(self, origin: int, place: int) -> str:
        if origin == NONE:
            return ""
        way = self._wording.way(place, origin)
        return " from " + (_FROM.get(way, f"the {way}") if _is_bearing(way) else self._names[origin])

    def claim(self, variable: Variable, value: int) -> str:
        """Empty where the property's name wouldn't make a sentence, as in "his coins is 2"."""
        held, owner, _ = variable
        owner_is = "you are" if owner == self._player else f"{self._names[owner]} is"
        if held is self._vocabulary.alive:
            return f"{owner_is} {'alive' if value else 'dead'}"
        if held is self._vocabulary.role and value != NONE:
            role = self._names[value]
            article = "the" if self._starting_roles.count(value) < 2 else "an" if role[0] in "aeiou" else "a"
            return f"{owner_is} {article} {role}"
        if held.type.sort is not Sort.BOOL:
            plural = held.name.endswith("s") and not held.name.endswith(("ss", "us"))
            return "" if plural else f"{self._subject(variable)} is {self._wording.value(value, held.type)}"
        adjective = not held.per and held.kind != "world" and "_" not in held.name
        return f"{owner_is} {'' if value else 'not '}{held.name}" if adjective else ""

    def _subject(self, variable: Variable) -> str:
        held, owner, key = variable
        name = held.name.replace("_", " ")
        if held.per:
            name += f" ({self._wording.value(key, held.per)})"
        if held.kind == "world":
            return f"the {name}"
        if held.type.sort is Sort.BOOL:
            return f"{self._names[owner]}, {name}"
        if held.kind == "character":
            return f"your {name}" if owner == self._player else f"{self._names[owner]}'s {name}"
        return f"the {name} of {self._names[owner]}"


def _is_bearing(way: str) -> bool:
    """An exit's name reads as a direction, which `door` or `fore` might not."""
    return way in _FROM or bool(way and _COMPASS.fullmatch(way))
