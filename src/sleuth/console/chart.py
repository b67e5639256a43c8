"""Draw places as boxes, joined by their exits."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from sleuth.console.ink import Ink, Part, Tone, ink, link, muted
from sleuth.story.maps import BEARINGS, Square, squares
from sleuth.story.wording import bare
from sleuth.world.model import World

_NARROWEST, _WIDEST = 9, 24
_GAP = 3
_MOST_ROWS = 15
# By the step to a neighbour: the sign of an exit there and back, only there, and only back.
_SIGNS = {
    (1, 0): ("───", "──>", "<──"),
    (0, 1): ("│", "↓", "↑"),
    (1, 1): ("╲", "↘", "↖"),
    (-1, 1): ("╱", "↙", "↗"),
}


def chart(world: World, occupants: Mapping[int, Sequence[Ink]], centre: int, width: int) -> list[Ink]:
    """As many squares round `centre` as fit. Exits that no line can show are listed below."""
    return _Chart(world, occupants, centre, width).lines() if world.vocabulary.places else []


class _Chart:
    def __init__(self, world: World, occupants: Mapping[int, Sequence[Ink]], centre: int, width: int) -> None:
        self._world, self._occupants, self._centre = world, occupants, centre
        self._squares = squares(world)
        middle = self._squares.get(centre, (0, 0))
        self._columns = _window(
            [x for x, _ in self._squares.values()], middle[0], (width + _GAP) // (_NARROWEST + _GAP)
        )
        self._rows = _window([y for _, y in self._squares.values()], middle[1], _MOST_ROWS)
        self._places = {
            square: place
            for place, square in self._squares.items()
            if square[0] in self._columns and square[1] in self._rows
        }
        longest = max(cell_len(self._name(each)) for each in self._places.values()) + 4
        longest = max([longest, *(each.width + 3 for here in occupants.values() for each in here)])
        self._box = max(_NARROWEST, min(longest, _WIDEST, (width + _GAP) // len(self._columns) - _GAP))
        self._drawn: set[tuple[int, str]] = set()

    def lines(self) -> list[Ink]:
        lines = []
        for y in self._rows:
            lines += self._boxes(y) + (self._joints(y) if y + 1 in self._rows else [])
        shown = set(self._places.values())
        for place in sorted(shown):
            exits = self._world.scenery.exits[place].items()
            if undrawn := [
                f"{way} to {self._name(there)}"
                for way, there in exits
                if there in shown and (place, way) not in self._drawn
            ]:
                lines.append(muted(f"{self._name(place)}: {', '.join(undrawn)}"))
        if hidden := len(self._squares) - len(shown):
            lines.append(muted(f"{hidden} more beyond the edge"))
        return lines

    def _boxes(self, y: int) -> list[Ink]:
        places = [self._places.get((x, y)) for x in self._columns]
        if not any(places):
            return [ink()]
        height = max([1, *(len(self._occupants.get(each, ())) for each in places if each)])
        lines: list[list[Part]] = [[] for _ in range(height + 2)]
        for x, place in zip(self._columns, places, strict=True):
            box = self._frame(place, height) if place else [ink(" " * self._box)] * (height + 2)
            for number, (line, part) in enumerate(zip(lines, box, strict=True)):
                line += [part, muted((self._joint((x, y), (1, 0)) if number == 1 else "").ljust(_GAP))]
        return [ink(*line[:-1]) for line in lines]

    def _frame(self, place: int, height: int) -> list[Ink]:
        inner, tone = self._box - 2, Tone.ACCENT if place == self._centre else Tone.MUTED
        name = link((self._name(place), Tone.STRONG), f"go to {self._name(place)}").shortened(inner)
        people = [*self._occupants.get(place, ()), *[ink()] * height][:height]
        return [
            ink(("╭", tone), name, ("─" * (inner - name.width) + "╮", tone)),
            *(ink(("│", tone), each.shortened(inner).padded(inner), ("│", tone)) for each in people),
            ink((f"╰{'─' * inner}╯", tone)),
        ]

    def _joints(self, y: int) -> list[Ink]:
        line = ""
        for x in self._columns:
            falling, rising = self._joint((x, y), (1, 1)), self._joint((x + 1, y), (-1, 1))
            line += set_cell_size("  " + self._joint((x, y), (0, 1)), self._box)
            line += ("╳" if falling and rising else falling or rising).center(_GAP)
        return [muted(line.rstrip())] if line.strip() else []

    def _joint(self, square: Square, step: Square) -> str:
        one, other = self._places.get(square), self._places.get((square[0] + step[0], square[1] + step[1]))
        if one is None or other is None:
            return ""
        there, back = self._way(one, other, step), self._way(other, one, (-step[0], -step[1]))
        sign = _SIGNS[step][0 if there and back else 1 if there else 2] if there or back else ""
        # A line alone says where a compass exit runs. Any other needs its name beside it, or in the list.
        names = "/".join(each for each in (there, back) if each and each.lower() not in BEARINGS)
        labelled = names and step == (0, 1) and cell_len(names) + 4 <= self._box
        ways = [(one, there), (other, back)]
        self._drawn.update(each for each in ways if labelled or each[1].lower() in BEARINGS)
        return f"{sign} {names}" if labelled else sign

    def _way(self, origin: int, destination: int, step: Square) -> str:
        """A line must not show a compass exit as running some other way."""
        exits = self._world.scenery.exits[origin].items()
        return next(
            (way for way, there in exits if there == destination and BEARINGS.get(way.lower(), step) == step),
            "",
        )

    def _name(self, place: int) -> str:
        return bare(self._world.scenery.names[place])


def _window(used: list[int], middle: int, most: int) -> range:
    low, high, most = min(used), max(used), max(1, most)
    first = max(low, min(middle - most // 2, high + 1 - most))
    return range(first, min(high + 1, first + most))
