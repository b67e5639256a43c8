"""`sleuth find`, and the graph that Python is given."""

import networkx as nx
import pytest
from proving import DEFECTS, GLOVE, TOWER, answer, edited, is_forced, replaying, run, written
from support import playing

from sleuth.api import Story
from sleuth.errors import SleuthError


@pytest.fixture
def tower(tmp_path):
    return written(tmp_path, TOWER)


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ("vale.at == hall", []),
        ("vale.at == roof", ["go stairs", "go roof"]),
        ("vale.at == hall and turn == 4", ["go porch", "go stairs", "go hall"]),
        ("world.rung", ["go stairs", "go roof", "ring"]),
        ("not vale.alive", ["go stairs", "go roof", "ring"]),
        # Nothing in the story keeps track of this.
        ("happened(go, to=porch) and vale.at == roof", ["go porch", "go stairs", "go roof"]),
        # The sum is larger than any number in the story.
        ("turn * 100000 > 150000 and vale.at == porch", ["go porch"]),
    ],
)
def test_the_shortest_playthrough_replays(condition, moves, tower):
    code, found = answer("find", tower, condition)
    assert (code, found["result"], found["complete"], found["stopped"]) == (0, "found", True, None)
    assert found["playthrough"]["moves"] == moves
    # Live play has no record of a deed that the story never asks about.
    if "happened" not in condition:
        with replaying(found["playthrough"]) as play:
            assert play.value(condition) == "true"


def test_luck_is_forced_only_where_the_seed_draws_otherwise(tower):
    forced = [
        is_forced(answer("find", tower, each)[1]["playthrough"]) for each in ("world.rung", "not vale.alive")
    ]
    assert sorted(forced) == [False, True]


def test_a_moment_in_mid_turn_that_needs_luck_twice():
    file = DEFECTS / "expected-never-with-two-actions.yaml"
    game = answer("find", file, "vale.wounds == 2")[1]["playthrough"]
    assert game["pause"] and is_forced(game)
    with replaying(game) as play:
        assert play("@eval vale.wounds").endswith("2")
        play.session.unpause()
        assert play.value("vale.wounds") == "0"


def test_a_later_case_is_opened_whatever_the_seed_draws(tmp_path):
    for who in ("ada", "boris"):
        game = answer("find", written(tmp_path, GLOVE), f"world.accused == {who} == world.killer")[1][
            "playthrough"
        ]
        assert (game["case"], game["ending"]) == ({"culprit": who}, "solved")
        with replaying(game) as play:
            assert play.value("world.killer") == who


def test_beliefs_can_be_asked_about():
    file = DEFECTS / "lie-in-a-belief.yaml"
    assert answer("find", file, "vale.believes[key.at] == attic")[1]["playthrough"]["moves"] == [
        "knock",
        "read",
    ]
    assert answer("find", file, "boris.believes[key.at] == attic")[1]["result"] == "never"


def test_what_a_veto_puts_back_never_was(tmp_path):
    file = written(tmp_path, TOWER + "constraints:\n  safe: {never: not vale.alive}\n")
    assert answer("find", file, "not vale.alive")[1]["result"] == "never"


def test_the_text_tells_what_happens_off_stage():
    result = run("find", DEFECTS / "unused-prose-off-stage.yaml", "happened(hum)")
    assert result.exit_code == 0 and "Ada" in result.stdout and "sleuth play" in result.stdout


def test_never_comes_only_after_a_complete_search(tower):
    condition = "world.rung and not vale.alive"
    code, whole = answer("find", tower, condition)
    assert (code, whole["result"], whole["complete"], whole["playthrough"]) == (1, "never", True, None)
    for limit in (1, whole["states"] - 1):
        code, found = answer("find", tower, condition, "--max-states", limit)
        assert (code, found["result"], found["complete"], found["playthrough"]) == (3, "unknown", False, None)
        assert "limit" in found["stopped"]
    result = run("find", tower, condition, "--max-states", 3)
    assert result.exit_code == 3 and "never" not in result.output.lower()


def test_what_lies_within_the_limit_is_found(tower):
    code, found = answer("find", tower, "vale.at == porch", "--max-states", 3)
    assert (code, found["playthrough"]["moves"]) == (0, ["go porch"])


@pytest.mark.parametrize(
    "slip",
    [
        "vael.alive",
        "vale.alvie",
        "vale.at = roof",
        "vale.at == 3",
        "vale.alive and or turn",
        "actor.alive",
        "happened(rign)",
        "any(p.alive for p in palce)",
        "len(vale)",
        "vale.alive && world.rung",
    ],
)
def test_a_slip_gets_the_message_that_it_would_in_a_file(slip, tower, tmp_path):
    asked = run("find", tower, slip)
    stated = run("check", written(tmp_path, f"{TOWER}expect:\n  it:\n    never: {slip}\n", "slip.yaml"))
    assert (asked.exit_code, stated.exit_code, asked.stdout) == (2, 2, "")
    (one, *_, fix), (other, *_, same_fix) = (each.stderr.strip().splitlines() for each in (asked, stated))
    (*_, column, message), (*_, shifted, same) = (
        each.split(":", 3) for each in (one, other.split(".yaml")[1])
    )
    assert (message, fix.strip(" ^")) == (same, same_fix.strip(" ^"))
    assert int(column) == int(shifted) - len("    never: ")


@pytest.mark.parametrize("nothing", ["", "  "])
def test_an_empty_condition_is_refused(nothing, tower):
    assert run("find", tower, nothing).exit_code == 2


def test_find_in_python(tower, tmp_path):
    with Story(tower) as story:
        found, never = story.find("not vale.alive"), story.find("world.rung and turn < 3")
        with pytest.raises(SleuthError, match="`alive`"):
            story.find("vale.alvie")
    assert (never.playthrough, never.stopped) == (None, None) and never.states > 0
    game = found.playthrough
    game.save(str(tmp_path / "fall.save"))
    assert (game.case, game.moves) == ({}, ["go stairs", "go roof", "ring"])
    assert "The rope breaks." in run("play", tmp_path / "fall.save", typed="@back\n@forward\n").stdout
    with Story(tower, max_states=2) as story:
        assert story.find("world.rung").stopped


def test_the_network_has_the_figures_of_the_graph(tower):
    with Story(tower) as story:
        graph = story.expand()
        network = graph.to_networkx()
        endings = {data["name"]: node for node, data in network.nodes(data=True) if data["kind"] == "ending"}
        assert graph.playthrough(endings["fallen"]).moves == ["go stairs", "go roof", "ring"]
    assert graph.complete and graph.stopped is None and network.nodes[-1]["kind"] == "start"
    assert network.number_of_edges() == graph.figures.transitions + graph.figures.cases
    assert [network.nodes[each]["outcome"] for each in endings.values()] == ["win", "lose", "draw"]
    for node, steps in nx.shortest_path_length(network, -1).items():
        assert node == -1 or network.nodes[node]["depth"] == steps - 1

    chances = dict.fromkeys(network, 0) | {-1: 1}
    for node in nx.topological_sort(network):
        edges = [*network.out_edges(node, data=True)]
        menu = {data.get("command") for *_, data in edges}
        for _, target, data in edges:
            chances[target] += chances[node] * data["odds"] / len(menu)
    for name, node in endings.items():
        assert chances[node] == pytest.approx(graph.figures.endings[name].probability)


def test_the_networks_commands_can_be_typed(tmp_path):
    with Story(written(tmp_path, GLOVE)) as story:
        network = story.expand().to_networkx()
    assert [(data["case"], data["odds"]) for *_, data in network.out_edges(-1, data=True)] == [
        ("culprit = ada", 0.5),
        ("culprit = boris", 0.5),
    ]
    edges = [network[one][other][0] for one, other in nx.utils.pairwise(nx.dag_longest_path(network))][1:]
    assert [each["action"] for each in edges] == ["knock", "search", "accuse"]
    with playing(GLOVE) as play:
        play(*(each["command"] for each in edges))
        assert play.now.ending


def test_the_network_marks_dead_ends_and_what_was_not_reached(tmp_path):
    file = written(tmp_path, edited(TOWER, {"when: not vale.alive": "when: not vale.alive and world.rung"}))
    with Story(file) as story, Story(file, max_states=2) as short:
        graph, part = story.expand(), short.expand()
        nodes = dict(graph.to_networkx().nodes(data=True))
        [fallen] = [node for node, data in nodes.items() if data.get("name") == "fallen"]
        assert nodes[fallen]["depth"] == -1 and "dead end" in [each["kind"] for each in nodes.values()]
        for node in (fallen, 10_000):
            with pytest.raises(SleuthError):
                graph.playthrough(node)
        assert not part.complete and "limit" in part.stopped
        found = {kind for _, kind in part.to_networkx().nodes(data="kind")}
        assert "unexplored" in found and "dead end" not in found


def test_a_condition_that_starts_like_an_option_is_never_taken_for_one_that_succeeds(tower):
    assert run("find", tower, "-turn < -1 and vale.at == porch").exit_code == 2
    assert "1. go porch" in run("find", tower, "--", "-turn < -1 and vale.at == porch").stdout


def test_the_name_of_an_ending_finds_that_ending_and_no_earlier_one():
    found = answer("find", "marble", "fooled")[1]["playthrough"]
    assert (found["ending"], len(found["moves"])) == ("fooled", 6)
    assert answer("find", "marble", "found", "at", "once")[1]["playthrough"]["ending"] == "found at once"
