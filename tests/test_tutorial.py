"""The tutorial, followed from top to bottom, and what `sleuth new` gives a writer."""

import json
import re
import shlex

import jsonschema
import pytest
import yaml
from support import ROOT, WORLDS, playing, sleuth

from sleuth.world.editor_schema import editor_schema

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL)


def exchanges(block, prompt):
    """Each command, with the lines shown under it."""
    return [each.splitlines() for each in re.split(rf"^{re.escape(prompt)} ", block, flags=re.MULTILINE)[1:]]


def typed_in(story, block):
    """The file's text with each section's new entries at its end. A whole world takes its place."""
    if block.startswith("format:"):
        return block
    for section in re.split(r"^(?=\w)", block, flags=re.MULTILINE)[1:]:
        heading, _, entries = section.partition("\n")
        there = re.search(rf"^{re.escape(heading)}\n(?: .*\n)*", story, re.MULTILINE)
        story = story[: there.end()] + entries + story[there.end() :] if there else story + section
    return story


def test_the_tutorial_works_at_every_step_and_ends_in_the_bundled_story(tmp_path):
    story = tmp_path / "story.yaml"
    for language, block in BLOCKS:
        if language == "yaml":
            story.write_text(typed_in(story.read_text(), block))
        elif language == "console":
            for command, *shown in exchanges(block, "$"):
                run = sleuth(*shlex.split(command)[1:], cwd=tmp_path)
                assert (run.returncode, [each for each in shown if each not in run.stdout]) == (0, [])
        else:
            with playing(story) as play:
                for command, *shown in exchanges(block, ">"):
                    told = play(command)
                    assert "Not done" not in told and all(each in told for each in shown), told
    assert yaml.safe_load(story.read_text()) == yaml.safe_load((ROOT / "worlds/lowwater.yaml").read_text())
    assert (tmp_path / "story.html").read_text().count("<tw-passagedata") < 800


def test_a_new_world_is_short_and_never_replaces_a_file(tmp_path):
    assert sleuth("new", "my story", cwd=tmp_path).stdout.endswith("sleuth play 'my story.yaml'\n")
    story = tmp_path / "my story.yaml"
    assert len(story.read_text().splitlines()) < 40
    assert (tmp_path / "sleuth.schema.json").read_text() == sleuth("schema").stdout
    story.write_text("mine")
    run = sleuth("new", story)
    assert (run.returncode, story.read_text()) == (2, "mine") and "exists already" in run.stderr


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(editor_schema())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


@pytest.mark.parametrize(
    "file", [*sorted((ROOT / "worlds").rglob("*.yaml")), WORLDS / "manor.yaml"], ids=lambda file: file.stem
)
def test_the_schema_accepts_every_bundled_file(validator, file):
    # By way of JSON, since an editor takes every key for a text.
    assert list(validator.iter_errors(json.loads(json.dumps(yaml.safe_load(file.read_text()))))) == []


@pytest.mark.parametrize(
    "slip",
    ["actoins: {}", "actions: {go: {wen: true}}", "rules: {r: {fires: twice}}", "quips: {q: {text: {a: b}}}"],
)
def test_the_schema_catches_a_slip(validator, slip):
    assert not validator.is_valid(yaml.safe_load(slip))
