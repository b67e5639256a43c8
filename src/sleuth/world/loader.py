"""Load a world: from bytes to a World, or to a WorldError with every problem that could be found."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sleuth.errors import SleuthError
from sleuth.world import limits, schema, script
from sleuth.world.bundled import bundled_worlds
from sleuth.world.clauses import Clauses
from sleuth.world.declarations import declare, objects_of, starting_values
from sleuth.world.document import Document
from sleuth.world.expressions import Block
from sleuth.world.model import Action, Scenery, World
from sleuth.world.problems import Mistake, WorldError, suggest
from sleuth.world.properties import Sort
from sleuth.world.scope import Extent, Scope
from sleuth.world.shape import fit
from sleuth.world.vocabulary import Vocabulary, canonical


def load_world(name: str | Path) -> World:
    """The world in a file, or else the bundled world of that name."""
    bundled = bundled_worlds()
    path = Path(name)
    try:
        path = path if path.is_file() else bundled.get(str(name), path)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        fix = suggest(str(name), bundled, f"the bundled worlds are {', '.join(bundled)}")
        raise SleuthError(f"{name}: there is no such file or bundled world; {fix}") from None
    except OSError as error:
        raise SleuthError(f"{name}: can't be read: {error.strerror}") from None
    return read_world(data, str(path))


def read_world(data: bytes, file_name: str = "world.yaml") -> World:
    document = Document(file_name, data)
    file = fit(document)
    vocabulary = declare(document, file)
    _declare_parameter_words(file, vocabulary)
    player = vocabulary.characters.start  # a stand-in, so that checking can go on after a mistake
    with document.at("player"):
        player = vocabulary.find(file.player, "character")
    scope = Scope(vocabulary, player, Extent())

    def entry(*path: str) -> Clauses:
        return Clauses(document, path, scope)

    actions: dict[str, Action] = {}
    choices = 0
    for name, given in file.actions.items():
        actions[name] = script.read_action(entry("actions", name), name, given, choices)
        choices += actions[name].parameters.count
    wants = {
        vocabulary.codes.get(canonical(role), 0): tuple(
            script.read_want(entry("roles", role, "wants", name), name, want, actions)
            for name, want in given_role.wants.items()
        )
        for role, given_role in file.roles.items()
    }
    ranges = [each.type.values for each in vocabulary.properties if each.type.sort is Sort.NUMBER]
    ranges += [each.keys for each in vocabulary.properties if each.per and each.per.sort is Sort.NUMBER]
    world = World(
        title=_label(file.title),
        description=entry().prose(("description",), file.description).fill({}),
        player=scope.player,
        vocabulary=vocabulary,
        scenery=_scenery(document, file, scope),
        cast=script.read_cast(entry("cast"), file.cast),
        actions=tuple(actions.values()),
        wants=wants,
        rules=tuple(script.read_rule(entry("rules", name), name, each) for name, each in file.rules.items()),
        constraints=tuple(
            script.read_constraint(entry("constraints", name), name, each, actions)
            for name, each in file.constraints.items()
        ),
        endings=tuple(
            script.read_ending(entry("endings", name), name, each) for name, each in file.endings.items()
        ),
        # These two come last: reading the entries above is what measures them.
        magnitude=max(
            scope.extent.magnitude,
            len(vocabulary.ids),
            *(abs(each[end]) for each in ranges for end in (0, -1)),
        ),
        breadth=scope.extent.breadth,
    )
    if document.problems:
        raise WorldError(document.problems)
    return world


def _declare_parameter_words(file: schema.WorldFile, vocabulary: Vocabulary) -> None:
    """A word that only a `with` lists can be used anywhere, even earlier in the file."""
    wants = [want for role in file.roles.values() for want in role.wants.values()]
    for clause in [file.cast, *file.actions.values(), *wants, *file.rules.values()]:
        for type_ in clause.parameters.values():
            with suppress(Mistake):  # reported when its entry is read
                vocabulary.type(type_)


def _scenery(document: Document, file: schema.WorldFile, scope: Scope) -> Scenery:
    vocabulary = scope.vocabulary
    names = {code: name.replace("_", " ") for code, name in enumerate(vocabulary.ids)}
    descriptions: dict[int, str] = {}
    exits: dict[int, dict[str, int]] = {place: {} for place in vocabulary.places}
    beliefs: Block = ()
    for entry, code, given in _objects(document, file, scope):
        default = names[code].title() if code in vocabulary.characters else f"the {names[code]}"
        names[code] = _label(given.name or "") or default
        descriptions[code] = entry.prose(("description",), given.description).fill({})
        if isinstance(given, schema.Character):
            beliefs += entry.beliefs(code, given.believes)
        for direction, destination in given.exits.items() if isinstance(given, schema.Place) else ():
            with document.at(*entry.path, "exits", direction):
                exits[code][direction] = vocabulary.find(destination, "place")
    return Scenery(names, descriptions, exits, starting_values(document, file, vocabulary), beliefs)


def _objects(document: Document, file: schema.WorldFile, scope: Scope) -> Iterator[tuple[Clauses, int, Any]]:
    for kind, objects in objects_of(file).items():
        for name, given in objects.items():
            if (code := scope.vocabulary.codes.get(canonical(name), 0)) in scope.vocabulary.kinds[kind]:
                yield Clauses(document, (f"{kind}s", name), scope), code, given


def _label(text: str) -> str:
    """A name or title is one line, and has no placeholders."""
    return " ".join(text.replace("$$", "$").split())
