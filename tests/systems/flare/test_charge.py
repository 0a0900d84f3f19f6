import pytest

from bladework import encounter
from bladework.engine import BadInput, edits
from bladework.engine.played import PlayedTable
from tests.systems.flare.scenes import (
    GRIEVOUS,
    MISS,
    aldric,
    attackers,
    brenna,
    chances,
    fighter,
    flare,
    menu,
    modifiers,
    odds,
    said,
    scene,
    sword,
    tries,
)

SPEAR = [sword(name="spear")]


def charger(**keys):
    return aldric(**{"weapons": SPEAR, "tmr": 75, "tactics": ["charge", "strike"], **keys})


def setter(**keys):
    return brenna(**{"weapons": SPEAR, "position": 75, "tactics": ["set-against-charge"], **keys})


@pytest.mark.parametrize(("tmr", "dice"), [(25, 1), (74, 2), (75, 3), (100, 4), (200, 4)])
def test_a_die_for_each_25_of_tmr(tmr, dice):
    charge = odds(flare(charger(tmr=tmr), brenna()), "charge")
    assert modifiers(charge)["charge"] == -10 * dice
    assert f"{-10 * dice} defense this round" in charge.cost.spends
    assert charge.assumes == [f"a run-up of {25 * dice} feet"]


def test_the_dice_add_to_the_damage_and_are_doubled_by_a_grievous_hit():
    fight = flare(charger(), brenna())
    assert tries(fight, "charge", [31, 1, 2, 3, 4]).harm == 10
    assert tries(fight, "charge", [GRIEVOUS - 1, 1, 2, 3, 4]).harm == 26


def test_one_may_charge_more_slowly():
    assert odds(flare(charger(), brenna()), "charge", choices={"dice": "1"}).hit == pytest.approx(0.51)


@pytest.mark.parametrize(
    "keys", [{"weapons": [sword()]}, {"weapons": [sword(name="spear", hands=1)]}, {"tmr": 24}]
)
def test_what_bars_it(keys):
    assert not odds(flare(charger(**keys), brenna()), "charge").legal


@pytest.mark.parametrize(
    ("position", "reason"),
    [(5, "is already in melee"), (24, "needs a run-up of 25 feet"), (156, "out of reach")],
)
def test_it_needs_room_and_covers_twice_tmr(position, reason):
    assert menu(scene(charger(), brenna(position=position)).play([]), "Aldric")["charge"] == reason


def test_a_long_charge_is_one_attack_at_the_end_of_the_round():
    archer = brenna(position=150, initiative=-5, weapons=[sword(name="long bow")])
    played = scene(charger(weapons=[sword(10, "spear")]), archer).play([1, MISS + 5, MISS])
    assert attackers(played) == ["Brenna", "Aldric"]
    assert (chances(played, "Brenna"), chances(played, "Aldric")) == ([91], [31])
    assert played["Aldric"].status.position == 145


def test_a_short_charge_rolls_initiative_and_wins_a_tie():
    played = scene(charger(), brenna(position=30, health=1)).play([8, 8, 30, 1, 1])
    assert played.table.result.winner == "red"


def test_a_set_spear_gains_the_dice_and_loses_defense_but_keeps_its_strike_chance():
    played = scene(charger(), setter()).play([10, 91, 1, 2, 3, 4, 62])
    assert (chances(played, "Brenna"), chances(played, "Aldric")) == ([61 + 30], [61 - 30 + 30])
    assert played.health("Aldric") == 20


def test_both_first_strikes_land_together_before_a_plain_strike():
    plain = fighter("Cato", "blue", position=75, health=1, initiative=-6, weapons=[sword(name="long bow")])
    played = scene(charger(health=1), setter(health=1), plain)
    played.play([10, 1, 50, 1, 1, 1, 1, 50, 1, 1, 1, 1], target=["Brenna"])
    assert attackers(played) == ["Brenna", "Aldric"]
    assert (played.table.result.winner, played.table.result.fallen) == ("blue", (0, 1))


def test_if_nobody_charges_the_setter_strikes_plainly():
    played = scene(aldric(), setter(position=0)).play([9, 1, MISS, 61, 4])
    assert (chances(played, "Aldric"), played.health("Aldric")) == ([61], 26)


def test_a_lone_attempt_to_set_assumes_the_charge():
    result = tries(flare(charger(), setter(tmr=50)), "set-against-charge", [81, 1, 2, 3, MISS])
    assert result.harm == 6
    assert said(result, "assumes that Brenna charges")


def test_a_house_rule_cannot_pass_the_limit_on_dice():
    with pytest.raises(BadInput, match="limit of 100 dice"):
        flare(charge={"damage": "11d6"})


def test_the_odds_of_setting_say_when_the_foe_cannot_charge():
    found = odds(flare(charger(), brenna()), "set-against-charge")
    assert found.assumes == [
        "a plain strike, since Brenna cannot charge (needs a pointed weapon in two hands)"
    ]


@pytest.mark.parametrize("dexterity", [5, 25])
def test_by_default_the_slower_spear_is_set_whoever_declares_first(dexterity):
    played = scene(charger(tactics="default"), setter(tactics="default", dexterity=dexterity)).play([])
    assert said(played, "Aldric declares a charge")
    assert said(played, "Brenna sets the spear")


def test_the_bundled_charge_meets_a_whole_line_of_set_spears():
    written = encounter.read("flare-charge")
    centaurs, *militia = written["fighters"]
    charger = centaurs | {"count": 1, "tactics": ["charge"]}
    chargers = [charger | {"name": f"Centaur {each}", "prefers": f"Spearman {each}"} for each in (1, 2, 3)]
    table = PlayedTable(encounter.build(written | {"fighters": chargers + militia}))
    while table.round < 2 and table.result is None:
        table.step()
    met = [entry.text.split("'s")[0] for entry in table.log if "set spear meets" in entry.text]
    assert sorted(met) == ["Spearman 1", "Spearman 2", "Spearman 3"]


@pytest.mark.parametrize(("closes_by", "dice"), [(70, 0), (45, 1), (20, 2)])
def test_a_charger_has_dice_only_for_the_ground_that_its_target_leaves_it(closes_by, dice):
    """From 75 feet, the run-up that is left is 5, 30 or 55."""
    played = scene(charger(), brenna(position=75, tmr=closes_by))
    played.play([5, 31, 4, *[6] * dice])
    assert chances(played, "Aldric") == [61 - 10 * dice]
    assert played.health("Brenna") == 30 - (4 + 3 + 6 * dice - 3)
    assert said(played, "Aldric's run is cut short")


def test_two_who_charge_each_other_each_run_half_the_way():
    """Each covers 35 feet, which is one die. Each is at -30 defense for the three declared."""
    played = scene(charger(), setter(tmr=75, tactics=["charge"])).play([81, 1, 1, 82])
    assert chances(played, "Aldric") == chances(played, "Brenna") == [61 + 30 - 10]
    assert played.health("Brenna") == 30 - (1 + 3 + 1 - 3)


def test_a_set_spear_has_only_the_dice_that_the_charger_ran_for():
    played = scene(charger(), setter()).play([10])
    edits.amend(played.table, lambda: edits.move(played.table, played["Aldric"], 45))
    assert played.play([91, 1, 6, 99]).health("Aldric") == 30 - (1 + 3 + 6 - 3)


def test_by_default_nobody_charges_a_foe_who_can_step_up_and_strike():
    assert not said(scene(charger(tactics="default"), brenna(position=30)).play([]), "declares a charge")
