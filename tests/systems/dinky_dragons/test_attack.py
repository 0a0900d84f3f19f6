"""The basic attack, and what changes its target number."""

import pytest

from bladework.systems.dinky_dragons.rolls import Grade, ToHit
from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    FAIL,
    HIT,
    MISS,
    PASS,
    ann,
    bob,
    fight,
    making,
    rolls,
    scene,
    warrior,
)


def test_an_attack_hits_on_nine_plus_attack_rank_less_defense_rank():
    assert settled(fight(), "Ann", "Bob", "attack", making(11)).harm == 5
    assert not settled(fight(), "Ann", "Bob", "attack", making(12)).hit


def test_a_hit_on_triples_does_double_damage_and_a_miss_on_triples_none():
    assert settled(fight(), "Ann", "Bob", "attack", [3, 3, 3]).harm == 10
    assert not settled(fight(), "Ann", "Bob", "attack", [4, 4, 4]).hit


def test_a_total_without_faces_is_critical_only_when_it_must_be_triples():
    assert [ToHit(11).read(total) for total in (3, 9, 12)] == [Grade.CRITICAL, Grade.HIT, Grade.MISS]


def test_the_target_number_is_held_within_4_and_16():
    assert priced(fight(ann(), bob(defense_rank=99)), "Ann", "Bob", "attack").hit == pytest.approx(4 / 216)
    assert priced(fight(ann(combat=50), bob()), "Ann", "Bob", "attack").hit == pytest.approx(212 / 216)


def test_a_shield_adds_to_defense_and_costs_a_point_of_attack():
    assert rolls(scene(ann(shield="wood"), bob()).play(MISS * 2)) == [("Ann", 10), ("Bob", 9)]


def test_cover_is_a_named_modifier():
    odds = priced(fight(), "Ann", "Bob", "attack", circumstances=["cover"])
    assert odds.hit == pytest.approx(81 / 216)
    assert ("foe's cover", -2) in [(each.name, each.value) for each in odds.modifiers]


def test_the_hit_base_switch():
    assert rolls(scene(hit_base=7).play(MISS)) == [("Ann", 9)]


def test_a_thrown_weapon_is_gone_and_the_next_comes_to_hand():
    played = scene(ann(weapons=["javelin", "axe"]), bob()).play(HIT + MISS + HIT)
    assert rolls(played) == [("Ann", 9), ("Bob", 11), ("Ann", 10)]
    assert played.health("Bob") == 18 - 3 - 3


def test_a_fighter_with_nothing_left_to_throw_punches():
    played = scene(ann(weapons=["javelin"]), bob()).play(MISS * 3)
    assert rolls(played)[-1] == ("Ann", 9 + 2 + 1 - 5)


def test_a_bow_shoots_every_round():
    played = scene(ann(weapons=["bow"]), bob()).play(HIT + MISS + HIT)
    assert played.health("Bob") == 18 - 4 - 4


def test_changing_weapons_takes_the_turn():
    played = scene(ann(weapons=["bow", "halberd"]), bob())
    played.play(MISS + HIT, maneuver=["attack", "change-weapon"], weapon=["halberd"])
    assert rolls(played) == [("Bob", 11), ("Ann", 12)]
    assert played.health("Bob") == 11


def test_a_plain_fighter_rearms_when_its_hands_are_bare():
    played = scene().play(MISS * 3, maneuver=["attack", "change-weapon"])
    assert rolls(played) == [("Bob", 11), ("Bob", 11), ("Ann", 11)]


# Two weapons


def test_two_weapons_attack_at_minus_one_and_minus_three():
    played = scene(ann(weapons=["long sword", "knife"], tactics=["two-weapon-attack"]), bob()).play(HIT * 2)
    assert rolls(played) == [("Ann", 11 - 1), ("Ann", 8 - 3)]
    assert played.health("Bob") == 18 - 5 - 2


def test_either_hand_may_attack_alone():
    armed = fight(ann(weapons=["long sword", "axe"]), bob())
    assert settled(armed, "Ann", "Bob", "attack", making(11)).harm == 5
    assert settled(armed, "Ann", "Bob", "off-hand-attack", making(7)).harm == 3
    assert not settled(armed, "Ann", "Bob", "off-hand-attack", making(8)).hit


def test_two_weapons_may_strike_two_foes():
    played = scene(
        ann(weapons=["long sword", "knife"], tactics=["two-weapon-attack"]), bob(), warrior("Cy", "blue")
    )
    played.play(HIT * 2, target=["Bob", "Cy"])
    assert (played.health("Bob"), played.health("Cy")) == (13, 16)


@pytest.mark.parametrize(
    "keys",
    [
        {"weapons": ["long sword"]},
        {"weapons": ["long sword", "knife"], "shield": "wood"},
        {"weapons": ["halberd", "knife"]},
        {"weapons": ["knife", "staff"]},
        {"weapons": ["javelin", "knife"]},
    ],
)
def test_two_weapons_need_a_one_handed_melee_weapon_in_each_hand(keys):
    assert "each hand" in priced(fight(ann(**keys), bob()), "Ann", "Bob", "two-weapon-attack").reason


# Mounted combat


@pytest.mark.parametrize(
    ("weapon", "attack_value", "penalty"),
    [("long sword", 6, -1), ("javelin", 4, -2), ("bow", 5, -3), ("halberd", 7, -4), ("lance", 6, -1)],
)
def test_a_rider_attacks_at_a_penalty(weapon, attack_value, penalty):
    played = scene(ann(weapons=[weapon], mounted=True), bob()).play(MISS)
    assert rolls(played) == [("Ann", 9 + attack_value + 1 - 5 + penalty)]


def test_the_saddle_adds_to_the_two_weapon_penalties():
    rider = ann(weapons=["long sword", "long sword"], mounted=True, tactics=["two-weapon-attack"])
    assert rolls(scene(rider, bob()).play(MISS * 2)) == [("Ann", 9), ("Ann", 7)]


def test_a_lance_unhorses_a_rider_who_then_fights_on_foot():
    played = scene(ann(weapons=["lance"], mounted=True), bob(mounted=True)).play(HIT + MISS)
    assert played.health("Bob") == 12
    assert rolls(played) == [("Ann", 10), ("Bob", 11)]


def test_a_shield_and_a_body_check_keep_the_saddle():
    joust = fight(ann(weapons=["lance"], mounted=True), bob(mounted=True, shield="wood"))
    assert "unhorsed" not in settled(joust, "Ann", "Bob", "attack", HIT + making(9)).effects
    assert "unhorsed" in settled(joust, "Ann", "Bob", "attack", HIT + making(10)).effects


def test_a_lance_on_foot_or_parried_unhorses_nobody():
    afoot = fight(ann(weapons=["lance"]), bob(mounted=True))
    assert not settled(afoot, "Ann", "Bob", "attack", HIT).effects
    joust = fight(ann(weapons=["lance"], mounted=True), bob(mounted=True))
    assert not settled(joust, "Ann", "Bob", "attack", HIT + PASS, defense="parry").effects


def test_by_the_switch_a_lance_on_foot_unhorses_too():
    afoot = fight(ann(weapons=["lance"]), bob(mounted=True), lance_unhorses="always")
    assert list(settled(afoot, "Ann", "Bob", "attack", HIT).effects) == ["unhorsed"]


def test_an_unhorsed_lancer_needs_both_hands_and_loses_the_use_of_the_shield():
    lancer = {"weapons": ["lance"], "mounted": True}
    played = scene(ann(**lancer), bob(**lancer, shield="wood")).play(HIT + FAIL + MISS * 2)
    assert rolls(played) == [("Ann", 8), ("Bob", 11), ("Ann", 10)]
