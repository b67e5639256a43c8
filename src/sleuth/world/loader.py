"""Load a world: from bytes to a World, or to a WorldError with every problem that could be found."""

from contextlib import suppress
from pathlib import Path

from sleuth.errors import SleuthError
from sleuth.world import limits, schema, script
from sleuth.world.bundled import bundled_worlds
from sleuth.world.clauses import Clauses
from sleuth.world.declarations import declare
from sleuth.world.document import Document
from sleuth.world.model import Action, World
from sleuth.world.problems import Mistake, WorldError, suggest
from sleuth.world.properties import Sort
from sleuth.world.scenery import label, read_scenery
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
        title=label(file.title),
        description=entry().prose(("description",), file.description).fill({}),
        files=(Path(file_name),),
        player=scope.player,
        second_person=file.person == "second",
        vocabulary=vocabulary,
        scenery=read_scenery(document, file, scope),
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
