"""A character's emotions, their history, and the event behind each change."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from sleuth.console.ink import Ink, Part, Tone, ink, muted
from sleuth.console.sheets import Row, Sheet, table
from sleuth.console.view import View
from sleuth.sim.events import Kind
from sleuth.story.accounts import deed
from sleuth.story.moments import Moment
from sleuth.world.dramaturgy import WHEEL
from sleuth.world.properties import EMOTIONS, Sort

_BLOCKS = "▁▂▃▄▅▆▇█"
_BAR_WIDTH = 8
_TURNS_IN_PANE = 12
_TURNS_IN_FULL = 60
_MILD, _INTENSE = 33, 67


def bar(value: int, values: Sequence[int]) -> str:
    """Any rise from the bottom shows, and only the top fills it."""
    filled = _level(value, values, _BAR_WIDTH)
    return "■" * filled + "·" * (_BAR_WIDTH - filled)


def sparkline(history: Sequence[int], values: Sequence[int]) -> str:
    return "".join(_BLOCKS[_level(each, values, len(_BLOCKS) - 1)] for each in history)


def _level(value: int, values: Sequence[int], top: int) -> int:
    share = (value - values[0]) / max(1, values[-1] - values[0])
    return min(max(round(share * top), share > 0), top - (share < 1))


def sheet(view: View, whole: bool) -> Sheet:
    moment, who, vocabulary = view.moment, view.subject, view.world.vocabulary
    title = "How you feel" if view.blind else f"Emotions of {view.name(who)}"
    if view.blind and not moment.alive(who):
        return Sheet(title, [muted("Nothing, now.")])
    past = list(moment.past() if whole else islice(moment.past(), 2 * _TURNS_IN_PANE))
    turns = list({each.turn: each for each in reversed(past)}.values())[
        -(_TURNS_IN_FULL if whole else _TURNS_IN_PANE) :
    ]
    rows: list[list[Part]] = []
    names, temper, note = {}, view.world.temper, ""
    if temper and (temperament := moment.truth[temper.temperament.of(who)]):
        note = view.id(temperament)
    for held in vocabulary.properties:
        if held.kind != "character" or held.group != EMOTIONS or held.type.sort is Sort.SYMBOL:
            continue
        for key in held.keys:
            values, value = held.type.values, moment.truth[variable := held.of(who, key)]
            if held.per and held.per.optional and (key == who or view.blind) and value == held.default:
                continue
            spell = moment.wording.value if view.blind else vocabulary.spell
            names[variable] = f"{held.name} → {spell(key, held.per)}" if held.per else held.name
            number = f"{value}/{values[-1]}" if values[0] == 0 else f"{value} in {values[0]}..{values[-1]}"
            if temper and held is temper.feels:
                names[variable], (mild, intense) = view.id(key), WHEEL[view.id(key)]
                word = intense if value >= _INTENSE else mild if 0 < value <= _MILD else ""
                number = f"{value:>3} {word}".rstrip()
            line = sparkline([each.truth[variable] for each in turns], values)
            rows.append(
                [names[variable], ink((bar(value, values), Tone.ACCENT), " ", number), (line, Tone.LEARNED)]
            )
    if not rows:
        return Sheet(title, [muted("None." if view.blind else "This world has none.")])
    events: list[Row] = [] if view.blind else list(causes(past, names))
    return Sheet(title, [table(rows, together=2), *events], note, gist=int(bool(temper)))


def causes(past: list[Moment], names: dict[int, str], spell: Callable[[int], str] = str) -> Iterator[Ink]:
    rows = past[0].layout.rows[0, list(names)]
    for moment in past:
        for happening in reversed(moment.happenings):
            if happening.kind is Kind.START and moment.world.temper:
                continue
            before, after = happening.before[rows, 0].tolist(), happening.after[rows, 0].tolist()
            is_fading = happening.kind is Kind.RULE and not moment.world.rules[happening.source].spot.line
            for name, old, new in zip(names.values(), before, after, strict=True) if before != after else ():
                if old != new:
                    yield ink(
                        (f"turn {moment.turn} ", Tone.MUTED),
                        f"{name} {spell(old)} → {spell(new)}",
                        (", fading" if is_fading else f", by {deed(moment, happening)}", Tone.MUTED),
                    )
