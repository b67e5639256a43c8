"""Read what happens by itself: rules, and the reactions and interventions that are lowered to them."""

from collections.abc import Mapping
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import schema, walking
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import Block, Param, Read
from sleuth.world.lowering.definitions import argument
from sleuth.world.lowering.feelings import required
from sleuth.world.lowering.records import Record
from sleuth.world.lowering.stirring import Stirs, parties_of
from sleuth.world.model import Parameters, Rule, RuleKind, Written, as_written
from sleuth.world.references import check_target, members_of

WHO = "who"


def read_rule(entry: Clauses, given: schema.Rule | schema.Intervention, stirs: Stirs) -> Rule:
    parameters = entry.parameters(given.parameters)
    conditions = as_written(entry.requirements("when", given.when))
    do = stirs.of(entry, given.stirs, parties_of(parameters.objects, entry.scope), entry.scope)
    rule = rule_of(entry, "rule", parameters, conditions, do + entry.block(("do",), given.do), given.text)
    if isinstance(given, schema.Intervention):
        rule = replace(rule, kind="intervention", cost=given.cost)
    return (
        once(entry, rule) if given.fires == "once" else replace(rule, at_turns_end=given.fires == "each turn")
    )


def read_reaction(
    entry: Clauses, given: schema.Reaction, stirs: Stirs, roles: Mapping[str, schema.Role]
) -> Rule:
    """It fires once for each character and binding, when that character comes to believe its `when`."""
    who, vocabulary = Param(WHO), entry.scope.vocabulary
    if WHO in given.parameters:
        entry.document.report(
            (*entry.path, "with", WHO), f"`{WHO}` is the one who reacts", "rename this", key=True
        )
    own = entry.unmeasured().parameters(given.parameters).types
    entry.bind(parameters := Parameters({WHO: vocabulary.of_kinds(["character"]), **own}))
    thinking = replace(entry.scope, mind=who, thinking=True)
    believed = [
        it._replace(text=f"{WHO}.believes[{it.text}]")
        for it in as_written(entry.requirements("when", given.when, thinking))
    ]
    cause, moved = None, Block()
    with entry.document.at(*entry.path, "because of"):
        if given.because_of is not None:
            tree, scope = entry.parsed("because of", given.because_of)
            cause = argument(
                tree, "because of", parameters.types[WHO], replace(scope, mind=who, thinking=True)
            )
    with entry.document.at(*entry.path, key=True):
        feelings = required(stirs.feelings)
        stirring = feelings.stirring(entry, ("feels",), given.feels)
        moved = feelings.stirred(entry.scope.names[WHO], stirring, entry.scope, cause, remembered=True)
    rule = rule_of(
        entry, "reaction", parameters, tuple(believed), moved + entry.block(("do",), given.do), given.text
    )
    able = [Read(vocabulary.alive, who), members_of(entry, "by", given.by, who, roles)]
    return once(entry, replace(rule, when=core.all_of([*able, rule.when])))


def rule_of(
    entry: Clauses,
    kind: RuleKind,
    parameters: Parameters,
    conditions: tuple[Written, ...],
    whole: Block,
    text: schema.Texts,
) -> Rule:
    check_target(entry, text, parameters.objects[1:])
    do, when = walking.silenced(whole), core.all_of(each.holds for each in conditions)
    spoken = () if do == whole else whole
    return Rule(
        str(entry.path[-1]),
        entry.spot,
        parameters,
        when,
        do,
        spoken,
        entry.texts(text),
        False,
        conditions,
        kind,
    )


def once(entry: Clauses, rule: Rule) -> Rule:
    """The rule as it fires only once for each binding."""
    with entry.document.at(*entry.path, "fires"):
        fired = Record(entry.scope, f"fired({rule.name}", rule.parameters.types)
        flag = fired.of([entry.scope.names[each] for each in rule.parameters.types])
        return replace(
            rule, when=core.all_of([core.Not(flag), rule.when]), do=rule.do + core.assign(flag, core.TRUE)
        )
    return rule
