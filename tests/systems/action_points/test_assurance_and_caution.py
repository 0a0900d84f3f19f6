"""The two extensions that help every roll."""

import icepool
import pytest

from tests.systems.action_points.scenes import blow, duel, odds, opened, step


def test_assurance_keeps_the_higher_die_of_every_roll_and_never_helps_the_foe():
    result = blow("attack+assurance+knock-down", [1, 5, 9, 2, 1, 2, 9, 3, 8, 7])
    assert (result.harm, result.effects, result.spends) == (10, ["prone"], ["6 actions"])


def test_caution_rerolls_a_one_on_every_roll():
    result = blow("attack+caution+knock-down", [1, 5, 1, 4, 1, 8, 7])
    assert (result.harm, result.effects) == (5, ["prone"])


def test_a_second_one_stands():
    assert not blow("attack+caution", [1, 1]).hit


def test_with_both_only_one_of_two_ones_is_rerolled():
    assert blow("attack+assurance+caution", [1, 1, 3, 1, 4, 7]).harm == 8


def test_the_switch_allows_one_reroll_in_the_whole_maneuver():
    fight = duel(caution_rerolls="once")
    assert blow("attack+caution", [1, 5, 1], fight).harm == 2
    assert blow("attack+caution", [5, 1, 6], fight).harm == 7
    assert blow("attack+caution+knock-down", [1, 5, 4, 1, 1], fight).effects == []
    assert odds("attack+caution", fight).mean_harm == pytest.approx(0.9 * 6.95 + 0.09 * 6.5)


def test_both_extend_a_defense():
    scene = step(opened(), [5, 1, 2, 9], maneuver=["attack"], defense=["active+assurance+caution"])
    assert (scene.health("Brenna"), scene["Brenna"].status.actions) == (25, 2)


def test_nothing_else_extends_a_defense():
    assert (
        odds("attack", defense="active+deception").reason
        == "Brenna cannot defend: deception extends only an attack"
    )


def test_assurance_on_an_attack_does_not_help_a_later_defense():
    scene = step(opened(), [1, 1], maneuver=["assurance", "attack"])
    assert step(scene, [5, 9], maneuver=["attack"], defense=["active"]).health("Aldric") == 25


D10 = icepool.d10
CAREFUL = D10.reroll([1], depth=1)
BOTH = icepool.map(lambda a, b: D10.map(lambda c: max(a, b, c)) if 1 in (a, b) else max(a, b), D10, D10)
KEPT = {"": D10, "+caution": CAREFUL, "+assurance": D10.highest(2, 1), "+assurance+caution": BOTH}


@pytest.mark.parametrize("defended", KEPT)
@pytest.mark.parametrize("extended", KEPT)
def test_odds_agree_with_icepool(extended, defended):
    die = KEPT[extended]
    hit = icepool.map(lambda a, b: a > 1 and a + 2 > b + 3, die, KEPT[defended]).probability(True)
    damage = die - 1
    knocked_out = icepool.map(lambda points, a, b: points >= 5 and a + 6 > b + 5, damage, die, D10)
    found = odds(f"attack+stunning-strike{extended}", defense=f"active{defended}")
    assert found.hit == pytest.approx(float(hit))
    assert found.mean_harm == pytest.approx(float(hit * (damage // 2).mean()))
    assert found.effects["unconscious"] == pytest.approx(float(hit * knocked_out.probability(True)))
