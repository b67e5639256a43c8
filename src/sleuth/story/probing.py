"""Read and write one state from outside the story."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sleuth.sim.arrays import Array, Bound, States, spread
from sleuth.sim.bindings import columns
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.minds import Doing, Minds
from sleuth.sim.reading import Reader
from sleuth.sim.writing import Writer
from sleuth.world import limits
from sleuth.world.expressions import Block, Expr
from sleuth.world.model import Binding, Parameters, World
from sleuth.world.properties import Type
from sleuth.world.queries import Query, read_query
from sleuth.world.values import Value


class Probe:
    """A typed sum may outgrow the world's own numbers, so states are read here in the widest."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._layout = Layout(replace(world, magnitude=limits.ARITHMETIC))
        self._query = lru_cache(maxsize=1024)(self._read_query)

    def query(self, text: str, parameters: Parameters | None = None, *, in_mind: bool = False) -> Query:
        return self._query(text, None if parameters is None else tuple(parameters.types.items()), in_mind)

    def reader(self, state: States) -> Reader:
        return Reader(self._layout, state.astype(self._layout.dtype))

    def holds(self, condition: Expr, state: States, bound: Bound | None = None) -> bool:
        return bool(self.reader(state).value(condition, bound or {}))

    def across(self, condition: Expr, state: States, parameters: Parameters, actor: int) -> Array:
        """By binding, whether a condition holds."""
        axes = {name: each[:, None] for name, each in columns(parameters, self._layout).items()}
        holds = self.reader(state).value(condition, {**axes, "actor": actor})
        return np.asarray(spread(holds, parameters.count, 1)[:, 0] != 0)

    def agreeing(self, parameters: Parameters, given: Binding) -> Array:
        """By binding, whether it has these values for those of them that are its parameters."""
        every, agrees = columns(parameters, self._layout), np.ones(parameters.count, bool)
        for name in every.keys() & given.keys():
            agrees &= every[name] == given[name]
        return agrees

    def spelled(self, value: Value, state: States, bound: Bound | None = None) -> str:
        """A value as an author would write it."""
        reader = self.reader(state)
        for sort, facet in value.facets.items():
            if reader.value(facet.present, bound or {}):
                return self.world.vocabulary.spell_as(int(reader.value(facet.value, bound or {})), sort)
        return "none"

    def variable(self, query: Query, state: States, bound: Bound | None = None) -> int | None:
        """The one variable that a query names, if it names one."""
        reader = self.reader(state)
        found = (fact.property.variable(*reader.address(fact, bound or {})[1:]) for fact in query.facts)
        return next((each for each in found if each is not None), None)

    def applied(self, block: Block, state: States) -> States:
        """The state after a block with no actor: witnesses notice, and everyone looks."""
        doing = Doing(block, (), {}, 1)
        return Minds(self._layout).after(self.reader(state).states, [doing]).astype(state.dtype)

    def imagined(self, choice: int, actor: int, state: States) -> States:
        """The state with a step's planned effect in the actor's mind."""
        action, binding = self.world.choice(choice)
        writer = Writer(self._layout, self.reader(state).states)
        writer.run(action.planned, {**binding, "actor": actor})
        return writer.states.astype(state.dtype)

    def enlightened(self, character: int, state: States) -> States:
        """The state with the whole truth in one character's mind."""
        rows, changed = self._layout.rows, state.copy()
        changed[rows[self._layout.mind_of(character)]] = state[rows[self._layout.mind_of(TRUTH)]]
        return changed

    def _read_query(self, text: str, types: tuple[tuple[str, Type], ...] | None, in_mind: bool) -> Query:
        return read_query(
            self.world, text, None if types is None else Parameters(dict(types)), in_mind=in_mind
        )
