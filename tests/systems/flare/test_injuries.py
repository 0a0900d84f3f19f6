import pytest

from tests.systems.flare.scenes import (
    GRIEVOUS,
    MISS,
    aldric,
    attackers,
    brenna,
    chances,
    flare,
    odds,
    said,
    scene,
    sword,
    tries,
)

WEAPON_FOR = {range(1, 21): "dagger", range(21, 81): "broadsword", range(81, 101): "mace"}

# The rolls, the extra loss, any further face, and the effects.
ROWS = [
    (1, 5, 1, [], {"bleeding"}), (6, 7, 2, [], {"maimed"}), (8, 8, 3, [], set()), (9, 10, 2, [], {"maimed"}),
    (11, 11, 0, [], {"killed"}), (12, 12, 3, [], set()), (13, 13, 2, [1], {"killed"}),
    (13, 13, 2, [2], set()), (14, 18, 3, [], {"bleeding"}), (19, 20, 1, [], set()), (21, 25, 2, [], set()),
    (26, 27, 2, [], {"bleeding", "maimed"}), (28, 30, 2, [], {"bleeding", "maimed", "disarmed"}),
    (31, 34, 0, [], set()), (35, 35, 5, [], {"bleeding", "maimed"}),
    (36, 36, 5, [], {"bleeding", "maimed", "disarmed"}), (37, 40, 4, [], {"bleeding"}),
    (41, 42, 2, [], set()), (43, 43, 0, [], set()), (44, 50, 2, [], {"bleeding"}), (51, 52, 4, [], {"prone"}),
    (53, 60, 2, [], {"maimed", "disarmed"}), (61, 67, 2, [], {"maimed"}), (68, 69, 4, [3], {"killed"}),
    (68, 69, 4, [4], {"maimed", "disarmed"}), (70, 74, 3, [], set()), (75, 80, 5, [], set()),
    (81, 84, 2, [], {"bleeding"}), (85, 87, 2, [4], {"maimed", "disarmed"}), (88, 89, 2, [4], {"maimed"}),
    (90, 94, 5, [], {"prone"}), (95, 97, 8, [], {"unconscious"}), (98, 100, 7, [], {"prone"}),
]  # fmt: skip


def injurer(weapon, **keys):
    return aldric(weapons=[sword(name=weapon)], **keys)


@pytest.mark.parametrize(("low", "high", "loss", "further", "effects"), ROWS)
def test_each_row(low, high, loss, further, effects):
    weapon = next(name for rolls, name in WEAPON_FOR.items() if low in rolls)
    fight = flare(injurer(weapon), brenna(), grievous_injuries=True)
    for roll in (low, high):
        result = tries(fight, "strike", [GRIEVOUS, 1, roll, *further])
        assert (result.harm, set(result.effects)) == (8 + loss, effects)


@pytest.mark.parametrize(
    ("weapon", "roll"), [("dagger", 21), ("broadsword", 20), ("broadsword", 81), ("mace", 69)]
)
def test_a_roll_outside_the_weapons_rows_is_no_injury(weapon, roll):
    assert (
        tries(flare(injurer(weapon), brenna(), grievous_injuries=True), "strike", [GRIEVOUS, 1, roll]).harm
        == 8
    )


def test_the_odds_count_the_extra_loss():
    losses = 5 * 1 + 2 * 2 + 3 + 2 * 2 + 3 + 2 + 5 * 3 + 2 * 1
    strike = odds(flare(injurer("dagger"), brenna(), grievous_injuries=True), "strike")
    assert strike.mean_harm == pytest.approx(3.24 + 0.03 * losses / 100)


def test_a_mortal_wound_ends_the_fight_whatever_the_hit_points():
    played = scene(injurer("dagger"), brenna(), grievous_injuries=True).play([9, 1, GRIEVOUS, 1, 11])
    assert (played.table.result.winner, played.health("Brenna")) == ("red", 22)


def test_the_sword_of_a_useless_arm_is_taken_up_in_the_other():
    played = scene(grievous_injuries=True).play([9, 1, GRIEVOUS, 1, 53, MISS]).play([9, 9, MISS, MISS])
    assert chances(played, "Brenna") == [45 - 20, 61]
    assert (played["Brenna"].status.in_hand, played["Brenna"].status.off_hand) == (0, 1)


def test_a_two_handed_weapon_is_lost_with_either_arm():
    pikeman = brenna(weapons=[sword(name="pike")])
    played = scene(aldric(), pikeman, grievous_injuries=True).play(
        [9, 1, GRIEVOUS, 1, 61, MISS, 9, 1, MISS, MISS]
    )
    assert chances(played, "Brenna") == [25, 25]


def test_a_numbed_arm_recovers():
    played = scene(injurer("mace"), brenna(), grievous_injuries=True).play([9, 1, GRIEVOUS, 1, 88, 1, MISS])
    assert "off-arm-useless" in played.conditions("Brenna")
    assert played.play([9, 1, MISS, MISS]).conditions("Brenna") == []


def test_the_crippled_fight_on_from_the_ground():
    played = scene(grievous_injuries=True).play([9, 1, GRIEVOUS, 1, 51, MISS, 9, 1, MISS, MISS])
    assert chances(played, "Aldric") == [61, 81]
    assert attackers(played).count("Brenna") == 2


def test_the_injury_of_a_killing_blow_is_still_told():
    assert said(
        scene(aldric(), brenna(health=5), grievous_injuries=True).play([9, 1, GRIEVOUS, 1, 41]), "an ear lost"
    )
