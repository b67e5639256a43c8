"""The stages of a story: when each is entered, and how far the story is from the nearest of the next."""

from collections.abc import Mapping
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, walking
from sleuth.world.clauses import Clauses
from sleuth.world.dramaturgy import Plot, Stage
from sleuth.world.expressions import FALSE, TRUE, Const, Expr, Read
from sleuth.world.lowering.stirring import Parties, Stirs
from sleuth.world.model import Parameters, Rule, Written, as_written, bookkeeping
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import NONE, Sort, Type
from sleuth.world.references import word_for
from sleuth.world.rules import rule_of
from sleuth.world.vocabulary import RESERVED

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
# Further than any stage can be.
_FAR = 10_000


class Stages:
    """They are declared first, so that anything may read `world.stage` and `world.heading`."""

    def __init__(self, top: Clauses, given: Mapping[str, schema.Stage]) -> None:
        self._top, self._given, vocabulary = top, given, top.scope.vocabulary
        self._codes: dict[str, int] = {}
        for name in given:
            with top.document.at("stages", name, key=True):
                if not (word := word_for(name)).isidentifier() or word in RESERVED:
                    raise Mistake(f"`{name}` can't be written in a condition", "name it in plain words")
                self._codes[name] = vocabulary.declare(word, "word")
        self._held: list[Read] = []
        with top.document.at("stages", key=True):
            words = Type(Sort.SYMBOL, tuple(self._codes.values()), "a stage", optional=True)
            own = (vocabulary.own("world", each, words, "always") for each in ("stage", "heading") if given)
            self._held = [Read(each, Const(vocabulary.world)) for each in own]

    def read(self, stirs: Stirs) -> tuple[Plot | None, list[Rule]]:
        if not self._held:
            return None, []
        (at, heading), stages, rules = self._held, list[Stage](), []
        for name, code in self._codes.items():
            entry, given = self._top.within("stages", name), self._given[name]
            follows = self._follows(entry, given.follows, {each.name: each.code for each in stages})
            conditions = as_written(entry.requirements("when", given.when))
            spelt = ", ".join(entry.scope.vocabulary.ids[each] for each in follows)
            is_next = Written(f"world.stage in [{spelt}]", entry.spot, core.Among(at, frozenset(follows)))
            do = stirs.of(entry, given.stirs, Parties(None, None), entry.scope) + entry.block(
                ("do",), given.do
            )
            rules.append(
                rule_of(
                    entry,
                    "stage",
                    Parameters({}),
                    (is_next, *conditions),
                    core.assign(at, Const(code)) + do,
                    given.text,
                )
            )
            away = shortfall(core.all_of(each.holds for each in conditions))
            stages.append(Stage(name, code, entry.spot, follows, conditions, away))
        # A gap can be as wide as from the least number to the greatest.
        ends = (
            abs(it.type.values[end])
            for it in self._top.scope.vocabulary.properties
            for end in (0, -1)
            if it.type.values
        )
        self._top.scope.extent.magnitude = 2 * max(self._top.scope.extent.magnitude, _FAR, *ends)
        nearest, distance = (
            _nearest(stages, at),
            core.folded(
                "+",
                [
                    core.choose(core.Compare("==", heading, Const(each.code)), each.distance, FALSE)
                    for each in stages
                ],
            ),
        )
        rules.append(
            bookkeeping(
                "the story finds its heading",
                core.Compare("!=", heading, nearest),
                core.assign(heading, nearest),
            )
        )
        return Plot(tuple(stages), at, heading, distance), rules

    def _follows(self, entry: Clauses, names: list[str], earlier: Mapping[str, int]) -> tuple[int, ...]:
        found, words = [], {word_for(name): code for name, code in earlier.items()}
        for number, name in enumerate(names):
            with entry.document.at(*entry.path, "follows", number):
                if word_for(name) in words:
                    found.append(words[word_for(name)])
                elif word_for(name) in map(word_for, self._given):
                    raise Mistake(f"`{name}` must be written before the stages that follow it", "move it up")
                else:
                    raise Mistake(
                        f"there is no stage called `{name}`", suggest(name, self._given), unknown=name
                    )
        return tuple(found) or (NONE,)


def _nearest(stages: list[Stage], at: Expr) -> Expr:
    """Of the stages that can come next, the first that is least far."""
    found: Expr = FALSE
    for now in dict.fromkeys(each for stage in stages for each in stage.follows):
        following = [each for each in stages if now in each.follows]
        least = core.folded("min", [each.distance for each in following])
        best: Expr = Const(following[-1].code)
        for each in reversed(following[:-1]):
            best = core.choose(core.compare("==", each.distance, least), Const(each.code), best)
        found = core.choose(core.Compare("==", at, Const(now)), best, found)
    return found


def shortfall(condition: Expr) -> Expr:
    """In steps: a number's are its grain, and any other unmet condition is one."""
    match condition:
        case core.And(parts) | core.Or(parts):
            whole = core.folded(
                "+" if isinstance(condition, core.And) else "min", list(map(shortfall, parts))
            )
            return core.Clamp(whole, 0, _FAR)
        case core.Not(core.Compare() as inner):
            return shortfall(replace(inner, sign=_OPPOSITE[inner.sign]))
        case core.Not(core.And(parts) | core.Or(parts) as inner):
            joined = core.any_of if isinstance(inner, core.And) else core.all_of
            return shortfall(joined(map(core.negation, parts)))
        case core.Compare(sign, left, right) if sign != "!=" and (grains := _grains(condition)):
            short, over = core.arithmetic("-", right, left), core.arithmetic("-", left, right)
            gap = {">": short, "<": over, "=": core.Arithmetic("max", short, over)}[sign[0]]
            steps = core.arithmetic("+", gap, Const(max(grains) - (len(sign) == 2)))
            return core.Clamp(core.arithmetic("//", steps, Const(max(grains))), 0, _FAR // 100)
        case core.Quantify("all" | "any" as function, name, options, each):
            parts = tuple(walking.substituted(each, {name: Const(value)}) for value in options)
            return shortfall((core.And if function == "all" else core.Or)(parts))
    return core.choose(condition, FALSE, TRUE)


def _grains(comparison: Expr) -> list[int]:
    """Of the numbers that it reads. A count has a grain of 1."""
    parts = list(walking.walk(comparison))
    read = [each.property.type for each in parts if isinstance(each, Read)]
    counts = [1 for each in parts if isinstance(each, core.Quantify)]
    return counts or [each.grain for each in read if each.sort is Sort.NUMBER]
