"""Emotions, relationships, and the dialogue that they pick."""

import re

import pytest
from support import HOUSE, ROOT, assert_refused, doings, figures, house, playing, problem_in, world_from
from test_agreement import assert_paths_replay

from sleuth.world.problems import WorldError

INSULT = """
include: feelings
emotions: {fades: 0}
actions:
  insult:
    with: {other: character}
    when: other != actor
    stirs:
      actor: {joy: 10}
      target: {anger: 40}
      friends: {anger: 20}
      witnesses: {disgust: 20}
      earshot: {surprise: 10}
    news: $speaker tells $listener what $actor called $other.
  praise: {with: {other: character}, when: other != actor, stirs: {target: {joy: 40}}}
"""


def feelings(play, who):
    wheel = "joy trust fear surprise sadness disgust anger anticipation".split()
    return {each: level for each in wheel if (level := int(play.value(f"{who}.feels[{each}]")))}


def test_each_side_of_a_deed_is_moved_in_its_own_way_and_nobody_else_at_all():
    extras = {"cleo": {"at": "hall", "regard": {"ada": 1}}, "dan": {"at": "library"}, "eve": {"at": "study"}}
    with playing(house(INSULT, **extras)) as play:
        play("insult ada")
        assert [feelings(play, each) for each in ("vale", "ada", "boris", "cleo", "dan", "eve")] == [
            {"joy": 10},
            {"anger": 40},
            {"disgust": 20},
            {"anger": 20},
            {"surprise": 10},
            {},
        ]


def test_someone_absent_is_moved_only_on_being_told_and_only_once():
    more = INSULT + "roles: {gossip: {wants: {talk: {act: recount}}}}"
    with playing(house(more, ada={"at": "study"}, boris={"role": "gossip"})) as play:
        play("insult ada", "wait")
        assert feelings(play, "ada") == {}
        assert "Boris tells Ada what you called Ada." in play("@set ada.at = hall", "wait")
        assert (feelings(play, "ada"), play.value("ada.goodwill[vale]")) == ({"anger": 40}, "-1")
        assert doings(play, "boris", "wait") == [None]
        assert "pass the news" not in play("menu")


def test_a_reaction_waits_for_the_belief_and_a_lie_will_do():
    more = """
include: feelings
emotions: {fades: 0}
properties: {thing: {broken: {type: bool}, breaker: {type: character, known: secret}}}
things: {vase: {at: study}}
actions:
  smash: {do: [vase.broken = true, vase.breaker = actor]}
  fib: {do: ["ada.believes[vase.broken] = true", "ada.believes[vase.breaker] = boris"]}
reactions:
  the vase: {by: ada, when: vase.broken, feels: {sadness: 30}, because of: vase.breaker, text: $who gasps.}
"""
    with playing(house(more)) as play:
        play("smash")
        assert feelings(play, "ada") == {}
        play("@set ada.at = study", "wait", "wait")
        assert (feelings(play, "ada"), play.value("ada.goodwill[vale]")) == ({"sadness": 30}, "0")
        assert "Ada gasps." in play("restart", "fib")
        assert (feelings(play, "ada"), play.value("ada.goodwill[boris]")) == ({"sadness": 30}, "-1")


def test_a_blow_in_the_dark_is_felt_but_held_against_nobody():
    with playing(house(INSULT + "perception: {sees: spot == seer.at and seer.at != hall}")) as play:
        play("insult ada")
        assert (feelings(play, "ada"), play.value("ada.goodwill[vale]")) == ({"anger": 40}, "0")
        assert feelings(play, "boris") == {"surprise": 10}


@pytest.mark.parametrize(("regard", "anger", "joy"), [(-2, 60, 20), (-1, 50, 30), (0, 40, 40), (2, 20, 60)])
def test_regard_softens_or_sharpens(regard, anger, joy):
    with playing(house(INSULT, ada={"regard": {"vale": regard}})) as play:
        play("insult ada", "praise ada")
        assert feelings(play, "ada") == {"anger": anger, "joy": joy}


def test_regard_changes_after_so_many_interactions_and_only_one_way():
    with playing(house(INSULT + "relationships: {changes_after: 3}")) as play:
        commands = ["insult ada", "insult ada", "praise ada", *["insult ada"] * 9, *["praise ada"] * 3]
        regards = [play(each) and int(play.value("ada.regard[vale]")) for each in commands]
        assert regards == [0, 0, 0, 0, -1, -1, -1, -2, -2, -2, -2, -2, -2, -2, -1]
        assert play.value("vale.regard[ada]") == "0"
        assert re.search(r"ada +dislikes +- +neutral", shown := play("@relations"))
        assert "turn 5 ada for vale: neutral → dislikes, by Vale: insult Ada" in shown


def test_a_temperament_sets_the_baseline_the_sensitivity_and_the_way_back():
    more = INSULT.replace("fades: 0", "fades: 30, every: 2")
    with playing(house(more, ada={"temperament": "choleric", "feels": {"anticipation": 0}})) as play:
        assert feelings(play, "ada") == {"anger": 20}
        angers = [play(each) and feelings(play, "ada")["anger"] for each in ["insult ada", *["wait"] * 7]]
        assert angers == [100, 70, 70, 40, 40, 20, 20, 20]
        assert feelings(play, "ada")["anticipation"] == 20
        shown = play("@emotions ada")
        assert re.search(r"anger +■■·+ +20 annoyance", shown)
        assert "anger 20 → 100, by Vale: insult Ada" in shown


def test_the_cast_can_pick_a_temperament():
    more = INSULT + "cast: {with: {t: [melancholic]}, do: [ada.temperament = t, 'ada.feels[joy] = 50']}"
    with playing(house(more)) as play:
        assert feelings(play, "ada") == {"sadness": 30, "joy": 50}


def test_a_coarser_grain_rounds_everything_and_shrinks_the_graph():
    def world(grain):
        more = f"""
turns: 6
emotions: {{grain: {grain}}}
actions:
  nag: {{stirs: {{ada: {{anger: 35}}}}}}
  tease: {{do: "ada.feels[anger] += 15"}}
  soothe: {{do: "feel(ada, anger, -5)"}}
endings: {{row: {{when: "ada.feels[anger] >= 100"}}, peace: {{when: turn == 6}}}}
"""
        return house(more, ada={"feels": {"anger": 33}})

    assert figures(world(25)).states < figures(world(5)).states
    with playing(world(25)) as play:
        assert [
            play.value("ada.feels[anger]"),
            *(play(it) and play.value("ada.feels[anger]") for it in ("tease", "soothe")),
        ] == ["25", "25", "0"]


def test_a_character_plans_for_anothers_feelings():
    more = INSULT.replace("{fades: 0}", "{fades: 0, known: sight}")
    more += "roles: {friend: {wants: {cheer: {goal: 'boris.feels[joy] >= 80'}}}}"
    with playing(house(more, ada={"role": "friend"})) as play:
        assert doings(play, "ada", "wait", "wait", "wait") == ["praise Boris", "praise Boris", None]


def test_the_players_view_shows_nobody_elses_feelings():
    with playing(house(INSULT), blind=True) as play:
        play("insult ada")
        assert not re.search(r"anger +■", play("@emotions") + play("@beliefs") + play("@emotions ada"))
        assert "neutral" not in play("@relations")


def test_the_docs_example_exports_as_it_plays():
    source = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/emotions.md").read_text("utf-8"), re.DOTALL)[1]
    assert figures(source).endings["banished"].shortest == 2
    assert_paths_replay(world_from(source), paths=10)


TALK = """
emotions: {fades: 0}
actions:
  greet: {with: {other: character}, do: "speak(other, actor, a_greeting)"}
"""
LINES = """
dialogue:
  a greeting:
    - Good day.
    - {emotion: anger, level: 20, text: Hm.}
    - emotion: anger
      level: 60
      text: Go away, $listener; now!
      stirs: {target: {fear: 20}, actor: {anger: -10}}
    - {emotion: joy, level: 40, text: '"Darling!"'}
    - {by: boris, emotion: fear, text: Eek.}
"""
SHEET = """cue,by,emotion,level,text,stirs
a greeting,,,,Good day.,
a greeting,,anger,20,Hm.,
a greeting,,anger,60,"Go away, $listener; now!","fear +20, speaker anger -10"
a greeting,,joy,40,\"\"\"Darling!\"\"\",
a greeting,boris,fear,,Eek.,
"""
SEMICOLONS = """\ufeffsep=;\r
;;;;;\r
 Text ;EMOTION;Level;Speaker;Cue;Notes;Stirs\r
Good day.;;;;a greeting;the usual, flat\r
\r
Hm.;Anger;20;;A Greeting;;\r
;;;;;;\r
"Go away, $listener; now!";anger;60;;a greeting;"two\r
lines";listener: fear 20, speaker: anger \u221210\r
\"\"\"Darling!\"\"\";joy; 40;;a greeting;;\r
Eek.;fear;;Boris;a_greeting;;"""


def with_sheet(folder, sheet):
    (folder / "lines.csv").write_bytes(sheet.encode())
    (file := folder / "world.yaml").write_text(f"{HOUSE}{TALK}include: lines.csv\n")
    return file


@pytest.mark.parametrize("sheet", [None, SHEET, SEMICOLONS])
def test_a_line_is_chosen_by_the_strongest_emotion_that_has_one_and_its_level(sheet, tmp_path):
    with playing(with_sheet(tmp_path, sheet) if sheet else house(TALK + LINES)) as play:
        for levels, line in [
            ({"anger": 10}, "Good day."),
            ({"anger": 50}, "Hm."),
            ({"anger": 30, "joy": 40}, '"Darling!"'),
            ({"anger": 50, "joy": 40}, "Hm."),
            ({"fear": 100, "joy": 30}, "Good day."),
            ({"fear": 100, "anger": 60}, "Go away, you; now!"),
        ]:
            play("restart", *(f"@set ada.feels[{name}] = {level}" for name, level in levels.items()))
            assert play("greet ada").splitlines()[0] == line
        assert (feelings(play, "vale"), feelings(play, "ada")["anger"]) == ({"fear": 20}, 50)
        assert "Eek." in play("@set boris.feels[fear] = 10", "greet boris")


def test_a_line_is_heard_where_its_speaker_is_and_the_dead_say_none():
    more = """
dialogue: {aside: $speaker whispers to $listener.}
actions: {ring: {do: ["speak(ada, boris, aside)", "speak(boris, ada, aside)"]}}
"""
    with playing(house(more, boris={"at": "study"})) as play:
        assert play("ring") == "Ada whispers to Boris."
        assert play("@log").count("whispers") == 2
        assert "whispers" not in play("@set ada.alive = false", "ring")


def test_a_deed_and_its_outcome_are_one_interaction():
    more = """
include: [thesis, feelings]
actions:
  slap:
    when: actor == player
    stirs: {ada: {anger: 20}}
    outcomes: {stirs: {ada: {anger: 10, fear: 30}}}
"""
    with playing(house(more, ada={"temperament": "choleric"}, boris={"temperament": "cunning"})) as play:
        play("slap")
        assert [play.value(f"ada.{it}") for it in ("feels[anger]", "regard[vale]", "goodwill[vale]")] == [
            "70",
            "0",
            "-1",
        ]


def test_rows_that_differ_only_in_their_words_take_turns(tmp_path):
    file = with_sheet(tmp_path, "cue,text\na greeting,One.\na greeting,!Two # more\n,null\n")
    file.write_text(file.read_text() + "turns: 9\n")
    with playing(file) as play:
        assert {play("greet ada").splitlines()[0] for _ in range(3)} == {"One.", "!Two # more", "null"}
        assert tmp_path / "lines.csv" in play.now.world.files


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("cue,→emoton,text\n", "did you mean `emotion`"),
        ("→cue,emotion\n", "no `text` column"),
        ("cue,text,→line\n", "already has the column"),
        ("cue;emotion;text\n\na greeting;→rage;Bah.\n", "did you mean `anger`"),
        ("cue,emotion,level,text\na greeting,joy,→high,Hi.\n", "whole number"),
        ("cue,emotion,level,text\na greeting,joy,→150,Hi.\n", "at most 100"),
        ('cue,text,by\na greeting,"A ""long""\nline",→addaa\n', "did you mean `ada`"),
        ("cue,text\na greeting,Well, →well.\n", "has no heading"),
        ("cue,by,text\na greeting,,Hi.\n→,ada,Bye.\n", "has no `cue`"),
        ('cue,text\n→a greeting,"Hi," says Ada.\n', "can't be read"),
        ("cue,text\na greeting,Hello →$lisener.\n", "listener"),
        ("cue,text,stirs\na greeting,Hi.,→lots of fear\n", "not an emotion and an amount"),
        ("cue,text\na greeting,Hi.\n→a greting,Ho.\n", "did you mean `a_greeting`"),
        ("→", "empty"),
    ],
)
def test_a_slip_in_a_sheet_is_reported_at_its_cell(sheet, said, tmp_path):
    before = sheet[: sheet.index("→")].split("\n")
    problem = problem_in(with_sheet(tmp_path, sheet.replace("→", "")))
    assert said in str(problem)
    assert str(problem.spot) == f"{tmp_path / 'lines.csv'}:{len(before)}:{len(before[-1]) + 1}"


def test_a_sheet_that_is_not_utf_8_is_refused_with_its_line(tmp_path):
    file = with_sheet(tmp_path, "")
    (tmp_path / "lines.csv").write_bytes("cue,text\na greeting,Café?\n".encode("cp1252"))
    with pytest.raises(WorldError, match=r"lines.csv:2:.*UTF-8"):
        world_from(file)


WAIT = "actions: {wait: {}}\n"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("actions: {a: {stirs: {→witnesses: {joy: 10}}}}", "add `emotions:`"),
        (WAIT + "emotions: {grain: →30}", "must divide 100"),
        (WAIT + "emotions: {fades: →-10}", "below 0"),
        ("emotions:\nactions: {a: {stirs: {→witneses: {joy: 10}}}}", "did you mean `witnesses`"),
        ("emotions:\nactions: {a: {stirs: {actor: {→terror: 10}}}}", "did you mean `fear`"),
        ("emotions:\nactions: {a: {stirs: {actor: {joy: →500}}}}", "from -100 to 100"),
        ("emotions:\nactions: {a: {stirs: {→target: {joy: 10}}}}", "no `target`"),
        ("emotions:\nactions: {a: {do: '→feel(ada, 10)'}}", "write it like"),
        (WAIT + "temperaments: {calm: {baseline: {joy: →200}}}", "from 0 to 100"),
        (WAIT + "reactions: {r: {by: →bob, feels: {joy: 10}}}", "no character or role"),
        (WAIT + "emotions:\ndialogue: {hi: {level: →20, text: Hi.}}", "that of an emotion"),
        ("dialogue: {hi: Hi.}\nactions: {a: {do: 'speak(actor, ada, →hii)'}}", "did you mean `hi`"),
        (WAIT + "dialogue: {hi: {text: Hi., do: '→speak(listener, speaker, hi)'}}", "its own cue"),
        (WAIT + "properties: {character: {feels: {type: bool}}}\n→emotions:", "needs the property"),
    ],
)
def test_a_misuse_is_one_problem_at_its_line(more, said):
    assert_refused(more, said)
