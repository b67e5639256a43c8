"""Who is moved by an event: those who perceive it, then and there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import read
from sleuth.world.expressions import FALSE, TRUE, Block, Expr, Read
from sleuth.world.lowering.feelings import Feelings, Stirring, required
from sleuth.world.lowering.perception import Senses
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Property, Sort
from sleuth.world.references import target_among
from sleuth.world.scope import Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import canonical

SIDES = ("actor", "target", "friends", "witnesses", "earshot")

# By side, or by a character's number.
Sides = Mapping[str | int, Stirring]


class Parties(NamedTuple):
    """The `subject` is who or what must be perceived. With none, everyone perceives the event."""

    subject: Value | None
    target: Value | None


def parties_of(objects: Sequence[str], scope: Scope) -> Parties:
    """As for texts: the first of an event's objects, and the next that can be a character."""
    target = target_among(objects[1:], scope)
    return Parties(scope.names[objects[0]] if objects else None, scope.names[target] if target else None)


class Stirs:
    def __init__(
        self, scope: Scope, given: schema.Perception, feelings: Feelings | None, senses: Senses
    ) -> None:
        self.feelings, self._senses, self._may_be_unseen = feelings, senses, bool(given.sees or given.guise)
        self._anyone = scope.vocabulary.of_kinds(["character"])

    def of(
        self, entry: Clauses, given: Mapping[str, schema.Amounts], parties: Parties, scope: Scope
    ) -> Block:
        return self.moving(self.sides(entry, given, parties), parties, scope)

    def moving(self, sides: Sides, parties: Parties, scope: Scope) -> Block:
        """Everyone who perceives the event is moved, as they stand before it."""
        if not sides:
            return ()
        feelings, subject = required(self.feelings), parties.subject
        block = feelings.stirred(subject, sides["actor"], scope) if subject and "actor" in sides else ()
        taken: list[Value] = []
        for who, stirring in _concerned(sides, parties):
            # Someone named by its id is moved so even by its own deed, unless the actor has a side.
            doer = [subject] if subject and ("actor" in sides or who is parties.target) else []
            known = feelings.stirred(who, stirring, scope, self._doer(subject), remembered=True)
            # What is done by someone unrecognised is felt, but held against nobody.
            unknown = core.provided(self._beside(who, subject, scope), feelings.stirred(who, stirring, scope))
            block += core.provided(
                _none_of(who, doer + taken), core.provided(self.sees(who, subject, scope), known, unknown)
            )
            taken.append(who)
        if sides.keys() & {"friends", "witnesses", "earshot"}:
            inner, name = scope.over(self._anyone, "onlooker")
            who = inner.names["onlooker"]
            hears = self._senses.hears(who, subject, scope=inner) if subject and "earshot" in sides else FALSE
            hearing = core.provided(hears, feelings.stirred(who, sides.get("earshot", {}), inner))
            each = core.provided(
                self.sees(who, subject, inner), self._onlooking(who, sides, parties, inner), hearing
            )
            apart = _none_of(who, [*filter(None, [subject]), *taken])
            block += (core.For(name, self._anyone.values, core.provided(apart, each)),)
        return block

    def overheard(self, words: core.Say, speaker: Value, listener: Value, scope: Scope) -> Block:
        """One's words to another reach the listener and all who see the speaker, whoever brought them on."""
        inner, name = scope.over(self._anyone, "hearer")
        who = inner.names["hearer"]
        is_addressed = core.all_of([values.equal(who, listener), self._beside(who, speaker, inner)])
        hears = core.any_of([self.sees(who, speaker, inner), is_addressed])
        return (
            core.For(name, self._anyone.values, core.provided(hears, (replace(words, to=core.Param(name)),))),
        )

    def second_hand(self, listener: Value, sides: Sides, parties: Parties, scope: Scope) -> Block:
        """Someone who is told of an event is moved as if it had been there."""
        moved = self._onlooking(listener, sides, parties, scope)
        for who, stirring in reversed(_concerned(sides, parties)):
            own = required(self.feelings).stirred(listener, stirring, scope, parties.subject, remembered=True)
            moved = core.provided(values.equal(listener, who), own, moved)
        return moved

    def sides(self, entry: Clauses, given: Mapping[str, schema.Amounts], parties: Parties) -> Sides:
        found: dict[str | int, Stirring] = {}
        vocabulary = entry.scope.vocabulary
        needs = dict.fromkeys(("actor", "earshot"), parties.subject) | dict.fromkeys(
            ("target", "friends"), parties.target
        )
        for name, amounts in given.items():
            with entry.document.at(*entry.path, "stirs", name, key=True):
                feelings = required(self.feelings)
                who = entry.scope.player if name == "player" else vocabulary.codes.get(canonical(name), 0)
                if name not in SIDES and who not in vocabulary.characters:
                    known = [*SIDES, *(vocabulary.ids[each] for each in vocabulary.characters)]
                    raise Mistake(
                        f"`{name}` is neither a side of the event nor a character",
                        suggest(name, known),
                        unknown=name,
                    )
                if name in needs and needs[name] is None:
                    raise Mistake(
                        f"no parameter is a character, so this has no `{name}`", "add one under `with`"
                    )
                if name == "friends" and not feelings.regard:
                    raise Mistake(
                        "without relationships nobody has friends",
                        "add `relationships:` to the top of the file",
                    )
                found[name if name in SIDES else who] = feelings.stirring(entry, ("stirs", name), amounts)
        return found

    def sees(self, who: Value, subject: Value | None, scope: Scope) -> Expr:
        return is_alive(who, scope) if subject is None else self._senses.sees(who, subject, scope=scope)

    def _onlooking(self, who: Value, sides: Sides, parties: Parties, scope: Scope) -> Block:
        feelings, by = required(self.feelings), self._doer(parties.subject)
        moved = feelings.stirred(who, sides.get("witnesses", {}), scope, by)
        if "friends" not in sides or not (feelings.regard and parties.target):
            return moved
        liking = _held(feelings.regard, who, scope, parties.target[Sort.SYMBOL].value)[Sort.NUMBER].value
        as_a_friend = feelings.stirred(who, sides["friends"], scope, by, remembered=True)
        return core.provided(core.Compare(">", liking, FALSE), as_a_friend, moved)

    def _doer(self, subject: Value | None) -> Value | None:
        return subject if subject and {*subject[Sort.SYMBOL].options} & {*self._anyone.values} else None

    def _beside(self, who: Value, subject: Value | None, scope: Scope) -> Expr:
        """Alive in the same place, where that might not be enough to see."""
        if not (subject and self._may_be_unseen):
            return FALSE
        places = (_held(scope.vocabulary.at, each, scope) for each in (who, subject))
        return core.all_of([is_alive(who, scope), values.equal(*places)])


def joined(action: Sides, outcome: Sides) -> tuple[Sides, Sides]:
    """A side that an action and its outcome both have is moved once, by their sum."""
    summed = {
        side: {
            it: each.get(it, 0) + outcome.get(side, {}).get(it, 0) for it in {**each, **outcome.get(side, {})}
        }
        for side, each in action.items()
    }
    return summed, {side: each for side, each in outcome.items() if side not in action}


def is_alive(who: Value, scope: Scope) -> Expr:
    return _held(scope.vocabulary.alive, who, scope).truth


def _held(held: Property, who: Value, scope: Scope, key: Expr = FALSE) -> Value:
    return read(Read(held, who[Sort.SYMBOL].value, key), TRUE, scope)


def _concerned(sides: Sides, parties: Parties) -> list[tuple[Value, Stirring]]:
    """Those who take it personally: anyone named, and then the target."""
    named = [(values.symbol(who), each) for who, each in sides.items() if isinstance(who, int)]
    return named + ([(parties.target, sides["target"])] if parties.target and "target" in sides else [])


def _none_of(who: Value, others: Sequence[Value]) -> Expr:
    return core.negation(core.any_of(values.equal(who, each) for each in others))
