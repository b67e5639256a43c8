"""The map, laid out by the compass as the console draws it, with where everyone and everything is."""

from collections.abc import Iterator

from sleuth.export.pictures import dot
from sleuth.export.pictures.dot import Key
from sleuth.story.maps import squares
from sleuth.story.moments import Moment
from sleuth.story.wording import turn_name

_YOU, _OTHER, _DEAD, _THING = "★", "●", "✝", "◇"
# In inches: a line of a label, a letter of one, and the room between two places.
_LINE, _LETTER, _GAP = 0.17, 0.09, 1.3


def draw_map(moment: Moment) -> Iterator[str]:
    world, wording = moment.world, moment.wording
    legend = [
        Key(sign, dot.INK, meaning)
        for sign, meaning in (
            (_YOU, "the player"),
            (_OTHER, "a character"),
            (_DEAD, "dead"),
            (_THING, "a thing"),
        )
    ]
    legend.append(Key("→", dot.VETO, "one way only"))
    case = f", with {wording.case(moment.case)}" if moment.case else ""
    said = f"The map {'after' if moment.turn else 'at'} {turn_name(moment.turn, wording.turn)}{case}."
    yield dot.opening(
        world.title,
        [said, "An exit is named at the place that it leaves."],
        legend,
        layout="neato",
        splines="true",
        esep="+8",
    )
    labels = {
        place: dot.label(wording.heading(place), *_contents(moment, place))
        for place in world.vocabulary.places
    }
    lines = [str(each).split("\n") for each in labels.values()]
    across = _GAP + _LETTER * max(len(line) for each in lines for line in each)
    down = _GAP + _LINE * max(map(len, lines))
    for place, (east, south) in squares(world).items():
        looks = {
            "label": labels[place],
            "tooltip": wording.heading(place),
            "margin": 0.15,
            "fillcolor": dot.SHADE,
        }
        yield dot.node(place, pos=f"{east * across:.2f},{-south * down:.2f}!", **looks)
    ways: dict[tuple[int, int], list[str]] = {}
    for place, exits in world.scenery.exits.items():
        for way, there in exits.items():
            ways.setdefault((place, there), []).append(way)
    for (place, there), there_by in ways.items():
        if (back_by := ways.get((there, place))) and there < place:
            continue
        looks = {"dir": "none", "headlabel": dot.label(*back_by)} if back_by else {"color": dot.VETO}
        yield dot.edge(
            place, there, taillabel=dot.label(*there_by), labeldistance=2.8, labelangle=-42, **looks
        )
    yield "}\n"


def _contents(moment: Moment, holder: int, within: tuple[int, ...] = ()) -> Iterator[str]:
    vocabulary, names = moment.world.vocabulary, moment.world.scenery.names
    for each in [*vocabulary.characters, *vocabulary.things]:
        if (
            (at := vocabulary.whereabouts(each)) is not None
            and moment.truth[at] == holder
            and each not in within
        ):
            sign = (
                _THING
                if each in vocabulary.things
                else _DEAD
                if not moment.alive(each)
                else _YOU
                if each == moment.player
                else _OTHER
            )
            where = f", {'in' if holder in vocabulary.things else 'with'} {moment.wording.names[holder]}"
            yield f"{sign} {names[each]}{where if within else ''}"
            yield from _contents(moment, each, (*within, each))
