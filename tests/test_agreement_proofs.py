"""`find`, expectations and the findings of `verify` against the brute force in reference_proofs.py."""

import re
from itertools import count

import pytest
import yaml
from random_worlds import Author, Scope, tidy, unshared
from reference_proofs import Plays

from sleuth.api import Story
from sleuth.story.probing import Probe

# Between them: dead ends, loops, points of no return, two actions a turn, no clock, and conditions that
# hold only in the middle of a turn or only at an ending.
SEEDS = [6, 34, 39, 84, 89, 107]
TAG = re.compile(r"tag\d+")


class Editor(Author):
    """A random world with questions to ask of it, and a tag in each text to show where it was told."""

    def __init__(self, seed):
        super().__init__(seed)
        self.source = unshared(self.world())
        if self.chance(0.25):
            self.source["schedule"] = {"actions": 2}
            self.source |= {"turns": self.turns} if self.turns else {}
        self.numbers, self.within = count(1), {}
        self.tag_texts()
        self.questions = [self.question() for _ in range(6)]
        self.expect = {f"possibly {n}": {"possibly": each} for n, each in enumerate(self.questions)}
        for n in range(3):
            self.expect[f"never {n}"] = {"never": self.pick(self.questions)}
            self.expect[f"eventually {n}"] = {"eventually": self.pick(self.questions)}
            self.expect[f"before {n}"] = {key: self.pick(self.questions) for key in ("first", "before")}

    def question(self):
        form = self.weighted(telltale=2, deed=2, between=3, early=2, late=1)
        one, other = self.some(self.objects["character"], 2, 2)
        if form == "deed":
            return f"happened({self.pick(list(self.actions))}{self.pick(['', f', actor={one}'])})"
        if form == "between":  # The next to move often undoes it.
            spot = self.pick(self.objects["place"])
            return f"{one}.at == {spot} and {other}.at {self.pick(['==', '!='])} {spot}"
        if form == "early" and self.turns:  # The clock undoes it before the player next chooses.
            return f"turn == 1 and {one}.at != {self.source['characters'][one]['at']}"
        if form == "late" and self.turns:  # Most worlds have ended by then.
            return tidy(f"turn == {self.turns} and {self.telltale()}")
        return tidy(self.telltale())

    def tag(self, within):
        self.within[tag := f"tag{next(self.numbers)}"] = within
        return tag

    def text(self, within):
        text = f"So {(whole := self.tag(within))}."
        if self.chance(0.3):
            condition, then, otherwise = tidy(self.condition(Scope({}), 0)), self.tag(whole), self.tag(whole)
            text += f" ${{if {condition}}}So {then}.${{else}}So {otherwise}.${{end}}"
        return text

    def tag_texts(self):
        for name, action in self.source["actions"].items():
            # An action that lists no outcomes has just one, and its text belongs to that.
            action["text"] = self.text(("action" if "outcomes" in action else "outcome", name))
            for number, outcome in enumerate(action.get("outcomes", [])):
                outcome["text"] = self.text(("outcome", f"{name} {number + 1}"))
        for section, key in [
            ("rule", "text"),
            ("ending", "text"),
            ("place", "description"),
            ("thing", "description"),
            ("character", "description"),
        ]:
            for name, entry in self.source.get(f"{section}s", {}).items():
                entry[key] = self.text((section, name))


def written(source, path):
    path.write_text(yaml.safe_dump(source, sort_keys=False))
    return path


def length(playthrough):
    return playthrough and len(playthrough.moves)


def subjects(report, kind):
    return {each.subject for each in report.findings if each.kind.value == kind}


def assert_expectations_agree(report, plays):
    for found, expectation in zip(report.expectations, plays.world.expectations, strict=True):
        mode, conditions = expectation.name.split()[0], expectation.conditions
        if mode == "eventually":
            assert (found.result == "fails") == plays.evades(*conditions), expectation.name
            if found.playthrough:
                beats = (beat for each in found.playthrough.moment.past() for beat in each.beats)
                assert not any(plays.performance.probe.holds(*conditions, each.after) for each in beats)
            continue
        moves = plays.out_of_order(*conditions) if mode == "before" else plays.find(*conditions)
        holds = (moves is not None) == (mode == "possibly")
        assert found.result == ("holds" if holds else "fails"), expectation.name
        if moves is not None:
            assert length(found.playthrough) == moves, expectation.name
            assert plays.performance.probe.holds(conditions[-1], found.playthrough.state), expectation.name


def assert_structure_agrees(report, plays):
    def shortest(kind):
        return {
            each.subject: length(each.playthroughs[0]) for each in report.findings if each.kind.value == kind
        }

    for kind, states in (("dead end", plays.dead_ends), ("inescapable loop", plays.trapped)):
        moves = plays.fewest_moves(lambda step, states=states: step.to in states)
        assert min(shortest(kind).values(), default=None) == moves, kind
    reached = {each.name for each in plays.endings if each}
    assert subjects(report, "unreached ending") == {each.name for each in plays.world.endings} - reached
    assert shortest("point of no return") == plays.points_of_no_return()
    if plays.wins:  # With none, the unreached ending says it all.
        assert bool(subjects(report, "unwinnable case")) == any(
            each.to not in plays.winnable for each in plays.openings
        )
    assert subjects(report, "violation") == plays.used()["violation"]


def assert_coverage_agrees(report, plays, editor):
    source, used = editor.source, plays.used()

    def outcome(name, number):
        return f"{name} {number + 1}" if "outcomes" in source["actions"][name] else name

    unused = {
        kind: set(source.get(f"{kind}s", ())) - used[kind]
        for kind in ("action", "rule", "constraint", "place")
    }
    outcomes = [
        (name, n)
        for name, each in source["actions"].items()
        for n in range(len(each.get("outcomes", [each])))
    ]
    unused["outcome"] = {
        outcome(name, n) for name, n in set(outcomes) - used["outcome"] if name in used["action"]
    }
    for kind, names in unused.items():
        assert subjects(report, f"unused {kind}") == names, kind

    # Wants of different roles share their names.
    lines = {each.spot.line for each in report.findings if each.kind.value == "unused want"}
    wants = {each.spot.line for wanted in plays.world.wants.values() for each in wanted}
    assert lines == wants - {each.spot.line for each in used["want"]}

    told = set(TAG.findall(plays.told()))
    idle = {(kind, name) for kind, names in unused.items() for name in names}
    idle |= {("outcome", outcome(name, n)) for name, n in outcomes if name in unused["action"]}
    idle |= {("ending", name) for name in subjects(report, "unreached ending")}
    idle |= editor.within.keys() - told
    untold = {tag for tag, within in editor.within.items() if tag not in told and within not in idle}
    assert {TAG.search(each)[0] for each in subjects(report, "unused prose")} == untold


def assert_report_agrees(report, plays, editor):
    assert_expectations_agree(report, plays)
    assert_structure_agrees(report, plays)
    assert_coverage_agrees(report, plays, editor)


def assert_find_agrees(story, plays, questions):
    for question, expectation in zip(questions, plays.world.expectations, strict=False):
        answer = story.find(question)
        assert (length(answer.playthrough), answer.stopped) == (plays.find(*expectation.conditions), None), (
            question
        )
        if found := answer.playthrough:
            probe = Probe(found.moment.world)
            assert "happened" in question or probe.spelled(probe.query(question).value, found.state) == "true"


@pytest.mark.parametrize("seed", SEEDS)
def test_verify_and_find_agree_in_random_worlds(seed, tmp_path):
    editor = Editor(seed)
    with Story(written(editor.source | {"expect": editor.expect}, tmp_path / "asked.yaml"), jobs=1) as story:
        plays = Plays(story.performance)
        assert_report_agrees(story.verify(), plays, editor)
        story.save_graph(tmp_path / "asked.graph")
    with Story(tmp_path / "asked.graph", jobs=1) as saved:
        assert_report_agrees(saved.verify(), plays, editor)
        assert_find_agrees(saved, plays, editor.questions)

    # With no expectations to keep them, what the questions read may have been merged away.
    with Story(written(editor.source, tmp_path / "plain.yaml"), jobs=1) as story:
        assert_find_agrees(story, plays, editor.questions)
        story.save_graph(tmp_path / "plain.graph")
    with Story(tmp_path / "plain.graph", jobs=1) as saved:
        assert_find_agrees(saved, plays, editor.questions)
