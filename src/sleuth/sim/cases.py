"""The cases of a world: every binding of the cast that satisfies its `when`."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from sleuth.sim.arrays import Bound, States, blend
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.writing import Writer
from sleuth.world import expressions as core
from sleuth.world import limits, walking
from sleuth.world.model import Binding, World
from sleuth.world.problems import Problem, WorldError


def bare_states(layout: Layout, size: int) -> States:
    """The starting values, with minds that hold only the defaults."""
    states = layout.blank(size)
    truths = np.array(layout.world.scenery.starting_values, layout.dtype)
    states[: layout.stored] = np.where(
        layout.minds == 0, truths[layout.variables], layout.defaults[layout.variables]
    )[:, None]
    return states


def before_the_cast(layout: Layout, size: int) -> Writer:
    """The starting values and beliefs. Nobody has looked yet, so even the dead know what they always know."""
    vocabulary, all_alive = layout.world.vocabulary, bare_states(layout, size)
    writer = Writer(layout, all_alive.copy(), all_alive)
    all_alive[layout.rows_of(vocabulary.alive, TRUTH, np.array(vocabulary.characters), 0)] = 1
    writer.run(layout.world.scenery.starting_beliefs, {})
    return writer


def cast_states(layout: Layout, cases: Sequence[Binding]) -> States:
    """Each case after the cast's `do`, before anyone looks."""
    writer, cast = before_the_cast(layout, len(cases)), layout.world.cast
    bound: Bound = {
        name: np.array([case[name] for case in cases], layout.dtype) for name in cast.parameters.types
    }
    writer.run(cast.do, dict(cases[0]) if len(cases) == 1 else bound)
    # What is common knowledge is so as the cast left things, for all who weren't given a belief of their own.
    informed = Writer(layout, writer.states.copy())
    informed.run(layout.world.scenery.common_knowledge, {})
    for row in informed.assigned:
        writer.states[row] = blend(informed.states[row], writer.states[row], writer.assigned.get(row, 0))
    return writer.states


def solve_cases(world: World) -> list[Binding]:
    """The cases in file order. python-constraint prunes by each condition, and lists no dead ends."""
    cast, reader = world.cast, before_the_cast(Layout(world), 1)
    types, checks = cast.parameters.types, itertools.count()

    def refuse(message: str, fix: str) -> WorldError:
        return WorldError([Problem(cast.spot, message, fix)])

    def constraint_for(condition: core.Expr, names: list[str]) -> Callable[..., bool]:
        def holds(*values: int) -> bool:
            if next(checks) > limits.CAST_CHECKS:
                raise refuse(
                    f"the cast takes over {limits.CAST_CHECKS:,} checks to solve", "use fewer parameters"
                )
            return bool(reader.value(condition, dict(zip(names, values, strict=True))))

        return holds

    constraints = []
    for condition in core.conjuncts(cast.when):
        names = [name for name in types if core.Param(name) in walking.walk(condition)]
        constraints.append((constraint_for(condition, names), names))
    possible = cast.parameters.count and all(holds() for holds, names in constraints if not names)
    cases: list[Binding] = [{}] if possible else []
    if possible and types:
        from constraint import Problem as Puzzle  # slow to import, and many worlds have no cast

        puzzle = Puzzle()
        for name, type_ in types.items():
            puzzle.addVariable(name, list(type_.values))
        for holds, names in constraints:
            if names:
                puzzle.addConstraint(holds, names)
        cases = list(itertools.islice(puzzle.getSolutionIter(), limits.CASES + 1))
    if not cases:
        raise refuse(
            "no binding of the cast satisfies its `when`, so the story can't start", "loosen a condition"
        )
    if len(cases) > limits.CASES:
        raise refuse(f"the cast has over {limits.CASES:,} cases", "add conditions, or use fewer parameters")
    ordered = ({name: case[name] for name in types} for case in cases)
    return sorted(ordered, key=lambda case: [types[name].values.index(value) for name, value in case.items()])
