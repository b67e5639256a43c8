"""Where two tellings of the same commands part, after the world was edited."""

import difflib
from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Array
from sleuth.sim.layout import TRUTH
from sleuth.story.accounts import Difference, deed, spelled
from sleuth.story.game import Game
from sleuth.story.history import Shift
from sleuth.story.moments import Moment
from sleuth.story.skein import Knot
from sleuth.world.properties import NONE, Sort
from sleuth.world.vocabulary import Vocabulary, canonical


class Divergence(NamedTuple):
    """The first knot whose moments differ: in what is told, what is done, what is so or what is offered."""

    knot: Knot
    old: Moment
    new: Moment
    facts: list[Difference]


def told(moment: Moment) -> list[str]:
    return [line.text for line in moment.lines]


def done(moment: Moment) -> list[str]:
    deeds = []
    for each in moment.happenings:
        outcome = f", outcome {each.outcome + 1}" if each.outcome else ""
        deeds.append(f"{deed(moment, each)} ({each.kind.name.lower()}{outcome})")
    return deeds


def offered(moment: Moment) -> list[str]:
    return [moment.wording.command(choice, moment.player) for choice in moment.menu]


def contrast(one: Moment, other: Moment) -> list[str]:
    """What the player is shown at only one of two moments, marked `-` at the first and `+` at the other."""

    def shown(moment: Moment) -> list[str]:
        notes = (f"notebook: {each.text}" for each in moment.entries if each.turn == moment.turn)
        return [*told(moment), *notes, *(f"choice: {each}" for each in sorted(offered(moment)))]

    return [line for line in difflib.ndiff(shown(one), shown(other)) if line[0] in "+-"]


def first_divergence(old: Game, new: Game, line: list[Knot]) -> Divergence | None:
    facts = _CommonFacts(old.now, new.now)
    for knot in line:
        if (one := old.visited(knot)) is None or (other := new.visited(knot)) is None:
            break
        changed = facts.differences(one, other)
        if changed or any(aspect(one) != aspect(other) for aspect in (told, done, offered)):
            return Divergence(knot, one, other, changed)
    return None


class _CommonFacts:
    """The truths and beliefs that two versions of a world both have, matched by name."""

    def __init__(self, old: Moment, new: Moment) -> None:
        before, after = old.world.vocabulary, new.world.vocabulary
        numbers = {before.spell_variable(each): each for each in range(len(before.variables))}
        pairs = [
            (number, each)
            for each, variable in enumerate(after.variables)
            if (number := numbers.get(after.spell_variable(each))) is not None
            and before.variables[number].property.type.sort is variable.property.type.sort
        ]
        self._old_variables, self._variables = np.array(pairs, int).reshape(-1, 2).T
        self._minds = [
            TRUTH,
            *(each for each in after.characters if _code(before, after.ids[each]) in before.characters),
        ]
        old_minds = [TRUTH, *(_code(before, after.ids[each]) for each in self._minds[1:])]
        self._old_rows = old.layout.rows[
            np.ix_(list(map(old.layout.mind_of, old_minds)), self._old_variables)
        ]
        self._rows = new.layout.rows[np.ix_(list(map(new.layout.mind_of, self._minds)), self._variables)]
        self._is_symbol = np.array(
            [after.variables[each].property.type.sort is Sort.SYMBOL for each in self._variables], bool
        )
        self._recoded: Array = np.array([NONE, *(_code(after, name) for name in before.ids[1:])])

    def differences(self, old: Moment, new: Moment) -> list[Difference]:
        was, now = old.state[self._old_rows, 0], new.state[self._rows, 0]
        differs = np.where(self._is_symbol, self._recoded.take(was, mode="clip"), was) != now
        differs[1:] &= self._rows[1:] >= new.layout.truths
        found = []
        for mind, place in zip(*differs.nonzero(), strict=True):
            value = int(now[mind, place])
            shift = Shift(self._minds[mind], int(self._variables[place]), value, value)
            type_ = old.world.vocabulary.variables[self._old_variables[place]].property.type
            found.append(
                spelled(new.world, shift)._replace(
                    old=old.world.vocabulary.spell(int(was[mind, place]), type_)
                )
            )
        return found


def _code(vocabulary: Vocabulary, name: str) -> int:
    return vocabulary.codes.get(canonical(name), -1)
