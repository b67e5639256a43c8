"""Small, valid worlds drawn from a typed grammar of the core language.

Every term carries the set of values that it can take, so a comparison or an assignment is only written
where some value fits. Values appear as they are spelt in a world: `"true"`, `"none"`, `"ada"`, `-1`.
"""

import ast
import random
from itertools import count, product
from typing import NamedTuple

from hypothesis import strategies as st

BOOL = frozenset({"false", "true"})
NONE = frozenset({"none"})
ROLES = ["lead", "rogue", "helper"]
RANGES = ["0..1", "0..2", "0..2", "-1..1", "-2..1", "1..3", "-3..-1"]
WORD_LISTS = [["red", "green"], ["green", "blue", "red"], ["blue", "grey"]]
KINDS = ["place", "character", "thing"]
UNIONS = ["place|thing", "thing|character", "character|place"]
# One name has several types, so that an inherited value does not always fit.
PARAMETERS = {
    "spot": ["place", "place", "place|thing"],
    "other": ["character", "character", "thing|character"],
    "item": ["thing"],
    "level": ["0..1", "-1..1", "1..2"],
    "flag": ["bool"],
    "hue": WORD_LISTS,
}


class Term(NamedTuple):
    text: str
    values: frozenset


class Property(NamedTuple):
    kind: str
    name: str
    values: frozenset
    known: str
    default: str | int = "none"
    per: str | None = None


class Scope(NamedTuple):
    names: dict
    any_mind: bool = True  # False where only `actor.believes` may be read.

    def plus(self, name, values):
        return self._replace(names={**self.names, name: frozenset(values)})

    def without(self, name):
        return self._replace(names={other: values for other, values in self.names.items() if other != name})


def numbers(values):
    return {value for value in values if isinstance(value, int)}


def plain(value):
    return value == "true" if value in BOOL else value


def tidy(text):
    """Drop needless brackets, so that a failing example can be read."""
    return ast.unparse(ast.parse(text))


def indented(lines):
    return [f"  {line}" for line in lines]


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.objects = {
            "place": ["attic", "barn", "court"][: self.pick([2, 3, 3])],
            "character": ["pia", "quinn", "rosa"][: self.pick([2, 3, 3])],
            "thing": ["urn", "vase"][: self.pick([1, 2])],
        }
        self.everything = frozenset(x for ids in self.objects.values() for x in ids)
        self.player = self.pick(["pia", "pia", "quinn"])
        self.turns = None if self.chance(0.1) else self.pick([3, 4, 4, 4, 5])
        self.built_in = {
            "go": Property("character", "at", self.members("place") | NONE, "sight"),
            "life": Property("character", "alive", BOOL, "sight", "true"),
            "role": Property("character", "role", frozenset(ROLES) | NONE, "secret"),
            "take": Property("thing", "at", self.everything | NONE, "sight"),
        }  # By the form of action that changes each.
        self.declared = []
        self.corpse = "rosa" if "rosa" in self.everything and self.chance(0.2) else None
        self.actions = {}
        self.deeds = []  # (action, property, value): what goals, constraints and endings should be about.
        self.loop_names = (f"x{n}" for n in count())

    @property
    def properties(self):
        return [*self.built_in.values(), *self.declared]

    # Dice

    def chance(self, p):
        return self.random.random() < p

    def pick(self, options):
        # The order of a set of strings changes from run to run.
        return self.random.choice(options if isinstance(options, list) else sorted(options, key=str))

    def weighted(self, **weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def some(self, options, low, high):
        return self.random.sample(options, min(len(options), self.random.randint(low, high)))

    def slip_in(self, items, item):
        items.insert(self.random.randint(0, len(items)), item)

    def one_or_list(self, items):
        return items[0] if len(items) == 1 and self.chance(0.7) else items

    # Types

    def members(self, type_):
        if isinstance(type_, list):
            return frozenset(type_)
        if type_ == "bool":
            return BOOL
        if ".." in type_:
            low, high = type_.split("..")
            return frozenset(range(int(low), int(high) + 1))
        return frozenset(x for kind in type_.split("|") for x in self.objects[kind])

    def default(self, type_):
        if isinstance(type_, list):
            return type_[0]
        if ".." in type_:
            return min(self.members(type_), key=abs)
        return "false" if type_ == "bool" else "none"

    def owners(self, prop):
        return frozenset({"world"}) if prop.kind == "world" else self.members(prop.kind)

    def type(self, sort=None):
        sort = sort or self.weighted(bool=3, range=2, words=2, kind=2, union=1)
        options = {"bool": ["bool"], "range": RANGES, "words": WORD_LISTS, "kind": KINDS, "union": UNIONS}
        type_ = self.pick(options[sort])
        return list(type_) if sort == "words" else type_

    def parameters(self, n):
        types = {name: self.pick(PARAMETERS[name]) for name in self.some(list(PARAMETERS), n, n)}
        return {name: list(type_) if isinstance(type_, list) else type_ for name, type_ in types.items()}

    def scope(self, parameters, actor=False, any_mind=True):
        names = {name: self.members(type_) for name, type_ in parameters.items()}
        return Scope(names | ({"actor": self.members("character")} if actor else {}), any_mind)

    # Terms

    def literal(self, wanted):
        value = self.pick(wanted - NONE)
        return Term("player" if value == self.player and self.chance(0.5) else str(value), frozenset({value}))

    def atom(self, scope, wanted):
        fitting = [Term(name, values) for name, values in scope.names.items() if values & wanted]
        return self.pick(fitting) if fitting and self.chance(0.75) else self.literal(wanted)

    def term(self, scope, wanted, depth):
        """A term that can take one of the wanted values other than none."""
        wanted = wanted - NONE
        for _ in range(4 if depth > 0 else 0):
            form = self.weighted(atom=5, read=5, belief=1, choice=1, computed=2)
            readable = [prop for prop in self.properties if prop.values & wanted]
            if form == "read" and readable:
                term = self.access(scope, self.pick(readable), depth - 1)
            elif form == "belief" and readable:
                term = self.belief(scope, self.access(scope, self.pick(readable), depth - 1))
            elif form == "choice":
                a, b = self.term(scope, wanted, depth - 1), self.term(scope, wanted, depth - 1)
                term = Term(f"({a.text} if {self.condition(scope, 0)} else {b.text})", a.values | b.values)
            elif form == "computed" and numbers(wanted):
                term = self.number(scope, depth)
            elif form == "computed" and wanted & BOOL:
                term = Term(self.condition(scope, depth - 1), BOOL)
            else:
                break
            if term.values & wanted:
                return term
        return self.atom(scope, wanted)

    def access(self, scope, prop, depth, owner=None):
        if prop.kind == "world":
            owner = Term("world", self.owners(prop))
        owner = owner or self.term(scope, self.owners(prop), depth)
        namesakes = [p for p in self.properties if p.name == prop.name and self.owners(p) & owner.values]
        values = frozenset().union(*(p.values for p in namesakes))
        if owner.values.difference(*map(self.owners, namesakes)):
            values |= NONE
        if not prop.per:
            return Term(f"{owner.text}.{prop.name}", values)
        key = self.term(scope, self.members(prop.per), depth)
        return Term(f"{owner.text}.{prop.name}[{key.text}]", values)

    def believer(self, scope):
        if not scope.any_mind:
            return "actor"
        return self.term(scope, self.members("character"), int(self.chance(0.3))).text

    def belief(self, scope, inner):
        return Term(f"{self.believer(scope)}.believes[{inner.text}]", inner.values)

    def read(self, scope, sort, depth):
        """A property that holds nothing but values of one sort, or none."""
        while True:
            prop = self.pick([prop for prop in self.properties if prop.values <= sort])
            term = self.access(scope, prop, depth)
            if term.values <= sort | NONE:
                return term

    def number(self, scope, depth):
        form = self.weighted(read=5, name=2, turn=1, count=1, sum=3 * (depth > 0), minus=0.5 * (depth > 0))
        names = [Term(name, values) for name, values in scope.names.items() if numbers(values)]
        if form == "name" and names:
            return self.pick(names)
        if form == "turn" and self.turns:
            return Term("turn", frozenset(range(1, self.turns + 1)))
        if form == "count":
            kind = self.pick(KINDS)
            return Term(self.quantified("count", kind, scope), frozenset(range(len(self.objects[kind]) + 1)))
        if form == "minus":
            a = self.number(scope, 0)
            return Term(f"(-{a.text})", frozenset(-n for n in numbers(a.values)))
        if form == "sum":
            a = self.number(scope, depth - 1)
            b = self.number(scope, 0) if self.chance(0.5) else self.literal({-1, 1, 2})
            op = self.pick(["+", "-", "*"])
            pairs = product(numbers(a.values), numbers(b.values))
            values = frozenset({"+": x + y, "-": x - y, "*": x * y}[op] for x, y in pairs)
            return Term(f"({a.text} {op} {b.text})", values)
        return self.read(scope, frozenset(range(-3, 4)), depth)

    # Conditions

    def condition(self, scope, depth):
        deep = depth > 0
        form = self.weighted(
            flag=3, equal=4, order=3, member=1.5, adjacent=0.5, near=2 * ("actor" in scope.names),
            junction=2.5 * deep, negation=0.7 * deep, quantified=1.5 * deep, belief=1.5 * deep,
        )  # fmt: skip
        if form == "flag":
            flags = [name for name, values in scope.names.items() if values == BOOL]
            flag = self.pick(flags) if flags and self.chance(0.5) else self.read(scope, BOOL, depth).text
            return flag if self.chance(0.5) else f"(not {flag})"
        if form in ("equal", "member"):
            return self.comparison(scope, depth, form)
        if form == "order":
            left = self.number(scope, depth)
            right = self.number(scope, 0) if self.chance(0.3) else self.literal(left.values)
            low = f"{min(numbers(left.values))} < " if self.chance(0.1) else ""
            return f"({low}{left.text} {self.pick(['<', '<=', '>', '>='])} {right.text})"
        if form == "adjacent":
            a, b = (self.term(scope, self.members("place"), 1).text for _ in range(2))
            return f"adjacent({a}, {b})"
        if form == "near":
            return self.near(scope, self.atom(scope, self.members("character|thing")))
        if form == "junction":
            op = self.pick(["and", "or", "or"])
            return f"({self.condition(scope, depth - 1)} {op} {self.condition(scope, depth - 1)})"
        if form == "negation":
            return f"(not {self.condition(scope, depth - 1)})"
        if form == "quantified":
            return self.quantified(self.pick(["any", "all"]), self.pick(KINDS), scope)
        return self.belief(scope, Term(self.condition(scope, depth - 1), BOOL)).text

    def comparison(self, scope, depth, form):
        names = [Term(name, values) for name, values in scope.names.items()]
        if names and self.chance(0.3):
            left = self.pick(names)
        else:
            left = self.access(scope, self.pick(self.properties), depth)

        def other():
            if "none" in left.values and self.chance(0.2):
                return "none"
            text = self.term(scope, left.values, 1).text
            return self.literal(left.values).text if text == left.text else text

        if form == "member":
            return f"({left.text} {self.pick(['in', 'not in'])} [{other()}, {other()}])"
        sides = self.random.sample([left.text, other()], 2)
        return f"({sides[0]} {self.pick(['==', '!='])} {sides[1]})"

    def near(self, scope, x):
        """The commonest shape in real worlds: something is here, and looks a certain way."""
        visible = [p for p in self.properties if p.known == "sight" and p.name != "at"]
        visible = [p for p in visible if self.owners(p) & x.values]
        if not visible:
            return f"({x.text}.at == actor.at)"
        return f"({x.text}.at == actor.at and {self.test(self.access(scope, self.pick(visible), 0, x))})"

    def test(self, term, value=None):
        """A condition on one term: that it has the value, if one is given."""
        op = "==" if value is not None else self.pick(["==", "!=", "!="])
        value = self.pick(term.values - NONE) if value is None else value
        if term.text.endswith(".alive") and op == "!=":
            return term.text
        if term.values <= BOOL | NONE and self.chance(0.85):
            return term.text if value == "true" else f"(not {term.text})"
        return f"({term.text} {op} {value})"

    def quantified(self, quantifier, kind, scope):
        x = Term(next(self.loop_names), self.members(kind))
        inner = scope.plus(*x)
        guard = f" if {self.condition(inner, 0)}" if self.chance(0.4) else ""
        return f"{quantifier}({self.about(inner, x)} for {x.text} in {kind}{guard})"

    def about(self, scope, x):
        properties = [prop for prop in self.properties if self.owners(prop) & x.values]
        if not properties:
            return f"adjacent({x.text}, {self.term(scope, x.values, 1).text})"
        if "actor" in scope.names and x.values - self.members("place") and self.chance(0.4):
            return self.near(scope, x)
        return self.test(self.access(scope, self.pick(properties), 0, x))

    def when(self, parts):
        parts = [tidy(part) for part in parts]
        if len(parts) > 1 and self.chance(0.3):
            parts[:2] = [tidy(f"({parts[0]}) and ({parts[1]})")]
        return self.one_or_list(parts)

    # Effects

    def assignment(self, scope, believer=None):
        # Deaths and teleports are kept rare, since they tend to stop everything else.
        prop = self.pick(self.properties if believer or self.chance(0.25) else self.declared)
        target = self.access(scope, prop, int(self.chance(0.4)))
        left = f"{believer}.believes[{target.text}]" if believer else target.text
        if numbers(prop.values) and self.chance(0.6):
            amount = self.number(scope, 0).text if self.chance(0.25) else self.pick([1, 1, 2])
            return tidy(f"{left} {self.pick(['+=', '+=', '-='])} {amount}")
        if believer and self.chance(0.3):
            return tidy(f"{left} = {target.text}")
        if "none" in prop.values and self.chance(0.12):
            return tidy(f"{left} = none")
        return tidy(f"{left} = {self.term(scope, target.values, self.pick([1, 1, 2])).text}")

    def block(self, scope, depth=1):
        return [line for _ in range(self.pick([1, 1, 2])) for line in self.statement(scope, depth)]

    def statement(self, scope, depth):
        form = self.weighted(assign=5, believe=2, branch=2 * (depth > 0), loop=1 * (depth > 0))
        if form == "branch":
            lines = []
            for word in ["if", *self.pick([[], ["else"], ["elif"], ["elif", "else"]])]:
                head = word if word == "else" else f"{word} {tidy(self.condition(scope, 1))}"
                lines += [f"{head}:", *indented(self.block(scope, depth - 1))]
            return lines
        if form == "loop":
            kind = self.pick(KINDS)
            x = Term(next(self.loop_names), self.members(kind))
            inner = scope.plus(*x)
            body = self.block(inner, depth - 1)
            if self.chance(0.5):
                body = [f"if {tidy(self.about(inner, x))}:", *indented(body)]
            return [f"for {x.text} in {kind}:", *indented(body)]
        return [self.assignment(scope, self.believer(scope) if form == "believe" else None)]

    def prose(self, scope):
        mentions = " and ".join(f"${name}" for name in self.some(list(scope.names), 1, 2))
        ending = self.pick(["stirs.", "makes a noise.", "is worth $$5."])
        return f"{mentions or 'Something'} {ending}"

    # The sections of a world

    def declarations(self):
        section = {}
        sorts = {"lit": "bool", "mood": "range", "mark": None, "bond": None, "tag": None}
        for name in list(sorts)[: self.pick([3, 4, 5])]:
            type_ = self.type(sorts[name])
            per = self.pick(KINDS) if self.chance(0.2) else None
            kinds = (
                self.some(KINDS, 2, 2) if self.chance(0.3) else [self.pick([*KINDS, "character", "world"])]
            )
            for kind in kinds:
                spec = {"type": list(type_) if isinstance(type_, list) else type_}
                values = self.members(type_)
                known = self.weighted(sight=5 * (kind != "world"), secret=3, always=1.5)
                if name == "mark":  # Attempts seldom fail in a world without secrets.
                    known = "secret"
                if known != ("always" if kind == "world" else "sight") or self.chance(0.3):
                    spec["known"] = known
                default = self.default(type_)
                if self.chance(0.25):
                    default = self.pick(values)
                    spec["default"] = plain(default)
                if per:
                    spec["per"] = per
                section.setdefault(kind, {})[name] = spec
                values |= NONE if values <= self.everything else frozenset()
                self.declared.append(Property(kind, name, values, known, default, per))
                if self.chance(0.4):
                    type_ = self.type()
        return section

    def starting_values(self, kind):
        values = {}
        for prop in self.declared:
            if prop.kind == kind and self.chance(0.55 if prop.known == "secret" else 0.3):
                value = plain(self.pick(self.news(prop)))
                values[prop.name] = {self.pick(self.objects[prop.per]): value} if prop.per else value
        return values

    def places(self):
        ids = self.objects["place"]
        places = {}
        for i, place in enumerate(ids):
            exits = {"east": ids[(i + 1) % len(ids)]} if i + 1 < len(ids) or self.chance(0.9) else {}
            if len(ids) > 2 and self.chance(0.6):
                exits["west"] = ids[i - 1]
            places[place] = ({"exits": exits} if exits else {}) | self.starting_values("place")
        return places

    def things(self):
        things = {}
        for thing in self.objects["thing"]:
            holders = self.objects["place"] * 3 + self.objects["character"] + list(things) * 3
            at = {"at": self.pick(holders)} if self.chance(0.95) else {}
            things[thing] = at | self.starting_values("thing")
        return things

    def characters(self, things):
        characters = {}
        for c in self.objects["character"]:
            role = "lead" if c == self.player else self.pick(ROLES[1:])
            characters[c] = {"at": self.pick(self.objects["place"]), **self.starting_values("character")}
            if self.chance(0.96):
                characters[c]["role"] = role
            if c == self.corpse:
                characters[c]["alive"] = False
        for entry in characters.values():
            beliefs = []
            for x, other in (characters | things).items():
                if self.chance(0.85):
                    right = "at" in other and self.chance(0.6)
                    beliefs.append(f"{x}.at = {other['at'] if right else self.pick(self.objects['place'])}")
            for prop in self.some(self.properties, 0, 2):
                target = self.access(Scope({}), prop, 0)
                beliefs.append(f"{target.text} = {self.pick(prop.values - NONE)}")
            if beliefs:
                entry["believes"] = self.one_or_list(beliefs)
        return characters

    def cast(self):
        parameters = self.parameters(self.pick([1, 1, 2]))
        scope = self.scope(parameters)
        # Each condition admits one chosen value of its parameter, so there is always a case.
        when = []
        for name, values in scope.names.items():
            if len(parameters) > 1 or self.chance(0.5):
                escape = f" or {self.condition(scope, 0)}" if self.chance(0.6) else ""
                when.append(f"{name} == {self.pick(values)}{escape}")
        do = self.block(scope)
        if parameters.get("other") == "character" and self.chance(0.6):
            do.append("other.role = rogue")
        return {"with": parameters, **({"when": self.when(when)} if when else {}), "do": "\n".join(do)}

    def news(self, prop):
        """The values that nobody presumes at the start."""
        return prop.values - {"none", prop.default} or prop.values - NONE

    def snag(self, scope):
        """A condition that the defaults satisfy and the truth may not, so that attempts fail."""
        hidden = [prop for prop in self.properties if prop.known != "always" and prop.name != "alive"]
        prop = self.pick(hidden + [p for p in hidden if p.known == "secret" and p.name != "role"] * 6)
        term = self.access(scope.without("actor"), prop, 0)
        if prop.default == "none":
            value = self.pick(self.news(prop))
            unset = prop.name != "at" and self.chance(0.5)
            return f"{term.text} == none" if unset else f"{term.text} != {value}"
        return self.test(term, prop.default)

    def purpose(self, name, form):
        """The parameters, conditions and effect that give an action a point. The grammar adds the rest."""
        if form == "go":
            return {"spot": "place"}, ["adjacent(actor.at, spot)"], "actor.at = spot"
        if form == "take":
            self.deeds.append((name, self.built_in[form], "actor"))
            where = self.pick(["item.at == actor.at", "actor.at in [item.at, item.at.at]"])
            return {"item": "thing"}, [where], "item.at = actor"
        if form == "put":
            type_ = self.pick(["place|thing", "thing|character", "character|place"])
            when = ["item.at == actor", "spot != actor" if "character" in type_ else "spot != item"]
            when.append("actor.at in [spot, spot.at]" if "place" in type_ else "spot.at == actor.at")
            return {"item": "thing", "spot": type_}, when, "item.at = spot"
        if form == "free":
            return self.parameters(self.pick([0, 1, 1])), [], None
        prop = self.built_in.get(form) or self.pick(self.declared)
        revival = form == "life" and self.corpse and self.chance(0.8)
        value = "true" if revival else self.pick(self.news(prop))
        self.deeds.append((name, prop, value))
        parameters, when, owner = {}, [f"actor.at == {self.pick(self.objects['place'])}"], None
        if prop.kind == "place":
            owner, when = Term("actor.at", self.owners(prop) | NONE), []
        elif prop.kind != "world":
            owner = Term("other" if prop.kind == "character" else "item", self.owners(prop))
            parameters, when = {owner.text: prop.kind}, [f"{owner.text}.at == actor.at"]
        if form in self.built_in and self.chance(0.85):
            when.append("other != actor" if self.chance(0.5) else "other not in [actor, player]")
        target = self.access(self.scope(parameters, actor=True), prop, 0, owner)
        if self.chance(0.75):
            when.append(f"not {self.test(target, value)}")
        if numbers(prop.values) and self.chance(0.5):
            return parameters, when, f"{target.text} {'-=' if value == min(prop.values) else '+='} 1"
        return parameters, when, f"{target.text} = {value}"

    def action(self, name, form, by):
        parameters, when, effect = self.purpose(name, form)
        scope = self.scope(parameters, actor=True)
        if self.chance({"go": 0.06, "free": 0.5}.get(form, 0.2)):
            self.slip_in(when, self.condition(scope._replace(any_mind=by == "director"), 1))
        if by != "director" and self.chance(0.25 if form == "go" else 0.55):
            self.slip_in(when, self.snag(scope))
        do = [effect] if effect else []
        if not effect or self.chance(0.45 if form == "go" else 0.4):
            do = [*do, *self.block(scope)] if self.chance(0.6) else [*self.block(scope), *do]
        action = {"by": by, "with": parameters, "when": when and self.when(when), "do": "\n".join(do)}
        if self.chance(0.1 if form == "go" else 0.3):
            action["outcomes"] = [self.outcome(scope, self.block(scope)) for _ in range(2)]
            if self.chance(0.5):
                action["outcomes"][0] = self.outcome(scope, [action.pop("do")])
        if by != "director":
            if self.chance(0.05 if form == "go" else 0.2):
                action["hopes"] = effect if effect and self.chance(0.6) else "\n".join(self.block(scope))
            if self.chance(0.25):
                action["cost"] = self.pick([1, 2, 2, 3])
            if self.chance(0.3):
                action["command"] = " ".join([name, *(f"${parameter}" for parameter in parameters)])
        if self.chance(0.6):
            action["text"] = self.prose(scope)
        self.actions[name] = {key: value for key, value in action.items() if value}

    def outcome(self, scope, do):
        outcome = {"do": "\n".join(do)}
        if self.chance(0.6):
            outcome["weight"] = self.pick([1, 2, 3])
        if self.chance(0.5):
            outcome["text"] = self.prose(scope)
        return outcome

    def write_actions(self):
        plans = [("walk", "go", None), ("work", "change", self.pick([None, ROLES[1:]]))]
        for name in ["poke", "tug", "hum"][: self.pick([2, 2, 3])]:
            form = self.weighted(change=2, take=3, life=5 if self.corpse else 2, role=1, free=3)
            by = self.pick([None, None, None, "lead", "rogue", ["rogue", "helper"], ["helper", "lead"]])
            plans.append((name, form, by))
            if form == "take" and self.chance(0.4):
                plans.append((f"un{name}", "put", by))
        if self.chance(0.7):
            plans.append(("flinch", self.weighted(free=4, go=1, life=1, change=1), "director"))
        self.random.shuffle(plans)  # File order breaks ties.
        for plan in plans:
            self.action(*plan)
        if self.chance(0.85):
            self.actions["rest"] = {"by": "lead"}

    def open_to(self, role):
        def allows(by):
            return by is None or by == role or (isinstance(by, list) and role in by)

        return [name for name, action in self.actions.items() if allows(action.get("by"))]

    def achievement(self, scope, actions):
        """A condition that one of these actions can bring about."""
        deeds = [deed for deed in self.deeds if deed[0] in actions]
        if not deeds or self.chance(0.25):
            who = "actor" if "actor" in scope.names else self.pick(self.objects["character"])
            return f"{who}.at == {self.term(scope, self.members('place'), int(self.chance(0.4))).text}"
        _, prop, value = self.pick(deeds)
        if value == "actor" and value not in scope.names:
            value = self.pick(self.objects["character"])
        others = scope.without("actor")
        return self.test(self.access(others if prop.name == "alive" else scope, prop, 0), value)

    def want(self, role, form):
        actions = self.open_to(role)
        parameters = self.parameters(self.pick([0, 1]))
        if form == "act":
            act = self.pick(actions if self.chance(0.9) else self.open_to("lead"))
            inheritable = [name for name in self.actions[act].get("with", {}) if self.chance(0.5)]
            parameters |= {name: self.pick(PARAMETERS[name]) for name in inheritable}
        elif self.chance(0.7):
            name = self.pick(["spot", "other", "item"])
            parameters = {name: PARAMETERS[name][0]}
        scope = self.scope(parameters, actor=True, any_mind=False)
        want = {"with": parameters} if parameters else {}
        if self.chance(0.25):
            want["when"] = self.when([self.condition(scope, 1)])
        if form == "act":
            return want | {"act": act}
        goal = self.achievement(scope, actions) if self.chance(0.9) else self.condition(scope, 1)
        if self.chance(0.35):
            goal = f"({goal}) {self.pick(['and', 'and', 'or'])} ({self.achievement(scope, actions)})"
        return want | {"goal": tidy(goal)}

    def role(self, name):
        if name == "lead" and self.chance(0.7):
            return {}
        forms = self.pick([["goal"] * 2, ["goal"] * 3, ["goal"] * 3, ["goal", "act", "goal"]])
        forms = [*forms, "act"] if self.chance(0.7) else forms
        return {"wants": {f"want {n}": self.want(name, form) for n, form in enumerate(forms, 1)}}

    def rule(self):
        parameters = self.parameters(self.pick([0, 1, 1, 2]))
        scope = self.scope(parameters)
        when = [self.condition(scope, 1)]
        if self.chance(0.5):
            when.append(self.achievement(scope, self.actions))
        rule = {"with": parameters, "when": self.when(when), "do": "\n".join(self.block(scope))}
        rule["text"] = self.chance(0.6) and self.prose(scope)
        return {key: value for key, value in rule.items() if value}

    def constraint(self):
        if self.chance(0.5):
            name = self.pick([*self.actions, "walk", "work"])
            scope = self.scope(self.actions[name].get("with", {}), actor=True)
            when = self.condition(scope, 1)
            if self.turns and self.chance(0.4):
                when = f"{when} or turn == {self.pick([1, 2])}"
            constraint = {"forbid": name, "when": self.when([when])}
        else:
            never = self.achievement(Scope({}), self.actions)
            if self.chance(0.3):
                never = "{}.at == {}.at".format(*self.some(self.objects["character"], 2, 2))
            if self.chance(0.4):
                never = f"({never}) {self.pick(['and', 'or'])} {self.condition(Scope({}), 1)}"
            constraint = {"never": tidy(never)}
        instead = self.some(list(self.actions), 0, 2)
        if "flinch" in self.actions and "flinch" not in instead and self.chance(0.8):
            self.slip_in(instead, "flinch")
        return constraint | ({"instead": self.one_or_list(instead)} if instead else {})

    def telltale(self):
        """A condition on the truth or on a mind, so that a wrong state tends to reach a wrong ending."""
        scope, who = Scope({}), self.pick(self.objects["character"])
        form = self.weighted(truth=3, belief=3, mistake=3, any=2)
        if form == "truth":
            return self.achievement(scope, self.actions)
        if form == "belief":
            return f"{who}.believes[{self.achievement(scope, self.actions)}]"
        if form == "mistake":
            term = self.access(scope, self.pick([self.built_in["go"], self.pick(self.properties)]), 0)
            return f"{who}.believes[{term.text}] {self.pick(['==', '!='])} {term.text}"
        return self.condition(scope, 2)

    def endings(self, home):
        away = f"player.at != {home}"  # Without a guard, an ending would often be true from the start.
        whens = []
        if not self.turns or self.chance(0.4):
            whens.append([away, self.achievement(Scope({}), self.actions)])
        if self.chance(0.3):
            whens.append(["not player.alive"])
        late = f"turn == {self.turns}" if self.turns else away
        for _ in range(self.pick([4, 5, 6]) if self.turns else 2):
            # Tied to one place, a condition that is always true cannot hide the endings below it.
            who = self.pick(["player", "player", *self.objects["character"]])
            where = f"{who}.at == {self.pick(self.objects['place'])}"
            whens.append([late, where, self.telltale()] if self.chance(0.8) else [late, self.telltale()])
        if self.turns and self.chance(0.93):
            whens += [[late, away], [late]]
        outcomes = ["win", "lose", "draw"]
        return {
            f"ending {n}": {"when": self.when(when), "outcome": self.pick(outcomes)}
            for n, when in enumerate(whens, 1)
        }

    def world(self):
        world = {"format": 1, "title": "A Random World", "player": self.player, "turns": self.turns}
        world["properties"] = self.declarations()
        things = self.things()
        world |= {"places": self.places(), "characters": self.characters(things), "things": things}
        world["world"] = self.starting_values("world")
        world["cast"] = self.chance(0.5) and self.cast()
        self.write_actions()
        world["actions"] = self.actions
        world["roles"] = {name: self.role(name) for name in ROLES}
        world["rules"] = {f"rule {n}": self.rule() for n in range(self.pick([0, 1, 1, 2]))}
        world["constraints"] = {f"limit {n}": self.constraint() for n in range(self.pick([0, 1, 2, 2, 3]))}
        world["endings"] = self.endings(world["characters"][self.player]["at"])
        return {key: value for key, value in world.items() if value}


def unshared(value):
    """A copy in which no list appears twice, which YAML would write as an alias."""
    if isinstance(value, dict):
        return {key: unshared(item) for key, item in value.items()}
    return [unshared(item) for item in value] if isinstance(value, list) else value


def random_world(seed):
    """The same seed always gives the same world."""
    return unshared(Author(seed).world() | {"title": f"Random World {seed}"})


def worlds():
    return st.integers(0, 2**32 - 1).map(random_world)
