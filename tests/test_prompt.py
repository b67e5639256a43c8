"""What typed commands mean."""

import pytest
from support import WORLDS, playing

from sleuth.console.prompt import Prompt


def answered(game, commands):
    prompt = Prompt(game)
    return ["\n".join(line.text for line in prompt.answer(command)) for command in commands.split(";")][-1]


@pytest.mark.parametrize(
    ("world", "typed", "action", "arguments"),
    [
        ("lodge", "n", "go", ("library",)),
        ("lodge", "Go East", "go", ("kitchen",)),
        ("lodge", "go to the lib", "go", ("library",)),
        ("lodge", "2", "go", ("kitchen",)),
        ("lodge", "enter library", "go", ("library",)),
        ("lodge", "z", "wait", ()),
        ("lodge", "sea", "search", ()),
        ("lodge", "question", "question", ("clara",)),
        ("lodge", "QUESTION moss.", "question", ("clara",)),
        ("lodge", "go;kitchen", "go", ("kitchen",)),
        ("train", "ask the doctor", "interview", ("doctor",)),
        ("train", "ask zel about midnight", "interview", ("countess",)),
        ("train", "aft;ask matteo for key", "borrow", ("porter",)),
        ("dragon", "ride north", "travel", ("crag",)),
        ("dragon", "drink", "drink", ()),
        ("marble", "hide marble in chest", "hide", ("chest",)),
        (WORLDS / "ferry.yaml", "across", "row", ("market",)),
        (WORLDS / "ferry.yaml", "ferry goat", "ferry", ("goat", "market")),
        (WORLDS / "awkward.yaml", "go 書斎", "go", ("書斎",)),
    ],
)
def test_a_command_finds_its_choice(world, typed, action, arguments):
    with playing(world) as game:
        answered(game, typed)
        assert game.now.move == (action, arguments)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("look", "Clara Moss is here."),
        ("l", "Snow drifts in"),
        ("exits", "Exits: north to the library, east to the kitchen."),
        ("i", "You are carrying nothing."),
        ("x clara", "still in her coat"),
        ("look at me", "for the fishing"),
        ("x knife", "You see no such thing here."),
        ("help", "take back a turn"),
        ("menu", "5. question Clara Moss"),
        ("go", "Which do you mean?\n  1. go library (north)\n  2. go kitchen (east)"),
        ("west", "You can't go that way."),
        ("go cellar", "The way to the cellar is east, then down."),
        ("question boris", "Boris Kane is not here."),
        ("question me", "You can't do that just now. Try `question Clara Moss`."),
        ("arrest clara", "You can't do that just now."),
        ("stab clara", "`stab` is not a command here."),
        ("serach", "Did you mean `search`?"),
        ("99", "The menu runs from 1 to 5."),
        ("-1", "The menu runs from 1 to 5."),
        ("...", "Type a command"),
        ("undo", "There is nothing to undo."),
        ("@beliefs clara", "Beliefs of Clara Moss"),
        ("@emotions ada", "fear"),
        ("@violations", "No constraint"),
        ("@beliefs nobody", "Name one of"),
    ],
)
def test_looking_and_mistakes_cost_no_turn(typed, said):
    with playing("lodge") as game:
        assert said in answered(game, typed)
        assert len(game.moments) == 1


def test_undo_takes_back_an_ending_and_restart_keeps_the_case():
    with playing("lodge") as game:
        start = game.now
        assert "The story is over" in answered(game, "wait;" * 7 + "wait")
        answered(game, "undo")
        assert (len(game.moments), game.now.ending) == (7, None)
        answered(game, "restart")
        assert game.now is start
