"""Fit a document to the schema, setting aside what doesn't fit so that the rest can still be checked."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sleuth.world import limits, schema
from sleuth.world.document import Document
from sleuth.world.problems import WorldError, suggest
from sleuth.world.yaml_file import Path
from sleuth.world.yaml_slips import QUOTE_IT

# Enough to go on checking a world that lacks one of these.
_STAND_INS: dict[str, Any] = {"format": "1", "title": "", "actions": {}}
_SMALL_NUMBERS = {"fades", "grain", "level", "looks_ahead", "sway", "changes_after", "takes", "over"}


def fit(document: Document) -> schema.WorldFile:
    first_pass, named = True, document.node(("properties", "character")).entries
    shape = schema.WorldFile if "behaviour" in named else schema.ScriptedWorldFile
    while True:
        try:
            return shape.model_validate(document.data)
        except ValidationError as error:
            # Later passes only meet the holes that the first one left.
            faults = {_path_in(document.data, detail["loc"]): detail for detail in error.errors()}
            if first_pass:
                _report(document, error.errors())
            if not all(_set_aside(document, path, detail) for path, detail in faults.items()):
                raise WorldError(document.problems) from None
            first_pass = False


def _report(document: Document, details: list[ErrorDetails]) -> None:
    reported: set[Path] = set()
    suggested: set[tuple[Path, str]] = set()
    for detail in sorted(details, key=lambda detail: detail["type"] != "extra_forbidden"):
        path, last = _path_in(document.data, detail["loc"]), str((detail["loc"] or ("",))[-1])
        if detail["type"] == "extra_forbidden":
            fix = suggest(last, schema.keys_at(detail["loc"][:-1]))
            fix = "put it under `cast`" if path == ("mystery",) else fix
            suggested.add((path[:-1], fix))
            document.report(path, f"`{last}` is not a key that can stand here", fix, key=True)
        elif detail["type"] == "missing":
            if (path, suggest(last, [last])) not in suggested:
                document.report(path, f"`{last}` is missing", f"add `{last}:` with its value", key=True)
        elif path not in reported:
            reported.add(path)
            document.report(path, *_wrong_value(path, detail))


def _wrong_value(path: Path, detail: ErrorDetails) -> tuple[str, str]:
    name = next((f"`{part}`" for part in reversed(path) if isinstance(part, str)), "the file")
    kind, given = detail["type"], detail["input"]
    if kind == "literal_error":
        words = [word.strip("',") for word in detail["ctx"]["expected"].split() if word != "or"]
        return f"{name} must be {detail['ctx']['expected']}", suggest(str(given), words)
    if kind == "model_type" and path[:1] == ("expect",):
        return f"{name} must say what is expected", "put `possibly:`, `never:` or `eventually:` before it"
    if kind in ("model_type", "dict_type"):
        return f"{name} must hold `key: value` entries", "write each entry as `key: value`, with no dash"
    if kind in ("string_type", "list_type"):
        fix = (
            "give it a value, or remove it" if given is None else f"if it holds `:`, `[` or `{{`, {QUOTE_IT}"
        )
        return f"{name} must be text", fix
    if kind.startswith("bool"):
        return f"{name} must be true or false", "write `true` or `false`"
    bound = detail.get("ctx", {})
    if bound.get("ge") == 0:
        return f"{name} can't be below 0", "write a whole number in digits"
    if bound.get("le", limits.NUMBER) < limits.NUMBER:
        return f"{name} can be at most {bound['le']:,}", "write a smaller number"
    if name.strip("`") in _SMALL_NUMBERS:
        return f"{name} must be a whole number", "write the number in digits"
    return f"{name} must be a whole number from 1, up to a million", "write the number in digits"


def _path_in(data: Any, location: Path) -> Path:
    """As much of pydantic's location as exists in the file."""
    path: Path = ()
    for part in location:
        if part in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            data, path = data[part], (*path, part)
        elif part != 0 and isinstance(data, dict):
            break
    return path


def _set_aside(document: Document, path: Path, detail: ErrorDetails) -> bool:
    """Drop the entry at fault. False if the world can't be checked without it."""
    if not path:
        missing = [key for key in _STAND_INS if detail["type"] == "missing" and not document.data.get(key)]
        stand_ins = {key: _STAND_INS[key] for key in missing if document.data.get(key) != _STAND_INS[key]}
        if stand_ins:
            document.data.update(stand_ins)
        return bool(stand_ins)
    while isinstance(path[-1], int):
        path = path[:-1]
    parent = document.data
    for part in path[:-1]:
        parent = parent.get(part, {}) if isinstance(parent, dict) else parent[part]
    dropped = parent.pop(path[-1], None)
    document.spoilt_entries.add(path[:-1])
    document.lost_names.update(_names_in({path[-1]: dropped}))
    return True


def _names_in(data: Any) -> list[str]:
    if isinstance(data, dict):
        return [name for key, value in data.items() for name in (key, *_names_in(value))]
    if isinstance(data, list):
        return [name for item in data for name in _names_in(item)]
    return [data] if data else []
