"""What the drama manager steers by: the tension and its curve, and the beats that must come to pass."""

from dataclasses import replace

from sleuth.world import curves, limits, schema, values
from sleuth.world import expressions as core
from sleuth.world.clauses import Clauses
from sleuth.world.dramaturgy import SCALE, Curve, Direction, StoryBeat
from sleuth.world.expressions import FALSE, TRUE, Const, Expr, Read
from sleuth.world.lowering.definitions import Definition, called
from sleuth.world.lowering.records import Record
from sleuth.world.model import Constraint, Parameters, Rule, Written, as_written, bookkeeping
from sleuth.world.problems import Mistake
from sleuth.world.properties import Sort, Type
from sleuth.world.references import naming, word_for
from sleuth.world.rules import rule_of
from sleuth.world.scope import Scope
from sleuth.world.values import Value

_USUAL_MEASURE = "max(max(c_.feels[anger], c_.feels[fear]) for c_ in character if c_.alive)"
_LEVEL = Type(Sort.NUMBER, range(SCALE + 1), f"a number from 0 to {SCALE}")
_TURN = Type(Sort.NUMBER, range(1, limits.CURVE + 1), f"a turn from 1 to {limits.CURVE:,}")


class Directing:
    """Its phrases are declared first, so that anything may use them."""

    def __init__(self, top: Clauses, file: schema.WorldFile) -> None:
        self._top, self._file, self._has_curve = top, file, "tension" in top.document.data
        self._passed = {
            name: Record(top.scope, f"came_to_pass({word_for(name)}", {}).of([]) for name in file.beats
        }
        self._measure = Definition(
            top.within("tension"), "measure", [file.tension.measure or _USUAL_MEASURE], {}
        )
        if file.beats:
            top.scope.phrases.conditions["came_to_pass"] = naming("beat", self._passed, values.condition)
        if self._has_curve:
            top.scope.phrases.conditions["tension"] = called(lambda _, scope: self._tension(scope), {})

    def read(self) -> tuple[Direction | None, list[Rule]]:
        file, rules, beats, curve = self._file, list[Rule](), [], None
        for name, given in file.beats.items():
            with self._top.document.at("beats", name, "by"):
                beats.append(self._beat(self._top.within("beats", name), given, rules))
        with self._top.document.at("tension", key=True):
            curve = self._curve(self._top.within("tension"), rules) if self._has_curve else None
        if not (self._has_curve or file.beats):
            if file.interventions:
                message, fix = "the drama manager has nothing to use these for", "add `tension` or `beats`"
                self._top.document.report(("interventions",), message, fix, key=True)
            return None, rules
        steers = file.drama.steering and bool(file.interventions)
        return Direction(curve, tuple(beats), steers, file.drama.looks_ahead), rules

    def _tension(self, scope: Scope) -> Value:
        if not (self._file.tension.measure or scope.vocabulary.property_of("character", "feels")):
            raise Mistake(
                "with no emotions, tension needs a `measure`",
                "add one, like `measure: 25 * world.alarms`",
                unknown="emotions",
            )
        measured = self._measure.value([], scope)
        if Sort.NUMBER not in measured.facets:
            raise Mistake(
                f"the tension's `measure` is {scope.describe(measured)}", f"give {_LEVEL.description}"
            )
        return values.of_type(values.stored(measured, _LEVEL), _LEVEL)

    def _curve(self, section: Clauses, rules: list[Rule]) -> Curve:
        given, vocabulary, measure = (
            self._file.tension,
            section.scope.vocabulary,
            self._tension(section.scope),
        )
        points: dict[float, int] = {}
        for turn, level in given.curve.items() if isinstance(given.curve, dict) else ():
            with section.document.at("tension", "curve", turn):
                points[vocabulary.value(turn, _TURN, "a point")] = vocabulary.value(level, _LEVEL, "a point")
        turns = given.over or int(max(points, default=0)) or self._file.turns
        if not turns or turns > limits.CURVE:
            raise Mistake(
                "this curve needs to be told how long it is",
                "add `over: 10`, or `turns` at the top of the file",
            )
        targets = curves.joined_up(points or {1: 0}, turns)
        with section.document.at("tension", "curve"):
            if isinstance(given.curve, str):
                targets = curves.shaped(given.curve, turns)
            elif not given.curve:
                raise Mistake("a curve needs at least one point", "write it like `{1: 10, 6: 90, 8: 20}`")
        position = Record(
            section.scope, "turns(along the curve", {}, Type(Sort.NUMBER, range(turns), "a count")
        ).of([])
        paused = FALSE if given.paused is None else section.condition("paused", given.paused)
        goes_on = core.all_of([core.Compare("<", position, Const(turns - 1)), core.negation(paused)])
        rules.append(
            bookkeeping(
                "the curve moves on",
                goes_on,
                core.assign(position, core.Arithmetic("+", position, TRUE)),
                at_turns_end=True,
            )
        )
        name = given.curve.lower() if isinstance(given.curve, str) else "own points"
        return Curve(name, measure[Sort.NUMBER].value, targets, position, paused)

    def _beat(self, entry: Clauses, given: schema.Beat, rules: list[Rule]) -> StoryBeat:
        name, vocabulary = str(entry.path[-1]), entry.scope.vocabulary
        passed, conditions = self._passed[name], as_written(entry.requirements("when", given.when))
        rule = rule_of(entry, "beat", Parameters({}), conditions, core.assign(passed, TRUE), given.text)
        rules.append(replace(rule, when=core.all_of([core.Not(passed), rule.when])))
        if vocabulary.clock is None or given.by not in vocabulary.clock.type.values:
            raise Mistake(
                f"the story's clock never gets to turn {given.by}",
                f"give the world at least `turns: {given.by}`",
            )
        is_late: Expr = core.Compare(">=", Read(vocabulary.clock, Const(vocabulary.world)), Const(given.by))
        written = [Written(f"turn >= {given.by}", entry.within("by").spot, is_late)]
        if word_for(name).isidentifier():
            written.append(Written(f"not came_to_pass({word_for(name)})", entry.spot, core.Not(passed)))
        missed = core.all_of([is_late, core.Not(passed)])
        return StoryBeat(
            name,
            given.by,
            passed,
            Constraint(name, entry.spot, (), Parameters({}), missed, (), tuple(written)),
        )
