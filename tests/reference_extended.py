"""The plain interpreter of reference.py, taught the rest of the language from docs/language.md.

What the language remembers without a property sits in slots of its own. Those of `GUESS` are keyed by a
believer and a slot, and only minds use them. Those of `MEMORY` are listed where they are declared.
"""

import ast
from fractions import Fraction
from functools import cache
from itertools import permutations

from reference import Frame, Reference, entries, listed, parse, statements
from reference_unfolding import BLOCKS, CONDITIONS, VALUES, expression, unfolded

GUESS, HAPPENED, MEMORY = "(guess)", "(happened)", "(memory)"
FIRED, ORDER, CHOSEN = ((MEMORY, name, None) for name in ("fired", "order", "chosen"))
DEFAULT_SIGHT = "spot == seer.at or spot == seer"
DEFAULT_HEARING = "seer.at == seen.at or adjacent(seer.at, seen.at) or adjacent(seen.at, seer.at)"
ONLOOKERS = """
for witness in character:
  if witness != actor and sees(witness, actor):
    pass
  elif witness != actor and hears(witness, actor):
    pass
"""
RECENT_DEEDS, MOST_REPEATS = 4, 12


def formula(text):
    return parse(str(text))[0].value


def formulas(part, key=None):
    """Every condition, value and block in a part of a world."""
    if isinstance(part, dict):
        return [text for name, each in part.items() if name != "text" for text in formulas(each, name)]
    if isinstance(part, list):
        return [text for each in part for text in formulas(each, key)]
    return [part] if isinstance(part, str) and key in CONDITIONS | VALUES | BLOCKS else []


def onlooking(entry):
    """The `witnesses` and `earshot` of an action or an outcome, as one loop."""
    if "witnesses" not in entry and "earshot" not in entry:
        return []
    [loop] = ast.parse(ONLOOKERS).body
    loop.body[0].body = statements(entry.get("witnesses"))
    loop.body[0].orelse[0].body = statements(entry.get("earshot"))
    return [loop]


class ExtendedReference(Reference):
    def __init__(self, source):
        super().__init__(world := unfolded(source))
        self.senses = {"sees": DEFAULT_SIGHT, "hears": DEFAULT_HEARING, "guise": "none"}
        self.senses |= world.get("perception") or {}
        self.schedule = world.get("schedule") or {}
        self.others = [c for c in self.characters if c != self.player]
        self.facts = list(self.defaults)

        self.supposed = {slot for text in listed(world.get("supposed")) for slot in self.covered(text)}
        for slot in filter(self.supposed.__contains__, self.facts):
            for believer in self.characters:
                self.remember((GUESS, believer, slot), self.defaults[slot], self.domains[slot])

        # Only what is asked about is remembered, or no two histories would ever meet.
        calls = [
            node
            for text in formulas(world)
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.Call)
        ]
        self.counts_repeats = any(call.func.id == "repeats" for call in calls)
        self.records = {slot for call in calls if call.func.id == "happened" for slot in self.answers(call)}
        for slot in self.records:
            self.remember(slot, False)
        self.remember(FIRED, frozenset())  # Each is a rule's name and a binding.
        self.remember(ORDER, tuple(self.others))
        self.remember(CHOSEN, 0)  # How often the player has chosen in this turn.
        for c in self.characters:
            self.remember((MEMORY, "repeats", c), ((), 0))  # The last deeds, and the count.
            self.remember((MEMORY, "desires", c), frozenset())  # Each is a want, a binding and choices made.
        self.blocks, self.in_sight = cache(self.blocks), cache(self.in_sight)

    def remember(self, slot, default, domain=None):
        self.defaults[slot] = self.initial[slot] = default
        self.domains[slot] = domain

    def answers(self, call):
        """The slots that a call of `happened` could read."""
        action = call.args[0].id
        types = {"actor": "character", **(self.actions[action].get("with") or {})}
        bindings = self.bindings({"with": {each.arg: types[each.arg] for each in call.keywords}})
        return [(HAPPENED, action, frozenset(binding.items())) for binding in bindings]

    def covered(self, text):
        """The slots that `knife.at`, `ada.trust[boris]` or `character.at` stands for."""
        owner, name, key = self.slot(formula(text), Frame({}, None), {})
        owners = self.objects.get(owner, [owner])
        return [s for s in self.facts if s[0] in owners and s[1] == name and key in (None, s[2])]

    # Conditions and effects. Within a mind, the name `(mind)` is its owner, and `(guessed)` is the
    # character whose beliefs are being guessed at.

    def value(self, node, frame, names):
        match node:
            case ast.Subscript(ast.Attribute(who, "believes"), inner):
                character = self.value(who, frame, names)
                if not frame.in_mind:
                    if character not in self.characters:
                        return None
                    return self.value(inner, self.inside(frame, character), {**names, "(mind)": character})
                if character == names.get("(mind)", names.get("actor")):
                    return self.value(inner, frame, {k: v for k, v in names.items() if k != "(guessed)"})
                return self.value(inner, frame, {**names, "(guessed)": character})
            case ast.Attribute() | ast.Subscript() if "(guessed)" in names:
                slot, believer = self.slot(node, frame, names), names["(guessed)"]
                guessed = slot in self.supposed and slot[0] != believer
                return frame.values.get((GUESS, believer, slot) if guessed else slot)
            case ast.Call(ast.Name("as_kind"), [argument, ast.Constant(kinds)]):
                value = self.value(argument, frame, names)
                return value if value in self.members(kinds) else None
            case ast.Call(ast.Name("sees"), [seer, seen]):
                seer, seen = self.value(seer, frame, names), self.value(seen, frame, names)
                return self.recognises(seer, seen, frame, names)
            case ast.Call(ast.Name("hears"), [seer, seen]):
                seer, seen = self.value(seer, frame, names), self.value(seen, frame, names)
                if not frame.values.get((seer, "alive", None)) or seen not in self.characters:
                    return False
                return bool(self.sense("hears", frame, names, seer=seer, seen=seen))
            case ast.Call(ast.Name("happened")):
                return frame.values.get(self.record(node, frame, names))
            case ast.Call(ast.Name("repeats"), [who]):
                return frame.values.get((MEMORY, "repeats", self.value(who, frame, names)), ((), 0))[1]
            case ast.Call(ast.Name("stranded"), []):
                return self.stranded(frame)
        return super().value(node, frame, names)

    def compare(self, op, left, right, frame, names):
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.Name):
            return (self.value(left, frame, names) in self.objects[right.id]) == isinstance(op, ast.In)
        return super().compare(op, left, right, frame, names)

    def record(self, call, frame, names):
        """The slot that answers a call of `happened`."""
        given = frozenset((each.arg, self.value(each.value, frame, names)) for each in call.keywords)
        return HAPPENED, call.args[0].id, given

    def named(self, node, world, names):
        match node:
            case ast.Call(ast.Name("happened")):
                return [self.record(node, world, names), *super().named(node, world, names)]
        return super().named(node, world, names)

    def stranded(self, world):
        if any(self.holds(ending["when"], world, {}) for ending in self.endings.values()):
            return False
        if not world.values[self.player, "alive", None]:
            return True
        mind = self.inside(world, self.player)
        choices = self.choices(self.player, world.values[self.player, "role", None], mind)
        return all(self.actions[name].get("passive") for name, _ in choices)

    def run(self, block, frame, names):
        for statement in block:
            match statement:
                case ast.Pass():
                    pass
                case ast.Global([action]):  # Stands for "this action has been performed".
                    for slot in self.records:
                        if slot[1] == action and slot[2] <= names.items():
                            frame.values[slot] = True
                            frame.assigned.add(slot)
                case _:
                    super().run([statement], frame, names)

    def assign(self, target, op, value, frame, names):
        match target:
            case ast.Subscript(
                ast.Attribute(who, "believes"), ast.Subscript(ast.Attribute(other, "believes"), x)
            ):
                character, believer = self.value(who, frame, names), self.value(other, frame, names)
                self.guess(character, believer, self.slot(x, frame, names), op, value, frame)
            case ast.Subscript(ast.Attribute(who, "believes"), x) if frame.in_mind:
                believer, slot = self.value(who, frame, names), self.slot(x, frame, names)
                if believer == names["actor"]:
                    super().assign(target, op, value, frame, names)
                elif slot[0] != believer:
                    self.write(frame.values, (GUESS, believer, slot), op, value)
                    frame.assigned.add((GUESS, believer, slot))
            case _:
                super().assign(target, op, value, frame, names)

    def guess(self, character, believer, slot, op, value, frame):
        if character in frame.minds and believer not in (character, slot[0]):
            self.write(frame.minds[character], (GUESS, believer, slot), op, value)
            frame.believed.add((character, (GUESS, believer, slot)))

    # Perception

    def sense(self, name, frame, names, **parameters):
        minds = {key: value for key, value in names.items() if key.startswith("(")}
        if name == "guise":
            return self.value(formula(self.senses[name]), frame, minds | parameters)
        return self.holds(self.senses[name], frame, minds | parameters)

    def recognises(self, seer, seen, frame, names):
        if not frame.values.get((seer, "alive", None)) or seen is None:
            return False
        if seer == seen:
            return True
        spot = seen if seen in self.objects["place"] else frame.values.get((seen, "at", None))
        wearers = {seen, spot} & set(self.characters) - {seer}
        is_hidden = any(self.sense("guise", frame, names, seen=c) for c in wearers)
        return not is_hidden and self.would_see(seer, seen, spot, frame, names)

    def would_see(self, seer, seen, spot, frame, names):
        return spot is not None and self.sense("sees", frame, names, seer=seer, seen=seen, spot=spot)

    def misses(self, seer, x, spot, truth):
        """Whether it is plain that `x`, which is not seen, is not at the spot."""
        frame = Frame(truth, None)
        disguised = [c for c in self.characters if c != seer and self.sense("guise", frame, {}, seen=c)]
        figures = [c for c in disguised if self.would_see(seer, c, truth[c, "at", None], frame, {})]
        could_be_hidden = spot in disguised or (x in self.characters and figures)
        return not could_be_hidden and self.would_see(seer, x, spot, frame, {})

    def sees(self, truth, character):
        return self.in_sight(tuple(truth.values()), character)

    def in_sight(self, truth, character):
        frame, objects = self.suppose(truth, None), [*self.objects["place"], *self.movables]
        return {x for x in objects if self.recognises(character, x, frame, {})}

    def glimpse(self, witness, slot, value, before):
        is_taken = slot[1] == "at" and value != witness and value in self.characters
        return None if is_taken and self.sense("guise", Frame(before, None), {}, seen=value) else value

    # The start

    def begin(self, world):
        for text in listed(self.world.get("knowledge")):
            target, _, value = text.partition(" = ")
            for slot in self.covered(target):
                known = self.value(expression(value), world, {}) if value else world.values[slot]
                for character, mind in world.minds.items():
                    if (character, slot) not in world.believed:
                        self.write(mind, slot, None, known)
        super().begin(world)

    def starts(self):
        orders = list(permutations(self.others)) if self.setting("shuffled", False) else [tuple(self.others)]
        return [self.noting(state, ORDER, order) for state in super().starts() for order in orders]

    def setting(self, name, default):
        return self.value(formula(self.schedule.get(name, default)), Frame({}, None), {})

    def noting(self, state, slot, value):
        return state._replace(truth=tuple((self.truth(state) | {slot: value}).values()))

    # Choosing and wanting

    def wants(self, role):
        return entries(self.roles.get(role, {}), "wants")

    def desiring(self, actor, mind, desires):
        """The desires of a character who is about to choose. One that has run out has no binding."""
        wants = self.wants(mind.values[actor, "role", None])
        before, after = {title: (binding, made) for title, binding, made in desires}, set()
        for title, want in wants.items():
            if "lasts" not in want and "until" not in want:
                continue

            def is_over(names, want=want):
                return any(key in want and self.holds(want[key], mind, names) for key in ("goal", "until"))

            tempting = [{**binding, "actor": actor} for binding in self.bindings(want)]
            tempting = [names for names in tempting if self.holds(want.get("when"), mind, names)]
            binding, made = before.get(title, (None, 0))
            if binding and is_over(dict(binding)):
                binding, made = None, 0
            if made == want.get("lasts"):
                binding, made = None, made if tempting else 0
            if not binding and not made:
                binding = next((tuple(names.items()) for names in tempting if not is_over(names)), None)
            if binding or made:
                after.add((title, binding, made + 1 if binding and "lasts" in want else made))
        return frozenset(after)

    def intention(self, actor, beliefs, turn, desires):
        mind = self.suppose(beliefs, turn)
        role = mind.values[actor, "role", None]
        held = {title: [dict(binding)] for title, binding, _ in desires if binding}
        kept = []

        def allowed(after):
            return all(self.holds(goal, self.suppose(after, turn), names) for goal, names in kept)

        for title, want in self.wants(role).items():
            if "lasts" in want or "until" in want:
                bindings = held.get(title, [])
            else:
                bindings = [{**binding, "actor": actor} for binding in self.bindings(want)]
                bindings = [b for b in bindings if self.holds(want.get("when"), mind, b)]
            if "act" in want:
                found = (c for b in bindings for c in self.choices(actor, role, mind, want["act"], b))
                choice = next((c for c in found if allowed(self.expected(actor, beliefs, turn, *c))), None)
            else:
                goal = want.get("goal") or want["keep"]
                unmet = [b for b in bindings if not self.holds(goal, mind, b)]
                choice = self.plan(actor, role, beliefs, turn, goal, unmet, allowed) if unmet else None
                kept.extend((goal, b) for b in bindings if "keep" in want and b not in unmet)
            if choice:
                return choice
        return None

    def hopes(self, name):
        action = self.actions[name]
        return (
            [*statements(action["hopes"]), ast.Global([name])] if "hopes" in action else self.blocks(name)[0]
        )

    # Acting

    def blocks(self, name):
        action = self.actions[name]
        return [
            [
                *onlooking(action),
                *onlooking(outcome),
                *statements(action.get("do"), outcome.get("do")),
                ast.Global([name]),
            ]
            for outcome in self.outcomes(name)
        ]

    def weight(self, outcome, world, names):
        return max(self.value(formula(outcome.get("weight", 1)), world, names) or 0, 0)

    def do(self, name, block, world, names):
        super().do(name, block, world, names)
        slot, deed = (MEMORY, "repeats", names["actor"]), (name, tuple(names.items()))
        recent, repeats = world.values[slot]
        if self.actions[name].get("by") == ["director"]:
            world.values[slot] = self.defaults[slot]
        elif self.counts_repeats and not self.actions[name].get("passive"):
            repeats = min(repeats + 1, MOST_REPEATS) if deed in recent else 0
            world.values[slot] = (*recent, deed)[-RECENT_DEEDS:], repeats

    def run_rules(self, world, ends_turn=False):
        for name, rule in self.rules.items():
            if rule.get("fires") == "each turn" and not ends_turn:
                continue
            for binding in self.bindings(rule):
                firing = name, tuple(binding.values())
                if firing not in world.values[FIRED] and self.holds(rule.get("when"), world, binding):
                    if rule.get("fires") == "once":
                        world.values[FIRED] |= {firing}
                    self.perform(statements(rule.get("do")), world, binding)

    # A turn

    def turn(self, state, choice):
        name, arguments = choice
        binding = dict(zip(self.actions[name].get("with") or {}, arguments, strict=True))
        world, actions = self.thaw(state), self.setting("actions", 1)
        chosen = (world.values[CHOSEN] + 1) % actions
        results = [
            (self.noting(s, CHOSEN, chosen), p) for s, p in self.attempt(state, self.player, name, binding)
        ]
        if chosen:
            return results
        initiative = formula(self.schedule.get("initiative", 0))
        for character in sorted(
            world.values[ORDER], key=lambda c: -(self.value(initiative, world, {"actor": c}) or 0)
        ):
            for _ in range(actions):
                results = [(after, p * q) for s, p in results for after, q in self.move(s, character)]
        return [(self.tick(s), p) for s, p in results]

    def move(self, state, character):
        truth, slot = self.truth(state), (MEMORY, "desires", character)
        if character in self.living(truth) and self.ending(state) is None:
            beliefs = state.minds[self.characters.index(character)]
            desires = self.desiring(character, self.suppose(beliefs, state.turn), truth[slot])
            state = self.noting(state, slot, desires)
            if choice := self.intention(character, beliefs, state.turn, desires):
                return self.attempt(state, character, *choice)
        return [(state, Fraction(1))]

    def tick(self, state):
        is_timed = state.turn or any(rule.get("fires") == "each turn" for rule in self.rules.values())
        if not is_timed or self.ending(state) is not None:
            return state
        world = self.thaw(state)
        world.turn = state.turn and min(state.turn + 1, self.world["turns"])
        self.run_rules(world, ends_turn=True)
        return self.freeze(world)
