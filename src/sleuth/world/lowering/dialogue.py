"""Lines of dialogue. On a cue, a speaker says the one that fits its strongest emotion, and its level."""

import ast
import difflib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import digits
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import FALSE, Block, Const, Expr
from sleuth.world.lowering.definitions import argument, as_type
from sleuth.world.lowering.feelings import required
from sleuth.world.lowering.stirring import Parties, Stirs, is_alive
from sleuth.world.lowering.temperaments import emotion_named
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort
from sleuth.world.references import members_of, word_for
from sleuth.world.scope import Reading, Scope
from sleuth.world.syntax import Source
from sleuth.world.telling import read_say
from sleuth.world.text import Site
from sleuth.world.values import Value

_PAIR = ("speaker", "listener")
_A_SLIP = 0.9


class _Line(NamedTuple):
    """It `fits` once the speaker `feels` its emotion, if it has one, at its `level` or above."""

    feels: Expr | None
    level: int
    fits: Expr
    said: Block


class Dialogue:
    def __init__(self, top: Clauses, file: schema.WorldFile, stirs: Stirs) -> None:
        self._top, self._file, self._stirs = top, file, stirs
        self._anyone = top.scope.vocabulary.of_kinds(["character"])
        # A writer may type one cue in several ways.
        self._cues: dict[str, list[str]] = {}
        for name in file.dialogue:
            self._cues.setdefault(_cue(name), []).append(name)
        self._in_use, self._given = set[str](), set[str]()
        if "dialogue" in top.document.data:
            top.scope.phrases.conditions["can_speak"] = self._can_speak
            top.scope.phrases.effects["speak"] = self._speak

    def check(self) -> None:
        """Read every line, even on a cue that nothing gives. Such a cue may be a slip for one that is."""
        scope = self._top.unmeasured().scope
        for cue, names in self._cues.items():
            with self._top.document.at("dialogue", names[0], key=True):
                self._lines(cue, [scope.anyone(each) for each in _PAIR], scope)
        for cue in self._cues.keys() - self._given:
            others = [each for each in self._given if each.rstrip(digits) != cue.rstrip(digits)]
            for meant in difflib.get_close_matches(cue, others, 1, _A_SLIP):
                name = self._cues[cue][0]
                self._top.document.report(
                    ("dialogue", name),
                    f"nothing gives the cue `{name}`",
                    f"did you mean `{meant}`?",
                    key=True,
                )

    def _can_speak(self, call: ast.Call, scope: Scope) -> Value:
        lines = self._lines(*self._arguments(call, scope), scope, whole=False)
        return values.condition(core.any_of(each.fits for each in lines))

    def _speak(self, call: ast.Call, scope: Scope) -> Block:
        lines = sorted(self._lines(*self._arguments(call, scope), scope), key=lambda each: -each.level)
        moods: dict[Expr | None, list[_Line]] = {}
        for line in lines:
            moods.setdefault(line.feels, []).append(line)
        plain = moods.pop(None, [])
        # An emotion with no line to fit doesn't count, however strong.
        fitting = {feels: core.any_of(each.fits for each in its) for feels, its in moods.items() if feels}
        strengths = [core.choose(fits, feels, FALSE) for feels, fits in fitting.items()]
        block = _first(plain)
        for number, (feels, fits) in reversed(list(enumerate(fitting.items()))):
            leads = core.compare(">=", feels, core.folded("max", strengths[number + 1 :]))
            block = core.provided(core.all_of([fits, leads]), _first(moods[feels]), block)
        return block

    def _arguments(self, call: ast.Call, scope: Scope) -> tuple[str, list[Value]]:
        match call:
            case ast.Call(args=[*pair, ast.Name(id=cue) as named], keywords=[]) if len(pair) == 2:
                if _cue(cue) not in self._cues:
                    scope.fail(
                        named, f"no line of dialogue has the cue `{cue}`", suggest(cue, self._cues), cue
                    )
                given = (
                    argument(node, name, self._anyone, scope) for node, name in zip(pair, _PAIR, strict=True)
                )
                self._given.add(_cue(cue))
                return _cue(cue), [as_type(each, self._anyone) for each in given]
        scope.fail(
            call,
            "this takes a speaker, a listener and a cue",
            "write it like `speak(actor, other, greeting)`",
        )

    def _lines(self, cue: str, pair: Sequence[Value], scope: Scope, *, whole: bool = True) -> list[_Line]:
        if cue in self._in_use:
            raise Mistake(f"`{cue}` would be its own cue, without end", "reply on another cue")
        # Rows that differ only in their words are variants of one line.
        alike: dict[tuple[str, str], dict[int, schema.Line]] = {}
        for name in self._cues[cue]:
            for number, given in enumerate(self._file.dialogue[name]):
                alike.setdefault((name, given.model_dump_json(exclude={"text"})), {})[number] = given
        inner = replace(scope, names=dict(zip(_PAIR, pair, strict=True)), named=None, in_library=False)
        self._in_use.add(cue)
        try:
            return [
                self._line(Clauses(self._top.document, ("dialogue", name), inner), rows, whole)
                for (name, _), rows in alike.items()
            ]
        finally:
            self._in_use.remove(cue)

    def _line(self, cue: Clauses, rows: Mapping[int, schema.Line], whole: bool) -> _Line:
        entry, given = cue.within(min(rows)), rows[min(rows)]
        scope, pair = entry.scope, [entry.scope.names[each] for each in _PAIR]
        speaker, listener = (scope.names[each][Sort.SYMBOL].value for each in _PAIR)
        feels, level = None, 0
        with entry.document.at(*entry.path, "level" if given.emotion is None else "emotion"):
            if given.emotion is not None:
                feelings = required(self._stirs.feelings)
                feels = feelings.felt(speaker, emotion_named(given.emotion, scope.vocabulary), scope)
                level = feelings.grain if given.level is None else given.level
            elif given.level is not None:
                raise Mistake("a `level` is that of an emotion", "give the line an `emotion`, or no level")
        fits = [
            is_alive(pair[0], scope),
            members_of(entry, "by", given.by, speaker, self._file.roles),
            members_of(entry, "to", given.to, listener, self._file.roles),
            *([core.Compare(">=", feels, Const(level))] if feels else []),
            entry.condition("when", given.when),
        ]
        is_told = whole and scope.reading is Reading.REAL
        said = self._stirs.overheard(self._words(cue, rows), pair[0], pair[1], scope) if is_told else ()
        if whole:
            said += self._stirs.of(entry, given.stirs, Parties(*pair), scope) + entry.block(
                ("do",), given.do, scope.reading
            )
        return _Line(feels, level, core.all_of(fits), said)

    def _words(self, cue: Clauses, rows: Mapping[int, schema.Line]) -> core.Say:
        sites = [
            Site((*cue.path, number, "text", n), 0)
            for number, it in rows.items()
            for n in range(len(it.text))
        ]
        variants = [each for given in rows.values() for each in given.text]
        scope = cue.scope_of((min(rows), "text"), Source(""))
        return read_say(variants, scope, sites, lambda number: cue.document.at(*sites[number].path))


def _cue(name: str) -> str:
    return word_for(" ".join(name.split())).casefold()


def _first(lines: Sequence[_Line]) -> Block:
    return core.first_of([(each.fits, each.said) for each in lines])
