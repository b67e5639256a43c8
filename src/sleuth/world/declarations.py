"""The first half of a world file: its objects, roles and properties, and how they start."""

from collections.abc import Mapping
from typing import Any

from sleuth.world import schema
from sleuth.world.document import Document
from sleuth.world.includes import library_with
from sleuth.world.lowering.topics import declare_topics
from sleuth.world.problems import Mistake, WorldError, suggest
from sleuth.world.properties import BOOL, EMOTIONS, Property, Sort, Type
from sleuth.world.prose import Prose, read_prose
from sleuth.world.vocabulary import RESERVED, Vocabulary
from sleuth.world.yaml_file import Path

DIRECTOR = "director"

_OWN_KEYS = {
    "place": ("name", "description", "exits"),
    "character": ("name", "description", "believes"),
    "thing": ("name", "description"),
    "world": (),
}
# The core language lets a property have either name, and then the key is that property's.
_NAMING_KEYS = ("aliases", "pronouns")
_SUPPLIED = {
    ("character", "feels"): "add `emotions:` to the top of the file, or `feelings` to `include`",
    ("character", "regard"): "add `relationships:` to the top of the file, or `feelings` to `include`",
}


def objects_of(file: schema.WorldFile) -> dict[str, Mapping[str, Any]]:
    return {"place": file.places, "character": file.characters, "thing": file.things}


def declare(document: Document, file: schema.WorldFile) -> Vocabulary:
    vocabulary = Vocabulary()
    for kind, names in {**objects_of(file), "world": ["world"], "role": file.roles}.items():
        first = len(vocabulary.ids)
        for name in names:
            with document.at(f"{kind}s", name, key=True):
                taken = name in RESERVED and kind != "world" and (kind, name) != ("character", file.player)
                if taken or (kind, name) == ("role", DIRECTOR):
                    raise Mistake(f"`{name}` already has a meaning", f"give this {kind} another name")
                vocabulary.declare(name, kind)
        vocabulary.kinds[kind] = range(first, len(vocabulary.ids))
    with document.at("characters", key=True):
        _add_built_ins(vocabulary, file.turns)
    if not hasattr(vocabulary, "thing_at"):
        raise WorldError(document.problems)
    declare_topics(document, file, vocabulary)
    for kind, properties in file.properties:
        for name, declared in properties.items():
            # The thesis library has temperaments of its own, which those with figures join.
            if (kind, name) == ("character", "temperament") and isinstance(declared.type, list):
                more = [each for each in file.temperaments if each not in declared.type]
                declared = declared.model_copy(update={"type": [*declared.type, *more]})
            _add_property(document, vocabulary, kind, name, declared)
    return vocabulary


def _add_built_ins(vocabulary: Vocabulary, turns: int | None) -> None:
    add = vocabulary.add_property
    if turns:
        clock = Type(Sort.NUMBER, range(1, turns + 1), "the turn")
        vocabulary.clock = add("world", "the turn", clock, "always")
    roles = Type(Sort.SYMBOL, vocabulary.kinds["role"], "a role declared under `roles`", optional=True)
    vocabulary.at = add("character", "at", vocabulary.of_kinds(["place"]), "sight")
    vocabulary.alive = add("character", "alive", BOOL, "sight", default=1)
    vocabulary.role = add("character", "role", roles, "secret")
    vocabulary.thing_at = add("thing", "at", vocabulary.of_kinds(["place", "character", "thing"]), "sight")


def _add_property(
    document: Document, vocabulary: Vocabulary, kind: str, name: str, given: schema.Property
) -> None:
    path = ("properties", kind, name)
    type_ = default = per = None
    built_in = vocabulary.property_of(kind, name)
    if built_in and name != "at" and given.model_fields_set <= {"text"}:
        built_in.texts.update(_texts(document, vocabulary, path, built_in.type, given))
        return
    with document.at(*path, "type", key=given.type is None):
        if given.type is None:
            raise Mistake("`type` is missing", "add `type:` with its value", unknown="type")
        type_ = vocabulary.type(given.type)
    with document.at(*path, "per"):
        per = vocabulary.type(given.per) if given.per else None
    if type_ is None or (given.per and per is None):
        document.lost_names.update([name, *given.type] if isinstance(given.type, list) else [name])
        return
    with document.at(*path, "default"):
        default = None if given.default is None else vocabulary.value(given.default, type_, name)
    if kind == "world" and given.known == "sight":
        document.report((*path, "known"), "nobody can see the world as a whole", "use `always` or `secret`")
    texts = _texts(document, vocabulary, path, type_, given)
    with document.at(*path, key=True):
        if name in _OWN_KEYS[kind] or name == "believes" or vocabulary.property_of(kind, name):
            raise Mistake(f"every {kind} already has `{name}`", "give this property another name")
        known = given.known or ("always" if kind == "world" else "sight")
        group = given.group or (EMOTIONS if kind == "character" and type_.sort is Sort.NUMBER else "facts")
        vocabulary.add_property(kind, name, type_, known, default=default, per=per, group=group, texts=texts)


def _texts(
    document: Document, vocabulary: Vocabulary, path: Path, type_: Type, given: schema.Property
) -> dict[int | None, Prose]:
    texts: dict[int | None, Prose] = {}
    placeholders = ("owner", "value", "key") if given.per else ("owner", "value")
    for value, text in given.text.items() if isinstance(given.text, dict) else [(None, given.text)]:
        with document.at(*path, "text", value or 0):
            if text is not None:
                told = None if value in (None, "otherwise") else vocabulary.value(value, type_, str(path[-1]))
                texts[told] = read_prose(text, placeholders)
    return texts


def naming_of(vocabulary: Vocabulary, kind: str, given: dict[str, Any]) -> dict[str, Any]:
    """Those of an object's other keys that say what to call it."""
    keys = _NAMING_KEYS if kind != "world" else ()
    return {key: given[key] for key in keys if key in given and not vocabulary.property_of(kind, key)}


def starting_values(document: Document, file: schema.WorldFile, vocabulary: Vocabulary) -> tuple[int, ...]:
    values = [variable.property.default for variable in vocabulary.variables]
    owners: list[tuple[Path, str, str, dict[str, Any]]] = [(("world",), "world", "world", file.world)]
    for kind, objects in objects_of(file).items():
        owners += [((f"{kind}s", name), kind, name, entry.model_extra) for name, entry in objects.items()]
    for path, kind, owner_name, given in owners:
        naming = naming_of(vocabulary, kind, given)
        for name, written in given.items():
            if name in naming:
                continue
            with document.at(*path, name, key=True):
                held = _property_named(vocabulary, kind, name)
                owner = vocabulary.find(owner_name, kind)
                if held.per and not isinstance(written, dict):
                    example = vocabulary.spell(held.keys[0], held.per) if held.keys else "key"
                    message = f"`{name}` keeps one value per key"
                    raise Mistake(message, f"write it like `{name}: {{{example}: {written}}}`")
                for key_name, value in written.items() if held.per else [(0, written)]:
                    with document.at(*path, name, key_name):
                        key = vocabulary.value(key_name, held.per, f"a key of {name}") if held.per else 0
                        if key not in held.keys:
                            raise Mistake("`none` can't be a key", "remove this entry")
                        values[held.of(owner, key)] = vocabulary.value(value, held.type, name)
    return tuple(values)


def _property_named(vocabulary: Vocabulary, kind: str, name: str) -> Property:
    if (held := vocabulary.property_of(kind, name)) is None:
        known = [
            *_OWN_KEYS[kind],
            *(each.name for each in vocabulary.named_properties() if each.kind == kind),
        ]
        known += _NAMING_KEYS if kind != "world" else ()
        known += ["behaviour"] if kind == "character" else []
        fix = suggest(name, known, f"declare it under `properties: {kind}:`")
        fix = f"add `{library}` to `include`" if (library := library_with("properties", kind, name)) else fix
        fix = _SUPPLIED.get((kind, name), fix)
        raise Mistake(f"a {kind} has no `{name}`", fix, unknown=name)
    return held
