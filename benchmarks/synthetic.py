"""Worlds made to measure: a town of any size for live turns, and a sliding puzzle for bare expansion."""

import random

import yaml

STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}

TOWN = """
format: 1
title: A Synthetic Town
player: constable
properties:
  character:
    fear: {type: 0..3, known: secret}
    home: {type: place, known: secret}
    prize: {type: thing, known: secret}
    told: {type: bool, per: character, known: secret}
  place:
    searched: {type: bool}
actions:
  wait: {by: officer, text: $actor waits.}
  go:
    with: {to: place}
    when: adjacent(actor.at, to)
    do: actor.at = to
    text: $actor goes to $to.
  take:
    with: {item: thing}
    when: item.at == actor.at
    do: item.at = actor
    text: $actor takes $item.
  drop:
    with: {item: thing}
    when: item.at == actor
    do: item.at = actor.at
    text: $actor puts down $item.
  search:
    when: not actor.at.searched
    do: actor.at.searched = true
    text: $actor searches.
  tidy:
    by: warden
    when: actor.at.searched
    do: actor.at.searched = false
    text: $actor tidies up.
  gossip:
    by: collector
    with: {other: character}
    when: other != actor and other.at == actor.at and not actor.told[other]
    do: |
      actor.told[other] = true
      for t in thing:
        if other.believes[t.at] == none:
          other.believes[t.at] = actor.believes[t.at]
    text: $actor gossips with $other.
  menace:
    by: bully
    with: {victim: character}
    when:
      - victim != actor and victim.at == actor.at and victim.fear == 0
      - count(c.at == actor.at for c in character) == 2
    outcomes:
      - {weight: 2, do: victim.fear += 2, text: $actor frightens $victim.}
      - {text: $victim laughs at $actor.}
  slink:
    by: director
    with: {to: place}
    when: adjacent(actor.at, to)
    do: actor.at = to
    text: $actor slinks off to $to.
roles:
  officer: {}
  collector:
    wants:
      chat: {act: gossip}
      bring it home: {goal: actor.prize.at == actor.home}
      look around: {with: {room: place}, goal: room.searched}
      go home: {goal: actor.at == actor.home}
  warden:
    wants:
      keep order: {with: {room: place}, goal: not room.searched}
      gather: {with: {item: thing}, goal: item.at == actor}
      patrol: {goal: actor.at == actor.home}
  bully:
    wants:
      frighten: {with: {victim: character}, when: victim != actor, goal: victim.fear > 0}
      prowl: {with: {room: place}, goal: room.searched}
rules:
  comfort:
    with: {friend: character, sufferer: character}
    when: friend != sufferer and friend.at == sufferer.at and friend.role == warden and sufferer.fear > 0
    do: sufferer.fear -= 1
    text: $friend calms $sufferer.
constraints:
  respect: {forbid: menace, when: victim == player, instead: slink}
  no panic: {never: count(c.fear > 1 for c in character) > 3, instead: slink}
endings:
  panic: {when: all(c.fear > 0 for c in character), outcome: lose}
"""


def grid(width, height):
    return {
        f"p{x}_{y}": {
            "exits": {
                way: f"p{x + dx}_{y + dy}"
                for way, (dx, dy) in STEPS.items()
                if 0 <= x + dx < width and 0 <= y + dy < height
            }
        }
        for y in range(height)
        for x in range(width)
    }


def town(planners=12, width=6, height=5, things=20, seed=0):
    """Everyone but the constable plans, and knows where a few things and people are."""
    chance, world = random.Random(seed), yaml.safe_load(TOWN)
    world["places"] = grid(width, height)
    places, names = list(world["places"]), [f"citizen{n}" for n in range(planners)]
    world["things"] = {f"item{n}": {"at": chance.choice(places)} for n in range(things)}
    world["characters"] = {"constable": {"role": "officer", "at": places[0]}}
    for number, name in enumerate(names):
        prize = chance.choice(list(world["things"]))
        known = [prize, *chance.sample(list(world["things"]), 3), *chance.sample(names, 2)]
        world["characters"][name] = {
            "role": ("collector", "collector", "warden", "bully")[number % 4],
            "at": chance.choice(places),
            "home": chance.choice(places),
            "prize": prize,
            "believes": [f"{each}.at = {each}.at" for each in known],
        }
    return yaml.safe_dump(world, sort_keys=False)


def country_house(guests=8, width=4, height=3, things=15, seed=0):
    """The whole library at work, with ten quips to a guest, a clue on each thing, and some dark rooms."""
    chance, places = random.Random(seed), grid(width, height)
    rooms, names = list(places), [f"guest{n}" for n in range(guests)]
    tempers = ["cunning", "talkative", "steady", "peaceful", "silent", "aggressive", "cowardly"]
    for room in chance.sample(rooms[1:], 2):
        places[room]["dark"] = True
    cast = {
        name: {
            "role": "ordinary" if n else "antagonist",
            "temperament": tempers[n % 7],
            "at": chance.choice(rooms),
        }
        for n, name in enumerate(names)
    }
    cast[names[0]] |= {"scapegoat": names[1], "prey": names[2]}

    def testimony(source):
        claim = f"{chance.choice(names)}.was = {chance.choice(rooms)}"
        return {"by": source, "asserts": claim, "text": "So it was."}

    quips = {
        f"{name} says {n}": testimony(name)
        | {"about": f"topic{n}"}
        | ({} if n % 5 else {"retold": "So they say."})
        for name in names
        for n in range(10)
    }
    world = {
        "format": 1,
        "title": "A Country House",
        "player": "sleuth",
        "include": ["thesis", "perception"],
        "turns": 40,
        "properties": {"character": {"was": {"type": "place", "known": "secret"}}},
        "places": places,
        "characters": {"sleuth": {"role": "protagonist", "at": rooms[0]}, **cast},
        "things": {f"item{n}": {"at": chance.choice(rooms), "portable": n % 3 == 0} for n in range(things)},
        "knowledge": ["character.at", "thing.at"],
        "topics": {f"topic{n}": {} for n in range(10)},
        "quips": quips,
        "clues": {f"clue {n}": testimony(f"item{n}") for n in range(things)},
    }
    return yaml.safe_dump(world, sort_keys=False)


def sliding_puzzle(width=5, height=2):
    """The player is the gap. Half of all arrangements can be reached: 1,814,400 on a board of 5 by 2."""
    places = grid(width, height)
    gap, *squares = places
    slide = "for t in thing:\n  if t.at == to:\n    t.at = actor.at\nactor.at = to\n"
    world = {
        "format": 1,
        "title": "A Sliding Puzzle",
        "player": "gap",
        "places": places,
        "characters": {"gap": {"at": gap}},
        "things": {f"tile{n}": {"at": square} for n, square in enumerate(squares)},
        "actions": {"slide": {"with": {"to": "place"}, "when": "adjacent(actor.at, to)", "do": slide}},
        # One pair swapped is out of reach, so every tile matters and no state is cut off.
        "endings": {
            "swapped": {
                "when": [
                    f"tile{n}.at == {square}"
                    for n, square in enumerate([squares[1], squares[0], *squares[2:]])
                ]
            }
        },
    }
    return yaml.safe_dump(world, sort_keys=False)


def crew(hands=12, width=6, height=5, things=20, seed=0):
    """Everyone has feelings and a tree of its own, with an alarm, an errand and a round of goals."""
    chance, places = random.Random(seed), grid(width, height)
    rooms, items = list(places), [f"item{n}" for n in range(things)]
    names = [f"hand{n}" for n in range(hands)]

    def tree():
        posts = [{"sequence": [{"goal": f"actor.at == {each}"}, "scrub"]} for each in chance.sample(rooms, 3)]
        alarm = {
            "when": "actor.feels[fear] >= 50",
            "sequence": ["shout", {"goal": f"actor.at == {rooms[0]}"}],
        }
        return {"repeat": {"selector": [alarm, "tidy", {"sequence": posts}]}}

    tempers = ["sanguine", "choleric", "melancholic", "phlegmatic"]
    world = {
        "format": 1,
        "title": "A Crew",
        "include": "feelings",
        "player": "captain",
        "places": places,
        "characters": {"captain": {"at": rooms[0]}}
        | {
            it: {"at": chance.choice(rooms), "temperament": chance.choice(tempers), "behaviour": tree()}
            for it in names
        },
        "things": {each: {"at": chance.choice(rooms), "portable": True} for each in items},
        "actions": {
            "scrub": {"takes": 2, "stirs": {"witnesses": {"trust": 10}}},
            "shout": {"stirs": {"actor": {"fear": -30}, "witnesses": {"fear": 20, "surprise": 20}}},
            "bellow": {
                "when": "actor == player",
                "stirs": {"witnesses": {"fear": 60}, "earshot": {"fear": 30}},
            },
        },
        "endings": {"mutiny": {"when": "all(c.regard[captain] < 0 for c in character if c != captain)"}},
        "behaviours": {"tidy": {"sequence": ["take(item)", "go(there)", "drop(item)", "scrub"]}},
    }
    return yaml.safe_dump(world, sort_keys=False)
