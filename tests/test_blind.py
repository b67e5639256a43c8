"""In the player's view, two states that look the same to the player give the same screen."""

import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from random_worlds import worlds
from support import VAULT, playing

from sleuth.console.completion import completions
from sleuth.console.directives import DIRECTIVES
from sleuth.console.menu import options_of
from sleuth.console.panes import PANES, panes_for
from sleuth.console.telling import retold
from sleuth.story.commands import Intervention, intervention, move_of
from sleuth.story.game import Game

# These leave the moment, or show files and times.
LEAVING = {"undo", "restart", "back", "forward", "view", "quit", "open", "reload", "restore", "resume"}
FILING = {"save", "saves", "transcript", "note", "notes"}


def observation(moment):
    """All that the language says the player has had, from the start."""
    return tuple((each.lines, each.menu, tuple(each.mind(each.player))) for each in moment.past())


def screen(play):
    """Everything that can be got out of the console without taking a turn, links included."""
    session, view = play.session, play.session.view
    ids, actions = view.world.vocabulary.ids[1 : view.world.vocabulary.world], view.world.actions
    shown = [view.status, retold(view), [each.label for each in options_of(view.moment)]]
    for sheet in (PANES[name](view, whole) for name in panes_for(view) for whole in (False, True)):
        shown.append((sheet.title, sheet.lines(44), sheet.note))
    typed = [
        f"{verb} {name}" for verb in ("x", *(each.name for each in actions)) for name in ("", "it", *ids)
    ]
    typed += [f"x {name}z" for name in ids] + ["l", "i", "exits", "menu", "n", "@filter false", "@filter"]
    typed += [f"@{name} {who}" for name in DIRECTIVES.keys() - LEAVING - FILING for who in ("", ids[-1])]
    knot = session.game.knot
    for line in typed:
        shown.append([completions(session.view, line[:end]) for end in (1, len(line) - 1, len(line))])
        said = play(line)
        if session.game.knot is knot:
            shown.append(said)
        else:
            session.travel(knot)
    return shown


def look_alikes(play, chance, turns):
    """Games with other cases and dice, given the same commands, that look alike but are not."""
    world, planner, groups = play.now.world, play.session.planner, defaultdict(dict)
    cases, picks = play.session.game.performance.cases, [chance.random() for _ in range(turns)]
    for seed in range(8):
        game = Game(world, planner, seed, world.spell(world.cast.parameters, cases[seed % len(cases)]))
        for pick in picks:
            if game.now.menu:
                game.give(move_of(world, game.now.menu[int(pick * len(game.now.menu))]))
        groups[observation(game.now)][game.now.state.tobytes()] = game
    return [list(games.values())[:2] for games in groups.values() if len(games) > 1]


def assert_same_screen(source, games):
    screens = []
    for game in games:
        with playing(source, blind=True) as play:
            play.session.adopt(Game(play.now.world, play.session.planner, game.seed, game.case, game.skein))
            play.session.travel(game.knot)
            play.prompt.opening()
            screens.append(screen(play))
    assert screens[0] == screens[1]


@pytest.mark.parametrize("world", ["lodge", "train", "lowwater"])
def test_cases_that_look_the_same_give_the_same_screen(world):
    with playing(world) as play:
        pairs = [each for turns in range(5) for each in look_alikes(play, random.Random(turns), turns)]
    assert len(pairs) >= 3
    for games in pairs:
        assert_same_screen(world, games)


@settings(max_examples=20)
@given(worlds())
def test_no_change_that_the_player_misses_shows_on_the_screen(source):
    """One game has an intervention that does nothing. Its twin has one on all that goes unnoticed."""
    chance = random.Random(source["title"])
    with playing(source) as play:
        world, vocabulary = play.now.world, play.now.world.vocabulary
        games = [Game(world, play.session.planner, 0) for _ in range(2)]
        for game in games:
            for _ in range(2):
                if game.now.menu:
                    game.give(move_of(world, game.now.menu[-1]))
        start, effects = games[0].now, ["pass"]
        expected = observation(games[0].give(intervention(Intervention.SET, effect="pass")))
        for number, (held, _, _) in enumerate(vocabulary.variables):
            value = vocabulary.spell(chance.choice(held.type.held), held.type)
            effect = f"{vocabulary.spell_variable(number)} = {value}"
            command = intervention(Intervention.SET, effect="\n".join([*effects, effect]))
            if (
                held is not vocabulary.clock
                and observation(games[1].performance.after(start, command)) == expected
            ):
                effects.append(effect)
        games[1].give(intervention(Intervention.SET, effect="\n".join(effects)))
    assert_same_screen(source, games)


def test_what_the_character_has_never_heard_of_is_like_what_does_not_exist():
    with playing("train", blind=True) as play:
        for real, unreal in (("razor", "zebra"), ("razo", "zebr"), ("razur", "zebru")):
            for verb in ("x", "take", "open", "ask doctor about"):
                assert play(f"{verb} {real}").replace(real, "") == play(f"{verb} {unreal}").replace(
                    unreal, ""
                )
        assert play("jettison").replace("jettison", "") == play("juggle").replace("juggle", "")
        assert completions(play.session.view, "x ra") == completions(play.session.view, "@beliefs c") == []
        assert not any(each in play("@beliefs") + play("@map") + play("help") for each in ("razor", "trunk"))


def test_the_authors_commands_watches_and_diagnostics_stay_out_of_the_players_view(tmp_path):
    with playing("lodge", seed=8) as play:
        play("@watch boris.at", "@break veto", "@as boris", "take knife", "@as", "@set ada.fear = 2", "@view")
        story = " ".join(line.plain for line in retold(play.session.view))
        assert not any(each in story for each in ("Boris", "@", "fear", "knife"))
        assert "Watch" not in play("z then z")
        assert "author's view" in play("@why boris")
        assert "author's view" in play("@beliefs boris")
        assert "@why" not in play("help")
        assert "someone else" in play("@back 4")
        play(f"transcript {tmp_path / 'blind'}")
        assert "knife" not in (tmp_path / "blind.txt").read_text("utf-8")
        assert "Why ·" in play("@view", "@why boris")


def test_an_id_never_shows():
    source = VAULT.replace("otto: {at: shed,", "otto: {name: A Stranger, at: yard,").replace(
        "otto", "impostor"
    )
    with playing(source, blind=True) as play:
        shown = play.opening + "".join(
            play(each) for each in ("z", "@beliefs", "@map", "x imposter", "saves")
        )
        assert "A Stranger: in the yard" in shown
        assert play("x impostor") == play("x improbable")
        assert "impostor" not in shown + "".join(completions(play.session.view, "x i"))
