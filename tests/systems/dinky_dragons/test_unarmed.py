"""Punch, kick, tackle and the pin."""

import pytest

from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    HIT,
    MISS,
    PASS,
    ann,
    asked,
    bob,
    edit,
    fight,
    rolls,
    scene,
    warrior,
)


def wrestler(**keys):
    return ann(weapons=[], tactics=["tackle"], **keys)


@pytest.mark.parametrize(
    ("body", "damage"),
    [(0, 0), (1, 0), (2, 1), (5, 1), (6, 2), (7, 2), (8, 3), (11, 3), (12, 4), (15, 4), (16, 5)],
)
def test_unarmed_damage_goes_by_body(body, damage):
    duel = fight(ann(body=body, health=9, weapons=[]), bob())
    assert [settled(duel, "Ann", "Bob", each, HIT).harm for each in ("punch", "kick", "tackle")] == [
        damage,
        damage + 1,
        damage,
    ]


@pytest.mark.parametrize(("maneuver", "attack_value"), [("punch", 2), ("kick", 1), ("tackle", 1)])
def test_combat_skill_counts_once(maneuver, attack_value):
    played = scene(ann(weapons=[], combat=3, tactics=[maneuver]), bob()).play(MISS)
    assert rolls(played) == [("Ann", 9 + attack_value + 3 - 5)]


@pytest.mark.parametrize(
    ("keys", "legal"),
    [
        ({"weapons": []}, ["punch", "kick", "tackle"]),
        ({"weapons": [], "mounted": True}, ["punch", "kick"]),
        ({"weapons": [], "shield": "wood"}, ["punch", "kick"]),
        ({}, ["punch", "kick"]),
        ({"shield": "wood"}, ["kick"]),
        ({"weapons": ["staff"]}, ["kick"]),
        ({"weapons": ["axe", "knife"]}, ["kick"]),
    ],
)
def test_what_full_hands_allow(keys, legal):
    duel = fight(ann(**keys), bob())
    assert [each for each in ("punch", "kick", "tackle") if priced(duel, "Ann", "Bob", each).legal] == legal


def test_a_tackle_pins_at_once_and_the_higher_roll_keeps_the_pin():
    played = scene(wrestler(), bob()).play([*HIT, 4, 3])
    assert rolls(played) == [("Ann", 6)]
    assert (played.health("Bob"), played.conditions("Bob")) == (15, ["pinned"])
    assert played.table.round == 3


def test_a_tie_frees_the_target_who_keeps_his_action_while_the_pinner_has_spent_hers():
    played = scene(wrestler(), bob()).play([*HIT, 3, 3, *MISS])
    assert rolls(played) == [("Ann", 6), ("Bob", 11)]
    assert (played.table.round, played.conditions("Bob")) == (3, [])


def test_there_is_one_contest_a_round_at_the_earlier_turn():
    played = scene(wrestler(mind=1), bob()).play([*MISS, *HIT, 1, 6, *MISS, *MISS])
    assert [who for who, _ in rolls(played)] == ["Bob", "Ann", "Bob", "Bob"]


def test_letting_go_is_free():
    played = scene(wrestler(), bob()).play(HIT + MISS * 2, pin=["release"])
    assert [who for who, _ in rolls(played)] == ["Ann", "Ann", "Bob"]


def test_both_are_easier_to_hit_on_the_ground():
    played = scene(wrestler(), bob(), warrior("Al", "red", mind=5), warrior("Cy", "blue", mind=4))
    played.play(HIT + MISS * 2, target=["Bob", "Bob", "Ann"])
    assert rolls(played)[1:] == [("Al", 13), ("Cy", 13)]


@pytest.mark.parametrize("maneuver", ["attack", "kick", "agile-blow", "knockout"])
def test_the_pinned_cannot_attack(maneuver):
    refusal = priced(
        fight(ann(weapons=["mace"]), bob()), "Ann", "Bob", maneuver, circumstances=["Ann.pinned"]
    )
    assert refusal.reason == "cannot attack while pinned"


def test_the_pinned_can_drink_an_antidote():
    played = scene(wrestler(), bob(poisoned="weak", antidotes=1))
    played.play([*HIT, 4], maneuver=["attack", "tackle", "antidote"])
    assert (played.conditions("Bob"), played.health("Bob")) == (["pinned"], 18 - 3)


def test_the_pinned_can_dodge_and_parry():
    played = edit(scene(ann(tactics=["dodge"]), bob()), "Ann", "pinned").play(PASS + MISS)
    assert rolls(played) == [("Bob", 11 + 2 - 3)]
    played = edit(scene(ann(), bob(tactics=["parry"])), "Bob", "pinned").play(HIT + PASS)
    assert (rolls(played, "parry"), played.health("Bob")) == ([("Bob", 7)], 18)


def test_a_pin_is_contested_even_when_both_have_spent_their_turns_on_parries():
    claws = {"based_on": "tackle", "free_hands": 0}
    pair = ann(tactics=["parry", "pounce"]), bob(tactics=["parry"])
    played = scene(*pair, warrior("Al", "red", mind=20), warrior("Cy", "blue", mind=19), pounce=claws)
    played.play(MISS * 2 + HIT, target=["Cy", "Al", "Bob"], defense=["none"])
    played.play([*(HIT + PASS) * 2, 1, 6], target=["Bob", "Ann"])
    assert (asked(played, "pin"), played.conditions("Bob")) == (["Ann"], [])


def test_the_pin_ends_when_the_pinner_falls_or_is_stunned():
    clubber = warrior("Cy", "blue", mind=4, weapons=["mace"], tactics=["stun"])
    played = scene(wrestler(), bob(), clubber).play(HIT + HIT + PASS, target=["Bob"])
    assert played.conditions("Bob") == []
    played = scene(wrestler(health=5), bob(), warrior("Al", "red", mind=1), warrior("Cy", "blue", mind=4))
    assert played.play(HIT + HIT, target=["Bob", "Ann"]).conditions("Bob") == []


def test_a_target_has_one_pinner():
    second = warrior("Al", "red", mind=5, weapons=[], tactics=["tackle"])
    played = scene(wrestler(), bob(), second).play(HIT + MISS)
    assert "Al's tackle is lost: every foe is on the ground already." in played.log


@pytest.mark.parametrize(("body", "over"), [(14, False), (15, True)])
def test_a_pin_that_no_roll_could_break_wins_the_fight(body, over):
    result = scene(wrestler(body=body), bob()).play(HIT).table.result
    assert (result is not None and result.winner == "red") is over


def test_a_tackle_drags_a_rider_down():
    effects = settled(fight(wrestler(), bob(mounted=True)), "Ann", "Bob", "tackle", HIT).effects
    assert set(effects) == {"pinned", "prone", "unhorsed"}


def test_a_swordsman_can_free_both_hands_to_tackle():
    played = scene(ann(shield="wood"), bob()).play(
        MISS + HIT, maneuver=["attack", "change-weapon", "attack", "tackle"]
    )
    assert played.conditions("Bob") == ["pinned"]


def test_the_log_says_why_a_side_has_lost_when_its_last_fighter_was_pinned_earlier():
    wrestler = ann(body=15, weapons=[], tactics=["tackle"])
    fighters = wrestler, warrior("Al", "red", mind=9), bob(), warrior("Cy", "blue", mind=1, health=5)
    played = scene(*fighters).play(HIT * 2, target=["Bob", "Cy"])
    assert played.table.result.winner == "red"
    assert "Bob is too weak ever to break the pin." in played.log
