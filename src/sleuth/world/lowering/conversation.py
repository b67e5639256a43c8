"""The phrases by which the library's actions reach a world's quips and clues."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TypeVar

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import ACTOR, FALSE, Block, Expr
from sleuth.world.lowering.awareness import comes_up
from sleuth.world.lowering.claims import Claims, read_claim
from sleuth.world.lowering.definitions import Definition, Definitions, argument, called
from sleuth.world.lowering.perception import Senses
from sleuth.world.lowering.quips import Cue, Exchange, Quip
from sleuth.world.model import World
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort
from sleuth.world.scope import Reading, Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import KINDS, TOPIC, canonical

T = TypeVar("T")

_HOOKS = {
    "confides": {"speaker": Sort.SYMBOL, "listener": Sort.SYMBOL, "needed": Sort.NUMBER},
    "credits": {"listener": Sort.SYMBOL, "speaker": Sort.SYMBOL},
    "gossips": {"teller": Sort.SYMBOL, "listener": Sort.SYMBOL},
    "bring_up": {"listener": Sort.SYMBOL, "subject": Sort.SYMBOL},
    "contradicted": {"listener": Sort.SYMBOL, "source": Sort.SYMBOL, "earlier": Sort.SYMBOL},
}


class Conversation:
    def __init__(
        self, top: Clauses, file: schema.WorldFile, definitions: Definitions, senses: Senses
    ) -> None:
        self._top, self._file, self._definitions, self._senses = top, file, definitions, senses
        vocabulary, phrases = top.scope.vocabulary, top.scope.phrases
        self._anyone = anyone = vocabulary.of_kinds(["character"])
        self._object = object_ = vocabulary.of_kinds(KINDS)
        self._comes_up = self._guarded(TOPIC, partial(comes_up, top.document, file, senses))
        self._in_use: set[object] = set()
        self._quips: dict[str, Quip] = {}
        self._lowered: dict[object, Expr] = {}
        self._add("quips", file.quips)
        self._add("clues", file.clues)
        on_topic = {"speaker": anyone, "listener": anyone, "topic": vocabulary.topics}
        for cue, types in {
            Cue.ANSWER: on_topic,
            Cue.TELL: on_topic,
            Cue.REPLY: {"speaker": anyone, "listener": anyone, "evidence": object_},
            Cue.FIND: {"source": object_, "finder": anyone},
        }.items():
            phrases.conditions[f"can_{cue.name.lower()}"] = called(
                self._guarded((cue, "can"), partial(self._can, cue)), types
            )
            phrases.effects[cue.name.lower()] = called(
                self._guarded(cue, partial(self._say_first, cue)), types
            )
        phrases.conditions |= {
            "withholds": called(
                self._guarded((Cue.ANSWER, "can"), partial(self._can, Cue.ANSWER, trusting=False)), on_topic
            ),
            "comes_up": called(self._comes_up, {"actor": anyone, "topic": vocabulary.topics}),
            "contradiction": called(
                self._contradiction, {"listener": anyone, "one": object_, "other": object_}
            ),
            "heard": self._heard,
        }

    def check(self, world: World) -> None:
        """Read every quip whole, even one that no action comes to, and see that gossip can't change."""
        document, scope = self._top.document, self._top.scope
        for quip in self._quips.values():
            with document.at(*quip.entry.path, key=True):
                for cue in Cue:
                    quip.ways(cue, quip.anyones, scope)
                quip.said(quip.anyones, 0, self.claims, scope)
                for read in quip.read_again():
                    if read.property in world.changeable or read.mind:
                        message = f"this is retold later, and by then `{read.property.name}` may have changed"
                        raise Mistake(message, "read only what the cast has settled, or leave out `retold`")
        with document.at("topics", key=True):
            topic = values.parameter("topic", world.vocabulary.topics)
            self._comes_up([scope.anyone("actor"), topic], scope)

    def _add(self, section: str, given: Mapping[str, schema.Testimony]) -> None:
        document, file = self._top.document, self._file
        if given and not all(each in file.conditions or each in file.effects for each in _HOOKS):
            fix = "add `include: conversation`, and remove none of " + ", ".join(
                f"`{each}`" for each in _HOOKS
            )
            document.report((section,), f"`{section}` need the conversation library", fix, key=True)
            return
        for name, each in given.items():
            with document.at(section, name, key=True):
                if (key := canonical(name).replace(" ", "_")) in self._quips:
                    raise Mistake(f"`{name}` is already a quip or a clue", "give this one its own name")
                self._quips[key] = Quip(self._top.within(section, name), each, self._hook)

    def _hook(self, name: str) -> Definition:
        if name not in self._definitions.named:
            raise Mistake(f"`{name}` has a problem", "mend it first", unknown=name)
        hook, needed = self._definitions.named[name], _HOOKS[name]
        if [each.sort for each in hook.types.values()] != list(needed.values()):
            message, document = f"quips use this as `{name}({', '.join(needed)})`", self._top.document
            document.report(
                (*hook.path, "with"), message, "leave out `with`, or keep to those types", key=True
            )
            document.lost_names.add(name)
            raise Mistake(message, "mend it first", unknown=name)
        return hook

    def _guarded(
        self, key: object, use: Callable[[Sequence[Value], Scope], T]
    ) -> Callable[[Sequence[Value], Scope], T]:
        def guarded(arguments: Sequence[Value], scope: Scope) -> T:
            with self._reading(key):
                return use(arguments, scope)

        return guarded

    @contextmanager
    def _reading(self, key: object) -> Iterator[None]:
        if key in self._in_use:
            raise Mistake(
                "this would read the entry that it stands in, without end", "write out what you mean"
            )
        self._in_use.add(key)
        try:
            yield
        finally:
            self._in_use.remove(key)

    def _can_converse(self, cue: Cue, exchange: Exchange, scope: Scope) -> Expr:
        """A claim keeps its speaker, so nobody speaks in disguise."""
        guise = FALSE if cue is Cue.FIND else self._senses.guise(exchange.speaker, scope.in_truth())
        return core.all_of(
            [
                core.negation(values.equal(exchange.speaker, exchange.listener)),
                core.compare("==", guise, FALSE),
            ]
        )

    @cached_property
    def claims(self) -> Claims:
        with self._reading(Claims):
            made = [(quip.sources.values, each) for quip in self._quips.values() for each in quip.claims()]
        return Claims(self._top.scope, made)

    def _can(self, cue: Cue, arguments: Sequence[Value], scope: Scope, *, trusting: bool = True) -> Value:
        exchange = _exchange(arguments)
        key = (cue, trusting, scope.loops, *(each[Sort.SYMBOL] for each in exchange))
        if key not in self._lowered:
            ways = (
                way
                for quip in self._quips.values()
                for way in quip.ways(cue, exchange, scope, trusting=trusting)
            )
            self._lowered[key] = core.all_of(
                [self._can_converse(cue, exchange, scope), core.any_of(when for when, _ in ways)]
            )
        return values.condition(self._lowered[key])

    def _say_first(self, cue: Cue, arguments: Sequence[Value], scope: Scope) -> Block:
        """Both sides hear what is said, so the actor assumes nothing. It can plan only its own words."""
        exchange = _exchange(arguments)
        if scope.reading is not Reading.REAL and (
            scope.reading is Reading.ASSUMED or exchange.speaker[Sort.SYMBOL].value != ACTOR
        ):
            return ()
        ways = [
            (when, quip, source)
            for quip in self._quips.values()
            for when, source in quip.ways(cue, exchange, scope)
        ]
        said = [
            (when, quip.said(exchange, source, self.claims, scope))
            for when, quip, source in ways
            if when != FALSE
        ]
        return core.provided(self._can_converse(cue, exchange, scope), core.first_of(said))

    def _contradiction(self, arguments: Sequence[Value], scope: Scope) -> Value:
        listener, one, other = arguments
        return values.condition(self.claims.contradiction(listener, one, other, scope))

    def _heard(self, call: ast.Call, scope: Scope) -> Value:
        match call:
            case ast.Call(args=[who, ast.Name(id=name) as named], keywords=[]):
                if name not in self._quips:
                    scope.fail(
                        named, f"there is no quip or clue called `{name}`", suggest(name, self._quips), name
                    )
                return values.condition(
                    self._quips[name].heard_by(argument(who, "listener", self._anyone, scope), scope)
                )
            case ast.Call(args=[who, source, claim], keywords=[]):
                listener, speaker = (
                    argument(who, "listener", self._anyone, scope),
                    argument(source, "source", self._object, scope),
                )
                return values.condition(self.claims.heard(listener, speaker, read_claim(claim, scope)))
        fix = "write it like `heard(actor, wet_boots)` or `heard(actor, ada, boris.was == hall)`"
        scope.fail(call, "`heard` takes a listener, and then a quip, or a source and a claim", fix)


def _exchange(arguments: Sequence[Value]) -> Exchange:
    """A clue's subject is its source."""
    return Exchange(*[*arguments, arguments[0]][:3])
