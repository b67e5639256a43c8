"""Merging and folding make a story as small as it can be, and leave the game as it was."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from random_worlds import worlds
from support import WORLDS, world_from
from test_agreement import small_enough

from sleuth.export.gamebook import Gamebook
from sleuth.graph.excerpts import Excerpt
from sleuth.graph.expansion import Search
from sleuth.graph.telling import tell
from sleuth.planning.planner import Planner
from sleuth.story.lines import Line, Voice

MOVES = 6


def told(source, depth=None):
    with Planner(world := world_from(source)) as planner:
        return tell(world, Search(planner), Excerpt(depth=depth))


def up_to_the_last_move(shown):
    moves = [
        place for place, each in enumerate(shown) if isinstance(each, Line) and each.voice is Voice.COMMAND
    ]
    return tuple(shown[: moves[MOVES]] if len(moves) > MOVES else shown)


def picked(shown, labels, picks):
    """The place in a menu, and all that has been shown once it is picked. None, if enough has been."""
    moves = sum(isinstance(each, Line) and each.voice is Voice.COMMAND for each in shown)
    if not labels or moves > MOVES:
        return None
    place = picks[moves] % len(labels)
    return place, [*shown, *[tuple(labels)] * (len(labels) > 1), Line(Voice.COMMAND, labels[place])]


def transcripts_of_graph(telling, picks):
    found = Counter()

    def follow(results, before, chance):
        for text, node, odds in results:
            shown, menu = [*before, *telling.texts[text], *telling.closing(node)], list(telling.choices(node))
            if pick := picked(shown, [telling.command(choice) for choice, _ in menu], picks):
                follow(menu[pick[0]][1], pick[1], chance * odds)
            else:
                found[up_to_the_last_move(shown)] += chance * odds

    follow(telling.openings(), [], 1)
    return found


def transcripts_of_book(book, picks):
    pages, found = {each.name: each for each in book.pages()}, Counter()

    def follow(name, before, chance):
        shown, last = [*before, *(page := pages[name]).lines], 0
        if page.draw and len(up_to_the_last_move(shown)) == len(shown):
            for drawn, bound in page.draw:
                follow(drawn, shown, chance * float(bound - last))
                last = bound
        elif pick := picked(shown, [label for label, _ in page.links], picks):
            follow(page.links[pick[0]][1], pick[1], chance)
        else:
            found[up_to_the_last_move(shown)] += chance

    follow(pages["Start"].links[0][1], [], 1)
    return found


def fewest_nodes(telling):
    """By splitting until nothing changes, with no arrays."""
    nodes = range(telling.graph.nodes)
    kinds = [node if node < telling.graph.endings else telling.graph.kind_of(node) for node in nodes]

    def outcome(results):
        odds = Counter()
        for text, node, chance in results:
            odds[text, kinds[node]] += chance
        return frozenset((key, round(each, 10)) for key, each in odds.items())

    while True:
        numbers = {}
        futures = (
            (kinds[n], *((telling.command(c), outcome(r)) for c, r in telling.choices(n))) for n in nodes
        )
        finer = [numbers.setdefault(each, len(numbers)) for each in futures]
        if len(numbers) == len(set(kinds)):
            return len(numbers)
        kinds = finer


def assert_the_same_game_at_its_smallest(telling):
    book, dice = Gamebook(telling), random.Random(0)
    assert book.telling.graph.nodes == fewest_nodes(telling)
    for _ in range(4):
        picks = [dice.randrange(60) for _ in range(MOVES + 1)]
        assert transcripts_of_book(book, picks) == pytest.approx(
            transcripts_of_graph(telling, picks), abs=1e-8
        )


@pytest.mark.parametrize(
    ("source", "depth"),
    [("train", None), ("lowwater", None), (WORLDS / "ferry.yaml", None), ("lodge", 4)],
    ids=["train", "lowwater", "ferry", "lodge"],
)
def test_a_story(source, depth):
    assert_the_same_game_at_its_smallest(telling := told(source, depth))
    assert Gamebook(telling).telling.graph.nodes < telling.graph.nodes


@settings(max_examples=15)
@given(worlds())
def test_random_worlds(source):
    small_enough(source)
    assert_the_same_game_at_its_smallest(told(source))
