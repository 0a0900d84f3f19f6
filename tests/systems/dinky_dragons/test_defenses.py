"""Dodging and parrying."""

import pytest

from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    CRITICAL,
    FAIL,
    HIT,
    MISS,
    PASS,
    ann,
    asked,
    bob,
    edit,
    fight,
    making,
    rolls,
    scene,
    warrior,
)


def test_a_dodge_takes_the_action_and_adds_three_for_the_round():
    played = scene().play(making(10) + MISS * 3, maneuver=["attack", "dodge"])
    assert rolls(played, "dodge") == [("Ann", 10)]
    assert rolls(played) == [("Bob", 8), ("Ann", 11), ("Bob", 11)]


def test_a_failed_dodge_takes_the_action_too():
    assert rolls(scene().play(making(11) + MISS, maneuver=["attack", "dodge"])) == [("Bob", 11)]


def test_a_dodge_helps_against_missiles():
    assert rolls(scene(ann(tactics=["dodge"]), bob(weapons=["bow"])).play(PASS + MISS)) == [("Bob", 7)]


def test_a_dodge_does_nothing_for_whoever_acts_last():
    assert rolls(scene(ann(), bob(tactics=["dodge"])).play(MISS + PASS + MISS)) == [("Ann", 11), ("Ann", 11)]
    assert priced(fight(), "Ann", "Bob", "attack", defense="dodge").hit == pytest.approx(135 / 216)
    assert priced(fight(), "Bob", "Ann", "attack", defense="dodge").hit == pytest.approx((135 + 56) / 432)


def parrier(**keys):
    return bob(tactics=["parry"], **keys)


def test_a_parry_comes_after_the_hit_and_is_the_rounds_action():
    played = scene(ann(), parrier()).play(CRITICAL + making(7) + MISS + MISS)
    assert rolls(played, "parry") == [("Bob", 7)]
    assert [who for who, _ in rolls(played)] == ["Ann", "Ann", "Bob"]
    assert played.health("Bob") == 18


def test_a_failed_parry_lets_the_hit_through():
    assert settled(fight(), "Ann", "Bob", "attack", HIT + making(8), defense="parry").harm == 5


def test_there_is_no_parry_after_acting():
    played = scene(ann(tactics=["parry"]), bob()).play(MISS + HIT)
    assert (asked(played, "defense"), played.health("Ann")) == ([], 13)


@pytest.mark.parametrize("waiting", ["delay", "stand-ready"])
def test_the_quicker_fighter_can_keep_her_action_for_a_parry(waiting):
    played = scene().play(HIT + PASS, maneuver=["attack", waiting], defense=["parry"])
    assert (rolls(played), played.health("Ann")) == ([("Bob", 11)], 18)


def test_a_parry_loses_a_declared_blow():
    played = scene(ann(), bob(tactics=["parry", "fearless-blow"])).play(HIT + PASS + MISS + MISS)
    assert rolls(played) == [("Ann", 12), ("Ann", 11), ("Bob", 11)]


@pytest.mark.parametrize(("switch", "dice", "health"), [("each-attack", PASS, 18), ("one-attack", [], 13)])
def test_a_parry_meets_each_attack_of_one_foe(switch, dice, health):
    played = scene(ann(tactics=["rabid-blow"]), parrier(), parry_covers=switch).play(HIT + PASS + HIT + dice)
    assert (played.health("Bob"), asked(played, "defense")) == (health, ["Bob"])


def test_a_parry_does_not_cover_a_second_foe():
    played = scene(ann(), parrier(mind=1), warrior("Al", "red")).play(HIT + PASS + HIT)
    assert played.health("Bob") == 13


@pytest.mark.parametrize(
    ("attack", "defense", "legal"),
    [
        (["halberd"], ["long sword"], True),
        (["halberd"], ["short sword"], False),
        (["long sword"], ["knife"], False),
        (["short sword"], ["knife"], True),
        ([], ["knife"], True),
        (["knife"], [], False),
        (["knife"], ["bow"], False),
        (["javelin"], ["long sword"], False),
    ],
)
def test_a_parry_needs_a_melee_weapon_of_half_the_size(attack, defense, legal):
    duel = fight(ann(weapons=attack), bob(weapons=defense))
    assert priced(duel, "Ann", "Bob", "attack", defense="parry").legal is legal


@pytest.mark.parametrize(
    ("defense", "flags", "reason"),
    [
        ("parry", [], "Bob cannot parry: needs a melee weapon in hand"),
        ("dodge", ["entangled-leg"], "Bob cannot dodge: a leg is entangled"),
    ],
)
def test_an_illegal_defense_is_blamed_on_the_defender(defense, flags, reason):
    duel = fight(ann(), bob(weapons=["bow"]))
    assert priced(duel, "Ann", "Bob", "attack", defense=defense, circumstances=flags).reason == reason


def test_a_parry_uses_the_better_weapon_with_no_off_hand_penalty():
    played = scene(ann(), parrier(weapons=["short sword", "long sword"])).play(HIT + PASS)
    assert rolls(played, "parry") == [("Bob", 7)]


def test_a_tackle_can_be_parried():
    assert not settled(
        fight(ann(weapons=[]), bob()), "Ann", "Bob", "tackle", HIT + PASS, defense="parry"
    ).effects


def test_stun_and_paralysis_hinder_both_defenses():
    played = scene(ann(tactics=["dodge"]), bob())
    assert rolls(edit(edit(played, "Ann", "stunned"), "Ann", "paralyzed").play(FAIL), "dodge") == [("Ann", 7)]
    played = scene(ann(), parrier())
    assert rolls(edit(edit(played, "Bob", "stunned"), "Bob", "paralyzed").play(HIT + FAIL), "parry") == [
        ("Bob", 4)
    ]


def test_nothing_can_be_added_to_a_defense():
    assert not priced(fight(ann(weapons=["mace"]), bob()), "Ann", "Bob", "parry+stun").legal


def test_a_stun_that_ends_with_a_parry_hinders_both_of_its_rolls():
    played = edit(scene(ann(tactics=["rabid-blow"]), bob(tactics=["parry"])), "Bob", "stunned", 1)
    assert rolls(played.play((HIT + FAIL) * 2), "parry") == [("Bob", 5), ("Bob", 5)]
