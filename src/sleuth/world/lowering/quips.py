"""One quip or clue: who says it, on what cue, whether it can be said now, and what saying it does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import schema, values, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_number
from sleuth.world.effects import believe
from sleuth.world.expressions import FALSE, TRUE, Block, Const, Expr, Read, Say
from sleuth.world.lowering.claims import Claim, Claims, read_claim
from sleuth.world.lowering.definitions import Definition, as_type
from sleuth.world.lowering.records import Record
from sleuth.world.lowering.topics import members
from sleuth.world.problems import Mistake
from sleuth.world.properties import Sort, Type
from sleuth.world.scope import Reading, Scope
from sleuth.world.syntax import parse_block
from sleuth.world.values import Value
from sleuth.world.vocabulary import KINDS, TOPIC


class Cue(Enum):
    ANSWER = auto()  # the speaker is asked about a topic
    TELL = auto()  # the speaker brings a topic up
    REPLY = auto()  # the speaker is confronted with a source that contradicts it
    FIND = auto()  # a thing, a place or a person is studied


class Exchange(NamedTuple):
    """`subject` is the topic, or what the speaker is confronted with."""

    speaker: Value
    listener: Value
    subject: Value


class Quip:
    """A clue is a quip whose speaker is what it is found on. `hook` finds a definition of the library's."""

    def __init__(self, entry: Clauses, given: schema.Testimony, hook: Callable[[str], Definition]) -> None:
        self.entry, self._given, self._hook = entry, given, hook
        self.is_clue, self.spreads = isinstance(given, schema.Clue), given.retold is not None
        # A clue has none of these three.
        spoken = given if isinstance(given, schema.Quip) else schema.Quip(text=[])
        self._trust, confronted, unasked = spoken.trust, spoken.confronted, spoken.unasked
        self._anyone = entry.scope.vocabulary.of_kinds(["character"])
        self.sources = self._listed(
            "by", given.by or ["character"], KINDS if self.is_clue else ("character",)
        )
        self._subjects, self._cues = self.sources, {Cue.FIND if self.is_clue else Cue.ANSWER}
        if confronted is not None:
            self._subjects, self._cues = self._listed("confronted", confronted, KINDS), {Cue.REPLY}
        elif given.about:
            self._subjects = self._listed("about", given.about, (*KINDS, TOPIC))
        if Cue.ANSWER in self._cues and (unasked or self.sources.values == (entry.scope.player,)):
            self._cues.add(Cue.TELL)
        self._raises = list(self._listed("raises", given.raises, (*KINDS, TOPIC)).values)
        self._raises += self._subjects.values if self.is_clue and given.about else ()
        # One that is about a whole kind can be said once of each. Any other is said once, whatever the cue.
        listed = confronted or given.about or []
        self._is_general = any(each in KINDS and each not in entry.scope.vocabulary.codes for each in listed)
        self._check_keys(confronted)
        keys = {"source": self.sources, "listener": self._anyone, "about": self._subjects}
        self._heard = Record(
            entry.scope, f"heard({entry.path[-1]}", dict(list(keys.items())[: 2 + self._is_general])
        )

    def heard_by(self, listener: Value, scope: Scope) -> Expr:
        """From any source, and about anything."""
        inner, source = scope.over(self.sources, "source")
        inner, subject = inner.over(self._subjects, "about")
        heard: Expr = self._flag(Exchange(inner.names["source"], listener, inner.names["about"]))
        heard = core.some(subject, self._subjects.values, heard) if self._is_general else heard
        return core.some(source, self.sources.values, heard)

    def claims(self, entry: Clauses | None = None) -> list[Claim]:
        entry, found = entry or self._during(self.anyones, self.entry.scope), []
        for number, text in enumerate(self._given.asserts):
            with entry.document.at(*entry.path, "asserts", number):
                nodes, source = parse_block(text)
                found += [read_claim(node, entry.scope_of(("asserts", number), source)) for node in nodes]
        return found

    @property
    def anyones(self) -> Exchange:
        """An exchange between any who might have it."""
        types = zip(Exchange._fields, (self.sources, self._anyone, self._subjects), strict=True)
        return Exchange(*(values.parameter(name, each) for name, each in types))

    def ways(
        self, cue: Cue, exchange: Exchange, scope: Scope, *, trusting: bool = True
    ) -> list[tuple[Expr, int]]:
        """When it can be said: first-hand, marked 0, and then second-hand from each source."""
        speaker, _, subject = exchange
        apt = TRUE if cue is Cue.FIND else values.among(subject[Sort.SYMBOL], self._subjects.values)
        own = core.all_of([values.among(speaker[Sort.SYMBOL], self.sources.values), apt])
        found: list[tuple[Expr, int]] = []
        if cue in self._cues and own != FALSE:
            entry = self._during(exchange, scope.in_truth())
            when, trusted = entry.condition("when", self._given.when), self._trusted(entry)
            fresh = core.Not(self._flag(exchange._replace(speaker=entry.scope.names["source"])))
            found.append(
                (core.all_of([own, fresh, when, trusted if trusting else core.negation(trusted)]), 0)
            )
        if self.spreads and trusting and cue in (Cue.ANSWER, Cue.TELL):
            gossips = self._hook("gossips").value(exchange[:2], scope.in_truth()).truth
            found += [
                (core.all_of([self._can_pass_on(exchange, source, apt), gossips]), source)
                for source in self.sources.values
            ]
        return found

    def _can_pass_on(self, exchange: Exchange, source: int, apt: Expr) -> Expr:
        origin = exchange._replace(speaker=values.symbol(source))
        known, news = self._flag(origin._replace(listener=exchange.speaker)), core.Not(self._flag(origin))
        on_topic = apt if self._given.about else values.equal(exchange.subject, origin.speaker)
        return core.all_of(
            [known, on_topic, news, core.negation(values.equal(exchange.listener, origin.speaker))]
        )

    def said(self, exchange: Exchange, second_hand: int, claims: Claims, scope: Scope) -> Block:
        teller, listener, subject = exchange
        origin = exchange._replace(speaker=values.symbol(second_hand)) if second_hand else exchange
        entry = self._during(origin, scope)
        made, block = self.claims(entry), core.assign(self._flag(origin), TRUE)
        if scope.reading is Reading.REAL:
            block = self._words(entry, teller, made, is_retold=bool(second_hand)) + block
        for claim in (each for each in made if each.property in claims.books):
            book, pair = claims.books[claim.property], [listener, origin.speaker]
            taken = book.noted(pair, claim) + self._weighed(claim, origin, teller, claims, scope)
            # Gossip may be stale, so it withdraws nothing.
            block += core.provided(core.negation(book.gainsays(pair, claim)) if second_hand else TRUE, taken)
        is_of_a_topic = second_hand or Cue.ANSWER in self._cues
        for topic in [*map(values.symbol, self._raises), *([subject] if is_of_a_topic else [])]:
            block += self._hook("bring_up").block([listener, topic], scope)
        return block + (() if second_hand else entry.block(("do",), self._given.do, scope.reading))

    def read_again(self) -> list[Read]:
        """All that is read anew when it is passed on."""
        if not self.spreads:
            return []
        entry = self._during(self.anyones, self.entry.scope)
        says = self._words(entry, entry.scope.anyone("teller"), self.claims(entry), is_retold=True)
        terms = (term for each in says if isinstance(each, Say) for term in each.terms)
        return [each for term in terms for each in walking.walk(term) if isinstance(each, Read)]

    def _words(self, entry: Clauses, teller: Value, made: list[Claim], *, is_retold: bool) -> Block:
        """The text for both sides, and the note for the listener."""
        given, names = self._given, entry.scope.names
        source, listener = (names[each][Sort.SYMBOL].value for each in ("source", "listener"))
        telling = entry.within()
        telling.scope = entry.scope.naming(speaker=teller)
        text = telling.say(("retold",), given.retold or []) if is_retold else entry.say(("text",), given.text)
        hearers = [listener] if self.is_clue and not is_retold else [listener, teller[Sort.SYMBOL].value]
        block: Block = tuple(replace(text, to=each, in_person=True) for each in hearers)
        if not (made or given.note or (self.is_clue and given.note is None)):
            return block
        note = entry.say(("note",), [given.note]) if given.note else entry.say(("text",), given.text)
        first = len(note.terms)
        assertions = tuple(
            core.Assertion(each.property, first + 2 * n + 1, first + 2 * n + 2, each.affirms)
            for n, each in enumerate(made)
        )
        terms = (
            *note.terms,
            source,
            *(term for each in made for term in (each.owner[Sort.SYMBOL].value, each.stated())),
        )
        return (
            *block,
            Say(note.text, terms, listener, core.Note(first, assertions, self.is_clue), in_person=True),
        )

    def _weighed(self, claim: Claim, origin: Exchange, teller: Value, claims: Claims, scope: Scope) -> Block:
        """A clue is believed. A claim is, if nothing contradicts it and the listener credits the teller."""
        source, listener, _ = origin
        who, told_by = listener[Sort.SYMBOL].value, teller[Sort.SYMBOL].value
        fact = Read(claim.property, claim.owner[Sort.SYMBOL].value)
        value, supposed = claim.stated(), scope.vocabulary.suppositions.get(claim.property)
        hoped: Block = ()
        if claim.affirms and supposed:
            hoped = (
                core.Assign(tuple(believe(told_by, Read(supposed, fact.owner, who), value, scope)), FALSE),
            )
        if scope.reading is Reading.PLANNED:
            return hoped
        if not claim.affirms:
            believed = replace(fact, mind=who)
            value = core.choose(core.Compare("==", believed, value), Const(claim.property.default), believed)
        is_found = self.is_clue and teller is source
        belief = (core.Assign(tuple(believe(who, fact, value, scope)), FALSE if is_found else told_by),)
        clashes, remarks = claims.against(
            listener,
            source,
            claim,
            scope,
            lambda other, inner: self._hook("contradicted").block([listener, source, other], inner),
        )
        if is_found:
            return core.provided(clashes, remarks) + belief
        credited = self._hook("credits").value([listener, teller], scope).truth
        return core.provided(clashes, remarks, core.provided(credited, belief)) + hoped

    def _trusted(self, entry: Clauses) -> Expr:
        with entry.document.at(*entry.path, "trust"):
            if self._trust:
                level = Value({Sort.NUMBER: check_number(*entry.parsed("trust", self._trust))})
                held = entry.scope.vocabulary.property_of("character", "trust")
                if held and level[Sort.NUMBER].bounds[0] > held.type.values[-1]:
                    raise Mistake(f"`trust` is {held.type.description}, so this is never met", "ask for less")
                pair = [entry.scope.names[each] for each in ("speaker", "listener")]
                return self._hook("confides").value([*pair, level], entry.scope).truth
        return TRUE

    def _flag(self, exchange: Exchange) -> Read:
        return self._heard.of(exchange if self._is_general else exchange[:2])

    def _during(self, exchange: Exchange, scope: Scope) -> Clauses:
        """The entry with the names that its text may use. One that can mean only one thing is a constant."""
        speaker, subject = (
            values.symbol(type_.values[0]) if len(type_.values) == 1 else as_type(value, type_)
            for value, type_ in [(exchange.speaker, self.sources), (exchange.subject, self._subjects)]
        )
        names = {"source": speaker, "listener": as_type(exchange.listener, self._anyone)}
        if not self.is_clue:
            names |= {"speaker": speaker, "evidence" if self._cues == {Cue.REPLY} else "topic": subject}
        return Clauses(self.entry.document, self.entry.path, replace(scope, names=names, named=None))

    def _listed(self, key: str, names: Sequence[str], kinds: tuple[str, ...]) -> Type:
        entry, found = self.entry, []
        for number, name in enumerate(names):
            with entry.document.at(*entry.path, key, number):
                found += members(name, kinds, entry.scope.vocabulary, entry.scope.player)
        return replace(self._anyone, values=tuple(sorted(set(found))), description=f"what `{key}` lists")

    def _check_keys(self, confronted: list[str] | None) -> None:
        given, entry = self._given, self.entry
        if entry.path in entry.document.spoilt_entries:
            return
        if not self.is_clue and (given.about is None) == (confronted is None):
            message, fix = (
                "a quip has either `about` or `confronted`",
                "give it a topic, or what it replies to",
            )
            entry.document.report(entry.path, message, fix, key=True)
        elif self.spreads and (confronted or not given.by or self._is_general):
            message = "only what named sources say about named topics can be `retold`"
            entry.document.report(
                (*entry.path, "retold"), message, "list ids under `by` and `about`", key=True
            )
