"""Random worlds that add the rest of the language to the core of random_worlds.py.

Each world uses only a few of the `FEATURES`, so that they meet in every combination and stay small.
"""

from contextlib import contextmanager

from random_prose import Writer
from random_worlds import KINDS, NONE, ROLES, Author, Scope, Term, tidy, unshared

FEATURES = [
    "named", "settings", "kinds", "knowledge", "vetoes", "like", "onlookers", "senses", "perception",
    "keep", "desires", "incapacitated", "fires", "weights", "schedule", "happened", "repeats", "stranded",
    "supposed", "prose",
]  # fmt: skip
SIGHTS = [
    "spot == seer.at or spot == seer",
    "spot == seer.at or spot == seer or spot.at == seer.at",
    "spot == seer.at or adjacent(seer.at, spot)",
    "spot == seer.at",
]


class ExtendedAuthor(Author):
    def __init__(self, seed, features=None):
        super().__init__(seed)
        self.features = set(features or self.some(FEATURES, 3, 7))
        self.writer = Writer(self)
        self.settings, self.conditions, self.effects = {}, {}, {}
        self.supposed = []
        self.is_plain = False  # True while writing what may use only the core.

    def uses(self, feature, p=1):
        return feature in self.features and not self.is_plain and self.chance(p)

    @contextmanager
    def plainly(self):
        """Within this, nothing reads the clock, a mind or anything beyond the core."""
        before = self.is_plain, self.turns
        self.is_plain, self.turns = True, None
        yield
        self.is_plain, self.turns = before

    @contextmanager
    def without(self, feature):
        self.features.remove(feature)
        yield
        self.features.add(feature)

    def belief(self, scope, inner):
        if self.is_plain or not (scope.any_mind or "actor" in scope.names):
            return inner
        if self.supposed and "believes" in inner.text:  # `supposition` writes the only second level.
            return inner
        return super().belief(scope, inner)

    def believer(self, scope):
        return super().believer(scope) if scope.any_mind or "actor" in scope.names else "player"

    def someone(self, scope):
        return self.term(scope, self.members("character"), int(self.chance(0.2))).text

    # Conditions

    def condition(self, scope, depth):
        if self.uses("named", 0.2) and self.conditions:
            return self.call(scope, self.conditions)
        if self.uses("settings", 0.1):
            return self.pick(["settings.strict", "(not settings.strict)"])
        if self.uses("kinds", 0.15):
            x = (
                self.access(scope, self.built_in["take"], 0)
                if self.chance(0.7)
                else self.atom(scope, self.everything)
            )
            kinds = [kind for kind in KINDS if self.members(kind) & x.values]
            return f"({x.text} {self.pick(['in', 'not in'])} {self.pick(kinds)})"
        if self.uses("senses", 0.2):
            if self.chance(0.3):
                return f"hears({self.someone(scope)}, {self.someone(scope)})"
            return f"sees({self.someone(scope)}, {self.term(scope, self.everything, 1).text})"
        if self.uses("happened", 0.2) and self.actions:
            return f"({self.pick(['', 'not '])}{self.happened(scope)})"
        if self.uses("repeats", 0.1) and scope.any_mind:
            return f"(repeats({self.someone(scope)}) {self.pick(['> 0', '== 0', '> 1'])})"
        if self.uses("supposed", 0.2) and (scope.any_mind or "actor" in scope.names):
            return self.supposition(scope)
        return super().condition(scope, depth)

    def number(self, scope, depth):
        if self.uses("settings", 0.15):
            return Term("settings.size", self.members("0..2"))
        return super().number(scope, depth)

    def call(self, scope, definitions):
        name = self.pick(list(definitions))
        types = definitions[name].get("with", {}).values()
        arguments = [self.argument(scope, type_) for type_ in types]
        return f"{name}({', '.join(arguments)})" if arguments else name

    def argument(self, scope, type_):
        wanted = self.members(type_)
        term = self.term(scope, wanted, int(self.chance(0.4)))
        return term.text if wanted <= self.everything or term.values <= wanted else self.literal(wanted).text

    def happened(self, scope, actions=None):
        name = self.pick(list(actions or self.actions))
        types = {"actor": "character", **self.actions[name].get("with", {})}
        given = [f"{key}={self.argument(scope, types[key])}" for key in self.some(list(types), 0, 2)]
        return f"happened({', '.join([name, *given])})"

    def supposable(self, scope):
        prop = self.pick(self.supposed)
        names = {name: values for name, values in scope.names.items() if values <= self.owners(prop)}
        return prop, self.access(Scope(names), prop, 0)

    def supposition(self, scope):
        prop, fact = self.supposable(scope)
        test = self.test(fact, self.pick(self.news(prop)))
        guess = f"{self.atom(scope.without('actor'), self.members('character')).text}.believes[{test}]"
        return f"{self.someone(scope)}.believes[{guess}]" if scope.any_mind else guess

    def achievement(self, scope, actions):
        if self.uses("happened", 0.15) and actions:
            return self.happened(scope, actions)
        if self.uses("supposed", 0.25):
            return self.supposition(scope._replace(any_mind="actor" not in scope.names))
        return super().achievement(scope, actions)

    def telltale(self):
        if self.uses("supposed"):  # The core would put a guess inside a third mind.
            with self.without("supposed"):
                return self.supposition(Scope({})) if self.chance(0.4) else self.telltale()
        if self.uses("repeats", 0.4):
            return f"repeats({self.someone(Scope({}))}) == {self.pick([0, 1, 2])}"
        return super().telltale()

    # Effects

    def statement(self, scope, depth):
        if self.uses("named", 0.25) and self.effects:
            return [tidy(self.call(scope, self.effects))]
        if self.uses("supposed", 0.3):
            prop, fact = self.supposable(scope)
            target = f"{self.someone(scope)}.believes[{fact.text}]"
            if self.chance(0.25):
                target = f"{self.someone(scope)}.believes[{target}]"
            return [f"{target} = {self.pick(self.news(prop))}"]
        if self.uses("prose", 0.25) and "actor" in scope.names:
            return [self.writer.say(scope), *super().statement(scope, depth)]
        return super().statement(scope, depth)

    def prose(self, scope):
        return self.writer.text(scope) if self.uses("prose") else super().prose(scope)

    # The sections of a world

    def declarations(self):
        section = super().declarations()
        if self.uses("settings"):
            self.settings["strict"] = {"type": "bool", "value": self.chance(0.5)}
            self.settings["size"] = {"type": "0..2", "value": self.pick([0, 1, 2])}
        if self.uses("supposed"):
            fitting = [prop for prop in self.properties if not prop.per and prop.known != "always"]
            self.supposed = self.some(fitting, 1, 2)
        if self.uses("named"):
            for name in ["calm", "ready", "odd"]:
                parameters = self.parameters(self.pick([0, 1, 1, 2]))
                scope = self.scope(parameters, any_mind=False)
                when = self.when([self.condition(scope, 1) for _ in range(self.pick([1, 1, 2]))])
                self.conditions[name] = ({"with": parameters} if parameters else {}) | {"when": when}
            for name in ["jolt", "shift"]:
                parameters = self.parameters(self.pick([1, 1, 2]))
                self.effects[name] = {"with": parameters, "do": "\n".join(self.block(self.scope(parameters)))}
        return section

    def write_actions(self):
        super().write_actions()
        for name, action in self.actions.items():
            scope = self.scope(action.get("with", {}), actor=True)
            if self.uses("vetoes", 0.5):
                action["instead"] = self.one_or_list(self.some(list(self.actions), 1, 2))
            if self.features & {"incapacitated", "stranded", "repeats"} and action.get("by") != "director":
                action |= {"passive": True} if self.chance(0.85 if name == "rest" else 0.2) else {}
            if self.uses("weights", 0.3) and name != "walk":
                action.setdefault("outcomes", [self.outcome(scope, self.block(scope)) for _ in range(2)])
            for outcome in action.get("outcomes", []):
                if self.uses("weights", 0.7):
                    outcome["weight"] = tidy(self.number(scope, 1).text)
            for entry in [action, *action.get("outcomes", [])]:
                for key in ("witnesses", "earshot"):
                    if self.uses("onlookers", 0.3):
                        entry[key] = self.onlooking(scope.plus("witness", self.members("character")))
                if self.uses("prose", 0.4):
                    entry["text"] = self.writer.sides(scope, can_fail=entry is action)

    def onlooking(self, scope):
        if self.chance(0.6):
            if self.supposed and self.chance(0.7):
                prop, fact = self.supposable(scope)
                return f"witness.believes[{fact.text}] = {self.pick(self.news(prop))}"
            return self.assignment(scope, "witness")
        return "\n".join(self.block(scope))

    def want(self, role, form):
        want = super().want(role, form)
        scope = self.scope(want.get("with", {}), actor=True, any_mind=False)
        if "goal" in want and self.uses("keep", 0.5):
            want["keep"] = want.pop("goal")
            if self.chance(0.4):
                want["keep"] = tidy(f"not ({self.achievement(scope, self.open_to(role))})")
        if self.uses("desires", 0.1 if "keep" in want else 0.5):
            if self.chance(0.6):
                want["when"] = self.when([self.passing(scope, role)])
            for key in self.pick([["lasts"], ["lasts"], ["until"], ["lasts", "until"]]):
                want[key] = self.pick([1, 1, 2]) if key == "lasts" else tidy(self.passing(scope, role))
        return want

    def passing(self, scope, role):
        """A condition that is likely to come and go."""
        if self.turns and self.chance(0.4):
            return f"turn {self.pick(['==', '!='])} {self.pick([1, 2, 3])}"
        return f"{self.pick(['', 'not '])}({self.achievement(scope, self.open_to(role))})"

    def role(self, name):
        role = super().role(name)
        if name != ROLES[-1] and self.uses("like", 0.6):
            role["like"] = self.pick(ROLES[ROLES.index(name) + 1 :])
            role["wants"] = {
                f"{name} {title}": want for title, want in list(role.get("wants", {}).items())[:2]
            }
        return role

    def rule(self):
        rule = super().rule()
        if self.uses("fires", 0.8):
            rule["fires"] = self.pick(["once", "each turn"])
        if self.uses("stranded", 0.3):
            rule["when"] = "stranded()"
        if self.uses("prose", 0.4):
            rule["text"] = self.writer.sides(self.scope(rule.get("with", {})), can_fail=False)
        return rule

    def constraint(self):
        constraint = super().constraint()
        if "forbid" in constraint and self.uses("vetoes", 0.7):
            names = self.some(list(self.actions), 2, 3)
            first, *rest = (self.actions[name].get("with", {}) for name in names)
            shared = {
                key: type_ for key, type_ in first.items() if all(each.get(key) == type_ for each in rest)
            }
            constraint |= {"forbid": names, "when": tidy(self.condition(self.scope(shared, actor=True), 1))}
        if "never" in constraint and self.uses("stranded", 0.6):
            constraint["never"] = "stranded()"
        elif "never" in constraint and self.uses("repeats", 0.6):
            constraint["never"] = f"any(repeats(c) >= {self.pick([1, 1, 2])} for c in character)"
        return constraint

    def knowledge(self):
        items = []
        for prop in self.some([prop for prop in self.properties if prop.known != "always"], 1, 3):
            if self.chance(0.5) and not (prop.kind == "world" and prop.per):
                items.append(f"{prop.kind}.{prop.name}")
            else:
                owner = Term(x := self.pick(self.owners(prop)), frozenset({x}))
                target = self.access(Scope({}), prop, 0, owner).text
                items.append(target if self.chance(0.5) else f"{target} = {self.pick(prop.values - NONE)}")
        return items

    def perception(self):
        characters, senses = self.members("character"), {}
        with self.plainly():
            if self.chance(0.8):
                scope = Scope({"seer": characters, "seen": self.everything, "spot": self.everything})
                extra = f" {self.pick(['and', 'and', 'or'])} {self.condition(scope, 0)}" * self.chance(0.7)
                senses["sees"] = tidy(f"({self.pick(SIGHTS)}){extra}")
            if self.chance(0.4):
                senses["hears"] = tidy(self.condition(Scope({"seer": characters, "seen": characters}), 1))
            if self.chance(0.5):
                worn = (
                    "urn.at == seen" if self.chance(0.4) else self.condition(Scope({"seen": characters}), 0)
                )
                senses["guise"] = tidy(f"urn if {worn} else none")
        return senses | ({"unseen": "It is too dark to see."} if self.chance(0.5) else {})

    def schedule(self):
        schedule = {"actions": 2} if self.chance(0.3) else {}
        if self.chance(0.6):
            scope, last = self.scope({}, actor=True), self.objects["character"][-1]
            overtaking = f"1 if actor == {last} and {self.condition(scope, 0)} else 0"
            schedule["initiative"] = tidy(overtaking if self.chance(0.6) else self.number(scope, 1).text)
        return schedule | ({"shuffled": True} if self.chance(0.5) else {})

    def incapacities(self):
        scope = self.scope({}, actor=True, any_mind=False)
        return [
            tidy(f"actor.at == {self.pick(self.objects['place'])} and {self.condition(scope, 0)}"),
            tidy(self.achievement(scope, self.actions)),
        ][: self.pick([1, 2])]

    def world(self):
        world = super().world()
        if self.uses("fires"):
            world["rules"] = {**world.get("rules", {}), "rule 9": self.rule()}
        if self.uses("prose"):
            self.writer.describe(world)
        world |= {
            "settings": self.settings,
            "conditions": self.conditions,
            "effects": self.effects,
            "supposed": [f"{prop.kind}.{prop.name}" for prop in self.supposed],
            "knowledge": self.uses("knowledge") and self.knowledge(),
            "perception": self.uses("perception") and self.perception(),
            "schedule": self.uses("schedule") and self.schedule(),
            "incapacitated": self.uses("incapacitated") and self.incapacities(),
        }
        return {key: value for key, value in world.items() if value}


def extended_world(seed, features=None):
    """The same seed always gives the same world."""
    return unshared(ExtendedAuthor(seed, features).world() | {"title": f"Extended World {seed}"})
