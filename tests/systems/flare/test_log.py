"""Every number in the log says where it came from."""

import pytest

from tests.systems.flare.scenes import (
    CRITICAL,
    GRIEVOUS,
    MISS,
    NORMAL,
    aldric,
    brenna,
    flare,
    said,
    scene,
    tries,
)

STRONG = aldric(strength=21, weapons=[{"name": "broadsword", "rank": 6, "strike_chance": 81}])


@pytest.mark.parametrize(
    ("roll", "working"),
    [
        (NORMAL, "17 rolled + 2 strength - 3 protection = 16"),
        (CRITICAL, "17 rolled + 2 strength = 19 (protection does not count)"),
        (GRIEVOUS, "(17 rolled + 2 strength) x 2 = 38 (protection does not count)"),
    ],
)
def test_damage_names_each_die_and_each_part(roll, working):
    told = tries(flare(STRONG, brenna()), "great-blow", [roll, 6, 3, 4])
    assert f"Aldric's damage: broadsword 1d10+4 shows 6, great blow 2d8 shows 3 4; {working}." in told.log


def test_a_pushback_shows_what_passes_protection():
    told = tries(flare(STRONG, brenna()), "pushback", [NORMAL, 6, 34, 2, 50])
    assert said(told, "shows 6; 10 rolled + 2 strength = 12.")
    assert said(told, "Past Brenna's protection of 3, that leaves 9 to push with.")
    assert said(told, "1d6 shows 2; 2 + 4 for damage = 6.")


def test_a_bash_shows_the_total_that_the_table_is_read_with():
    told = tries(flare(aldric(shield={"kind": "kite", "rank": 5}), brenna()), "shield-bash", [NORMAL, 3, 5])
    assert said(told, "1d10 shows 5; 5 + 3 base damage = 8 (has an effect from 9): no further effect.")


def test_an_injury_says_what_more_it_costs():
    assert said(
        tries(flare(grievous_injuries=True), "strike", [GRIEVOUS, 1, 41]), "an ear lost, and 2 more damage"
    )


def test_the_order_gives_each_initiative_after_its_modifiers():
    played = scene(aldric(initiative=2), brenna(position=35, tmr=0)).play([9, 3, MISS, MISS])
    assert said(played, "1d10 shows 9; 9 + 2 initiative - 5 half move = 6.")
    assert said(played, "Order: Aldric on 6; Brenna on 3.")


def test_a_blow_from_one_who_was_felled_on_the_same_initiative_is_explained():
    played = scene(aldric(), brenna(health=1)).play([5, 5, NORMAL, 4, MISS])
    assert said(played, "Brenna acts in that same instant, before falling.")


def test_an_attack_that_cannot_be_made_as_declared_says_so():
    played = scene(aldric(tactics=["disarm"]), brenna(tactics=["bleeder"])).play([9, 1, CRITICAL, 4, MISS])
    assert said(played, "Brenna can no longer make the bleeder as declared (broadsword).")
    assert said(played, "Brenna strikes at Aldric (unarmed).")


def test_a_great_blows_initiative_shows_its_delay():
    played = scene(aldric(rank=6, tactics=["great-blow"]), brenna()).play([9, 5, 1, MISS + 5, MISS])
    assert said(played, "Aldric's initiative: 1d10 shows 9; 9 - 3 great blow = 6.")
    assert said(played, "Aldric's initiative: 1d8 shows 5; 5 - 3 great blow = 2.")
    assert said(played, "Order: Aldric on 2; Brenna on 1.")


def test_a_delay_that_belongs_to_no_one_die_is_named_with_the_order():
    """Of three initiatives the blow takes the first two, whichever dice they come from."""
    played = scene(aldric(rank=10, tactics=["great-blow", "strike"]), brenna()).play([1, 8, 6, 9])
    assert said(played, "Aldric's great blow: initiative 6 - 3 great blow = 3.")


def test_a_slip_is_named():
    played = scene(aldric(rank=6), brenna()).play([6, 6, 1])
    assert said(played, "Aldric's strike: initiative 6 - 1 for sharing a number = 5.")
