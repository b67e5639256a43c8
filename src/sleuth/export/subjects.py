"""What an export is of: a world or a part of it, with the names in its options looked up."""

from dataclasses import replace
from functools import cached_property

from sleuth.errors import AbsenceError, LimitError, SleuthError
from sleuth.export.orders import Order
from sleuth.graph.acts import Detail
from sleuth.graph.excerpts import Excerpt, cases_meant
from sleuth.graph.expansion import Search
from sleuth.graph.routes import played, route_to
from sleuth.graph.telling import Telling, tell
from sleuth.story.game import replayed
from sleuth.story.moments import Moment
from sleuth.story.performance import Performance
from sleuth.story.saves import Save
from sleuth.world.expressions import Expr
from sleuth.world.model import World
from sleuth.world.problems import suggest


class Subject:
    """With a `save`, the story goes on from there."""

    def __init__(
        self, world: World, search: Search, order: Order, save: Save | None, conditions: list[Expr]
    ) -> None:
        if save and order.case is not None:
            raise SleuthError("A save has its own case, so --case doesn't go with one.")
        self.search, self.order, self.conditions = search, order, conditions
        game = replayed(save, world, search.planner) if save else None
        self._game, since = game, game.now if game else None
        self._own_world, self.world = world, since.world if since else world
        cases = None if order.case is None else cases_meant(order.case, self.performance)
        self.excerpt = Excerpt(since, cases, order.depth)

    @cached_property
    def performance(self) -> Performance:
        return self._game.performance if self._game else Performance(self._own_world, self.search.planner, 0)

    @cached_property
    def ending(self) -> int | None:
        if self.order.to is None:
            return None
        if self.order.to not in (names := [each.name for each in self.world.endings]):
            fix = suggest(self.order.to, names, f"the endings are {', '.join(names) or 'none'}")
            raise SleuthError(f"There is no ending called `{self.order.to}`; {fix}")
        return names.index(self.order.to)

    @cached_property
    def game(self) -> Moment:
        """The playthrough meant: that of the save, taken on by the shortest way to any ending named."""
        since = self.excerpt.since
        if (ending := self.ending) is not None:
            graph = self.search.expand(self.world, excerpt=self.excerpt)
            if graph.depths[ending] < 0:
                raise LimitError(graph.stopped) if graph.stopped else self.unreached()
            return played(graph, route_to(graph, ending), self.performance, since).moment
        if since is None:
            raise SleuthError(
                "This is about one playthrough. Name a save with --from SAVE, or an ending with --to ENDING."
            )
        return since

    def unreached(self) -> SleuthError:
        where = (
            "in this part of the story" if any(each is not None for each in self.excerpt) else "in this story"
        )
        return AbsenceError(f"The ending `{self.order.to}` is never reached {where}.")

    def told(self, *, prose: bool, detail: Detail | None = None, most_states: int | None = None) -> Telling:
        """`most_states` is a limit in place of the default, and the user's own overrides it."""
        search = replace(self.search, default_states=min(most_states or 1 << 62, self.search.default_states))
        if (telling := tell(self.world, search, self.excerpt, prose=prose, detail=detail)).graph.stopped:
            raise LimitError(telling.graph.stopped)
        return telling

    def told_if_within(self, states: int, *, prose: bool, detail: Detail) -> Telling | None:
        search = replace(self.search, max_states=min(states, self.search.max_states or states))
        telling = tell(self.world, search, self.excerpt, prose=prose, detail=detail)
        return None if telling.graph.stopped else telling
