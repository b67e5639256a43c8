"""Fair play against the brute force in reference_proofs.py."""

import pytest
import yaml
from random_mysteries import random_mystery
from reference_proofs import Detective, Plays, transcript

from sleuth.api import Story


def story_of(source, folder):
    (path := folder / "mystery.yaml").write_text(yaml.safe_dump(source, sort_keys=False))
    return Story(path, jobs=1)


def assert_look_alike(playthroughs, mystery):
    one, other = playthroughs
    assert one.moves == other.moves
    assert transcript(one) == transcript(other)
    assert [one.case[name] for name in mystery] != [other.case[name] for name in mystery]


def assert_fair_play_agrees(story):
    found, expected = story.verify().fair_play, Detective(Plays(story.performance))
    assert found.stopped is None
    assert found.solutions == len(set(expected.solutions))
    assert [each.deducible and len(each.deducible.moves) for each in found.cases] == expected.earliest
    assert [each.earliest for each in found.cases] == expected.earliest
    assert all(each.deducible.case == each.case for each in found.cases if each.deducible)
    assert [each.wins for each in found.cases] == expected.wins
    assert (found.fair, found.always_wins) == (expected.fair, expected.always_wins)
    best = [[float(share * len(shares)) for share in shares] for shares in expected.best_shares]
    assert found.chance == pytest.approx(sum(best[0]) / len(best[0]))
    assert pytest.approx([each.chance for each in found.cases]) in best

    findings = {each.kind.value: each for each in found.findings}
    assert ("giveaway" in findings) == (found.solutions > 1 and bool({0, 1} & set(expected.earliest)))
    assert ("only a guess" in findings) == ("guessed" in expected.wins)
    # There is one finding for the winning ending, and the graver one comes first.
    assert ("lucky guess" in findings) == ("either" in expected.wins and "guessed" not in expected.wins)
    assert ("unfair mystery" in findings) == (not expected.fair)
    # A case that is plain from the start and can't be won has no twin to show.
    lost = (view for view in expected.starts if not expected.states(view) <= expected.plays.winnable)
    if not expected.fair:
        playthroughs = findings["unfair mystery"].playthroughs
        if len(playthroughs) != 1 or not any(map(expected.is_solved, lost)):
            assert_look_alike(playthroughs, found.mystery)
    return expected


# By seed, whether it is fair, and whether a strategy is sure to win.
VERDICTS = {
    **dict.fromkeys([11, 30, 40, 79, 100, 138, 224, 301], (True, True)),
    **dict.fromkeys([54, 59, 184], (True, False)),
    **dict.fromkeys([29, 47, 91, 141, 222, 247, 256, 402], (False, False)),
    355: (False, True),
}


@pytest.mark.parametrize("seed", VERDICTS)
def test_fair_play_agrees_in_random_mysteries(seed, tmp_path):
    with story_of(random_mystery(seed), tmp_path) as story:
        expected = assert_fair_play_agrees(story)
    assert (expected.fair, expected.always_wins) == VERDICTS[seed], "the seeds are no longer a mixture"


PARLOUR = """\
format: 1
title: The Parlour
player: vale
properties:
  world:
    killer: {type: character, known: secret}
    named: {type: character}
    spoilt: {type: bool, known: secret}
places: {hall: {}}
characters: {vale: {at: hall}, ada: {at: hall}, boris: {at: hall}}
cast: {with: {culprit: character}, when: culprit != player, do: world.killer = culprit, mystery: culprit}
actions:
  accuse: {with: {who: character}, when: who != actor, do: world.named = who}
endings:
  solved: {when: world.named == world.killer and not world.spoilt, outcome: win}
  mistaken: {when: world.named != none, outcome: lose}
"""
NAME = {"text": "It was $world.killer."}
NOTHING = {"text": "Nothing."}


def parlour(turns=None, **actions):
    """Two suspects in one room. Anyone may be accused at any time."""
    source = yaml.safe_load(PARLOUR)
    source["actions"] |= actions
    if turns:
        source["turns"], source["endings"]["dawn"] = turns, {"when": f"turn == {turns}"}
    return source


def fair_play_of(source, folder):
    with story_of(source, folder) as story:
        return story.verify().fair_play


@pytest.mark.parametrize(
    ("text", "fair"),
    [
        (["It was $world.killer.", "$world.killer did it."], True),
        (["It was $world.killer.", "Who knows?"], False),
        (["Who knows?", "It was $world.killer."], False),
        ("${one of}${if world.killer == ada}Ash.${end}${or}Dust.${end}", False),
        (
            "${if world.killer == ada}${one of}Hm.${or}Ah.${end}${else}${one of}Hm.${or}Ah.${end}${end}",
            False,
        ),
    ],
)
@pytest.mark.parametrize("turns", [4, None])
def test_only_what_every_variant_gives_is_shown(text, fair, turns, tmp_path):
    assert fair_play_of(parlour(turns, search={"text": text}), tmp_path).fair == fair


def test_what_only_examining_tells_is_not_shown(tmp_path):
    source = parlour(3, wait={}) | {
        "things": {"urn": {"at": "hall", "description": "It names $world.killer."}}
    }
    with story_of(source, tmp_path) as story:
        assert not assert_fair_play_agrees(story).fair


@pytest.mark.parametrize(("note", "fair"), [("It names $world.killer.", True), ("It names nobody.", False)])
def test_a_notebook_entry_is_shown(note, fair, tmp_path):
    source = parlour(3) | {"include": "conversation", "things": {"urn": {"at": "hall"}}}
    source["clues"] = {"engraving": {"by": "urn", "text": "It is engraved.", "note": note}}
    with story_of(source, tmp_path) as story:
        assert assert_fair_play_agrees(story).fair == fair


@pytest.mark.parametrize(
    ("outcomes", "fair", "chance", "earliest"),
    [
        ([NAME], True, 1, 1),
        ([NOTHING], False, 1 / 2, None),
        # With no clock, trying until it works is sure to work.
        ([NAME, NOTHING], True, 1, 1),
        # The clue comes before the harm three times in four, which beats a guess.
        ([NAME | {"weight": 3}, NOTHING, NOTHING | {"do": "world.spoilt = true"}], False, 3 / 4, 1),
    ],
)
def test_mysteries_without_a_clock(outcomes, fair, chance, earliest, tmp_path):
    found = fair_play_of(parlour(wait={}, search={"outcomes": outcomes}), tmp_path)
    assert (found.fair, found.always_wins, found.chance) == (fair, fair, pytest.approx(chance))
    assert [each.deducible and len(each.deducible.moves) for each in found.cases] == [earliest] * 2
    assert {each.wins for each in found.cases} == {"either" if earliest else "guessed"}
    for finding in (each for each in found.findings if each.kind.value == "unfair mystery"):
        assert_look_alike(finding.playthroughs, found.mystery)


def test_luck_may_cost_the_game_after_the_deduction(tmp_path):
    source = parlour(search=NAME)
    source["actions"]["accuse"]["outcomes"] = [{"weight": 4}, {"do": "world.spoilt = true"}]
    found = fair_play_of(source, tmp_path)
    assert (found.fair, found.always_wins, found.chance) == (True, False, pytest.approx(4 / 5))


@pytest.mark.parametrize(("text", "fair"), [(NAME, True), (NOTHING, False)])
def test_with_no_winning_ending_it_is_enough_to_deduce(text, fair, tmp_path):
    source = parlour(3, search=text)
    source["endings"]["solved"]["outcome"] = "draw"
    assert fair_play_of(source, tmp_path).fair == fair


def test_a_sure_win_may_come_without_a_deduction(tmp_path):
    source = parlour(3)
    source["actions"]["accuse"]["do"] = "world.named = world.killer"
    with story_of(source, tmp_path) as story:
        expected = assert_fair_play_agrees(story)
    assert (expected.fair, expected.always_wins) == (False, True)


def test_texts_that_are_shown_in_a_variant_they_share_look_the_same(tmp_path):
    search = {"do": "if world.killer == ada:\n  say('Ash.', 'Dust.')\nelse:\n  say('Mud.', 'Dust.')"}
    found = fair_play_of(parlour(3, search=search), tmp_path)
    assert (found.fair, found.chance) == (False, 0.5)


def test_a_sign_that_only_shifts_the_odds_is_never_proof_but_can_be_sought_until_it_nearly_is(tmp_path):
    listen = {
        "outcomes": [{"weight": "3 if world.killer == ada else 1", "text": "A bark."}, {"text": "Still."}]
    }
    found = fair_play_of(parlour(listen=listen), tmp_path)
    assert (found.fair, found.always_wins, found.chance) == (False, False, None)
    assert "between >99.9% and 100%" in found.stopped


def test_a_belief_counts_only_as_far_as_its_text_tells_it(tmp_path):
    source = parlour(4, search={"do": "world.mark = world.killer"})
    source["properties"]["world"]["mark"] = {"type": "character", "text": "There is a footprint."}
    assert not fair_play_of(source, tmp_path).fair
    source["properties"]["world"]["mark"]["text"] = "The footprint is $value's."
    assert fair_play_of(source, tmp_path).fair


def test_things_of_the_same_name_look_the_same_on_the_menu(tmp_path):
    source = parlour(4, sniff={"with": {"item": "thing"}, "when": "item.at == hall"})
    source["things"] = {"left": {"name": "a glove"}, "right": {"name": "a glove"}}
    source["cast"]["do"] += "\nif culprit == ada:\n  left.at = hall\nelse:\n  right.at = hall"
    found = fair_play_of(source, tmp_path)
    assert (found.fair, found.chance) == (False, 0.5)
