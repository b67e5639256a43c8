"""Plutchik's eight emotions: how far temperament and regard let each be moved, and how it fades."""

import ast
import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache

from sleuth.world import expressions as core
from sleuth.world import schema, values, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_number, read
from sleuth.world.dramaturgy import REGARDS, SCALE, WHEEL, Temper
from sleuth.world.expressions import FALSE, TRUE, Block, Const, Expr, Param, Read
from sleuth.world.lowering.definitions import argument
from sleuth.world.lowering.records import Record
from sleuth.world.lowering.temperaments import Temperament, Temperaments, emotion_named
from sleuth.world.model import Cast, Rule, bookkeeping
from sleuth.world.problems import Mistake
from sleuth.world.properties import EMOTIONS, Property, Sort, Type
from sleuth.world.scope import Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import canonical

# How far each emotion is moved, by its word.
Stirring = Mapping[int, int]

_SECTIONS = {"emotions", "temperaments", "relationships", "reactions"}
# Whether more of it is welcome. Surprise is neither.
_VALENCE = {"joy": 1, "trust": 1, "anticipation": 1, "surprise": 0}
_HALF = Fraction(1, 2)
_GRAINS = [each for each in range(1, SCALE + 1) if SCALE % each == 0]


def read_feelings(top: Clauses, file: schema.WorldFile) -> "Feelings | None":
    """Only a world with one of their sections has them."""
    for section in sorted(_SECTIONS & top.document.data.keys())[:1]:
        with top.document.at(section, key=True):
            return Feelings(top, file)
        top.document.lost_names.update(["feels", "feel", "temperament", "regard", "emotions", *WHEEL])
    return None


def required(feelings: "Feelings | None") -> "Feelings":
    if feelings is None:
        fix = "add `emotions:` to the top of the file, or `feelings` to `include`"
        raise Mistake("this world has no emotions", fix, unknown="emotions")
    return feelings


class Feelings:
    def __init__(self, top: Clauses, file: schema.WorldFile) -> None:
        self._top, self._file, vocabulary = top, file, top.scope.vocabulary
        self.grain = file.emotions.grain if file.emotions.grain in _GRAINS else 1
        if self.grain != file.emotions.grain:
            fix = f"use one of {', '.join(map(str, _GRAINS))}"
            top.document.report(("emotions", "grain"), f"the grain must divide {SCALE} evenly", fix)
        self.levels = Type(Sort.NUMBER, range(0, SCALE + 1, self.grain), f"a number from 0 to {SCALE}")
        self._anyone, wheel = vocabulary.of_kinds(["character"]), vocabulary.type(list(WHEEL))
        self.feels = vocabulary.own(
            "character", "feels", self.levels, file.emotions.known, per=wheel, group=EMOTIONS
        )
        self._valence = {code: _VALENCE.get(name, -1) for name, code in zip(WHEEL, wheel.values, strict=True)}
        self._temperaments = Temperaments(top, file, self.levels)
        self.regard: Property | None = None
        self._goodwill: Property | None = None
        if "relationships" in top.document.data:
            most = file.relationships.changes_after - 1
            self.regard = vocabulary.own(
                "character", "regard", vocabulary.type("-2..2"), "secret", per=self._anyone
            )
            self._goodwill = vocabulary.own(
                "character", "goodwill", vocabulary.type(f"{-most}..{most}"), "secret", per=self._anyone
            )
        top.scope.extent.magnitude = max(top.scope.extent.magnitude, 2 * SCALE)
        top.scope.phrases.effects["feel"] = self._feel

    @property
    def temper(self) -> Temper:
        return Temper(self.feels, self._temperaments.held, self.regard, self._goodwill)

    def level(self, who: Expr, emotion: int) -> Read:
        return Read(self.feels, who, Const(emotion))

    def felt(self, who: Expr, emotion: int, scope: Scope) -> Expr:
        """The level, as the scope's mind has it."""
        return read(self.level(who, emotion), TRUE, scope)[Sort.NUMBER].value

    def stirring(self, entry: Clauses, keys: tuple[str, ...], given: schema.Amounts) -> Stirring:
        found = {}
        for name, amount in given.items():
            with entry.document.at(*entry.path, *keys, name, key=True):
                emotion = emotion_named(name, entry.scope.vocabulary)
                with entry.document.at(*entry.path, *keys, name):
                    found[emotion] = _amount(*entry.within(*keys).parsed(name, amount))
        return found

    def stirred(
        self,
        who: Value,
        stirring: Stirring,
        scope: Scope,
        by: Value | None = None,
        *,
        remembered: bool = False,
    ) -> Block:
        """`who` is moved, the more or the less for its regard for the one that it is moved `by`."""
        subject, cause = who[Sort.SYMBOL].value, by[Sort.SYMBOL].value if by else FALSE

        def now(held: Property, key: Expr = FALSE) -> Expr:
            return read(Read(held, subject, key), TRUE, replace(scope, named=None))[held.type.sort].value

        temperament = now(self._temperaments.held)
        regard = now(self.regard, cause) if self.regard and by else FALSE
        writes = []
        for emotion, amount in stirring.items():
            shift = self._shift(emotion, amount, temperament, regard)
            if shift != FALSE:
                moved = core.Clamp(core.Arithmetic("+", now(self.feels, Const(emotion)), shift), 0, SCALE)
                writes.append((Read(self.feels, subject, Const(emotion), scope.mind), moved))
        block: Block = (core.Assign(tuple(writes)),) if writes else ()
        kindness = sum(amount * self._valence[emotion] for emotion, amount in stirring.items())
        if self.regard and self._goodwill and by and remembered and kindness:
            way, goodwill = 1 if kindness > 0 else -1, now(self._goodwill, cause)
            own_regard, own_goodwill = (
                Read(each, subject, cause, scope.mind) for each in (self.regard, self._goodwill)
            )
            turns = core.Assign(
                ((own_regard, core.Arithmetic("+", regard, Const(way))), (own_goodwill, FALSE))
            )
            is_last = core.Compare("==", goodwill, Const(way * self._goodwill.type.values[-1]))
            counted = core.provided(
                is_last, (turns,), core.assign(own_goodwill, core.Arithmetic("+", goodwill, Const(way)))
            )
            # Past love or hatred there is nothing to count towards.
            is_moot = core.all_of(
                [core.Compare("==", regard, Const(2 * way)), core.Compare("==", goodwill, FALSE)]
            )
            block += core.provided(core.negation(core.any_of([is_moot, core.Same(subject, cause)])), counted)
        return block

    def fading(self) -> list[Rule]:
        """Every so many turns, each emotion of the living goes some way back to its baseline."""
        who, every, writes = Param("who"), self._file.emotions.every, []
        temperament = Read(self._temperaments.held, who)
        step = self._temperaments.by_kind(temperament, lambda kind: Const(kind.fades))
        for emotion in self.feels.keys:
            level, baseline = self.level(who, emotion), self._baseline(temperament, emotion)
            raised = core.Arithmetic("min", core.arithmetic("+", level, step), baseline)
            lowered = core.arithmetic("-", level, step)
            writes.append((level, core.Arithmetic("max", lowered, FALSE if baseline == FALSE else raised)))
        fades = core.all_of([Read(self._top.scope.vocabulary.alive, who), core.compare(">", step, FALSE)])
        do: Block = (
            core.For(who.name, self._anyone.values, core.provided(fades, (core.Assign(tuple(writes)),))),
        )
        if every > 1:
            since = Record(
                self._top.scope, "turns(since feelings faded", {}, Type(Sort.NUMBER, range(every), "a count")
            ).of([])
            waiting = core.Compare("<", since, Const(every - 1))
            do = core.provided(
                waiting, core.assign(since, core.Arithmetic("+", since, TRUE)), core.assign(since, FALSE) + do
            )
        return [] if step == FALSE else [bookkeeping("feelings fade", TRUE, do, at_turns_end=True)]

    def at_baseline(self, cast: Cast) -> Cast:
        """An emotion with no starting value starts at its baseline, even if the cast picks temperaments."""
        vocabulary, held, writes = self._top.scope.vocabulary, self._temperaments.held, []
        for name, character in self._file.characters.items():
            given = (character.model_extra or {}).get("feels") or ()
            who = Const(vocabulary.codes.get(canonical(name), 0))
            for emotion in (each for each in self.feels.keys if vocabulary.ids[each] not in given):
                if (baseline := self._baseline(Read(held, who), emotion)) != FALSE:
                    writes.append((self.level(who, emotion), baseline))
        if held not in walking.written(cast.do):
            return replace(cast, do=(core.Assign(tuple(writes)), *cast.do))
        unset = (
            (level, core.choose(core.Compare("==", level, FALSE), baseline, level))
            for level, baseline in writes
        )
        return replace(cast, do=(*cast.do, core.Assign(tuple(unset))))

    def _baseline(self, temperament: Expr, emotion: int) -> Expr:
        return self._temperaments.by_kind(temperament, lambda kind: Const(kind.baseline.get(emotion, 0)))

    def _shift(self, emotion: int, amount: int, temperament: Expr, regard: Expr) -> Expr:
        """Every case is worked out here, so that a turn only looks one up."""
        way = (amount > 0) - (amount < 0)
        sway = self._file.relationships.sway * self._valence[emotion] * way
        plain = max(1, self.levels.nearest(abs(amount)) // self.grain)

        def shift(kind: Temperament) -> Expr:
            scaled = _scaled(plain, kind.sensitivity.get(emotion, 100), sway)
            return _by_regard(
                regard, {liking: way * min(SCALE, each * self.grain) for liking, each in scaled.items()}
            )

        return self._temperaments.by_kind(temperament, shift)

    def _feel(self, call: ast.Call, scope: Scope) -> Block:
        by = {each.arg: each.value for each in call.keywords}
        if len(call.args) != 3 or by.keys() - {"by"}:
            fix = "write it like `feel(ada, anger, 20)` or `feel(ada, joy, -20, by=actor)`"
            scope.fail(call, "`feel` takes a character, an emotion and an amount", fix)
        assert self.feels.per
        who = argument(call.args[0], "who", self._anyone, scope)
        emotion = argument(call.args[1], "emotion", self.feels.per, scope)[Sort.SYMBOL]
        cause, amount = (
            argument(by["by"], "by", self._anyone, scope) if by else None,
            _amount(call.args[2], scope),
        )
        ways = (
            (values.among(emotion, [each]), self.stirred(who, {each: amount}, scope, cause, remembered=True))
            for each in self.feels.keys
            if each in emotion.options
        )
        return core.first_of(list(ways))


@cache
def _scaled(grains: int, sensitivity: int, sway: int) -> dict[int, int]:
    """By regard. A half goes away from the plain amount, so that what softens or sharpens it shows."""
    exact = {liking: Fraction(grains * sensitivity * (100 + sway * liking), 100 * 100) for liking in REGARDS}
    return {
        it: math.floor(each + _HALF) if each > grains else math.ceil(each - _HALF)
        for it, each in exact.items()
    }


def _by_regard(regard: Expr, shifts: Mapping[int, int]) -> Expr:
    if regard == FALSE:
        return Const(shifts[0])
    found: Expr = Const(shifts[max(REGARDS)])
    for liking in sorted(REGARDS, reverse=True)[1:]:
        if shifts[liking] != shifts[liking + 1]:
            found = core.Choose(core.Compare("<=", regard, Const(liking)), Const(shifts[liking]), found)
    return found


def _amount(node: ast.expr, scope: Scope) -> int:
    amount = check_number(node, scope).value
    if not isinstance(amount, Const) or abs(amount.value) > SCALE:
        scope.fail(
            node,
            f"an emotion is moved by a fixed number from -{SCALE} to {SCALE}",
            "write it like `20` or `-20`",
        )
    return amount.value
