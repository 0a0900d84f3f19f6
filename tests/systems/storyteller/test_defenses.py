import pytest

from tests.support import priced, settled
from tests.systems.storyteller.scenes import (
    asked,
    duel,
    fighter,
    initiative,
    miss,
    roll,
    rolls,
    scene,
    told,
    wound,
)

UNARMED = {"weapons": []}
ARCHER = {"weapons": ["short bow"]}
MASTER = {"blademaster": True}


@pytest.mark.parametrize(("defense", "dice"), [("parry", 6), ("dodge", 5), ("block", 5)])
def test_a_defense_that_ties_stops_a_punch(defense, dice):
    assert not settled(duel(), "Ann", "Bo", "punch", roll(2, 5) + roll(2, dice), defense=defense).hit


def test_a_parry_is_at_the_parrying_weapons_difficulty():
    fight = duel(None, {"weapons": ["quarterstaff"]})
    assert not settled(fight, "Ann", "Bo", "strike", [*roll(1, 6), 4, *miss(5)], defense="parry").hit


def test_only_a_dodge_meets_an_arrow():
    legal = [
        priced(duel(ARCHER), "Ann", "Bo", "shot", defense=each).legal for each in ("parry", "block", "dodge")
    ]
    assert legal == [False, False, True]


def test_each_attacker_after_the_first_and_a_cramped_place_make_a_dodge_harder():
    played = scene(None, {"circumstances": ["cramped"]}, fighter("Cy", "red"), fighter("Di", "red"))
    played.play(initiative(4, 0, 3, 2) + miss() + roll(0, 2), defense=["dodge"], defense_dice=["2"])
    assert rolls(played, "dodge") == [("Bo", 2, 9)]


def test_a_blocked_weapon_still_wounds_but_does_nothing_more():
    dice = roll(2, 6) + roll(2, 5) + wound(3)
    for maneuver in ("strike", "sweep", "called-shot"):
        result = settled(duel(), "Ann", "Bo", maneuver, dice, defense="block")
        assert (result.hit, result.harm, result.effects) == (True, 3, [])


def test_a_block_does_not_turn_a_miss_into_a_wound():
    assert not settled(duel(), "Ann", "Bo", "strike", miss() + roll(2, 5), defense="block").hit


def test_a_defense_is_priced_against_a_brawlers_punch():
    odds = priced(duel(None, UNARMED), "Ann", "Bo", "block")
    assert odds.assumes == ["a punch, for want of a melee weapon"]


@pytest.mark.parametrize(
    ("ann", "bo", "maneuver", "needed"),
    [
        ({}, MASTER, "strike", 4),
        (MASTER, {}, "strike", 8),
        (MASTER, {}, "thrust", 6),
        ({**MASTER, "weapons": ["mace"]}, {}, "strike", 6),
        (MASTER, MASTER, "strike", 6),
        (MASTER, MASTER, "thrust", 4),
    ],
)
def test_sword_forms_change_a_parry_both_ways(ann, bo, maneuver, needed):
    parry = [needed, needed - 1, *miss(4)]
    assert not settled(duel(ann, bo), "Ann", "Bo", maneuver, roll(1, 6) + parry, defense="parry").hit
    damage = wound(1, dice=8 if maneuver == "thrust" else 7)
    assert settled(duel(ann, bo), "Ann", "Bo", maneuver, roll(2, 6) + parry + damage, defense="parry").hit


def test_sword_forms_do_not_change_a_dodge():
    assert priced(duel(MASTER), "Ann", "Bo", "strike", defense="dodge") == priced(
        duel(), "Ann", "Bo", "strike", defense="dodge"
    )


def test_two_blademasters_choose_only_as_their_segments_come():
    played = scene(MASTER, MASTER).play(
        initiative(5, 3) + miss(3), maneuver=["multiple-strikes"], attack_dice=["3"]
    )
    played.play(miss() + miss(3), attack=["thrust"])
    assert not told(played, "declares a")
    assert rolls(played, "attack") == [("Ann", 3, 6), ("Bo", 6, 6), ("Ann", 3, 5)]


def test_a_duelist_cannot_follow_a_strike_with_a_smaller_pool():
    played = scene(MASTER, MASTER).play(
        initiative(5, None) + miss(3), maneuver=["multiple-strikes"], attack_dice=["3"]
    )
    assert asked(played, "attack", "Ann")[1]["kick"] == "has already attacked with a larger pool"


def test_a_third_fighter_brings_declarations_back():
    assert told(scene(MASTER, MASTER, fighter("Cy", "red")).play(initiative(1, 2, 3)), "declares a") == 3


def test_the_leopard_stance_eases_only_a_blademasters_initiative():
    stance = {"circumstances": ["leopard-in-the-grass"]}
    played = scene(MASTER | stance, stance).play(initiative(1, 2))
    assert rolls(played, "initiative") == [("Ann", 5, 3), ("Bo", 5, 4)]


@pytest.mark.parametrize(
    ("switch", "bo_is_master", "needed"),
    [({}, False, 6), ({}, True, 4), ({"sword_forms": "all"}, False, 8), ({"sword_forms": "all"}, True, 6)],
)
def test_a_switch_makes_a_blademasters_thrust_a_form(switch, bo_is_master, needed):
    ann, bo = (
        {"blademaster": True, "tactics": ["thrust"]},
        {"blademaster": bo_is_master, "tactics": ["parry"]},
    )
    played = scene(ann, bo, **switch).play(initiative(3, 1) + roll(0, 6) + roll(0, 2), defense_dice=["2"])
    assert rolls(played, "parry") == [("Bo", 2, needed)]


def test_a_kick_is_no_form_whatever_the_switch():
    played = scene({"blademaster": True, "tactics": ["kick"]}, {"tactics": ["parry"]}, sword_forms="all")
    played.play(initiative(3, 1) + roll(0, 5) + roll(0, 2), defense_dice=["2"])
    assert rolls(played, "parry") == [("Bo", 2, 6)]
