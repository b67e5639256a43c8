"""The reference interpreter gives the known figures of the worlds that it can expand quickly."""

import json
from pathlib import Path

import pytest
import yaml
from reference import Reference, TooLarge

WORLDS = Path(__file__).parent / "worlds"
EXPECTED = json.loads((WORLDS / "expected.json").read_text(encoding="utf-8"))
QUICK = ["marble.yaml", "ferry.yaml", "corners/corners-7.yaml", "corners/corners-8.yaml"]


def load(name):
    return Reference(yaml.safe_load((WORLDS / name).read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", QUICK)
def test_figures_are_the_expected_ones(name):
    expected = EXPECTED[name]
    endings = {
        ending: figures | {"probability": pytest.approx(figures["probability"], abs=1e-9)}
        for ending, figures in expected["endings"].items()
    }
    assert load(name).figures() == expected | {"endings": endings}


def test_a_graph_past_the_limit_is_refused():
    with pytest.raises(TooLarge):
        load("ferry.yaml").figures(max_states=5)
