"""The side of the screen: as many panes as there is room for, and always the one picked."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from sleuth.console.panes import PANES, panes_for
from sleuth.console.view import View
from sleuth.tui.bars import Tabs
from sleuth.tui.column import Column
from sleuth.tui.pane import FRAME_HEIGHT, Pane

_ROOM_FOR_PANES = 72
_ROOM_FOR_TWO_COLUMNS = 160
_ROWS_FOR_THREE, _ROWS_FOR_FOUR = 18, 28
_NARROWEST, _WIDEST_BLIND, _WIDEST = 38, 46, 64
# The header, the footer and the two rows of tabs.
_OTHER_ROWS = 4
# In a story that has them, these say more than the beliefs do.
_SHAPING = ("behaviour", "tension", "stages", "relations")


def arrangement(view: View, picked: str, screen: Size) -> list[list[str]]:
    """The names of the panes to show, by column."""
    rows, watches = screen.height - _OTHER_ROWS, ["watches"] if view.watches or picked == "watches" else []
    notebook = ["notebook"] if view.world.has_testimony else []
    suspects = ["suspects"] if view.world.cast.mystery else []
    shaping = [each for each in _SHAPING if each in panes_for(view)]
    if screen.width < _ROOM_FOR_PANES:
        return []
    if view.blind:
        if rows < _ROWS_FOR_FOUR:
            return [[picked]]
        # A notebook needs the room, so it shares the side only with the map.
        return [["notebook", "map" if picked == "notebook" else picked] if notebook else panes_for(view)]
    if screen.width >= _ROOM_FOR_TWO_COLUMNS and rows >= _ROWS_FOR_FOUR:
        if not shaping:
            return [
                ["beliefs", "emotions", "plan", *watches, "drama"],
                [*notebook, *suspects, "map", "log", "tree"],
            ]
        first = [*(each for each in shaping if each == "behaviour"), "emotions", *watches, "beliefs"]
        first += ["drama"] if any(not view.world.beat_of(each) for each in view.world.constraints) else []
        second = [
            *(each for each in shaping if each not in first),
            *(["map"] if "behaviour" in shaping else []),
            "log",
        ]
        return [first + [picked] * (picked not in first + second), second]
    if picked in shaping and rows >= _ROWS_FOR_FOUR and view.world.temper:
        return [list(dict.fromkeys([picked, "emotions", "relations" if "relations" in shaping else "log"]))]
    if picked == "beliefs" and rows >= _ROWS_FOR_THREE:
        return [["beliefs", "emotions", *(watches or ["plan"] if rows >= _ROWS_FOR_FOUR else []), "drama"]]
    return [[picked, "beliefs"] if rows >= _ROWS_FOR_FOUR else [picked]]


def shares(gists: list[int], needs: list[int], weights: list[int], rows: int) -> list[int]:
    """Rows by weight, gists first, and none past its need. What is left over goes to the weightiest."""
    heights = [FRAME_HEIGHT + 1] * len(needs)
    for _ in range(rows - sum(heights)):
        short, unmet = ([n for n, need in enumerate(each) if heights[n] < need] for each in (gists, needs))
        wanting = short or unmet or [weights.index(max(weights))]
        heights[min(wanting, key=lambda n: heights[n] / weights[n])] += 1
    return heights


class Inspector(Vertical):
    """`shown` has the column that each pane on the screen is in."""

    def __init__(self) -> None:
        super().__init__()
        self.names, self.picked, self.hidden = list(PANES), "beliefs", False
        self._is_chosen = False
        self.shown: dict[str, Column] = {}
        self._cast, self._tabs = Tabs(id="cast"), Tabs(id="panes")
        self._panes, self._columns = {name: Pane() for name in PANES}, [Column(), Column()]

    def compose(self) -> ComposeResult:
        yield self._cast
        yield self._tabs
        yield Horizontal(*self._columns)

    def show(self, view: View, screen: Size) -> int:
        """Gives the width taken."""
        names = self.names = panes_for(view)
        cast = [view.subject] if view.blind else view.world.vocabulary.characters
        usual = names[0] if view.blind else next((each for each in _SHAPING if each in names), "beliefs")
        self.picked = self.picked if self._is_chosen and self.picked in names else usual
        stacks = [] if self.hidden else arrangement(view, self.picked, screen)
        widest = _WIDEST_BLIND if view.blind else _WIDEST
        width = (
            screen.width * 3 // 10
            if len(stacks) > 1
            else min(max(_NARROWEST, screen.width * 9 // 20), widest)
        )
        self.display, self.styles.width = bool(stacks), width * len(stacks)
        self._cast.show(list(map(view.name if view.blind else view.id, cast)), cast.index(view.subject))
        self._tabs.show(names, names.index(self.picked))
        self._columns[1].display = len(stacks) > 1
        self.shown = {
            name: column for column, stack in zip(self._columns, stacks, strict=False) for name in stack
        }
        for column, stack in zip(self._columns, stacks, strict=False):
            column.show(self._stacked(view, stack, Size(width, screen.height - _OTHER_ROWS)))
        return width * len(stacks)

    def pick(self, number: int) -> None:
        self.picked, self._is_chosen = self.names[number % len(self.names)], True

    def scroll_picked(self, lines: int) -> None:
        if column := self.shown.get(self.picked):
            column.move(self._panes[self.picked], lines)

    def _stacked(self, view: View, stack: list[str], room: Size) -> list[Pane]:
        panes = [self._panes[name] for name in stack]
        for name, pane in zip(stack, panes, strict=True):
            pane.picked = name == self.picked
            pane.show(PANES[name](view, False), room.width)
        weights = [
            3 if name == self.picked else 2 if name in ("notebook", "map", "log", "drama", *_SHAPING) else 1
            for name in stack
        ]
        gists, needs = [each.gist_height for each in panes], [each.full_height for each in panes]
        for pane, height in zip(panes, shares(gists, needs, weights, room.height), strict=True):
            pane.height = height
        return panes
