"""Deception, Ambush Attack, Outwit, Pressure and Overwhelm."""

import pytest

from tests.systems.action_points.scenes import blow, duel, fighter, menu, odds, opened, step

LURKER = {"circumstances": ["lurking"]}
WARY = {"defense": 9}


def test_deception_lowers_a_passive_defense_by_five():
    assert blow("attack+deception", [6, 5, 2, 1], duel(None, WARY)).hit


def test_deception_lowers_an_active_defense_by_five():
    assert blow("attack+deception", [6, 5, 2, 7, 1], defense="active").hit
    assert not blow("attack+deception", [6, 5, 2, 8], defense="active").hit


def test_a_failed_deception_leaves_a_normal_attack():
    assert odds("attack+deception", duel(None, WARY)).hit == pytest.approx(0.45 * 0.9 + 0.55 * 0.4)


def test_deception_lasts_for_one_attack_and_resisting_it_is_free():
    scene = opened(duel({"weapons": ["mace"]}, WARY, actions_per_round=7))
    step(scene, [6, 5, 1], maneuver=["deception", "attack"])
    assert scene["Brenna"].status.actions == 7
    assert step(scene, [7], maneuver=["pass", "attack"]).health("Brenna") == 25


def test_an_ambush_adds_its_bonus_to_hit_and_to_penetrate():
    result = blow("attack+ambush-attack", [6, 5, 5, 3], duel(LURKER, WARY))
    assert (result.harm, result.spends) == (3 + 1 + 2, ["3 actions"])


def test_a_failed_ambush_leaves_a_normal_attack():
    assert blow("attack+ambush-attack", [5, 5, 5, 3], duel(LURKER)).harm == 4


def test_the_ambush_bonus_counts_once_with_an_assured_die():
    assert blow("attack+ambush-attack+assurance", [1, 6, 5, 5, 2, 2, 3], duel(LURKER)).harm == 6


def test_each_stealth_feat_raises_the_bonus_unless_it_is_written():
    feats = {**LURKER, "feats": ["stealth", "stealth"]}
    assert blow("ambush-attack", [6, 5, 5, 3], duel(feats)).harm == 8
    assert blow("ambush-attack", [6, 5, 5, 3], duel({**feats, "ambush_bonus": 1})).harm == 5


@pytest.mark.parametrize(("light", "chance"), [([], 0.45), (["dim"], 0.62), (["dark"], 0.8)])
def test_poor_light_lowers_perception(light, chance):
    assert odds("ambush-attack", circumstances=["lurking", *light]).effects["ambushed"] == pytest.approx(
        chance
    )


def test_an_ambush_needs_a_lurker():
    assert "lurking" in odds("ambush-attack").reason


def test_an_ambush_is_only_for_a_first_attack():
    scene = opened(duel(LURKER))
    assert menu(scene)["ambush-attack"] is None
    assert "first attack" in menu(step(scene, [1], maneuver=["attack", "pass"]))["ambush-attack"]


def test_an_ambush_is_only_for_the_first_round():
    scene = step(step(opened(duel(LURKER)), maneuver=["pass", "pass"]), [9, 1])
    assert "first round" in menu(scene)["ambush-attack"]


def test_one_who_has_attacked_the_lurker_cannot_be_ambushed():
    assert "already attacked" in menu(step(opened(duel(None, LURKER)), [1]))["ambush-attack"]


def test_an_ambush_cannot_run_into_the_second_round():
    assert "this round" in odds("ambush-attack+assurance+caution+deception", duel(LURKER)).reason


def test_outwitting_lifts_both_penalties_of_a_stunning_strike_but_not_the_halving():
    assert blow("stunning-strike+outwit", [6, 5, 2, 3]).harm == 4 // 2


def test_a_failed_outwit_leaves_the_penalty():
    assert not blow("stunning-strike+outwit", [5, 5, 2]).hit


def test_outwitting_lifts_the_penalty_of_a_disarm():
    assert odds("disarm+outwit").hit == pytest.approx(0.45 * 0.9 + 0.55 * 0.8)


@pytest.mark.parametrize("maneuver", ["attack+outwit", "grapple+outwit"])
def test_outwit_needs_a_targeted_attack(maneuver):
    assert "targeted" in odds(maneuver).reason


@pytest.mark.parametrize(
    ("fight", "flags", "points"),
    [
        (duel(), [], 0),
        (duel({"skill": 5}), [], 0),
        (duel({"skill": 5}, {"skill": 2}), [], 1),
        (duel(), ["prone"], 1),
        (duel(), ["disarmed"], 1),
        (duel({"weapons": []}), ["disarmed"], 0),
        (duel(None, None, fighter("Cade", "red")), [], 1),
        (duel(None, None, fighter("Cade", "red")), ["Cade.unconscious"], 0),
        (duel(), ["prone", "disarmed"], 2),
        (duel(), ["advantage"], 1),
        (duel(), ["great-advantage"], 2),
        (duel(), ["prone", "no-advantage"], 0),
    ],
)
def test_pressure_needs_one_point_of_advantage_and_overwhelm_two(fight, flags, points):
    legal = [odds(name, fight, circumstances=flags).legal for name in ("pressure", "overwhelm")]
    assert legal == [points >= 1, points >= 2]


@pytest.mark.parametrize(
    ("extension", "defense", "dice", "left"),
    [
        ("pressure", "active", [1, 5], 4),
        ("overwhelm", "active", [1, 5], 3),
        ("overwhelm", "active+caution", [1, 5], 2),
    ],
)
def test_the_surcharge_is_paid_once(extension, defense, dice, left):
    scene = opened(duel({"circumstances": ["great-advantage"]}))
    step(scene, dice, maneuver=[extension, "attack"], defense=[defense])
    assert (scene["Aldric"].status.actions, scene["Brenna"].status.actions) == (3, left)


def test_one_who_cannot_pay_the_surcharge_defends_passively_and_keeps_the_actions():
    brenna = {"weapons": ["greatsword"], "tactics": ["attack", "active"]}
    scene = step(opened(duel({"circumstances": ["great-advantage"]}, brenna)), [1, 1], defense=["none"])
    step(scene, [5, 1], maneuver=["overwhelm", "attack"])
    assert (scene.health("Brenna"), scene["Brenna"].status.actions) == (23, 2)


def test_a_natural_one_fails_a_contest_that_the_attacker_must_succeed_in():
    assert blow("deception", [1, 1, 1], duel({"deception": 5}, {"perception": 0})).effects == []


def test_an_ambushed_foe_who_may_still_defend_is_not_said_to_be_unaware():
    log = " ".join(blow("ambush-attack", [6, 5, 2, 9], duel(LURKER), defense="active").log)
    assert "sees the attack late" in log
    assert "defends actively" in log
    assert "unawares" not in log


def test_the_switch_leaves_an_ambushed_foe_only_a_passive_defense():
    fight = duel(LURKER, {"tactics": ["attack", "active"]}, ambushed_defense="passive")
    scene = step(opened(fight), [6, 5, 2, 3], maneuver=["ambush-attack", "attack"])
    assert "Brenna is taken unawares, and can defend only passively." in scene.log
    assert (scene.health("Brenna"), scene["Brenna"].status.actions) == (25 - 6, 6)
    assert odds("ambush-attack", fight, defense="active").hit == pytest.approx(0.45 * 0.9 + 0.55 * 0.54)
