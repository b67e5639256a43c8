"""What an action costs its actor: the things that it uses up, and the turns that it takes."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from sleuth.world import expressions as core
from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check, check_number, targets
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.lowering.records import add, binding_number, private
from sleuth.world.model import Action, Outcome, Texts, Want, World
from sleuth.world.problems import UNWRITTEN, Mistake
from sleuth.world.properties import Sort, Type
from sleuth.world.references import check_target, written_actions
from sleuth.world.telling import read_say

_USUAL = {"begun": "$actor makes a start.", "continued": "$actor keeps at it."}


def read_uses(entry: Clauses, uses: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """For each resource, the condition that there is enough of it and the statement that spends it."""
    found = {}
    for name, amount in uses.items():
        with entry.document.at(*entry.path, "uses", name, key=True):
            (tree, scope), needed = entry.parsed("uses", name), check_number(*entry.parsed("uses", amount))
            options = check(tree, scope)[Sort.SYMBOL].options
            if options and set(options) <= set(scope.vocabulary.things) and needed.value == TRUE:
                found[name] = f"{name}.at == actor", f"{name}.at = none"
            elif (
                not options
                and needed.bounds[0] >= 0
                and all(it.property.type.sort is Sort.NUMBER for it, _ in targets(tree, scope))
            ):
                found[name] = f"{name} >= {amount}", f"{name} -= {amount}"
            else:
                raise Mistake(
                    "only one of a thing, or so much of a number, can be used up",
                    "write it like `{candle: 1, actor.coins: 2}`",
                )
    return found


class Work:
    """A character's `job` is the slow choice that it is working on, or 0."""

    def __init__(self, top: Clauses, file: schema.WorldFile, world: World) -> None:
        self._top, self._written, self._firsts, count = top, written_actions(file), {}, 1
        for action in (each for each in world.actions if each.takes > 1):
            self._firsts[action.name], count = count, count + action.parameters.count
        self.job: Expr = FALSE
        if self._firsts:
            longest = max(each.takes for each in world.actions)
            self.job = self._job = Read(
                private(top.scope, "job", Type(Sort.NUMBER, range(count), "a job")), ACTOR
            )
            self._spent = Read(
                private(top.scope, "turns at work", Type(Sort.NUMBER, range(longest), "a count")), ACTOR
            )

    def paced(self, world: World) -> World:
        """The world in which slow actions take their turns, and those who begin one carry on with it."""
        if not self._firsts:
            return world
        world = world.with_actions(self._paced)
        slow, roles = [each for each in world.actions if each.takes > 1], world.vocabulary.role.type.held
        first = {role: [self._carrying_on(each) for each in slow if each.open_to(role)] for role in roles}
        return replace(world, wants={role: (*first[role], *world.wants.get(role, ())) for role in roles})

    def _paced(self, action: Action) -> Action:
        """Whatever is finished, or done instead, clears the job."""
        action = action.ending_with(lambda _: self._set(FALSE, FALSE))
        if action.takes == 1:
            return action
        at_it = core.Compare("==", self._job, self._number(action))
        is_last = core.all_of([at_it, core.Compare("==", self._spent, Const(action.takes - 1))])
        turns = {
            "begun": (core.Not(at_it), self._set(self._number(action), TRUE)),
            "continued": (
                core.all_of([at_it, core.Not(is_last)]),
                self._set(self._job, add(self._spent, TRUE)),
            ),
        }
        unfinished = [
            Outcome(Fraction(1), when, do, (), (), self._text(action, key), UNWRITTEN, 0, unfinished=True)
            for key, (when, do) in list(turns.items())[: action.takes - 1]
        ]
        results = (replace(each, times=core.choose(is_last, each.times, FALSE)) for each in action.outcomes)
        return replace(action, outcomes=(*results, *unfinished))

    def _text(self, action: Action, key: str) -> Texts:
        path, given = self._written[action.name]
        entry = self._top.within(*path).with_actor()
        entry.bind(action.parameters)
        if (written := getattr(given.text, key)) is None:
            return Texts(witnesses=read_say([_USUAL[key]], entry.scope))
        check_target(entry, written, action.parameters.objects)
        return entry.texts(written, key)

    def _carrying_on(self, action: Action) -> Want:
        at_it = core.Compare("==", self._job, self._number(action))
        return Want(f"finish “{action.name}”", UNWRITTEN, action.parameters, at_it, None, action, (), ())

    def _number(self, action: Action) -> Expr:
        types = action.parameters.types
        return add(
            binding_number([Param(each) for each in types], list(types.values())),
            Const(self._firsts[action.name]),
        )

    def _set(self, job: Expr, spent: Expr) -> Block:
        return (core.Assign(((self._job, job), (self._spent, spent))),)
