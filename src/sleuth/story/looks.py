"""When two turns look alike to the player: the same is told, variants aside, and the same is learned."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from sleuth.story.narration import Narrator
from sleuth.story.observation import Glimpse
from sleuth.story.sayings import Said


class Looks:
    """Numbers turns, and openings, so that those which look alike share a number."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._unvaried = narrator, cache(_unvaried)
        self._numbers: dict[object, int] = {}

    def gist(self, glimpses: Sequence[Glimpse], *, opening: bool) -> tuple[str, ...]:
        """All that is told or put in the notebook, in its first variant."""
        return self._words(list(map(self._unvaried, glimpses)), opening=opening)

    def number(self, glimpses: Sequence[Glimpse], *, opening: bool = False, as_worded: bool = False) -> int:
        changes = [change for each in glimpses for change in each.changes]
        was = {each.variable: each.old for each in reversed(changes)}
        learned = frozenset({each.variable: each.new for each in changes}.items() - was.items())
        words = (self._words if as_worded else self.gist)(glimpses, opening=opening)
        return self._numbers.setdefault((words, learned), len(self._numbers))

    def _words(self, glimpses: Sequence[Glimpse], *, opening: bool) -> tuple[str, ...]:
        narrator = self._narrator
        notes = (narrator.words(said) for each in glimpses for said in each.said if said.say.note)
        return (*(each.text for each in (narrator.opening if opening else narrator.turn)(glimpses)), *notes)


def _unvaried(glimpse: Glimpse) -> Glimpse:
    if scene := glimpse.scene:
        description = scene.description and _first_variant(scene.description)
        scene = scene._replace(description=description, remarks=tuple(map(_first_variant, scene.remarks)))
    return replace(glimpse, said=tuple(map(_first_variant, glimpse.said)), scene=scene)


def _first_variant(said: Said) -> Said:
    """A value that only some variants give may never be shown, so it is left out."""
    unsure = said.say.text.unsure_terms
    return Said(said.say, tuple(0 if n in unsure else each for n, each in enumerate(said.values)), 0)
