"""Corners of the language that the random worlds don't reach, against the reference."""

import dataclasses

import pytest
import yaml
from reference import Reference
from support import assert_figures, figures, playing

from sleuth.sim import turn

STAGE = """
format: 1
title: A Corner
player: ada
turns: 3
places: {hall: {}, yard: {}}
characters: {ada: {at: hall}, bob: {at: hall, role: thief}, cyd: {at: hall}}
things: {ring: {at: hall}, rope: {}}
actions: {wait: {}}
roles: {thief: {}}
endings: {over: {when: turn == 3}}
"""

CORNERS = {
    "a count whose inside ignores its variable": """
        properties: {world: {strict: {type: bool}}}
        actions: {wait: {}, hide: {do: ring.at = none}}
        endings:
          all:
            when: >
              turn == 2 and 3 == count(
              any(t.at == c.at if world.strict else t.at == hall for t in thing)
              for c in character)
          over: {when: turn == 3}
    """,
    "a dropped value whose range is far from 0": """
        properties: {world: {year: {type: 1920..1930}, late: {type: bool}}}
        actions: {wait: {}, sleep: {do: world.year += 1}}
        rules: {calendar: {when: (world.year - 1920) * 365 + turn > 400, do: world.late = true}}
    """,
    "a plan that waits on a long clock": """
        turns: 1440
        actions: {wait: {}, flee: {by: thief, when: turn >= 2, do: actor.at = yard}}
        roles: {thief: {wants: {leave: {goal: actor.at == yard}}}}
        endings: {fled: {when: bob.at == yard}}
    """,
    "a plan that pays a price": """
        properties: {character: {gold: {type: 0..1000, default: 10}},
          thing: {price: {type: 0..1000, default: 9}}}
        actions:
          wait: {}
          haggle: {by: owner, do: ring.price += 2}
          buy: {by: thief, when: actor.gold >= ring.price, do: [actor.gold -= ring.price, ring.at = actor]}
        characters: {ada: {at: hall, role: owner}, bob: {at: hall, role: thief}}
        roles: {owner: {}, thief: {wants: {shop: {goal: ring.at == actor}}}}
        endings: {sold: {when: ring.at == bob}, over: {when: turn == 3}}
    """,
    "dear actions beside the cheap one": """
        actions:
          wait: {}
          bribe: {by: thief, cost: 1000000, with: {sum: 1..600}, do: ring.at = actor}
          grab: {by: thief, do: "ring.at = actor\\nactor.at = yard"}
        roles: {thief: {wants: {loot: {goal: ring.at == actor}}}}
        endings: {grabbed: {when: bob.at == yard}, over: {when: turn == 3}}
    """,
}


def corner(changes):
    return yaml.safe_load(STAGE) | yaml.safe_load(changes)


@pytest.mark.parametrize("name", CORNERS)
def test_figures_agree(name):
    source = corner(CORNERS[name])
    expected = Reference(source).figures()
    assert_figures(dataclasses.asdict(figures(source)), expected)
    assert next(iter(expected["endings"].values()))["playthroughs"] > 0


def test_a_late_outcome_of_many_can_be_drawn():
    outcomes = [{"weight": 1}] * 200 + [{"weight": 1_000_000, "text": "At last."}]
    with playing(corner("{}") | {"actions": {"roll": {"outcomes": outcomes}}}) as play:
        assert play("1").startswith("At last.")


def test_a_long_chain_of_elifs_may_be_indented_as_a_whole():
    chain = "".join(f"  {'elif' if n else 'if'} n == {n}:\n    world.echo = {n}\n" for n in range(90))
    source = corner("""
        properties: {world: {echo: {type: 0..99}}}
        roles: {thief: {wants: {shout: {goal: world.echo == 89}}}}
        endings: {heard: {when: world.echo == 89}}
    """)
    found = figures(source | {"actions": {"say": {"with": {"n": "0..89"}, "do": chain}}})
    assert found.endings["heard"].playthroughs == 90


def test_much_chance_is_taken_in_smaller_runs_or_refused(monkeypatch):
    source = corner("""
        actions: {say: {with: {n: 1..20}, outcomes: [{}, {}, {}]}}
        roles: {thief: {wants: {chat: {act: say}}}}
    """)
    monkeypatch.setattr(turn, "MOST_CELLS", 2000)
    assert figures(source).endings["over"].playthroughs == (20 * 3 * 3) ** 2
    monkeypatch.setattr(turn, "MOST_CELLS", 500)
    assert not figures(source).complete
