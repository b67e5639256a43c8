"""Tasks that one character hands to another, who takes or refuses each by its feelings."""

from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Const, Expr, Read
from sleuth.world.lowering.definitions import called
from sleuth.world.lowering.feelings import Feelings
from sleuth.world.lowering.records import private
from sleuth.world.model import Outcome, Texts, holding
from sleuth.world.properties import Sort, Type
from sleuth.world.references import written_actions
from sleuth.world.telling import read_say
from sleuth.world.values import Value

_FOR, _AGAINST, _A_STEP_OF_REGARD = ("joy", "trust"), ("anger", "disgust", "fear"), 20
_USUAL = ("$doer agrees.", "$doer refuses.")


class Tasks:
    """`numbers` are by action, from 1. `held` says which a character has in hand, or is 0."""

    def __init__(self, top: Clauses, file: schema.WorldFile, feelings: Feelings | None) -> None:
        self._top, self._feelings, self._incapacitated, scope = top, feelings, file.incapacitated, top.scope
        handing = [name for name, (_, each) in written_actions(file).items() if each.task]
        self.numbers = {name: number for number, name in enumerate(handing, 1)}
        if handing:
            self.held = private(scope, "task", Type(Sort.NUMBER, range(len(handing) + 1), "a task"))
            anyone = scope.vocabulary.of_kinds(["character"])
            scope.phrases.conditions["has_task"] = called(
                lambda who, _: self._has_task(who[0]), {"who": anyone}
            )

    def answered(
        self, entry: Clauses, given: schema.Action, doer: Value | None, answers: list[Outcome]
    ) -> list[Outcome]:
        """The two answers, of which the doer's willingness leaves one possible."""
        assert given.task
        if doer is None or given.outcomes:
            problem = (
                ("a task's outcomes are `taken` and `refused`", "remove `outcomes`")
                if doer
                else ("no parameter is a character, so nobody is asked", "add one under `with`")
            )
            entry.document.report((*entry.path, "task"), *problem, key=True)
            return answers
        written = given.task.willing
        willing = (
            self._well_disposed(doer[Sort.SYMBOL].value)
            if written is None
            else entry.within("task").condition("willing", written)
        )
        asked = Clauses(entry.document, (), replace(entry.scope, names={"actor": doer}))
        willing = core.all_of(
            [holding(asked.requirements("incapacitated", self._incapacitated, negated=True)), willing]
        )
        usual = (Texts(witnesses=read_say([each], entry.scope.naming(doer=doer))) for each in _USUAL)
        return [
            replace(each, times=times, text=each.text if any(each.text) or each.spoken else text)
            for each, times, text in zip(answers, (willing, core.negation(willing)), usual, strict=True)
        ]

    def _has_task(self, who: Value) -> Value:
        return values.condition(core.Compare("!=", Read(self.held, who[Sort.SYMBOL].value), FALSE))

    def _well_disposed(self, doer: Expr) -> Expr:
        if not (feelings := self._feelings):
            return TRUE
        scope = self._top.scope
        warm, cold = (
            [feelings.level(doer, scope.vocabulary.codes[each]) for each in side] for side in (_FOR, _AGAINST)
        )
        liking = (
            [core.Arithmetic("*", Read(feelings.regard, doer, ACTOR), Const(_A_STEP_OF_REGARD))]
            if feelings.regard
            else []
        )
        scope.extent.magnitude = max(scope.extent.magnitude, 300)
        return core.Compare(">=", core.folded("+", [*warm, *liking]), core.folded("+", cold))
