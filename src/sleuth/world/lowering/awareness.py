"""When a topic comes to a character's mind by itself."""

from collections.abc import Sequence
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.document import Document
from sleuth.world.lowering.perception import Senses
from sleuth.world.properties import Sort
from sleuth.world.scope import Scope
from sleuth.world.values import Value
from sleuth.world.vocabulary import TOPIC, canonical


def comes_up(
    document: Document, file: schema.WorldFile, senses: Senses, arguments: Sequence[Value], scope: Scope
) -> Value:
    """By its `when`, or else: an object when it is seen, and any other from the start unless it is raised."""
    (who, topic), vocabulary = arguments, scope.vocabulary
    raised = {
        canonical(name) for each in (*file.quips.values(), *file.clues.values()) for name in each.raises
    }
    given = {vocabulary.codes.get(canonical(name)): (name, each.when) for name, each in file.topics.items()}
    own_scope = replace(scope, names={"actor": who}, named=None)
    objects, known, found = set(), set(), []
    for code in vocabulary.topics.values:
        name, when = given.get(code, ("", None))
        if when is not None:
            holds = Clauses(document, ("topics", name), own_scope).condition("when", when)
            found.append(core.all_of([values.equal(topic, values.symbol(code)), holds]))
        elif vocabulary.categories[code] != TOPIC:
            objects.add(code)
        elif canonical(name) not in raised:
            known.add(code)
    if known:
        found.append(values.among(topic[Sort.SYMBOL], known))
    if objects:
        found.append(
            core.all_of([values.among(topic[Sort.SYMBOL], objects), senses.sees(who, topic, scope=scope)])
        )
    return values.condition(core.any_of(found))
