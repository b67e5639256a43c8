"""What the player is told, and what the author's panes show of the same turns."""

from collections import Counter

from support import playing

from sleuth.console import panes
from sleuth.console.panes import Standing
from sleuth.console.prompt import Prompt
from sleuth.sim.events import Kind

VAULT = """
format: 1
title: The Vault
player: nell
turns: 9
properties:
  world: {noise: {type: 0..3, known: secret}}
  character: {nerve: {type: -1..3, known: secret}, height: {type: 0..2, group: body}}
  place: {locked: {type: bool, known: secret}}
places:
  yard: {exits: {in: vault, north: shed}}
  vault: {locked: true}
  shed: {exits: {south: yard}}
characters:
  nell: {at: yard, role: thief}
  otto: {at: shed, role: guard}
things:
  gem: {at: yard}
actions:
  go: {with: {to: place}, when: ['adjacent(actor.at, to)', not to.locked], do: actor.at = to}
  wait: {by: thief}
  shout: {by: thief, do: world.noise = 3, text: $actor shouts.}
  take: {by: thief, with: {item: thing}, when: item.at == actor.at, do: item.at = actor}
  whistle: {by: guard, do: actor.nerve += 1, text: $actor whistles.}
  cough: {by: director, text: $actor only coughs.}
roles:
  thief:
  guard: {wants: {keep cheerful: {act: whistle}}}
rules:
  bell: {when: turn == 4 and world.noise == 0, do: world.noise = 3, text: A bell rings.}
  draught: {with: {p: place}, when: p == shed and turn == 2, text: $p creaks.}
constraints:
  hush: {never: world.noise == 3, instead: cough}
  hands off: {forbid: take, when: turn == 1}
"""


def told(game, *commands):
    """What the last of some commands brings."""
    prompt = Prompt(game)
    return [[line.text for line in prompt.answer(command)] for command in commands][-1]


def test_what_happens_out_of_sight_is_not_told():
    with playing(VAULT) as game:
        assert told(game, "wait") == ["Time passes."]
        assert [each.kind for each in game.now.happenings].count(Kind.RULE) == 1


def test_a_rule_is_seen_with_its_object_and_by_all_when_it_has_none():
    with playing(VAULT) as game:
        assert told(game, "north")[-2:] == ["Otto whistles.", "The shed creaks."]
        assert told(game, "south", "wait") == ["A bell rings."]


def test_a_failure_teaches_what_was_wrong_and_changes_the_menu():
    with playing(VAULT) as game:
        assert told(game, "in") == [
            "You try “go vault”, but it can't be done.",
            "You now believe that the vault is locked.",
        ]
        assert told(game, "in") == ["You can't go to the vault just now."]


def test_a_change_is_told_where_the_author_wrote_no_text():
    with playing(VAULT) as game:
        assert told(game, "wait", "take gem") == ["You have the gem."]


def test_a_veto_is_seen_as_its_counter_action_and_the_pane_explains_it():
    with playing(VAULT) as game:
        assert told(game, "take gem") == ["Nothing comes of it."]
        assert told(game, "shout") == ["Nell only coughs."]
        told(game, "wait")
        assert [
            (each.turn, each.constraint.name, each.account, each.sequel) for each in panes.violations(game)
        ] == [
            (3, "hush", "came true anyway", "there was no attempt to undo"),
            (2, "hush", "Nell may not shout", "instead: cough"),
            (1, "hands off", "Nell may not take gem", "no counter-action"),
        ]


def test_an_undone_outcome_leaves_no_event():
    with playing(VAULT) as game:
        told(game, "shout")
        own = [each.kind for each in game.now.happenings if each.actor == game.world.player]
        assert own == [Kind.VETO, Kind.COUNTER]


def test_emotions_are_a_characters_ranges_unless_grouped_otherwise():
    with playing(VAULT) as game:
        told(game, "wait", "wait")
        (nerve,) = panes.emotions(game, game.world.vocabulary.codes["otto"])
        assert (nerve, nerve.bar(8)) == (("nerve", 2, -1, 3), "■■■■■■··")


def test_a_lie_a_search_and_an_arrival_are_told_and_the_lie_is_marked_false():
    with playing("lodge", seed=3) as game:
        assert told(game, "question clara")[:2] == [
            "Inspector Vale questions Clara Moss.",
            "You learn nothing new.",
        ]
        assert told(game, "east")[-1] == "You now believe that Ada Finch is the killer."
        assert (Standing.FALSE, "ada.role", "killer", "guest") in panes.beliefs(game, game.world.player)
        assert told(game, "down", "search") == [
            "Inspector Vale searches the room.",
            "You now believe that Boris Kane is the killer.",
            "The cellar has been searched.",
            "Boris Kane arrives.",
        ]


def test_events_say_who_saw_a_deed_and_which_beliefs_changed():
    with playing("marble") as game:
        codes, spell = game.world.vocabulary.codes, game.world.vocabulary.spell_variable
        told(game, "hide chest")
        seen = game.now.happenings[0]
        told(game, "hide basket")
        unseen = game.now.happenings[0]
        assert (seen.witnesses, unseen.witnesses) == ((codes["anne"], codes["sally"]), (codes["anne"],))
        assert [(each.character, spell(each.variable), each.new) for each in unseen.beliefs] == [
            (codes["anne"], "marble.at", codes["basket"])
        ]


def test_the_seed_draws_cases_and_outcomes_by_their_weights_and_undo_does_not_draw_again():
    source = VAULT.replace("wait: {by: thief}", "wait: {outcomes: [{weight: 3, text: Heads}, {text: Tails}]}")
    sides, cases = Counter(), Counter()
    for seed in range(120):
        with playing(source + "cast: {with: {lucky: bool}}\n", seed) as game:
            first = told(game, "wait")
            assert told(game, "undo", "wait") == first
            sides[first[0]] += 1
            cases[game.case["lucky"]] += 1
    assert 75 < sides["Heads"] < 105
    assert 45 < cases[1] < 75


def test_names_that_would_not_make_a_sentence_are_told_as_notes():
    source = VAULT.replace(
        "  world: {noise:", "  thing: {is_fake: {type: bool}, facets: {type: 0..9}}\n  world: {noise:"
    )
    with playing(source.replace("gem: {at: yard}", "gem: {at: yard, is_fake: true, facets: 8}")) as game:
        assert [line.text for line in game.now.lines][-2:] == [
            "The gem, is fake: yes.",
            "The facets of the gem: 8.",
        ]
