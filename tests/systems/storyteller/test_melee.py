import pytest

from tests.support import priced, settled
from tests.systems.storyteller.scenes import (
    difficulty,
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


def test_a_strike_deals_its_damage_less_soak():
    result = settled(duel(), "Ann", "Bo", "strike", roll(5, 6) + roll(4, 7) + roll(1, 3))
    assert (result.hit, result.harm) == (True, 3)


def test_a_one_cancels_the_only_success():
    assert not settled(duel(), "Ann", "Bo", "strike", [9, 1, 5, 5, 5, 5]).hit


@pytest.mark.parametrize(("weapon", "needed"), [("broadsword", 5), ("mace", 6)])
def test_a_thrust_adds_a_die_and_is_easier_only_with_a_sword(weapon, needed):
    fight = duel({"weapons": [weapon]})
    assert difficulty(priced(fight, "Ann", "Bo", "thrust")) == needed
    assert settled(fight, "Ann", "Bo", "thrust", [needed, *miss(5), *wound(8, dice=8)]).harm == 8


@pytest.mark.parametrize(("rules", "dice"), [({}, 9), ({"head_shot_dice": 4}, 11)])
def test_a_called_shot_to_the_head_adds_dice(rules, dice):
    faces = [8, 7, 7, 7, 7, 7, *wound(dice, dice)]
    assert settled(duel(**rules), "Ann", "Bo", "called-shot", faces, choices={"aim": "head"}).harm == dice


@pytest.mark.parametrize(
    ("aim", "soaked", "effects"),
    [
        ("arm", 1, ["broken-arm", "disarmed"]),
        ("leg", 1, ["broken-leg", "prone"]),
        ("arm", 2, []),
        ("other", 1, []),
    ],
)
def test_three_levels_break_a_limb(aim, soaked, effects):
    dice = roll(1, 6) + roll(4, 7) + roll(soaked, 3)
    assert settled(duel(), "Ann", "Bo", "called-shot", dice, choices={"aim": aim}).effects == effects


def test_a_broken_arm_cannot_take_up_a_two_handed_weapon():
    played = scene({"tactics": ["called-shot"]}, {"weapons": ["quarterstaff", "knife"]})
    played.play(initiative(3, 1) + roll(1, 6) + wound(3), aim=["arm"])
    played.play(initiative(None) + roll(1, 4))
    assert played["Bo"].weapon.name == "knife"


@pytest.mark.parametrize(("footing", "effects"), [(1, ["prone"]), (2, [])])
def test_a_sweep_fells_one_who_cannot_match_its_net_successes(footing, effects):
    dice = roll(3, 6) + roll(1, 6) + [7] * footing + [6] * (5 - footing) + wound(2)
    result = settled(duel(), "Ann", "Bo", "sweep", dice, defense="parry")
    assert (result.harm, result.effects) == (2, effects)


def test_a_swept_fighter_attacks_at_two_more():
    played = scene({"tactics": ["sweep"]}).play(
        initiative(3, 1) + roll(1, 6) + roll(0, 5) + wound(0) + miss()
    )
    assert rolls(played, "attack") == [("Ann", 6, 8), ("Bo", 6, 8)]


@pytest.mark.parametrize(("grip", "effects"), [(1, ["disarmed"]), (2, [])])
def test_a_disarm_needs_three_successes_after_parry_and_grip(grip, effects):
    result = settled(duel(), "Ann", "Bo", "disarm", roll(5, 6) + roll(1, 6) + roll(grip, 6), defense="parry")
    assert (result.hit, result.harm, result.effects) == (True, 0, effects)


def test_a_disarmed_fighter_loses_its_strike_and_spends_a_turn_rearming():
    played = scene({"tactics": ["disarm"]}, {"weapons": ["dagger"]})
    played.play(initiative(3, 1) + roll(3, 6) + roll(0, 6))
    assert rolls(played, "grip") == [("Bo", 6, 5)]
    assert told(played, "Bo's strike comes to nothing")
    played.play(initiative(None, 2))
    assert played["Bo"].weapon.name == "dagger"


def test_a_disarm_takes_one_of_two_like_weapons():
    played = scene({"tactics": ["disarm"]}, {"weapons": ["mace", "mace"]})
    played.play(initiative(3, None) + roll(3, 6) + roll(0, 6))
    assert told(played, "falls to the ground") == 1
    played.play(initiative(None, 2), weapon=["mace 2"])
    assert played["Bo"].status.in_hand == 1


def test_the_unarmed_cannot_strike_or_be_disarmed():
    fight = duel(None, {"weapons": []})
    assert priced(fight, "Ann", "Bo", "disarm").reason == "the target holds no weapon"
    assert priced(fight, "Bo", "Ann", "strike").reason == "needs a melee weapon in hand"


def test_darkness_is_a_named_modifier():
    odds = priced(duel(), "Ann", "Bo", "strike", circumstances=["darkness"])
    assert ("darkness", 2) in [(each.name, each.value) for each in odds.modifiers]


AT_THE_WEAPON = {"aim": "weapon"}


@pytest.mark.parametrize("weapon", ["broadsword", "short bow"])
@pytest.mark.parametrize(("grip", "effects"), [(1, ["disarmed"]), (2, [])])
def test_a_called_shot_at_the_weapon_disarms_with_three_net_successes(weapon, grip, effects):
    dice = roll(4, 6) + roll(grip, 6)
    result = settled(duel({"weapons": [weapon]}), "Ann", "Bo", "called-shot", dice, choices=AT_THE_WEAPON)
    assert (result.effects, result.harm) == (effects, 0)


def test_a_blocked_shot_at_the_weapon_wounds_nobody():
    dice = roll(1, 6) + roll(1, 5)
    assert settled(duel(), "Ann", "Bo", "called-shot", dice, defense="block", choices=AT_THE_WEAPON).harm == 0


def test_a_shot_at_the_weapon_needs_one_to_aim_at():
    odds = priced(duel(None, {"weapons": []}), "Ann", "Bo", "called-shot", choices=AT_THE_WEAPON)
    assert "holds no weapon" in odds.reason


def test_a_shot_at_a_weapon_that_has_since_fallen_comes_to_nothing():
    played = scene({"tactics": ["called-shot"]}, None, fighter("Cy", "red", tactics=["disarm"]))
    played.play(initiative(1, None, 3) + roll(3, 6) + roll(0, 6), aim=["weapon"])
    assert told(played, "Ann's called shot comes to nothing: the target holds no weapon")
