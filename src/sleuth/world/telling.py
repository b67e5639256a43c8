"""Check the placeholders, conditions and variants of a text, and lower it to a Say."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from sleuth.world import limits
from sleuth.world.conditions import check, check_condition
from sleuth.world.document import Document
from sleuth.world.expressions import Expr, Say
from sleuth.world.problems import Mistake, shifted
from sleuth.world.properties import Sort
from sleuth.world.prose import Mark, marks_in, unknown_placeholder
from sleuth.world.scope import Scope
from sleuth.world.syntax import parse_condition
from sleuth.world.text import Blank, Fork, Parts, Passage, Site, Text, Variants, forks_in, own_words
from sleuth.world.vocabulary import canonical

_KEYWORD = re.compile(r"\s*(?:(if|elif)\b|(else|end|one of|or)\s*$)")
_NOWHERE = Site((), 0)
_NOTHING = {"character": "nobody", "place": "nowhere"}


def read_say(
    variants: Sequence[str],
    scope: Scope,
    sites: Sequence[Site] = (),
    within: Callable[[int], AbstractContextManager[None]] = lambda _: nullcontext(),
) -> Say:
    """`sites` are where the variants start. A mistake in one is made `within` its number."""
    reader, wordings = _TextReader(replace(scope, named=None)), []
    for number, variant in enumerate(variants):
        with within(number):
            wordings.append(reader.read(variant, sites[number] if sites else _NOWHERE))
    parts = (Variants(tuple(wordings)),) if wordings[1:] else wordings[0] if wordings else ()
    text = Text(parts, "".join(variants[:1]), sites[0] if sites else _NOWHERE)
    if sites and not scope.in_library:
        scope.phrases.texts[text.site] = text
    return Say(text, tuple(reader.terms))


def passages_of(texts: Iterable[Text], document: Document) -> dict[Site, Passage]:
    """Each text that has words, and each side of a fork that has some of its own."""
    found: dict[Site, Passage] = {}

    def add(parts: Parts, site: Site, within: Site | None) -> None:
        if (words := own_words(parts)).strip("… " if within else " "):
            found[site], within = Passage(document.spot(*site), words, within), site
        for fork in forks_in(parts):
            for side, its_site in zip((fork.then, fork.otherwise), fork.sites, strict=True):
                add(side, its_site, within)

    for text in texts:
        add(text.parts, text.site, None)
    return found


class _TextReader:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._site = scope, _NOWHERE
        self.terms: list[Expr] = []
        self._marks: Iterator[str | Mark] = iter(())

    def read(self, text: str, site: Site) -> Parts:
        properties = ["name", "description", *(each.name for each in self._scope.vocabulary.properties)]
        properties += self._scope.phrases.settings if "$settings." in text else ()
        self._marks, self._site = marks_in(text, properties), site
        return self._until((), None, 0)[0]

    def _until(
        self, closers: tuple[str, ...], opener: Mark | None, depth: int
    ) -> tuple[Parts, str, Mark | None]:
        """The parts up to one of some keywords, with that keyword and its mark."""
        if opener and depth > limits.EXPRESSION_DEPTH:
            raise Mistake(
                f"this is nested over {limits.EXPRESSION_DEPTH} levels deep", "split it up", opener.offset
            )
        parts: Parts = ()
        for mark in self._marks:
            if isinstance(mark, str):
                parts += (mark,)
                continue
            found = _KEYWORD.match(mark.source) if mark.braced else None
            keyword = (found[1] or found[2]) if found else ""
            if keyword in closers:
                return parts, keyword, mark
            if keyword == "if":
                parts += (self._fork(mark, depth),)
            elif keyword == "one of":
                parts += (self._variants(mark, depth),)
            elif keyword and mark.source not in self._scope.names:
                fix = "write `${if ...}`, `${else}` and `${end}`, or `${one of}`, `${or}` and `${end}`"
                raise Mistake(f"`${{{keyword}}}` has nothing to belong to here", fix, mark.offset - 2)
            else:
                parts += (self._blank(mark),)
        if opener:
            raise Mistake("this is never closed", "add `${end}` where it ends", opener.offset - 2)
        return parts, "", None

    def _fork(self, mark: Mark, depth: int) -> Fork:
        start = mark.source.index("if") + 2
        with shifted(mark.offset + start):
            tree, source = parse_condition(mark.source[start:])
            term = self._term(check_condition(tree, replace(self._scope, source=source)))
        then, keyword, closer = self._until(("elif", "else", "end"), mark, depth + 1)
        assert closer
        # An `elif` both closes this fork and opens the next, so its two sides must not share a site.
        path, offset = self._site
        sites = Site(path, offset + mark.offset), Site(path, offset + closer.offset - 1)
        if keyword == "elif":
            return Fork(term, then, (self._fork(closer, depth + 1),), sites)
        return Fork(term, then, self._until(("end",), mark, depth + 1)[0] if keyword == "else" else (), sites)

    def _variants(self, mark: Mark, depth: int) -> Variants:
        wordings, keyword = [], "or"
        while keyword == "or":
            wording, keyword, _ = self._until(("or", "end"), mark, depth + 1)
            wordings.append(wording)
        return Variants(tuple(wordings))

    def _blank(self, mark: Mark) -> Blank:
        scope, first = self._scope, mark.source.partition(".")[0]
        known = {
            *scope.names,
            *scope.vocabulary.codes,
            *scope.phrases.conditions,
            "player",
            "turn",
            "settings",
        }
        if first.isidentifier() and canonical(first) not in known:
            raise unknown_placeholder(mark, first, scope.names)
        with shifted(mark.offset):
            tree, source = parse_condition(mark.source)
            value = check(tree, replace(scope, source=source))
            if len(value.facets) != 1:
                raise Mistake(
                    f"this is {scope.describe(value)}, so it can't be told", "use `${if ...}` to word each"
                )
        [(sort, facet)] = value.facets.items()
        if mark.form and sort is not Sort.SYMBOL and mark.source not in scope.names:
            raise Mistake(
                f"this is {sort.value}, and only a name has forms", "leave the form out", mark.offset
            )
        kind = scope.vocabulary.categories[min(facet.options, default=0)] if sort is Sort.SYMBOL else ""
        return Blank(mark.source, mark.form, self._term(facet.value), sort, _NOTHING.get(kind, "nothing"))

    def _term(self, expr: Expr) -> int:
        if expr not in self.terms:
            self.terms.append(expr)
        return self.terms.index(expr)
