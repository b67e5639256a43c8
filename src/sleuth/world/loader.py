"""Load a world: from bytes to a World, or to a WorldError with every problem that could be found."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sleuth.errors import SleuthError
from sleuth.world import actions, schema, script, wants
from sleuth.world.bundled import bundled_worlds
from sleuth.world.clauses import Clauses
from sleuth.world.declarations import declare
from sleuth.world.document import Document
from sleuth.world.expectations import read_asked, read_expectations
from sleuth.world.expressions import Expr, all_of, negation
from sleuth.world.includes import assemble, read_limited
from sleuth.world.lowering.conversation import Conversation
from sleuth.world.lowering.deeds import Deeds
from sleuth.world.lowering.definitions import Definitions
from sleuth.world.lowering.dialogue import Dialogue
from sleuth.world.lowering.direction import Directing
from sleuth.world.lowering.feelings import read_feelings
from sleuth.world.lowering.keeping import guarded
from sleuth.world.lowering.knowledge import declare_suppositions
from sleuth.world.lowering.news import News
from sleuth.world.lowering.perception import Senses
from sleuth.world.lowering.scenes import Scenes
from sleuth.world.lowering.schedule import read_schedule
from sleuth.world.lowering.settings import read_settings
from sleuth.world.lowering.stages import Stages
from sleuth.world.lowering.stirring import Stirs
from sleuth.world.lowering.tasks import Tasks
from sleuth.world.lowering.work import Work
from sleuth.world.model import World
from sleuth.world.problems import Mistake, Unrecorded, WorldError, suggest
from sleuth.world.properties import Sort
from sleuth.world.references import written_actions
from sleuth.world.rules import read_reaction, read_rule
from sleuth.world.scenery import label, read_scenery
from sleuth.world.scope import Extent, Scope
from sleuth.world.shape import fit
from sleuth.world.telling import passages_of
from sleuth.world.vocabulary import Vocabulary

GRAPH_SUFFIX = ".graph"


def load_world(name: str | Path, asked: str | None = None) -> World:
    """The world in a file, or else the bundled one of that name, with the records that `asked` reads."""
    bundled = bundled_worlds()
    path = Path(name)
    if path.suffix.lower() == GRAPH_SUFFIX:
        raise SleuthError(f"{name}: this is a saved graph, and here the world itself is needed")
    try:
        path = path if path.is_file() else bundled.get(str(name), path)
        data = read_limited(path)
    except FileNotFoundError:
        fix = suggest(str(name), bundled, f"the bundled worlds are {', '.join(bundled)}")
        raise SleuthError(f"{name}: there is no such file or bundled world; {fix}") from None
    except OSError as error:
        raise SleuthError(f"{name}: can't be read: {error.strerror}") from None
    return read_world(data, str(path), asked)


def asking(world: World, text: str) -> tuple[World, Expr]:
    """A condition or an ending, and the world with room for its sums and the records that it reads."""
    for number, ending in enumerate(world.endings):
        if text.strip() == ending.name and ending.name not in world.scope.phrases.conditions:
            return world, all_of([ending.when, *(negation(each.when) for each in world.endings[:number])])
    try:
        condition = read_asked(scope := replace(world.scope, extent=Extent()), text)
    except Unrecorded:
        if (again := load_world(world.files[0], text)).digest != world.digest:
            raise SleuthError(f"{world.files[0]} has changed since it was read; reload it first") from None
        return asking(again, text)
    sizes = max(world.magnitude, scope.extent.magnitude), max(world.breadth, scope.extent.breadth)
    return replace(world, magnitude=sizes[0], breadth=sizes[1]), condition


def asking_all(world: World, texts: Sequence[str]) -> tuple[World, list[Expr]]:
    """As `asking`, with one world that serves them all."""
    unrecorded = [each for each in texts if asking(world, each)[0].scope is not world.scope]
    if unrecorded:
        world = asking(world, " and ".join(f"({each})" for each in unrecorded))[0]
    conditions = []
    for text in texts:
        world, condition = asking(world, text)
        conditions.append(condition)
    return world, conditions


def read_world(data: bytes, file_name: str = "world.yaml", asked: str | None = None) -> World:
    files = [Path(file_name)]
    try:
        document = assemble(file_name, data, files)
        world = _checked(document, fit(document), tuple(files), asked)
        if document.problems:
            raise document.refusal()
    except WorldError as error:
        error.files = files
        raise
    return world


def _checked(document: Document, file: schema.WorldFile, files: tuple[Path, ...], asked: str | None) -> World:
    vocabulary = declare(document, file)
    _declare_parameter_words(file, vocabulary)
    player = vocabulary.characters.start  # a stand-in, so that checking can go on after a mistake
    with document.at("player"):
        player = vocabulary.find(file.player, "character")
    top = Clauses(document, (), scope := Scope(vocabulary, player, Extent()))

    # Each of these adds the phrases that it gives meaning to, for all that is read afterwards.
    read_settings(top.within("settings"), file.settings)
    declare_suppositions(top, file.supposed)
    senses, deeds = Senses(top.within("perception"), file.perception), Deeds(top, file)
    feelings = read_feelings(top, file)
    stirs = Stirs(scope, file.perception, feelings, senses)
    onstage = actions.Onstage(senses, stirs, News(top, file, stirs), Tasks(top, file, feelings))
    dialogue, stages = Dialogue(top, file, stirs), Stages(top, file.stages)
    directing, scenes, definitions = Directing(top, file), Scenes(top, file), Definitions(top)
    conversation = Conversation(top, file, definitions, senses)
    definitions.add(file)

    written = actions.read_actions(top, file, onstage)
    deeds.actions = named = {name: scenes.framed(each) for name, each in written.items()}
    deeds.endings = endings = tuple(
        script.read_ending(top.within("endings", name), name, each) for name, each in file.endings.items()
    )
    wanted, upkeep = wants.read_roles(top, file.roles, named)
    (plot, staging), (direction, directions) = stages.read(stirs), directing.read()
    # Each sort reads what those before it have done.
    rules = [
        *(feelings.fading() if feelings else ()),
        *(read_rule(top.within("rules", name), each, stirs) for name, each in file.rules.items()),
        *(
            read_reaction(top.within("reactions", name), each, stirs, file.roles)
            for name, each in file.reactions.items()
        ),
        *staging,
        *directions,
        *scenes.rules(),
        *(
            read_rule(top.within("interventions", name), each, stirs)
            for name, each in file.interventions.items()
        ),
    ]
    constraints = [
        script.read_constraint(top.within("constraints", name), name, each, named)
        for name, each in file.constraints.items()
    ]
    schedule, cast = read_schedule(
        top.within("schedule"), file.schedule, script.read_cast(top.within("cast"), file.cast)
    )
    perception, description = senses.perception(), top.prose(("description",), file.description).fill({})
    expectations = read_expectations(top, file.expect)
    if asked is not None and not document.problems:
        read_asked(scope, asked)
    definitions.check_unused()
    dialogue.check()
    scenery = read_scenery(document, file, scope)
    world = World(
        title=label(file.title),
        description=description,
        files=files,
        digest=document.digest,
        player=player,
        second_person=file.person == "second",
        vocabulary=vocabulary,
        scenery=scenery,
        cast=feelings.at_baseline(cast) if feelings else cast,
        actions=tuple(named.values()),
        wants=wanted,
        upkeep=upkeep,
        perception=perception,
        schedule=schedule,
        ledgers=tuple(each.ledger for each in conversation.claims.books.values()),
        rules=tuple(rules),
        constraints=(*constraints, *(each.deadline for each in (direction.beats if direction else ()))),
        endings=endings,
        expectations=expectations,
        testimony={
            (section, name): top.within(section, name).spot
            for section, given in (("quips", file.quips), ("clues", file.clues))
            for name in given
        },
        passages={},
        magnitude=0,
        breadth=0,
        scope=scope,
        temper=feelings.temper if feelings else None,
        plot=plot,
        direction=direction,
    )
    work = Work(top, file, world)
    if file.is_scripted:
        from sleuth.world.behaviours.scripting import scripted  # slow to import

        world = scripted(top, file, world, onstage.tasks, work.job)
    world = work.paced(scenes.detaining(world))
    conversation.check(world)
    world = replace(world, passages=passages_of(scope.phrases.texts.values(), document))
    return _measured(guarded(deeds.recorded(world), document))


def _measured(world: World) -> World:
    """Reading the entries is what measures a world, and adds the properties that sleuth keeps for it."""
    vocabulary, extent, given = world.vocabulary, world.scope.extent, world.scenery.starting_values
    ranges = [each.type.values for each in vocabulary.properties if each.type.sort is Sort.NUMBER]
    ranges += [each.keys for each in vocabulary.properties if each.per and each.per.sort is Sort.NUMBER]
    ends = (abs(each[end]) for each in ranges if each for end in (0, -1))
    values = (*given, *(each.property.default for each in vocabulary.variables[len(given) :]))
    vocabulary.is_complete = True
    return replace(
        world,
        scenery=replace(world.scenery, starting_values=values),
        magnitude=max(extent.magnitude, len(vocabulary.ids), *ends),
        breadth=extent.breadth,
    )


def _declare_parameter_words(file: schema.WorldFile, vocabulary: Vocabulary) -> None:
    """A word that only a `with` lists can be used anywhere, even earlier in the file."""
    wanted = [want for role in file.roles.values() for want in role.wants.values()]
    clauses = [
        file.cast,
        *(each for _, each in written_actions(file).values()),
        *wanted,
        *file.rules.values(),
    ]
    clauses += [*file.reactions.values(), *file.interventions.values(), *file.behaviours.values()]
    withs = [each.parameters for each in clauses] + [each.parameters for each in file.conditions.values()]
    for parameters in withs + [each.parameters for each in file.effects.values()]:
        for type_ in parameters.values():
            with suppress(Mistake):  # reported when its entry is read
                vocabulary.type(type_)
