"""Lower a behaviour to a script: a block that tries its leaves each time that its character chooses."""

from collections.abc import Mapping
from itertools import count, islice

from sleuth.world import expressions as core
from sleuth.world import walking
from sleuth.world.behaviours.courses import Values
from sleuth.world.behaviours.inference import Inference
from sleuth.world.behaviours.reading import mentioned
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read, Waymark
from sleuth.world.lowering.records import private
from sleuth.world.model import Parameters, Want, World, Written
from sleuth.world.properties import Sort, Type
from sleuth.world.trees import FINISHED, FOILED, UNDER_WAY, Fate, Form, Node, Result, Step, Tree


class Ticking:
    """One tree. `trying` is set to `first_leaf` plus its node's number by each action that a leaf chooses.

    `held` has, by node, all the state that it keeps while it is under way.
    """

    def __init__(
        self, world: World, title: str, root: Step, values: Values, trying: Read, first_leaf: int
    ) -> None:
        self._world, self._title, self._trying, self._first_leaf = world, title, trying, first_leaf
        steps = list(root.walk())
        most = UNDER_WAY + max(max(len(each.children), each.times or 0, 1) for each in steps)
        selectors = sum(each.form is Form.SELECTOR for each in steps)
        nodes, counts = (
            Type(Sort.NUMBER, range(each), "a count") for each in (len(steps) + 3 + selectors, most + 1)
        )
        self._places = private(world.scope, f"place in {title}", counts, nodes)
        self._spare = map(self._place, count(len(steps)))
        self.result, self.finished, self._had_begun = islice(self._spare, 3)
        # By node, that it is under way and has nothing left to do.
        self.through: dict[int, Expr] = {}
        self._nodes: dict[int, Node] = {}
        self._held: list[list[Read]] = []
        self._locks: list[tuple[Expr, Block]] = []
        self.leaves: dict[int, Want] = {}
        self._tick = self._node(root, values, 0)
        kept_in = frozenset(each.property for held in self._held for each in held)
        self.tree = Tree(
            title, tuple(self._nodes[n] for n in range(len(steps))), self.result, self.finished, kept_in
        )

    @property
    def cleared(self) -> Block:
        return self._cleared(0)

    def as_routine(self) -> Block:
        """One that has acted and succeeded is finished. One that fails starts again at once."""
        noted = core.assign(self._had_begun, core.Compare("!=", self._place(0), FALSE))
        retried = core.provided(
            core.all_of([self._had_begun, self._is(Result.FAILED)]), self._become(Result.AGAIN)
        )
        ending = core.provided(self._is(Result.DONE), core.assign(self.finished, TRUE))
        return (
            *self._rounds(2, noted + self._tick + retried),
            *ending,
            *_resets([self.result, self._had_begun]),
        )

    def as_task(self, dropped: Block) -> Block:
        return self._tick + core.provided(self._is(Result.RUNNING), (), dropped) + _resets([self.result])

    def locked(self) -> tuple[Expr, Block]:
        """When a sequence that can't be interrupted is under way, and a script for that alone."""
        idle = core.negation(self._is(Result.RUNNING))
        script = tuple(
            it for is_on, block in self._locks for it in core.provided(core.all_of([is_on, idle]), block)
        )
        return core.any_of(is_on for is_on, _ in self._locks), script + _resets([self.result])

    def _node(self, step: Step, outer: Values, depth: int) -> Block:
        number, place = len(self._held), self._place(len(self._held))
        self._held.append([place])
        values, sought, needs, entering = self._entering(step, number, outer)
        ticks, starts = [], []
        for child in step.children:
            starts.append(len(self._held))
            ticks.append(self._node(child, values, depth + 1))
        self._nodes[number] = Node(step, depth, place, values, sought, needs, len(self._held))
        self.through[number] = self._is_through(number, starts)
        failing = self._become(Result.FAILED)
        body = core.provided(
            core.any_of([_holding(step.lasting, values), self.through[number]]),
            self._body(number, ticks, starts),
            (Waymark(number, Fate.LAPSED), *failing),
        )
        if entering:
            shut = (Waymark(number, Fate.SHUT), *failing)
            body = (
                *self._become(Result.MET),
                *core.provided(_at(place, 0), entering),
                *core.provided(self._is(Result.FAILED), shut, body),
            )
        if step.form is Form.ACT or not step.interruptible:
            foiled = (Waymark(number, Fate.FOILED), *failing)
            body = core.provided(
                _at(place, FINISHED),
                self._become(Result.MET),
                core.provided(_at(place, FOILED), foiled, body),
            )
        acted = core.all_of([self._is(Result.MET), core.negation(_at(place, 0))])
        is_on = core.provided(_at(place, 0), core.assign(place, Const(UNDER_WAY)))
        tick = (
            *body,
            *core.provided(acted, self._become(Result.DONE)),
            Waymark(number, Fate.LEFT),
            *core.provided(
                self._is(Result.RUNNING),
                is_on,
                core.provided(_at(place, 0), _resets(self._held[number][1:]), self._cleared(number)),
            ),
        )
        if not step.interruptible:
            waiting = core.assign(place, core.choose(self._is(Result.FAILED), Const(FOILED), Const(FINISHED)))
            kept = core.provided(self._is(Result.RUNNING), (), waiting)
            self._locks.append((core.Compare(">=", place, Const(UNDER_WAY)), tick + kept))
        return tick

    def _is_through(self, number: int, starts: list[int]) -> Expr:
        """Its success is taken up only at the next tick, and until then nothing may undo it."""
        step, _, place, values, *_ = self._nodes[number]
        ways = [_at(place, FINISHED)] if step.form is Form.ACT or not step.interruptible else []
        ways += [_holding(step.test, values)] if step.test else []
        for position, child in enumerate(starts):
            others = [self._nodes[each] for each in starts if each != child]
            match step.form:
                case Form.SEQUENCE:
                    rest = [_at(place, UNDER_WAY + position), *map(_is_met, others[position:])]
                case Form.SELECTOR:
                    rest = [_at(each.place, 0) for each in others]
                case _:
                    rest = [_at(place, UNDER_WAY + step.times - 1) if step.times else FALSE]
            ways.append(core.all_of([self.through[child], *rest]))
        return core.all_of([core.negation(_at(place, 0)), core.any_of(ways)])

    def _body(self, number: int, ticks: list[Block], starts: list[int]) -> Block:
        step, _, place, values, *_ = self._nodes[number]
        met, failing, running = (self._become(each) for each in (Result.MET, Result.FAILED, Result.RUNNING))
        match step.form:
            case Form.ACT:
                self.leaves[number] = self._leaf(number)
                chosen = core.Assign(
                    ((place, Const(FOILED)), (self._trying, Const(self._first_leaf + number)))
                )
                return (core.Try(number, (chosen, *running), failing),)
            case Form.GOAL:
                self.leaves[number] = self._leaf(number)
                return core.provided(_holding(step.test, values), met, (core.Try(number, running, failing),))
            case Form.CONDITION:
                return core.provided(_holding(step.test, values), met, failing)
            case Form.SEQUENCE:
                return met + tuple(it for n, tick in enumerate(ticks) for it in self._in_turn(place, n, tick))
            case Form.SELECTOR:
                return self._selecting(place, ticks, starts)
        return self._repeating(self._nodes[number], ticks[0])

    def _in_turn(self, place: Read, position: int, tick: Block) -> Block:
        so_far = core.Among(self.result, frozenset([Result.MET.value, Result.DONE.value]))
        paused = core.provided(self._is(Result.RUNNING), core.assign(place, Const(UNDER_WAY + position)))
        return core.provided(
            core.all_of([so_far, core.Compare("<=", place, Const(UNDER_WAY + position))]), tick + paused
        )

    def _selecting(self, place: Read, ticks: list[Block], starts: list[int]) -> Block:
        """Earlier branches get their chance until the later is through. After one cuts in, that resumes."""
        is_closing, has_won = next(self._spare), Const(UNDER_WAY + 1)
        begun = [core.negation(_at(self._place(each), 0)) for each in starts]
        tried = core.assign(is_closing, core.any_of(self.through[each] for each in starts))
        tried += self._become(Result.FAILED)
        for position, tick in enumerate(ticks):
            has_cut_in = core.all_of([self._is(Result.DONE), core.any_of(begun[position + 1 :])])
            resuming = core.provided(has_cut_in, core.assign(place, has_won) + self._become(Result.AGAIN))
            is_due = core.all_of(
                [self._is(Result.FAILED), core.any_of([_at(is_closing, 0), begun[position]])]
            )
            tried += core.provided(is_due, tick + resuming)
        tried += _resets([is_closing])
        is_saved = core.all_of([self._is(Result.FAILED), _at(place, has_won.value)])
        return self._rounds(len(ticks), tried) + core.provided(is_saved, self._become(Result.MET))

    def _repeating(self, node: Node, tick: Block) -> Block:
        """A round that had nothing to do uses up the turn, so that a tick always ends."""
        step, _, place, values, *_ = node
        is_over = _holding(step.test, values) if step.test else FALSE
        again = core.assign(
            self.result,
            core.choose(self._is(Result.DONE), Const(Result.AGAIN.value), Const(Result.RUNNING.value)),
        )
        if step.times:
            counted = core.Arithmetic("+", core.Arithmetic("max", place, Const(UNDER_WAY)), TRUE)
            again = core.assign(place, counted) + again
            is_over = core.any_of([is_over, _at(place, UNDER_WAY + step.times)])
        succeeded = core.Among(self.result, frozenset([Result.MET.value, Result.DONE.value]))
        return self._rounds(
            2, core.provided(is_over, self._become(Result.MET), tick + core.provided(succeeded, again))
        )

    def _entering(
        self, step: Step, number: int, outer: Values
    ) -> tuple[Values, tuple[str, ...], tuple[Expr, ...], Block]:
        """How its names are read, which are sought and by what needs, and what settles them or fails."""
        values, block, fits = dict(outer), Block(), []
        for name, type_ in step.parameters.types.items():
            given = walking.substituted(step.given[name], outer) if name in step.given else None
            if given is not None:
                fits.append(_fitting(given, type_))
            if isinstance(given, Const) or given in (ACTOR, *outer.values()):
                values[name] = given or FALSE
                continue
            values[name] = slot = Read(private(self._world.scope, f"{name} in {self._title}", type_), ACTOR)
            self._held[number].append(slot)
            block += core.provided(fits[-1], core.assign(slot, given)) if given else ()
        sought = {name: each for name, each in step.parameters.types.items() if name not in step.given}
        settled = {name: each for name, each in values.items() if name not in sought}
        allowed = core.all_of([*fits, _holding(step.when, settled)])
        if not sought:
            return values, (), (), block + core.provided(allowed, (), self._become(Result.FAILED))
        known = {name: each for name, each in settled.items() if isinstance(each, Const)}
        needs = Inference(self._world).own_needs(step, known)
        promising = walking.substituted(core.all_of(needs), settled)
        block += self._become(Result.FAILED) + self._searching(
            sought, values, core.all_of([allowed, promising])
        )
        if sought.keys().isdisjoint(step.implicit) and promising != TRUE:
            block += core.provided(self._is(Result.FAILED), self._searching(sought, values, allowed))
        return values, tuple(sought), needs, block

    def _searching(self, sought: Mapping[str, Type], values: Values, condition: Expr) -> Block:
        """Gives each in turn the first value with which the rest can still satisfy the condition."""

        def for_some(names: list[str], inner: Expr) -> Expr:
            for name in reversed(names):
                inner = core.some(name, sought[name].values, inner)
            return inner

        names, block, any_does = list(sought), Block(), for_some(list(sought), condition)
        for position, name in enumerate(names):
            slot, rest = values[name], for_some(names[position + 1 :], condition)
            assert isinstance(slot, Read)
            taken = core.assign(slot, Param(name)) + self._become(Result.MET)
            first = core.provided(self._is(Result.FAILED), core.provided(rest, taken))
            block += (*self._become(Result.FAILED), core.For(name, sought[name].values, first))
            condition = walking.substituted(condition, {name: slot})
        return core.provided(any_does, block)

    def _leaf(self, number: int) -> Want:
        """A want whose one binding is the values of the step's names."""
        step, _, _, values, *_ = self._nodes[number]
        action = step.action and next(each for each in self._world.actions if each.name == step.action.name)
        types = (
            {name: action.parameters.types[name] for name in step.arguments} if action else mentioned(step)
        )
        given = {name: walking.substituted(step.arguments.get(name, Param(name)), values) for name in types}
        when = core.all_of(core.Compare("==", Param(name), each) for name, each in given.items())
        goal = None if action else _holding(step.test, {})
        return Want(step.title, step.spot, Parameters(types), when, goal, action, (), step.test, node=number)

    def _rounds(self, most: int, block: Block) -> Block:
        return (
            *self._become(Result.AGAIN),
            core.For("", range(most), core.provided(self._is(Result.AGAIN), block)),
        )

    def _cleared(self, number: int) -> Block:
        return _resets([each for held in self._held[number : self._nodes[number].end] for each in held])

    def _place(self, number: int) -> Read:
        return Read(self._places, ACTOR, Const(number))

    def _is(self, result: Result) -> Expr:
        return _at(self.result, result.value)

    def _become(self, result: Result) -> Block:
        return core.assign(self.result, Const(result.value))


def _at(place: Read, value: int) -> Expr:
    return core.Compare("==", place, Const(value))


def _is_met(node: Node) -> Expr:
    """A goal or condition that has not begun would succeed at once."""
    step = node.step
    is_plain = step.form in (Form.GOAL, Form.CONDITION) and not step.parameters.types
    return _holding(step.when + step.lasting + step.test, node.values) if is_plain else FALSE


def _holding(written: tuple[Written, ...], values: Values) -> Expr:
    return walking.substituted(core.all_of(each.holds for each in written), values)


def _resets(held: list[Read]) -> Block:
    return (core.Assign(tuple((each, Const(each.property.default)) for each in held)),) if held else ()


def _fitting(value: Expr, type_: Type) -> Expr:
    if isinstance(value, Const):
        return Const(int(value.value in type_.values))
    if type_.sort is Sort.SYMBOL:
        return core.Among(value, frozenset(type_.values))
    return core.Compare("==", value, core.Clamp(value, type_.values[0], type_.values[-1]))
