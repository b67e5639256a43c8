"""One point of a walk through the story graph: each way on, the endings that it leads to, and its chances."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sleuth.console.ink import HERE, Ink, Part, Tone, button, ink, joined, link, muted
from sleuth.console.sheets import Row, Sheet, lines_of, table
from sleuth.story.lines import Voice
from sleuth.story.moments import Moment
from sleuth.story.wording import counted, percent
from sleuth.world.model import Ending

if TYPE_CHECKING:
    from sleuth.graph.atlas import Prospect

_TONES = {"win": Tone.TRUE, "lose": Tone.FALSE, "draw": Tone.PLAIN}
_VOICES = {Voice.HEADING: Tone.STRONG, Voice.LEARNED: Tone.LEARNED, Voice.ENDING: Tone.ENDING}
_STEPS_SHOWN = 6


class Way(NamedTuple):
    """A choice or, with its `odds`, a result of one."""

    label: str
    prospect: "Prospect"
    odds: float | None = None


class Vista(NamedTuple):
    """`steps` led from the game to `moment`. With a `choice`, the `ways` are its results."""

    moment: Moment
    choice: int | None
    steps: list[str]
    node: int
    prospect: "Prospect"
    ways: list[Way]
    states: int
    stopped: str | None


def expanding_sheet(progress: str) -> Sheet:
    aside = ink(
        button("@graph stop"), muted(" or esc cancels it. Or type a move, and come back with @graph.")
    )
    return Sheet(
        "Story graph", [ink("Expanding every branch from here…"), ink((progress, Tone.ACCENT)), ink(), aside]
    )


def vista_sheet(vista: Vista, selected: int | None = None) -> Sheet:
    moment, steps = vista.moment, vista.steps
    trail = ["…", *steps[-_STEPS_SHOWN:]] if steps[_STEPS_SHOWN:] else ["now", *steps]
    caveat = ink(("Incomplete. ", Tone.CHANGED), muted(f"{vista.stopped}, so + and ≥ mark what may be more."))
    rows: list[Row] = [caveat] if vista.stopped else []
    rows.append(
        ink(joined(muted(" > "), ((each, Tone.STRONG) for each in trail)), muted(f"   state #{vista.node}"))
    )
    if vista.choice is None and (steps or not moment.menu):
        rows += [ink("  ", (each.text, _VOICES.get(each.voice, Tone.PLAIN))) for each in moment.lines]
    if moment.menu:
        rows += [ink(), partial(_ways, vista, selected)]
    note = "@graph N goes on; also back, to ENDING, #STATE and play"
    note = note if selected is None else "a click on an ending goes there"
    return Sheet(
        f"Story graph · {counted(vista.states, 'state')}",
        rows,
        note if moment.menu else "the story is over here",
    )


def _ways(vista: Vista, selected: int | None, width: int) -> list[Ink]:
    """Where the endings' names don't fit beside each way, their letters do."""
    within_reach = vista.prospect.endings
    letters = {each: chr(ord("A") + n % 26) * (1 + n // 26) for n, each in enumerate(within_reach)}

    def by_name(prospect: "Prospect") -> list[Part]:
        return [joined(", ", ((each.name, _TONES[each.outcome]) for each in prospect.endings))]

    def by_letter(prospect: "Prospect") -> list[Part]:
        return [
            (letter, _TONES[each.outcome]) if each in prospect.endings else muted("·")
            for each, letter in letters.items()
        ]

    for naming in (by_name, by_letter):
        heading = ("     Choice" if vista.choice is None else "     Result", "Best", "Random", "Endings")
        rows: list[list[Part]] = [list(map(muted, heading))]
        for number, way in enumerate(vista.ways):
            endings = joined(" ", [*naming(way.prospect), *[muted("+")] * way.prospect.is_open])
            rows.append(
                [
                    _label(way, number, number == selected),
                    *_chances(way.prospect),
                    endings if endings.plain.strip() else ("none", Tone.FALSE),
                ]
            )
        if len(lines := lines_of(table(rows, together=3), width)) == len(rows):
            break
    best, random = _chances(vista.prospect)
    legend = [_ending(each, letter if naming is by_letter else " ") for each, letter in letters.items()]
    chances = muted(
        f"The chance of a win is {best} for the best player who sees all, and {random} at random."
    )
    return [
        *lines,
        ink(),
        chances,
        muted("Within reach:" if legend else "No ending has been found from here."),
        *legend,
    ]


def _label(way: Way, number: int, is_selected: bool) -> Ink:
    label = way.label if way.odds is None else f"{percent(way.odds)}: {way.label}"
    pointer = (f"{HERE if is_selected else ' '}{number + 1:>3} ", Tone.ACCENT)
    return link(ink(pointer, (label, Tone.HEADING if is_selected else Tone.PLAIN)), f"@graph {number + 1}")


def _chances(prospect: "Prospect") -> list[str]:
    return [
        f"{'≥' * (prospect.is_open and each < 1)}{percent(each)}" for each in (prospect.best, prospect.random)
    ]


def _ending(ending: Ending, letter: str) -> Ink:
    tone = _TONES[ending.outcome]
    return ink(
        (f"   {letter} ", tone),
        button(ending.name, f"@graph to {ending.name}"),
        (f" ({ending.outcome})", tone),
    )
