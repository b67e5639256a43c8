"""How a belief spread in one playthrough: a row for each mind, and an arrow for each telling."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sleuth.export.pictures import dot
from sleuth.export.pictures.dot import Key
from sleuth.sim.layout import TRUTH
from sleuth.story.grammar import capitalised
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.provenance import How, Source
from sleuth.story.wording import turn_name

_HOW = {
    How.DEFAULT: "by default",
    How.KNOWN: "always knows it",
    How.GIVEN: "from the start",
    How.SEEN: "saw it",
    How.MISSED: "looked in vain",
    How.ASSUMED: "assumed: {deed}",
    How.TOLD: "told by {teller}",
    How.FOUND: "found: {deed}",
    How.FAILED: "failed: {deed}",
    How.RULE: "by a rule: {deed}",
    How.AUTHOR: "by the author",
}
# In inches.
_ACROSS, _DOWN = 2.1, 1.0


class _Held(NamedTuple):
    """What a mind, or TRUTH, has from one beat on. The dead hold nothing."""

    mind: int
    column: int
    turn: int
    value: int | None
    truth: int
    source: Source | None

    @property
    def name(self) -> str:
        return f"{self.mind}.{self.column}"


def draw_hearsay(performance: Performance, moment: Moment, variable: int) -> Iterator[str]:
    vocabulary, rows = moment.world.vocabulary, _history(performance, moment, variable)
    type_ = vocabulary.variables[variable].property.type
    legend = [
        Key("✓", dot.TRUE, "true when learned"),
        Key("✗", dot.FALSE, "false"),
        Key("?", dot.FAINT, "unknown"),
    ]
    legend += [Key("→", dot.STRESS, "told"), Key("- - →", dot.FALSE, "a lie: the teller believed otherwise")]
    fact, when = vocabulary.spell_variable(variable), turn_name(moment.turn, moment.wording.turn)
    case, ending = moment.wording.case(moment.case), moment.ending
    captions = [f"Who believed what of {fact}, up to {when}{case and ', with '}{case}."]
    captions += [f"The game ends there, in “{ending.name}”."] if ending else []
    yield dot.opening(moment.world.title, captions, legend, layout="neato", splines="true", esep="+6")
    for row, (mind, held) in enumerate(rows.items()):
        name, y = "The truth" if mind == TRUTH else capitalised(moment.wording.names[mind]), -row * _DOWN
        yield dot.node(
            f"mind {mind}",
            label=dot.label(name, width=18),
            tooltip=name,
            pos=f"{-0.8 * _ACROSS:.2f},{y}!",
            shape="plaintext",
            style="solid",
            fontsize=14,
        )
        for each in held:
            said, fill = "dead", dot.SHADE
            if each.value is not None:
                sign, fill = (
                    ("", dot.PAPER)
                    if mind == TRUTH
                    else ("✓ ", dot.FILLS["win"])
                    if each.value == each.truth
                    else ("? ", dot.SHADE)
                    if type_.is_none(each.value)
                    else ("✗ ", dot.FILLS["lose"])
                )
                said = sign + vocabulary.spell(each.value, type_)
            words = dot.label(
                said,
                f"{moment.wording.turn} {each.turn}" * bool(each.turn),
                _how(moment, each.source),
                width=24,
            )
            yield dot.node(each.name, label=words, fillcolor=fill, pos=f"{each.column * _ACROSS:.2f},{y}!")
            if (source := each.source) and source.teller in rows and source.teller != TRUTH:
                teller = [one for one in rows[source.teller] if one.column <= each.column][-1]
                is_lie = source.tellers_value != each.value
                looks = {"style": "dashed", "color": dot.FALSE} if is_lie else {"color": dot.STRESS}
                yield dot.edge(teller.name, each.name, penwidth=2, tooltip=_deed(moment, source), **looks)
        yield from (
            dot.edge(one.name, other.name, style="dotted", dir="none") for one, other in pairwise(held)
        )
    yield "}\n"


def _history(performance: Performance, last: Moment, variable: int) -> dict[int, list[_Held]]:
    rows: dict[int, list[_Held]] = {each: [] for each in (TRUTH, *last.world.vocabulary.characters)}
    column = 0
    for whole in reversed([*last.past()]):
        earlier = (performance.partway(whole, beats) for beats in range(1, len(whole.beats)))
        for moment in [*earlier, whole]:
            truth, is_news = moment.truth[variable], False
            for mind, held in rows.items():
                value, source = truth if mind == TRUTH else None, None
                if mind != TRUTH and moment.alive(mind):
                    value, source = moment.mind(mind)[variable], moment.source(mind, variable)
                # To be told what one took for granted is news too.
                is_told = source and source.how is How.TOLD and held and source != held[-1].source
                if not held or value != held[-1].value or is_told:
                    held.append(_Held(mind, column, moment.turn, value, truth, source))
                    is_news = True
            column += is_news
    return rows


def _how(moment: Moment, source: Source | None) -> str:
    if source is None:
        return ""
    return _HOW[source.how].format(deed=_deed(moment, source), teller=moment.wording.names[source.teller])


def _deed(moment: Moment, source: Source) -> str:
    return source.rule or (moment.wording.command(source.choice, source.actor) if source.actor else "")
