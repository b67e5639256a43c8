"""Who acts when: how many actions make a turn, and in what order the others take theirs."""

from dataclasses import replace
from itertools import combinations

from sleuth.world import expressions as core
from sleuth.world import limits, schema, values
from sleuth.world.clauses import Clauses
from sleuth.world.conditions import check_condition, check_number
from sleuth.world.expressions import FALSE, Const, Expr, Param
from sleuth.world.lowering.records import Record
from sleuth.world.model import Cast, Parameters, Schedule
from sleuth.world.problems import Mistake
from sleuth.world.properties import Sort, Type


def read_schedule(section: Clauses, given: schema.Schedule, cast: Cast) -> tuple[Schedule, Cast]:
    """A shuffled order is a part of the case, so it adds to the cast."""
    document, actions, moves_made = section.document, 1, None
    precedence: list[Expr] = []
    with document.at(*section.path, "actions"):
        if (
            not 1
            <= (stated := _constant(check_number(*section.parsed("actions", given.actions)).value))
            <= limits.ACTIONS_A_TURN
        ):
            raise Mistake(
                f"a turn has from 1 to {limits.ACTIONS_A_TURN} actions", "write a number in that range"
            )
        if (actions := stated) > 1:
            moves_made = Record(
                section.scope, "moves(this turn", {}, Type(Sort.NUMBER, range(actions), "a count")
            ).of([])
    with document.at(*section.path, "initiative"):
        if given.initiative:
            precedence.append(
                check_number(*section.within().with_actor().parsed("initiative", given.initiative)).value
            )
    with document.at(*section.path, "shuffled"):
        if _constant(check_condition(*section.parsed("shuffled", given.shuffled))):
            cast, drawn = _shuffled(section, cast)
            precedence.append(core.Arithmetic("-", FALSE, drawn))
    return Schedule(actions, moves_made, tuple(precedence)), cast


def _shuffled(section: Clauses, cast: Cast) -> tuple[Cast, Expr]:
    """The cast with a parameter for each other character's place in the order, and the actor's place."""
    scope, vocabulary = section.scope, section.scope.vocabulary
    others = {f"{vocabulary.ids[each]}_order": each for each in vocabulary.characters if each != scope.player}
    if len(others) > limits.SHUFFLED:
        message = f"each order is a case, so at most {limits.SHUFFLED} characters can be shuffled"
        raise Mistake(message, "give a fixed order, or an initiative that the cast sets")
    places = Type(Sort.NUMBER, range(1, max(1, len(others)) + 1), "a place in the order")
    order = Record(scope, "order(of acting", {"actor": vocabulary.of_kinds(["character"])}, places)
    distinct = (core.Compare("!=", Param(one), Param(other)) for one, other in combinations(others, 2))
    writes = tuple((order.of([values.symbol(each)]), Param(name)) for name, each in others.items())
    parameters = Parameters({**cast.parameters.types, **dict.fromkeys(others, places)})
    shuffled = replace(
        cast,
        parameters=parameters,
        when=core.all_of([cast.when, *distinct]),
        do=(*cast.do, core.Assign(writes)),
    )
    return shuffled, order.of([scope.anyone("actor")])


def _constant(expr: Expr) -> int:
    if not isinstance(expr, Const):
        raise Mistake("this can't change during the story", "write a plain value, or a setting")
    return expr.value
