"""Includes: overriding, adding, removing and placing, and whose line a problem is reported at."""

import pytest
import yaml
from support import HOUSE, house, playing, problem_in, world_from

from sleuth.world.bundled import libraries
from sleuth.world.loader import load_world
from sleuth.world.problems import WorldError


def names(entries):
    return [each.name for each in entries]


@pytest.mark.parametrize("name", libraries())
def test_every_library_loads_and_plays_with_nothing_added(name):
    with playing(house(f"include: {name}")) as play:
        assert "The library" in play("north")


def test_an_override_changes_only_the_keys_that_it_gives():
    with playing(house("include: basics\nactions: {go: {text: {actor: You stroll to $to.}}}")) as play:
        assert play("north").startswith("You stroll to the library.")
        assert play.value("vale.at") == "library"


def test_also_adds_to_a_condition_and_to_an_effect():
    more = """
    include: basics
    properties: {character: {steps: {type: 0..9, text: ""}}}
    actions: {go: {also when: to != kitchen, also do: actor.steps += 1}}
    """
    with playing(house(more)) as play:
        assert "can't go" in play("east")
        play("north")
        assert (play.value("vale.at"), play.value("vale.steps")) == ("library", "1")


def test_new_entries_come_first_unless_they_are_placed():
    more = "include: basics\nactions: {sing: {}, hum: {after: take}, wait: {before: go}, drop: {cost: 2}}"
    assert names(world_from(house(more)).actions) == ["sing", "wait", "go", "take", "hum", "drop", "give"]


def test_removing_an_action_removes_what_was_only_about_it():
    world = world_from(house("include: thesis\nremove: [actions.reassure, actions.lose_way]"))
    assert "reassure" not in names(world.actions) + names(world.wants[world.vocabulary.codes["ordinary"]])
    assert next(each for each in world.actions if each.name == "go").instead == ("hesitate",)


def test_a_librarys_parameters_hide_the_authors_ids():
    cast = {name: {"at": "kitchen"} for name in ("victim", "other", "c", "item", "witness", "to", "who")}
    with playing(house("include: thesis", **cast)) as play:
        assert "Victim" in play("east")
        assert "can_talk(vale, victim)" in play("@why vale")
        assert "You" in play("talk to victim")


def test_an_authors_files_include_each_other_once_and_the_last_word_wins(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/bell.yaml").write_text("title: No\nactions: {ring: {text: Ding., do: []}}")
    (tmp_path / "parts/loud.yaml").write_text("include: bell.yaml\nactions: {ring: {text: DONG.}}")
    (tmp_path / "w.yaml").write_text(HOUSE + "include: [parts/loud.yaml, parts/bell.yaml]")
    with playing(tmp_path / "w.yaml") as play:
        assert (play("ring"), play.now.world.title) == ("DONG.", "The House")


def test_saving_an_included_file_reloads_the_game_even_after_it_was_broken(tmp_path):
    part, world = tmp_path / "bell.yaml", tmp_path / "w.yaml"
    world.write_text(HOUSE + "actions: {ring: {text: Ding.}}")
    with playing(world) as play:
        play("ring")
        world.write_text(HOUSE + "include: bell.yaml")
        assert "no file called `bell.yaml`" in play.prompt.world_saved().text
        part.write_text("actions: {ring: {text: $nobody}}")
        assert "bell.yaml:1:" in play.prompt.world_saved().text
        part.write_text("actions: {ring: {text: Dong dong.}}")
        assert "+ Dong dong." in play.prompt.world_saved().text
        assert not play.session.is_stale


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("include: w.yaml", "leads back"),
        ("- a list", "`key: value`"),
        ("format: 2", "newer sleuth"),
        ("", "empty"),
    ],
)
def test_a_bad_included_file_is_named(tmp_path, part, said):
    (tmp_path / "part.yaml").write_text(part)
    (tmp_path / "w.yaml").write_text(HOUSE + "include: [basics, part.yaml]")
    with pytest.raises(WorldError, match=f"part.yaml:1:.*{said}"):
        load_world(tmp_path / "w.yaml")


THINGS = "things: {key: {at: hall}}\n"
QUIP = "include: conversation\n" + THINGS + "quips:\n  q:\n    text: Hm.\n"
ABOUT = QUIP + "    about: key\n"
ACTION = "include: basics\nactions:\n  a:\n    with: {n: 0..2}\n"
WANT = "include: basics\nroles:\n  r:\n    wants:\n      w:\n"
NAMED = "include: basics\nconditions:\n"


# The caret must come just after the `→`.
@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("include: →mystrey", "did you mean `mystery`"),
        ("include: →basics, mystery", "write `[basics, mystery]`"),
        ("include: basics\nthings: {lamp: {→shining: true}}", "add `perception` to `include`"),
        (ABOUT + "    trust: →5", "never met"),
        ("include: →basics.yaml", "leave out `.yaml`"),
        ("include: →/rooms.yaml", "only on this machine"),
        ("include: →notes.txt", "ends in `.yaml`"),
        ("include: basics\nremove: actions.→wiat", "did you mean `wait`"),
        ("include: basics\nremove: →conditions.together", "breaks the library's `actions.give`"),
        ("include: thesis\nremove: →properties.character.fear", "breaks the library's"),
        ("include: thesis\nremove: →roles.antagonist", "breaks the library's"),
        ("include: thesis\nremove: →supposed", "breaks the library's"),
        ("include: thesis\nproperties: {character: {fear: {type: →bool}}}", "breaks the library's"),
        ("include: thesis\nthings: {→silent: {}}", "already a thing"),
        ("include: mystery\nthings: {→ordinary: {}}", "already a thing"),
        ("include: basics\nactions: {go: {with: {to: →thing}}}", "breaks the library's `actions.go`"),
        ("include: basics\nactions: {go: {text: →$too}}", "did you mean `$to`"),
        ("include: basics\nactions: {go: {also when: to.→lockd}}", "no property `lockd`"),
        ("include: basics\nactions: {og: {→also when: true}}", "nothing of this name is included"),
        ("include: basics\nactions: {sing: {after: →tkae}}", "did you mean `take`"),
        ("include: basics\nconditions: {together: one.→att}", "did you mean `at`"),
        ("include: basics\nconditions: {together: {→with: {one: place}}}", "breaks the library's"),
        ("include: basics\nsettings: {→free_movment: true}", "did you mean `free_movement`"),
        ("include: basics\nsettings: {actions_per_turn: →0}", "from 1 to 10"),
        ("include: basics\nsettings: {free_movement: →often}", "true or false"),
        ("include: direction\nconstraints: {c: {never: '→dies_before(ada, 3)'}}", "without a clock"),
        ("include: direction\nconstraints: {c: {never: dies(→hall)}}", "`who` is a character"),
        ("include: direction\nconstraints: {c: {never: →dies}}", "`dies(who)`"),
        ("include: basics\nconstraints: {c: {forbid: [go, →tkae]}}", "did you mean `take`"),
        (
            "include: basics\nconstraints: {c: {forbid: [go, take], when: →to == hall}}",
            "nothing is called `to`",
        ),
        ("include: basics\nconstraints: {c: {never: happened(→og)}}", "no action called"),
        ("include: basics\nconstraints: {c: {never: 'happened(go, too=→hall)'}}", "did you mean `to`"),
        (NAMED + "  a: b\n  b: →a", "itself"),
        (NAMED + "  →two words: true", "join words with `_`"),
        (NAMED + "  →sees: true", "already has a meaning"),
        (NAMED + "  unused: →actor.alive", "nobody is acting"),
        (NAMED + "  c: {when: true, unmet: →$who}", "stands for nothing"),
        (NAMED + "  c: ada.believes[vale.alive]\nactions: {a: {when: →c}}", "another's mind"),
        (ACTION + "    when: →stranded()", "only in a constraint or a rule"),
        (ACTION + "    when: settings.→fre_movement", "did you mean `free_movement`"),
        (ACTION + "    text: →${if n}Yes.", "never closed"),
        (ACTION + "    text: Yes.→${else}", "nothing to belong to"),
        (ACTION + "    text: ${if →m}Yes.${end}", "nothing is called `m`"),
        (ACTION + "    text: →[Well, well.]", "cut at each comma"),
        (ACTION + "    text:\n      - One.\n      - Two →$m.", "stands for nothing"),
        (ACTION + "    text: {→target: Ow.}", "no target"),
        (ACTION + "    text: {→witneses: Oh.}", "did you mean `witnesses`"),
        (ACTION + '    do: say("Go to →$m.")', "stands for nothing"),
        (ACTION + "    do: →say(n)", "in quotes"),
        (ACTION + '    do: →say("\\x1b[2J")', "control character"),
        (ACTION + "    do: →together(ada, vale)", "changes nothing"),
        (ACTION + "    witnesses: witness.→feer = 1", "no property"),
        (ACTION + "    outcomes: [{weight: →actor.at}]", "a number is needed"),
        (ACTION + "    outcomes: [{weight: →0}]", "above 0"),
        (ACTION + "    instead: →og", "no action called"),
        (ACTION + "    passive: →maybe", "true or false"),
        (
            ACTION + "    do: ada.believes[boris.believes[→vale.alive]] = false",
            "add `supposed: character.alive`",
        ),
        (WANT.replace("  w:", "  →w:") + "        goal: true\n        keep: true", "one of the four"),
        (WANT + "        act: go\n        lasts: →0", "whole number"),
        (WANT + "        act: go\n        until: →tired", "nothing is called"),
        (
            "supposed: character.role\n" + WANT + "        goal: ada.believes[→vale.alive]",
            "nobody keeps track",
        ),
        ("include: basics\nroles: {r: {like: →r}}", "like itself"),
        ("include: basics\nroles: {r: {like: →s}}", "no role called"),
        ("include: basics\nrules: {r: {fires: →twice}}", "must be"),
        ("include: basics\nsupposed: →character.rol", "did you mean `character.role`"),
        ("include: basics\nknowledge: →ada.at == hall", "not something to know"),
        ("include: basics\nalso incapacitated: actor.→aslep", "no property"),
        ("include: basics\nschedule: {actions: →vale.initiative}", "can't change"),
        ("include: basics\nschedule: {initiative: →actor.at}", "a number is needed"),
        ("include: basics\nperception: {sees: →seeer.alive}", "did you mean `seer`"),
        ("include: basics\nperception: {guise: →seen.at}", "a guise is a thing"),
        ("include: basics\nturns: 3\nperception: {sees: →turn < 2}", "can't read `turn`"),
        ("include: basics\ncast: {do: →say('Hello.')}", "nobody is there"),
        ("include: basics\n→quips: {q: {about: ada, text: Hm.}}", "include: conversation"),
        (QUIP.replace("  q:", "  →q:"), "either `about` or `confronted`"),
        (QUIP + "    about: →kye", "did you mean `key`"),
        (ABOUT + "    by: →key", "no character called"),
        (ABOUT + "    raises: →motive", "declare it under `topics`"),
        (ABOUT + "    when: →actor.alive", "nobody is acting"),
        (ABOUT + "    trust: →ada", "a number is needed"),
        (ABOUT + "    asserts: →ada.trust[vale] = 1", "no `per`"),
        (ABOUT + "    asserts: ada.at = →key", "holds a place"),
        (ABOUT + "    do: listener.→trsut[ada] += 1", "did you mean `trust`"),
        (ABOUT + "    when: not →can_answer(ada, listener, key)", "without end"),
        (ABOUT + "    do: →answer(speaker, listener, key)", "without end"),
        (ABOUT + "    asserts: →ada.alive = heard(listener, ada, ada.alive)", "without end"),
        (
            ABOUT + "    asserts: ada.alive\nconditions: {credits: {→with: {who: character}, when: true}}",
            "quips use",
        ),
        ("include: conversation\ntopics: {t: {when: '→comes_up(actor, t)'}}", "without end"),
        ("include: thesis\nthings: {→enemy: {}}", "already a thing"),
        (ABOUT + "    →retold: So they say.", "named sources"),
        (ABOUT.replace("  q:", "  →q:") + "    by: ada\n    retold: It is in $key.at.", "may have changed"),
        (ABOUT + "endings: {e: {when: 'heard(vale, →qq)'}}", "did you mean `q`"),
        ("include: conversation\ntopics: {t: {when: 'sees(actor, →kye)'}}", "nothing is called"),
        ("include: conversation\nclues: {→c: {text: Hm.}}", "`by` is missing"),
    ],
)
def test_a_misuse_is_one_problem_at_the_authors_own_line(more, said):
    marked = HOUSE + more + "\n"
    before = marked[: marked.index("→")].split("\n")
    problem = problem_in(marked.replace("→", ""))
    assert said in str(problem)
    assert (problem.spot.file, problem.spot.line, problem.spot.column) == (
        "world.yaml",
        len(before),
        len(before[-1]) + 1,
    )


@pytest.mark.parametrize(
    ("count", "body"),
    [(10, " or ".join(["{}"] * 9)), (300, "{}"), (11, "not (ada.alive and " * 20 + "{}" + ")" * 20)],
    ids=["wide", "long", "deep"],
)
def test_definitions_that_unfold_without_measure_are_refused(count, body):
    conditions = {"c0": "ada.alive"} | {f"c{n + 1}": body.replace("{}", f"c{n}") for n in range(count)}
    with pytest.raises(WorldError, match="unfold"):
        world_from(house(yaml.safe_dump({"conditions": conditions, "actions": {"a": {"when": f"c{count}"}}})))


def test_a_short_or_empty_included_entry_can_be_added_to(tmp_path):
    (tmp_path / "part.yaml").write_text("conditions: {calm: vale.at == hall}\nactions: {rest: {}}")
    more = "conditions: {calm: {also when: not ada.alive, unmet: No.}}\n"
    more += "actions: {rest: {also when: calm}, hum: {}}"
    (tmp_path / "w.yaml").write_text(f"{HOUSE}include: part.yaml\n{more}")
    with playing(tmp_path / "w.yaml") as play:
        assert play("rest") == "No."
        assert play("@set ada.alive = false", "rest") == "Time passes."
