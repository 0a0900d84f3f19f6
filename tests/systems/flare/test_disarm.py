import pytest

from bladework import encounter
from bladework.engine import edits
from tests.support import Scene, priced, settled
from tests.systems.flare.scenes import (
    CRITICAL,
    GRIEVOUS,
    MISS,
    aldric,
    brenna,
    chances,
    flare,
    menu,
    odds,
    said,
    scene,
    sword,
    tries,
)

KITE = {"kind": "kite", "rank": 2}


def test_baelic_and_the_snakeman():
    fight = encounter.load("flare-disarm")
    result = settled(fight, "Baelic", "Snakeman", "disarm", [38, 73])
    assert (result.hit, result.harm, result.effects) == (True, 0, [])
    assert said(result, "81 - 20 defense = 61 (hits on 61, critical on 9, grievous on 3)")
    assert said(result, "25 + 6 rank = 31")
    disarm = priced(fight, "Baelic", "Snakeman", "disarm")
    assert (disarm.hit, disarm.effects["disarmed"]) == pytest.approx((0.61, 0.2512))


def test_of_two_clubs_exactly_one_goes():
    played = Scene(encounter.load("flare-disarm", ["*.tactics=plain", 'Baelic.tactics=["disarm", "strike"]']))
    played.play([9, 8, 1, CRITICAL, 4, MISS, MISS])
    assert [each.name for each in played["Snakeman"].in_hands()] == ["war club"]


@pytest.mark.parametrize(("rank", "chance"), [(5, 25), (8, 16), (14, 0)])
def test_lower_rank_lessens_the_chance(rank, chance):
    disarm = odds(flare(aldric(), brenna(rank=rank)), "disarm")
    assert disarm.effects["disarmed"] == pytest.approx(0.09 + 0.52 * chance / 100)


def test_a_shield_is_held_by_its_own_rank():
    disarm = odds(flare(aldric(), brenna(shield=KITE)), "disarm", choices={"item": "shield"})
    assert disarm.effects["disarmed"] == pytest.approx(0.09 + 0.52 * 0.34)


def test_a_critical_always_disarms_and_does_no_damage():
    result = tries(flare(), "disarm", [CRITICAL, 7])
    assert (result.effects, result.harm) == (["disarmed"], 0)
    assert said(result, "7 feet away, in the direction that Aldric chooses")


def test_a_grievous_hit_does_normal_damage_and_no_injury():
    result = tries(flare(grievous_injuries=True), "disarm", [GRIEVOUS, 5], choices={"catch": "no"})
    assert result.harm == 5
    assert said(result, "within 20 feet")


def test_taking_the_weapon_needs_a_free_hand():
    assert said(tries(flare(), "disarm", [GRIEVOUS, 5]), "Aldric takes the broadsword")
    assert said(tries(flare(aldric(shield=KITE), brenna()), "disarm", [GRIEVOUS, 5]), "within 20 feet")


def test_a_natural_weapon_cannot_be_disarmed():
    assert odds(flare(aldric(), brenna(weapons=["claws"])), "disarm").reason == "the target holds nothing"


def test_only_once_a_round():
    played = scene(aldric(rank=6, tactics=["disarm", "strike"]), brenna()).play([])
    assert menu(played, "Aldric")["disarm"] == "only once a round"


def test_the_disarmed_use_fists_and_then_spend_half_a_round_to_rearm():
    played = scene(aldric(tactics=["disarm"]), brenna(rank=6)).play([9, 2, 1, CRITICAL, 4, MISS, MISS])
    played.play([1, 10, 5, MISS, MISS])
    assert chances(played, "Brenna") == [25, 25, 61]
    assert said(played, "5 half-round action")


def test_a_weapon_that_was_taken_stays_lost_and_a_spare_is_drawn():
    armed = brenna(weapons=[sword(), sword(name="dagger", strike_chance=50, carried=True)])
    played = scene(aldric(), armed).play([9, 1, GRIEVOUS, 1, MISS, 9, 9, MISS, MISS], maneuver=["disarm"])
    assert chances(played, "Brenna") == [25, 30]


def test_a_lost_shield_takes_its_defense_with_it():
    played = scene(aldric(rank=6, tactics=["disarm", "strike"]), brenna(shield=KITE))
    played.play([9, 8, 1, CRITICAL, 4, MISS, MISS], item=["shield"])
    assert chances(played, "Aldric") == [61, 71]


def holding(played, name):
    return [each.name for each in played[name].in_hands()]


def snatched(taker, loser):
    """Aldric takes Brenna's weapon in round 1, and she misses him."""
    return scene(taker, loser).play([9, 1, 1, 1, 99], maneuver=["disarm"])


def test_a_snatched_weapon_is_in_the_hand_and_is_used_with_no_rank():
    """A mace has a base of 50 and does 1d10+4. Dexterity adds 14, and a strength of 18 adds 1."""
    played = snatched(aldric(strength=18, weapons=[]), brenna(weapons=[sword(name="mace")]))
    assert (holding(played, "Aldric"), holding(played, "Brenna")) == (["mace"], [])
    before = played.health("Brenna")
    played.play([9, 1, 44, 10, 99])
    assert chances(played, "Aldric")[-1] == 50 + 14 - 20
    assert before - played.health("Brenna") == 10 + 4 + 1 - 3


def test_a_snatched_weapon_like_ones_own_has_ones_own_figures():
    played = snatched(aldric(weapons=[sword(strike_chance=95, carried=True), "unarmed"]), brenna())
    assert (played["Aldric"].arm(played["Aldric"].status.in_hand).strike_chance) == 95


def test_the_taker_strikes_with_its_own_weapon_unless_it_chooses_the_other():
    played = snatched(aldric(), brenna(weapons=[sword(name="mace")]))
    assert holding(played, "Aldric") == ["broadsword", "mace"]
    played.play([9, 1, 99, 99])
    assert chances(played, "Aldric")[-1] == 61
    played = scene(aldric(), brenna(weapons=[sword(name="mace")]))
    answers = ["disarm", "strike", "single-strike", "strike"]
    played.play([9, 1, 1, 1, 99, 9, 1, 99, 99], maneuver=answers, weapon=["mace"])
    assert chances(played, "Aldric")[-1] == 50 + 14 - 20


def test_a_snatched_weapon_can_be_knocked_away_and_picked_up():
    played = scene(aldric(weapons=[]), brenna())
    played.play([9, 1, 1, 1, 99, 1, 9, 3, 4, 99], maneuver=["disarm", "strike", "strike", "disarm"])
    assert said(played, "Aldric is disarmed: the broadsword lands")
    assert said(played, "Aldric spends half the round to pick up the broadsword")
    assert (holding(played, "Aldric"), played.conditions("Brenna")) == (["broadsword"], ["disarmed"])


def test_its_owner_can_snatch_it_back():
    played = scene(aldric(weapons=[]), brenna())
    played.play([9, 1, 1, 1, 99, 9, 1, 99, 1, 1], maneuver=["disarm", "strike", "strike", "disarm"])
    assert (holding(played, "Aldric"), holding(played, "Brenna")) == ([], ["broadsword"])
    assert played.conditions("Aldric") == played.conditions("Brenna") == []
    assert chances(played.play([1, 9, 99, 99]), "Brenna")[-1] == 61


def test_a_two_handed_weapon_taken_in_one_hand_must_be_readied():
    played = snatched(aldric(), brenna(weapons=[sword(name="pike")]))
    assert holding(played, "Aldric") == ["broadsword", "pike"]
    assert [each.name for each in played["Aldric"].ready()] == ["broadsword"]
    assert not menu(played, "Aldric")["draw"]


def test_when_the_gm_rearms_the_owner_the_taker_has_it_no_more():
    played = snatched(aldric(), brenna())
    edits.amend(played.table, lambda: played.table.clear_condition(played["Brenna"], "disarmed"))
    assert holding(played, "Aldric") == holding(played, "Brenna") == ["broadsword"]
