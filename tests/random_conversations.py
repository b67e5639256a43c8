"""Small random worlds of quips and clues, built on the `conversation` library."""

import random

CHARACTERS = ["pia", "quinn", "rosa"]
SOURCES = [*CHARACTERS, "urn", "barn"]
TOPICS = ["evening", "will", "urn", "quinn"]
# Nothing assigns these, so a quip that is retold may name them.
CLAIMS = [
    "quinn.was = attic", "quinn.was = barn", "quinn.was != attic", "quinn.was != barn",
    "quinn.was = rosa.was", "urn.cracked", "not urn.cracked", "urn.cracked = false",
    "world.hour = 1", "world.hour != 1", "world.hour = 2",
]  # fmt: skip


class Gossip:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.quips, self.clues = {}, {}

    def chance(self, p):
        return self.random.random() < p

    def saying(self, number, speaker):
        """What a quip and a clue have in common."""
        pick = self.random.choice
        words = pick(
            ["", " $quinn.was", " ${if urn.cracked}alas${else}well${end}", " ${one of}ah${or}oh${end}"]
        )
        saying = {"text": f'"Number {number}{words}," says ${speaker} to $listener.'}
        if self.chance(0.85):
            saying["asserts"] = self.random.sample(CLAIMS, pick([1, 1, 2]))
        if self.chance(0.2):
            saying["raises"] = pick(TOPICS)
        if self.chance(0.3):
            saying["note"] = pick(["", f"Note {number}, on $quinn.was."])
        if self.chance(0.25):
            earlier = [f"heard(listener, {name})" for name in [*self.quips, *self.clues]]
            saying["when"] = pick(["turn > 1", "urn.cracked", "listener == player", *earlier])
        if self.chance(0.15):
            saying["do"] = pick(
                ["listener.trust[quinn] -= 1", "rosa.trust[listener] += 1", "bring_up(listener, will)"]
            )
        return saying

    def quip(self, number):
        quip = self.saying(number, "speaker") | {
            "by": self.random.sample(CHARACTERS, self.random.choice([1, 2]))
        }
        if self.chance(0.2):
            return quip | {"confronted": self.random.choice([*SOURCES, "character", "thing"])}
        quip["about"] = self.random.choice([*TOPICS, "evening", "evening", "evening", "character"])
        if self.chance(0.15):
            quip["trust"] = 2
        if self.chance(0.5):
            quip["unasked"] = True
        if self.chance(0.4) and quip["about"] != "character":
            quip["retold"] = f'"$source said number {number}," says $speaker.'
        elif self.chance(0.3):
            quip["asserts"] = self.random.choice(["speaker.was = speaker.was", "quinn.was = speaker.at"])
        return quip

    def clue(self, number):
        clue = self.saying(number, "source") | {"by": self.random.choice(["urn", "urn", "barn", "quinn"])}
        return clue | (
            {"retold": f"$speaker tells $listener of $source, number {number}."} if self.chance(0.4) else {}
        )

    def world(self):
        for number in range(self.random.choice([1, 2])):
            self.clues[f"clue_{number}"] = self.clue(number)
        for number in range(self.random.choice([3, 4, 5])):
            self.quips[f"quip_{number}"] = self.quip(number)
        homes = ["barn"] * 7 + ["attic"]
        return {
            "format": 1,
            "include": "conversation",
            "remove": ["actions.take", "actions.drop", "actions.give"],
            "settings": {"distant_talk": self.chance(0.2)},
            "player": "pia",
            "turns": 5,
            "properties": {
                "character": {"was": {"type": "place", "known": "secret"}},
                "thing": {"cracked": {"type": "bool", "known": "secret"}},
                "world": {"hour": {"type": "0..2", "known": "secret"}},
            },
            "places": {"attic": {"exits": {"down": "barn"}}, "barn": {"exits": {"up": "attic"}}},
            "characters": {
                c: {"at": self.random.choice(homes), "was": self.random.choice(["attic", "barn"])}
                | ({"role": "gossip"} if c != "pia" and self.chance(0.6) else {})
                for c in CHARACTERS
            },
            "things": {"urn": {"at": "barn"}},
            "cast": {"with": {"flag": "bool"}, "do": "urn.cracked = flag"},
            "topics": {"evening": {}, "will": {}},
            "quips": self.quips,
            "clues": self.clues,
            "roles": {
                "gossip": {
                    "wants": {act: {"act": act} for act in self.random.sample(["tell", "ask", "study"], 2)}
                }
            },
            "endings": {"late": {"when": "turn == 5"}},
        }


def conversation_world(seed):
    """The same seed always gives the same world."""
    return Gossip(seed).world() | {"title": f"Conversation {seed}"}
