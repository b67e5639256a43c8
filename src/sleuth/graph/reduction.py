"""Keep only what can change the future, so that states which differ in nothing else merge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np

from sleuth.graph.audience import Interest
from sleuth.graph.influence import Binding, Influence, Slot
from sleuth.planning.planner import Planner
from sleuth.sim.layout import TRUTH, Layout
from sleuth.world import expressions as core
from sleuth.world.model import Action, Parameters, Rule, Want, World
from sleuth.world.walking import statements

# Statements to follow, over all bindings and characters. So many take several seconds.
_SLOW = 300_000


def is_slow_to_reduce(world: World) -> bool:
    sizes = (
        action.parameters.count * len([*statements(each.spoken or each.real)])
        for action in world.actions
        for each in action.outcomes
    )
    return len(world.vocabulary.characters) * sum(sizes) > _SLOW


def reduced_layout(
    whole: Layout, same_start: Mapping[int, int], planner: Planner, interest: Interest
) -> Layout:
    """A layout for stories that start alike in these truths."""
    world, assigned = whole.world, whole.world.changeable
    if interest.in_haste and is_slow_to_reduce(world):
        return whole
    variables = world.vocabulary.variables
    constants = {
        each: value for each, value in same_start.items() if variables[each].property not in assigned
    }
    needs = _Needs(world, constants, planner, interest)
    kept, needed = np.zeros_like(whole.kept), needs.closure()
    # Most of a property that something assigns, such as a record of who has heard what, may yet never change.
    constants = constants | {each: value for each, value in same_start.items() if not needs.may_write(each)}
    for mind, variable in needed:
        kept[whole.mind_of(mind), variable] = mind != TRUTH or variable not in constants
    return Layout(world, kept, constants, needs.idle_rules())


class _Needs:
    """Starts from what decides a menu, a choice, a veto or an ending, and follows influence backwards."""

    def __init__(self, world: World, constants: dict[int, int], planner: Planner, interest: Interest) -> None:
        self._world, self._constants, self._planner = world, constants, planner
        self._influence = Influence(world, constants)
        self._needed: set[Slot] = set()
        self._written: dict[tuple[Rule, int], set[Slot]] = {}
        self._interest, self._tells, self._sight = interest, interest.prose, cache(self._sight_of)

    def closure(self) -> set[Slot]:
        world, influence = self._world, self._influence
        self._needed = {influence.slot(*slot) for slot in self._interest.slots}
        for condition, binding in self._interest.conditions:
            self._need(condition, binding)
        steers = bool(world.direction and world.direction.steers)
        curve = world.direction.curve if world.direction and steers else None
        for condition in [
            *(each.when for each in world.endings),
            *(each.when for each in world.constraints if not each.forbids),
            world.schedule.moves_made or core.TRUE,
            *((curve.measure, curve.position, curve.paused) if curve else ()),
        ]:
            self._need(condition, {})
        for actor in world.vocabulary.characters:
            for measure in world.schedule.precedence if actor != world.player else ():
                self._need(measure, {"actor": actor})
            for action in self._choose(actor):
                self._act(actor, action)
        for rule in (each for each in world.rules if steers or each.kind != "intervention"):
            for number, binding in enumerate(rule.parameters.bindings()):
                influence.written = self._written[rule, number] = set()
                if (test := influence.estimate(rule.when, binding)).value != 0:
                    influence.follow(rule.do, binding, test.reads)
                    self._needed |= (
                        test.reads if rule in self._interest.rules or rule.kind == "intervention" else set()
                    )
                    self._tell((*rule.text, *rule.spoken), binding, test.reads)
        if self._tells:
            self._tell(
                (
                    world.perception.unseen,
                    *world.scenery.descriptions.values(),
                    *(each.text for each in world.endings),
                ),
                {},
            )
            for seen in range(1, world.vocabulary.world):
                self._needed |= self._sight(world.player, seen)
                self._tell((world.perception.remark,), {"seen": seen})
                self._need(world.perception.hears, {"seer": world.player, "seen": seen})
            self._needed |= influence.told
        waiting = list(self._needed)
        while waiting:
            slot = waiting.pop()
            found = {*influence.sources.get(slot, ()), *self._perception(slot)} - self._needed
            self._needed |= found
            waiting += found
        return self._needed

    def may_write(self, variable: int) -> bool:
        """Once `closure` has followed all that can happen."""
        counted = self._world.vocabulary.variables[variable].property in self._world.counted
        return counted or Slot(TRUTH, variable) in self._influence.sources

    def idle_rules(self) -> dict[Rule, list[int]]:
        """The bindings of each rule whose firing would change nothing that is kept, and tell nothing."""
        idle = defaultdict(list)
        for (rule, number), written in self._written.items():
            is_watched = rule in self._interest.rules or (self._tells and rule.has_words)
            if written.isdisjoint(self._needed) and not is_watched:
                idle[rule].append(number)
        return idle

    def _choose(self, actor: int) -> set[Action]:
        """Need what the actor's choice rests on, and give every action that it might perform."""
        world, vocabulary = self._world, self._world.vocabulary
        self._needed |= {Slot(TRUTH, vocabulary.alive.of(actor)), Slot(TRUTH, vocabulary.role.of(actor))}
        fixed_role = self._constants.get(vocabulary.role.of(actor))
        fixtures = tuple(self._constants[each] for each in world.fixtures)
        chosen: set[Action] = set()
        performed: set[Action] = set()
        for role in vocabulary.role.type.held if fixed_role is None else [fixed_role]:
            if actor == world.player:
                chosen |= {action for action in world.actions if action.open_to(role)}
                continue
            self._influence.follow(world.upkeep.get(role, ()), {"actor": actor}, frozenset())
            for want in self._wants(actor, role):
                unmet = want.unmet
                if {self._need(unmet, binding) for binding in _bindings(want.parameters, actor)} <= {0}:
                    continue
                if want.advance:
                    chosen |= self._advance(actor, role, want)
                elif want.act is None:
                    pursuit = self._planner.pursuit(actor, role, want, fixtures)
                    self._needed |= {
                        self._influence.slot(actor, variable) for variable in self._planner.variables(pursuit)
                    }
                    performed |= {world.choice(each)[0] for each in self._planner.choices(pursuit)}
                elif want.act.open_to(role):
                    chosen.add(want.act)
                    for binding in _bindings(want.act.parameters, actor) if want.guards else ():
                        self._need(want.guards[want.act.name], binding)
        for action in chosen:
            for binding in _bindings(action.parameters, actor):
                self._need(action.seems_possible, binding)
        performed |= chosen
        vetoes = (
            (each, action)
            for each in world.constraints
            for action in performed
            if action in each.forbids or not each.forbids
        )
        return performed.union(*(world.counters(*each) for each in vetoes))

    def _wants(self, actor: int, role: int) -> Iterator[Want]:
        """In place of a script, the leaves that it may come to."""
        influence = self._influence
        for want in self._world.wants.get(role, ()):
            if not want.script:
                yield want
            elif (applies := influence.estimate(want.when, {"actor": actor})).value != 0:
                influence.tried = {}
                influence.follow(want.script, {"actor": actor}, applies.reads)
                self._needed.update(*influence.tried.values())
                yield from (want.leaves[each] for each in influence.tried)

    def _advance(self, actor: int, role: int, want: Want) -> set[Action]:
        assert self._world.plot
        self._need(self._world.plot.distance, {})
        actions = {each for each in want.advance if each.open_to(role)}
        for action in actions:
            for binding in _bindings(action.parameters, actor):
                self._need(want.allows(action), binding)
                self._influence.follow(action.outcomes[0].real, binding, frozenset())
        return actions

    def _act(self, actor: int, action: Action) -> None:
        influence, nothing = self._influence, frozenset[Slot]()
        for binding in _bindings(action.parameters, actor):
            self._planner.check_running()
            self._tell((action.failed,), binding)
            for requirement in action.requirements:
                holds = self._need(requirement.holds, binding)
                if holds != 1:
                    influence.follow(requirement.lesson, binding, nothing)
                if holds == 0:
                    break
            else:
                for constraint in self._world.constraints:
                    if action in constraint.forbids:
                        self._need(constraint.when, binding)
                self._tell(action.text, binding)
                for outcome in action.outcomes:
                    self._need(outcome.times, binding)
                    self._tell((*outcome.text, *outcome.spoken), binding)
                    influence.follow(outcome.real, binding, nothing)
                    influence.follow(outcome.assumed, binding, nothing, imagined={})

    def _tell(
        self, told: Iterable[core.Statement | None], binding: Binding, deciding: frozenset[Slot] = frozenset()
    ) -> None:
        if self._tells:
            self._influence.follow(tuple(each for each in told if each), binding, deciding)

    def _need(self, condition: core.Expr, binding: Binding) -> int | None:
        estimate = self._influence.estimate(condition, binding)
        self._needed |= estimate.reads
        return estimate.value

    def _perception(self, slot: Slot) -> set[Slot]:
        """The truths that decide what a character comes to believe by sight."""
        held, owner, _ = self._world.vocabulary.variables[slot.variable]
        if slot.mind == TRUTH or held.known != "sight":
            return set()
        return {Slot(TRUTH, slot.variable), *self._sight(slot.mind, owner)}

    def _sight_of(self, seer: int, seen: int) -> set[Slot]:
        vocabulary, perception = self._world.vocabulary, self._world.perception
        truths = (vocabulary.at.of(seer), vocabulary.whereabouts(seen))
        anywhere = self._influence.estimate(
            perception.in_view or core.TRUE, {"seer": seer, "seen": seen, "spot": None}
        )
        guises = self._influence.estimate(perception.guise, {"seen": None})
        return {Slot(TRUTH, each) for each in truths if each is not None} | anywhere.reads | guises.reads


def _bindings(parameters: Parameters, actor: int) -> Iterator[Binding]:
    return ({**binding, "actor": actor} for binding in parameters.bindings())
