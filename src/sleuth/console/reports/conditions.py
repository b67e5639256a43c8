"""Conditions with their values, as rows of a report."""

from collections.abc import Sequence

from sleuth.console.ink import Ink, Part, Tone, ink, joined, line_of, mark, muted
from sleuth.console.sheets import Row, table
from sleuth.story.checks import Check, Reading

LEGEND = "first mark: in the mind · second: in truth"


def check_rows(checks: Sequence[Check], indent: int = 2) -> list[Row]:
    rows: list[list[Part]] = []
    for check in checks:
        marks: list[Part] = (
            [mark(check.true)] if check.believed is None else [mark(check.believed), " ", mark(check.true)]
        )
        fails = not (check.true if check.believed is None else check.believed)
        # The marks already give the value of a condition that is one bare property.
        readings = [
            each for each in check.readings if each.text != check.text or each.truth not in ("true", "false")
        ]
        rows.append(
            [
                ink(*marks, " ", (check.text, Tone.STRONG if fails else Tone.PLAIN)),
                line_of(check.spot),
                values_of(readings),
            ]
        )
    return [table(rows, indent, together=2)]


def values_of(readings: Sequence[Reading]) -> Ink:
    parts = []
    for text, believed, truth in dict.fromkeys(readings):
        name = text.partition("(")[0] + "(…)" if text.endswith(")") else text
        if believed in (None, truth):
            parts.append(muted(f"{name} = {truth}"))
        else:
            parts.append(ink((f"{name} = {believed}", Tone.MUTED), (f" but really {truth}", Tone.FALSE)))
    return joined(muted(", "), parts)
