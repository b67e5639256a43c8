"""What `sleuth check` says of behaviours: their preconditions and effects, and steps that can't follow."""

import textwrap
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sleuth.world import walking
from sleuth.world.behaviours.courses import Impossible
from sleuth.world.behaviours.inference import Inference
from sleuth.world.behaviours.spelling import Speller
from sleuth.world.expressions import FALSE, Param, Read
from sleuth.world.model import World
from sleuth.world.problems import Problem
from sleuth.world.trees import Form, Step

_WIDTH = 100


class Summary(NamedTuple):
    """A behaviour in the world language. One that is not `possible` has only the need that can't be met."""

    name: str
    parameters: tuple[str, ...]
    implicit: tuple[str, ...]
    possible: bool
    preconditions: tuple[str, ...]
    effects: tuple[str, ...] = ()
    still_true: tuple[str, ...] = ()
    may_change: tuple[str, ...] = ()

    def __str__(self) -> str:
        names = "; ".join(
            [", ".join(self.parameters), *([", ".join(self.implicit)] if self.implicit else [])]
        )
        parts = {
            "needs" if self.possible else "can't have": self.preconditions or ("nothing",),
            "sets": self.effects,
            "leaves": self.still_true,
            "may change": [", ".join(self.may_change)] if self.may_change else [],
        }
        rows = (
            f"  {'' if n else label:<11} {each}" for label, its in parts.items() for n, each in enumerate(its)
        )
        folded = (
            textwrap.fill(each, _WIDTH, subsequent_indent=" " * 16, break_long_words=False) for each in rows
        )
        return "\n".join([f"{self.name}({names})" if names else self.name, *folded])


def summaries(world: World) -> list[Summary]:
    return [_summary(world, *each) for each in world.behaviours.items()]


def clashes(world: World) -> list[Problem]:
    # A behaviour's steps are the same ones wherever it is called.
    steps = (step for root in reversed([*world.behaviours.values()]) for step in root.walk())
    sequences = {each.children: each for each in steps if each.form is Form.SEQUENCE or (each.times or 0) > 1}
    return sorted({problem for each in sequences.values() for problem in _clash(world, each)})


def _summary(world: World, name: str, step: Step) -> Summary:
    inference, explicit = Inference(world), tuple(it for it in step.names.types if it not in step.implicit)
    spelt = Speller(world.vocabulary, inference.types)
    try:
        needs, sets, keeps, may_change = inference.contract(step)
    except Impossible as impossible:
        return Summary(name, explicit, step.implicit, False, (spelt(impossible.needs),))
    parts = {part for each in (*needs, *chain(*sets)) for part in walking.walk(each)}
    return Summary(
        name,
        explicit,
        (*step.implicit, *(each for each in inference.inner if Param(each) in parts)),
        True,
        tuple(map(spelt, needs)),
        tuple(f"{spelt(target)} = {spelt(value, target.property.type.sort)}" for target, value in sets),
        tuple(map(spelt, keeps)),
        tuple(spelt(each) if isinstance(each, Read) else str(each) for each in may_change),
    )


def _clash(world: World, sequence: Step) -> Iterator[Problem]:
    """What the clock or a rule can change may come right between two steps, and so is let pass."""
    inference = Inference(world)
    if found := inference.first_clash(sequence):
        before, step, needs = found
        by_itself = world.counted.union(*(walking.written(each.do) for each in world.rules if each.spot.line))
        by_itself |= {world.temper.feels} if world.temper else set()
        if needs == FALSE and before.form is Form.REPEAT:
            message = f"`{step.title}` can never follow `{before.title}`, which goes on until it fails"
            yield Problem(step.spot, message, "give the repeat an `until` or a number of `times`")
        elif by_itself.isdisjoint(walking.properties_in(needs)):
            follows = "itself" if step is before else f"`{before.title}`"
            needed = Speller(world.vocabulary, inference.types)(needs)
            yield Problem(
                step.spot,
                f"`{step.title}` can never follow {follows}: by then `{needed}` is false",
                "add a step that makes it true, or wait for that with `repeat` and `until`",
            )
