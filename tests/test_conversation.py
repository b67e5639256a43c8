"""Quips, clues, claims, gossip and the notebook."""

import pytest
from support import house, playing

TALK = """
include: mystery
properties: {character: {was: {type: place, known: secret}}}
things: {boots: {at: kitchen}, hatch: {at: library}}
topics: {evening: {}, will: {}, smoke: {when: "sees(actor, hatch)"}}
clues:
  mud: {by: boots, asserts: boris.was = kitchen, raises: will, text: Flour on the soles., retold: Flour!}
quips:
  alibi:
    {by: boris, about: evening, asserts: boris.was = study, text: In the study.,
     unasked: true, retold: $source says the study.}
  sighting: {by: ada, about: evening, asserts: boris.was = library, text: He was in the library.}
  afterthought: {by: ada, about: evening, text: It rained.}
  legacy: {by: ada, about: will, trust: 2, text: He is cut out of it.}
  fire: {by: ada, about: smoke, text: Somebody burned papers.}
  hinges: {by: ada, about: hatch, text: It was oiled lately.}
  confession: {by: boris, confronted: boots, asserts: boris.was = kitchen, text: I was hungry.}
"""


def talk(more="", **changes):
    return house(TALK + more, **{"boris": {"was": "kitchen"}, **changes})


def test_a_later_claim_does_not_overwrite_an_earlier_one():
    with playing(talk()) as play:
        assert play("ask boris about evening") == "In the study."
        assert play("ask ada about evening") == "He was in the library.\nThat is not what Boris said."
        assert (
            play.value("heard(vale, boris, boris.was == study) and heard(vale, ada, boris.was == library)")
            == "true"
        )
        assert play.value("vale.believes[boris.was]") == "study"
        assert "Boris: In the study.\n  but *Ada: He was in the library." in play("notebook")


def test_a_lie_is_traced_to_its_teller():
    with playing(talk()) as play:
        assert "A lie: Boris believed kitchen" in play("ask boris about evening", "@source vale boris.was")


def test_nobody_repeats_itself_and_asking_again_costs_no_turn():
    with playing(talk()) as play:
        assert [play("ask ada about evening") for _ in range(2)] == ["He was in the library.", "It rained."]
        assert "nothing to tell you" in play("ask ada about evening")
        assert len(play.line) == 2


@pytest.mark.parametrize(
    ("topic", "way_there", "way_back"),
    [("hatch", "north", "south"), ("smoke", "north", "south"), ("will", "east then study boots", "west")],
)
def test_a_topic_comes_from_seeing_or_studying_something(topic, way_there, way_back):
    with playing(talk()) as play:
        assert play(f"ask ada about {topic}").startswith("That line of talk leads nowhere")
        assert f"ask Ada about the {topic}" in play(way_there, way_back, "menu")


def test_trust_gates_an_answer():
    with playing(talk()) as play:
        assert "thinks better of it" in play("@set bring_up(vale, will)", "ask ada about will")
        assert play("@set ada.trust[vale] = 2", "ask ada about will") == "He is cut out of it."


def test_gossip_spreads_once_to_each_and_the_claim_stays_its_sources():
    world = talk(boris={"role": "ordinary", "at": "study"}, ada={"role": "ordinary", "at": "study"})
    with playing(world) as play:
        play("wait", "@set ada.at = hall")
        assert play("wait").endswith("Boris says the study.")
        assert play.value("heard(vale, boris, boris.was == study)") == "true"
        assert "told by Ada" in play("@source vale boris.was")
        assert "study" not in play("@set boris.at = hall", "wait")


def test_the_player_can_pass_on_a_clue():
    with playing(talk()) as play:
        assert play("east", "study boots", "west", "tell ada about boots") == "Flour!"
        assert play.value("ada.believes[boris.was]") == "kitchen"
        assert "boots: boris.was = kitchen" in play("notebook ada")
        assert "Flour on the soles" in play("@view", "notebook")
        assert "nothing new" in play("tell ada about boots")


def test_a_confrontation_can_change_a_story_and_so_end_a_contradiction():
    with playing(talk()) as play:
        assert "Nothing that you have had" in play("east", "study boots", "west", "confront boris with boots")
        assert "does not square with the boots" in play("ask boris about evening")
        assert "confront Boris with boots" in play("notebook")
        assert play("confront boris with boots").endswith("I was hungry.")
        notebook = play("notebook")
        assert "In the study. (since withdrawn)" in notebook and "Contradictions" not in notebook
        assert play.value("contradiction(vale, boots, boris)") == "false"
        assert "Contradictions" in play("undo", "notebook")


@pytest.mark.parametrize(
    ("accusation", "proof", "ending"),
    [
        ("boris with ada", "true", "solved"),
        ("boris with ada", "evidence == boots", "not proven"),
        ("ada with boris", "true", "wrongly accused"),
    ],
)
def test_an_accusation_needs_evidence(accusation, proof, ending):
    with playing(
        talk(f"conditions: {{proves: {proof}}}", boris={"role": "antagonist"}) | {"remove": "actions.tell"}
    ) as play:
        assert "nothing from" in play(f"accuse {accusation}")
        play("ask boris about evening", "ask ada about evening", f"accuse {accusation}")
        assert play.now.ending.name == ending


def test_a_liar_who_is_not_credited_is_noted_but_not_believed():
    with playing(talk(vale={"trust": {"boris": 0}})) as play:
        assert "In the study." in play("ask boris about evening", "notebook")
        assert play.value("vale.believes[boris.was]") == "none"


@pytest.mark.parametrize(
    ("distant", "reply"), [("false", "Ada is not here."), ("true", "He was in the library.")]
)
def test_talking_at_a_distance_is_a_setting(distant, reply):
    with playing(
        talk(f"knowledge: ada.at\nsettings: {{distant_talk: {distant}}}", ada={"at": "study"})
    ) as play:
        assert play("ask ada about evening").startswith(reply)


def with_quips(**quips):
    world = talk(ada={"role": "ordinary"})
    return world | {
        "quips": {name: {"text": f"{name}.", "about": "evening"} | each for name, each in quips.items()}
    }


def test_a_sources_claims_stand_side_by_side_unless_they_conflict():
    world = with_quips(
        alibi={"by": "boris", "asserts": "boris.was = hall"},
        denial={"by": "ada", "asserts": ["boris.was != hall", "boris.was != study"]},
        more={"by": "boris", "asserts": "boris.was != kitchen"},
        change={"by": "boris", "asserts": "boris.was != hall"},
    )
    with playing(world) as play:
        play("ask ada about evening", "ask boris about evening", "ask boris about evening")
        assert play.value("contradiction(vale, ada, boris)") == "true" and "withdrawn" not in play("notebook")
        notebook = play("ask boris about evening", "notebook")
        assert "alibi. (since withdrawn)" in notebook and notebook.count("withdrawn") == 1
        assert play.value("contradiction(vale, ada, boris)") == "false" and "Contradictions" not in notebook


def test_stale_gossip_does_not_withdraw_a_confession():
    world = with_quips(
        alibi={
            "by": "boris",
            "when": "listener == ada",
            "asserts": "boris.was = hall",
            "retold": "So he said.",
        },
        confession={"by": "boris", "asserts": "boris.was = kitchen"},
    )
    with playing(world) as play:
        play("ask boris about evening", "@set answer(boris, ada, evening)")
        assert "So he said." in play("wait")
        assert "alibi. (since withdrawn)" in play("notebook")
        assert play.value("vale.believes[boris.was]") == "kitchen"
