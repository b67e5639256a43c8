"""Behaviour trees as docs/behaviours.md describes them, in objects that share no code with the engine."""

import random

ROOMS = ["hall", "library", "study"]
CONDITIONS = ["world.red", "not world.red", "world.green", "not world.green", "actor.at == hall"]
FAILED, MET, DONE, RUNNING = "failed", "met", "done", "running"

WORLD = """
properties:
  world: {red: {type: bool}, green: {type: bool}, strict: {type: bool}, urgent: {type: bool}}
  place: {shut: {type: bool, known: always}}
actions:
  go: {with: {to: place}, when: "actor == ada and adjacent(actor.at, to) and not to.shut", do: actor.at = to}
  dust: {when: actor == ada}
  mop: {when: actor == ada and world.green}
  sing: {when: actor == ada}
  panic: {when: actor == ada}
  red: {when: actor == player, do: world.red = not world.red}
  green: {when: actor == player, do: world.green = not world.green}
  strict: {when: actor == player, do: world.strict = not world.strict}
  urgent: {when: actor == player, do: world.urgent = not world.urgent}
  shut: {when: actor == player, do: study.shut = not study.shut}
  wait: {when: actor == player}
constraints:
  quiet: {forbid: sing, when: world.strict}
roles:
  maid:
    wants:
      panic: {when: world.urgent and world.red, act: panic}
"""
COMMANDS = ["red", "green", "strict", "urgent", "shut", "wait", "wait", "wait"]


def random_tree(chance: random.Random, depth=3):
    forms = ["act", "act", "goal", "condition"] + ["sequence", "selector", "repeat"] * (2 * (depth > 0))
    form = chance.choice(forms[4:] if depth == 3 else forms)
    if form in ("sequence", "selector"):
        step = {form: [random_tree(chance, depth - 1) for _ in range(chance.randint(2, 3))]}
        step |= {"interruptible": False} if form == "sequence" and chance.random() < 0.4 else {}
    elif form == "repeat":
        body = {chance.choice(["sequence", "selector"]): [random_tree(chance, depth - 1), {"act": "dust"}]}
        step = {form: body} | chance.choice([{}, {"times": 2}, {"until": chance.choice(CONDITIONS)}])
    else:
        options = {"act": ["dust", "mop", "sing"], "goal": [f"actor.at == {each}" for each in ROOMS]}
        step = {form: chance.choice(options.get(form, CONDITIONS))}
    return step | {key: chance.choice(CONDITIONS) for key in ("when", "while") if chance.random() < 0.2}


class Maid:
    def __init__(self, tree):
        self.flags, self.at = dict.fromkeys(COMMANDS, False), "hall"
        self.root, self.finished, self.chosen = Step(tree, self), False, None

    def holds(self, condition):
        if condition.startswith("not "):
            return not self.holds(condition[4:])
        return self.flags[condition[6:]] if condition.startswith("world.") else condition.endswith(self.at)

    def turn(self, command):
        self.flags[command] ^= True
        self.chosen = None
        for step in self.root.innermost_first():
            if not step.given.get("interruptible", True) and step.begun and step.waiting is None:
                if (result := step.tick()) == RUNNING:
                    break
                step.begun, step.waiting = True, result
        if not self.chosen and self.flags["urgent"] and self.flags["red"]:
            self.chosen = "panic"
        if not self.chosen and not self.finished:
            had_begun, result = self.root.begun, self.root.tick()
            self.finished = (self.root.tick() if had_begun and result == FAILED else result) == DONE
        if self.chosen and self.chosen.startswith("go "):
            self.at = self.chosen[3:]
        return self.chosen


class Step:
    def __init__(self, given, maid):
        self.given, self.maid = given, maid
        self.form = next(iter(given))
        inner = given[self.form] if self.form in ("sequence", "selector") else [given.get("repeat")]
        self.children = [Step(each, maid) for each in inner if each]
        self.forget()

    def forget(self):
        self.begun, self.waiting, self.count = False, None, 0
        for child in self.children:
            child.forget()

    def innermost_first(self):
        return [*(each for child in self.children for each in child.innermost_first()), self]

    def allowed(self, *keys):
        return all(self.maid.holds(self.given[key]) for key in keys if key in self.given)

    def through(self):
        """It has begun, and has nothing left to do."""
        if self.waiting or not self.begun:
            return self.waiting == DONE
        busy = [each for each in self.children if each.begun]
        is_done = len(busy) == 1 and busy[0].through()
        if self.form == "sequence":
            rest = self.children[self.count + 1 :]
            return is_done and all(
                not it.children and it.form != "act" and it.allowed("when", "while", it.form) for it in rest
            )
        if self.form == "repeat":
            return (
                self.allowed("until")
                if "until" in self.given
                else is_done and self.count + 1 == self.given.get("times")
            )
        return is_done if self.children else self.allowed("goal")

    def tick(self):
        if self.waiting:
            result = self.waiting
        elif not (self.through() or self.allowed(*("when", "while")[self.begun :])):
            result = FAILED
        else:
            result = getattr(self, self.form)()
        if result == RUNNING:
            self.begun = True
            return result
        result = result if result == FAILED else DONE if self.begun else MET
        self.forget()
        return result

    def act(self):
        name, flags = self.given["act"], self.maid.flags
        if name == "mop" and not flags["green"]:
            return FAILED
        self.maid.chosen, self.waiting = name, FAILED if name == "sing" and flags["strict"] else DONE
        return RUNNING

    def goal(self):
        here, there = ROOMS.index(self.maid.at), ROOMS.index(self.given["goal"].split()[-1])
        if here == there:
            return MET
        if there == 2 and self.maid.flags["shut"]:
            return FAILED
        self.maid.chosen = f"go {ROOMS[here + (1 if there > here else -1)]}"
        return RUNNING

    def condition(self):
        return MET if self.maid.holds(self.given["condition"]) else FAILED

    def sequence(self):
        while self.count < len(self.children):
            if (result := self.children[self.count].tick()) in (FAILED, RUNNING):
                return result
            self.count += 1
        return MET

    def selector(self):
        is_closing = any(each.through() for each in self.children)
        for number, child in enumerate(self.children):
            if is_closing and not child.begun:
                continue
            result = child.tick()
            if result == DONE and any(each.begun for each in self.children[number + 1 :]):
                self.count = 1
                return self.selector()
            if result != FAILED:
                return result
        return MET if self.count else FAILED

    def repeat(self):
        if self.count == self.given.get("times") or (
            "until" in self.given and self.maid.holds(self.given["until"])
        ):
            return MET
        if (result := self.children[0].tick()) in (FAILED, RUNNING):
            return result
        self.count += 1
        return self.repeat() if result == DONE else RUNNING
