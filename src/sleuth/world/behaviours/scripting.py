"""Give a world its behaviours. Each tree becomes a want, after the others, that runs its script."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import schema, walking
from sleuth.world.behaviours.reading import Playscript
from sleuth.world.behaviours.ticking import Ticking
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import ACTOR, FALSE, Block, Const, Expr, Param, Read
from sleuth.world.lowering.records import private
from sleuth.world.lowering.tasks import Tasks
from sleuth.world.model import Action, Parameters, Rule, Want, World, bookkeeping
from sleuth.world.problems import Spot
from sleuth.world.properties import Sort, Type
from sleuth.world.references import lineage, written_actions
from sleuth.world.trees import FINISHED, FOILED, Step
from sleuth.world.vocabulary import canonical

ASKER = "asker"


class _Part(NamedTuple):
    """A tree that is to run for some `roles`, or for all, and that `applies` to some of their actors."""

    title: str
    spot: Spot
    root: Step
    applies: Expr
    roles: frozenset[int] | None = None
    # The action that hands it over, if it is a task.
    handed_by: Action | None = None


def scripted(top: Clauses, file: schema.WorldFile, world: World, tasks: Tasks, job: Expr) -> World:
    """`job` is 0 unless the actor is in the middle of a slow action."""
    playscript = Playscript(top, file.behaviours, {each.name: each for each in world.actions})
    parts = [*_tasks(top, file, world, tasks, playscript), *_routines(top, file, playscript)]
    if top.document.problems:
        return world
    written = {name: step for name in file.behaviours if (step := playscript.named[name])}
    world = replace(world, behaviours=written | {each.title: each.root for each in parts})
    return _Staging(top, world, tasks, parts).world(job) if parts else world


def _tasks(
    top: Clauses, file: schema.WorldFile, world: World, tasks: Tasks, playscript: Playscript
) -> list[_Part]:
    parts, anyone = [], world.vocabulary.of_kinds(["character"])
    for action, (path, given) in zip(world.actions, written_actions(file).values(), strict=True):
        entry, reach = top.within(*path, "task", "behaviour"), {ASKER: anyone, **action.parameters.types}
        if given.task and (root := playscript.whole(entry, given.task.behaviour, reach)):
            in_hand = core.Compare("==", Read(tasks.held, ACTOR), Const(tasks.numbers[action.name]))
            parts.append(_Part(f"the task “{action.name}”", entry.spot, root, in_hand, None, action))
    return parts


def _routines(top: Clauses, file: schema.WorldFile, playscript: Playscript) -> list[_Part]:
    """A character's own behaviour stands in for its role's, and a role's for that of the one it is like."""
    parts, codes, own = [], top.scope.vocabulary.codes, list[Expr]()
    for name, character in file.characters.items():
        entry = top.within("characters", name, "behaviour")
        if isinstance(character, schema.ScriptedCharacter) and character.behaviour:
            own.append(core.Same(ACTOR, Const(codes.get(canonical(name), 0))))
            if root := playscript.whole(entry, character.behaviour):
                parts.append(_Part(f"{name}'s behaviour", entry.spot, root, own[-1]))
    sources = {
        role: next((it for it in lineage(role, file.roles) if file.roles[it].behaviour), None)
        for role in file.roles
    }
    for name, role in file.roles.items():
        entry = top.within("roles", name, "behaviour")
        if role.behaviour and (root := playscript.whole(entry, role.behaviour)):
            heirs = frozenset(
                codes.get(canonical(each), 0) for each, source in sources.items() if source == name
            )
            parts.append(
                _Part(
                    f"the {name.replace('_', ' ')}'s behaviour",
                    entry.spot,
                    root,
                    core.negation(core.any_of(own)),
                    heirs,
                )
            )
    return parts


class _Staging:
    """`trying` is the leaf whose action a character has chosen, numbered across all trees from 1."""

    def __init__(self, top: Clauses, world: World, tasks: Tasks, parts: list[_Part]) -> None:
        self._top, self._world, self._tasks, self._parts = top, world, tasks, parts
        firsts = [*accumulate((len([*each.root.walk()]) for each in parts), initial=1)]
        self._trying = Read(
            private(top.scope, "leaf being tried", Type(Sort.NUMBER, range(firsts[-1]), "a leaf")), ACTOR
        )
        self._firsts, self._handed = firsts, [self._slots(each) for each in parts]
        self._tickings = [
            Ticking(world, part.title, part.root, handed, self._trying, first)
            for part, handed, first in zip(parts, self._handed, firsts, strict=False)
        ]

    def world(self, job: Expr) -> World:
        world, roles = self._world, self._world.vocabulary.role.type.held
        wants = {role: world.wants.get(role, ()) for role in roles}
        for number, part in enumerate(self._parts):
            locks, routine = self._wants(number, part, self._tickings[number])
            for role in roles if part.roles is None else part.roles:
                wants[role] = (*locks, *wants[role], routine)
        # An attempt that came to nothing has left its leaf foiled.
        settling = core.provided(core.compare("==", job, FALSE), core.assign(self._trying, FALSE))
        return replace(
            world,
            wants=wants,
            rules=(*self._task_ends(), *world.rules),
            upkeep={role: world.upkeep.get(role, ()) + settling for role in roles},
            trees=tuple(each.tree for each in self._tickings),
        ).with_actions(self._reporting)

    def _wants(self, number: int, part: _Part, ticking: Ticking) -> tuple[list[Want], Want]:
        """What can't be interrupted comes before every other want."""
        leaves = {node: replace(each, tree=number) for node, each in ticking.leaves.items()}
        script = ticking.as_task(self._dropped(ACTOR)) if part.handed_by else ticking.as_routine()
        when = core.all_of([part.applies, core.Compare("==", ticking.finished, FALSE)])
        want = Want(
            part.title,
            part.spot,
            Parameters({}),
            when,
            None,
            None,
            (),
            (),
            script=script,
            leaves=leaves,
            tree=number,
        )
        is_locked, going_on = ticking.locked()
        lock = replace(want, when=core.all_of([part.applies, is_locked]), script=going_on, is_lock=True)
        return [lock] * (is_locked != FALSE), want

    def _reporting(self, action: Action) -> Action:
        """An action that goes through finishes the leaf that chose it, and hands over any task."""
        done: Block = ()
        for first, ticking in zip(self._firsts, self._tickings, strict=False):
            nodes = ticking.tree.nodes
            for number in (n for n, each in ticking.leaves.items() if each.act is action):
                place = nodes[number].place
                is_its = [
                    core.Compare("==", self._trying, Const(first + number)),
                    core.Compare("==", place, Const(FOILED)),
                ]
                done += core.provided(core.all_of(is_its), core.assign(place, Const(FINISHED)))
        done += core.assign(self._trying, FALSE) if done else ()
        return action.ending_with(lambda outcome: done + (() if outcome.listed else self._handing(action)))

    def _handing(self, action: Action) -> Block:
        """A new task takes the place of any other."""
        for part, slots in zip(self._parts, self._handed, strict=True):
            if action.doer and part.handed_by is action:
                doer, given = (
                    Param(action.doer),
                    {ASKER: ACTOR, **{it: Param(it) for it in action.parameters.types}},
                )
                writes = [
                    (replace(it, owner=doer), given[name])
                    for name, it in slots.items()
                    if isinstance(it, Read)
                ]
                task = (Read(self._tasks.held, doer), Const(self._tasks.numbers[action.name]))
                return (*self._dropped(doer), core.Assign((task, *writes)))
        return ()

    def _task_ends(self) -> list[Rule]:
        """A task is over as soon as it is through, or its doer is dead."""
        who, vocabulary = Param("who"), self._world.vocabulary
        is_dead = core.Not(Read(vocabulary.alive, ACTOR))
        over = core.any_of(
            core.all_of([part.applies, core.any_of([is_dead, ticking.through[0]])])
            for part, ticking in zip(self._parts, self._tickings, strict=True)
            if part.handed_by
        )
        if over == FALSE:
            return []
        rule = bookkeeping("a task ends", walking.substituted(over, {"actor": who}), self._dropped(who))
        anyone = Parameters({who.name: vocabulary.of_kinds(["character"])})
        self._top.within().bind(anyone)
        return [replace(rule, parameters=anyone)]

    def _dropped(self, doer: Expr) -> Block:
        held = [Read(self._tasks.held, ACTOR)]
        for part, slots, ticking in zip(self._parts, self._handed, self._tickings, strict=True):
            if part.handed_by:
                held += [
                    *(it for it in slots.values() if isinstance(it, Read)),
                    *(it for it, _ in walking.writes_of(ticking.cleared)),
                ]
        return (
            core.Assign(tuple((replace(each, owner=doer), Const(each.property.default)) for each in held)),
        )

    def _slots(self, part: _Part) -> dict[str, Expr]:
        """Where a task keeps what it was asked with."""
        if not ((action := part.handed_by) and action.doer):
            return {}
        types = {ASKER: self._world.vocabulary.of_kinds(["character"]), **action.parameters.types}
        del types[action.doer]
        return {
            action.doer: ACTOR,
            **{
                name: Read(private(self._top.scope, f"{name} in {part.title}", it), ACTOR)
                for name, it in types.items()
            },
        }
