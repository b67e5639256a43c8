"""Witnesses, darkness, disguise, containers and noise."""

import pytest
from support import house, playing, world_from
from test_agreement import assert_paths_replay

THEFT = """
include: perception
things:
  purse: {at: hall, portable: true}
  mask: {name: a fox mask, wearable: true, disguise: true, portable: true}
  lantern: {name: a lantern, lamp: true, portable: true, bulky: true}
properties: {character: {alarmed: {type: bool, known: secret, text: ""}}}
roles: {thief: {wants: {steal: {act: steal}, get away: {when: purse.at == actor, goal: actor.at == study}}}}
actions:
  steal:
    by: thief
    when: purse.at == actor.at
    do: purse.at = actor
    witnesses: witness.believes[actor.role] = thief
    earshot: witness.alarmed = true
    text: {witnesses: $actor snatches the purse., earshot: Coins clink.}
knowledge: purse.at
"""
DARK, THIEF = {"dark": True}, {"role": "thief"}


def theft(things=None, **changes):
    world = house(THEFT, **{"boris": THIEF, **changes})
    for name, keys in (things or {}).items():
        world["things"][name] |= keys
    return world


@pytest.mark.parametrize(
    ("at", "knows", "alarmed"),
    [("hall", "thief", "false"), ("kitchen", "none", "true"), ("study", "none", "false")],
)
def test_a_witness_learns_who_did_it_and_someone_next_door_only_hears(at, knows, alarmed):
    with playing(theft(ada={"at": at})) as play:
        assert "Boris snatches the purse." in play("wait")
        assert (play.value("ada.believes[boris.role]"), play.value("ada.alarmed")) == (knows, alarmed)


def test_in_the_dark_nobody_is_seen_and_nothing_is_missed():
    with playing(theft(hall=DARK)) as play:
        assert "too dark" in play.opening and "Boris" not in play.opening
        assert play("wait").endswith("Coins clink.")
        assert play.value("purse.at") == "boris"
        assert [play.value(f"vale.believes[{each}]") for each in ("boris.role", "purse.at")] == [
            "none",
            "hall",
        ]


def test_lighting_a_lamp_shows_the_place():
    with playing(theft({"lantern": {"at": "vale"}}, hall=DARK | {"description": "Dust sheets."})) as play:
        told = play("light lantern")
        assert "Dust sheets.\nAda and Boris are here." in told and "Boris snatches" in told
        assert "too dark" in play("put out lantern")


def test_a_disguise_hides_who_did_it_and_where_they_went():
    with playing(theft({"mask": {"at": "boris", "worn": True}}, boris=THIEF | {"guise": "mask"})) as play:
        assert "Ada and someone in a fox mask are here." in play.opening
        told = play.opening + play("wait") + play("wait") + play("north") + play("@view", "@beliefs")
        assert "Someone in a fox mask snatches the purse." in told and "Boris" not in told
        for fact in ("boris.role", "boris.at", "purse.at", "mask.at"):
            assert play.value(f"ada.believes[{fact}]") == "none"


def test_someone_in_disguise_is_announced_and_known_once_it_is_off():
    more = """
    include: perception
    things: {mask: {name: a mask, wearable: true, disguise: true, at: boris, worn: true}}
    roles: {guest: {wants: {come: {goal: actor.at == hall}, unmask: {act: take_off}}}}
    """
    with playing(house(more, boris={"role": "guest", "guise": "mask", "at": "kitchen"})) as play:
        assert play("wait").endswith("Someone in a mask appears.")
        assert "Someone in a mask takes off the mask.\nBoris is here." in play("wait")


def test_only_what_is_worn_or_bulky_shows_on_a_person():
    held = {
        "lantern": {"at": "ada"},
        "purse": {"at": "ada"},
        "mask": {"at": "ada", "disguise": False, "worn": True},
    }
    with playing(theft(held) | {"knowledge": []}) as play:
        assert (
            "Ada has a fox mask and a lantern. Ada is wearing the fox mask." in play.opening
            and "purse" not in play.opening
        )


CHEST = """
include: perception
things: {chest: {at: hall, container: true}, ruby: {name: a ruby, at: chest, portable: true}}
"""


def test_a_container_shows_and_yields_its_contents_only_while_open():
    with playing(house(CHEST)) as play:
        assert "ruby" not in play.opening and "no “ruby”" in play("take ruby")
        assert "The ruby is in the chest." in play("open chest")
        assert "In the chest you see a ruby." in play("look")
        assert "not within reach" in play("close chest", "take ruby")
        assert "You pick up the ruby." in play("open chest", "take ruby")
        play("put ruby in chest")
        assert play.value("ada.believes[ruby.at]") == "chest"


def test_a_thing_is_missed_once_its_container_is_opened():
    with playing(house(CHEST + "knowledge: ruby.at = chest")) as play:
        play("@set ruby.at = study")
        assert play.value("vale.believes[ruby.at]") == "chest"
        play("open chest")
        assert play.value("vale.believes[ruby.at]") == "none"


def test_an_export_sees_as_play_does():
    world = theft(
        {"lantern": {"at": "hall"}, "mask": {"at": "boris", "worn": True}},
        library=DARK,
        boris=THIEF | {"guise": "mask"},
    )
    world |= {"remove": ["actions.give"], "turns": 5, "endings": {"dawn": {"when": "turn == 5"}}}
    assert_paths_replay(world_from(world), paths=25)


@pytest.mark.parametrize("masked", ["ada", "boris"])
def test_no_text_tells_who_is_behind_a_mask(masked):
    more = """
    include: [conversation, perception]
    things: {mask: {name: a mask, worn: true}, coin: {at: clara}}
    quips: {warning: {about: coin, unasked: true, when: speaker.guise, text: $speaker warns you.}}
    roles:
      lurker: {wants: {warn: {act: tell}, cough: {act: cough}}}
      giver: {wants: {pay: {act: pay}}}
    actions:
      cough: {text: ["$actor coughs.", "$actor sniffs."]}
      pay:
        with: {whom: character}
        when: whom.role == lurker
        witnesses: say("$witness stares.")
        text: $actor pays $whom.
    knowledge: character.role
    """
    cast = {"ada": {"at": "study"}, "boris": {"at": "study"}, "clara": {"at": "hall", "role": "giver"}}
    with playing(house(more, **cast | {masked: {"guise": "mask", "role": "lurker"}})) as play:
        assert play("wait").splitlines()[1:] == [
            "Someone in a mask sniffs.",
            "Clara pays someone in a mask.",
            "You stare.",
            "Someone in a mask stares.",
        ]
