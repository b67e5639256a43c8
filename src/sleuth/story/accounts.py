"""Any happening in the third person, seen by the player or not."""

from itertools import pairwise
from typing import NamedTuple

from sleuth.sim.events import Kind
from sleuth.sim.layout import TRUTH
from sleuth.story.grammar import capitalised
from sleuth.story.history import Happening, Shift
from sleuth.story.moments import Moment
from sleuth.world.model import World
from sleuth.world.properties import NONE


class Difference(NamedTuple):
    """A fact by name, and its values in two moments."""

    fact: str
    old: str
    new: str


def deed(moment: Moment, happening: Happening) -> str:
    """Who or what was at work, in the world's own names."""
    if happening.kind is Kind.RULE:
        rule = moment.world.rules[happening.source]
        return f"the {rule.kind} “{rule.name}”"
    if actor := happening.actor:
        return f"{moment.wording.names[actor]}: {moment.wording.command(happening.choice, actor)}"
    return "the start" if happening.kind is Kind.START else "the author"


def account(moment: Moment, happening: Happening) -> str:
    wording, actor = moment.wording, happening.actor
    name = capitalised(wording.names[actor])
    if constraint := happening.constraint:
        if not actor:
            return f"“{constraint.name}” is broken, with no attempt to undo."
        return f"{name} may not {wording.command(happening.choice, actor)}: “{constraint.name}”."
    if happening.kind is Kind.FAILURE:
        return f"{name} tries to {wording.command(happening.choice, actor)}, and fails."
    if happening.kind is Kind.START:
        return f"The story starts{' with ' if moment.case else ''}{wording.case(moment.case)}."
    if happening.kind is Kind.INTERVENTION:
        return f"The author intervenes: {moment.command}"
    row = happening.layout.row(moment.world.vocabulary.at, TRUTH, actor)
    origin, destination = happening.before.item(row, 0), happening.after.item(row, 0)
    said = moment.viewpoint.observer.onlooking(happening.event)
    told = [
        (each.say.to, wording.said(each, NONE, origin, destination * (actor != moment.player)).text)
        for each in said
        if not each.say.note
    ]
    # What is said between two is said to each.
    texts = [text for (_, before), (to, text) in pairwise([(None, ""), *told]) if not (to and text == before)]
    return " ".join(" ".join(texts).split()) or capitalised(deed(moment, happening)) + "."


def spelled(world: World, shift: Shift) -> Difference:
    vocabulary = world.vocabulary
    fact, type_ = (
        vocabulary.spell_variable(shift.variable),
        vocabulary.variables[shift.variable].property.type,
    )
    fact = fact if shift.mind == TRUTH else f"{vocabulary.ids[shift.mind]}.believes[{fact}]"
    return Difference(fact, vocabulary.spell(shift.old, type_), vocabulary.spell(shift.new, type_))
