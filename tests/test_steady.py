"""Characters who hold to what they want, and rules, odds and turns that the author can pace."""

import pytest
from support import figures, house, playing, wanderings

GUEST = {"role": "guest"}


def with_wants(wants, more=""):
    return house(f"include: basics\n{more}\nroles: {{guest: {{wants: {{{wants}}}}}}}", ada=GUEST)


TWO_PLACES = "read: {AIM: actor.at == library}, eat: {goal: actor.at == kitchen}"


@pytest.mark.parametrize(
    ("aim", "route"), [("goal", ["library", "hall", "library", "hall"]), ("keep", ["library"] * 4)]
)
def test_a_character_who_keeps_a_goal_does_not_shuttle_between_two_wants(aim, route):
    with playing(with_wants(TWO_PLACES.replace("AIM", aim))) as play:
        assert wanderings(play, "ada", 4) == route
        assert ("No step may undo what is kept: “read”" in play("@why ada")) == (aim == "keep")


def test_a_plan_goes_round_what_is_kept_and_an_act_spares_it():
    wants = "shun: {keep: actor.at != hall}, eat: {goal: actor.at == kitchen}, roam: {act: go}"
    world = with_wants(wants)
    world["places"]["study"]["exits"]["down"] = "kitchen"
    world["characters"]["ada"]["at"] = "library"
    with playing(world) as play:
        assert wanderings(play, "ada", 3) == ["study", "kitchen", "kitchen"]


@pytest.mark.parametrize(
    ("lasting", "route"),
    [
        ("cost: 1", ["library", "library", "library"]),
        ("until: false", ["library", "study", "study"]),
        ("until: actor.at == library", ["library", "library", "library"]),
        ("lasts: 1", ["library", "library", "library"]),
        ("lasts: 2", ["library", "study", "study"]),
    ],
)
def test_a_desire_outlasts_its_cause_until_it_is_met_or_given_up(lasting, route):
    lasting = "" if "cost" in lasting else f", {lasting}"
    with playing(with_wants(f"flee: {{when: actor.at == hall, goal: actor.at == study{lasting}}}")) as play:
        assert wanderings(play, "ada", 3) == route


def test_a_desire_holds_to_its_first_object_and_once_given_up_waits_for_a_new_cause():
    wants = "watch: {with: {who: character}, when: who != actor and who.at == actor.at, act: stare, lasts: 2}"
    with playing(
        with_wants(wants, "actions: {stare: {with: {who: character}, text: $actor stares at $who.}}")
    ) as play:
        play("@goto kitchen")
        play("wait", "@goto hall")
        assert ["stares at Boris" in play("wait"), "stares" in play("wait"), "stares" in play("wait")] == [
            True,
            False,
            False,
        ]
        assert "arises when" in play("@why ada")
        assert "stares at you" in play("@set ada.at = study", "wait", "@set ada.at = hall", "wait")


@pytest.mark.parametrize(("removed", "ends_in"), [("[]", "hall"), ("incapacitated", "study")])
def test_nobody_walks_off_after_an_arrest_even_by_an_authors_own_action(removed, ends_in):
    more = f"remove: {removed}\nactions: {{nab: {{do: ada.arrested = true}}, bolt: {{do: actor.at = study}}}}"
    with playing(with_wants("escape: {goal: actor.at == study}", more)) as play:
        play("nab")
        assert wanderings(play, "ada", 2) == [ends_in] * 2


def test_an_incapacitated_player_can_only_wait():
    with playing(house("include: basics", vale={"unconscious": True})) as play:
        assert play("menu").split() == ["1.", "wait"]


@pytest.mark.parametrize("clock", ["", "turns: 9"])
@pytest.mark.parametrize(("fires", "counts"), [("once", [1, 1]), ("each turn", [1, 2]), ("always", None)])
def test_a_rule_fires_once_or_once_a_turn(fires, counts, clock):
    more = f"""{clock}
properties: {{character: {{bells: {{type: 0..20}}}}}}
rules: {{toll: {{fires: {fires}, with: {{who: character}}, do: who.bells += 1}}}}"""
    with playing(with_wants("idle: {act: wait}", more)) as play:
        found = [play("wait") and int(play.value("boris.bells")) for _ in range(2)]
        assert found == (counts or ([4, 7] if clock else [3, 5]))


@pytest.mark.parametrize(("luck", "chance"), [(0, 0), (1, 1 / 3), (2, 2 / 3), (3, 1)])
def test_odds_can_depend_on_the_state(luck, chance):
    more = """
    properties: {character: {luck: {type: 0..3}, result: {type: 0..2}}}
    actions:
      bet:
        outcomes: [{weight: actor.luck, do: actor.result = 1}, {weight: 3 - actor.luck, do: actor.result = 2}]
    endings: {won: {when: vale.result == 1}, lost: {when: vale.result == 2}}
    """
    world = house(more, vale={"luck": luck})
    endings = figures(world).endings
    assert endings["won"].probability == pytest.approx(chance)
    assert endings["won"].playthroughs + endings["lost"].playthroughs == (2 if 0 < chance < 1 else 1)
    wins = 0
    for seed in range(30):
        with playing(world, seed) as play:
            wins += "won" in play("bet")
    assert abs(wins / 30 - chance) <= (0.2 if 0 < chance < 1 else 0)


SPEAKING = """
include: basics
roles: {guest: {wants: {speak: {act: speak}}}}
actions: {speak: {text: $actor speaks.}}
"""


def speakers(told):
    return [line.split()[0] for line in told.splitlines() if line.endswith("speaks.")]


def test_each_character_has_so_many_actions_to_a_turn():
    with playing(
        house(SPEAKING + "turns: 5\nsettings: {actions_per_turn: 2}", ada=GUEST, boris=GUEST)
    ) as play:
        assert (speakers(play("wait")), play.value("turn")) == ([], "1")
        assert (speakers(play("wait")), play.value("turn")) == (["Ada", "Ada", "Boris", "Boris"], "2")


def test_initiative_orders_the_others():
    with playing(house(SPEAKING, ada=GUEST, boris=GUEST | {"initiative": 2})) as play:
        assert speakers(play("wait")) == ["Boris", "Ada"]


def test_a_shuffled_order_is_drawn_with_the_case_and_then_stays():
    world, orders = house(SPEAKING + "settings: {shuffled_initiative: true}", ada=GUEST, boris=GUEST), set()
    assert figures(world).cases == 2
    for seed in range(6):
        with playing(world, seed) as play:
            orders.add((*speakers(play("wait")), *speakers(play("wait"))))
    assert orders == {("Ada", "Boris") * 2, ("Boris", "Ada") * 2}


def test_with_free_movement_any_place_is_one_step_away():
    with playing(with_wants("read: {goal: actor.at == study}", "settings: {free_movement: true}")) as play:
        play("go study")
        assert (play.value("vale.at"), play.value("ada.at")) == ("study", "study")


def test_common_knowledge_is_true_after_the_cast_and_yields_to_a_given_belief():
    more = """
    include: basics
    things: {key: {at: study}, map: {at: kitchen}}
    knowledge: [thing.at, boris.role = spy]
    roles: {spy: {}}
    cast: {do: key.at = library}
    """
    with playing(house(more, ada={"believes": "key.at = kitchen"})) as play:
        assert [play.value(f"{each}.believes[key.at]") for each in ("vale", "ada")] == ["library", "kitchen"]
        assert [play.value(f"{each}.believes[boris.role]") for each in ("vale", "boris")] == ["spy", "none"]
        assert "key is in the library" in play.opening and "map" not in play.opening
