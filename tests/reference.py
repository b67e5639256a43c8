"""A plain interpreter of the core world language, for checking the engine against.

It shares no code with the engine, prefers clarity to speed and assumes that the world is valid.
A slot is `(owner, property, key)`. The truth and every mind are dicts from slots to values.
"""

import ast
import heapq
import operator
from collections import Counter, deque
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import count, pairwise, product
from typing import NamedTuple

SECTIONS = {"place": "places", "character": "characters", "thing": "things"}
BUILT_IN = {
    "character": {
        "at": {"type": "place"},
        "alive": {"type": "bool", "default": True},
        "role": {"type": "role", "known": "secret"},
    },
    "thing": {"at": {"type": "place|character|thing"}},
}
CONSTANTS = {"true": True, "false": False, "none": None}
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
QUANTIFIERS = {"any": any, "all": all, "count": sum}
MAX_PLAN_STATES = 500


class TooLarge(Exception):
    """The story graph, or one search for a plan, passed its limit."""


class State(NamedTuple):
    truth: tuple
    minds: tuple
    turn: int | None


@dataclass
class Frame:
    """What expressions read and statements write: the true world, or the inside of one mind."""

    values: dict
    turn: int | None
    minds: dict = field(default_factory=dict)  # Those that a `believes` statement may write into.
    in_mind: bool = True
    aware: set = field(default_factory=set)  # Alive at the last look, or at some moment since.
    assigned: set = field(default_factory=set)
    believed: set = field(default_factory=set)


def listed(items):
    if items is None:
        return []
    return items if isinstance(items, list) else [items]


def entries(mapping, key):
    return {name: entry or {} for name, entry in (mapping.get(key) or {}).items()}


@cache
def parse(text):
    return ast.parse(text.strip()).body


def statements(*blocks):
    return [statement for block in blocks for text in listed(block) for statement in parse(text)]


def conjuncts(node):
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [part for value in node.values for part in conjuncts(value)]
    return [node]


@cache
def parse_condition(text):
    return conjuncts(parse(text)[0].value)


def conditions(when):
    return [part for item in listed(when) for part in parse_condition(str(item))]


def number(value):
    return value if type(value) is int else 0


def same(a, b):
    # Python holds that True == 1, and the language does not.
    return type(a) is type(b) and a == b


def is_literal_none(node):
    match node:
        case ast.Name("none") | ast.Constant(None):
            return True
    return False


def stored(value, domain):
    """What a property holds once `value` is assigned to it."""
    if isinstance(domain, range):
        return min(max(number(value), domain[0]), domain[-1])
    # A domain starts with its fallback: false, the first word, or none.
    return value if any(same(value, member) for member in domain) else domain[0]


class Reference:
    def __init__(self, world):
        self.world = world
        self.player = world["player"]
        self.constants = {**CONSTANTS, "player": self.player}
        self.objects = {kind: entries(world, section) for kind, section in SECTIONS.items()}
        self.characters = list(self.objects["character"])
        self.movables = [*self.characters, *self.objects["thing"]]
        self.exits = {p: list((e.get("exits") or {}).values()) for p, e in self.objects["place"].items()}
        self.actions, self.roles = entries(world, "actions"), entries(world, "roles")
        self.rules, self.endings = entries(world, "rules"), entries(world, "endings")
        self.constraints = entries(world, "constraints")

        self.domains, self.known, self.defaults, self.initial = {}, {}, {}, {}
        for kind, owners in {**self.objects, "world": {"world": world.get("world") or {}}}.items():
            properties = {**BUILT_IN.get(kind, {}), **entries(world.get("properties") or {}, kind)}
            for owner, name in product(owners, properties):
                self.declare(owner, name, properties[name], owners[owner])
        self.sight = [slot for slot, known in self.known.items() if known == "sight"]
        self.always = {
            c: {slot for slot, known in self.known.items() if known == "always" or slot[0] == c}
            for c in self.characters
        }
        self.max_plan_states = None
        self.intention, self.planned_steps = cache(self.intention), cache(self.planned_steps)

    # Properties

    def declare(self, owner, name, spec, starting):
        domain = self.members(spec["type"])
        if isinstance(spec["type"], str) and spec["type"] != "bool" and not isinstance(domain, range):
            domain = [None, *domain]
        given = (starting.get(name) or {}) if "per" in spec else {None: starting.get(name)}
        for key in self.members(spec["per"]) if "per" in spec else [None]:
            slot = owner, name, key
            self.domains[slot] = domain
            self.known[slot] = spec.get("known", "always" if owner == "world" else "sight")
            self.defaults[slot] = stored(spec.get("default"), domain)
            self.initial[slot] = self.defaults[slot] if given.get(key) is None else stored(given[key], domain)

    def members(self, type_):
        """The values of a type, in the order in which bindings run through them."""
        if isinstance(type_, list):
            return type_
        if type_ == "bool":
            return [False, True]
        if type_ == "role":
            return list(self.roles)
        if ".." in type_:
            low, high = type_.split("..")
            return range(int(low), int(high) + 1)
        return [member for kind in type_.split("|") for member in self.objects[kind.strip()]]

    def bindings(self, entry, inherited=()):
        parameters = entry.get("with") or {}
        choices = [
            [v for v in self.members(type_) if name not in inherited or same(v, inherited[name])]
            for name, type_ in parameters.items()
        ]
        return [dict(zip(parameters, values, strict=True)) for values in product(*choices)]

    # Conditions and effects

    def holds(self, when, frame, names):
        return all(self.value(condition, frame, names) for condition in conditions(when))

    def value(self, node, frame, names):
        match node:
            case ast.Name(name):
                if name in names:
                    return names[name]
                return frame.turn if name == "turn" else self.constants.get(name, name)
            case ast.Subscript(ast.Attribute(who, "believes"), inner):
                if frame.in_mind:
                    return self.value(inner, frame, names)
                character = self.value(who, frame, names)
                if character not in frame.minds:
                    return None
                return self.value(inner, self.inside(frame, character), names)
            case ast.Attribute() | ast.Subscript():
                return frame.values.get(self.slot(node, frame, names))
            case ast.Compare(first, ops, rest):
                links = zip(ops, pairwise([first, *rest]), strict=True)
                return all(self.compare(op, left, right, frame, names) for op, (left, right) in links)
            case ast.Constant(constant):
                return constant
            case ast.BoolOp(op, parts):
                combine = all if isinstance(op, ast.And) else any
                return combine(self.value(part, frame, names) for part in parts)
            case ast.UnaryOp(ast.Not(), operand):
                return not self.value(operand, frame, names)
            case ast.UnaryOp(ast.USub(), operand):
                return -number(self.value(operand, frame, names))
            case ast.BinOp(left, op, right):
                a, b = self.value(left, frame, names), self.value(right, frame, names)
                return ARITHMETIC[type(op)](number(a), number(b))
            case ast.IfExp(test, body, orelse):
                return self.value(body if self.value(test, frame, names) else orelse, frame, names)
            case ast.Call(ast.Name("adjacent"), [a, b]):
                return self.value(b, frame, names) in self.exits.get(self.value(a, frame, names), [])
            case ast.Call(ast.Name(quantifier), [ast.GeneratorExp(condition, [loop])]):
                return QUANTIFIERS[quantifier](
                    bool(self.value(condition, frame, inner))
                    for inner in self.each(loop, names)
                    if all(self.value(test, frame, inner) for test in loop.ifs)
                )
        raise ValueError(f"not an expression of the language: {ast.unparse(node)}")

    def compare(self, op, left, right, frame, names):
        if isinstance(op, ast.In | ast.NotIn):
            found = any(self.compare(ast.Eq(), left, item, frame, names) for item in right.elts)
            return found == isinstance(op, ast.In)
        a, b = self.value(left, frame, names), self.value(right, frame, names)
        if type(op) in ORDERINGS:
            return ORDERINGS[type(op)](number(a), number(b))
        equal = same(a, b) and (a is not None or is_literal_none(left) or is_literal_none(right))
        return equal == isinstance(op, ast.Eq)

    def each(self, loop, names):
        return [{**names, loop.target.id: member} for member in self.objects[loop.iter.id]]

    def slot(self, node, frame, names):
        """The slot that `x.p` or `x.p[y]` names, which need not exist."""
        key = None
        if isinstance(node, ast.Subscript):
            node, key = node.value, self.value(node.slice, frame, names)
        return self.value(node.value, frame, names), node.attr, key

    def run(self, block, frame, names):
        for statement in block:
            match statement:
                case ast.If(test, body, orelse):
                    self.run(body if self.value(test, frame, names) else orelse, frame, names)
                case ast.For(body=body):
                    for inner in self.each(statement, names):
                        self.run(body, frame, inner)
                case ast.Assign([target], value):
                    self.assign(target, None, self.value(value, frame, names), frame, names)
                case ast.AugAssign(target, op, value):
                    self.assign(target, op, self.value(value, frame, names), frame, names)
                case _:
                    raise ValueError(f"not a statement of the language: {ast.unparse(statement)}")

    def assign(self, target, op, value, frame, names):
        match target:
            case ast.Subscript(ast.Attribute(who, "believes"), inner):
                character, slot = self.value(who, frame, names), self.slot(inner, frame, names)
                is_open = character in frame.minds and slot not in self.always[character]
                if is_open and self.write(frame.minds[character], slot, op, value):
                    frame.believed.add((character, slot))
            case _:
                slot = self.slot(target, frame, names)
                if self.write(frame.values, slot, op, value):
                    frame.assigned.add(slot)
                if slot[1] == "alive" and frame.values.get(slot):
                    frame.aware.add(slot[0])

    def write(self, values, slot, op, value):
        """Returns whether there was such a slot to write."""
        if slot not in values or (op and not isinstance(self.domains[slot], range)):
            return False
        if op:
            value = ARITHMETIC[type(op)](number(values[slot]), number(value))
        values[slot] = stored(value, self.domains[slot])
        return True

    def named(self, node, world, names):
        """The slots that a condition names outside `any`, `all`, `count` and `believes`."""
        match node:
            case ast.GeneratorExp() | ast.Subscript(ast.Attribute(_, "believes")):
                return []
            case ast.Subscript(ast.Attribute(owner), key):
                slots, parts = [self.slot(node, world, names)], [owner, key]
            case ast.Attribute(owner):
                slots, parts = [self.slot(node, world, names)], [owner]
            case _:
                slots, parts = [], ast.iter_child_nodes(node)
        return slots + [slot for part in parts for slot in self.named(part, world, names)]

    # Minds

    def truth(self, state):
        return dict(zip(self.defaults, state.truth, strict=True))

    def mind(self, state, character):
        return dict(zip(self.defaults, state.minds[self.characters.index(character)], strict=True))

    def thaw(self, state):
        truth = self.truth(state)
        minds = {c: self.mind(state, c) for c in self.characters}
        return Frame(truth, state.turn, minds, in_mind=False, aware=self.living(truth))

    def freeze(self, world):
        minds = tuple(tuple(mind.values()) for mind in world.minds.values())
        return State(tuple(world.values.values()), minds, world.turn)

    def living(self, truth):
        return {c for c in self.characters if truth[c, "alive", None]}

    def inside(self, world, character):
        """A copy of a mind, in which what the character always knows is true at this very moment."""
        always = self.always[character] if character in world.aware else []
        return Frame(world.minds[character] | {slot: world.values[slot] for slot in always}, world.turn)

    def sees(self, truth, character):
        near = {character, truth[character, "at", None]} - {None}
        return near | {x for x in self.movables if truth[x, "at", None] in near}

    def perform(self, block, world, names, actor=None):
        """Run one block of effects on the true world, and let the minds catch up."""
        before = dict(world.values)
        assumed = self.inside(world, actor) if actor else None
        world.assigned, world.believed = set(), set()
        self.run(block, world, names)

        if actor:  # The actor assumes that it worked.
            self.run(block, assumed, names)
            for slot in assumed.assigned:
                if slot in assumed.values and (actor, slot) not in world.believed:
                    world.minds[actor][slot] = assumed.values[slot]

        for witness in self.living(before):  # Witnesses notice.
            seen, stood = self.sees(before, witness), before[witness, "at", None]
            in_view = [stood, *self.exits.get(stood, [])]
            for slot in world.assigned:
                if self.known.get(slot) == "sight" and slot[0] in seen:
                    new = self.glimpse(witness, slot, world.values[slot], before)
                    if slot[1] != "at" or new not in self.objects["place"] or new in in_view:
                        world.minds[witness][slot] = new

        self.look(world)

    def glimpse(self, witness, slot, value, before):
        """What a witness makes of a value that it sees assigned."""
        return value

    def look(self, world):
        truth = world.values
        world.aware = self.living(truth)
        for character, mind in world.minds.items():
            if character not in world.aware:
                mind.update(self.defaults)
                continue
            seen = self.sees(truth, character)
            mind.update({slot: truth[slot] for slot in self.always[character]})
            mind.update({slot: truth[slot] for slot in self.sight if slot[0] in seen})
            for x in self.movables:
                if x not in seen and self.misses(character, x, mind[x, "at", None], truth):
                    mind[x, "at", None] = None

    def misses(self, character, x, spot, truth):
        """The character would see `x`, were it at this spot."""
        return spot in (character, truth[character, "at", None])

    def starts(self):
        cast = self.world.get("cast") or {}
        cases = []
        for binding in self.bindings(cast):
            minds = {c: dict(self.defaults) for c in self.characters}
            turn = 1 if self.world.get("turns") else None
            world = Frame(dict(self.initial), turn, minds, in_mind=False, aware=set(self.characters))
            for character, entry in self.objects["character"].items():
                for belief in statements(entry.get("believes")):
                    slot = self.slot(belief.targets[0], world, {})
                    if slot not in self.always[character]:
                        self.write(minds[character], slot, None, self.value(belief.value, world, {}))
                        world.believed.add((character, slot))
            if self.holds(cast.get("when"), world, binding):
                self.run(statements(cast.get("do")), world, binding)
                self.begin(world)
                cases.append(self.freeze(world))
        return cases

    def begin(self, world):
        self.look(world)
        self.run_rules(world)

    # Choosing and wanting. Here a choice is an action's name with a binding.

    def choices(self, actor, role, mind, only=None, inherited=()):
        for name, action in self.actions.items():
            if only in (None, name) and (not action.get("by") or role in listed(action["by"])):
                for binding in self.bindings(action, inherited):
                    if self.holds(action.get("when"), mind, {**binding, "actor": actor}):
                        yield name, binding

    def menu(self, state):
        if self.ending(state) is not None or self.player not in self.living(self.truth(state)):
            return []
        mind = Frame(self.mind(state, self.player), state.turn)
        choices = self.choices(self.player, mind.values[self.player, "role", None], mind)
        return [(name, tuple(binding.values())) for name, binding in choices]

    def suppose(self, beliefs, turn):
        return Frame(dict(zip(self.defaults, beliefs, strict=True)), turn)

    def intention(self, actor, beliefs, turn):
        """The choice that the first fruitful want yields, or None for an idle character."""
        mind = self.suppose(beliefs, turn)
        role = mind.values[actor, "role", None]
        for want in entries(self.roles.get(role, {}), "wants").values():
            bindings = [{**binding, "actor": actor} for binding in self.bindings(want)]
            bindings = [b for b in bindings if self.holds(want.get("when"), mind, b)]
            if "act" in want:
                found = (c for b in bindings for c in self.choices(actor, role, mind, want["act"], b))
                choice = next(found, None)
            else:
                unmet = [b for b in bindings if not self.holds(want["goal"], mind, b)]
                choice = self.plan(actor, role, beliefs, turn, want["goal"], unmet) if unmet else None
            if choice:
                return choice
        return None

    def plan(self, actor, role, start, turn, goal, bindings, allowed=lambda beliefs: True):
        """Uniform-cost search, in which equal costs are ordered by the rank of the plan's first step."""
        first_steps = self.planned_steps(actor, role, start, turn)
        arrival = count()  # Keeps the heap from comparing minds.
        queue = [(cost, rank, next(arrival), after) for rank, (_, cost, after) in enumerate(first_steps)]
        heapq.heapify(queue)
        settled = {start}
        while queue:
            spent, rank, _, beliefs = heapq.heappop(queue)
            if beliefs in settled or not allowed(beliefs):
                continue
            settled.add(beliefs)
            if self.max_plan_states and len(settled) > self.max_plan_states:
                raise TooLarge(f"a search for a plan passed {self.max_plan_states} states")
            mind = self.suppose(beliefs, turn)
            if any(self.holds(goal, mind, binding) for binding in bindings):
                return first_steps[rank][0]
            for _, cost, after in self.planned_steps(actor, role, beliefs, turn):
                heapq.heappush(queue, (spent + cost, rank, next(arrival), after))
        return None

    def planned_steps(self, actor, role, beliefs, turn):
        return [
            (choice, self.actions[choice[0]].get("cost", 1), self.expected(actor, beliefs, turn, *choice))
            for choice in self.choices(actor, role, self.suppose(beliefs, turn))
        ]

    def expected(self, actor, beliefs, turn, name, binding):
        """The beliefs after one step of a plan."""
        mind = self.suppose(beliefs, turn)
        mind.minds[actor] = mind.values
        self.run(self.hopes(name), mind, {**binding, "actor": actor})
        return tuple(mind.values.values())

    def hopes(self, name):
        action = self.actions[name]
        return statements(action["hopes"]) if "hopes" in action else self.blocks(name)[0]

    # Acting

    def outcomes(self, name):
        return [outcome or {} for outcome in listed(self.actions[name].get("outcomes"))] or [{}]

    def blocks(self, name):
        """One for each outcome of an action."""
        return [statements(self.actions[name].get("do"), each.get("do")) for each in self.outcomes(name)]

    def weight(self, outcome, world, names):
        return outcome.get("weight", 1)

    def draws(self, name, world, names):
        """The blocks that can be drawn, with their chances."""
        weights = [self.weight(outcome, world, names) for outcome in self.outcomes(name)]
        weights[0] += not any(weights)
        pairs = zip(self.blocks(name), weights, strict=True)
        return [(block, Fraction(weight, sum(weights))) for block, weight in pairs if weight]

    def attempt(self, state, actor, name, binding):
        names = {**binding, "actor": actor}
        world = self.thaw(state)
        for condition in conditions(self.actions[name].get("when")):
            if not self.value(condition, world, names):
                return [(self.fail(world, condition, names), Fraction(1))]
        if (constraint := self.forbidding(name, world, names)) is not None:
            return [(self.veto(state, constraint, name, names), Fraction(1))]
        results = []
        for block, chance in self.draws(name, world, names):
            after, broken = self.carry_out(state, name, block, names)
            results.append((after if broken is None else self.veto(state, broken, name, names), chance))
        return results

    def fail(self, world, condition, names):
        for slot in self.named(condition, world, names):
            if slot in world.values:
                world.minds[names["actor"]][slot] = world.values[slot]
        self.look(world)
        self.run_rules(world)
        return self.freeze(world)

    def forbidding(self, name, world, names):
        for constraint in self.constraints.values():
            if name in listed(constraint.get("forbid")) and self.holds(constraint.get("when"), world, names):
                return constraint
        return None

    def carry_out(self, state, name, block, names):
        """The state after a block and the rules, and the first `never` that they made true."""
        world = self.thaw(state)
        kept = [
            c for c in self.constraints.values() if "never" in c and not self.holds(c["never"], world, {})
        ]
        self.do(name, block, world, names)
        self.run_rules(world)
        return self.freeze(world), next((c for c in kept if self.holds(c["never"], world, {})), None)

    def do(self, name, block, world, names):
        self.perform(block, world, names, names["actor"])

    def veto(self, state, constraint, vetoed_name, vetoed):
        world = self.thaw(state)
        for name in [*listed(constraint.get("instead")), *listed(self.actions[vetoed_name].get("instead"))]:
            action = self.actions[name]
            for binding in self.bindings(action, vetoed):
                names = {**binding, "actor": vetoed["actor"]}
                if self.holds(action.get("when"), world, names) and not self.forbidding(name, world, names):
                    after, broken = self.carry_out(state, name, self.blocks(name)[0], names)
                    if broken is None:
                        return after
        return state

    def run_rules(self, world):
        for rule in self.rules.values():
            for binding in self.bindings(rule):
                if self.holds(rule.get("when"), world, binding):
                    self.perform(statements(rule.get("do")), world, binding)

    # A turn

    def ending(self, state):
        world = self.thaw(state)
        return next((name for name, e in self.endings.items() if self.holds(e["when"], world, {})), None)

    def turn(self, state, choice):
        name, arguments = choice
        binding = dict(zip(self.actions[name].get("with") or {}, arguments, strict=True))
        results = self.attempt(state, self.player, name, binding)
        for character in self.characters:
            if character != self.player:
                results = [(after, p * q) for s, p in results for after, q in self.move(s, character)]
        return [(self.tick(s), p) for s, p in results]

    def move(self, state, character):
        if character in self.living(self.truth(state)) and self.ending(state) is None:
            choice = self.intention(character, state.minds[self.characters.index(character)], state.turn)
            if choice:
                return self.attempt(state, character, *choice)
        return [(state, Fraction(1))]

    def tick(self, state):
        if state.turn is None or self.ending(state) is not None:
            return state
        world = self.thaw(state)
        world.turn = min(state.turn + 1, self.world["turns"])
        self.run_rules(world)
        return self.freeze(world)

    # Figures of a story graph

    def explore(self, starts, max_states):
        """Breadth first: each state's fewest choices from a case, and its transitions with their chances."""
        depth, transitions = dict.fromkeys(starts, 0), {}
        queue = deque(depth)
        while queue:
            if max_states is not None and len(depth) > max_states:
                raise TooLarge(f"the story graph passed {max_states} states")
            state = queue.popleft()
            menu = self.menu(state)
            transitions[state] = [(s, p / len(menu)) for choice in menu for s, p in self.turn(state, choice)]
            for after, _ in transitions[state]:
                if after not in depth:
                    depth[after] = depth[state] + 1
                    queue.append(after)
        return depth, transitions

    def figures(self, max_states=None):
        starts = self.starts()
        self.max_plan_states = None if max_states is None else MAX_PLAN_STATES
        try:
            depth, transitions = self.explore(starts, max_states)
        finally:
            self.max_plan_states = None

        paths = Counter(starts)
        chance = Counter({state: Fraction(n, len(starts)) for state, n in paths.items()})
        successors = {state: [after for after, _ in out] for state, out in transitions.items()}
        try:
            order = list(TopologicalSorter(successors).static_order())[::-1]
        except CycleError:
            order = None
        for state in order or []:
            for after, p in transitions[state]:
                paths[after] += paths[state]
                chance[after] += chance[state] * p

        leaves = {state: self.ending(state) for state, out in transitions.items() if not out}
        endings = {}
        for name in self.endings:
            states = [state for state, ending in leaves.items() if ending == name]
            endings[name] = {
                "shortest": min((depth[state] for state in states), default=None),
                "playthroughs": None if order is None else sum(paths[state] for state in states),
                "probability": None if order is None else float(sum(chance[state] for state in states)),
            }
        return {"cases": len(starts), "has_dead_ends": None in leaves.values(), "endings": endings}
