"""The map, with everyone on it where they are, or where one character thinks they are."""

from collections import defaultdict

from sleuth.console.chart import chart
from sleuth.console.ink import NO, Ink, Tone, button, ink, joined, link, muted
from sleuth.console.knowledge import acquaintance
from sleuth.console.sheets import Row, Sheet
from sleuth.console.view import View
from sleuth.story.wording import bare, listed
from sleuth.world.properties import NONE

DEAD = "†"


def sheet(view: View, whole: bool) -> Sheet:
    moment, who, vocabulary = view.moment, view.subject, view.world.vocabulary
    in_mind = view.blind or view.map_in_mind
    values = moment.mind(who) if in_mind else moment.truth
    occupants: dict[int, list[Ink]] = defaultdict(list)
    for each in vocabulary.characters:
        place = values[at := vocabulary.at.of(each)]
        if view.blind and (place == NONE or each not in acquaintance(moment)):
            continue
        name = "you" if each == moment.player else view.name(each) if view.blind else view.id(each)
        wrong = not view.blind and place not in (NONE, moment.truth[at])
        marks = ("" if values[vocabulary.alive.of(each)] else DEAD) + (NO if wrong else "")
        label = ink((marks + name, Tone.FALSE if wrong else Tone.HEADING if each == who else Tone.PLAIN))
        occupants[place].append(label if view.blind else link(label, f"@select {view.id(each)}"))
    centre = values[vocabulary.at.of(who)]
    rows: list[Row] = [lambda width: chart(view.world, occupants, centre, width)]
    if whole:
        # For those who can't see the picture.
        names = view.world.scenery.names
        rows += [
            ink(f"{bare(names[place])}: {listed([each.plain for each in here])}")
            for place, here in sorted(occupants.items())
            if place
        ]
    if lost := occupants.get(NONE):
        rows.append(ink(("Unknown: " if in_mind else "Nowhere: ", Tone.MUTED), joined(muted(", "), lost)))
    if view.blind:
        return Sheet("Map", rows, "as far as you know")
    other = (
        button("show the truth", "@map truth")
        if in_mind
        else button(f"as {view.id(who)} thinks", f"@map {view.id(who)}")
    )
    return Sheet(
        f"Map · as {view.name(who)} thinks" if in_mind else "Map · the truth",
        rows if whole else [*rows, other],
    )
