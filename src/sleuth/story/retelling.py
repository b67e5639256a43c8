"""One playthrough as a short story, as any character lived it or as someone would tell it who saw all."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sleuth.sim.arrays import IDLE
from sleuth.sim.events import Event, Kind
from sleuth.sim.layout import TRUTH
from sleuth.story.accounts import account
from sleuth.story.commands import Intervention
from sleuth.story.grammar import capitalised, says_you
from sleuth.story.history import Happening, shifts
from sleuth.story.learning import Learning
from sleuth.story.lines import Line, Voice, prose
from sleuth.story.moments import Moment
from sleuth.story.provenance import How
from sleuth.story.viewpoint import Viewpoint
from sleuth.story.wording import Wording, listed
from sleuth.world.model import Ending, World
from sleuth.world.properties import NONE

# Longer texts stand alone, and shorter ones run together up to this.
_PARAGRAPH = 480
_STAYS = {True: ("is", "are"), False: ("lies dead", "lie dead")}


def as_lived(last: Moment, viewpoint: Viewpoint) -> list[Line]:
    """Only what that character perceived, without the exits, or a description that it has had before."""
    who, narrator = viewpoint.world.player, viewpoint.narrator
    is_player, lines, described = who == last.player, list[Line](), set[str]()
    for moment in reversed([*last.past()]):
        events = [each.event for each in moment.happenings]
        if is_player and moment.ending and moment.ending is not (moment.previous and moment.previous.ending):
            events.append(_ending(moment, moment.ending))
        told: list[Line] = []
        for glimpse in viewpoint.glimpses(events):
            scenery = (
                narrator.words(scene.description, glimpse.place)
                if (scene := glimpse.scene) and scene.description
                else ""
            )
            dropped = {narrator.exits(glimpse.place), *described & {scenery}}
            told += [each for each in narrator.tell([glimpse]) if each.text not in dropped]
            described.add(scenery)
        lines += _run_together(told)
        if not moment.alive(who):
            break
    return prose(last.world.description) + lines + _verdict(last) if is_player else lines + _epilogue(last)


def as_it_was(last: Moment) -> list[Line]:
    """All that happened, with a paragraph or so to a turn."""
    first, wording = (moments := [*last.past()][::-1])[0], last.wording
    cast, vocabulary = last.world.cast.parameters, last.world.vocabulary
    solution, company = wording.mentions(cast, first.case, first.player), defaultdict(list)
    secrets = [f"the {name.replace('_', ' ')} is {solution[name].name}" for name in cast.types]
    for each in vocabulary.characters:
        company[first.truth[vocabulary.at.of(each)], first.alive(each)].append(last.world.scenery.names[each])
    whereabouts = [
        f"{capitalised(listed(names))} {_STAYS[is_alive][len(names) > 1]} in {wording.names[place]}."
        for (place, is_alive), names in company.items()
        if place != NONE
    ]
    lines = [Line(Voice.LEARNED, f"In truth, {listed(secrets)}.")] * bool(secrets) + prose(
        " ".join(whereabouts)
    )
    teller = _Teller(last.world)
    told = [line for each in moments for line in _run_together(teller.turn(each))]
    if any(says_you(each.text) for each in told):
        lines.append(
            Line(Voice.LEARNED, f"Some of this was written for {wording.names[last.player]}, as “you”.")
        )
    return lines + told + _epilogue(last)


class _Teller:
    """Sees all, and says so whenever the scene changes."""

    def __init__(self, world: World) -> None:
        self._wording = Wording(replace(world, player=NONE))
        self._learning, self._vocabulary, self._scene = Learning(self._wording, NONE), world.vocabulary, NONE

    def turn(self, moment: Moment) -> list[Line]:
        lines: list[Line] = []
        # Fixing a draw only picks one of the ways that the story can go by itself.
        for each in () if moment.command and moment.command.is_a(Intervention.FORCE) else moment.happenings:
            if each.constraint or each.kind is Kind.INTERVENTION:
                lines.append(Line(Voice.LEARNED, account(moment, each)))
            elif each.kind is not Kind.START:
                said = moment.viewpoint.observer.onlooking(each.event)
                lines += prose(self._placed(account(moment, each), each) if said or each.actor else "")
                # What a quip or a clue asserts has been told in its own words.
                lines += [] if any(one.say.note for one in said) else prose(*self._conclusions(moment, each))
        return lines

    def _placed(self, text: str, happening: Happening) -> str:
        if not happening.actor:
            return text
        row, names = happening.layout.row(self._vocabulary.at, TRUTH, happening.actor), self._wording.names
        scene, place = self._scene, happening.after.item(row, 0)
        self._scene, name = place, names[happening.actor]
        if place in (scene, NONE) or place != happening.before.item(row, 0) or names[place] in text:
            return text
        rest = f", {name}{text[len(name) :]}" if text.startswith(capitalised(name)) else f": {text}"
        return f"In {names[place]}{rest}"

    def _conclusions(self, moment: Moment, happening: Happening) -> Iterator[str]:
        """The secrets of others that anyone is told or finds out."""
        for mind, number, _, new in shifts(happening.layout, happening.before, happening.after):
            held, owner, _ = variable = self._vocabulary.variables[number]
            is_news = mind not in (TRUTH, owner) and held.known == "secret" and not held.untold
            is_news = is_news and moment.source(mind, number).how is not How.ASSUMED
            if is_news and new != held.default and (claim := self._learning.claim(variable, new)):
                yield f"{capitalised(self._wording.names[mind])} now believes that {claim}."


def _ending(moment: Moment, ending: Ending) -> Event:
    """A moment's happenings leave it out."""
    number = moment.world.endings.index(ending)
    return Happening(moment.layout, Kind.ENDING, NONE, number, IDLE, 0, moment.state, moment.state).event


def _verdict(last: Moment) -> list[Line]:
    return last.viewpoint.narrator.closing(last.ending, has_choices=bool(last.menu))


def _epilogue(last: Moment) -> list[Line]:
    """An ending is written for the player, so the reader is told whom its "you" means."""
    if not last.ending:
        return []
    said = last.viewpoint.observer.onlooking(_ending(last, last.ending))
    lines = prose(*(last.wording.said(each).text for each in said))
    if any(says_you(each.text) for each in lines):
        lines.insert(0, Line(Voice.LEARNED, f"For {last.wording.names[last.player]}, it ends so."))
    return [*lines, Line(Voice.ENDING, f"The end: {last.ending.name}")]


def _run_together(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        before = joined[-1] if joined else None
        if (
            before
            and before.voice is line.voice is Voice.PROSE
            and len(before.text + line.text) <= _PARAGRAPH
        ):
            joined[-1] = Line(Voice.PROSE, f"{before.text} {line.text}")
        else:
            joined.append(line)
    return joined
