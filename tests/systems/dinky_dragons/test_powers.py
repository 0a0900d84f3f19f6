"""Powers, where they meet this game's saves, parries, pins and poison."""

import pytest

from bladework.engine import BadInput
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

RIPOSTE = {"riposte": {"when": "is-missed", "attack": "attack"}}
FOLLOW_UP = {"follow-up": {"when": "hits", "attack": "attack"}}
HELD = {"held": {"rounds": 1, "loses_turn": True}}


def caster(**power):
    """Ann uses the power once, before Bob's turn."""
    return ann(powers=["spell"], tactics=["spell"]), {"spell": {"uses": 1, "target": "foe", **power}}


@pytest.mark.parametrize(("attribute", "needed"), [("body", 9 + 1), ("mind", 7 + 1 - 1)])
def test_a_save_is_three_dice_under_the_attribute(attribute, needed):
    user, powers = caster(harm=5, save=attribute, save_bonus=1)
    for total, health in ((needed, 18), (needed + 1, 13)):
        played = scene(user, bob(conditions=["stunned"]), powers=powers).play(making(total))
        assert played.health("Bob") == health


def test_everyone_is_in_range_and_a_push_does_nothing():
    user, powers = caster(harm=2, push=30)
    played = scene(user, bob(position=500), powers=powers).play([])
    assert played.health("Bob") == 16
    assert not [line for line in played.log if "driven" in line or "moves" in line]


def test_armor_stops_none_of_a_powers_harm():
    user, powers = caster(harm=5, armor=True)
    assert scene(user, bob(armor="plate"), powers=powers).play([]).health("Bob") == 13


def test_damage_and_protection_count_after_a_critical_and_on_the_card():
    conditions = {
        "mighty": {"changes": {"damage": 3}},
        "warded": {"changes": {"protection": 1, "speed": -40}},
    }
    played = scene(ann(conditions=["mighty"]), bob(conditions=["warded"]), conditions=conditions)
    assert played.play(CRITICAL).health("Bob") == 18 - (2 * 5 + 3 - 1)
    hers, his = (
        dict(played.fight.system.view(played.table, played[name]).figures) for name in ("Ann", "Bob")
    )
    assert (hers["damage"], his["protection"], his["speed"]) == ("8", "1", "0")


def test_slowing_a_foe_in_mid_round_moves_it_down_the_order():
    user, powers = caster(condition="slow")
    cat, slow = warrior("Cat", "blue", mind=6), {"slow": {"changes": {"initiative": -2}}}
    played = scene(user, bob(), cat, powers=powers, conditions=slow).play(MISS * 2, target=["Bob"])
    assert [who for who, _ in rolls(played)] == ["Cat", "Bob"]


def test_a_parried_attack_is_a_miss_and_the_riposte_needs_no_action():
    played = scene(ann(), bob(powers=["riposte"]), powers=RIPOSTE).play(HIT + PASS + HIT, defense=["parry"])
    assert (played.health("Ann"), played.health("Bob")) == (13, 18)


def test_a_free_attack_leaves_the_plan_and_carries_none_of_it():
    clubber = bob(weapons=["mace"], powers=["riposte"], tactics=["knockout", "attack"])
    played = scene(ann(), clubber, powers=RIPOSTE).play(MISS * 3)
    assert rolls(played) == [("Ann", 11), ("Bob", 10), ("Bob", 10 - 5)]


def test_a_free_blow_is_not_spent_and_opens_no_guard():
    powers = {"riposte": {"when": "is-missed", "attack": "devastating-blow"}}
    played = scene(ann(), bob(powers=["riposte"]), powers=powers).play(MISS + HIT)
    assert (rolls(played)[1], played.health("Ann")) == (("Bob", 11 + 2), 18 - 7)
    assert (played["Bob"].status.blows_spent, played["Bob"].status.blow) == ((), "")


def test_a_tackle_cannot_be_free():
    with pytest.raises(BadInput, match="cannot be made as a free attack"):
        fight(powers={"pounce": {"when": "round", "attack": "tackle"}})


def test_parrying_a_free_attack_costs_the_action():
    played = scene(ann(powers=["follow-up"]), bob(), powers=FOLLOW_UP)
    played.play(HIT + HIT + PASS + MISS, defense=["none", "parry"])
    assert [who for who, _ in rolls(played)] == ["Ann"] * 3
    assert played.health("Bob") == 13


@pytest.mark.parametrize(("covers", "dice", "health"), [("each-attack", PASS, 13), ("one-attack", [], 8)])
def test_a_parry_that_was_taken_up_meets_that_foes_free_attack(covers, dice, health):
    played = scene(ann(powers=["follow-up"]), bob(), powers=FOLLOW_UP, parry_covers=covers)
    assert played.play(HIT + FAIL + HIT + dice, defense=["parry"]).health("Bob") == health


def test_nobody_parries_before_the_turns_begin():
    played = scene(ann(powers=["lash"]), bob(), powers={"lash": {"when": "round", "attack": "attack"}})
    assert played.play(HIT).health("Bob") == 13
    assert not asked(played, "defense")


def test_a_power_on_the_dodge_fires_only_for_one_who_dodges():
    rules = {"powers": RIPOSTE, "sidestep": {"based_on": "dodge", "powers": ["riposte"]}}
    for check, attackers in ((PASS, ["Bob", "Ann"]), (FAIL, ["Bob"])):
        played = scene(ann(tactics=["sidestep"]), bob(), **rules).play(check + MISS * len(attackers))
        assert [who for who, _ in rolls(played)] == attackers


def test_one_who_loses_its_turn_neither_parries_nor_ripostes():
    victim = bob(conditions=["held 2"], powers=["riposte"])
    played = scene(ann(), victim, powers=RIPOSTE, conditions=HELD).play(HIT + MISS)
    assert (rolls(played), asked(played, "defense")) == ([("Ann", 11)] * 2, [])
    assert played.log.count("Bob takes no action: held.") == 2


def test_losing_the_turn_stops_a_declared_blow():
    user, powers = caster(condition="held")
    played = scene(user, bob(tactics=["fearless-blow"]), powers=powers, conditions=HELD).play(MISS)
    assert [who for who, _ in rolls(played)] == ["Ann"]
    assert played["Bob"].status.blows_spent == ("fearless-blow",)


def test_a_pinner_who_loses_its_turn_lets_go():
    played = scene(ann(weapons=[], tactics=["tackle"]), bob(), conditions=HELD)
    edit(played.play(HIT, maneuver=["attack", "tackle", "something-else"]), "Ann", "held").play([])
    assert not played["Bob"].has("pinned")


def test_a_parry_loses_a_declared_power_but_not_its_use():
    drinker = bob(powers=["healing-potion"], tactics=["healing-potion"])
    played = scene(ann(), drinker).play(HIT + PASS, defense=["parry"])
    assert "Bob's healing potion is lost: the parry takes its place." in played.log
    assert played["Bob"].uses_left("healing-potion") == 1


def test_a_powers_poison_begins_that_round_and_lasts_its_rounds():
    user, powers = caster(condition="weak-poison", rounds=2)
    assert scene(user, bob(mind=10), powers=powers).play(MISS * 9).health("Bob") == 16


def test_a_powers_weak_poison_does_not_replace_a_deadly_one():
    user, powers = caster(condition="weak-poison")
    assert scene(user, bob(poisoned="deadly"), powers=powers).play([]).conditions("Bob") == ["deadly-poison"]


def test_a_powers_pin_leaves_a_tackler_its_hold():
    powers = {"crush": {"when": "hits", "condition": "pinned"}}
    played = scene(ann(weapons=[], tactics=["tackle"], powers=["crush"]), bob(), powers=powers).play(HIT)
    assert played["Bob"].status.pinned_by == 0


def test_the_raised_act_from_the_next_round():
    healer = warrior("Cat", "blue", mind=6, powers=["cure"], tactics=["cure"])
    powers = {"cure": {"uses": 1, "target": "ally", "heal": 6}}
    played = scene(ann(), bob(health=4), healer, powers=powers).play(HIT + MISS * 2, target=["Bob", "Bob"])
    assert played.health("Bob") == 4
    assert [who for who, _ in rolls(played)] == ["Ann", "Ann", "Bob"]
