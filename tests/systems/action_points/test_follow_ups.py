"""Knock-down, Push-off and Disarm."""

import pytest

from tests.systems.action_points.scenes import blow, duel, menu, odds, opened, step, upcoming

SPEAR, DAGGER = {"weapons": ["spear"]}, {"weapons": ["dagger"]}


def test_a_knock_down_keeps_the_damage_and_fails_on_a_tie():
    won, tied = blow("knock-down", [5, 3, 6, 5]), blow("knock-down", [5, 3, 5, 5])
    assert (won.harm, won.effects, tied.harm, tied.effects, tied.cost.effects) == (4, ["prone"], 4, [], [])


def test_a_knock_down_follows_even_a_hit_for_no_damage():
    assert blow("knock-down", [5, 1, 6, 5], duel(None, {"armor": "plate"})).effects == ["prone"]


def test_a_miss_has_no_follow_up_and_no_refund():
    assert blow("knock-down", [1]).spends == ["4 actions"]


def test_no_follow_up_is_rolled_against_one_who_is_out_or_already_prone():
    assert blow("knock-down", [5, 3], duel(None, {"wounds": 24})).effects == []
    assert blow("knock-down", [5, 9, 9, 1]).effects == ["unconscious"]
    assert blow("knock-down", [5, 3], circumstances=["prone"]).harm == 4


def test_the_incorporeal_can_be_knocked_down():
    assert blow("knock-down", [5, 3, 6, 5], duel(None, {"incorporeal": True})).effects == ["prone"]


def test_standing_up_costs_two_actions():
    scene = step(opened(), [5, 3, 6, 5], maneuver=["knock-down", "attack"])
    assert scene.conditions("Brenna") == ["prone"]
    assert (step(scene).conditions("Brenna"), scene["Brenna"].status.actions) == ([], 4)


def test_a_push_off_does_nothing_at_full_reach():
    assert blow("push-off", [5, 3]).effects == []


def test_a_push_off_drives_a_close_foe_out_to_the_weapons_reach():
    scene = step(opened(duel(SPEAR)), maneuver=["step-in", "step-in"])
    step(scene, [5, 3, 6, 5], maneuver=["push-off", "attack"])
    assert scene["Aldric"].distance(scene["Brenna"]) == 3
    assert "beyond a reach of 2" in menu(scene)["attack"]


def test_a_push_off_meets_a_step_and_undoes_it():
    scene = step(opened(duel(DAGGER, SPEAR)), [5, 3, 6, 5], intercept=["push-off"])
    aldric, brenna = scene["Aldric"], scene["Brenna"]
    assert (aldric.distance(brenna), aldric.status.actions, brenna.status.actions) == (3, 5, 2)
    assert (scene.health("Aldric"), upcoming(scene)) == (21, ["Brenna", "Aldric"])


def test_a_failed_push_off_lets_the_step_stand():
    scene = step(opened(duel(DAGGER, SPEAR)), [1], intercept=["push-off"])
    assert scene["Aldric"].distance(scene["Brenna"]) == 2


def test_a_step_is_met_only_once_a_round():
    fight = duel(DAGGER, {**SPEAR, "tactics": ["push-off"]}, actions_per_round=12)
    scene = step(step(opened(fight), [5, 3, 6, 5]), maneuver=["pass"])
    assert step(scene)["Aldric"].distance(scene["Brenna"]) == 2


def test_a_disarm_deals_no_damage_and_fails_on_a_tie():
    won, tied = blow("disarm", [3, 6, 5]), blow("disarm", [3, 5, 5])
    assert (won.harm, won.effects, tied.effects) == (0, ["disarmed"], [])
    assert odds("disarm").effects == {"disarmed": pytest.approx(0.8 * 0.45)}


def test_a_two_handed_grip_adds_two():
    fight = duel(None, {"weapons": ["greatsword"]})
    assert blow("disarm", [3, 7, 5], fight).effects == []
    assert blow("disarm", [3, 8, 5], fight).effects == ["disarmed"]


@pytest.mark.parametrize("brenna", [{"weapons": [], "shield": True}, {"natural_weapon": True}])
def test_shields_and_natural_weapons_cannot_be_knocked_away(brenna):
    assert "no weapon" in odds("disarm", duel(None, brenna)).reason


def test_the_disarmed_fight_unarmed_until_they_spend_two_actions():
    scene = step(opened(), [3, 6, 5], maneuver=["disarm", "attack"])
    assert "beyond a reach of 1" in menu(scene)["attack"]
    assert (step(scene)["Brenna"].weapon.name, scene["Brenna"].status.actions) == ("sword", 4)


def test_a_disarm_takes_exactly_one_of_two_like_weapons():
    scene = step(
        opened(duel(None, {"weapons": ["sword", "sword"]})), [3, 6, 5], maneuver=["disarm", "attack"]
    )
    brenna = step(scene, maneuver=["draw"])["Brenna"]
    assert (brenna.weapon.name, brenna.status.dropped) == ("sword 2", (0,))


STRONG, FEEBLE = {"strength": 5, "skill": 3}, {"strength": 0, "skill": 0}


@pytest.mark.parametrize(
    ("extension", "dice", "effect"), [("knock-down", [5, 1], "prone"), ("disarm", [5], "disarmed")]
)
def test_a_defender_who_rolls_less_loses_even_to_a_natural_one(extension, dice, effect):
    """It is 9 against 1."""
    assert blow(extension, [*dice, 1, 1], duel(STRONG, FEEBLE)).effects == [effect]
    assert blow(extension, [*dice, 1, 9], duel(STRONG, FEEBLE)).effects == []


def test_a_push_off_is_decided_by_the_totals_too():
    scene = step(
        opened(duel({**DAGGER, **FEEBLE}, {**SPEAR, **STRONG})), [5, 1, 1, 1], intercept=["push-off"]
    )
    assert scene["Aldric"].distance(scene["Brenna"]) == 3
