"""Values, fragments and variants in an author's text, and who is told which text."""

import pytest
from support import house, playing
from test_agreement import assert_paths_replay, world_from

COINS = """
turns: 9
properties: {character: {coins: {type: 0..9, text: ""}, friend: {type: character, text: ""}}}
"""


def told(text, do="pass", times=1):
    world = house(COINS) | {"actions": {"act": {"do": do, "text": text}}}
    with playing(world) as play:
        return [play("act") for _ in range(times)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$actor has $actor.coins coins in $actor.at.", "You have 2 coins in the hall."),
        ("${actor.coins * 3 + 1} in all, or $$1 each.", "7 in all, or $1 each."),
        ("$actor.friend waves $actor.friend.their hat at $ada.friend.", "Ada waves her hat at nobody."),
        ("$boris nods to $player.", "Boris nods to you."),
        ("A ${if actor.coins > 5}fat${elif actor.coins}thin${else}flat${end} purse.", "A thin purse."),
        ("A ${if actor.coins > 5}fat${end} purse.", "A purse."),
        ("${if ada.alive}${if boris.friend}No.${else}$actor sighs.${end}${end}", "You sigh."),
        ("Braces {like|these} and a $ are text.", "Braces {like|these} and a $ are text."),
    ],
)
def test_a_text_reads_the_world_after_the_deed(text, expected):
    assert told(text, do="actor.coins += 2\nactor.friend = ada") == [expected]


def test_variants_come_round_without_repeating():
    assert sorted(told(["One.", "Two.", "Three."], times=3)) == ["One.", "Three.", "Two."]
    assert sorted(told("It ${one of}rains${or}pours${end}.", times=2)) == ["It pours.", "It rains."]


def test_each_branch_of_an_effect_has_its_own_words_read_where_it_stands():
    do = """
say("With $actor.coins, as it is, you pass by.")
for c in character:
  if c == actor:
    actor.coins += 1
  else:
    say("$c sees $actor.coins.")
    say("Never told.", to=c)
"""
    assert told("Now $actor.coins.", do) == [
        "Now 1.\nWith 0, as it is, you pass by.\nAda sees 1.\nBoris sees 1."
    ]


SIDES = """
roles: {thug: {wants: {hit: {with: {victim: character}, when: victim == ada, act: hit}}}}
actions:
  wait: {text: ""}
  hit:
    with: {victim: character}
    text:
      actor: You hit $victim.
      target: $actor hits you, hard.
      witnesses: $actor hits $victim.
      earshot: $actor hits something, away $actor.at.way.
"""


@pytest.mark.parametrize(
    ("player", "at", "expected"),
    [
        ("ada", "hall", "Boris hits you, hard."),
        ("vale", "hall", "Boris hits Ada."),
        ("vale", "library", "Someone hits something, away south."),
        ("vale", "study", "Time passes."),
    ],
)
def test_each_side_is_told_its_own_text(player, at, expected):
    with playing(house(SIDES, boris={"role": "thug"}, vale={"at": at}) | {"player": player}) as play:
        assert play("wait") == expected
        assert play("hit boris").startswith("You hit Boris.")


def test_a_failed_attempt_has_its_words_for_the_actor_and_for_witnesses():
    more = """
    properties: {world: {open: {type: bool, known: secret, text: ""}}}
    knowledge: world.open = true
    roles: {eager: {wants: {leave: {act: leave}}}}
    actions: {leave: {when: world.open, text: {failed: $actor rattles the door.}}}
    """
    with playing(house(more, ada={"role": "eager"})) as play:
        assert play("leave").startswith("You rattle the door.\nAda rattles the door.")


CHANGING = """
turns: 4
properties: {world: {culprit: {type: character, known: secret}, rung: {type: 0..3, known: secret, text: ""}}}
cast: {with: {who: character}, when: who != player, do: world.culprit = who}
actions:
  ring: {do: world.rung += 1, text: ["Ding.", "Dong."]}
  go: {with: {to: place}, when: "adjacent(actor.at, to)", do: actor.at = to, text: ""}
endings: {dawn: {when: turn == 4, text: "It was $world.culprit, after $world.rung rings."}}
"""
ECHO = {"description": "${if world.rung}It echoes.${else}It is still.${end}"}


def test_descriptions_and_endings_read_the_state():
    with playing(house(CHANGING, hall=ECHO, ada=ECHO)) as play:
        assert "It is still." in play.opening
        assert "It echoes." in play("ring", "look") and play("examine ada") == "It echoes."
        assert f"It was {play.value('world.culprit').title()}, after 3 rings." in play("ring", "ring")


def test_an_export_keeps_what_only_the_prose_reads():
    assert_paths_replay(world_from(house(CHANGING, hall=ECHO, library=ECHO)), paths=30)


def test_a_named_condition_says_why_a_command_is_held_up_and_costs_no_turn():
    more = """
    conditions: {near: {with: {who: character}, when: who.at == hall, unmet: $who is out of range.}}
    actions: {wait: {}, prod: {with: {who: character}, when: near(who)}}
    knowledge: character.at
    """
    with playing(house(more, ada={"at": "study"})) as play:
        assert play("prod ada").startswith("Ada is out of range.")
        assert play.line == []
