"""What can be talked about: the objects that quips and clues are about, and the topics that are no object."""

from contextlib import suppress
from dataclasses import replace

from sleuth.world import schema
from sleuth.world.document import Document
from sleuth.world.problems import Mistake, suggest
from sleuth.world.vocabulary import KINDS, RESERVED, TOPIC, Vocabulary, canonical


def declare_topics(document: Document, file: schema.WorldFile, vocabulary: Vocabulary) -> None:
    found = set()
    for name in file.topics:
        with document.at("topics", name, key=True):
            if name in RESERVED or name in KINDS:
                raise Mistake(f"`{name}` already has a meaning", "give this topic another name")
            code = vocabulary.codes.get(canonical(name), 0)
            found.add(code if vocabulary.categories[code] in KINDS else vocabulary.declare(name, TOPIC))
    for given in (*file.quips.values(), *file.clues.values()):
        passed_on = given.by if isinstance(given, schema.Clue) and given.retold else []
        for name in (*(given.about or passed_on or ()), *given.raises):
            with suppress(Mistake):  # reported when the quip is read
                found.update(
                    members(
                        name, (*KINDS, TOPIC), vocabulary, vocabulary.codes.get(canonical(file.player), 0)
                    )
                )
    vocabulary.topics = replace(vocabulary.topics, values=tuple(sorted(found)))


def members(name: str, kinds: tuple[str, ...], vocabulary: Vocabulary, player: int) -> list[int]:
    """What a name stands for in a list of objects: itself or, if it is a kind, all of that kind."""
    code = player if name == "player" else vocabulary.codes.get(canonical(name), 0)
    if vocabulary.categories[code] in kinds:
        return [code]
    if not code and name in kinds and name != TOPIC:
        return list(vocabulary.kinds[name])
    wanted = " or ".join([", ".join(kinds[:-1]), kinds[-1]] if kinds[1:] else kinds)
    known = (
        each
        for each, category in zip(vocabulary.ids, vocabulary.categories, strict=True)
        if category in kinds
    )
    fix = suggest(name, known, "declare it under `topics`" if TOPIC in kinds else "")
    raise Mistake(f"there is no {wanted} called `{name}`", fix, unknown=name)
