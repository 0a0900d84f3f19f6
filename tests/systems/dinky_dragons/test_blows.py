"""The eight Blows."""

import pytest

from bladework.analysis.odds import odds
from bladework.engine import Illegal
from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    CRITICAL,
    HIT,
    MISS,
    ann,
    asked,
    bob,
    fight,
    making,
    rolls,
    scene,
    warrior,
)


@pytest.mark.parametrize(
    ("blow", "initiative", "attack", "defense", "damage"),
    [
        ("agile-blow", 2, 0, 0, 1),
        ("devastating-blow", 0, 2, -3, 2),
        ("fearless-blow", 0, 2, -1, 0),
        ("savage-blow", -3, 1, -1, 1),
        ("wary-blow", 0, 0, 2, -1),
    ],
)
def test_a_blow_changes_initiative_attack_defense_and_damage_for_one_round(
    blow, initiative, attack, defense, damage
):
    played = scene(ann(mind=17, tactics=[blow]), bob()).play(HIT + MISS * 3)
    assert rolls(played) == [("Ann", 11 + attack), ("Bob", 11 - defense), ("Ann", 11), ("Bob", 11)]
    assert played.health("Bob") == 18 - 5 - damage
    orders = [line for line in played.log if line.startswith("Initiative")]
    assert orders[:2] == [f"Initiative: Ann {26 + initiative}, Bob 16.", "Initiative: Ann 26, Bob 16."]


def test_an_agile_blow_gets_in_first():
    assert rolls(scene(ann(), bob(tactics=["agile-blow"])).play(MISS * 2)) == [("Bob", 11), ("Ann", 11)]


def test_a_savage_blow_comes_late_and_its_opening_is_there_from_the_start():
    assert rolls(scene(ann(tactics=["savage-blow"]), bob()).play(MISS * 2)) == [("Bob", 12), ("Ann", 12)]


def test_a_critical_doubles_the_weapon_and_then_the_blow_is_added():
    assert settled(fight(), "Ann", "Bob", "devastating-blow", CRITICAL).harm == 12


def test_a_wary_blow_never_heals():
    feeble = fight(ann(damage=0), bob())
    assert priced(feeble, "Ann", "Bob", "wary-blow").harm == {0: pytest.approx(1)}


def test_defense_rank_can_fall_below_zero():
    played = scene(ann(armor="none", tactics=["devastating-blow"]), bob(weapons=["knife"])).play(MISS * 2)
    assert rolls(played)[1] == ("Bob", 9 + 3 + 1 + 3)


def test_a_rabid_blow_is_two_attacks_on_one_target():
    played = scene(ann(tactics=["rabid-blow"]), bob(), warrior("Cy", "blue")).play(HIT * 2, target=["Cy"])
    assert rolls(played) == [("Ann", 9), ("Ann", 9)]
    assert (asked(played, "target"), played.health("Cy")) == (["Ann"], 8)


def test_the_second_rabid_attack_is_lost_with_its_target():
    played = scene(ann(tactics=["rabid-blow"]), bob(), warrior("Cy", "blue", health=5))
    played.play(HIT + MISS, target=["Cy"])
    assert rolls(played) == [("Ann", 9), ("Bob", 11)]


def test_a_stunning_blow_opens_its_target_to_all_foes_for_the_round():
    played = scene(ann(mind=5, tactics=["stunning-blow"]), bob(mind=3), warrior("Al", "red"))
    played.play(HIT + making(10) + MISS * 3)
    assert rolls(played) == [("Ann", 11), ("Al", 12), ("Bob", 11), ("Al", 11)]
    assert played.health("Bob") == 13


def test_a_save_against_a_stunning_blow_leaves_only_its_damage():
    result = settled(fight(), "Ann", "Bob", "stunning-blow", HIT + making(9))
    assert (result.harm, list(result.effects)) == (5, [])


@pytest.mark.parametrize(("switch", "main_hand"), [(0, 11), (1, 12)])
def test_a_twin_blow_has_no_off_hand_penalty(switch, main_hand):
    twin = ann(weapons=["long sword", "long sword"], tactics=["twin-blow"])
    played = scene(twin, bob(), warrior("Cy", "blue"), twin_blows_main_hand=switch).play(
        HIT * 2, target=["Bob"]
    )
    assert rolls(played) == [("Ann", main_hand), ("Ann", 11)]
    assert played.health("Bob") == 8


def test_any_other_blow_uses_the_main_weapon_alone():
    assert (
        settled(
            fight(ann(weapons=["long sword", "axe"]), bob()), "Ann", "Bob", "fearless-blow", making(13)
        ).harm
        == 5
    )


@pytest.mark.parametrize(
    ("calling", "legal"), [("Warrior", True), ("ranger", True), ("rogue", True), ("wizard", False)]
)
def test_only_three_classes_have_the_blows(calling, legal):
    duel = fight(ann(**{"class": calling}), bob())
    assert priced(duel, "Ann", "Bob", "agile-blow").legal is legal
    assert priced(duel, "Ann", "Bob", "kick").legal


@pytest.mark.parametrize(("switch", "targets"), [("each-once", [13, 12, 11]), ("one-in-all", [13, 11, 11])])
def test_a_blow_is_spent_even_by_a_miss(switch, targets):
    played = scene(ann(mind=17, tactics=["fearless-blow", "savage-blow"]), bob(), blows_per_scene=switch)
    assert [target for who, target in rolls(played.play(MISS * 6)) if who == "Ann"] == targets


def test_a_spent_blow_is_refused_with_the_reason():
    with pytest.raises(Illegal, match="no use of it is left"):
        scene().play(MISS * 2, maneuver=["attack", "wary-blow", "attack", "wary-blow"])


def test_a_blow_can_be_a_punch_or_a_kick():
    assert settled(fight(), "Ann", "Bob", "agile-blow", HIT, choices={"with": "punch"}).harm == 4
    assert settled(fight(), "Ann", "Bob", "agile-blow", HIT, choices={"with": "kick"}).harm == 5


def test_an_archer_who_declares_a_blow_shoots():
    played = scene(ann(weapons=["bow"], tactics=["devastating-blow"]), bob()).play(HIT)
    assert (rolls(played), played.health("Bob")) == ([("Ann", 9 + 5 + 1 + 2 - 5)], 18 - 4 - 2)
    assert "Ann shoots a bow at Bob." in played.log


def test_a_rabid_blow_goes_on_after_a_throw_with_the_next_weapon():
    played = scene(ann(weapons=["javelin", "axe"], tactics=["rabid-blow"]), bob()).play(HIT * 2)
    assert (rolls(played), played.health("Bob")) == ([("Ann", 9 - 2), ("Ann", 10 - 2)], 18 - 3 - 3)


def test_a_blow_is_not_wasted_on_preparing_a_net():
    played = scene(ann(weapons=["large net"], tactics=["fearless-blow"]), bob()).play(
        HIT, **{"with": ["punch"]}
    )
    assert played.health("Bob") == 18 - 3


def test_a_swordsman_is_not_asked_whether_to_kick():
    assert not asked(scene(ann(tactics=["agile-blow"]), bob()).play(HIT), "with")
    assert asked(scene(ann(weapons=["knife"], tactics=["agile-blow"]), bob()).play(HIT), "with") == ["Ann"]


# Declaring late


def test_a_quick_blow_declared_on_ones_own_turn_overtakes_nobody():
    played = scene().play(MISS + HIT, maneuver=["decide-later", "attack", "agile-blow"], cut_in=["none"])
    assert rolls(played) == [("Ann", 11), ("Bob", 11)]
    assert played.health("Ann") == 12


def test_a_quick_blow_cuts_in_ahead_of_those_who_have_not_acted():
    played = scene(ann(), bob(), warrior("Al", "red", mind=17))
    played.play(MISS * 3, maneuver=["decide-later", "attack", "attack"], cut_in=["agile-blow"])
    assert [who for who, _ in rolls(played)] == ["Al", "Bob", "Ann"]
    assert asked(played, "cut-in") == ["Bob"]


def test_a_late_savage_blow_still_waits():
    played = scene(ann(tactics=["decide-later", "savage-blow"]), bob()).play(MISS * 2)
    assert rolls(played) == [("Bob", 12), ("Ann", 12)]


def test_a_delay_does_not_make_a_blows_initiative_free():
    with pytest.raises(Illegal, match="a delay leaves none to pay with"):
        scene().play(MISS * 2, maneuver=["attack", "delay", "savage-blow"])
    played = scene().play(MISS * 2, maneuver=["attack", "delay", "fearless-blow"])
    assert rolls(played) == [("Bob", 11), ("Ann", 13)]


def test_a_late_penalty_to_defense_lasts_until_the_next_turn():
    played = scene(ann(), bob(tactics=["decide-later", "devastating-blow"])).play(MISS * 5)
    assert [target for who, target in rolls(played) if who == "Ann"] == [11, 14, 11]


def test_a_late_bonus_to_defense_ends_with_the_round():
    played = scene(ann(), bob(tactics=["decide-later", "wary-blow"])).play(MISS * 3)
    assert rolls(played)[2] == ("Ann", 11)


def test_a_declared_blow_can_still_be_priced_before_it_is_struck():
    played = scene(ann(tactics=["fearless-blow"]), bob(tactics=["wary-blow"])).play([])
    assert odds(played.fight, "Ann", "Bob", "fearless-blow", state=played.table.state()).hit == pytest.approx(
        0.625
    )
