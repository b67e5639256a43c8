"""`sleuth verify`, on worlds with one defect each.

In a file of tests/defects, `# HERE` marks the line to blame, and the lines that start with `#>` say:

    kind, subject, says    the finding, and a phrase of its message
    moves                  its playthrough, which is the shortest, or how long that is
    there                  a condition that is true where the playthrough's save opens
    after the pause        the save opens in mid-turn, and this is true when the turn is over
    paused                 it opens in mid-turn, though nothing changes after that
    menu, ending           what the player has there
    last turn              kinds of event that the last turn must have
    forced                 whether the save needs luck that its seed doesn't give
    repair                 the replacements that make the twin
    also, twin has         every other finding of each, so that a false alarm fails the test
"""

import pytest
import yaml
from proving import DEFECTS, GLOVE, TOWER, answer, edited, is_forced, kinds, menu_of, replaying, run, written
from support import house

from sleuth.api import Story
from sleuth.errors import SleuthError
from sleuth.proof.findings import Flaw

NAMES = sorted(each.stem for each in DEFECTS.glob("*.yaml"))
ERRORS = {
    "dead end",
    "inescapable loop",
    "unreached ending",
    "failed expectation",
    "missed beat",
    "unfair mystery",
}
CLUELESS = edited(GLOVE, {"A glove of $world.killer.": "Dust."})


def defect(name):
    """Its claims, the line that is marked, and the world without the claims."""
    text = (DEFECTS / f"{name}.yaml").read_text("utf-8")
    lines = text.splitlines()
    claims = yaml.safe_load("\n".join(each[3:] for each in lines if each.startswith("#> ")))
    [marked] = [number for number, each in enumerate(lines, 1) if each.endswith("# HERE")]
    return claims, marked, text[text.index("format: 1") :]


@pytest.fixture
def verify(tmp_path):
    return lambda text, *options: answer("verify", written(tmp_path, text), *options)


def test_every_kind_of_finding_has_a_planted_defect():
    assert {defect(each)[0]["kind"] for each in NAMES} == set(Flaw)


@pytest.mark.parametrize("name", NAMES)
def test_a_planted_defect_is_found_and_replays(name):
    (claims, marked, _), file = defect(name), DEFECTS / f"{name}.yaml"
    code, report = answer(claims.get("command", "verify"), file)
    assert sorted(kinds(report)) == sorted([claims["kind"], *claims.get("also", [])])
    [found], is_error = (
        [each for each in report["findings"] if each["kind"] == claims["kind"]],
        claims["kind"] in ERRORS,
    )
    assert (code, report["verdict"], found["severity"]) == (
        (1, "fail", "error") if is_error else (0, "pass", "advice")
    )
    assert (found["file"], found["line"], found["subject"]) == (str(file), marked, claims["subject"])
    assert claims.get("says", "") in found["message"]
    assert bool(found["playthroughs"]) == ("moves" in claims)
    for game in found["playthroughs"]:
        moves = len(game["moves"]) if isinstance(claims["moves"], int) else game["moves"]
        assert (moves, game["ending"]) == (claims["moves"], claims.get("ending"))
        assert is_forced(game) == claims.get("forced", False)
        assert (game["pause"] is not None) == ("after the pause" in claims or "paused" in claims)
        with replaying(game) as play:
            assert play.value(claims["there"]) == "true"
            assert "menu" not in claims or menu_of(play) == claims["menu"]
            assert {each.kind.name.lower() for each in play.now.happenings} >= {*claims.get("last turn", [])}
            if later := claims.get("after the pause"):
                assert play.value(later) == "false"
                play.session.unpause()
                assert play.value(later) == "true"


@pytest.mark.parametrize("name", NAMES)
def test_its_repaired_twin_passes(name, tmp_path):
    claims, _, world = defect(name)
    code, report = answer(claims.get("command", "verify"), written(tmp_path, edited(world, claims["repair"])))
    assert (code, report["verdict"], kinds(report)) == (0, "pass", claims.get("twin has", []))
    assert claims["kind"] not in kinds(report)


def test_the_text_report_gives_the_line_and_a_command_that_opens_the_moment(tmp_path):
    file = DEFECTS / "expected-never-in-mid-turn.yaml"
    result = run("verify", file, "--saves", tmp_path)
    [save] = tmp_path.glob("*.save")
    assert result.exit_code == 1
    assert f"{file}:{defect(file.stem)[1]}:3: error: failed expectation" in result.stdout
    assert "sleuth play" in next(each for each in result.stdout.splitlines() if str(save) in each)
    assert "true" in run("play", save, typed="@eval world.open\n").stdout.rpartition("world.open")[2]


@pytest.mark.parametrize("name", ["expected-eventually", "retry"])
def test_a_condition_is_quoted_as_it_was_written(name):
    # An author will search the file for it.
    [found] = answer("verify", DEFECTS / f"{name}.yaml")[1]["findings"]
    assert found["message"].split("`")[-2] in defect(name)[2]


def test_each_run_replaces_the_saves_of_the_last(verify, data_folder):
    verify(defect("dead-end")[2])
    assert [*data_folder.rglob("*.save")]
    verify(TOWER)
    assert not [*data_folder.rglob("dead-end*.save")]


def test_the_fields_of_the_json(verify):
    more = """\
constraints:
  no shortcut: {forbid: go, when: turn == 1 and to == stairs, instead: go}
expect:
  it can ring: {possibly: world.rung}
  it is safe: {never: not vale.alive}
  it takes time: {never: world.rung and turn < 4}
"""
    code, report = verify(TOWER + more)
    assert (code, report["verdict"], report["complete"], report["stopped"]) == (1, "fail", True, None)
    assert 0 < report["states"] < report["transitions"] and report["seconds"] >= 0
    assert report["fair_play"] is None
    # It vetoes one of the two first moves.
    assert report["constraints"] == {"no shortcut": {"transitions": 1, "share": pytest.approx(0.5)}}
    assert report["coverage"]["outcome"]["used"] == report["coverage"]["outcome"]["total"] >= 2
    assert report["coverage"]["place"] == {"used": 4, "total": 4}
    expected = report["expectations"]
    assert {name: each["result"] for name, each in expected.items()} == {
        "it can ring": "holds",
        "it is safe": "fails",
        "it takes time": "holds",
    }
    assert expected["it takes time"]["playthrough"] is None
    example = expected["it can ring"]["playthrough"]
    assert set(example) == {"case", "seed", "moves", "ending", "pause", "save"} and len(example["moves"]) == 4
    with replaying(example) as play:
        assert play.value("world.rung") == "true"
    assert set(report["findings"][0]) == set(
        "kind severity subject file line column message playthroughs".split()
    )


@pytest.mark.parametrize("library", ["basics", "conversation", "perception", "direction", "quest"])
def test_unused_parts_of_a_library_are_no_findings(library, verify):
    world = f"""\
format: 1
title: A Quiet Evening
include: {library}
player: vale
turns: 2
places: {{hall: {{}}}}
characters: {{vale: {{at: hall}}}}
endings:
  dawn: {{when: turn == 2, outcome: win}}
"""
    code, report = verify(world)
    assert (code, report["findings"]) == (0, [])
    overridden = world + "actions:\n  take: {also when: turn > 1}\n"
    [found] = verify(overridden)[1]["findings"]
    assert (found["kind"], found["subject"], found["line"]) == ("unused action", "take", 11)


def test_a_librarys_ending_counts_only_if_it_is_the_only_win(verify):
    world = """\
format: 1
title: No Evidence
include: mystery
player: vale
turns: 2
places: {hall: {}}
characters: {vale: {at: hall}}
endings:
  dawn: {when: turn == 2, outcome: lose}
"""
    code, report = verify(world)
    assert (code, [each["subject"] for each in report["findings"] if each["severity"] == "error"]) == (
        1,
        ["solved"],
    )
    assert all(each["file"].endswith("world.yaml") for each in report["findings"])
    assert verify(edited(world, {"outcome: lose": "outcome: win"}))[1]["findings"] == []


def test_a_defect_in_an_included_file_of_ones_own_names_that_file(verify, tmp_path):
    part = written(tmp_path, "rules:\n  storm: {when: turn == 1 and world.rung}\n", "weather.yaml")
    [found] = [
        each for each in verify(TOWER + "include: weather.yaml\n")[1]["findings"] if "rule" in each["kind"]
    ]
    assert (found["file"], found["line"]) == (str(part), 2)


@pytest.mark.parametrize(
    ("name", "condition", "result"),
    [
        ("dead-end", "vale.at == street", "fails"),
        ("inescapable-loop", "vale.at == street", "fails"),
        # The loop can't be left, but the condition can come true within it.
        ("inescapable-loop", "vale.at in [street, vault]", "holds"),
        # It is true only in the middle of a turn.
        ("expected-never-in-mid-turn", "world.open", "holds"),
    ],
)
def test_eventually(name, condition, result, verify):
    world = defect(name)[2].partition("expect:")[0] + f"expect:\n  it: {{eventually: '{condition}'}}\n"
    assert verify(world)[1]["expectations"]["it"]["result"] == result


@pytest.mark.parametrize(
    ("first", "before", "result"),
    [
        ("world.open", "turn == 3", "holds"),
        ("turn == 3", "world.open", "fails"),
        ("world.peeked", "not vale.alive", "holds"),
        ("world.open", "turn == 1", "fails"),
        ("turn == 1", "world.open", "holds"),
    ],
)
def test_first_and_before_count_the_start_and_the_middle_of_a_turn(first, before, result, verify):
    world = defect("expected-never-in-mid-turn")[2] + f"  it: {{first: {first}, before: {before}}}\n"
    assert verify(world)[1]["expectations"]["it"]["result"] == result


def test_a_fair_mystery(verify):
    code, report = verify(GLOVE)
    fair = report["fair_play"]
    assert (code, report["findings"]) == (0, [])
    assert (fair["mystery"], fair["solutions"], fair["fair"]) == (["culprit"], 2, True)
    assert (fair["always_wins"], fair["chance"]) == (True, 1)
    assert [(each["case"], each["earliest"], each["wins"], each["chance"]) for each in fair["cases"]] == [
        ({"culprit": who}, 2, "deduced", 1) for who in ("ada", "boris")
    ]
    with replaying(fair["cases"][1]["playthrough"]) as play:
        assert "A glove of Boris." in [each.text for each in play.now.lines]


def test_an_unfair_mystery_has_two_playthroughs_that_look_the_same(verify):
    report, seen, killers = verify(CLUELESS)[1], [], set()
    for game in report["findings"][0]["playthroughs"]:
        with replaying(game) as play:
            seen.append([[line.text for line in each.lines] for each in play.now.past()] + menu_of(play))
            killers.add(play.value("world.killer"))
    assert killers == {"ada", "boris"} and seen[0] == seen[1]
    fair = report["fair_play"]
    assert (fair["fair"], fair["always_wins"], fair["chance"]) == (False, False, pytest.approx(0.5))
    assert [(each["earliest"], each["wins"]) for each in fair["cases"]] == [(None, "guessed")] * 2


@pytest.mark.parametrize(
    ("text", "is_fair"),
    [
        ("'${if world.killer == ada}A glove.${else}A hat.${end}'", True),
        ("'${if world.killer == ada}A glove.${end}'", True),
        ("['A glove of $world.killer.', 'A hat of $world.killer.']", True),
        ("['A glove of $world.killer.', 'Dust.']", False),
        ("'${if world.killer == ada}Dust.${else}Dust.${end}'", False),
    ],
)
def test_what_counts_as_shown(text, is_fair, verify):
    assert verify(edited(GLOVE, {"A glove of $world.killer.": text}))[1]["fair_play"]["fair"] == is_fair


def test_luck_may_cost_the_game_after_the_deduction(verify):
    gamble = "outcomes: [{weight: 3, do: world.accused = who}, {do: world.accused = actor}]"
    code, report = verify(edited(GLOVE, {"do: world.accused = who": gamble}))
    fair = report["fair_play"]
    assert (code, fair["fair"], fair["always_wins"], fair["chance"]) == (0, True, False, pytest.approx(0.75))


def test_fair_play_can_be_asked_for_or_left_out(verify):
    unnamed = edited(CLUELESS, {"  mystery: culprit\n": ""})
    for code, report in (verify(unnamed), verify(CLUELESS, "--no-fair-play")):
        assert (code, report["fair_play"]) == (0, None)
    code, report = verify(unnamed, "--mystery", "culprit")
    assert (code, report["findings"][0]["kind"]) == (1, "unfair mystery")
    assert unnamed.splitlines()[report["findings"][0]["line"] - 1] == "cast:"


def test_no_limit_gives_a_pass_or_a_false_alarm(verify):
    world = (
        TOWER + "expect:\n  rings: {possibly: world.rung}\n  whole: {never: world.rung and not vale.alive}\n"
    )
    whole = verify(world)[1]
    for limit in (1, 2, whole["states"] // 2, whole["states"] - 1):
        code, report = verify(world, "--max-states", limit)
        assert (code, report["verdict"], report["complete"]) == (3, "unknown", False)
        assert "limit" in report["stopped"] and report["findings"] == []
        assert report["expectations"]["whole"]["result"] == "unknown"
        assert report["expectations"]["rings"]["result"] != "fails"
    assert verify(world, "--max-states", whole["states"])[0] == 0


def test_at_a_limit_the_text_claims_nothing(tmp_path):
    result = run("verify", written(tmp_path, GLOVE), "--max-states", 2)
    assert result.exit_code == 3 and "limit" in result.stderr and "unknown" in result.stdout.lower()
    assert "pass" not in result.stdout.lower()


def test_what_was_found_before_a_limit_is_still_reported(verify):
    code, report = verify(TOWER + "expect:\n  indoors: {never: vale.at == porch}\n", "--max-states", 5)
    assert (code, report["verdict"], kinds(report)) == (3, "unknown", ["failed expectation"])


def test_fair_play_alone_may_reach_the_limit(verify):
    # Nothing reads the mood, but the player is told of it, so only fair play has to keep it.
    changes = {
        "    accused:": "    mood: {type: 0..9}\n    accused:",
        "actions:": "actions:\n  brood: {do: world.mood += 1}",
    }
    world = edited(GLOVE, changes)
    code, report = verify(world, "--max-states", 12, "--no-fair-play")
    assert (code, report["complete"]) == (0, True)
    code, report = verify(world, "--max-states", 12)
    assert (code, report["verdict"], report["complete"]) == (3, "unknown", False)
    assert [report["fair_play"][each] for each in ("fair", "always_wins", "chance")] == [None] * 3


@pytest.mark.parametrize(
    ("entry", "phrase"),
    [
        ("{never: world.rnug}", "`rung`"),
        ("{posibly: world.rung}", "`possibly`"),
        ("{possibly: world.rung, never: world.rung}", "one of"),
        ("{first: world.rung}", "`before`"),
        ("{before: world.rung}", "`first`"),
        ("{}", "one of"),
        ("{never: []}", "condition"),
        ("{never: actor.alive}", "`actor`"),
        ("{never: world.rung = true}", "=="),
        ("{eventually: happened(rign)}", "`ring`"),
        ("world.rung", "`it`"),
    ],
)
def test_a_slip_in_an_expectation(entry, phrase, tmp_path):
    file = written(tmp_path, f"{TOWER}expect:\n  it: {entry}\n")
    result = run("verify", file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{file}:{len(TOWER.splitlines()) + 2}:" in result.stderr and phrase in result.stderr


@pytest.mark.parametrize("name", ["culprti", "[culprit, motive]", "ada", "world.killer"])
def test_a_slip_in_the_mystery(name, tmp_path):
    file = written(tmp_path, edited(GLOVE, {"mystery: culprit": f"mystery: {name}"}))
    result = run("verify", file)
    assert result.exit_code == 2 and f"{file}:14:" in result.stderr and "`culprit`" in result.stderr


def test_bad_input_is_exit_code_2(tmp_path):
    glove, tower = written(tmp_path, GLOVE, "glove.yaml"), written(tmp_path, TOWER, "tower.yaml")
    for arguments, phrase in [
        ([glove, "--mystery", "culprti"], "`culprit`"),
        ([tower, "--mystery", "culprit"], "cast"),
        ([tmp_path / "absent.yaml"], "absent.yaml"),
        ([tower, "--max-states", 0], "--max-states"),
    ]:
        result = run("verify", *arguments, "--json")
        assert (result.exit_code, result.stdout) == (2, "") and phrase in result.stderr


def test_the_report_in_python(tmp_path):
    with Story(written(tmp_path, CLUELESS)) as story:
        report, without = story.verify(), story.verify(fair_play=False)
    assert (report.verdict, report.stopped, report.fair_play.fair) == ("fail", None, False)
    assert (without.verdict, without.fair_play) == ("pass", None)
    [error] = report.errors
    assert (error.kind, error.severity, error.subject) == ("unfair mystery", "error", "culprit")
    assert error.spot.line == 14 and report.findings[0] is error
    assert {each.case["culprit"] for each in error.playthroughs} == {"ada", "boris"}
    with pytest.raises(SleuthError, match="culprit"):
        Story(tmp_path / "world.yaml", mystery=["motive"])


def test_a_place_that_a_rule_throws_the_player_out_of_was_still_visited(tmp_path):
    rules = "rules: {bounce: {when: player.at == study, do: player.at = hall}}"
    go = "actions: {go: {with: {to: place}, when: to == study, do: actor.at = to}}"
    (file := tmp_path / "world.yaml").write_text(
        yaml.safe_dump(house(f"{go}\n{rules}", study={"description": "Hush."}))
    )
    findings = answer("verify", file)[1]["findings"]
    assert [each["subject"] for each in findings if "unused" in each["kind"]] == ["kitchen", "library"]
