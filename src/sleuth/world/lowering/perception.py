"""Who sees and hears what, and how a deed affects them."""

from collections.abc import Sequence

from sleuth.world import expressions as core
from sleuth.world import schema, values, walking
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import read
from sleuth.world.expressions import ACTOR, FALSE, Block, Expr, Read
from sleuth.world.lowering.definitions import Definition, called
from sleuth.world.model import Perception
from sleuth.world.problems import Mistake
from sleuth.world.properties import Property, Sort
from sleuth.world.scope import Reading, Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import KINDS

WITNESS = "witness"

_SEES = ["spot == seer.at or spot == seer"]
_HEARS = ["seer.at == seen.at or adjacent(seer.at, seen.at) or adjacent(seen.at, seer.at)"]


class Senses:
    """Supplies the phrases of the senses. It can be asked nothing until every named condition is known."""

    def __init__(self, section: Clauses, given: schema.Perception) -> None:
        self._section, self._given, vocabulary = section, given, section.scope.vocabulary
        self._character, self._object = character, object_ = (
            vocabulary.of_kinds(["character"]),
            vocabulary.of_kinds(KINDS),
        )
        things = vocabulary.of_kinds(["thing"])
        self._in_view = Definition(
            section, "sees", given.sees or _SEES, {"seer": character, "seen": object_, "spot": object_}
        )
        self._hears = Definition(
            section, "hears", given.hears or _HEARS, {"seer": character, "seen": character}
        )
        self._guise = Definition(section, "guise", [given.guise or "none"], {"seen": character})
        section.scope.phrases.conditions |= {
            "sees": called(
                lambda pair, scope: values.condition(self.sees(*pair, scope=scope)),
                {"seer": character, "seen": object_},
            ),
            "guise": called(
                lambda who, scope: values.of_type(
                    worn := self.guise(who[0], scope), things, core.compare("!=", worn, FALSE)
                ),
                self._guise.types,
            ),
            "sees_guise": called(self._sees_guise, {"seer": character, "item": things}),
            "hears": called(
                lambda pair, scope: values.condition(self.hears(*pair, scope=scope)), self._hears.types
            ),
        }

    def perception(self) -> Perception:
        section, scope = self._section, self._section.scope
        seer, seen, spot = (
            scope.anyone("seer"),
            *(values.parameter(each, self._object) for each in ("seen", "spot")),
        )
        in_view: Expr | None = None
        guise: Expr = FALSE
        hears: Expr = FALSE
        with section.document.at(*section.path, "sees"):
            if self._given.sees or self._given.guise:
                in_view = self._in_view.value([seer, seen, spot], scope).truth
        with section.document.at(*section.path, "guise"):
            guise = self.guise(seen, scope)
        with section.document.at(*section.path, "hears"):
            hears = self.hears(seer, scope.anyone("seen"), scope=scope)
        for key, sense in {"sees": in_view or FALSE, "guise": guise}.items():
            if scope.vocabulary.clock in set(walking.properties_in(sense)):
                fix = "have a rule set a property, such as `world.night`, and read that"
                message = "nobody looks when the clock moves, so sight can't read `turn`"
                section.document.report((*section.path, key), message, fix)
        scope.extent.breadth = max(
            scope.extent.breadth, len(self._character.values) * len(self._object.values) * bool(in_view)
        )
        remarking = section.within()
        remarking.scope = scope.naming(seen=seen)
        texts = section.say(("unseen",), self._given.unseen), remarking.say(("remark",), self._given.remark)
        return Perception(in_view, guise, hears, *texts)

    def sees(self, seer: Value, seen: Value, *, scope: Scope) -> Expr:
        """In view, and neither in disguise nor held by someone who is."""
        spot, itself = self._spot(seen, scope), values.equal(seer, seen)
        hidden = [
            core.all_of([core.Compare("!=", guise, FALSE), core.negation(values.equal(seer, each))])
            for each in (seen, spot)
            if (guise := self.guise(each, scope)) != FALSE
        ]
        plain = core.all_of(
            [self._in_view.value([seer, seen, spot], scope).truth, *map(core.negation, hidden)]
        )
        return core.all_of(
            [self._read(scope.vocabulary.alive, seer, scope).truth, core.any_of([itself, plain])]
        )

    def hears(self, seer: Value, seen: Value, *, scope: Scope) -> Expr:
        alive = self._read(scope.vocabulary.alive, seer, scope).truth
        return core.all_of([alive, self._hears.value([seer, seen], scope).truth])

    def guise(self, seen: Value, scope: Scope) -> Expr:
        is_character = values.among(seen[Sort.SYMBOL], scope.vocabulary.characters)
        if not self._given.guise or is_character == FALSE:
            return FALSE
        worn = self._guise.value([seen], scope)
        if worn.facets.keys() - {Sort.SYMBOL} or not set(worn[Sort.SYMBOL].options) <= set(
            scope.vocabulary.things
        ):
            raise Mistake(
                f"a guise is a thing or `none`, and this is {scope.describe(worn)}", "give what is worn"
            )
        return core.choose(is_character, worn[Sort.SYMBOL].value, FALSE)

    def _sees_guise(self, arguments: Sequence[Value], scope: Scope) -> Value:
        """No mind holds who is behind a guise, so this is read in the true world."""
        (seer, item), (inner, name) = arguments, scope.in_truth().over(self._character, "figure")
        figure = inner.names["figure"]
        wears = core.same(self.guise(figure, inner), item[Sort.SYMBOL].value)
        in_view = self._in_view.value([seer, figure, self._spot(figure, inner)], inner).truth
        seen = core.all_of([wears, core.negation(values.equal(seer, figure)), in_view])
        return values.condition(core.some(name, self._character.values, seen))

    def on_onlookers(
        self, entry: Clauses, witnesses: list[str], earshot: list[str], reading: Reading
    ) -> Block:
        """One block for each who sees the actor, and the other for each who only hears it or sees a guise."""
        if not (witnesses or earshot):
            return ()
        entry = entry.within()
        entry.scope, name = entry.scope.over(self._character, WITNESS)
        scope, pair = entry.scope.read_as(reading), [entry.scope.names[each] for each in (WITNESS, "actor")]
        seeing, hearing = (
            entry.block((key,), each, reading)
            for key, each in (("witnesses", witnesses), ("earshot", earshot))
        )
        if not (seeing or hearing):
            return ()
        with entry.document.at(*entry.path, "witnesses" if witnesses else "earshot", key=True):
            unsure = core.provided(self.hears(*pair, scope=scope), hearing) if hearing else ()
            each = core.provided(self.sees(*pair, scope=scope), seeing, unsure)
            return (
                core.For(
                    name,
                    self._character.values,
                    core.provided(core.Not(core.Same(core.Param(name), ACTOR)), each),
                ),
            )
        return ()

    def _spot(self, seen: Value, scope: Scope) -> Value:
        """Where something is. A place is at itself."""
        vocabulary = scope.vocabulary
        whereabouts = values.whichever(
            self._read(each, seen, scope) for each in (vocabulary.at, vocabulary.thing_at)
        )
        return values.choose(values.among(seen[Sort.SYMBOL], vocabulary.places), seen, whereabouts)

    def _read(self, held: Property, owner: Value, scope: Scope) -> Value:
        exists = values.among(owner[Sort.SYMBOL], held.owners)
        return Value() if exists == FALSE else read(Read(held, owner[Sort.SYMBOL].value), exists, scope)
