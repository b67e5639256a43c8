"""The names that a world declares: objects, roles, words and properties."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from sleuth.world import limits
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import BOOL, NONE, Known, Property, Sort, Type, Variable
from sleuth.world.prose import Prose

KINDS = ("place", "character", "thing")
TOPIC, A_TOPIC = "topic", "a topic"
RESERVED = {"true", "false", "none", "True", "False", "None", "player", "turn", "actor", "world"}

_RANGE = re.compile(r"([-+]?\d{1,20})\s*\.\.\s*([-+]?\d{1,20})")
_SPELLINGS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


def canonical(name: str) -> str:
    """One form for `é` typed as one character or as two: the form that Python's parser gives names."""
    return unicodedata.normalize("NFKC", name)


class Vocabulary:
    """Symbols are numbered places first, then characters, things, the world, roles and words."""

    at: Property
    alive: Property
    role: Property
    thing_at: Property

    def __init__(self) -> None:
        self.ids = ["none"]
        self.categories = ["none"]
        self.codes: dict[str, int] = {}
        self.kinds: dict[str, range] = {}
        self.properties: list[Property] = []
        self.variables: list[Variable] = []
        self.clock: Property | None = None
        self.topics = Type(Sort.SYMBOL, (), A_TOPIC, optional=True)
        # Once a world is loaded, its states have their size.
        self.is_complete = False
        # For some properties, the one whose belief is what a mind supposes each other mind to hold.
        self.suppositions: dict[Property, Property] = {}

    @property
    def places(self) -> range:
        return self.kinds["place"]

    @property
    def characters(self) -> range:
        return self.kinds["character"]

    @property
    def things(self) -> range:
        return self.kinds["thing"]

    @property
    def world(self) -> int:
        return self.kinds["world"].start

    def whereabouts(self, symbol: int) -> int | None:
        """The variable that says where a character or thing is."""
        return (self.at if symbol in self.characters else self.thing_at).variable(symbol)

    def declare(self, name: str, category: str) -> int:
        """Number a new symbol. Only a word may be declared again."""
        if (code := self.codes.get(canonical(name))) is not None:
            if category == self.categories[code] == "word":
                return code
            raise Mistake(
                f"`{name}` is already a {self.categories[code]}", f"give this {category} its own name"
            )
        self.codes[canonical(name)] = len(self.ids)
        self.ids.append(name)
        self.categories.append(category)
        return len(self.ids) - 1

    def add_property(
        self,
        kind: str,
        name: str,
        type_: Type,
        known: Known,
        *,
        default: int | None = None,
        per: Type | None = None,
        group: str = "facts",
        texts: dict[int | None, Prose] | None = None,
        spelling: Callable[[int, int], str] | None = None,
    ) -> Property:
        default = type_.blank if default is None else default
        owners, first = self.kinds[kind], len(self.variables)
        added = Property(
            canonical(name), kind, type_, default, known, owners, per, first, group, texts or {}, spelling
        )
        if (first + len(owners) * len(added.keys)) * len(self.characters) > limits.BELIEFS:
            raise Mistake(
                f"the minds would hold over {limits.BELIEFS:,} beliefs", "use fewer `per` properties"
            )
        self.properties.append(added)
        self.variables += [Variable(added, owner, key) for owner in owners for key in added.keys]
        return added

    def property_of(self, kind: str, name: str) -> Property | None:
        return next(
            (each for each in self.properties if (each.kind, each.name) == (kind, canonical(name))), None
        )

    def named_properties(self) -> list[Property]:
        """Those that an author can name."""
        return [each for each in self.properties if not each.spelling]

    def own(self, kind: str, name: str, type_: Type, known: Known, **more: Any) -> Property:
        """A property that sleuth supplies for authors to name. The player is told of no change to it."""
        if self.property_of(kind, name):
            raise Mistake(f"this needs the property `{kind}.{name}` for itself", "rename the one declared")
        return self.add_property(kind, name, type_, known, texts={None: Prose()}, **more)

    def of_kinds(self, kinds: Iterable[str]) -> Type:
        unique = list(dict.fromkeys(kinds))
        values = tuple(symbol for kind in unique for symbol in self.kinds[kind])
        return Type(Sort.SYMBOL, values, " or ".join(f"a {kind}" for kind in unique), optional=True)

    def type(self, written: str | list[str]) -> Type:
        """The type that an author wrote. A list of words declares them."""
        if isinstance(written, list):
            return self._words(written)
        if written == "bool":
            return BOOL
        if written == TOPIC:
            return self.topics
        if bounds := _RANGE.fullmatch(written.strip()):
            low, high = int(bounds[1]), int(bounds[2])
            if not -limits.NUMBER <= low <= high <= limits.NUMBER:
                raise Mistake("a range must run upwards, within a million of 0", "write it like `0..3`")
            return Type(Sort.NUMBER, range(low, high + 1), f"a number from {low} to {high}")
        kinds = [kind.strip() for kind in written.split("|")]
        for kind in kinds:
            if kind not in KINDS:
                choices = (
                    "use `bool`, a range like `0..3`, a [list, of, words], `place`, `character` or `thing`"
                )
                raise Mistake(
                    f"`{kind}` is not a type", suggest(kind, ("bool", *KINDS), choices), written.find(kind)
                )
        return self.of_kinds(kinds)

    def _words(self, words: list[str]) -> Type:
        if not words or len(set(words)) < len(words):
            raise Mistake(
                "a list of words needs at least one, and each only once", "write it like [calm, upset]"
            )
        if reserved := RESERVED.intersection(words):
            raise Mistake(f"`{min(reserved)}` already has a meaning", "choose another word")
        return Type(
            Sort.SYMBOL, tuple(self.declare(word, "word") for word in words), f"one of {', '.join(words)}"
        )

    def value(self, written: object, type_: Type, holder: str) -> int:
        """A value as it is written outside expressions: a default, a starting value or a key."""
        text = "none" if written is None else written.strip() if isinstance(written, str) else None
        misfit = f"`{holder}` holds {type_.description}"
        if text is None:
            raise Mistake(f"{misfit}, not several values", "write one value")
        if type_.sort is Sort.BOOL and text.lower() in _SPELLINGS:
            return _SPELLINGS[text.lower()]
        is_number = type_.sort is Sort.NUMBER and re.fullmatch(r"[-+]?\d{1,20}", text)
        if is_number and type_.values[0] <= int(text) <= type_.values[-1]:
            return type_.nearest(int(text))
        if type_.sort is not Sort.SYMBOL:
            raise Mistake(f"{misfit}, not `{text}`", f"write {type_.description}")
        if (code := self.codes.get(canonical(text), NONE)) in type_.values:
            return code
        if type_.optional and text.lower() == "none":
            return NONE
        raise Mistake(
            f"{misfit}, not `{text}`", suggest(text, (self.ids[each] for each in type_.values)), 0, text
        )

    def find(self, name: str, category: str) -> int:
        """The symbol that `name` must be."""
        code = self.codes.get(canonical(name), NONE)
        if self.categories[code] != category:
            known = [each for each, found in zip(self.ids, self.categories, strict=True) if found == category]
            fix = suggest(name, known, f"declare it under `{category}s`")
            raise Mistake(f"there is no {category} called `{name}`", fix, unknown=name)
        return code

    def spell(self, value: int, type_: Type) -> str:
        """A value as an author would write it."""
        return self.spell_as(value, type_.sort)

    def spell_as(self, value: int, sort: Sort) -> str:
        if sort is Sort.SYMBOL:
            return self.ids[value]
        return str(value) if sort is Sort.NUMBER else "true" if value else "false"

    def spell_variable(self, variable: int) -> str:
        held, owner, key = self.variables[variable]
        if held is self.clock:
            return "turn"
        if held.spelling:
            return held.spelling(owner, key)
        return f"{self.ids[owner]}.{held.name}" + (f"[{self.spell(key, held.per)}]" if held.per else "")
