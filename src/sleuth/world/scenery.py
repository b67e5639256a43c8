"""What a world's objects are called, how they look and where their exits lead."""

from collections.abc import Iterator
from typing import Any

from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.declarations import naming_of, objects_of, starting_values
from sleuth.world.document import Document
from sleuth.world.expressions import Block, Say
from sleuth.world.lowering.knowledge import read_knowledge
from sleuth.world.model import Scenery
from sleuth.world.problems import Mistake, Spot, suggest
from sleuth.world.prose import PRONOUNS, Pronouns
from sleuth.world.scope import Scope
from sleuth.world.vocabulary import TOPIC, canonical


def read_scenery(document: Document, file: schema.WorldFile, scope: Scope) -> Scenery:
    vocabulary = scope.vocabulary
    names = {code: name.replace("_", " ") for code, name in enumerate(vocabulary.ids)}
    aliases: dict[int, tuple[str, ...]] = {}
    pronouns: dict[int, Pronouns] = {}
    descriptions: dict[int, Say] = {}
    exits: dict[int, dict[str, int]] = {place: {} for place in vocabulary.places}
    spots: dict[int, Spot] = {}
    beliefs: Block = ()
    for entry, code, given in _objects(document, file, scope):
        spots[code] = entry.spot
        default = names[code].title() if code in vocabulary.characters else f"the {names[code]}"
        names[code] = label(given.name or "") or default
        naming = naming_of(vocabulary, vocabulary.categories[code], given.model_extra)
        with document.at(*entry.path, "aliases"):
            aliases[code] = _aliases(naming.get("aliases") or [])
        with document.at(*entry.path, "pronouns"):
            if naming.get("pronouns"):
                pronouns[code] = _pronouns(str(naming["pronouns"]))
        descriptions[code] = entry.say(("description",), given.description)
        if isinstance(given, schema.Character):
            beliefs += entry.beliefs(code, given.believes)
        for direction, destination in given.exits.items() if isinstance(given, schema.Place) else ():
            with document.at(*entry.path, "exits", direction):
                exits[code][direction] = vocabulary.find(destination, "place")
    for name, topic in file.topics.items():
        if vocabulary.categories[code := vocabulary.codes.get(canonical(name), 0)] == TOPIC:
            names[code] = label(topic.name or "") or f"the {names[code]}"
        elif code and topic.name:
            message = f"`{name}` is a {vocabulary.categories[code]}, and has its name there"
            document.report(
                ("topics", name, "name"), message, "remove this, or give the topic its own id", key=True
            )
        aliases[code] = (*aliases.get(code, ()), *topic.aliases)
    knowledge = read_knowledge(Clauses(document, (), scope), file.knowledge)
    values = starting_values(document, file, vocabulary)
    return Scenery(names, aliases, pronouns, descriptions, exits, values, beliefs, knowledge, spots)


def label(text: str) -> str:
    """A name or title is one line, and has no placeholders."""
    return " ".join(text.replace("$$", "$").split())


def _objects(document: Document, file: schema.WorldFile, scope: Scope) -> Iterator[tuple[Clauses, int, Any]]:
    for kind, objects in objects_of(file).items():
        for name, given in objects.items():
            if (code := scope.vocabulary.codes.get(canonical(name), 0)) in scope.vocabulary.kinds[kind]:
                yield Clauses(document, (f"{kind}s", name), scope), code, given


def _aliases(written: Any) -> tuple[str, ...]:
    aliases = written if isinstance(written, list) else [written]
    if not all(isinstance(each, str) for each in aliases):
        raise Mistake("`aliases` holds other names for this", "write it like [blade, dagger]")
    return tuple(aliases)


def _pronouns(written: str) -> Pronouns:
    """`she`, or `she/her`."""
    if (first := written.partition("/")[0].strip().lower()) not in PRONOUNS:
        raise Mistake(f"there are no pronouns called `{written}`", suggest("", PRONOUNS))
    return PRONOUNS[first]
