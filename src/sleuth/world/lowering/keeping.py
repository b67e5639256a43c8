"""Goals that are kept: no later want may take a step that, as the character sees it, undoes one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from sleuth.world import expressions as core
from sleuth.world import limits, walking
from sleuth.world.document import Document
from sleuth.world.expressions import TRUE, Block, Const, Expr, Param, Read
from sleuth.world.model import Action, Want, World
from sleuth.world.problems import Problem
from sleuth.world.properties import Property


def guarded(world: World, document: Document) -> World:
    wants = {}
    for role, wanted in world.wants.items():
        guards: dict[str, Expr] = {}
        kept: tuple[str, ...] = ()
        found = []
        for want in wanted:
            found.append(want.changed(partial(replace, guards=guards, keeping=kept)))
            if not want.keeps:
                continue
            try:
                spared = {each.name: _spares(each, want) for each in world.actions if each.open_to(role)}
            except OverflowError as error:
                path = ("roles", world.vocabulary.ids[role], "wants", want.name)
                document.add(path, Problem(want.spot, str(error), "keep a simpler goal"))
                continue
            guards = {name: core.all_of([guards.get(name, TRUE), each]) for name, each in spared.items()}
            kept += (want.name,)
        wants[role] = tuple(found)
    return replace(world, wants=wants)


def _spares(action: Action, want: Want) -> Expr:
    """Wherever the want applies and is met, it would still be met after the action."""
    own = {name: Param(f"{name}#kept") for name in want.parameters.types}
    when, goal = (walking.substituted(each, own) for each in (want.when, want.goal or TRUE))
    outlook = _Outlook(action, walking.bearing(action.planned, set(walking.properties_in(goal))))
    if (afterwards := outlook.value(goal)) == goal:
        return TRUE
    spared = core.any_of([core.negation(when), core.negation(goal), afterwards])
    for name, type_ in want.parameters.types.items():
        spared = core.Quantify("all", own[name].name, type_.values, spared) if type_.values else TRUE
    return spared


class _Outlook:
    """What an action is planned to write, and when, all in terms of the state before it."""

    def __init__(self, action: Action, properties: set[Property]) -> None:
        self._name, self._properties = action.name, properties
        self._writes: list[tuple[Expr, Read, Expr]] = []
        self._run(action.planned, TRUE, {})

    def value(self, expr: Expr) -> Expr:
        """The expression as it would read after what has been written so far."""
        result = read = walking.rebuilt(expr, self.value)
        if not isinstance(read, Read):
            return result
        for reached, target, value in self._writes:
            if target.property is read.property:
                same = [_equal(target.owner, read.owner), _equal(target.key, read.key)]
                exists = [_among(read.owner, read.property.owners), _among(read.key, read.property.keys)]
                result = core.choose(core.all_of([reached, *same, *exists]), value, result)
        if result is not read and next(islice(walking.walk(result), limits.KEPT_PARTS, None), None):
            raise OverflowError(
                f"what `{self._name}` does to this goal takes over {limits.KEPT_PARTS:,} parts to state"
            )
        return result

    def _run(self, block: Block, reached: Expr, bound: dict[str, Expr]) -> None:
        def now(expr: Expr) -> Expr:
            return self.value(walking.substituted(expr, bound))

        for statement in (each for each in block if walking.written((each,)) & self._properties):
            match statement:
                case core.Assign(writes):
                    self._writes += [
                        (reached, replace(target, owner=now(target.owner), key=now(target.key)), now(value))
                        for target, value in writes
                    ]
                case core.If(condition, then, otherwise):
                    test = now(condition)
                    self._run(then, core.all_of([reached, test]), bound)
                    self._run(otherwise, core.all_of([reached, core.negation(test)]), bound)
                case core.For(name, values, body):
                    for value in values:
                        self._run(body, reached, {**bound, name: Const(value)})


def _equal(one: Expr, other: Expr) -> Expr:
    return TRUE if one == other else core.compare("==", one, other)


def _among(expr: Expr, options: Sequence[int]) -> Expr:
    return (
        Const(int(expr.value in options)) if isinstance(expr, Const) else core.Among(expr, frozenset(options))
    )
