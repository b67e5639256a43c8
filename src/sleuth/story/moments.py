"""The story at one point, with all that led there. A moment never changes, so any thread may read it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from sleuth.sim.arrays import States
from sleuth.sim.layout import TRUTH, Layout
from sleuth.story.commands import Command
from sleuth.story.history import Beat, Happening
from sleuth.story.lines import Line
from sleuth.story.notebook import Entry, Notebook
from sleuth.story.provenance import How, Source, Sources, source_in
from sleuth.story.scenes import Scene
from sleuth.story.viewpoint import Viewpoint
from sleuth.story.wording import Wording
from sleuth.world.model import Binding, Ending, World
from sleuth.world.properties import NONE

# The outcome of the next draw, by actor (NONE for anyone), action's name and attempt in the turn (0 for any).
Forced = Mapping[tuple[int, str, int], int]


@dataclass(frozen=True, eq=False, repr=False)
class Moment:
    """`command` led here from `previous` through `beats`, and `lines` tell it. `turn` moves have been made.

    `vetoes` counts by constraint, and `last_vetoed` is the latest earlier moment that added to it.
    """

    viewpoint: Viewpoint
    case: Binding
    previous: "Moment | None"
    command: Command | None
    turn: int
    beats: tuple[Beat, ...]
    state: States
    sources: Sources
    lines: tuple[Line, ...]
    menu: tuple[int, ...]
    ending: Ending | None
    forced: Forced
    vetoes: tuple[int, ...]
    last_vetoed: "Moment | None"
    entries: tuple[Entry, ...] = ()

    @property
    def world(self) -> World:
        return self.viewpoint.world

    @property
    def layout(self) -> Layout:
        return self.viewpoint.layout

    @property
    def wording(self) -> Wording:
        return self.viewpoint.narrator.wording

    @property
    def player(self) -> int:
        return self.world.player

    @property
    def was_played(self) -> bool:
        """A move led here, and not the start or an intervention."""
        return bool(self.command and not self.command.intervenes)

    @property
    def commanded(self) -> str:
        """The command that led here, as the menu had it."""
        if self.was_played:
            return self.wording.command(self.beats[0].choice, self.player)
        return str(self.command or "")

    @property
    def happenings(self) -> list[Happening]:
        return [happening for beat in self.beats for happening in beat.happenings]

    @cached_property
    def truth(self) -> list[int]:
        """Every variable's value. That of a supposition is what the other really believes."""
        values: list[int] = self.state[self.layout.rows[0], 0].tolist()
        for held, supposed in self.world.vocabulary.suppositions.items():
            for believer in supposed.keys:
                believed = self.mind(believer, held.variables)
                for owner, value in zip(held.owners, believed, strict=True):
                    values[supposed.of(owner, believer)] = value
        return values

    def mind(self, character: int, variables: range | slice = slice(None)) -> list[int]:
        """Every variable's value, as a character believes it."""
        if not self.alive(character):
            return list(self.layout.defaults[variables].tolist())
        return list(self.state[self.layout.rows[self.layout.mind_of(character), variables], 0].tolist())

    def source(self, character: int, variable: int) -> Source:
        if not self.alive(character):
            return Source(How.DEFAULT)
        return source_in(self.sources, self.layout, character, variable)

    def alive(self, character: int) -> bool:
        return bool(self.state.item(self.layout.row(self.world.vocabulary.alive, TRUTH, character), 0))

    def role(self, character: int) -> int:
        return self.truth[self.world.vocabulary.role.of(character)]

    @cached_property
    def place(self) -> int:
        """Where the player is or, if dead, last knew itself to be."""
        vocabulary = self.world.vocabulary
        at, alive = (self.layout.row(each, TRUTH, self.player) for each in (vocabulary.at, vocabulary.alive))
        earlier = (each.before for moment in self.past() for each in reversed(moment.happenings))
        return next((int(each[at, 0]) for each in chain([self.state], earlier) if each[alive, 0]), NONE)

    @cached_property
    def scene(self) -> Scene:
        return self.viewpoint.observer.scene(self.state)

    @cached_property
    def notebook(self) -> Notebook:
        return Notebook(self.world, self.truth, self.entries)

    def description(self, symbol: int) -> str:
        return self.viewpoint.narrator.words(
            self.viewpoint.observer.described(symbol, self.state), self.place
        )

    def beat_of(self, character: int) -> Beat | None:
        return next((beat for beat in reversed(self.beats) if beat.actor == character), None)

    @property
    def turns(self) -> list["Moment"]:
        """Each that a move led to, up to this one."""
        return [each for each in self.past() if each.was_played][::-1]

    def past(self) -> Iterator["Moment"]:
        """This moment, and then each before it."""
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.previous
