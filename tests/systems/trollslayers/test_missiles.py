import pytest

from tests.systems.trollslayers.cast import (
    ALDRIC_FIRST,
    ARCHER,
    BRENNA_FIRST,
    CROSSBOW,
    MISS,
    corin,
    duel,
    initiatives,
    need,
    needs,
    price,
    scene,
)

ROOTED = {"move": 0}
"""Brenna can then do nothing, though she rolls initiative like anyone else."""
BOW = {"weapons": ["short bow"]}


@pytest.mark.parametrize(("talent", "aims"), [(0, 1), (2, 3)])
def test_aim_builds_up_to_the_talent_plus_one_and_lasts_for_one_shot(talent, aims):
    archer = {**ARCHER, "talents": {"short bow": talent}, "tactics": ["aim", "attack"]}
    played = scene(archer, {**ROOTED, "armor_rating": 20}).play(ALDRIC_FIRST * (aims + 1) + MISS)
    assert needs(played.table.log) == [7 - talent - aims]
    assert "aiming" not in played.conditions("Aldric")


def test_aiming_is_priced_by_the_shot_that_follows():
    fight = duel({**ARCHER, "talents": {"short bow": 1}})
    assert need(fight, "aim", choices={"rounds": "2"}) == [4]
    assert price(fight, "aim").cost.spends == {"no attack this round": 1}


@pytest.mark.parametrize(("shot", "needed"), [(MISS, 6), ([3, 5], 7)])
def test_damage_spoils_an_aim(shot, needed):
    played = scene(ARCHER, BOW).play(ALDRIC_FIRST + shot + ALDRIC_FIRST + MISS, maneuver=["aim"])
    assert needs(played.table.log) == [needed]


@pytest.mark.parametrize("between", ["all-out-defense", "run", "something-else"])
def test_any_other_action_spoils_an_aim(between):
    played = scene({**ARCHER, "position": -140}, BOW)
    played.play((ALDRIC_FIRST + MISS) * 3, maneuver=["aim", "attack", between])
    assert needs(played.table.log) == [7]


def test_a_change_of_target_spoils_an_aim():
    played = scene(ARCHER, ROOTED, corin(**ROOTED))
    played.play([6, 1, 1] * 2 + MISS, maneuver=["aim"], target=["Brenna", "Corin"])
    assert needs(played.table.log) == [7]


def test_only_a_sighted_archer_can_aim():
    assert price(duel(), "aim").reason == "needs a missile weapon"
    assert price(duel(ARCHER), "aim", circumstances=["blind"]).reason == "cannot aim while blind"


def test_bracing_counts_once_and_outside_the_cap_on_aim():
    assert need(duel(CROSSBOW), "attack", "braced") == [6]
    assert need(duel(CROSSBOW), "attack", "braced", "Aldric.prone") == [6]
    assert need(duel(CROSSBOW), "aim", "braced") == [5]


def test_a_shot_on_the_move_or_popping_up_is_not_braced():
    assert need(duel(CROSSBOW), "moving-shot", "braced", choices={"feet": "5"}) == [8]
    assert need(duel(CROSSBOW), "pop-up-attack", "braced", "Aldric.half-cover") == [9]


def test_a_crossbow_takes_a_round_to_reload():
    played = scene(CROSSBOW, ROOTED).play(ALDRIC_FIRST + MISS + ALDRIC_FIRST * 2 + MISS)
    assert needs(played.table.log) == [7, 7]
    assert played.log.count("Aldric reloads.") == 1


def test_a_new_arrow_costs_initiative_and_nothing_to_hit():
    played = scene(ARCHER, ROOTED).play((ALDRIC_FIRST + MISS) * 2)
    assert (initiatives(played), needs(played.table.log)) == ([1, -1], [7, 7])


@pytest.mark.parametrize(
    ("cover", "whole", "left"),
    [
        ("quarter-cover", 1, 0),
        ("half-cover", 2, 1),
        ("three-quarters-cover", 3, 2),
        ("nine-tenths-cover", 4, 2),
    ],
)
def test_popping_up_costs_accuracy_and_some_cover_for_a_round(cover, whole, left):
    played = scene({**ARCHER, "circumstances": [cover]}, BOW)
    played.play((BRENNA_FIRST + MISS * 2) * 2, maneuver=["pop-up-attack"])
    assert needs(played.table.log) == [9, 7]
    assert needs(played.table.log, "Brenna") == [7 + left, 7 + whole]


def test_popping_up_needs_cover():
    assert price(duel(ARCHER), "pop-up-attack").reason == "needs cover of its own"


def test_an_ordinary_shot_can_be_made_to_cost_all_cover():
    played = scene({**ARCHER, "circumstances": ["half-cover"]}, BOW, shooting_keeps_cover=False)
    assert needs(played.play(BRENNA_FIRST + MISS * 2).table.log, "Brenna") == [7]


@pytest.mark.parametrize(("feet", "penalty"), [(5, 1), (-10, 2), (30, 6)])
def test_each_five_feet_moved_spoils_a_shot(feet, penalty):
    played = scene(ARCHER, ROOTED).play(ALDRIC_FIRST + MISS, maneuver=["moving-shot"], feet=[str(feet)])
    assert needs(played.table.log) == [7 + penalty]
    assert played["Aldric"].status.position == -60 + feet


def test_part_of_a_stretch_is_free():
    assert need(duel({**ARCHER, "move": 14}), "moving-shot", choices={"feet": "14"}) == [9]


def test_the_horses_movement_does_not_count():
    assert need(duel({**ARCHER, "mounted": True}), "moving-shot", choices={"feet": "30"}) == [9]


def test_moving_gives_up_cover():
    played = scene({**ARCHER, "circumstances": ["half-cover"]}, BOW)
    played.play(BRENNA_FIRST + MISS * 2, maneuver=["moving-shot"], feet=["-5"])
    assert needs(played.table.log, "Brenna") == [7]


def test_a_runner_is_harder_to_shoot_for_that_round():
    played = scene({**ARCHER, "position": -90}).play(ALDRIC_FIRST + MISS + ALDRIC_FIRST + MISS * 2)
    assert needs(played.table.log) == [8, 7]
    assert "Brenna runs 60 ft toward Aldric." in played.log
