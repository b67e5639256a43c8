"""The bundled stories as a player reads them. The transcripts are in snapshots/test_stories/."""

import pytest
from driving import Picture
from support import sleuth, world_from
from test_agreement import assert_paths_replay

from sleuth.api import Story
from sleuth.world.bundled import bundled_worlds


class Transcript(Picture):
    file_extension = "txt"


LOW_WATER = (
    """north, x body, south, x barrel, east, ask tace about nine, confront her with the barrel, west"""
)
GAMES = {
    "lowwater-win": (
        1,
        f"""{LOW_WATER}, ask jory about nine, west, ask sleeman about nine, notebook, confront him with jory,
        east, down, x footprints, up, notebook, confront sleeman with footprints,
        accuse him with footprints""",
    ),
    "lowwater-lose": (1, "north, x body, south, x barrel, east, ask tace about nine, accuse her with barrel"),
    "tollbridge-win": (
        5,
        """talk to dilly, down, study furrow, up, tell dilly about furrow, ask dilly about theft,
        ask amory about theft, confront amory with dilly, down, west, take tongue, east, up,
        hang the tongue""",
    ),
    "tollbridge-lose": (1, "down, take leg, south, give leg to gault, north" + ", wait" * 14),
    "drawingroom-win": (
        1,
        """side with the Major, sit with Lavinia, hand round the cake, hand round the cake,
        ask what the sonnets say about him, go to the conservatory, own up to Lavinia,
        pass on what the Major said""",
    ),
    "drawingroom-lose": (
        1,
        "make fun of the sonnets, " * 3
        + "hand round the cake, say that poets make people up, own up to the Major",
    ),
    "leeshore-win": (
        1,
        """be sharp with rundle, order rundle to anchor, forward, be gentle with wilf,
        send wilf for the ledger, down, say that it is yours, order geddes to mend the pump, wait, wait,
        slip the cable""",
    ),
    "leeshore-lose": (
        1,
        "order rundle to anchor, down, say that it is yours, order geddes to mend the pump, wait",
    ),
}


@pytest.mark.parametrize("game", GAMES)
def test_transcript(game, snapshot):
    (name, outcome), (seed, commands) = game.split("-"), GAMES[game]
    run = sleuth("play", name, "--seed", seed, "--blind", typed=commands.replace("\n", "").replace(",", "\n"))
    assert f"*** You {outcome}: " in run.stdout
    assert run.stdout == snapshot.use_extension(Transcript)


@pytest.mark.parametrize("name", bundled_worlds())
def test_every_branch_is_told_in_the_authors_own_words(name):
    with Story(name) as story:
        world, telling = story.world, story.telling(examined=False)
    assert {line.text for text in telling.texts for line in text if line.is_stock} == set()
    assert all(each.text.written for each in world.scenery.descriptions.values())


@pytest.mark.parametrize("name", bundled_worlds())
def test_it_passes_verify_but_for_the_marbles_last_ending(name):
    with Story(name) as story:
        report = story.verify()
    errors = [(each.kind, each.subject) for each in report.errors]
    assert (errors, report.stopped) == ([("unreached ending", "bedtime")] * (name == "marble"), None)
    assert (report.fair_play and report.fair_play.fair) is (name in ("lodge", "lowwater", "train") or None)


@pytest.mark.parametrize("name", ["lowwater", "drawingroom", "leeshore"])
def test_it_exports_as_it_plays(name):
    assert_paths_replay(world_from(name), paths=10)


@pytest.mark.parametrize("curve", ["three-act", "freytag"])
def test_steering_halves_the_quarrels_gap_and_keeps_every_ending(curve):
    with Story("drawingroom") as story:
        report = story.tension(curve)
    assert report.steered.gap <= report.unsteered.gap / 2
    assert all(each.probability for each in report.steered.figures.endings.values())
