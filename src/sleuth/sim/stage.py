"""Carry out actions and rules, with no regard yet for constraints."""

from typing import NamedTuple

import numpy as np

from sleuth.sim.arrays import Across, Array, Bound, States, anywhere, first_true, flags
from sleuth.sim.bindings import Bindings, columns, pick
from sleuth.sim.events import Kind, Log
from sleuth.sim.layout import Layout
from sleuth.sim.minds import Doing, Minds
from sleuth.sim.reading import Reader
from sleuth.world.model import Action, World


class Deed(NamedTuple):
    """An action, its binding in each state, and the states in which it is meant."""

    action: Action
    bound: Bound
    where: Across

    def doings(self, outcome: Across, where: Across) -> list[Doing]:
        return [
            Doing(each.real, each.assumed, self.bound, where & flags(outcome == number))
            for number, each in enumerate(self.action.outcomes)
        ]


def actions_by_choice(world: World) -> Array:
    """Each choice's action, by number. IDLE indexes the last entry, which is past every action."""
    counts = [*(action.parameters.count for action in world.actions), 1]
    return np.repeat(np.arange(len(counts), dtype=np.min_scalar_type(len(counts))), counts)


class Playbill:
    """Which action and binding each choice is."""

    def __init__(self, layout: Layout) -> None:
        self._actions = actions = layout.world.actions
        self._arguments = [columns(action.parameters, layout) for action in actions]
        self._action_of = actions_by_choice(layout.world)

    def deeds(self, actor: int, choices: Array) -> list[Deed]:
        """The choices of a batch, by action."""
        actions, numbers = self._actions, self._action_of.take(choices)
        return [
            Deed(
                actions[number],
                {"actor": actor, **pick(self._arguments[number], choices - actions[number].first)},
                1 if len(choices) == 1 else flags(numbers == number),
            )
            for number in np.bincount(numbers)[: len(actions)].nonzero()[0].tolist()
        ]


class Stage:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.minds, self.deeds = layout, Minds(layout), Playbill(layout).deeds
        self._rules = [
            Bindings(layout, rule.parameters, rule.when, without=layout.idle_rules.get(rule, ()))
            for rule in layout.world.rules
        ]
        rules = list(enumerate(layout.world.rules))
        self._scenes = [number for number, each in rules if each.kind == "scene"]
        self._each_turn = [number for number, each in rules if each.kind not in ("scene", "intervention")]
        self._always = [number for number in self._each_turn if not layout.world.rules[number].at_turns_end]

    def run_rules(self, states: States, where: Across, log: Log, *, at_turns_end: bool = False) -> None:
        self._fire(self._each_turn if at_turns_end else self._always, states, where, log)

    def open_scenes(self, states: States, where: Across, log: Log) -> None:
        """They wait until all else is told, so that a scene's question stands just before its choices."""
        self._fire(self._scenes, states, where, log)

    def _fire(self, numbers: list[int], states: States, where: Across, log: Log) -> None:
        """One pass, in place. Each round fires every state's next true binding, then tests the rest anew."""
        for number in numbers:
            rule, bindings = self.layout.world.rules[number], self._rules[number]
            firing, active, due = states, None, where
            while anywhere(holding := bindings.holding(Reader(self.layout, firing)) & due):
                positions = first_true(holding)
                still = (positions < len(bindings)).nonzero()[0]
                before, positions = firing.take(still, axis=1), positions[still]
                active = still if active is None else active[still]
                firing = self.minds.after(before, [Doing(rule.do, (), bindings.at(positions), 1)])
                states[:, active] = firing
                fired = log.aside()
                fired.add(Kind.RULE, 1, (before, firing), source=number, choice=bindings.numbers[positions])
                log.take_in(fired, active)
                due = flags(np.arange(len(bindings))[:, None] > positions)
