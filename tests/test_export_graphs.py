"""Pictures and data, read by Graphviz, networkx and a JSON parser, and checked against the story."""

import json
import re
import subprocess
from collections import Counter, defaultdict
from functools import cache
from xml.etree import ElementTree

import networkx as nx
import pytest
from exporting import LONG_LINE, awkward, exported, last_moments, run, scrambled
from support import WORLDS, figures, house, playing, program, world_from

from sleuth.api import Story
from sleuth.export import drawing
from sleuth.export.pictures.dot import quoted
from sleuth.graph import summary
from sleuth.graph.excerpts import WHOLE
from sleuth.story.reenacting import every_result

EXPECTED = json.loads((WORLDS / "expected.json").read_text())
SVG = "{http://www.w3.org/2000/svg}"


def read(file):
    """As Graphviz reads it, without laying it out."""
    ran = subprocess.run([program("dot"), "-Tdot_json", "-Kpatchwork", file], capture_output=True, check=True)
    data, network = json.loads(ran.stdout, strict=False), nx.MultiDiGraph()
    nodes = {each["_gvid"]: each for each in data["objects"] if "nodes" not in each}
    network.add_nodes_from((each["name"], each) for each in nodes.values())
    network.add_edges_from(
        (nodes[each["tail"]]["name"], nodes[each["head"]]["name"], each) for each in data.get("edges", [])
    )
    for attributes in (*network.nodes.values(), *network.edges.values()):
        attributes["words"] = " ".join(re.sub(r"\\[nl]", " ", attributes.get("label", "")).split())
    return network


def words_of(svg):
    """The labels, and then the tooltips."""
    tree = ElementTree.parse(svg)
    assert not list(tree.iter(f"{SVG}script"))
    titles = (each.get("{http://www.w3.org/1999/xlink}title", "") for each in tree.iter(f"{SVG}a"))
    return " ".join(" ".join(each.text or "" for each in tree.iter(f"{SVG}text")).split()), [
        " ".join(each.split()) for each in titles
    ]


@pytest.fixture
def save(tmp_path):
    """Boris has framed Ada and killed her, and his stab at the inspector has just been vetoed."""
    with playing("lodge", seed=8) as play:
        play("e", "d", "z", "u", f"save {tmp_path / 'game.save'}")
    return tmp_path / "game.save"


def summed_up(world, conditions=(), ending=None):
    with Story(world) as story:
        read_as = [story.performance.probe.query(each).value.facets.popitem()[1].value for each in conditions]
        return summary.summarise(story.world, story.search, WHOLE, read_as, ending)


@pytest.mark.parametrize("name", ["dragon.yaml", "train.yaml", "corners/corners-3.yaml"])
def test_the_json_has_the_figures_of_the_story(name, tmp_path):
    data = json.loads(exported(WORLDS / name, tmp_path / "a.json").read_text("utf-8"))

    @cache
    def ahead(number):
        node, counts, chances = data["nodes"][number], Counter(), Counter()
        if node["kind"] == "ending":
            return Counter([node["name"]]), Counter([node["name"]])
        for result in (each for choice in node["choices"] for each in choice["results"]):
            counts += ahead(result["node"])[0]
            chances.update(
                {
                    end: each * result["odds"] / len(node["choices"])
                    for end, each in ahead(result["node"])[1].items()
                }
            )
        return counts, chances

    assert (data["format"], data["complete"], data["prose"]) == (1, True, True)
    for ending, right in EXPECTED[name]["endings"].items():
        assert sum(ahead(each["node"])[0][ending] for each in data["cases"]) == right["playthroughs"]
        chance = sum(ahead(each["node"])[1][ending] * each["odds"] for each in data["cases"])
        assert chance == pytest.approx(right["probability"], abs=1e-9)


def test_a_game_engine_can_play_the_json_and_show_awkward_texts_as_typed(tmp_path):
    data, pages = json.loads(exported(world := awkward(tmp_path), tmp_path / "a.json").read_text("utf-8")), []
    for path in range(6):
        pages.append({"text": data["title"], "links": ["Begin"]})
        result = data["cases"][path % 2]
        while result:
            node = data["nodes"][result["node"]]
            lines = [*data["texts"][result["text"]], *node.get("closing", [])]
            links = [data["commands"][each["command"]]["label"] for each in node["choices"]] or ["Play again"]
            pages.append(
                {
                    "text": "\n".join(each["text"] for each in lines),
                    "links": links,
                    "picked": path % len(links),
                }
            )
            result = node["choices"] and node["choices"][path % len(links)]["results"][-1]
    with Story(world) as story:
        assert len(last_moments(pages, story.performance)) == 6


def test_the_graphml_is_what_the_api_gives_networkx_and_more(tmp_path):
    theirs = nx.read_graphml(
        exported("dragon", tmp_path / "a.graphml", "--no-prose"), int, force_multigraph=True
    )
    with Story("dragon") as story:
        ours = story.expand().to_networkx()
    assert theirs.graph.items() >= ours.graph.items()
    assert all(theirs.nodes[node].items() >= attributes.items() for node, attributes in ours.nodes.items())
    edges = [
        sorted((a, b, each.get("command", ""), each["odds"]) for a, b, each in one.edges(data=True))
        for one in (ours, theirs)
    ]
    assert (edges[0], len(theirs)) == (edges[1], len(ours))


def test_the_graphml_has_awkward_texts_as_typed(tmp_path):
    network = nx.read_graphml(
        exported(world := awkward(tmp_path), tmp_path / "a.graphml"), force_multigraph=True
    )
    with playing(world) as play:
        opening, title = "\n".join(each.text for each in play.now.lines), play.now.world.title
    assert {text for _, _, text in network.out_edges("-1", data="text")} == {opening}
    assert network.graph["title"] == title
    assert {each for _, _, each in network.edges(data="vetoes")} == {None, '</b> "hush" \\N &'}


def test_the_dot_has_an_edge_for_each_transition_and_marks_chance_vetoes_and_endings(tmp_path):
    said = run("export", "lodge", "--case", 3, "--depth", 4, "-o", file := tmp_path / "a.dot").stdout
    network, transitions = read(file), int(re.search(r"(\d+) transitions", said)[1])
    edges = [each for source, _, each in network.edges(data=True) if source != "start"]
    assert (len(edges), all(each["tooltip"] for each in edges)) == (transitions, True)
    assert all((each.get("style") == "dashed") == ("%" in each["words"]) for each in edges)
    vetoed = [each for each in edges if "⊘ the inspector lives until late" in each["words"]]
    assert vetoed == [each for each in edges if "A floorboard creaks" in each["tooltip"]] != []
    fills = {each["words"]: each["fillcolor"] for each in network.nodes.values() if each.get("peripheries")}
    assert fills["wrong arrest (lose)"] != fills["solved (never reached)"] == fills["dawn (never reached)"]
    assert all(
        ("⋯" in each["words"]) == each["words"].startswith("turn 5") for each in network.nodes.values()
    )
    assert "Legend" in file.read_text()


def test_a_large_graph_goes_without_prose_and_is_then_that_of_expand(tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "MOST_FOR_PROSE", 100)
    found, said = figures("dragon"), run("export", "dragon", "-o", file := tmp_path / "a.dot").stdout
    assert f"{found.states:,} states, {found.transitions:,} transitions, without prose" in said
    assert read(file).number_of_edges() == found.transitions + found.cases
    assert "without prose" not in run("export", "dragon", "-o", file, "--prose").stdout


def test_the_steps_between_two_states_are_those_of_live_play(tmp_path):
    with playing("lodge", seed=8) as play:
        play("e", "d", f"save {tmp_path / 'a.save'}")
        performance, kinds = play.session.game.performance, Counter()
        network = read(exported(tmp_path / "a.save", tmp_path / "a.dot", "--depth", 3, "--grain", "step"))
        check_steps(network, performance, play.now, kinds)
    assert kinds.keys() >= {"⊘", "instead:", "misses"}


def check_steps(network, performance, start, kinds):

    def turns_from(node, steps=()):
        for _, following in network.out_edges(node):
            if "." in following:
                yield from turns_from(following, (*steps, network.nodes[following]["words"]))
            else:
                yield steps, following

    def check(node, moment, depth):
        played = [each for choice in moment.menu for each in every_result(performance, moment, choice)]
        for (drawn, following), after in zip(turns_from(node), played, strict=True):
            beats = [
                each for each in after.beats if each.actor and (each.choice >= 0 or after.alive(each.actor))
            ]
            for words, beat in zip(drawn, beats, strict=True):
                name = after.wording.names[beat.actor]
                assert words.startswith(
                    f"{name}: {after.wording.command(beat.choice, beat.actor)}"
                    if beat.choice >= 0
                    else f"{name} is idle"
                )
                assert ("⊘" in words) == any(each.constraint for each in beat.happenings)
                kinds.update(each for each in ("is idle", "⊘", "instead:", "misses") if each in words)
            if depth and after.menu:
                check(following, after, depth - 1)

    check(next(network.successors("start")), start, 2)


def test_idle_steps_are_drawn_unless_hidden(tmp_path):
    steps = ["--grain", "step"]
    shown, hidden = (
        read(exported("dragon", tmp_path / "a.dot", "--depth", 3, *each)) for each in (steps, ["--hide-idle"])
    )
    idle = sum(each["words"].endswith(" is idle") for each in shown.nodes.values())
    assert len(shown) - len(hidden) == idle > 0


@pytest.mark.parametrize(
    "world", ["lodge", "lowwater", WORLDS / "ferry.yaml"], ids=["lodge", "lowwater", "ferry"]
)
def test_a_summary_loses_no_chance_and_ends_as_the_story_does(world):
    found, inflow, outflow, endings = (
        summed_up(world),
        defaultdict(float),
        defaultdict(float),
        defaultdict(float),
    )
    for (origin, group), chance in found.flows.items():
        outflow[origin] += chance
        inflow[group] += chance
        endings[group.which] += chance * (group.kind == "ending")
    assert outflow.pop(summary.START) == pytest.approx(1)
    assert outflow == pytest.approx({group: each for group, each in inflow.items() if group.kind == "state"})
    assert [endings[each] for each in range(len(found.totals))] == pytest.approx(found.totals)
    if world == "lodge":
        assert found.totals == pytest.approx(
            [each["probability"] for each in EXPECTED["lodge.yaml"]["endings"].values()]
        )


def test_a_summarys_groups_have_the_chances_that_live_play_gives():
    """By key events, by a condition, and for one ending."""
    games = defaultdict(float)
    with Story("marble") as story:
        performance = story.performance

        def play_on(moment, chance):
            games[moment] += chance * (not moment.menu)
            for choice in moment.menu:
                play_on(next(every_result(performance, moment, choice)), chance / len(moment.menu))

        play_on(performance.opening({}), 1)
        hidden = performance.probe.query("marble.at == chest").value.facets.popitem()[1].value

    def did(moment, point):
        deeds = (each for past in moment.past() for each in past.happenings if each.actor)
        action = moment.world.actions[point.source]
        return any(each.choice in action.choices and point.choice in (-1, each.choice) for each in deeds)

    for conditions, ending in (([], None), (["marble.at == chest"], None), (["marble.at == chest"], 1)):
        found, right, sizes = summed_up("marble", conditions, ending), Counter(), Counter()
        wanted = {
            last: chance
            for last, chance in games.items()
            if chance and ending in (None, last.world.endings.index(last.ending))
        }
        for last, chance in wanted.items():
            for moment in last.previous.past():
                marks = (
                    [performance.probe.holds(hidden, moment.state)]
                    if conditions
                    else [did(moment, each) for each in found.points]
                )
                right[moment.turn, sum(each << bit for bit, each in enumerate(marks))] += chance / sum(
                    wanted.values()
                )
        for (_, group), chance in found.flows.items():
            sizes[found.moves[group.column], group.which] += chance * (group.kind == "state")
        assert +sizes == pytest.approx(right)
        assert len(right) > len(found.moves)


def test_a_summary_stays_small_however_long_and_varied_the_story(tmp_path):
    world = house("turns: 120\nproperties: {world: {sum: {type: 0..63}}}")
    world["actions"] = {
        f"add{n}": {"do": f"world.sum = world.sum + {n} if world.sum < 50 else 0"} for n in (1, 7, 12)
    }
    world["endings"] = {f"end {n}": {"when": f"turn == 30 and world.sum == {n}"} for n in range(19)}
    world["endings"]["late"] = {"when": "turn == 120"}
    (file := tmp_path / "world.yaml").write_text(json.dumps(world))
    conditions = [each for n in range(16) for each in ("--by", f"world.sum > {4 * n}")]
    network = read(exported(file, tmp_path / "a.dot", *conditions))
    words = " ".join(each["words"] for each in network.nodes.values())
    assert (len(network) < 150, "all the rest" in words, "and 15 more" in words) == (True, True, True)


def test_a_summary_can_go_by_deeds_that_the_world_keeps_no_record_of(save, tmp_path):
    options = ["--by", "happened(search)", "--by", "happened(question)", "--by", "not clara.alive"]
    words = {each["words"] for each in read(exported(save, tmp_path / "a.dot", *options)).nodes.values()}
    assert "after turn 4" in words
    assert any(each.endswith("▸ happened(search) ▸ happened(question)") for each in words)


def test_the_paths_to_an_ending_are_all_there_if_they_fit(tmp_path):
    network = read(exported("marble", tmp_path / "a.dot", "--to", "fooled"))
    assert [node for node, ways in network.out_degree if not ways] == ["1"]
    assert (
        len(list(nx.all_simple_edge_paths(network, "start", "1")))
        == figures("marble").endings["fooled"].playthroughs
    )


def test_of_many_paths_each_case_has_its_shortest_and_the_picture_says_so(tmp_path):
    network = read(file := exported("lodge", tmp_path / "a.dot", "--to", "solved", "--no-prose"))
    assert (nx.ancestors(network, "0"), nx.descendants(network, "start")) == (
        {*network} - {"0"},
        {*network} - {"start"},
    )
    assert (
        network.out_degree("start"),
        nx.shortest_path_length(network, "start", "0"),
        len(network) < 70,
    ) == (6, 6, True)
    assert "Some of the shortest paths" in file.read_text()


def test_around_a_save_is_the_move_played_the_moves_passed_up_and_those_ahead(save, tmp_path):
    network = read(exported(save, tmp_path / "a.dot", "--view", "around", "--depth", 1))
    ((before, here, played),) = [each for each in network.edges(data=True) if each[2].get("penwidth")]
    assert network.nodes[here]["words"].startswith("the save turn 5")
    assert re.fullmatch(r"go kitchen \(75%\) .* ⊘ the inspector lives until late", played["words"])
    menus = [
        {each.split(" (")[0] for _, _, each in network.out_edges(node, data="words")}
        for node in (before, here)
    ]
    assert menus == [{"go kitchen", "wait", "search"}, {"go hall", "go study", "go cellar", "wait", "search"}]
    assert network.number_of_edges() == 1 + network.out_degree(before) + network.out_degree(here)


def test_the_map_goes_by_the_compass_and_shows_who_is_where(save, tmp_path):
    text = exported(save, tmp_path / "a.dot", "--view", "map").read_text()
    spots = {
        name: (float(x), float(y)) for x, y, name in re.findall(r'pos="(.*?),(.*?)!", label="The (\w+)', text)
    }
    assert spots["hall"][0] == spots["library"][0] < spots["kitchen"][0] == spots["study"][0]
    assert spots["cellar"][1] < spots["hall"][1] == spots["kitchen"][1] < spots["study"][1]
    assert r"The kitchen\n★ Inspector Vale\n✝ Ada Finch" in text


def test_a_belief_is_followed_from_the_lie_that_began_it(save, tmp_path):
    network = read(exported(save, tmp_path / "a.dot", "--fact", "ada.role"))
    ((liar, dupe, _),) = [each for each in network.edges(data="style") if each[2] == "dashed"]
    assert network.nodes[dupe]["words"] == "✗ killer turn 1 told by Boris Kane"
    assert network.nodes[f"mind {liar.split('.')[0]}"]["words"] == "Boris Kane"
    assert any(each["words"] == "dead turn 3" for each in network.nodes.values())


def test_an_svg_is_the_whole_graph_or_else_the_summary(tmp_path):
    program("dot")
    assert run("export", "marble", "-o", file := tmp_path / "a.svg").stdout.endswith(
        "19 states, 34 transitions.\n"
    )
    assert file.read_text().count('class="edge"') == 35
    assert "a summary of" in run("export", "train", "-o", file).stdout
    assert 10 < file.read_text().count('class="node"') < 150


@pytest.mark.parametrize(
    "options",
    ["", "--grain step", "--view summary", "--view map", "--fact zoë.lucky --to ENDING", "--to ENDING"],
)
def test_a_picture_shows_awkward_texts_as_typed(options, tmp_path):
    program("dot")
    world = world_from(file := awkward(tmp_path))
    ending, names = world.endings[0].name, world.scenery.names
    given = [ending if each == "ENDING" else each for each in options.split()]
    labels, tooltips = words_of(exported(file, tmp_path / "a.svg", *given))
    assert world.title in labels
    shown = [names[world.vocabulary.codes["侦探"]]] if "map" in options or "fact" in options else [ending]
    if options in ("", "--grain step"):
        shown += ["go ]]->|<- room-", world.constraints[0].name, '<<heads>> \\"', "(tails: 1) &lt;"]
        with playing(file) as play:
            assert " ".join(" ".join(each.text for each in play.now.lines).split()) in tooltips
        assert LONG_LINE in "".join(tooltips)
    assert [each for each in shown if each not in labels] == []


def test_random_punctuation_is_drawn_as_typed(tmp_path):
    program("dot")
    labels, tooltips = words_of(exported(file := scrambled(tmp_path), tmp_path / "a.svg"))
    with playing(file) as play:
        assert [each.command for each in play.session.parser.options if each.command not in labels] == []
        assert " ".join(" ".join(each.text for each in play.now.lines).split()) in tooltips


def test_a_name_too_long_to_draw_is_whole_in_a_tooltip(tmp_path):
    program("dot")
    world = house("actions: {wait: }", hall={"name": LONG_LINE.upper()})
    world["actions"]["wait"] = {"command": LONG_LINE}
    (file := tmp_path / "world.yaml").write_text(json.dumps(world))
    labels, tooltips = words_of(exported(file, tmp_path / "a.svg", "--no-prose"))
    assert (len(labels) < 1000, {LONG_LINE, LONG_LINE.upper()} <= {*tooltips}) == (True, True)


def test_graphviz_takes_a_string_of_any_length():
    source = f"digraph {{ a [tooltip={quoted('&' * 20_000)}] }}"
    subprocess.run([program("dot"), "-Tcanon"], input=source.encode(), capture_output=True, check=True)
