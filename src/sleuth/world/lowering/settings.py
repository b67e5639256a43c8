"""Settings: constants that a library declares and a story gives values to."""

from collections.abc import Mapping

from sleuth.world import schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import Const
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort


def read_settings(section: Clauses, given: Mapping[str, schema.Setting]) -> None:
    document, vocabulary = section.document, section.scope.vocabulary
    declared = [name for name, each in given.items() if each.type]
    for name, setting in given.items():
        type_ = None
        with document.at(*section.path, name, "type", key=setting.type is None):
            if setting.type is None:
                fix = suggest(name, declared, f"declare it, like `{name}: {{type: bool, value: true}}`")
                raise Mistake(f"nothing that is included has a setting called `{name}`", fix)
            if (written := vocabulary.type(setting.type)).sort is Sort.SYMBOL:
                raise Mistake("a setting is `bool` or a range", "use a property of the world instead")
            type_ = written
        if type_ is None:
            document.lost_names.add(name)
            continue
        value = type_.blank
        with document.at(*section.path, name, "value"):
            value = vocabulary.value(setting.value, type_, name)
        section.scope.extent.magnitude = max(section.scope.extent.magnitude, abs(value))
        section.scope.phrases.settings[name] = (
            values.condition(Const(value))
            if type_.sort is Sort.BOOL
            else values.number(Const(value), value, value)
        )
