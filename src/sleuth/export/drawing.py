"""The picture that an order asks for, with a few words on what it turned out to be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sleuth.errors import SleuthError
from sleuth.export.pictures.hearsay import draw_hearsay
from sleuth.export.pictures.places import draw_map
from sleuth.export.pictures.states import ChoicePicture, StepPicture
from sleuth.export.pictures.summary import SummaryPicture
from sleuth.export.subjects import Subject
from sleuth.graph.acts import Detail
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.reduction import is_slow_to_reduce
from sleuth.graph.selections import Selection, paths_to, surroundings
from sleuth.graph.summary import summarise
from sleuth.graph.telling import Telling
from sleuth.story.moments import Moment
from sleuth.story.reenacting import every_result
from sleuth.story.wording import counted

# Prose takes several times the states, so by default a larger story's graph goes without.
MOST_FOR_PROSE = 50_000
# Graphviz takes minutes over many more nodes and edges than these, and nobody could read the result.
_MOST_STATES_DRAWN, _MOST_DRAWN = 400, 1500
_MOVES_AROUND = 2


class Draft(NamedTuple):
    text: Iterator[str]
    about: str


def graph_of(subject: Subject, detail: Detail) -> Telling:
    if (prose := subject.order.prose) is not None:
        return subject.told(prose=prose, detail=detail)
    bare = subject.told(prose=False, detail=detail)
    if bare.graph.states > MOST_FOR_PROSE:
        return bare
    return subject.told_if_within(20 * MOST_FOR_PROSE, prose=True, detail=detail) or bare


def size_of(telling: Telling, remedy: str = "--prose") -> str:
    graph = telling.graph
    sizes = f"{counted(graph.states, 'state')}, {counted(len(graph.transitions.target), 'transition')}"
    return sizes if any(telling.texts) else f"{sizes}, without prose ({remedy} adds it)"


def picture(subject: Subject) -> Draft:
    views = {"summary": _summary, "paths": _paths, "around": _around, "map": _map, "belief": _belief}
    if subject.order.view in views:
        return views[subject.order.view](subject)
    if subject.order.view is None and subject.order.suffix == ".svg":
        return _readable(subject)
    telling = graph_of(subject, _detail(subject))
    return Draft(_drawn(subject, telling).lines(), size_of(telling))


def _detail(subject: Subject) -> Detail:
    return Detail.STEPS if subject.order.grain == "step" else Detail.FORKS


def _drawn(subject: Subject, telling: Telling, selection: Selection | None = None) -> ChoicePicture:
    if subject.order.grain == "step":
        return StepPicture(telling, selection, idle=not subject.order.hide_idle)
    return ChoicePicture(telling, selection)


def _readable(subject: Subject) -> Draft:
    """The whole graph, with its prose or else without. Failing both, the summary."""
    for prose in (True, False) if subject.order.prose is None else (subject.order.prose,):
        telling = subject.told_if_within(_MOST_STATES_DRAWN, prose=prose, detail=_detail(subject))
        if telling and (text := "".join(_drawn(subject, telling).lines())).count("\n") <= _MOST_DRAWN:
            return Draft(iter([text]), size_of(telling, "--view full"))
    summary = _summary(subject)
    return summary._replace(
        about=f"{summary.about}, since the whole is too large to lay out (--view full tries)"
    )


def _summary(subject: Subject) -> Draft:
    summary = summarise(subject.world, subject.search, subject.excerpt, subject.conditions, subject.ending)
    text = SummaryPicture(summary, subject.excerpt, subject.order.by, subject.ending).lines()
    return Draft(text, f"a summary of {counted(summary.graph.states, 'state')}")


def _paths(subject: Subject) -> Draft:
    ending = subject.ending or 0
    if (graph := (telling := graph_of(subject, _detail(subject))).graph).depths[ending] < 0:
        raise subject.unreached()
    selection = paths_to(graph, ending)
    about = f"{'every path' if selection.is_whole else 'some of the shortest paths'} to “{subject.order.to}”"
    said = (
        f"{about[0].upper()}{about[1:]}, which takes at least {counted(int(graph.depths[ending]), 'move')}."
    )
    return Draft(_drawn(subject, telling, selection).lines(said, stressed="a shortest path"), about)


def _around(subject: Subject) -> Draft:
    if (here := subject.excerpt.since) is None:
        raise SleuthError("The around view needs --from SAVE.")
    depth = subject.order.depth or _MOVES_AROUND
    root = here.previous if here.previous and here.was_played else here
    subject.excerpt, prose, detail = Excerpt(root), subject.order.prose is not False, _detail(subject)
    # All that lies ahead gives each state its chances, if it is not too much.
    telling = not is_slow_to_reduce(subject.world) and subject.told_if_within(
        MOST_FOR_PROSE, prose=prose, detail=detail
    )
    if not telling:
        subject.excerpt = Excerpt(root, depth=depth + (root is not here))
        telling = subject.told(prose=prose, detail=detail)
    ways = [_transition(subject, telling, root, here)] if root is not here else []
    selection = surroundings(telling.graph, ways, depth)
    ahead = f"{counted(depth, 'move')} ahead" if selection.is_whole else "as many moves ahead as can be read"
    about = f"{here.wording.turn} {here.turn + 1} of a game, with {'the last choice and ' * len(ways)}{ahead}"
    return Draft(
        _drawn(subject, telling, selection).lines(f"Around {about}.", stressed="the move played"), about
    )


def _transition(subject: Subject, telling: Telling, before: Moment, after: Moment) -> int:
    graph, choice = telling.graph, after.beats[0].choice
    ways = graph.ways_from(int(graph.openings.target[0]))
    results = zip(
        ways[graph.transitions.choice[ways] == choice],
        every_result(subject.performance, before, choice),
        strict=True,
    )
    return next(
        int(way)
        for way, each in results
        if each.lines == after.lines and np.array_equal(each.state, after.state)
    )


def _map(subject: Subject) -> Draft:
    since, cases, _ = subject.excerpt
    moment = since or subject.performance.opening((cases or subject.performance.cases)[0])
    return Draft(draw_map(moment), f"a map of {counted(len(subject.world.vocabulary.places), 'place')}")


def _belief(subject: Subject) -> Draft:
    probe, fact = subject.performance.probe, subject.order.fact or ""
    if (variable := probe.variable(probe.query(fact), subject.game.state)) is None:
        raise SleuthError(f"`{fact}` is not one fact; name a property of something, as in `--fact knife.at`.")
    return Draft(draw_hearsay(subject.performance, subject.game, variable), f"who believed what of {fact}")
