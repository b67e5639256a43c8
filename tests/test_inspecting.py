"""The author's questions, and that the answers are the engine's own reasons."""

import random

import pytest
import yaml
from hypothesis import given, settings
from random_worlds import worlds
from support import ROOT, VAULT, WORLDS, playing
from unified_planning.io import PDDLReader

from sleuth.console.chart import chart
from sleuth.console.panes import PANES
from sleuth.sim.arrays import IDLE
from sleuth.story.maps import squares
from sleuth.story.provenance import How
from sleuth.story.reasons import Deliberation, Verdict
from sleuth.story.vetoes import vetoes

A_VETO = "e then d then z then u"
LODGE = (ROOT / "worlds" / "lodge.yaml").read_text().splitlines()

RUMOUR = """
format: 1
title: A Rumour
player: cy
properties: {character: {spoke: {type: bool, known: secret}}}
places: {shed: {exits: {east: lane}}, lane: {exits: {west: shed}}}
characters:
  cy: {at: lane}
  bo: {at: lane, role: gossip}
  al: {at: shed, role: finder}
things: {gem: {at: shed}}
actions:
  wait: {}
  go: {by: finder, with: {to: place}, when: 'adjacent(actor.at, to) and to == lane', do: actor.at = to}
  confide:
    by: finder
    when: not actor.spoke
    do: ['bo.believes[gem.at] = actor.believes[gem.at]', actor.spoke = true]
  repeat: {by: gossip, when: gem.at != none, do: 'cy.believes[gem.at] = actor.believes[gem.at]'}
roles:
  gossip: {wants: {talk: {act: repeat}}}
  finder: {wants: {leave: {act: go}, talk: {act: confide}}}
"""


def at_line(text):
    return f"lodge.yaml:{next(n for n, line in enumerate(LODGE, 1) if text in line)}"


def has_row(report, *parts):
    return any(all(part in row for part in parts) for row in report.splitlines())


def test_why_goes_through_each_want_with_values_in_mind_and_truth_and_their_lines():
    with playing("lodge", seed=8) as play:
        report = play("@why boris")
        assert "would choose take carving knife, in order to get the knife" in report
        assert has_row(report, "✗ shift the blame", at_line("shift the blame:"))
        assert has_row(
            report, "✗ ✗ inspector.at == boris.at", "none but really hall", at_line("not actor.lied")
        )
        assert has_row(report, "✗ kill again: no plan")
        assert "Knowing the truth, he would plan for one of them: take carving knife → go hall" in report
        assert has_row(report, "▶ get the knife: followed")
        assert has_row(report, "prowl: would yield an action, but comes later")


def test_why_alone_explains_whoever_was_last_seen_to_act_and_can_look_back():
    with playing("lodge", seed=8) as play:
        assert "Boris Kane (killer) chose stab Inspector Vale" in play(A_VETO, "@why")
        assert "chose take carving knife" in play("@why boris turn 2")
        assert "would choose" in play("@why boris now")
        assert "no turn 9" in play("@why boris turn 9")


def test_why_shows_a_condition_that_is_true_in_the_mind_and_false_in_the_world():
    with playing("marble") as play:
        report = play("z", "hide chest", "z", "z", "z", "@why sally")
        assert "The attempt failed." in report
        assert has_row(report, "✓ ✗ marble.at == basket", "marble.at = basket but really chest")


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("clara stab boris", "`stab` is by killer, and her role is guest."),
        ("ada stab boris", "is dead"),
        ("boris stab clara", "✗ ✗ clara.at == boris.at"),
        ("boris go hall", "Starting with it: go hall → go kitchen → stab Inspector Vale (cost 3: dearer)"),
        ("boris go hall", "never reached: “kill again” comes earlier"),
        ("boris stab vale", "The attempt was vetoed by"),
        ("boris stab clara turn 1", "Cheapest plan: take carving knife → stab Inspector Vale"),
        ("ada go study turn 2", "a tie, which the step earlier in the file wins"),
        ("ada search turn 2", "It is step 2 of her plan"),
        ("arrest boris", "boris.role = none but really killer"),
        ("me north", "It is on the menu."),
        ("boris stba", "did you mean `stab`?"),
        ("boris stab hall", "`hall` fits no parameter of `stab`"),
    ],
)
def test_why_not(asked, said):
    with playing("lodge", seed=8) as play:
        assert said in play(A_VETO, f"@whynot {asked}")


def test_the_players_menu_is_explained_with_what_would_be_vetoed():
    with playing(VAULT) as play:
        assert has_row(play("@why me"), "✓ ✗ not vault.locked")
        assert "It would be vetoed by “hands off”." in play("@whynot take gem")


def test_a_goal_that_its_own_action_undoes_is_pointed_at():
    with playing("lodge", seed=3) as play:
        assert has_row(
            play("@set ada.lured_to = cellar", "@why ada"), "go can change at and lured_to", at_line("  go:")
        )


def test_a_verb_is_not_taken_for_a_name_and_nothing_is_chosen_after_the_end():
    with playing(VAULT.replace("otto", "waiter")) as play:
        assert "It is on the menu." in play("@whynot wait")
    with playing("lodge") as play:
        assert "The story has ended" in play("@set ada.arrested = true", "@whynot wait")


def test_a_count_names_those_it_counted():
    with playing("lodge", seed=8) as play:
        assert "count(…) = 2 (inspector, boris)" in play("e", "@whynot boris stab vale now")


def test_a_veto_shows_its_values_its_counter_actions_and_what_it_prevented():
    with playing("lodge", seed=8) as play:
        report = play(A_VETO, "@veto")
        assert has_row(report, "✓ turn < 6", "turn = 4", at_line("never: not player.alive"))
        assert "✓ lose nerve and slip away to hall: taken" in report
        assert "inspector.alive: true → false\n  The story would have ended: murdered (lose)." in report


def test_counter_actions_that_were_passed_over_say_why():
    source = VAULT.replace("instead: cough", "instead: [sneeze, yell, cough]").replace(
        "roles:",
        "  sneeze: {by: director, when: turn > 5}\n  yell: {by: director, do: world.noise = 3}\nroles:",
    )
    with playing(source) as play:
        report = play("shout", "@veto 1")
        assert has_row(report, "✗ sneeze: its `when` is false") and has_row(report, "✗ turn > 5", "turn = 1")
        assert "✗ yell: would break “hush”" in report
        assert "✓ cough: taken" in report


def test_each_constraint_has_a_state_and_every_violation_is_listed():
    with playing(VAULT) as play:
        assert play("@drama").splitlines()[1:] == ["hush: holds", "hands off: bars take"]
        assert play("take gem", "shout", "wait", "@violations").splitlines()[1:] == [
            "Turn 3, hush (never: world.noise == 3): came true anyway; there was no attempt to undo.",
            "Turn 2, hush (never: world.noise == 3): Nell may not shout; instead: cough.",
            "Turn 1, hands off (forbid take when turn == 1): Nell may not take gem; no counter-action.",
        ]
        assert "hush: broken; fired 2 times\nhands off: not in force; fired 1 time" in play("@drama")
        assert has_row(play("@constraints"), "✓ world.noise == 3")


def test_beliefs_are_marked_sourced_and_filtered():
    with playing("lodge", seed=8) as play:
        report = play("e", "@beliefs")
        assert has_row(report, "✗* ada.role", "killer", "guest", "told by boris t1")
        assert has_row(report, "✓* knife.at", "seen t1")
        assert has_row(report, "?  ada.at", "none", "library")
        assert has_row(report, "✗  library.searched", "assumed")
        assert [row.split()[1] for row in play("@filter false role").splitlines()[2:-1]] == ["ada.role"]
        assert "knife.at" in play("@filter")


def test_a_belief_is_followed_through_hearsay_to_the_sighting():
    with playing(RUMOUR) as play:
        assert play("z", "z", "z", "@source cy gem.at").splitlines()[3:6] == [
            "turn 3   Cy was told by Bo, in “repeat”.",
            "turn 2   Bo was told by Al, in “confide”.",
            "start    Al saw it.",
        ]


def test_a_belief_is_followed_through_hearsay_to_the_lie():
    with playing(
        RUMOUR.replace("bo.believes[gem.at] = actor.believes[gem.at]", "bo.believes[gem.at] = al")
    ) as play:
        assert "turn 2   Bo was told by Al, in “confide”.\n         A lie: Al believed shed" in play(
            "z then z then z", "@source gem.at"
        )


@pytest.mark.parametrize(
    ("world", "commands", "said"),
    [
        ("train", "ask doctor|@source doctor.whereabouts", "was told by Doctor Amsel"),
        ("train", "@source passkey.at", "believed it from the start"),
        ("train", "aft|in|@source berth.locked", "learned it when “go Compartment Seven” failed"),
        ("lodge", "@case boris cellar|e|d|search|@source boris.role", "found it out, by “search”"),
        ("lodge", "@case boris study|e|d|z|u|@source knife.at", "looked where he expected it, in vain"),
        ("lodge", "@set ada.believes[boris.role] = killer|@source ada boris.role", "The author put it"),
        (
            "marble",
            "hide chest|@source sally marble.at",
            "told by Anne, in “hide the marble in chest”.\nturn 1   Anne assumed",
        ),
        ("marble", "hide chest|@source marble.at", "assumed it, on doing"),
    ],
)
def test_each_way_of_coming_by_a_belief_is_told_apart(world, commands, said):
    with playing(world, seed=8) as play:
        assert said in play(*commands.split("|"))


def test_who_believes_what():
    with playing("lodge", seed=8) as play:
        report = play("e", "@who ada.role")
        assert report.splitlines()[1].split() == ["guest", "(truth)", "killer", "none", "source"]
        assert has_row(report, "Inspector Vale  ·              ✗       ·     told by boris t1")
        assert all(each in play("@who at") for each in ("ada.at", "knife.at"))
        assert has_row(play("@who role"), "ada.role        guest      ✗ killer   ✓    ?")


def test_emotions_have_a_history_and_a_cause_for_each_change():
    with playing(VAULT) as play:
        assert play("wait", "wait", "@emotions otto").splitlines()[1:] == [
            "nerve  ■■■■■■·· 2 in -1..3  ▃▅▆",
            "turn 2 nerve 1 → 2, by Otto: whistle",
            "turn 1 nerve 0 → 1, by Otto: whistle",
        ]


def test_a_plan_is_shown_whole_and_says_whether_it_was_searched_for(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path))
    for origin in ("found by Fast Downward", "from the cache"):
        with playing("marble") as play:
            assert f"▶ go porch\n  go garden\n2 steps, cost 2, {origin}." in play("z", "@plan sally")


def test_the_task_is_shown_as_pddl_that_can_be_read_back():
    with playing("marble") as play:
        _, domain, problem = play("z", "@pddl sally").split("(define")
        task = PDDLReader().parse_problem_string(f"(define{domain}", f"(define{problem}")
        assert {"go_porch", "go_garden"} <= {each.name for each in task.actions}


def test_the_log_tells_what_happened_offstage():
    with playing("lodge", seed=8) as play:
        assert (
            "● Inspector Vale listens to the wind.\n○ Ada Finch goes east to the kitchen.\n○ Boris"
            in play(A_VETO, "@log")
        )


def test_the_map_shows_where_people_are_or_are_thought_to_be():
    with playing("lodge", seed=8) as play:
        assert "hall: boris\nstudy: clara\nkitchen: you and †ada" in play(A_VETO, "@map")
        assert "hall: boris and ✗clara" in play("@map me")
        assert "Unknown: clara" in play("@map boris")


def test_every_exit_is_drawn_or_listed_even_when_the_compass_makes_no_sense():
    twisty = yaml.safe_load(VAULT)
    twisty["places"] = {
        "yard": {"exits": {"north": "shed", "east": "shed", "se": "vault"}},
        "shed": {"exits": {"north": "yard"}},
        "vault": {},
        "moon": {},
    }
    with playing(twisty) as play:
        picture = "\n".join(line.plain for line in chart(play.now.world, {}, 1, 60))
        assert len(set(squares(play.now.world).values())) == 4
        assert all(
            each in picture for each in ("↑", "↘", "moon", "shed: north to yard", "yard: east to shed")
        )


def test_a_world_with_no_places_has_an_empty_map():
    with playing(
        "format: 1\ntitle: T\nplayer: a\nplaces: {}\ncharacters: {a: {}}\nactions: {wait: {}}\n"
    ) as play:
        assert play("@map") == "Map · the truth\nNowhere: you"


def assert_explanations_agree(play, chance):
    performance, inquest = play.session.game.performance, play.session.position.inquest
    while play.now.menu and play.now.turn < 5:
        play(str(chance.randint(1, len(play.now.menu))))
        now, vocabulary = play.now, play.now.world.vocabulary
        for beat in (each for each in now.beats[1:] if each.actor):
            deliberation = Deliberation(performance, now.layout, beat.before, beat.actor)
            weighed = (deliberation.weigh(each) for each in deliberation.wants if deliberation.alive)
            followed = next((each for each in weighed if each.verdict is Verdict.YIELDS), None)
            assert (followed.plan[0] if followed else IDLE) == beat.choice
            assert (followed and (followed.want, followed.plan)) == (beat.intention and beat.intention[:2])
            who, action = vocabulary.ids[beat.actor], chance.choice(now.world.actions)
            assert play(f"@why {who}").startswith("Why ·")
            assert play(f"@whynot {who} {action.name}").startswith("Why not ·")
        for veto in (each for each in vetoes(now) if each.turn == now.turn):
            assert all(each.true for each in inquest.checks(veto))
            if veto.happening.actor:
                taken = [
                    each.choice
                    for found in inquest.considered(veto)
                    for each in found.candidates
                    if not each.breaks
                ]
                assert taken == ([veto.counter.choice] if veto.counter else [])
            assert play(f"@veto {veto.number}").startswith("Veto")
        for character in filter(now.alive, vocabulary.characters):
            for variable, believed in enumerate(now.mind(character)):
                how = now.source(character, variable).how
                assert how is not How.DEFAULT or believed == vocabulary.variables[variable].property.default
                if how is How.SEEN:
                    then = next(
                        each for each in now.past() if each.turn == now.source(character, variable).turn
                    )
                    assert believed in [
                        each.after.item(now.layout.rows[0, variable], 0) for each in then.happenings
                    ]
        assert all(
            sheet(play.session.view, whole).lines(40) for sheet in PANES.values() for whole in (False, True)
        )


@settings(max_examples=50)
@given(worlds())
def test_explanations_agree_with_what_happened_in_random_worlds(source):
    with playing(source) as play:
        assert_explanations_agree(play, random.Random(source["title"]))


@pytest.mark.parametrize(
    "world",
    ["lodge", "train", "dragon", *sorted(WORLDS.glob("corners/*.yaml"))],
    ids=lambda each: getattr(each, "stem", each),
)
def test_explanations_agree_with_what_happened(world):
    for seed in range(2):
        with playing(world, seed) as play:
            assert_explanations_agree(play, random.Random(seed))
