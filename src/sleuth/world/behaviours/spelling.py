"""Write an expression of the core back in the world language."""

from collections.abc import Mapping

from sleuth.world import expressions as core
from sleuth.world.expressions import Const, Expr, Param, Read
from sleuth.world.properties import Sort, Type
from sleuth.world.vocabulary import KINDS, Vocabulary

_CHOICE, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(8)


class Speller:
    """`types` are those of the parameters."""

    def __init__(self, vocabulary: Vocabulary, types: Mapping[str, Type]) -> None:
        self._vocabulary, self._types = vocabulary, types

    def __call__(self, expr: Expr, sort: Sort = Sort.BOOL, within: int = _CHOICE) -> str:
        words, binding = self._spelt(expr, sort)
        return f"({words})" if binding < within else words

    def _spelt(self, expr: Expr, sort: Sort) -> tuple[str, int]:
        match expr:
            case Const(value):
                return self._vocabulary.spell_as(value, sort), _ATOM
            case Param(name):
                return "…" if name.startswith("?") else name.partition("#")[0], _ATOM
            case Read():
                return self._fact(expr), _ATOM
            case core.Aware(who):
                return f"{self(who, Sort.SYMBOL)}.alive", _ATOM
            case core.Not(core.Same(left, right)):
                return self._spelt(core.Compare("!=", left, right), sort)
            case core.Not(inner):
                return f"not {self(inner, within=_NOT)}", _NOT
            case core.And(parts) | core.Or(parts):
                word, binding = (" and ", _AND) if isinstance(expr, core.And) else (" or ", _OR)
                return word.join(self(each, within=binding) for each in parts), binding
            case core.Same(left, right):
                return " == ".join(self(each, Sort.SYMBOL, _SUM) for each in (left, right)), _COMPARISON
            case core.Compare(sign, left, right):
                sides = self._sort(left) or self._sort(right) or Sort.NUMBER
                return f" {sign} ".join(self(each, sides, _SUM) for each in (left, right)), _COMPARISON
            case core.Arithmetic("max" | "min" as sign, left, right):
                return f"{sign}({self(left, Sort.NUMBER)}, {self(right, Sort.NUMBER)})", _ATOM
            case core.Arithmetic(sign, left, right):
                binding = _SUM if sign in "+-" else _PRODUCT
                return (
                    f"{self(left, Sort.NUMBER, binding)} {sign} {self(right, Sort.NUMBER, binding + 1)}",
                    binding,
                )
            case core.Clamp(number):
                return self._spelt(number, Sort.NUMBER)
            case core.Among(symbol, options):
                return f"{self(symbol, Sort.SYMBOL, _SUM)} in {self._among(symbol, options)}", _COMPARISON
            case core.Adjacent(origin, destination):
                return f"adjacent({self(origin, Sort.SYMBOL)}, {self(destination, Sort.SYMBOL)})", _ATOM
            case core.Choose(test, then, otherwise):
                return (
                    f"{self(then, sort, _OR)} if {self(test, within=_OR)} else {self(otherwise, sort)}",
                    _CHOICE,
                )
            case core.Quantify(function, name, options, each):
                among = self._among(Param(name), frozenset(options))
                return f"{function}({self(each)} for {self(Param(name))} in {among})", _ATOM

    def _fact(self, read: Read) -> str:
        held = read.property
        if held is self._vocabulary.clock or held.spelling:
            return held.name.replace(", )", ")") if held.spelling else "turn"
        key = f"[{self(read.key, held.per.sort)}]" if held.per else ""
        return f"{self(read.owner, Sort.SYMBOL, _ATOM)}.{held.name}{key}"

    def _among(self, member: Expr, options: frozenset[int]) -> str:
        kind = next((each for each in KINDS if options == frozenset(self._vocabulary.kinds[each])), None)
        sort = self._sort(member) or Sort.SYMBOL
        return kind or f"[{', '.join(self._vocabulary.spell_as(each, sort) for each in sorted(options))}]"

    def _sort(self, expr: Expr) -> Sort | None:
        match expr:
            case Const():
                return None
            case Param(name):
                return self._types[name].sort if name in self._types else Sort.SYMBOL
            case Read(held):
                return held.type.sort
            case core.Choose(_, then, otherwise):
                return self._sort(then) or self._sort(otherwise)
            case core.Arithmetic() | core.Clamp() | core.Quantify("count"):
                return Sort.NUMBER
        return Sort.BOOL
