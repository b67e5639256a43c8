"""What typed commands mean."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WORLDS, playing

from sleuth.console.completion import completions
from sleuth.console.directives import DIRECTIVES

PARLOUR = """
format: 1
title: The Parlour
player: me_too
places: {parlour: {}}
characters:
  me_too: {name: Jo, at: parlour}
  holt: {name: Dr. Holt, pronouns: he, at: parlour}
  mrs_holt: {name: Mrs. Holt, pronouns: she/her, aliases: [wife], at: parlour}
things:
  red: {name: a red key, at: parlour, description: Rusty.}
  blue: {name: a blue key, at: parlour, description: Bright.}
  cat: {at: parlour}
actions:
  take: {with: {item: thing}, when: item.at == actor.at, do: item.at = actor}
  ask: {command: ask $who about $topic, with: {who: character, topic: [alibi, weather]}, when: who != actor}
  tell: {command: tell $who about $item, with: {who: character, item: thing}, when: who != actor}
  show:
    command: show $who $item
    with: {who: character, item: thing}
    when: item.at == actor and who != actor
  save: {command: save the cat, aliases: rescue}
  dither: {command: now and then}
"""


@pytest.mark.parametrize(
    ("world", "typed", "played"),
    [
        ("lodge", "n", "go library"),
        ("lodge", "Go East", "go kitchen"),
        ("lodge", "go to the lib", "go library"),
        ("lodge", "walk to the north", "go library"),
        ("lodge", "2", "go kitchen"),
        ("lodge", "enter library", "go library"),
        ("lodge", "z", "wait"),
        ("lodge", "sea", "search"),
        ("lodge", "question", "question clara"),
        ("lodge", "QUESTION moss.", "question clara"),
        ("lodge", "talk to clara", "question clara"),
        ("lodge", "speak with her", "question clara"),
        ("lodge", "go|kitchen", "go kitchen"),
        ("lodge", "go|z", "wait"),
        ("lodge", "serach|yes", "search"),
        ("lodge", "e then pick the blade up", "go kitchen|take knife"),
        ("lodge", "e. x knife, then get it; d", "go kitchen|take knife|go cellar"),
        ("lodge", "z|g|again", "wait|wait|wait"),
        ("lodge", "4|g", "search"),
        ("lodge", "n then west then e", "go library"),
        (
            "lodge",
            "search the room|e|go down to the cellar|go back",
            "search|go kitchen|go cellar|go kitchen",
        ),
        ("lodge", "interrogate miss moss|note hm|g", "question clara|question clara"),
        ("lodge", "e|go s|walk s|go|s", "go kitchen"),
        ("lodge", "go|3", ""),
        ("lodge", "go|3|yes", "wait"),
        ("lodge", "save then z", "wait"),
        ("lodge", "search|e|w|e|arrest boris then undo", "search|go kitchen|go hall|go kitchen"),
        ("train", "question dr amsel", "interview doctor"),
        ("marble", "put marble in chest|hide basket in marble", "hide chest"),
        (PARLOUR, "take red|take blue|take", "take red|take blue|take cat"),
        (PARLOUR.replace("a blue key", "a red key"), "take red key", ""),
        ("train", "ask the doctor", "interview doctor"),
        ("train", "ask zel about midnight", "interview countess"),
        ("train", "talk to him", "interview doctor"),
        ("train", "aft|ask matteo for key", "walk corridor|borrow porter"),
        ("dragon", "ride north", "travel crag"),
        ("dragon", "go to cinder crag", "travel crag"),
        ("dragon", "drink water", "drink"),
        ("marble", "hide marble in chest", "hide chest"),
        (WORLDS / "ferry.yaml", "across", "row market"),
        (WORLDS / "ferry.yaml", "ferry goat", "ferry goat market"),
        (WORLDS / "awkward.yaml", "go 書斎", "go 書斎"),
        (PARLOUR, "take key|blue", "take blue"),
        (
            PARLOUR,
            "ask Dr. Holt about the weather. tell wife about cat",
            "ask holt weather|tell mrs_holt cat",
        ),
        (PARLOUR, "take red then show it to her", "take red|show mrs_holt red"),
        (PARLOUR, "ask him|alibi", "ask holt alibi"),
        (PARLOUR, "take it|the cat", "take cat"),
        (PARLOUR, "save cat|rescue", "save|save"),
        (PARLOUR, "now and then", "dither"),
    ],
    ids=lambda each: str(each).strip().partition("\n")[0][-30:],
)
def test_a_command_finds_its_choice(world, typed, played):
    with playing(world) as play:
        play(*typed.split("|"))
        assert "|".join(play.line) == played


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("look", "Clara Moss is here."),
        ("l", "Snow drifts in"),
        ("exits", "Exits: north to the library, east to the kitchen."),
        ("i", "You are carrying nothing."),
        ("x clara", "still in her coat"),
        ("x her", "still in her coat"),
        ("x|moss", "still in her coat"),
        ("look at me", "for the fishing"),
        ("x knife", "You see no such thing here."),
        ("x snow", "You notice nothing more about that."),
        ("look in hall", "Snow drifts in"),
        ("ask clara about the weather", "leads nowhere just now. Try question Clara Moss."),
        ("take all", "You can't put it quite like that."),
        ("clara, hello", "Start with a verb"),
        ("serach|no", "All right."),
        ("restore " + "x" * 300, "There is no save called"),
        ("save ./" + "x" * 300, "too long"),
        ("x it", "isn't clear"),
        ("help", "take back a turn"),
        ("menu", "5. question Clara Moss"),
        ("go", "Which do you mean?\n  1. go library (north)\n  2. go kitchen (east)"),
        ("west", "You can't go that way."),
        ("west then e", "(Not done: e)"),
        ("go cellar", "The way to the cellar is east, then down."),
        ("question boris", "There is no “boris” here for you to do that with."),
        ("question me", "You can't do that to yourself. Try question Clara Moss."),
        ("arrest clara", "You have no grounds for that."),
        ("take", "There is nothing here for that."),
        ("stab clara", "`stab` is not a command here."),
        ("serach", "Did you mean `search`?"),
        ("qestion calra", "Did you mean `question clara`?"),
        ("99", "The menu runs from 1 to 5."),
        ("-1", "The menu runs from 1 to 5."),
        ("...", "Type a command"),
        ("g", "There is no command to repeat."),
        ("undo", "There is nothing to undo."),
        ("x" * 3000, "at most 2,000 characters"),
        ("@belefs", "did you mean `@beliefs`?"),
        ("@beliefs nobody", "Name one of"),
        ("@set", "Write it like `@set EFFECT`"),
    ],
    ids=lambda each: each[:20],
)
def test_looking_and_mistakes_cost_no_turn_and_change_nothing(typed, said, data_folder):
    with playing("lodge") as play:
        start = play.now
        assert said in play(*typed.split("|"))
        assert play.now is start
        assert not list(data_folder.iterdir())


@pytest.mark.parametrize(
    ("world", "typed", "said"),
    [
        ("lodge", "search|search", "That has been done already."),
        ("lodge", "e|question clara", "Clara Moss is not here."),
        ("lodge", "e|take knife|take knife", "You already have the carving knife."),
        ("train", "accuse countess", "It is too soon for that."),
        ("train", "ask doctor|aft|fore|ask countess|ask countess", "That has been done already."),
        ("dragon", "w|drink", "You can't do that here."),
        ("train", "aft|unlock seven", "You don't have the brass passkey."),
        ("train", "aft|aft|take trunk", "You can't do that while the steamer trunk is not portable."),
        (PARLOUR, "x key", "Which do you mean: the red key or the blue key?"),
        (PARLOUR, "x key|red", "Rusty."),
        (PARLOUR, "@save", "Saved as"),
    ],
    ids=lambda each: str(each).strip()[:20],
)
def test_a_refusal_says_why(world, typed, said):
    with playing(world) as play:
        assert said in play(*typed.split("|"))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("q", "question Clara Moss"),
        ("x cl", "x clara Moss"),
        ("question mo", "question moss"),
        ("z then no", "z then north"),
        ("@wh", "@why"),
        ("@whynot boris st", "@whynot boris stab"),
        ("@eval knife.a", "@eval knife.at"),
    ],
)
def test_a_line_is_completed(typed, first):
    with playing("lodge") as play:
        assert completions(play.session.view, typed)[0] == first


def test_a_bare_verb_never_settles_on_one_of_several_people():
    with playing("lodge", seed=3) as play:
        assert play("question clara then e then search", "arrest") == "Do you mean `arrest Ada Finch`?"
        assert "You lose" in play("yes")


def test_choices_that_read_the_same_are_linked_by_number():
    with playing(PARLOUR.replace("a blue key", "a red key")) as play:
        assert [each.typed for each in play.session.parser.options[:3]] == ["1", "2", "take cat"]


def test_undo_takes_back_an_ending_and_restart_keeps_the_case():
    with playing("lodge") as play:
        start = play.now
        assert "The story is over" in play(*["wait"] * 8)
        play("undo")
        assert (play.now.turn, play.now.ending) == (6, None)
        play("restart")
        assert play.now is start


WORDS = [
    *(f"@{name}" for name in DIRECTIVES if name not in ("save", "transcript", "pddl")),
    *"1 2 0 -1 #3 9999999999 ² then . it her me n x go take wait shout gem nell otto turn now".split(),
    *"veto all truth hush = == nell.at otto.nerve otto.believes[gem.at] ( [/b] \x1b[2J \0 ' é".split(),
]


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), min_size=15, max_size=25)
)
def test_no_line_crashes_the_prompt_or_reaches_the_terminal_as_an_escape(lines):
    with playing(WORLDS / "vault.yaml") as play:
        for line in lines:
            assert "\x1b" not in play(line)
            assert all(each.startswith(line) for each in completions(play.session.view, line))
