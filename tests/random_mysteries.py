"""Small mysteries, put together from the devices that make one fair or unfair. Each ends with its clock."""

import random

import yaml

BASE = """\
format: 1
title: A Random Mystery
player: vale
properties:
  world:
    killer: {type: character, known: secret}
    spot: {type: place, known: secret}
    named: {type: character}
    spoilt: {type: bool, known: secret}
    hunch: {type: character, known: secret, text: ""}
  character:
    nervous: {type: bool}
    spoke: {type: bool, known: secret}
places:
  hall: {exits: {north: study}}
  study: {exits: {south: hall}}
characters:
  vale: {at: hall, role: detective}
cast:
  with: {culprit: character}
  when: [culprit != player]
  do: |
    culprit.role = villain
    world.killer = culprit
  mystery: [culprit]
actions: {}
roles: {detective: {}, guest: {wants: {}}, villain: {wants: {}}}
rules: {}
constraints: {}
endings: {}
"""
NAMES_THE_KILLER = "actor.believes[world.killer.role] = villain"


class Plotter:
    def __init__(self, seed):
        self.random, self.world = random.Random(seed), yaml.safe_load(BASE)
        self.suspects = ["ada", "boris", "clara"][: self.pick(2, 2, 3)]
        self.world |= {"title": f"Random Mystery {seed}", "turns": self.pick(3, 4, 4, 5)}
        for each in self.suspects:
            self.world["characters"][each] = {"at": self.pick("hall", "hall", "study"), "role": "guest"}
        self.actions, self.has_spot = self.world["actions"], self.chance(0.35)

    def chance(self, p):
        return self.random.random() < p

    def pick(self, *options):
        return self.random.choice(options)

    def suspect(self):
        return self.pick(*self.suspects)

    def offer(self, name, *when, **keys):
        self.actions[name] = {"by": "detective", **({"when": list(when)} if when else {}), **keys}

    def habit(self, roles, name, *when, **keys):
        self.actions[name] = {"by": list(roles), **keys}
        for role in roles:
            self.world["roles"][role]["wants"][name] = {"act": name, **({"when": list(when)} if when else {})}

    def somewhere(self):
        return self.pick([], [], ["actor.at == study"])

    def sometime(self):
        return self.pick([], ["turn == 1"], ["turn == 2"], ["turn > 1"])

    def disclosure(self):
        """An effect that tells all, some or none of the solution."""
        return self.pick(
            NAMES_THE_KILLER,
            NAMES_THE_KILLER,
            'say("The initials are those of $world.killer.")',
            f'if world.killer == {self.suspect()}:\n  say("There is ash here.")',
            f'if world.killer == {self.suspect()}:\n  say("Just dust.")\nelse:\n  say("Just dust.")',
            f"if world.killer != {(innocent := self.suspect())}:\n  actor.believes[{innocent}.role] = guest",
            "actor.believes[world.hunch] = world.killer",
        )

    # Devices

    def clue(self):
        do = self.disclosure()
        if self.has_spot and self.chance(0.7):
            do = "if actor.at == world.spot:\n  " + do.replace("\n", "\n  ")
        self.offer("search", *self.somewhere(), do=do, text="$actor searches.")

    def lucky_clue(self):
        found = {"weight": self.pick(1, 2, 3), "do": self.disclosure(), "text": "Something glints."}
        missed = {"text": self.pick("Something glints.", "It is too dark.")}
        if self.chance(0.3):
            missed["do"] = "world.spoilt = true"
        self.offer("rummage", *self.somewhere(), outcomes=[found, missed])

    def omen(self):
        """It shifts the odds, and rules a case out only where its weight comes to nothing."""
        weight = f"{self.pick(0, 1, 1)} + (2 if world.killer == {self.suspect()} else 0)"
        self.offer("listen", outcomes=[{"weight": weight, "text": "A dog barks."}, {"text": "All is still."}])

    def witness(self):
        framed, other = self.random.sample(self.suspects, 2)
        lie = self.pick(
            f"actor.believes[({other} if who == {framed} else {framed}).role] = villain",
            f"actor.believes[{framed}.role] = villain",
            'say("$who shrugs.")',
        )
        truth = self.pick(NAMES_THE_KILLER, NAMES_THE_KILLER, 'say("$who shrugs.")')
        do = f"if who == world.killer:\n  {lie}\nelse:\n  {truth}"
        self.offer("ask", "who != actor and who.at == actor.at", do=do, **{"with": {"who": "character"}})

    def twin_deeds(self):
        """Two actions that read the same, or don't."""
        when = self.sometime()
        text = self.pick("$actor coughs.", "$actor coughs.", "$actor sighs.", "")
        self.habit(["villain"], "plot", *when, text=text)
        self.habit(["guest"], "fidget", *when, text=self.pick("$actor coughs.", text))

    def prowler(self):
        roles = self.pick(["villain"], ["villain"], ["villain", "guest"])
        moves = {"do": "actor.at = hall if actor.at == study else study"}
        keys = {"outcomes": [moves, {"weight": 2}]} if self.chance(0.3) and len(roles) == 1 else moves
        self.habit(roles, "prowl", f"turn == {self.pick(1, 2)}", **keys)

    def noise(self):
        text = {"earshot": self.pick("$actor drops something.", "A door bangs."), "witnesses": ""}
        self.habit(["villain"], "blunder", *self.sometime(), text=text)

    def framing(self):
        scapegoat = self.suspect()
        do = f"actor.spoke = true\nplayer.believes[{scapegoat}.role] = villain"
        keys = {"text": "$actor whispers."} if self.chance(0.5) else {}
        self.habit(["villain"], "frame", "not actor.spoke", *self.sometime(), do=do, **keys)

    def sabotage(self):
        spoils = {"do": "world.spoilt = true"}
        keys = self.pick(spoils, {"outcomes": [spoils, {"weight": 3}]})
        self.habit(["villain"], "burn", "actor.at == study", f"turn == {self.pick(1, 2, 3)}", **keys)

    def nerves(self):
        self.world["rules"]["nerves"] = {
            "with": {"who": "character"},
            "when": [f"who.role == villain and turn >= {self.pick(1, 2, 3)}", "not who.nervous"],
            "do": "who.nervous = true",
        }

    def telling_menu(self):
        """The hunch is never told, so only the menu shows it."""
        self.offer("ponder", "world.hunch == none", do="actor.believes[world.hunch] = world.killer")
        self.offer("shadow", f"world.hunch == {self.suspect()}")

    def locked_door(self):
        self.offer("pry", f"world.killer != {self.suspect()}", text="The drawer opens.")

    def veto(self):
        self.actions["stumble"] = {"by": "director", "text": self.pick("$actor waits.", "$actor stumbles.")}
        self.offer("wait", text="$actor waits.")
        self.world["constraints"]["spare"] = {
            "forbid": "wait",
            "when": [f"world.killer == {self.suspect()}", *self.sometime()],
            "instead": "stumble",
        }

    def confession(self):
        self.world["rules"]["confession"] = {
            "when": f"turn == {self.pick(2, 3, self.world['turns'])}",
            "fires": "once",
            "text": "$world.killer breaks down.",
        }

    # The frame

    def cast(self):
        cast = self.world["cast"]
        if self.has_spot:
            cast["with"]["hiding"] = "place"
            cast["do"] += "world.spot = hiding\n"
            if self.chance(0.3):
                cast["when"].append(f"hiding == study or culprit != {self.suspect()}")
            if self.chance(0.15):
                cast["mystery"].append("hiding")
        if self.chance(0.08):
            cast["do"] += "culprit.at = study\n"

    def accusation(self):
        evidence = self.pick([], [], [], ["actor.believes[who.role == villain]"], ["who.at == actor.at"])
        keys = {"with": {"who": "character"}, "do": "world.named = who"}
        if self.chance(0.15):
            keys["outcomes"] = [{"weight": 3}, {"do": "world.spoilt = true"}]
        self.offer("accuse", "who != actor and world.named == none", *evidence, **keys)
        late = f"turn == {self.world['turns']}"
        delay = [late] if self.chance(0.2) else []
        self.world["endings"] = {
            "solved": {
                "when": [*delay, "world.named == world.killer and not world.spoilt"],
                "outcome": "win",
            },
            "mistaken": {"when": [*delay, "world.named != none"], "outcome": "lose"},
            "dawn": {"when": late, "outcome": self.pick("lose", "draw")},
        }

    def mystery(self):
        self.cast()
        leads = [self.clue, self.clue, self.lucky_clue, self.witness, self.telling_menu, self.locked_door]
        twists = [
            self.omen, self.twin_deeds, self.prowler, self.noise, self.framing, self.sabotage,
            self.nerves, self.veto, self.confession, self.lucky_clue,
        ]  # fmt: skip
        for device in self.random.sample(leads, self.pick(1, 1, 2)) + self.random.sample(
            twists, self.pick(1, 2)
        ):
            device()
        if self.chance(0.7):
            self.offer("go", "adjacent(actor.at, to)", do="actor.at = to", **{"with": {"to": "place"}})
        if self.chance(0.4):
            self.offer("wait", text="$actor waits.")
        if self.chance(0.12):
            self.world |= {"schedule": {"actions": 2}, "turns": self.pick(2, 3)}
        self.accusation()
        return self.world


def random_mystery(seed):
    """The same seed always gives the same mystery."""
    return Plotter(seed).mystery()
