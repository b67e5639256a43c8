"""`sleuth expand -o`, and the commands that reuse what it saves."""

import json
import shutil
import zipfile
from io import BytesIO

import numpy as np
import pytest
from proving import DEFECTS, GLOVE, TOWER, answer, edited, replaying, run, written

from sleuth.api import Story
from sleuth.errors import LimitError, SleuthError
from sleuth.graph.expansion import Search
from sleuth.planning.downward import Downward

# Nothing reads the dust, so a graph need not keep it.
DUSTY = edited(
    TOWER,
    {
        "properties:": "properties:\n  place: {dust: {type: 0..3, known: secret}}",
        "do: actor.at = to}": "do: [actor.at = to, to.dust += 1]}",
    },
)
# Ada needs the planner to find her way.
ERRAND = edited(
    GLOVE,
    {
        "places: {hall: {}}": "places: {hall: {exits: {up: stairs}}, stairs: {exits: {up: roof}}, roof: {}}",
        "ada: {at: hall}": "ada: {at: hall, role: maid}",
        "endings:": """\
  go: {by: maid, with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
roles:
  maid: {wants: {air: {goal: actor.at == roof}}}
endings:""",
    },
)


def saved(world, folder, *options):
    result = run("expand", world, "-o", graph := folder / f"{world.stem}.graph", *options)
    assert result.exit_code == 0, result.output
    return graph


def without_sizes(code, report):
    """A saved graph may have more states."""
    return code, {
        key: each for key, each in report.items() if key not in ("seconds", "states", "transitions")
    }


def commands(source, folder):
    return [
        ["expand", source],
        ["verify", source],
        ["find", source, "true"],
        ["export", source, "-o", folder / "story.twee"],
        ["diff", source, source],
    ]


@pytest.mark.parametrize(
    "name",
    [
        "dead-end-by-bad-luck",
        "expected-never-with-two-actions",
        "lie-in-a-belief",
        "lie-in-a-quip",
        "no-counter-action",
        "retry",
        "unfair-mystery-by-bad-luck",
        "unused-prose",
    ],
)
def test_verify_gives_the_same_report(name, tmp_path):
    world = DEFECTS / f"{name}.yaml"
    assert without_sizes(*answer("verify", saved(world, tmp_path))) == without_sizes(*answer("verify", world))


def test_expand_gives_the_same_endings(tmp_path):
    world = written(tmp_path, DUSTY)
    plain, again = (
        answer("expand", *each)[1] for each in ([world], [world, "--graph", saved(world, tmp_path)])
    )
    assert again["complete"] and again["endings"] == {
        name: pytest.approx(each) for name, each in plain["endings"].items()
    }


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ("turn == 1", 0),
        ("not vale.alive", 3),
        ("vale.at == porch and turn == 1", 1),
        ("turn * 100000 > 250000", 2),
        ("world.rung and turn < 3", None),
        # The graph has dropped all of these.
        ("stairs.dust == 2", 3),
        ("roof.dust == 3 and porch.dust", None),
        ("happened(go, to=porch) and world.rung", 4),
        ("vale.believes[stairs.dust] == 2", 3),
    ],
)
def test_find_gives_the_same_answer(condition, moves, tmp_path):
    world = written(tmp_path, DUSTY)
    plain, (code, found) = (answer("find", each, condition) for each in (world, saved(world, tmp_path)))
    # Among playthroughs that are equally short, the two may pick differently.
    assert (code, found["result"]) == (plain[0], plain[1]["result"])
    assert (code, found["playthrough"] and len(found["playthrough"]["moves"])) == (int(moves is None), moves)


@pytest.mark.parametrize("options", [[], ["--prose"]])
def test_export_and_diff_give_the_same(options, tmp_path):
    old = written(tmp_path, TOWER, "old.yaml")
    new = written(tmp_path, edited(TOWER, {"tolls": "booms", "weight: 3": "weight: 1"}), "new.yaml")
    graphs = [saved(each, tmp_path, *options) for each in (old, new)]
    assert answer("diff", *graphs) == answer("diff", old, new)
    for source in (old, graphs[0]):
        assert run("export", source, "-o", tmp_path / f"{source.suffix[1:]}.twee").exit_code == 0
    assert (tmp_path / "graph.twee").read_bytes() == (tmp_path / "yaml.twee").read_bytes()


def test_reuse_needs_no_expansion(tmp_path, monkeypatch):
    graph = saved(written(tmp_path, GLOVE), tmp_path)
    monkeypatch.setattr(Search, "expand", lambda *_: pytest.fail("the story was expanded again"))
    for command in [*commands(graph, tmp_path), ["find", graph, "world.accused == boris"]]:
        assert run(*command).exit_code == 0


def test_reuse_needs_no_planner(tmp_path, monkeypatch):
    world, searches, solve = written(tmp_path, ERRAND), [], Downward.solve
    graph = saved(world, tmp_path)
    monkeypatch.setenv("SLEUTH_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr(Downward, "solve", lambda *task: searches.append(task) or solve(*task))
    # None of these shows a move, for a playthrough is played live, with whatever plans it needs.
    for command in commands(graph, tmp_path):
        assert run(*command, *["--no-fair-play"] * (command[0] in ("verify", "diff"))).exit_code == 0
    assert run("find", graph, "ada.at == roof and not happened(knock)").exit_code == 1
    assert not searches
    assert run("expand", world).exit_code == 0 and searches


@pytest.mark.parametrize("changed", ["world.yaml", "bell.yaml"])
def test_a_graph_is_refused_once_a_file_has_changed(changed, tmp_path):
    written(tmp_path, "actions:\n  ring: {text: You pull.}\n", "bell.yaml")
    world = written(tmp_path, TOWER + "include: bell.yaml\n")
    graph, before = saved(world, tmp_path, "--prose"), (tmp_path / changed).read_text("utf-8")
    written(tmp_path, before + "rules:\n  echo: {when: world.rung}\n", changed)
    for command in [*commands(graph, tmp_path), ["verify", world, "--graph", graph]]:
        result = run(*command)
        assert (result.exit_code, result.stdout) == (2, "") and "has changed" in result.stderr
    assert not (tmp_path / "story.twee").exists()
    # What counts is the content, and not the time of the last change.
    written(tmp_path, before, changed)
    assert run("verify", graph).exit_code == 0


def test_a_graph_moves_with_its_world_or_is_told_where_that_is(tmp_path):
    (first := tmp_path / "first").mkdir()
    saved(written(first, GLOVE), first)
    second = first.rename(tmp_path / "second")
    with replaying(answer("find", second / "world.graph", "world.accused == ada")[1]["playthrough"]) as play:
        assert play.value("world.accused") == "ada"
    world = shutil.move(second / "world.yaml", tmp_path / "renamed.yaml")
    result = run("verify", second / "world.graph")
    assert result.exit_code == 2 and "--graph" in result.stderr
    assert run("verify", world, "--graph", second / "world.graph").exit_code == 0


def test_a_mystery_can_be_named_after_the_graph_was_saved(tmp_path):
    world = written(tmp_path, edited(GLOVE, {"  mystery: culprit\n": "", "of $world.killer": "of wool"}))
    for options in ([], ["--prose"]):
        code, report = answer("verify", saved(world, tmp_path, *options), "--mystery", "culprit")
        assert without_sizes(code, report) == without_sizes(*answer("verify", world, "--mystery", "culprit"))
        assert code == 1


def test_a_lie_is_found_even_if_the_mystery_is_named_after_the_graph_was_saved(tmp_path):
    text = (DEFECTS / "lie-in-a-belief.yaml").read_text("utf-8")
    graph = saved(written(tmp_path, edited(text, {"  mystery: culprit\n": ""})), tmp_path, "--prose")
    findings = answer("verify", graph, "--mystery", "culprit")[1]["findings"]
    assert [each["kind"] for each in findings] == ["unanswerable lie"]


def test_an_incomplete_graph_is_not_saved_and_spares_the_last(tmp_path):
    world = written(tmp_path, TOWER)
    before = (graph := saved(world, tmp_path)).read_bytes()
    assert run("expand", world, "-o", graph, "--max-states", 2).exit_code == 3
    with Story(world, max_states=2) as story, pytest.raises(LimitError):
        story.save_graph(tmp_path / "other.graph")
    assert graph.read_bytes() == before and {*tmp_path.iterdir()} == {world, graph}


def test_a_graph_is_never_written_over_a_world(tmp_path):
    world = written(tmp_path, TOWER)
    assert run("expand", world, "-o", world).exit_code == 2 and world.read_text("utf-8") == TOWER


def repacked(data, dropped="", header=None):
    """The archive without one member, or with another header."""
    result = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for name in (each for each in old.namelist() if each != dropped):
            member = BytesIO(old.read(name))
            if header and name == "header.npy":
                changed = json.dumps(header(json.loads(np.load(member).tobytes())))
                np.save(member := BytesIO(), np.frombuffer(changed.encode(), np.uint8))
            new.writestr(name, member.getvalue())
    return result.getvalue()


@pytest.mark.parametrize(
    ("damage", "phrase"),
    [
        (lambda _: b"", "damaged"),
        (lambda _: TOWER.encode(), "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:300] + bytes(300) + data[600:], "damaged"),
        (lambda data: data.replace(b"-\0\0\0\x08\0", b"-\0\0\0\x49\0"), "damaged"),
        (lambda data: repacked(data, "tree.npy"), "damaged"),
        (lambda data: repacked(data, header=lambda it: it | {"format": it["format"] + 1}), "newer"),
    ],
    ids=["empty", "text", "cut short", "overwritten", "method garbled", "part missing", "later format"],
)
def test_a_damaged_graph_is_refused(damage, phrase, tmp_path):
    graph = saved(written(tmp_path, TOWER), tmp_path)
    graph.write_bytes(damage(graph.read_bytes()))
    result = run("verify", graph)
    assert result.exit_code == 2 and str(graph) in result.stderr and phrase in result.stderr


def test_saved_graphs_in_python(tmp_path):
    world, other = written(tmp_path, TOWER), written(tmp_path, GLOVE, "other.yaml")
    with Story(world) as story:
        made = story.save_graph(str(tmp_path / "tower.graph"))
    with Story(tmp_path / "tower.graph") as story:
        graph = story.expand()
        assert graph.complete and graph.figures == made.figures
        assert [*graph.to_networkx().edges(data=True)] == [*made.to_networkx().edges(data=True)]
    for name in ("tower.graph", "absent.graph"):
        with pytest.raises(SleuthError, match=name):
            Story(other, graph=tmp_path / name)
