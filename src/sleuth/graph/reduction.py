"""Keep only what can change the future, so that states which differ in nothing else merge."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from sleuth.graph.influence import Influence, Slot
from sleuth.planning.planner import Planner
from sleuth.sim.layout import TRUTH, Layout
from sleuth.world import expressions as core
from sleuth.world.model import Action, Binding, Parameters, World
from sleuth.world.properties import Property


def changeable(world: World) -> set[Property]:
    """The properties that anything assigns, even in a character's assumptions, once the story has begun."""
    real = [
        *(rule.do for rule in world.rules),
        *(each.real for action in world.actions for each in action.outcomes),
    ]
    assigned = {
        target.property for block in real for target, _ in core.writes_of(block) if target.mind is None
    }
    return assigned | ({world.vocabulary.clock} if world.vocabulary.clock else set())


def reduced_layout(
    whole: Layout, same_start: Mapping[int, int], planner: Planner, observed: Iterable[tuple[int, int]] | None
) -> Layout:
    """A layout for stories that start alike in these truths. With `observed`, those and prose are kept."""
    world, assigned = whole.world, changeable(whole.world)
    variables = world.vocabulary.variables
    constants = {
        each: value for each, value in same_start.items() if variables[each].property not in assigned
    }
    needs = _Needs(world, constants, planner)
    kept = np.zeros_like(whole.kept)
    for mind, variable in needs.closure(observed):
        kept[whole.mind_of(mind), variable] = mind != TRUTH or variable not in constants
    return Layout(world, kept, constants)


class _Needs:
    """Starts from what decides a menu, a choice, a veto or an ending, and follows influence backwards."""

    def __init__(self, world: World, constants: dict[int, int], planner: Planner) -> None:
        self._world, self._constants, self._planner = world, constants, planner
        self._influence = Influence(world, constants)
        self._needed: set[Slot] = set()

    def closure(self, observed: Iterable[tuple[int, int]] | None) -> set[Slot]:
        world, influence = self._world, self._influence
        self._needed = {influence.slot(*slot) for slot in observed or ()}
        for condition in [
            *(each.when for each in world.endings),
            *(each.when for each in world.constraints if not each.forbids),
        ]:
            self._need(condition, {})
        for actor in world.vocabulary.characters:
            for action in self._choose(actor):
                self._act(actor, action)
        for rule in world.rules:
            for binding in rule.parameters.bindings():
                if (test := influence.estimate(rule.when, binding)).value != 0:
                    influence.follow(rule.do, binding, test.reads)
                    if observed is not None and rule.text:
                        self._needed |= test.reads
        waiting = list(self._needed)
        while waiting:
            slot = waiting.pop()
            found = {*influence.sources.get(slot, ()), *self._perception(slot)} - self._needed
            self._needed |= found
            waiting += found
        return self._needed

    def _choose(self, actor: int) -> set[Action]:
        """Need what the actor's choice rests on, and give every action that it might perform."""
        world, vocabulary = self._world, self._world.vocabulary
        self._needed |= {Slot(TRUTH, vocabulary.alive.of(actor)), Slot(TRUTH, vocabulary.role.of(actor))}
        fixed_role = self._constants.get(vocabulary.role.of(actor))
        chosen: set[Action] = set()
        performed: set[Action] = set()
        for role in vocabulary.role.type.held if fixed_role is None else [fixed_role]:
            if actor == world.player:
                chosen |= {action for action in world.actions if action.open_to(role)}
                continue
            for want in world.wants.get(role, ()):
                unmet = want.unmet
                if {self._need(unmet, binding) for binding in _bindings(want.parameters, actor)} <= {0}:
                    continue
                if want.act is None:
                    pursuit = self._planner.pursuit(actor, role, want)
                    self._needed |= {
                        self._influence.slot(actor, variable) for variable in self._planner.variables(pursuit)
                    }
                    performed |= {world.choice(each)[0] for each in self._planner.choices(pursuit)}
                elif want.act.open_to(role):
                    chosen.add(want.act)
        for action in chosen:
            for binding in _bindings(action.parameters, actor):
                self._need(action.seems_possible, binding)
        performed |= chosen
        vetoing = [
            each
            for each in world.constraints
            if each.forbids in performed or (performed and not each.forbids)
        ]
        return performed.union(*(each.instead for each in vetoing))

    def _act(self, actor: int, action: Action) -> None:
        influence, nothing = self._influence, frozenset[Slot]()
        for binding in _bindings(action.parameters, actor):
            for requirement in action.requirements:
                holds = self._need(requirement.holds, binding)
                if holds != 1:
                    influence.follow(requirement.lesson, binding, nothing)
                if holds == 0:
                    break
            else:
                for constraint in self._world.constraints:
                    if constraint.forbids is action:
                        self._need(constraint.when, binding)
                for outcome in action.outcomes:
                    influence.follow(outcome.real, binding, nothing)
                    influence.follow(outcome.assumed, binding, nothing, imagined={})

    def _need(self, condition: core.Expr, binding: Binding) -> int | None:
        estimate = self._influence.estimate(condition, binding)
        self._needed |= estimate.reads
        return estimate.value

    def _perception(self, slot: Slot) -> Iterator[Slot]:
        """The truths that decide what a character comes to believe by sight."""
        vocabulary = self._world.vocabulary
        held, owner, _ = vocabulary.variables[slot.variable]
        if slot.mind != TRUTH and held.known == "sight":
            truths = (slot.variable, vocabulary.at.of(slot.mind), vocabulary.whereabouts(owner))
            yield from (Slot(TRUTH, variable) for variable in truths if variable is not None)


def _bindings(parameters: Parameters, actor: int) -> Iterator[Binding]:
    return ({**binding, "actor": actor} for binding in parameters.bindings())
