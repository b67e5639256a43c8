"""Parse conditions and statements with Python's parser. Nothing here, or anywhere, runs them."""

import ast
import keyword
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

from sleuth.world import limits
from sleuth.world.problems import Mistake

_OUR_KEYWORDS = {"and", "or", "not", "in", "if", "elif", "else", "for", "is", "True", "False", "None"}
_QUOTED = r"""(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_OTHER_KEYWORD = re.compile(rf"{_QUOTED}|\b({'|'.join(sorted(set(keyword.kwlist) - _OUR_KEYWORDS))})\b")
_TO_FULL_WIDTH = ord("\N{FULLWIDTH LATIN SMALL LETTER A}") - ord("a")

_CONDITION_SLIPS = [(r"(?<![=!<>])=(?![=<>])", "to compare, write `==`")]
_SLIPS = [
    (r"&&", "write `and`"),
    (r"\|\|", "write `or`"),
    (r"!(?!=)", "write `not`"),
    (r"=<|=>|<>|===", "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`"),
    (r"\$", '`$` belongs in text, as in `say("...")`; here, write the bare name'),
    (r"\+\+|--", "write `+= 1` or `-= 1`"),
    (r"\belse if\b", "write `elif`"),
]


@dataclass(frozen=True)
class Source:
    """The text that a tree was parsed from. The parser was shown `lead` more characters in front."""

    text: str
    lead: int = 0

    def offset(self, line: int, column: int) -> int:
        before = self.text.split("\n")[: line - 1]
        return max(0, sum(len(each) + 1 for each in before) + column - self.lead)

    def fail(self, node: ast.AST, message: str, fix: str, unknown: str | None = None) -> NoReturn:
        raise Mistake(message, fix, self.start_of(node, unknown), unknown)

    def start_of(self, node: ast.AST, unknown: str | None = None) -> int:
        """Where a node starts or, in a property that is `unknown`, where its name does."""
        on_name = isinstance(node, ast.Attribute) and unknown is not None
        line = getattr(node, "end_lineno" if on_name else "lineno", 1)
        # The parser counts columns in bytes.
        before = self.text.split("\n")[line - 1].encode()[
            : getattr(node, "end_col_offset" if on_name else "col_offset", 0)
        ]
        column = len(before.decode(errors="ignore")) - (len(unknown or "") if on_name else 0)
        return self.offset(line, column)


def unparsed(node: ast.AST) -> str:
    """As an author writes it, where Python would put a second pair of brackets round the loop of an `any`."""
    text = ast.unparse(node)
    for each in ast.walk(node) if "((" in text else ():
        if isinstance(each, ast.Call) and [type(argument) for argument in each.args] == [ast.GeneratorExp]:
            text = text.replace(f"({(loop := ast.unparse(each.args[0]))})", loop)
    return text


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> tuple[ast.expr, Source]:
    # The brackets let a condition run over several lines.
    source = Source(f"({_free_keywords(text)}\n)", lead=1)
    match _parse(
        source, _CONDITION_SLIPS + _SLIPS, "check the brackets, and join conditions with `and` or `or`"
    ):
        case [ast.Expr(value=condition)]:
            return condition, source
    raise Mistake("this is not one condition", "check the brackets")


@lru_cache(maxsize=4096)
def parse_block(text: str) -> tuple[list[ast.stmt], Source]:
    # Under an `if`, a block may be indented as a whole.
    lead = "if 1:\n" if text.lstrip("\n").startswith(" ") else ""
    source = Source(lead + _free_keywords(text), len(lead))
    usual = "write one statement to a line under `do: |`; `if` and `for` end in `:` and compare with `==`"
    statements = _parse(source, _SLIPS, usual)
    if lead and isinstance(wrapper := statements[0], ast.If):
        statements[:1] = wrapper.body
    return statements, source


def _free_keywords(text: str) -> str:
    """Let a place be called `pass`: Python reads a full-width letter as the plain one, but as no keyword."""
    return _OTHER_KEYWORD.sub(
        lambda found: chr(ord(found[0][0]) + _TO_FULL_WIDTH) + found[0][1:] if found[1] else found[0], text
    )


def _parse(source: Source, slips: list[tuple[str, str]], usual_fix: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.text)
    except SyntaxError as error:
        unquoted = re.sub(_QUOTED, lambda found: " " * len(found[0]), source.text)
        for pattern, fix in slips:
            if slip := re.search(pattern, unquoted):
                raise Mistake(f"`{slip[0]}` can't stand here", fix, slip.start() - source.lead) from None
        offset = source.offset(error.lineno or 1, (error.offset or 1) - 1)
        message = "the indentation is off" if isinstance(error, IndentationError) else "this can't be read"
        raise Mistake(message, usual_fix, offset) from None
    except (RecursionError, MemoryError, ValueError):
        raise _too_deep() from None
    level: list[ast.AST] = [tree]
    for _ in range(limits.EXPRESSION_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise _too_deep()
    return tree.body


def _too_deep() -> Mistake:
    return Mistake(f"this is nested over {limits.EXPRESSION_DEPTH} levels deep", "split it up")
