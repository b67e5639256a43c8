"""YAML's own errors, put in the words of someone who was writing a story."""

import re

import yaml

from sleuth.world.problems import Problem, Spot

QUOTE_IT = "put the whole text in single quotes, as in 'Like: this', and double any ' inside it"
_ODD_SPACE = re.compile(r"(^ *-?|:)\xa0")
_OPENS_WITH_MARKUP = re.compile(r"""\s*(?:- +|[^:'"{\[]+: +)+(["'\[{*&@`%|>])""")


def unreadable(error: yaml.reader.ReaderError, file: str, data: bytes) -> Problem:
    """A byte or character that can't stand in a text file."""
    if error.encoding == "unicode":
        before = data.decode(errors="replace")[: error.position]
        message, fix = f"a control character (U+{error.character:04X}) is in the file", "delete it"
    else:
        before = data[: error.position].decode(error.encoding, errors="replace")
        message, fix = f"the file is not {error.encoding.upper()}", "save it again with the encoding UTF-8"
    line = before.count("\n")
    source = data.decode(errors="replace").split("\n")[line].rstrip("\r")
    return Problem(Spot(file, line + 1, len(before.rpartition("\n")[2]) + 1, source), message, fix)


def malformed(error: yaml.MarkedYAMLError, file: str, lines: list[str]) -> Problem:
    """Text that is not YAML, with the likeliest slip named."""
    said, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    if "quoted scalar" in context or "simple key" in context or "<stream end>" in said:
        mark = error.context_mark or mark
    line, column = (min(mark.line, len(lines) - 1), mark.column) if mark else (0, 0)
    source = lines[line]

    def problem(message: str, fix: str, at: int = column) -> Problem:
        return Problem(Spot(file, line + 1, at + 1, source), message, fix)

    for near in range(max(0, line - 1), line + 1):
        if odd := _ODD_SPACE.search(lines[near]):
            spot = Spot(file, near + 1, odd.end(), lines[near])
            return Problem(
                spot, "this is a no-break space, which YAML reads as a letter", "type a plain space"
            )
    if source.startswith("```"):
        return problem("this is a Markdown fence, and no part of the world", "delete the ``` lines")
    if "'\\t'" in said:
        return problem("a tab is not allowed here", "indent and separate with spaces")
    if "mapping values are not allowed" in said:
        if ": " in source[:column] or source.lstrip().startswith("- "):
            return problem("a colon inside the text would start a new key; quote the text", QUOTE_IT)
        return problem(
            "this colon would start a new key in the middle of a value",
            "line the key up with its neighbours; if this is text or statements, put `|` after the key above",
        )
    if "simple key" in context:
        return problem("this line has no `key:`", "add the colon and a space, or indent the line further")
    if "flow" in context:
        return problem(
            "this can't stand unquoted inside [...] or {...}, or a bracket before it is not closed",
            "close the bracket, quote the item, or write one item to a line",
        )
    if "escape" in said:
        return problem("a backslash starts an escape inside double quotes", QUOTE_IT)
    if "quoted scalar" in context:
        return problem("this opening quote is never closed", QUOTE_IT)
    if (opening := _OPENS_WITH_MARKUP.match(source)) and opening.start(1) <= column:
        sign = "an opening quote" if opening[1] in "\"'" else f"`{opening[1]}`"
        return problem(f"the text starts with {sign}, which YAML reads as markup", QUOTE_IT, opening.start(1))
    if "block" in context:
        return problem("this line's indentation fits nothing above it", "line it up with its neighbours")
    return problem(f"this is not YAML: {context} {said}".replace("  ", " "), "check the quotes and colons")
