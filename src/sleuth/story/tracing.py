"""How each step of a behaviour stood when a character chose, and what held up those that failed."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sleuth.sim.scripts import Passing
from sleuth.story.checks import Check, Clause, filled
from sleuth.story.history import Intention
from sleuth.story.probing import Probe
from sleuth.story.reasons import Deliberation
from sleuth.world import walking
from sleuth.world.behaviours.spelling import Speller
from sleuth.world.expressions import Const, Expr
from sleuth.world.model import Binding, Parameters, Want, Written
from sleuth.world.problems import UNWRITTEN
from sleuth.world.trees import FINISHED, FOILED, UNDER_WAY, Fate, Form, Node, Result


class Standing(Enum):
    AHEAD = auto()
    RUNNING = auto()
    PAUSED = auto()
    SUCCEEDED = auto()
    FAILED = auto()


class Visit(NamedTuple):
    """`values` are those of the node's names, where it has any yet. `fate` says why it failed.

    One that `was_foiled` came to grief, and was started afresh in the same choice.
    """

    number: int
    node: Node
    standing: Standing
    values: Binding | None = None
    fate: Fate = Fate.LEFT
    was_foiled: bool = False
    title: str = ""


class Hitch(NamedTuple):
    """Why a step failed in a few words, and the conditions behind that."""

    words: str
    checks: Sequence[Check] = ()


class Trace:
    """One tree, through one choice. It asks nothing of the planner."""

    def __init__(
        self,
        probe: Probe,
        deliberation: Deliberation,
        script: Want,
        passings: Sequence[Passing],
        intention: Intention | None,
    ) -> None:
        self._probe, self._deliberation, self.script = probe, deliberation, script
        self.tree, self._reader = probe.world.trees[script.tree or 0], probe.reader(deliberation.state)
        self._passings, self._intention = [each for each in passings if each.tree == script.tree], intention
        self.was_run, self.is_finished = bool(self._passings), bool(self._value(self.tree.finished))
        self.has_ended = self.was_run and self._passings[-1][1:4] == (0, Fate.LEFT, Result.DONE)

    @cached_property
    def visits(self) -> list[Visit]:
        seen, found = self._seen(), list[Visit]()
        # For each node above, how many of its steps have been passed, and how its names are spelt.
        above: list[tuple[Visit, int, dict[str, str]]] = []
        for number, node in enumerate(self.tree.nodes):
            del above[node.depth :]
            parent, position, outer = above[-1] if above else (None, 0, self._spelt(node, self._values(node)))
            visit = seen.get(number) or self._unseen(number, parent, position, seen)
            own = {} if visit.fate is Fate.SHUT else self._spelt(node, visit.values or {})
            names = {
                name: each for name, each in outer.items() if name not in node.step.parameters.types
            } | own
            # A behaviour is called in the names of its caller.
            title = (
                filled(node.step.title, outer if node.step.children else names)
                if node.step.is_code
                else node.step.title
            )
            sought = (f", {name} = {own[name]}" for name in node.sought if name in own and node.step.children)
            found.append(visit._replace(title=title + "".join(sought)))
            if parent:
                above[-1] = parent, position + 1, outer
            above.append((visit, 0, names))
        return found

    def hitch(self, visit: Visit) -> Hitch | None:
        """None where one of the steps within it is the cause."""
        step, values = visit.node.step, visit.values or {}
        if visit.fate is Fate.SHUT:
            return self._shut(visit.node, values)
        if visit.fate is Fate.FOILED:
            return Hitch("its attempt came to nothing") if step.action else Hitch("one of its steps failed")
        if visit.fate is Fate.LAPSED or step.form is Form.CONDITION:
            lapsed = visit.fate is Fate.LAPSED
            return _first_false(
                self._checks(step.lasting if lapsed else step.test, visit.node, values),
                "no longer" if lapsed else "needs",
            )
        if step.form is Form.GOAL:
            return Hitch("no plan", self._checks(step.test, visit.node, values))
        return self._impossible(visit) if step.action else None

    def _seen(self) -> dict[int, Visit]:
        """A later round replaces an earlier, all but its failures."""
        seen: dict[int, Visit] = {}
        left: dict[int, int] = {}
        fate, foiled = Fate.LEFT, set[int]()
        for time, passing in enumerate(self._passings):
            if passing.fate is not Fate.LEFT:
                fate = passing.fate
                foiled |= {passing.node} if fate is Fate.FOILED else set()
                continue
            number, node = passing.node, self.tree.nodes[passing.node]
            for inner in (
                n for n in range(number + 1, node.end) if n in seen and left[n] < left.get(number, 0)
            ):
                if seen[inner].standing is not Standing.FAILED:
                    del seen[inner]
            standing = {Result.FAILED: Standing.FAILED, Result.RUNNING: Standing.RUNNING}.get(
                passing.result, Standing.SUCCEEDED
            )
            seen[number] = Visit(
                number, node, standing, passing.values, fate, number in foiled and fate is not Fate.FOILED
            )
            left[number], fate = time, Fate.LEFT
        return seen

    def _unseen(self, number: int, parent: Visit | None, position: int, seen: dict[int, Visit]) -> Visit:
        """A node that the script didn't come to stands as its place says."""
        node = self.tree.nodes[number]
        if (
            parent
            and parent.standing in (Standing.FAILED, Standing.SUCCEEDED)
            and parent.node.step.form is not Form.SEQUENCE
        ):
            return Visit(number, node, Standing.AHEAD)
        if parent and parent.node.step.form is Form.SEQUENCE and parent.fate is not Fate.SHUT:
            later = [
                n for n in range(node.end, parent.node.end) if n in seen and seen[n].fate is not Fate.FOILED
            ]
            has_restarted = any(parent.number < n < number for n in seen)
            if not has_restarted and (later or self._value(parent.node.place) > UNDER_WAY + position):
                return Visit(number, node, Standing.SUCCEEDED)
        if not self._value(node.place) or (
            parent and parent.standing not in (Standing.RUNNING, Standing.PAUSED)
        ):
            return Visit(number, node, Standing.AHEAD)
        if self._value(node.place) == FINISHED:
            return Visit(number, node, Standing.SUCCEEDED, self._values(node))
        within = range(number, node.end)
        is_on = any(n in seen and seen[n].standing is Standing.RUNNING for n in within) or any(
            map(self._is_at_work, within)
        )
        return Visit(number, node, Standing.RUNNING if is_on else Standing.PAUSED, self._values(node))

    def _is_at_work(self, number: int) -> bool:
        """It chose a slow action on an earlier turn, and the character is carrying on with that."""
        node, want = self.tree.nodes[number], self._intention and self._intention.want
        if not (want and want.act and want.spot == UNWRITTEN and node.step.action):
            return False
        return want.act.name == node.step.action.name and self._value(node.place) == FOILED

    def _shut(self, node: Node, values: Binding) -> Hitch:
        """Of the values that it might search for, the first that gets furthest through what it needs."""
        step, world, actor = node.step, self._probe.world, self._deliberation.actor
        sought = Parameters({name: step.names.types[name] for name in node.sought})
        known = {name: Const(each) for name, each in values.items() if name not in node.sought}
        for name in (it for it in step.given if values[it] not in step.names.types[it].values):
            return Hitch(f"its `{name}` is not {step.names.types[name].description}")
        if not sought.count:
            return Hitch("there is nothing for it to be about")
        needs = [*(each.holds for each in step.when), *node.needs]
        holding = np.array(
            [
                self._probe.across(walking.substituted(it, known), self._deliberation.state, sought, actor)
                for it in needs
            ],
            ndmin=2,
        )
        if not holding.size:
            return Hitch("what it was given doesn't fit")
        best = int(holding.cumprod(axis=0).sum(axis=0).argmax())
        values = values | sought.binding(best)
        checks = self._checks(step.when, node, values)
        if all(each.believed for each in checks) and not holding[:, best].all():
            unmet = Speller(world.vocabulary, step.names.types)(needs[int(holding[:, best].argmin())])
            return Hitch(f"needs {filled(unmet, self._spelt(node, values))}", checks)
        return _first_false(checks, "needs")

    def _impossible(self, visit: Visit) -> Hitch:
        deliberation, leaf = self._deliberation, self.script.leaves[visit.number]
        assert leaf.act
        if not leaf.act.open_to(deliberation.role):
            return Hitch("it is not open to this role")
        given = deliberation.arguments(leaf, visit.values or {})
        if (choice := deliberation.nearest(leaf.act, given)) is None:
            return Hitch("an argument is `none`, or doesn't fit")
        checks = deliberation.when(leaf.act).checks(self._probe.world.choice(choice)[1], in_mind=True)
        return (
            Hitch("it would undo what is kept")
            if all(it.believed for it in checks)
            else _first_false(checks, "needs")
        )

    def _checks(self, written: tuple[Written, ...], node: Node, values: Binding) -> list[Check]:
        clause = Clause(
            self._probe, self._deliberation.state, written, node.step.names, self._deliberation.actor
        )
        return clause.checks(values, in_mind=True)

    def _values(self, node: Node) -> Binding:
        """As they are kept in the state."""
        return {name: self._value(each) for name, each in node.values.items()}

    def _spelt(self, node: Node, values: Binding) -> dict[str, str]:
        vocabulary, types = self._probe.world.vocabulary, node.step.names.types
        known = {name: each for name, each in values.items() if name in types and each in types[name].values}
        spelt = {name: vocabulary.spell(each, types[name]) for name, each in known.items()}
        return spelt | {"actor": vocabulary.ids[self._deliberation.actor]}

    def _value(self, expr: Expr) -> int:
        return int(self._reader.value(expr, {"actor": self._deliberation.actor}))


def traces(
    probe: Probe, deliberation: Deliberation, passings: Sequence[Passing], intention: Intention | None
) -> Iterator[Trace]:
    """Of any task in hand, and then of the character's own behaviour."""
    bound = {"actor": deliberation.actor}
    for want in (each for each in deliberation.listed if each.script and not each.is_lock):
        trace = Trace(probe, deliberation, want, passings, intention)
        if trace.is_finished or probe.holds(want.when, deliberation.state, bound):
            yield trace


def _first_false(checks: Sequence[Check], lead: str) -> Hitch:
    return Hitch(
        next((f"{lead} {it.text}" for it in checks if not it.believed), "what it was given doesn't fit"),
        checks,
    )
