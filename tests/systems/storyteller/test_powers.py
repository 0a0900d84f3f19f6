"""Powers and conditions, where this game has its own way with them."""

import pytest

from tests.support import priced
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

WAITS = {"maneuvers": []}
RIPOSTE = {"riposte": {"when": "is-missed", "attack": "strike"}}


def caster(**keys):
    return {"powers": ["bolt"], "tactics": ["bolt"], **keys}


def bolt(**keys):
    return {"bolt": {"target": "foe", "range": 60, "harm": 3, **keys}}


def charmed(**changes):
    return {"charmed": {"changes": changes}}


@pytest.mark.parametrize(("faces", "health"), [([8, 2, 2], 7), ([7, 7, 7], 4), ([8, 1, 2], 4)])
def test_a_save_needs_one_success_on_the_attribute_at_difficulty_eight(faces, health):
    played = scene(caster(), WAITS, powers=bolt(save="stamina")).play(initiative(3, 1) + faces)
    assert played.health("Bo") == health


def test_a_save_loses_dice_to_wounds_and_gains_its_bonus():
    played = scene(caster(), {**WAITS, "wounds": 2}, powers=bolt(save="stamina", save_bonus=2))
    played.play(roll(3, 5) + roll(1, 4) + roll(1, 4))
    assert rolls(played, "stamina save") == [("Bo", 4, 8)]


def test_where_armor_counts_the_whole_soak_is_rolled():
    played = scene(caster(), {**WAITS, "armor": "leather"}, powers=bolt(armor=True))
    assert played.play(initiative(3, 1) + roll(2, 4)).health("Bo") == 6


def test_a_power_leaves_the_whole_pool_for_defense():
    played = scene(caster(), powers=bolt())
    played.play(initiative(1, 3) + miss() + miss(), defense=["parry"], defense_dice=["6"])
    assert rolls(played, "parry") == [("Ann", 6, 6)]
    assert told(played, "Ann means to use bolt in segment 1.")


def test_a_power_and_a_blow_in_one_segment_fell_both_fighters():
    for wits in (2, 4):
        ann = caster(wits=wits, alertness=5 - wits)
        played = scene(ann, powers=bolt(harm=7)).play(initiative(2, 2) + roll(1, 6) + wound(7))
        assert (played.table.result.winner, played.table.result.fallen) == (None, (0, 1))


def test_a_free_attack_has_its_own_pool_and_leaves_the_declared_one():
    played = scene(None, {"powers": ["riposte"]}, powers=RIPOSTE).play(initiative(3, 1) + miss() * 3)
    assert rolls(played, "attack") == [("Ann", 6, 6), ("Bo", 6, 6), ("Bo", 6, 6)]


def test_a_free_attack_at_the_end_of_a_round_finds_its_dice_spent():
    played = scene(None, {"powers": ["riposte"], **WAITS}, powers=RIPOSTE)
    played.play(initiative(3, 1) + miss() * 2)
    assert rolls(played, "attack") == [("Ann", 6, 6), ("Bo", 6, 6)]
    assert not asked(played, "defense", "Ann")
    assert rolls(played.play(initiative(3, 1) + roll(1, 6) + wound(0)), "attack")[-1] == ("Ann", 6, 6)


def test_a_blocked_weapon_fires_its_own_powers_but_not_the_maneuvers():
    powers = {name: {"when": "hits", "harm": harm} for name, harm in (("flame", 1), ("twist", 2))}
    ann = {"weapons": [{"name": "broadsword", "powers": ["flame"]}]}
    played = scene(ann, {"maneuvers": ["block"]}, powers=powers, strike={"powers": ["twist"]})
    played.play(initiative(3, 1) + roll(1, 6) + roll(1, 5) + wound(0), defense=["block"], defense_dice=["5"])
    assert played.health("Bo") == 6


def test_changes_are_dice():
    both = {"conditions": ["charmed"]}
    conditions = charmed(attack=3, defense=1, damage=2, protection=1, initiative=-1)
    played = scene(both, {**both, **WAITS}, conditions=conditions)
    played.play(roll(3, 4) + roll(1, 4) + roll(1, 6 + 3 - 1) + wound(2, dice=9, soak=4))
    assert played.health("Bo") == 5
    assert told(played, "3 Dexterity + 3 Melee + 3 charmed - 1 charmed target = 8")
    card = dict(played.fight.system.view(played.table, played["Ann"]).figures)
    assert [card[key] for key in ("attack dice", "soak", "damage dice")] == ["9", "4", "+2"]


def test_a_change_of_speed_is_feet():
    # Half a run at Dexterity 3 is 43 feet.
    assert scene({"conditions": ["charmed"]}, conditions=charmed(speed=-20))["Ann"].stride == 23


def test_one_who_loses_its_turn_drops_every_declared_attack_and_cannot_defend():
    rules = {"powers": bolt(harm=1, condition="dazed"), "conditions": {"dazed": {"loses_turn": True}}}
    bo = {"weapons": ["knife"], "tactics": ["multiple-strikes", "parry"]}
    played = scene(caster(), bo, fighter("Cy", "red"), **rules).play(initiative(5, 3, 1) + miss())
    assert rolls(played, "attack") == [("Cy", 6, 6)]
    assert told(played, "Bo takes no action: dazed.") == 1


@pytest.mark.parametrize(("levels", "health"), [(7, 3), (8, -1)])
def test_healing_raises_the_incapacitated_but_not_the_dead(levels, health):
    healer = fighter("Cy", "blue", powers=["cure"], tactics=["cure"])
    cure = {"cure": {"target": "allies", "heal": 3}}
    played = scene({"strength": 4}, WAITS, healer, powers=cure)
    played.play(initiative(4, 0, 2) + roll(1, 6) + wound(levels, dice=8), target=["Bo"])
    assert (played.health("Bo"), played["Bo"].fighting) == (health, health > 0)


def test_a_limb_breaks_only_by_the_levels_left_after_resistance():
    def breaks(**bo):
        ann = {"weapons": [{"name": "broadsword", "type": "fire", "damage": 5}]}
        odds = priced(duel(ann, bo), "Ann", "Bo", "called-shot", choices={"aim": "leg"})
        return odds.effects.get("broken-leg", 0)

    # Half of five levels never comes to three.
    assert breaks() > breaks(resists={"fire": "half"}) == 0


def test_a_push_tears_a_staple_free():
    played = scene(caster(), {**WAITS, "conditions": ["stapled"]}, powers=bolt(push=10))
    assert "stapled" not in played.play(initiative(3, 1), maneuver=["wait", "bolt"]).conditions("Bo")
