"""The JSON Schema that an editor completes from. It is the loader's schema, with the short forms allowed.

Nothing is required in it, since any key may come from an included file.
"""

import json
from typing import Any

from sleuth.world import schema
from sleuth.world.bundled import libraries
from sleuth.world.editor_hints import HINTS
from sleuth.world.merging import ADDABLE, ALSO, PLACING
from sleuth.world.prose import PRONOUNS

_RANKED = {"Action", "Rule", "Constraint", "Ending", "Quip", "Clue", "Want", "Reaction", "Intervention"}
_SCALAR = {"type": ["string", "number", "boolean", "null"]}


def editor_schema() -> str:
    whole = schema.ScriptedWorldFile.model_json_schema()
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
    given = strict["properties"] | {key: {"type": "string"} for key in PLACING if name in _RANKED}
    keys = {
        key: {"description": HINTS[key], "anyOf": [_loosened(each), {"type": "null"}]}
        for key, each in given.items()
    }
    if name not in ("Texts", "ActionTexts"):
        keys |= {
            ALSO + key: {**keys[key], "description": f"Added to the included `{key}`."}
            for key in given
            if key in ADDABLE
        }
    if strict["additionalProperties"]:
        keys["aliases"] = {"description": HINTS["aliases"]}
        keys["pronouns"] = {"description": "she, he, they or it.", "examples": list(PRONOUNS)}
        keys["at"] = {"description": "Where it starts."}
    if "uses" in keys:
        keys["uses"] = {"description": HINTS["uses"]}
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
