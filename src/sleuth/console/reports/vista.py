"""One point of a walk through the story graph: each way on, the endings that it leads to, and its chances."""

from typing import TYPE_CHECKING, NamedTuple

from sleuth.console.ink import HERE, Ink, Part, Tone, button, ink, joined, link, muted
from sleuth.console.sheets import Row, Sheet, table
from sleuth.story.lines import Voice
from sleuth.story.moments import Moment
from sleuth.story.wording import counted, percent
from sleuth.world.model import Ending

if TYPE_CHECKING:
    from sleuth.graph.atlas import Prospect

_TONES = {"win": Tone.TRUE, "lose": Tone.FALSE, "draw": Tone.PLAIN}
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
    rows = [ink("Expanding every branch from here…"), ink((progress, Tone.ACCENT)), ink()]
    return Sheet(
        "Story graph",
        [
            *rows,
            ink(button("@graph stop"), muted(" cancels it. Or go on playing, and come back with @graph.")),
        ],
    )


def vista_sheet(vista: Vista, selected: int | None = None) -> Sheet:
    moment, steps = vista.moment, vista.steps
    trail = ["…", *steps[-_STEPS_SHOWN:]] if steps[_STEPS_SHOWN:] else ["now", *steps]
    rows: list[Row] = [
        ink(("Incomplete. ", Tone.CHANGED), muted(f"{vista.stopped}. + and ≥ mark what may be more."))
    ] * bool(vista.stopped)
    rows.append(
        ink(joined(muted(" > "), ((each, Tone.STRONG) for each in trail)), muted(f"   state #{vista.node}"))
    )
    if vista.choice is None and steps:
        rows += [
            ink("  ", (each.text, Tone.ENDING if each.voice is Voice.ENDING else Tone.PLAIN))
            for each in moment.lines
        ]
    rows += [ink(), ink(muted("Within reach: "), _endings(vista.prospect, linked=True))]
    rows += [ink(muted("A win: "), "{} at best, {} at random".format(*_chances(vista.prospect))), ink()]
    if vista.ways:
        heading: list[Part] = [
            muted(each)
            for each in (
                "     Choice" if vista.choice is None else "     Result",
                "Best",
                "Random",
                "Endings within reach",
            )
        ]
        rows.append(
            table([heading, *(_row(way, n, n == selected) for n, way in enumerate(vista.ways))], together=3)
        )
    elif not moment.menu:
        rows.append(muted("The story is over."))
    note = (
        "@graph N goes on; also back, to ENDING, #STATE, and play"
        if selected is None
        else "best is for a player who sees everything"
    )
    return Sheet(f"Story graph · {counted(vista.states, 'state')}", rows, note)


def _row(way: Way, number: int, is_selected: bool) -> list[Part]:
    label = way.label if way.odds is None else f"{percent(way.odds)}: {way.label}"
    pointer = (f"{HERE if is_selected else ' '}{number + 1:>3} ", Tone.ACCENT)
    name = link(ink(pointer, (label, Tone.HEADING if is_selected else Tone.PLAIN)), f"@graph {number + 1}")
    return [name, *_chances(way.prospect), _endings(way.prospect)]


def _chances(prospect: "Prospect") -> list[str]:
    return [
        f"{'≥' * (prospect.is_open and each < 1)}{percent(each)}" for each in (prospect.best, prospect.random)
    ]


def _endings(prospect: "Prospect", *, linked: bool = False) -> Ink:
    def named(ending: Ending) -> Part:
        if linked:
            return ink(
                button(ending.name, f"@graph to {ending.name}"),
                (f" ({ending.outcome})", _TONES[ending.outcome]),
            )
        return ending.name, _TONES[ending.outcome]

    names = [*map(named, prospect.endings), *[muted("+")] * prospect.is_open]
    return joined(", ", names) if names else ink(("no ending", Tone.FALSE))
