"""World files as people type them: what loads, and what each problem says."""

import random
import re
from itertools import pairwise

import pytest
from support import INPUTS, WORLDS, figures, playing, sleuth, world_from

from sleuth.sim.cases import solve_cases
from sleuth.world.loader import read_world
from sleuth.world.problems import WorldError

CLEAN = (INPUTS / "loads/clean.yaml").read_text()
GO = "    when: adjacent(actor.at, to)\n"
MOVE = "    do: actor.at = to\n"


def problems(source):
    with pytest.raises(WorldError) as caught:
        solve_cases(world_from(source))
    return caught.value.problems


@pytest.mark.parametrize("file", sorted((INPUTS / "loads").iterdir()), ids=lambda file: file.stem)
def test_a_file_as_people_save_it_gives_the_same_story(file):
    assert figures(file).endings["dawn"].playthroughs == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("utf16", "Café steps."),
        ("clock-time", "21:30"),
        ("yes-no", "No"),
        ("yes-no", "Exits: on to the hall."),
        ("markup", '[bold]x[/] [[a->b]] <b>y</b> $5 \\N "q" (set: 1) &amp;'),
    ],
)
def test_text_is_shown_as_typed(name, shown):
    with playing(INPUTS / f"loads/{name}.yaml") as play:
        assert shown in [line.text for line in play.now.lines]


@pytest.mark.parametrize(
    ("name", "place", "said"),
    [
        ("windows-1252", "7:21", "not UTF-8"),
        ("colon-in-prose", "7:30", "colon inside the text"),
        ("quote-in-prose", "7:18", "opening quote"),
        ("hash-in-prose", "7:36", "cut the text short"),
        ("tab", "8:1", "a tab"),
        ("duplicate", "9:3", "`porch` is already on line 6"),
        ("misspelt-key", "8:5", "did you mean `exits`"),
        ("misspelt-place", "8:17", "did you mean `hall`"),
        ("misspelt-property", "17:44", "did you mean `alive`"),
        ("misspelt-placeholder", "19:11", "did you mean `$actor`"),
        ("one-equals", "21:21", "write `==`"),
        ("two-equals", "18:9", "write `=`"),
        ("wrong-type", "18:20", "`at` holds a place"),
        ("python-call", "17:11", "no such function"),
        ("newer-format", "1:9", "needs a newer sleuth"),
        ("empty", "1:1", "the file is empty"),
    ],
)
def test_a_slip_is_refused_at_its_place(name, place, said):
    file = INPUTS / f"refused/{name}.yaml"
    assert any(str(each).startswith(f"{file}:{place}: ") and said in str(each) for each in problems(file))


@pytest.mark.parametrize(
    ("old", "new", "under_caret", "said"),
    [
        (GO, "    wen: actor.alive\n", "wen", "did you mean `when`"),
        (GO, "    when: actor.at == vale\n", "vale", "can never equal"),
        (GO, "    when: actor.at > 1\n", "actor.at >", "a number is needed"),
        (GO, "    when: actor.alive && true\n", "&&", "write `and`"),
        (GO, "    when: actor.at == 'hall'\n", "'hall'", "no quotes"),
        (GO, "    when: vale.believes[actor.alive]\n", "vale", "another's mind"),
        (GO, "    when: any(c.alive for c in charcter)\n", "charcter", "did you mean `character`"),
        (GO, "    when: adjacent(actor, to)\n", "actor,", "not a place"),
        (GO, "    when: actor.__class__\n", "__class__", "no property"),
        (GO, "    when: (lambda x) or [1][0]\n", "lambda", "can't be read"),
        (GO, "    when: !actor.alive\n", "!", "write `not`"),
        (GO, "    when: " + "not " * 500 + "true\n", "not", "nested over"),
        (GO, "    by: nobody\n", "nobody", "no role called"),
        (GO, "    when: alive\n", "alive", "needs its owner"),
        ("walks to $to.", "walks to $to.description.", "description.", "has no property"),
        ("turn == 3,", "adjacent(vale.at, hall),", ", hall", "a comma inside"),
        ("title: The", "title:\xa0The", "\xa0", "no-break space"),
        ("format: 1", "```yaml\nformat: 1", "```", "Markdown fence"),
        (GO, "    cost: 0\n", "0", "whole number"),
        (
            MOVE,
            "    do: |\n      actor.at = to\n      if actor.alive:\n        actor.alve = false\n",
            "alve",
            "`alive`",
        ),
        (MOVE, "    do: turn = 1\n", "turn", "only a property"),
        (MOVE, "    do: actor.at += 1\n", "1", "`+=` can't change it"),
        (MOVE, "    outcomes: {weigth: 2}\n", "weigth", "did you mean `weight`"),
        (MOVE, "    outcomes: [{weight: heavy}]\n", "heavy", "nothing is called"),
        ("{to: place}", "{to: plase}", "plase", "did you mean `place`"),
        ("{to: place}", "{to: place, hall: place}", "hall", "already a place"),
        ("{to: place}", "{to: place, n: 0..999, m: 0..999}", "with", "over the limit"),
        ("outcome: draw", "outcome: drw", "drw", "did you mean `draw`"),
        ("Morning comes.", "Morning comes, at last.", ", at last", "a comma inside"),
        ("Morning comes.", '"\\e[2J"', '"', "control character"),
        ("when: turn == 3", "when: actor.alive", "actor", "nobody is acting"),
        ("turns: 3\n", "", "turn ==", "without a clock"),
        ("title: The Porch", "titel: The Porch", "titel", "did you mean `title`"),
        ("player: vale", "player: val", "val", "did you mean `vale`"),
        ("{at: porch}", "{at: porch, believes: [vale.at == hall]}", "vale.at", "one assignment"),
        ("endings:", "cast: {with: {c: character}, when: c != player}\nendings:", "cast", "can't start"),
        ("endings:", "constraints: {c: {forbid: og}}\nendings:", "og", "no action called"),
        ("endings:", "constraints: {c: {instead: go}}\nendings:", "c:", "either `forbid`"),
        ("endings:", "roles: {r: {wants: {w: {}}}}\nendings:", "w:", "either a `goal` or an `act`"),
        ("endings:", "things: {hall: }\nendings:", "hall", "already a place"),
        (
            "endings:",
            "properties: {world: {p: {type: bool, known: sight}}}\nendings:",
            "sight",
            "nobody can see",
        ),
        ("endings:", "properties: {place: {p: {type: 0..2, default: 5}}}\nendings:", "5", "from 0 to 2"),
    ],
)
def test_one_mistake_gives_one_problem_with_the_caret_on_it(old, new, under_caret, said):
    (problem,) = problems(CLEAN.replace(old, new))
    assert problem.spot.source[problem.spot.column - 1 :].startswith(under_caret)
    assert said in str(problem)


def test_one_run_reports_every_problem_and_no_echoes_of_them(tmp_path):
    text = (WORLDS / "lodge.yaml").read_text()
    for right, wrong in [
        ("fear: {type: 0..2", "fear: {type: 0-2"),
        ("north: library", "north: libary"),
        ("with: {item: thing}", "wiht: {item: thing}"),
        ("victim.believes[actor.role] = killer", "victim.believes[actor.role] = kiler"),
        ("$actor arrests $suspect", "$actor arrests $suspct"),
        ("outcome: win", "outcome: victory"),
    ]:
        text = text.replace(right, wrong)
    (file := tmp_path / "broken.yaml").write_text(text)
    run = sleuth("check", file)
    assert (run.returncode, run.stdout) == (2, "")
    reported = re.findall(rf"^{re.escape(str(file))}:(\d+):\d+: ", run.stderr, re.MULTILINE)
    pairs = zip(text.splitlines(), (WORLDS / "lodge.yaml").read_text().splitlines(), strict=True)
    assert reported == [str(number) for number, (now, was) in enumerate(pairs, 1) if now != was]
    assert run.stderr.count("    fix: ") == 6


def test_names_may_be_python_keywords_or_in_any_script():
    decomposed = "cafe\u0301"
    source = (
        CLEAN.replace("hall", "pass")
        .replace("porch", decomposed)
        .replace("turn == 3", "vale.at == pass or vale.at != café")
    )
    assert figures(source).endings["dawn"].shortest == 1


def test_aliases_that_unfold_without_end_are_refused():
    doubling = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(20))
    (problem,) = problems(f"a0: &a0 x\n{doubling}")
    assert "unfolds" in problem.message


def test_cases_come_in_file_order_without_listing_every_combination():
    names = [f"n{index}" for index in range(8)]
    cast = f"cast:\n  with: {{{', '.join(f'{name}: 0..9' for name in names)}}}\n  when:\n"
    cast += "".join(f"    - {low} + 1 == {high}\n" for low, high in pairwise(names))
    assert [list(case.values()) for case in solve_cases(world_from(CLEAN + cast))] == [
        [*range(n, n + 8)] for n in range(3)
    ]


def test_no_damage_to_a_file_ends_in_anything_but_problems():
    chance, refused = random.Random(1), 0
    for _ in range(250):
        text = (WORLDS / chance.choice(["marble.yaml", "ferry.yaml"])).read_text()
        pieces = re.findall(r"\w+|\s+|.", text)
        for _ in range(chance.randint(1, 3)):
            pieces[chance.randrange(len(pieces))] = chance.choice(
                [chance.choice(pieces), "", "[]", "{}", "~", "'"]
            )
        try:
            solve_cases(read_world("".join(pieces).encode()))
        except WorldError as error:
            refused += 1
            assert all(each.spot.line >= 1 and each.message and each.fix for each in error.problems)
    assert 150 < refused < 250


def test_a_misspelt_type_does_not_hide_an_unknown_name_of_one_letter():
    source = CLEAN.replace(GO, "    when: c.alive\n") + "properties: {place: {owner: {type: charcter}}}\n"
    assert [each.message for each in problems(source)] == [
        "nothing is called `c`",
        "`charcter` is not a type",
    ]
