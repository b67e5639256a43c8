"""The story's lines as inked text, with its names and exits made into links."""

import re
from collections.abc import Iterable
from itertools import islice

from sleuth.console.ink import Ink, Tone, ink, link, muted
from sleuth.console.knowledge import acquaintance
from sleuth.console.view import View
from sleuth.story.lines import Line, Voice
from sleuth.story.moments import Moment
from sleuth.story.wording import bare

_TONES = {Voice.HEADING: Tone.HEADING, Voice.LEARNED: Tone.LEARNED, Voice.ENDING: Tone.ENDING}
# After a jump, only so many turns are told again. The timeline and the transcript have the rest.
_RETOLD = 60


def echo(command: str) -> list[Ink]:
    return [ink(), ink((f"> {command}", Tone.STRONG))]


def inked(lines: Iterable[Line], moment: Moment) -> list[Ink]:
    scenery, known, found = moment.world.scenery, acquaintance(moment), []
    places = moment.world.vocabulary.places
    objects = [each for each in known if each < moment.world.vocabulary.world and each not in places]
    names = {bare(scenery.names[each]): f"examine {bare(scenery.names[each])}" for each in objects}
    # An exit leads to its place by name, so a click on an old one can't go somewhere else.
    exits = {
        f"{way} to {moment.wording.names[there]}": f"go to {bare(scenery.names[there])}"
        for way, there in scenery.exits.get(moment.place, {}).items()
    }
    exits_line = moment.viewpoint.narrator.exits(moment.place)
    for voice, words, _ in lines:
        tone = _TONES.get(voice, Tone.PLAIN)
        if voice in (Voice.HEADING, Voice.ENDING):
            found += [ink(), ink((f"*** {words} ***" if voice is Voice.ENDING else words, tone))]
        else:
            found.append(_linked(words, tone, exits if words == exits_line else names))
    return found


def retold(view: View) -> list[Ink]:
    """The story so far. A blind view leaves out the author's commands, and turns played as another."""
    moments, lines = list(islice(view.moment.past(), _RETOLD)), []
    if moments[-1].previous:
        lines.append(muted(f"(Turns up to {moments[-1].previous.turn} are left out.)"))
    for moment in reversed(moments):
        if view.blind and moment.player != view.moment.player:
            continue
        if moment.command and not (view.blind and moment.command.intervenes):
            lines += echo(moment.commanded)
        lines += inked(moment.lines, moment)
    return lines


def _linked(words: str, tone: Tone, commands: dict[str, str]) -> Ink:
    phrases = [each for each in sorted(commands, key=len, reverse=True) if each in words]
    pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, phrases))})(?!\w)", words) if phrases else [words]
    return ink(
        *(
            link((each, tone or Tone.LINK), commands[each]) if n % 2 else (each, tone)
            for n, each in enumerate(pieces)
        )
    )
