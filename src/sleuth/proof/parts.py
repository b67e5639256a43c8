"""The parts of a story that its author wrote, each of which some playthrough ought to use."""

from collections.abc import Iterator
from typing import NamedTuple

from sleuth.proof.findings import Flaw
from sleuth.proof.marks import Marks, Sign, want_key
from sleuth.world.model import Action, Parameters, World, Written, as_written
from sleuth.world.problems import Spot
from sleuth.world.text import Site

_QUOTED = 48
# Excuses and remarks belong to commands that take no turn.
_FREE = ("conditions", "perception")


class Hurdles(NamedTuple):
    """The conditions that stand before a part, for some binding and for one of the `actors`, if it has any.

    Only those with one of the `roles` count. `otherwise` is why it may go unused even where they all hold.
    """

    written: tuple[Written, ...]
    otherwise: str
    parameters: Parameters = Parameters({})
    actors: tuple[int, ...] = ()
    roles: frozenset[int] | None = None
    in_mind: bool = False


class Part(NamedTuple):
    """It is used if its `mark` is seen, which can't be unless the one that it is `within` is."""

    kind: Flaw
    name: str
    spot: Spot
    mark: int
    within: int | None = None
    hurdles: Hurdles | None = None
    # Other marks, which help to say why it is unused.
    also: tuple[int, ...] = ()
    # What it was written as, where that was lowered to a rule or a want.
    noun: str = ""


def parts_of(world: World, marks: Marks) -> list[Part]:
    entries = [*_entries(world, marks)]
    return [each for each in (*entries, *_passages(world, marks, entries)) if world.is_authors(each.spot)]


def _entries(world: World, marks: Marks) -> Iterator[Part]:
    everyone, of = tuple(world.vocabulary.characters), marks.of
    for number, action in enumerate(world.actions):
        tried, nobody = of(Sign.TRIED, number), "but nobody who may do it both wants to and believes so"
        hurdles = Hurdles(as_written(action.requirements), nobody, action.parameters, everyone, action.by)
        yield Part(
            Flaw.ACTION,
            action.name,
            action.spot,
            tried,
            hurdles=None if action.by == frozenset() else hurdles,
        )
        yield from _outcomes(action, number, marks)
    others = tuple(each for each in everyone if each != world.player)
    for key, want in {want_key(want): want for _, want in world.every_want}.items():
        roles = frozenset(role for role, each in world.every_want if want_key(each) == key)
        idle = "but an earlier want comes first, or it yields no action"
        if want.node is not None:
            yield Part(Flaw.WANT, want.name, want.spot, of(Sign.WANTED, marks.wants[key]), noun="step")
            continue
        hurdles = Hurdles(
            want.written_cause or want.written_when, idle, want.parameters, others, roles, in_mind=True
        )
        yield Part(Flaw.WANT, want.name, want.spot, of(Sign.WANTED, marks.wants[key]), hurdles=hurdles)
    for number, rule in enumerate(world.rules):
        passed_over = (
            "but the drama manager doesn't pick it"
            if rule.kind == "intervention"
            else "but not while the rules run"
        )
        hurdles = Hurdles(rule.written, passed_over, rule.parameters)
        yield Part(Flaw.RULE, rule.name, rule.spot, of(Sign.FIRED, number), hurdles=hurdles, noun=rule.kind)
    for number, each in ((n, it) for n, it in enumerate(world.constraints) if not world.beat_of(it)):
        spared = "but nobody attempts what it forbids" if each.forbids else "but no attempt made it so"
        hurdles = Hurdles(each.written, spared, each.parameters, everyone if each.forbids else ())
        yield Part(Flaw.CONSTRAINT, each.name, each.spot, of(Sign.ENFORCED, number), hurdles=hurdles)
    for entry, spot in world.testimony.items():
        yield Part(Flaw.QUIP, entry[1], spot, of(Sign.SAID, marks.testimony[entry]))
    for place in world.vocabulary.places:
        name, spot = world.vocabulary.ids[place], world.scenery.spots[place]
        yield Part(Flaw.PLACE, name, spot, of(Sign.VISITED, place), also=(of(Sign.ENTERED, place),))


def _outcomes(action: Action, number: int, marks: Marks) -> Iterator[Part]:
    for place, each in enumerate(action.results):
        name, spot = (
            (
                f"{action.name} {('taken', 'refused')[place] if action.doer else each.listed + 1}",
                each.spot,
            )
            if action.results[1:]
            else (action.name, action.spot)
        )
        yield Part(Flaw.OUTCOME, name, spot, marks.of(Sign.WENT, number, place), marks.of(Sign.TRIED, number))


def _passages(world: World, marks: Marks, entries: list[Part]) -> Iterator[Part]:
    sections = {"rules": Flaw.RULE, "quips": Flaw.QUIP, "clues": Flaw.QUIP, "places": Flaw.PLACE}
    sections |= dict.fromkeys(("reactions", "stages", "beats", "interventions", "scenes"), Flaw.RULE)
    named = {(each.kind, each.name): each.mark for each in entries}

    def within(site: Site) -> int | None:
        (section, name), keys = site.entry, site.path[2:]
        if (section, keys[:1]) == ("scenes", ("choices",)):
            section, name, keys = "actions", f"{name}: {keys[1]}", keys[2:]
        if section != "actions":
            return named.get((sections.get(section, Flaw.PROSE), name))
        outcome = f"{name} {int(keys[1]) + 1}" if keys[0] == "outcomes" else name
        outcome = f"{name} {keys[1]}" if keys[0] == "task" else outcome
        own = None if "failed" in keys else named.get((Flaw.OUTCOME, outcome))
        return named[Flaw.ACTION, name] if own is None else own

    for site, (spot, words, outer) in world.passages.items():
        if site.path[0] not in _FREE:
            quoted = words if len(words) <= _QUOTED else f"{words[:_QUOTED].rstrip()}…"
            parent = marks.of(Sign.SHOWN, marks.passages[outer]) if outer else within(site)
            yield Part(Flaw.PROSE, quoted, spot, marks.of(Sign.SHOWN, marks.passages[site]), parent)
