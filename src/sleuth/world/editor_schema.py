"""The JSON Schema that an editor completes from. It is the loader's schema, with the short forms allowed.

Nothing is required in it, since any key may come from an included file.
"""

import json
from typing import Any

from sleuth.world import schema
from sleuth.world.bundled import libraries
from sleuth.world.merging import ADDABLE, ALSO, PLACING
from sleuth.world.prose import PRONOUNS

_RANKED = {"Action", "Rule", "Constraint", "Ending", "Quip", "Clue", "Want"}
_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_HINTS = """
about: The topics that it is about.
act: The action to perform.
actions: What can be done, by name; in `schedule`, how many make a turn.
after: The entry that this one follows.
aliases: Other words that the player may type for it.
asserts: What it claims, as `x.p = value` or `x.p != value`.
before: The entry that this one comes ahead of; in `expect`, what must wait for `first`.
believes: What it starts out believing, as `x.p = value`.
by: Who may do or say it; for a clue, what it is found on.
cast: Each binding that satisfies `when` is one way for the story to start.
character: The properties of every character.
characters: The people, by id.
clues: What studying a thing, a place or a person shows.
command: What the player types.
conditions: Named conditions, to be used in any other.
confronted: The sources that it replies to, when confronted with them.
constraints: What the drama manager keeps from happening.
cost: What it costs in a plan.
default: The value where none is given.
description: What it looks like; at the top, the story's opening.
do: Statements, run in order.
earshot: For those who hear it, but can't tell who it is.
effects: Named blocks of statements, to be used in any other.
endings: How the story can end. The first that is true wins.
eventually: Every playthrough makes this true.
exits: The place that each direction leads to.
expect: What `sleuth verify` is to prove.
failed: Told when the attempt fails.
fires: Whether it fires after every attempt, once, or at the end of each turn.
first: This has been true by the time that `before` is.
forbid: The actions to veto while `when` holds.
format: The version of the world language: 1.
goal: A condition to plan for.
group: Where the console shows it.
guise: The thing that hides who `seen` is, or none.
hears: When `seer` hears what `seen` does.
hopes: What a planner expects it to do.
incapacitated: While any of these holds, `actor` can choose only passive actions.
include: Libraries by name, and files of your own.
initiative: A number for each `actor`. The highest acts first.
instead: Counter-actions to try after a veto.
keep: A condition to plan for, which later wants may not undo.
knowledge: What everyone knows at the start.
known: Whether it is known to all, learned by sight, or secret.
lasts: For how many choices the desire is held.
like: A role whose wants and actions this one has too.
mystery: The parameters that the player is to deduce.
name: What it is called in the story.
never: A condition to keep from coming true; in `expect`, one that no playthrough makes true.
note: Its entry in the notebook.
outcome: Whether the player has won.
outcomes: The ways that it can go, one of which is drawn.
passive: It can be chosen even when incapacitated.
per: It keeps one value for each of these.
perception: Who sees and hears what.
person: Whether texts call the player "you".
place: The properties of every place.
places: The places, by id.
player: The character whom the user plays.
possibly: Some playthrough makes this true.
properties: What can be true of places, characters, things and the world.
quips: What people say.
raises: The topics that it makes the listener aware of.
remark: What a scene adds about each character or thing that is `seen`.
remove: Included entries to leave out, like `actions.wait`.
retold: Its words when passed on. Only with these does it spread.
roles: What each sort of character wants.
rules: What happens by itself.
schedule: Who acts when.
sees: When `seer` would see `seen` at `spot`.
settings: Values for the settings that a library declares.
shuffled: Each order of the other characters is a case.
supposed: The properties of which characters guess each other's beliefs.
target: For the first parameter that is a character.
actor: For whoever does it.
text: What is told. A list holds variants.
thing: The properties of every thing.
things: The things, by id.
title: The story's name.
topics: What can be talked about.
trust: How far the speaker must trust the listener.
turns: A clock that counts up to this.
type: bool, a range like 0..3, a list of words, a kind, or topic.
unasked: The speaker may bring it up.
unmet: What a player is told who is held up by this.
unseen: Stands for the description of a place that can't be seen.
until: The desire is given up when this holds.
value: The setting's value.
wants: What it wants, the most pressing first.
weight: A number, or a sum that may read the state.
when: Conditions that must all hold.
with: Parameters, and their types.
witnesses: For each who sees it.
world: Properties of the world as a whole, or their starting values.
"""


def editor_schema() -> str:
    whole = schema.WorldFile.model_json_schema()
    sections = whole.pop("$defs")
    include = {"anyOf": [{"enum": list(libraries())}, {"type": "string"}]}
    whole["properties"] |= {
        "include": {"type": "array", "items": include},
        "remove": {"type": "array", "items": {"type": "string"}},
    }
    described = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **_section("WorldFile", whole),
        "definitions": {name: _section(name, each) for name, each in sections.items()},
    }
    return json.dumps(described, indent=1).replace("#/$defs/", "#/definitions/") + "\n"


def _section(name: str, strict: dict[str, Any]) -> dict[str, Any]:
    hints = dict(line.split(": ", 1) for line in _HINTS.strip().splitlines())
    given = strict["properties"] | {key: {"type": "string"} for key in PLACING if name in _RANKED}
    keys = {
        key: {"description": hints[key], "anyOf": [_loosened(each), {"type": "null"}]}
        for key, each in given.items()
    }
    if name not in ("Texts", "ActionTexts"):
        keys |= {
            ALSO + key: {**keys[key], "description": f"Added to the included `{key}`."}
            for key in given
            if key in ADDABLE
        }
    if strict["additionalProperties"]:
        keys["aliases"] = {"description": hints["aliases"]}
        keys["pronouns"] = {"description": "she, he, they or it.", "examples": list(PRONOUNS)}
        keys["at"] = {"description": "Where it starts."}
    section = {
        "type": ["object", "null"],
        "properties": keys,
        "additionalProperties": strict["additionalProperties"],
    }
    short_for = getattr(schema, name).short_for
    return {"anyOf": [section, keys[short_for]]} if short_for else section


def _loosened(strict: dict[str, Any]) -> dict[str, Any]:
    """One item may stand for a list, and YAML may take a text for a number."""
    if "anyOf" in strict:
        return {"anyOf": [_loosened(each) for each in strict["anyOf"]]}
    if strict.get("type") == "array":
        return {"anyOf": [item := _loosened(strict["items"]), {"type": "array", "items": item}]}
    if isinstance(each := strict.get("additionalProperties"), dict):
        return {"type": "object", "additionalProperties": _loosened(each)}
    if strict.get("type") == "string" and "enum" not in strict:
        return _SCALAR
    return {key: value for key, value in strict.items() if key not in ("title", "default")}
