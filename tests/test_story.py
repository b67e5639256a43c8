"""What the player is told."""

from collections import Counter

from support import VAULT, WORLDS, playing

from sleuth.sim.events import Kind


def test_what_happens_out_of_sight_is_not_told():
    with playing(VAULT) as play:
        assert play("wait") == "Time passes."
        assert [each.kind for each in play.now.happenings].count(Kind.RULE) == 1


def test_a_rule_is_seen_with_its_object_and_by_all_when_it_has_none():
    with playing(VAULT) as play:
        assert play("north").endswith("Otto whistles.\nThe shed creaks.")
        assert play("south", "wait") == "A bell rings."


def test_a_failure_teaches_what_was_wrong_and_changes_the_menu():
    with playing(VAULT) as play:
        assert (
            play("in") == "You try to go to the vault, but can't.\nYou now believe that the vault is locked."
        )
        assert play("in") == "You can't do that while the vault is locked."


def test_a_change_is_told_where_the_author_wrote_no_text():
    with playing(VAULT) as play:
        assert play("wait", "take gem") == "You have the gem."


def test_a_veto_is_seen_as_its_counter_action():
    with playing(VAULT) as play:
        assert play("take gem") == "Nothing comes of it."
        assert play("shout") == "You only cough."


def test_an_undone_outcome_leaves_no_event():
    with playing(VAULT) as play:
        play("shout")
        assert [each.kind for each in play.now.beats[0].happenings] == [Kind.VETO, Kind.COUNTER]


def test_a_lie_a_search_and_an_arrival_are_told():
    with playing(WORLDS / "lodge.yaml", seed=3) as play:
        assert play("question clara").startswith("You question Clara Moss.\nYou learn nothing new.")
    with playing("lodge", seed=3) as play:
        assert play("question clara").startswith("You question Clara Moss.\nClara Moss can tell you nothing.")
        assert play("east").endswith(
            "tells you a damning story about Ada Finch.\nYou now believe that Ada Finch is the killer."
        )
        assert play("down", "search").splitlines() == [
            "You search the room.",
            "You now believe that Boris Kane is the killer.",
            "The cellar has been searched.",
            "Boris Kane arrives from above.",
        ]


def test_whoever_comes_or_goes_does_so_in_a_direction_whatever_the_author_wrote():
    pacing = VAULT.replace("keep cheerful: {act: whistle}", "pace: {act: go}").replace("in: vault, ", "")
    with playing(pacing) as play:
        assert play("wait").startswith("Otto arrives from the north.")
        assert play("wait") == "Otto goes north to the shed."
    with playing(
        pacing.replace("do: actor.at = to}", "do: actor.at = to, text: $actor ambles off to $to.}")
    ) as play:
        assert play("wait", "wait") == "Otto ambles off to the shed (north)."
    with playing(pacing.replace("north: shed", "gate: shed")) as play:
        assert play("wait").startswith("Otto arrives from the shed.")
        assert play("wait") == "Otto leaves for the shed."


def test_those_who_arrive_together_share_a_sentence():
    source = VAULT.replace("keep cheerful: {act: whistle}", "pace: {act: go}").replace(
        "things:", "  pip: {at: shed}\nthings:"
    )
    with playing(source.replace("do: actor.at = to}", "do: [actor.at = to, pip.at = to]}")) as play:
        assert play("wait").startswith("Otto and Pip arrive from the north.")


def test_a_thing_is_introduced_with_its_own_article_and_then_is_the_thing():
    with playing(VAULT.replace("gem: {at: yard}", "gem: {name: an emerald, at: yard}")) as play:
        assert "You see an emerald." in play.opening
        assert play("wait", "take emerald") == "You have the emerald."


def test_a_world_may_keep_to_the_third_person():
    with playing(VAULT + "person: third\n") as play:
        assert play("shout") == "Nell only coughs."


def test_a_world_may_have_properties_called_aliases_and_pronouns():
    source = VAULT.replace("place: {locked:", "thing: {aliases: {type: 0..3}}\n  place: {locked:")
    with playing(source.replace("gem: {at: yard}", "gem: {at: yard, aliases: 2}")) as play:
        assert play.value("gem.aliases") == "2"


def test_the_seed_draws_cases_and_outcomes_by_their_weights_and_undo_does_not_draw_again():
    source = VAULT.replace("wait: {by: thief}", "wait: {outcomes: [{weight: 3, text: Heads}, {text: Tails}]}")
    sides, cases = Counter(), Counter()
    for seed in range(120):
        with playing(source + "cast: {with: {lucky: bool}}\n", seed) as play:
            first = play("wait")
            assert play("undo", "wait") == first
            sides[first] += 1
            cases[play.now.case["lucky"]] += 1
    assert 75 < sides["Heads"] < 105
    assert 45 < cases[1] < 75


def test_names_that_would_not_make_a_sentence_are_told_as_notes():
    source = VAULT.replace(
        "  world: {noise:", "  thing: {is_fake: {type: bool}, facets: {type: 0..9}}\n  world: {noise:"
    )
    with playing(source.replace("gem: {at: yard}", "gem: {at: yard, is_fake: true, facets: 8}")) as play:
        assert play.opening.endswith("The gem, is fake: yes.\nThe facets of the gem: 8.")
