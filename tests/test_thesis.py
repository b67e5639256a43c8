"""The thesis's roles, temperaments, actions and constraints, as the library has them."""

import pytest
from support import WORLDS, figures, house, playing, wanderings, world_from
from test_agreement import assert_paths_replay

from sleuth.sim.events import Kind

KILLER, GUEST = {"role": "antagonist"}, {"role": "ordinary"}
CORPSE = {"at": "hall", "alive": False}


def manor(more="", success=100, **changes):
    top = (
        f"include: thesis\nturns: 30\nknowledge: [character.at, thing.at]\nsettings: {{success: {success}}}\n"
    )
    changes["vale"] = {"role": "protagonist", **changes.get("vale", {})}
    return house(top + more, **changes)


def deeds(play, who, turns, command="wait"):
    """What a character does in some turns, or until the story ends. A counter-action is in brackets."""
    found = []
    for _ in range(turns):
        if play.now.ending:
            break
        play(command)
        for each in play.now.happenings:
            if each.kind in (Kind.DEED, Kind.COUNTER) and play.now.world.vocabulary.ids[each.actor] == who:
                name = play.now.world.choice(each.choice)[0].name
                found.append(name if each.kind is Kind.DEED else f"({name})")
    return found


def test_a_killer_destroys_evidence_but_never_in_front_of_the_detective():
    letter = "things: {letter: {at: hall, incriminates: boris}}"
    with playing(
        manor(
            letter,
            boris=KILLER | {"prey": "clara", "believes": "clara.alive = false"},
            ada={"at": "study"},
            clara=CORPSE | {"at": "study"},
        )
    ) as play:
        assert deeds(play, "boris", 3) == []
        assert deeds(play, "boris", 1, "east") == ["destroy"]
        assert play.value("letter.at") == "none"


def test_evidence_that_is_found_in_time_convicts():
    letter = "things: {letter: {at: hall, incriminates: boris}}"
    with playing(manor(letter, boris=KILLER | {"temperament": "peaceful"})) as play:
        assert "points straight at Boris" in play("study letter")
        assert "You win: solved" in play("accuse boris with letter")


@pytest.mark.parametrize(
    ("temperament", "done"),
    [
        ("aggressive", ["kill"]),
        ("cunning", ["entrap", "kill"]),
        ("steady", ["send", "go", "kill"]),
        ("silent", []),
        ("peaceful", []),
    ],
)
def test_how_a_killer_gets_at_its_prey_depends_on_its_temperament(temperament, done):
    world = manor(boris=KILLER | {"prey": "ada", "temperament": temperament}, ada=GUEST)
    with playing(world) as play:
        assert deeds(play, "boris", 3)[: len(done) or None] == done
        assert play.value("ada.alive") == ("false" if done else "true")


def test_a_killer_silences_whom_he_supposes_to_have_seen_but_not_a_witness_he_missed():
    cast = {
        "boris": KILLER | {"prey": "ada", "temperament": "aggressive"},
        "vale": {"at": "study"},
        "clara": {"at": "hall"},
    }
    with playing(manor(**cast)) as play:
        play("wait")
        assert play.value("boris.believes[clara.believes[boris.role]]") == "antagonist"
        guesses = play("@beliefs boris")
        assert "clara.believes[boris.role]" in guesses and "boris.believes[" not in guesses
        assert deeds(play, "boris", 1) == ["kill"] and play.value("clara.alive") == "false"
        assert "silence a witness" in play("@plan boris")
    hidden = manor("perception: {sees: (spot == seer.at or spot == seer) and seen != clara}", **cast) | {
        "knowledge": []
    }
    with playing(hidden) as play:
        assert deeds(play, "boris", 3) == ["kill", "go"]
        assert (play.value("clara.believes[boris.role]"), play.value("clara.alive")) == ("antagonist", "true")


def test_a_killer_plans_to_make_the_detective_believe_a_lie():
    boris = KILLER | {"scapegoat": "ada", "temperament": "peaceful", "at": "study"}
    with playing(manor(boris=boris, clara=CORPSE | {"at": "study"})) as play:
        assert deeds(play, "boris", 5) == ["go", "go", "tell"]
        assert play.value("vale.believes[ada.role]") == "antagonist"
        assert "A lie" in play("@source vale ada.role")
        assert "You lose: wrongly accused" in play("accuse ada with boris")


@pytest.mark.parametrize(
    ("temperament", "done"),
    [
        ("steady", ["tell", "neutralise"]),
        ("silent", ["neutralise"]),
        ("aggressive", ["tell", "fight"]),
        ("peaceful", ["tell"]),
        ("cowardly", []),
    ],
)
def test_what_a_witness_does_about_a_killer_depends_on_its_temperament(temperament, done):
    ada = GUEST | {"temperament": temperament, "believes": "boris.role = antagonist"}
    with playing(manor(boris=KILLER | {"temperament": "peaceful"}, ada=ada)) as play:
        assert deeds(play, "ada", 4) == done
        assert bool(play.now.ending) == bool({"neutralise", "fight"} & set(done))


def test_a_body_frightens_its_finder_away_until_reassured_and_then_she_investigates():
    with playing(manor(ada=GUEST, clara=CORPSE, vale={"at": "library"}, study={"evidence": "boris"})) as play:
        assert deeds(play, "ada", 3) == ["run"]
        assert "calm again" in play("reassure ada")
        assert deeds(play, "ada", 12).count("investigate") == 3
        assert play.value("ada.believes[boris.role]") == "antagonist"


@pytest.mark.parametrize(("temperament", "done"), [("talkative", ["talk", "talk"]), ("steady", [])])
def test_the_talkative_talk_once_with_each(temperament, done):
    with playing(manor(ada=GUEST | {"temperament": temperament})) as play:
        assert deeds(play, "ada", 4) == done
        assert play.value("ada.trust[vale]") == ("2" if done else "1")


def test_the_frightened_make_no_small_talk():
    with playing(manor(ada=GUEST | {"temperament": "talkative", "fear": 1})) as play:
        assert deeds(play, "ada", 2) == []


def test_the_peaceful_reassure():
    with playing(manor(ada=GUEST | {"temperament": "peaceful"}, boris=GUEST | {"fear": 1})) as play:
        assert deeds(play, "ada", 2) == ["reassure"]


def test_goals_of_possession_and_place_are_reached_and_kept():
    ada = GUEST | {"covets": "ring", "destination": "library"}
    with playing(manor("things: {ring: {at: kitchen, portable: true}}", ada=ada)) as play:
        assert wanderings(play, "ada", 6) == ["kitchen", "kitchen", "hall", "library", "library", "library"]
        assert play.value("ring.at") == "ada"


@pytest.mark.parametrize(("post", "done"), [("none", ["go", "fight"]), ("library", [])])
def test_an_enemy_hunts_the_player_unless_it_guards_a_place(post, done):
    with playing(manor(boris={"role": "enemy", "at": "library", "destination": post})) as play:
        assert deeds(play, "boris", 3) == done
        assert "overpowered" in play("north") if not done else play.now.ending.name == "overpowered"


def test_the_chance_of_success_is_a_setting_and_strength_weighs_on_it():
    more = "endings: {over: {when: turn == 2, after: killed}}"
    world = manor(
        more, success=50, boris=KILLER | {"prey": "vale", "temperament": "aggressive", "strength": 2}
    )
    world |= {"remove": [f"actions.{each}" for each in ("go", "talk", "investigate", "neutralise")]}
    assert figures(world).endings["killed"].probability == pytest.approx(3 / 4)


def test_a_quest_is_completed_by_bringing_what_is_needed():
    with playing(manor("things: {ring: {at: vale}}", ada={"needs": "ring"})) as play:
        assert play("bring ring to ada") == "You bring Ada the ring, and are thanked for it."
        assert play.value("ada.helped") == "true"


SPREE = {"boris": KILLER | {"temperament": "aggressive"}, "vale": {"at": "study"}, "clara": {"at": "hall"}}


@pytest.mark.parametrize(
    ("constraint", "done"),
    [
        ("never: dies(vale)", ["kill", "kill", "go"]),
        ("never: dies(ada)", ["(lose_nerve)"]),
        ("never: 'dies_before(ada, 2)'", ["(lose_nerve)"]),
        ("never: 'dies_except_by(ada, clara)'", ["(lose_nerve)"]),
        ("never: 'dies_except_by(ada, boris)'", ["kill", "kill", "go"]),
        ("never: 'dies_out_of_turn(ada, clara)'", ["kill", "kill", "go"]),
        ("never: 'dies_out_of_turn(clara, ada)'", ["(lose_nerve)"]),
        ("forbid: kill, when: happened(kill)", ["kill", "(lose_nerve)", "go"]),
        (
            "forbid: [kill, entrap], when: 'not happened(wait, actor=vale) or victim == clara'",
            ["kill", "(lose_nerve)", "go"],
        ),
        ("forbid: kill, when: not happened(investigate)", ["(lose_nerve)"]),
        (
            "never: 'happened(kill, victim=ada) and happened(kill, victim=clara)'",
            ["kill", "(lose_nerve)", "go"],
        ),
        ("never: 'enters(boris, library)'", ["kill", "kill", "(lose_way)"]),
        ("never: 'crowded(library, 0)'", ["kill", "kill", "(lose_way)"]),
        ("never: hogs(1), instead: give_way", ["kill", "(give_way)"]),
    ],
)
def test_a_stock_constraint_is_kept_by_a_counter_action(constraint, done):
    with playing(manor(f"constraints: {{c: {{{constraint}}}}}", **SPREE)) as play:
        assert deeds(play, "boris", 3) == done


def test_the_drama_manager_breaks_a_loop():
    more = """
roles: {restless: {wants: {read: {goal: actor.at == library}, eat: {goal: actor.at == kitchen}}}}
constraints: {no loops: {never: loops(2), instead: think_again}}"""
    with playing(manor(more, ada={"role": "restless"})) as play:
        assert deeds(play, "ada", 7) == ["go"] * 4 + ["(think_again)"]


@pytest.mark.parametrize(("constraints", "dead_ends"), [("{}", 1), ("{go on: {never: stranded()}}", 0)])
def test_the_drama_manager_keeps_the_story_out_of_a_dead_end(constraints, dead_ends):
    world = house(
        f"include: direction\nremove: actions.wait\nconstraints: {constraints}", study={"exits": {}}
    )
    assert figures(world).dead_ends == dead_ends


def test_a_story_of_nothing_but_the_library_exports_as_it_plays():
    source = (WORLDS / "manor.yaml").read_text().replace("9", "5")
    assert_paths_replay(world_from(source), paths=20)


def test_a_vetoed_killer_bides_his_time_and_then_tries_again():
    with playing(manor("constraints: {c: {never: 'dies_before(ada, 4)'}}", **SPREE)) as play:
        assert deeds(play, "boris", 4) == ["(lose_nerve)"]
        assert deeds(play, "boris", 1) == ["kill"]


def test_a_survivor_runs_to_the_detective_and_the_killer_gives_up_the_chase():
    cast = {
        "boris": KILLER | {"prey": "ada"},
        "ada": GUEST | {"temperament": "peaceful"},
        "vale": {"at": "study"},
    }
    with playing(manor(success=0, **cast)) as play:
        assert wanderings(play, "ada", 12)[2:] == ["study"] * 10
        assert "Ada: Names Boris" in play("notebook")


def test_a_cry_brings_someone_to_look_and_the_killer_has_slipped_away():
    cast = {"boris": KILLER | {"prey": "ada"}, "clara": GUEST | {"at": "kitchen"}, "vale": {"at": "study"}}
    with playing(manor(**cast)) as play:
        assert deeds(play, "clara", 2) == ["go", "run"]
        assert play.value("boris.at") != "hall"


def test_nothing_on_the_menu_marks_the_killer_out_before_the_crime():
    with playing(manor(boris=KILLER | {"scapegoat": "ada", "temperament": "peaceful"})) as play:
        assert "ask" not in play("menu")


def test_a_voice_from_elsewhere_is_known():
    boris = KILLER | {"scapegoat": "ada", "at": "study", "temperament": "peaceful"}
    world = manor(boris=boris, clara=CORPSE | {"at": "study"})
    with playing(world | {"settings": {"distant_talk": True}}) as play:
        assert "Boris" in play("wait") and "Boris: Names Ada" in play("notebook")


def test_a_masked_killer_can_be_unmasked_and_convicted_by_the_mask():
    mask = "things: {mask: {at: boris, worn: true, wearable: true, disguise: true}}"
    world = manor(mask, boris=KILLER | {"prey": "ada", "temperament": "aggressive", "guise": "mask"})
    with playing(world | {"include": ["thesis", "perception"], "knowledge": []}) as play:
        assert "Someone in the mask strikes" in play("wait")
        assert "Boris is here" in play("pull off mask")
        assert "You win" in play("study mask", "@goto boris", "accuse boris with mask")


def test_it_is_a_win_only_if_the_player_stops_the_killer():
    knowing = {"believes": "boris.role = antagonist"}
    with playing(
        manor(boris=KILLER | {"temperament": "peaceful"}, ada=GUEST | knowing, vale=knowing)
    ) as play:
        assert "So it was Boris." in play("arrest boris") and play.now.ending.outcome == "win"
        assert "Ada has seen to it" in play("undo", "wait", "wait") and play.now.ending.outcome == "draw"
