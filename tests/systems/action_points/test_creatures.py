"""Natural weapons, routines, size, speed, surprise and morale. See `scenes` for the usual figures."""

import pytest

from bladework.engine.played import PlayedTable
from tests.systems.action_points.scenes import blow, duel, edit, fighter, menu, odds, opened, step

BEAR = {"weapons": ["claws", "bite"], "routine": ["claws", "claws", "bite"]}
CLOSE = {"weapons": ["dagger"], "health": 500, "armor": "plate"}
"""A foe who starts within a beast's reach, and whom no blow of it knocks out."""


def declared(aldric, seed=0):
    """What Aldric declares in the first round."""
    table = PlayedTable(duel(aldric, CLOSE), seed)
    table.step()
    table.run(until=lambda: not table.scene.waiting)
    return [entry.text for entry in table.log if entry.text.startswith("Aldric declares")]


@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_a_routines_attacks_share_the_pool(tactics):
    assert declared(
        {**BEAR, "tactics": tactics, "maneuvers": ["attack", "active", "assurance", "grapple"]}
    ) == [
        f"Aldric declares attack with the {weapon} against Brenna (2 actions)." for weapon in BEAR["routine"]
    ]


def test_a_routine_may_be_longer_than_the_pool():
    assert len(declared({**BEAR, "routine": ["claws"] * 8})) == 8


def test_a_short_routine_leaves_actions_over_but_no_more_attacks():
    scene = step(opened(duel({**BEAR, "routine": ["bite"]}, CLOSE)), [1], maneuver=["attack", "pass"])
    assert scene["Aldric"].status.actions == 3
    assert "no attack left" in menu(scene)["attack"]


def test_an_extension_can_cost_a_routine_its_last_attack():
    scene = opened(duel(BEAR, CLOSE))
    step(scene, [1, 1], maneuver=["knock-down", "attack", "pass", "attack"])
    assert "must be finished in this round" in menu(scene)["attack"]


def test_a_natural_weapon_needs_no_drawing():
    scene = opened(duel({"weapons": ["sword", {"name": "bite", "wp": 7, "cost": 1}]}, CLOSE))
    scene.table.ground.approach(scene["Aldric"], scene["Brenna"], 1, 0)
    assert menu(scene)["draw"] == "no other weapon"
    step(scene, [5, 4], maneuver=["attack"], weapon=["bite"])
    assert (scene.health("Brenna"), scene["Aldric"].status.actions) == (500 - (4 + 7 - 6), 5)
    assert scene["Aldric"].weapon.name == "sword"


def test_the_disarmed_fall_back_on_a_natural_weapon():
    scene = edit(opened(duel({"weapons": ["sword", "horns"]})), "Aldric", "disarmed")
    assert scene["Aldric"].weapon.name == "horns"


def test_a_push_off_goes_by_the_reach_of_the_routines_weapon():
    scene = opened(duel({"weapons": ["bite", "tail"], "routine": ["tail"]}, CLOSE))
    step(scene, [9, 1, 9, 1], maneuver=["push-off", "attack"])
    assert scene["Aldric"].distance(scene["Brenna"]) == 3


@pytest.mark.parametrize(("how", "harm", "dice"), [("half", 5, [5, 10]), ("double", 10, [5, 4, 1, 9])])
def test_a_knock_out_goes_by_the_harm_that_is_left_after_resistance(how, harm, dice):
    assert blow("attack", dice, duel(None, {"resists": {"cutting": how}})).harm == harm


def test_a_stunning_strike_cannot_knock_out_the_immune():
    immune = duel(None, {"resists": {"cutting": "immune"}})
    assert "unconscious" not in odds("attack+stunning-strike", immune).effects


@pytest.mark.parametrize(
    ("size", "falls", "sleeps"), [("small", 64, 45), ("medium", 45, 21), ("large", 28, 6)]
)
def test_size_tells_in_contests_and_against_a_knock_out(size, falls, sleeps):
    """In pairs of faces. A knock-out roll is 2 levels against 5, and comes with a 9 or 10 to penetrate."""
    fight = duel(None, {"size": size})
    assert odds("attack", fight).effects["unconscious"] == pytest.approx(0.9 * 0.2 * sleeps / 100)
    unhurt = duel(None, {"size": size, "protection": 20})
    assert odds("attack+knock-down", unhurt).effects["prone"] == pytest.approx(0.9 * falls / 100)


@pytest.mark.parametrize(("speed", "distance", "left"), [(10, 2, 3), (30, 2, 5), (50, 1, 5), (200, 1, 5)])
def test_speed_sets_the_length_and_cost_of_a_step(speed, distance, left):
    scene = opened(duel({"weapons": ["bite"], "speed": speed}, {"weapons": ["spear"]}))
    step(scene, maneuver=["step-in"])
    assert (scene["Aldric"].distance(scene["Brenna"]), scene["Aldric"].status.actions) == (distance, left)


def test_a_condition_can_take_all_speed_away():
    fight = duel({"conditions": ["rooted"]}, conditions={"rooted": {"changes": {"speed": -40}}})
    assert menu(opened(fight))["step-back"] == "cannot move"


def test_a_lurker_ambushes_the_surprised_without_a_contest():
    fight = duel({"circumstances": ["lurking"]}, {"surprised": True})
    assert blow("attack+ambush-attack", [5, 3], fight).harm == 3 + 3 + 2 - 2
    assert "lurking" in odds("attack+ambush-attack", duel(None, {"surprised": True})).reason


@pytest.mark.parametrize(("condition", "out"), [(None, "fled"), ("prone", "yielded"), ("held", "yielded")])
def test_one_who_cannot_run_yields(condition, out):
    scene = opened(duel(None, {"morale": {"health": 0.5}}, fighter("Corin", "blue")))
    edit(scene, "Brenna", condition, health=5).table.run(until=lambda: scene["Brenna"].status.out)
    assert (scene["Brenna"].status.out, scene["Aldric"].status.hold) == (out, None)
