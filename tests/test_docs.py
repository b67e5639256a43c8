"""The docs' examples work, and their links lead somewhere."""

import json
import re

import pytest
from support import ROOT, figures, sleuth

from sleuth.api import Story

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_example_world_can_be_won_and_lost():
    found = figures(example("language.md", "yaml"))
    assert (found.cases, found.dead_ends) == (2, 0)
    assert {name: each.shortest for name, each in found.endings.items()} == {"caught": 4, "supper": 5}


def test_the_example_json_has_the_fields_that_expand_prints():
    shown, real = (
        json.loads(example("commands.md", "json")),
        json.loads(sleuth("expand", "marble", "--json").stdout),
    )
    assert shown.keys() == real.keys()
    assert shown["endings"]["fooled"] == real["endings"]["fooled"]


def test_the_example_of_the_python_api_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example("api.md", "python"), {})
    assert "true" in sleuth("play", "rattled.save", typed="@eval tace.rattled\n").stdout.split("> @eval")[1]


def test_the_example_plays_the_exported_json(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with Story("marble") as story:
        story.export("marble.json")
    exec(example("exports.md", "python"), {})
    assert re.fullmatch(r"Sally is off .*\nYou (win|lose): [a-z ]+\n", capsys.readouterr().out, re.DOTALL)


def test_the_example_expectations_are_true_of_the_lodge_or_refuted(tmp_path):
    (file := tmp_path / "lodge.yaml").write_text(
        (ROOT / "worlds/lodge.yaml").read_text() + example("proofs.md", "yaml")
    )
    with Story(file) as story:
        results = [each.result for each in story.verify(fair_play=False).expectations]
    assert results == ["holds", "holds", "holds", "fails"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
