"""The shapes that a story's tension can be asked to follow."""

from collections.abc import Mapping

import numpy as np

from sleuth.world.problems import Mistake, suggest

# The tension at each share of the way through.
SHAPES: dict[str, Mapping[float, int]] = {
    # The first act's turn and the midpoint are each followed by a lull, and the climax comes late.
    "three-act": {0: 10, 0.25: 40, 0.35: 30, 0.55: 60, 0.65: 50, 0.85: 90, 1: 30},
    # Exposition, rising action, a climax in the middle, falling action and the close.
    "freytag": {0: 10, 0.1: 15, 0.5: 90, 0.9: 20, 1: 10},
}


def shaped(name: str, turns: int) -> tuple[int, ...]:
    """The target on each turn."""
    if (shape := SHAPES.get(name.lower().replace(" ", "-").replace("_", "-"))) is None:
        fix = suggest(name, SHAPES, f"use {' or '.join(SHAPES)}, or points like `{{1: 10, 6: 90, 8: 20}}`")
        raise Mistake(f"there is no curve called `{name}`", fix)
    return joined_up({1 + share * (turns - 1): level for share, level in shape.items()}, turns)


def joined_up(points: Mapping[float, int], turns: int) -> tuple[int, ...]:
    """Straight from each point to the next, and level before the first and after the last."""
    line = np.interp(range(1, turns + 1), sorted(points), [points[each] for each in sorted(points)])
    return tuple(int(each + 0.5) for each in line)
