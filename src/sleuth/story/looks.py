"""When two turns look alike to the player: the same is told, variants aside, and the same is offered."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from sleuth.sim.arrays import Array
from sleuth.sim.numbering import Runs
from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse
from sleuth.story.sayings import Said

# Where the story is over, in place of a menu's number.
NO_MENU = 0


class Looks:
    """Numbers turns and menus by their words alone, since a change of mind is known only as it is told."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._unvaried = narrator, cache(_unvaried)
        self._numbers: dict[tuple[str, ...], int] = {}
        self._menus = Runs()
        self._command = cache(
            lambda choice: self.number((narrator.wording.command(choice, narrator.world.player),))
        )

    def words(self, glimpses: Sequence[Glimpse], *, opening: bool) -> tuple[str, ...]:
        """All that is told or put in the notebook."""
        narrator = self._narrator
        notes = (narrator.words(said) for each in glimpses for said in each.said if said.say.note)
        return (*(each.text for each in (narrator.opening if opening else narrator.turn)(glimpses)), *notes)

    def gist(self, glimpses: Sequence[Glimpse], *, opening: bool) -> tuple[str, ...]:
        """The words, in their first variant."""
        return self.words(list(map(self._unvaried, glimpses)), opening=opening)

    def number(self, words: tuple[str, ...]) -> int:
        return self._numbers.setdefault(words, len(self._numbers))

    def menus(self, choices: Array, counts: Array) -> Array:
        """For menus of so many choices each, one after another."""
        distinct, places = np.unique(choices, return_inverse=True)
        commands = np.array(list(map(self._command, distinct.tolist())), int)
        numbers: Array = self._menus.numbers(commands[places], counts) + NO_MENU + 1
        return numbers


def _unvaried(glimpse: Glimpse) -> Glimpse:
    if scene := glimpse.scene:
        description = scene.description and _first_variant(scene.description)
        scene = scene._replace(description=description, remarks=tuple(map(_first_variant, scene.remarks)))
    return replace(glimpse, said=tuple(map(_first_variant, glimpse.said)), scene=scene)


def _first_variant(said: Said) -> Said:
    """A value that only some variants give may never be shown, so it is left out."""
    unsure = said.say.text.unsure_terms
    return Said(said.say, tuple(0 if n in unsure else each for n, each in enumerate(said.values)), 0)
