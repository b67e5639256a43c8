"""Read what an author expects of a story, and any condition that is asked about besides."""

from dataclasses import replace

from sleuth.world import schema
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_condition
from sleuth.world.expressions import Expr
from sleuth.world.model import Expectation, Mode, as_written, holding
from sleuth.world.problems import Mistake, Problem, Spot, Unrecorded, WorldError
from sleuth.world.scope import Scope
from sleuth.world.syntax import parse_condition


def read_expectations(top: Clauses, given: dict[str, schema.Expectation]) -> tuple[Expectation, ...]:
    found = (_read(top.within("expect", name), name, each) for name, each in given.items())
    return tuple(each for each in found if each)


def read_asked(scope: Scope, text: str) -> Expr:
    """A slip in it is reported as one in a file would be."""
    try:
        tree, source = parse_condition(text)
        return check_condition(tree, replace(scope, source=source))
    except Unrecorded:
        raise
    except Mistake as mistake:
        *earlier, start = text[: mistake.offset].split("\n")
        spot = Spot("<condition>", len(earlier) + 1, len(start) + 1, text.split("\n")[len(earlier)])
        raise WorldError([Problem(spot, mistake.message, mistake.fix)]) from None


def _read(entry: Clauses, name: str, given: schema.Expectation) -> Expectation | None:
    stated = {key: written for key, written in given if written is not None}
    if tuple(stated) not in [tuple(mode.value.split()) for mode in Mode] or not all(stated.values()):
        if entry.path not in entry.document.spoilt_entries:
            message = (
                "an expectation has one of `possibly`, `never` and `eventually`, or `first` with `before`"
            )
            entry.document.report(entry.path, message, "keep one form, and give it a condition", key=True)
        return None
    parts = [entry.requirements(key, written) for key, written in stated.items()]
    return Expectation(
        name,
        entry.spot,
        Mode(" ".join(stated)),
        tuple(map(holding, parts)),
        tuple(map(as_written, parts)),
    )
