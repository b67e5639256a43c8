"""Where a belief came from, and who believes what."""

from sleuth.console.ink import NO, UNKNOWN, YES, Ink, Part, Tone, button, ink, link, muted
from sleuth.console.panes.beliefs import briefly, standing_of
from sleuth.console.sheets import Row, Sheet, table
from sleuth.console.view import View
from sleuth.story.grammar import capitalised
from sleuth.story.provenance import How, Source
from sleuth.world.model import Parameters
from sleuth.world.properties import Property
from sleuth.world.queries import Query

_LEGEND = f"{YES} true {NO} false {UNKNOWN} unknown"
_IN_FULL = {
    How.DEFAULT: "{who} assumed it: it is the default, and nothing has shown otherwise.",
    How.KNOWN: "{who} always knows this.",
    How.GIVEN: "{who} believed it from the start, by `believes` or the cast.",
    How.SEEN: "{who} saw it.",
    How.MISSED: "{who} looked where {they} expected it, in vain.",
    How.ASSUMED: "{who} assumed it, on doing “{deed}”.",
    How.TOLD: "{who} was told by {teller}, in {occasion}.",
    How.FOUND: "{who} found it out, by “{deed}”.",
    How.FAILED: "{who} learned it when “{deed}” failed.",
    How.RULE: "{who} had it from {occasion}.",
    How.AUTHOR: "The author put it in {who}'s mind.",
}


def trail(view: View, character: int, variable: int) -> Sheet:
    """A belief followed back, from teller to teller, to a sighting, an assumption or a lie."""
    moment, vocabulary = view.moment, view.world.vocabulary
    fact, type_ = vocabulary.spell_variable(variable), vocabulary.variables[variable].property.type
    title, value, truth = (
        f"Source · {view.name(character)} · {fact}",
        moment.mind(character)[variable],
        moment.truth[variable],
    )
    if not moment.alive(character):
        return Sheet(
            title, [ink(f"{capitalised(view.name(character))} is dead, and believes only the defaults.")]
        )
    really = "" if value == truth else f", but really it is {vocabulary.spell(truth, type_)}"
    claim = (f"{fact} = {vocabulary.spell(value, type_)}", Tone.STRONG)
    rows: list[Row] = [
        ink(
            standing_of(is_true=value == truth, is_none=type_.is_none(value)).value,
            f" {capitalised(view.name(character))} believes ",
            claim,
            f"{really}.",
        ),
        ink(),
    ]
    source: Source | None = moment.source(character, variable)
    while source:
        rows.append(_step(view, character, source))
        if source.how is How.TOLD and source.tellers_value != value:
            own = (
                "had no such belief"
                if type_.is_none(source.tellers_value)
                else f"believed {vocabulary.spell(source.tellers_value, type_)}"
            )
            rows.append(ink(" " * 9, (f"A lie: {view.name(source.teller)} {own} at the time.", Tone.FALSE)))
            break
        character, source = source.teller, source.behind
    return Sheet(title, [*rows, ink(), button(f"@who {fact}")])


def _step(view: View, character: int, source: Source) -> Ink:
    wording = view.moment.wording
    deed = wording.command(source.choice, source.actor) if source.actor else ""
    own = "" if source.actor in (character, source.teller) else f"{view.name(source.actor)}'s "
    words = _IN_FULL[source.how].format(
        who=view.name(character),
        they=wording.pronouns(character).they,
        deed=deed,
        teller=view.name(source.teller),
        occasion=f"the rule “{source.rule}”" if source.rule else f"{own}“{deed}”",
    )
    when = "" if source.how in (How.DEFAULT, How.KNOWN) else f"turn {source.turn}" if source.turn else "start"
    return ink((when.ljust(8) + " ", Tone.MUTED), capitalised(words))


def who_believes(view: View, query: Query) -> Sheet:
    """Believers by the values that they hold."""
    moment, probe, characters = (
        view.moment,
        view.position.game.performance.probe,
        view.world.vocabulary.characters,
    )
    thought, truth = (
        probe.query(query.text, Parameters({}), in_mind=True),
        probe.spelled(query.value, moment.state),
    )
    variable = probe.variable(query, moment.state)
    held = {
        each: probe.spelled(thought.value, moment.state, {"actor": each})
        for each in characters
        if moment.alive(each)
    }
    values = list(dict.fromkeys([truth, *held.values()]))
    rows: list[list[Part]] = [
        [
            "",
            *((f"{each}{' (truth)' * (each == truth)}", Tone.STRONG) for each in values),
            muted("source" * (variable is not None)),
        ]
    ]
    for each in characters:
        if each not in held:
            rows.append([view.name(each), *[""] * len(values), muted("dead")])
            continue
        sign = standing_of(is_true=held[each] == truth, is_none=held[each] == "none").value
        source: Part = ""
        if variable is not None:
            source = button(
                briefly(moment, moment.source(each, variable)), f"@source {view.id(each)} {query.text}"
            )
        rows.append(
            [view.name(each), *(sign if value == held[each] else muted("·") for value in values), source]
        )
    return Sheet(
        f"Who believes what · {query.text}",
        [table(rows, together=len(values) + 1)],
        _LEGEND,
    )


def who_believes_of_all(view: View, properties: list[Property]) -> Sheet:
    """Believers by the owners of the properties of one name."""
    moment, vocabulary = view.moment, view.world.vocabulary
    variables = [
        (held, held.of(owner, key)) for held in properties for owner in held.owners for key in held.keys
    ]
    minds = {each: moment.mind(each) for each in vocabulary.characters if moment.alive(each)}
    rows: list[list[Part]] = [[(each, Tone.STRONG) for each in ("", "truth", *map(view.id, minds))]]
    for held, variable in variables:
        fact, truth = vocabulary.spell_variable(variable), moment.truth[variable]
        rows.append([button(fact, f"@who {fact}"), vocabulary.spell(truth, held.type)])
        for each, mind in minds.items():
            sign, tone = standing_of(
                is_true=mind[variable] == truth, is_none=held.type.is_none(mind[variable])
            ).value
            value = f" {vocabulary.spell(mind[variable], held.type)}" if tone is Tone.FALSE else ""
            rows[-1].append(link((sign + value, tone), f"@source {view.id(each)} {fact}"))
    return Sheet(f"Who believes what · {properties[0].name}", [table(rows, together=len(rows[0]))], _LEGEND)
