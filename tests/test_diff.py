"""`sleuth diff`"""

import pytest
from proving import GLOVE, TOWER, answer, edited, menu_of, replaying, run, written

from sleuth.api import Story

SAFE = {"do: actor.alive = false, ": ""}
TO_THE_BELL = ["go stairs", "go roof", "ring"]


@pytest.fixture
def versions(tmp_path):
    def files(world, edits):
        return written(tmp_path, world, "old.yaml"), written(tmp_path, edited(world, edits), "new.yaml")

    return files


def differences(report):
    return [(each["aspect"], each["new"]["moves"]) for each in report["differences"]]


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {"actions:": "# A remark.\nactions:"},
        {"{weight: 3,": "{weight: 6,", "{weight: 1,": "{weight: 2,"},
        # More states, and none that the player can tell apart.
        {
            "{rung: {type: bool}}": "{rung: {type: bool}, steps: {type: 0..9, known: secret, text: ''}}",
            "do: actor.at = to}": "do: [actor.at = to, world.steps += 1]}",
            "when: turn == 7": "when: turn == 7 or world.steps == 9",
        },
    ],
)
def test_versions_that_play_alike_are_the_same(edits, versions):
    code, report = answer("diff", *versions(TOWER, edits))
    assert (code, report["same"], report["complete"], report["stopped"]) == (0, True, True, None)
    assert not any(report[each] for each in ("gained", "lost", "cases_gained", "cases_lost", "differences"))


def test_an_ending_lost_fails_and_an_ending_gained_does_not(versions):
    old, new = versions(TOWER, SAFE)
    code, report = answer("diff", old, new)
    assert (code, report["same"], report["gained"], report["lost"]) == (1, False, [], ["fallen"])
    fallen = report["endings"]["fallen"]
    assert (fallen["old"]["shortest"], fallen["new"]["shortest"]) == (3, None)
    assert differences(report) == [("ending", TO_THE_BELL)]
    for side, alive in (("old", "false"), ("new", "true")):
        with replaying(report["differences"][0][side]) as play:
            assert play.value("vale.alive") == alive
    code, report = answer("diff", new, old)
    assert (code, report["gained"], report["lost"]) == (0, ["fallen"], [])
    result = run("diff", old, new)
    assert result.exit_code == 1 and any(
        {"lost", "fallen"} <= {*each.split()} for each in result.stdout.split("\n")
    )


def test_a_renamed_ending_is_lost_and_gained(versions):
    code, report = answer("diff", *versions(TOWER, {"heard:": "tolled:"}))
    assert (code, report["gained"], report["lost"]) == (1, ["tolled"], ["heard"])
    assert report["endings"]["heard"]["new"] is None and report["endings"]["tolled"]["old"] is None


def test_a_win_that_becomes_a_loss_is_a_difference(versions):
    report = answer("diff", *versions(TOWER, {"outcome: win": "outcome: lose"}))[1]
    assert differences(report) == [("ending", TO_THE_BELL)]


def test_changed_odds_are_those_of_expand(versions):
    files = versions(TOWER, {"weight: 3": "weight: 1"})
    code, report = answer("diff", *files)
    assert (code, report["same"], differences(report)) == (0, False, [("odds", TO_THE_BELL[:2])])
    was, now = report["differences"][0]["lines"]
    assert "ring" in was and "75%" in was and "50%" in now
    for side, file in zip(("old", "new"), files, strict=True):
        for name, ending in answer("expand", file)[1]["endings"].items():
            assert report["endings"][name][side]["probability"] == pytest.approx(ending["probability"])


def test_a_change_of_words_alone(versions):
    code, report = answer("diff", *versions(TOWER, {"The bell tolls.": "The bell booms."}))
    assert (code, report["same"], differences(report)) == (0, False, [("story", TO_THE_BELL)])
    assert report["differences"][0]["lines"] == ["- The bell tolls.", "+ The bell booms."]
    assert all(each["old"] == each["new"] for each in report["endings"].values())


@pytest.mark.parametrize(
    ("edits", "word"),
    [
        ({"The bell tolls.": "['The bell tolls.', 'The bell booms.']"}, "booms"),
        ({"roof: {exits": "roof: {description: Pigeons., exits"}, "Pigeons"),
        ({"outcome: win": "outcome: win, text: Help comes."}, "Help comes"),
        ({"  ring:\n": "  ring:\n    command: pull rope\n"}, "pull rope"),
        ({"player: vale": "player: vale\ndescription: It is late."}, "It is late"),
    ],
)
def test_any_words_that_the_player_sees_count(edits, word, versions):
    report = answer("diff", *versions(TOWER, edits))[1]
    assert report["same"] is False and word in " ".join(report["differences"][0]["lines"])


def test_what_only_examine_shows_is_not_said_to_be_no_difference(versions):
    old, new = versions(GLOVE, {"ada: {at: hall}": "ada: {at: hall, description: She limps.}"})
    assert "She limps." in run("play", new, "--seed", 0, typed="examine ada\n").stdout
    assert "shows the player any difference" not in run("diff", old, new).stdout


def test_a_difference_is_never_given_without_saying_what_it_is(versions):
    # The action has another name in the file, and the same one on the menu.
    report = answer("diff", *versions(TOWER, {"  ring:": "  peal:\n    command: ring"}))[1]
    assert [each["aspect"] for each in report["differences"] if not each["lines"]] == []


def test_a_change_of_words_does_not_hide_a_later_change_of_play(versions):
    edits = SAFE | {"porch: {exits": "porch: {description: Boots., exits"}
    assert differences(answer("diff", *versions(TOWER, edits))[1]) == [
        ("story", ["go porch"]),
        ("ending", TO_THE_BELL),
    ]


def test_the_shortest_difference_is_given(versions):
    # The new action shows on the stairs, which can be reached in one move or in two.
    report = answer("diff", *versions(TOWER, {"  ring:": "  rest: {when: actor.at == stairs}\n  ring:"}))[1]
    assert differences(report) == [("menu", ["go stairs"])]
    for side in ("old", "new"):
        with replaying(report["differences"][0][side]) as play:
            assert ("rest" in menu_of(play)) == (side == "new")


def test_moves_are_matched_by_name_and_not_by_place(versions):
    go = next(each for each in TOWER.splitlines(keepends=True) if each.startswith("  go:"))
    report = answer("diff", *versions(TOWER, {go: "", "endings:": f"{go}endings:", **SAFE}))[1]
    assert differences(report) == [("ending", TO_THE_BELL)]


def test_broken_fairness_fails_and_mended_fairness_does_not(versions):
    old, new = versions(GLOVE, {"A glove of $world.killer.": "Dust."})
    code, report = answer("diff", old, new)
    fair = report["fair_play"]
    assert (code, report["lost"], fair["broken"]) == (1, [], True)
    assert (fair["old"]["fair"], fair["new"]["fair"]) == (True, False)
    for arguments in ([new, old], [new, new], [old, new, "--no-fair-play"]):
        code, report = answer("diff", *arguments)
        assert (code, report["fair_play"]["broken"]) == (0, False)


def test_a_change_of_cast(versions):
    old, new = versions(GLOVE, {"when: culprit != player": "when: culprit == boris"})
    code, report = answer("diff", old, new)
    assert (code, report["same"], report["cases_lost"]) == (0, False, [{"culprit": "ada"}])
    # The case that is left was second and is now first, and it plays as it did.
    assert report["cases_gained"] == report["differences"] == []
    assert answer("diff", new, old)[1]["cases_gained"] == [{"culprit": "ada"}]


def test_a_difference_in_one_case_only(versions):
    edits = {"Nobody comes.": "'Nobody comes.${if world.killer == boris} A door slams.${end}'"}
    [found] = answer("diff", *versions(GLOVE, edits))[1]["differences"]
    assert found["old"]["case"] == found["new"]["case"] == {"culprit": "boris"}


@pytest.mark.parametrize("edits", [{}, SAFE])
def test_at_a_limit_nothing_is_the_same_or_lost(edits, versions):
    files = versions(TOWER, edits)
    code, report = answer("diff", *files, "--max-states", 2)
    assert (code, report["same"], report["complete"]) == (3, None, False)
    assert report["lost"] == report["gained"] == report["differences"] == []
    result = run("diff", *files, "--max-states", 2)
    assert result.exit_code == 3 and "INCOMPLETE" in result.stdout


def test_an_ending_is_not_lost_because_only_the_new_version_reached_the_limit(versions):
    longer = {"turns: 7": "turns: 30", "turn == 7": "turn == 30"}
    code, report = answer("diff", *versions(TOWER, longer), "--max-states", 40)
    assert (code, report["lost"], report["same"]) == (3, [], False)


def test_a_broken_version_is_exit_code_2(versions):
    old, new = versions(TOWER, {"when: world.rung": "when: world.rnug"})
    for files in ((old, new), (new, old)):
        result = run("diff", *files)
        assert result.exit_code == 2 and "new.yaml:" in result.stderr


def test_diff_in_python(versions):
    old, new = versions(TOWER, SAFE)
    with Story(old) as before, Story(new) as after:
        changed, same = before.diff(after), before.diff(before)
    assert (changed.gained, changed.lost, changed.fairness_broken) == ([], ["fallen"], False)
    assert (changed.is_same, changed.stopped, len(changed.partings)) == (False, None, 1)
    assert same.is_same and list(same.endings) == ["heard", "fallen", "dawn"]
