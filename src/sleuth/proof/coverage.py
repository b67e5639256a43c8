"""What the author wrote that no playthrough uses, and the endings that none reaches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sleuth.graph.routes import first_route
from sleuth.proof.findings import Finding, Flaw, blamed
from sleuth.proof.inquiry import Inquiry
from sleuth.proof.misses import Miss, nearest_misses
from sleuth.proof.parts import Hurdles, Part, parts_of
from sleuth.sim.trails import narrowed
from sleuth.world.model import Ending

_NEVER = {
    Flaw.ACTION: "The action `{}` is never offered to the player, or chosen by anyone else.",
    Flaw.OUTCOME: "The outcome `{}` never comes about.",
    Flaw.WANT: "Nobody ever acts on the want `{}`.",
    Flaw.RULE: "The rule `{}` never fires.",
    Flaw.CONSTRAINT: "The constraint `{}` never vetoes anything.",
    Flaw.QUIP: "`{}` is never said or found.",
    Flaw.PLACE: "The player never gets to `{}`.",
    Flaw.PROSE: "The player is never shown “{}”",
}
_NOT_SEEN = {
    Flaw.ACTION: "Nobody took the action `{}` in these games.",
    Flaw.OUTCOME: "The outcome `{}` did not come about in these games.",
    Flaw.WANT: "Nobody acted on the want `{}` in these games.",
    Flaw.RULE: "The rule `{}` did not fire in these games.",
    Flaw.CONSTRAINT: "The constraint `{}` vetoed nothing in these games.",
    Flaw.QUIP: "`{}` was not said or found in these games.",
    Flaw.PLACE: "The player did not get to `{}` in these games.",
    Flaw.PROSE: "In these games the player was not shown “{}”",
}


class Coverage(NamedTuple):
    """`used` is by mark."""

    parts: list[Part]
    used: set[int]

    def counts(self) -> dict[str, tuple[int, int]]:
        """By kind of part, how many were used and how many there are."""
        by_kind = {
            kind: [each.mark in self.used for each in self.parts if each.kind is kind] for kind in _NEVER
        }
        return {kind_of(kind): (sum(each), len(each)) for kind, each in by_kind.items()}


def kind_of(unused: Flaw) -> str:
    return unused.removeprefix("unused ")


def coverage_of(inquiry: Inquiry) -> Coverage:
    marks, seen = inquiry.surveyed.marks, inquiry.surveyed.tree[1]
    return Coverage(parts_of(inquiry.world, marks), set(np.unique(seen[seen < marks.uses]).tolist()))


def unused(inquiry: Inquiry, coverage: Coverage) -> Iterator[Finding]:
    """What is within something unused goes without saying."""
    world, parts, used = inquiry.world, *coverage
    endings, silent = _unreached(inquiry), {each.mark for each in parts} - used
    untold = {("endings", each.name) for each in endings}
    moot = {each.spot for site, each in world.passages.items() if site.entry in untold}
    parts = [
        each for each in parts if each.mark in silent and each.within not in silent and each.spot not in moot
    ]
    ending_hurdles = [Hurdles(each.written, "but an earlier ending comes first") for each in endings]
    wanted = [*ending_hurdles, *(each.hurdles for each in parts if each.hurdles)]
    misses = iter(nearest_misses(inquiry, wanted))
    for ending in endings:
        remark, games = next(misses)
        kind, reach = (
            (Flaw.UNSEEN_ENDING, "None of these games reached")
            if inquiry.is_sample
            else (Flaw.UNREACHED_ENDING, "No playthrough reaches")
        )
        yield Finding(
            kind,
            ending.name,
            blamed(world, ending.spot),
            f"{reach} the ending `{ending.name}`. {remark}".strip(),
            games,
        )
    for part in parts:
        remark, games = next(misses) if part.hurdles else _context(inquiry, part, used)
        message = (_NOT_SEEN if inquiry.is_sample else _NEVER)[part.kind]
        message = message.replace(f" {kind_of(part.kind)} ", f" {part.noun or kind_of(part.kind)} ").format(
            part.name
        )
        if part.kind is Flaw.OUTCOME and any(each.name == part.name for each in world.actions):
            message = (
                f"Every attempt at `{part.name}`{' in these games' * inquiry.is_sample} fails or is vetoed."
            )
        yield Finding(part.kind, part.name, part.spot, f"{message} {remark}".strip(), games)


def _unreached(inquiry: Inquiry) -> list[Ending]:
    """A library's ending counts only if it is a win, and no other win is reached."""
    world, graph = inquiry.world, inquiry.graph
    is_reached = graph.depths[: graph.endings] >= 0
    can_win = (is_reached & graph.is_win[: graph.endings]).any()
    return [
        each
        for each, reached in zip(world.endings, is_reached, strict=True)
        if not reached and (world.is_authors(each.spot) or (each.outcome == "win" and not can_win))
    ]


def _context(inquiry: Inquiry, part: Part, used: set[int]) -> Miss:
    if part.kind is Flaw.PLACE:
        return Miss("Only others go there." if used.issuperset(part.also) else "Nobody goes there.")
    if part.kind is Flaw.ACTION:
        return Miss("No veto calls on it.")
    tree = inquiry.surveyed.tree
    route = (
        None
        if part.within is None
        else first_route(inquiry.graph, narrowed(tree, tree[1] == part.within)[0] > 0)
    )
    if route is None:
        return Miss("")
    remark = (
        "This is its first attempt."
        if part.kind is Flaw.OUTCOME
        else "Here what it is a part of first comes about."
    )
    return Miss(remark, (inquiry.played(route),))
