import pytest

from tests.support import priced, settled
from tests.systems.flare.scenes import MISS, attackers, brenna, chances, fighter, flare, said, scene, sword

FAILS, RESISTS = 96, 1
MAIN_HAND, OFF_HAND, FALL = 20, 40, 60


def mob(count, **keys):
    return fighter(
        "Orc", "red", count=count, **{"tactics": ["overwhelm"], "weapons": [sword(name="dagger")], **keys}
    )


def pile(count):
    return {"allies": [f"Orc {number}" for number in range(2, count + 1)]}


def dive(fight, count, dice):
    return settled(fight, "Orc 1", "Brenna", "overwhelm", dice, **pile(count))


def test_barbario():
    fight = flare(mob(7), brenna(strength=25, brawling=10))
    result = dive(fight, 7, [48, 95, 85, 76, MAIN_HAND])
    assert [line.split(" (needs")[0].split()[-1] for line in result.log if "resistance" in line][1:] == [
        "95",
        "85",
        "75",
    ]
    assert set(result.effects) == {"overwhelmed", "disarmed"}
    overwhelm = priced(fight, "Orc 1", "Brenna", "overwhelm", **pile(7))
    assert 1 - overwhelm.effects["overwhelmed"] == pytest.approx(0.57534375)


@pytest.mark.parametrize(
    ("dice", "harm", "words"),
    [
        ([1], 0, "drops the broadsword"),
        ([21], 0, "drops the kite shield"),
        ([41, 3], 3, "3 non-lethal damage"),
        ([61, 6], 6, "takes 6 damage"),
        ([71, 8], 8, "8 non-lethal damage"),
        ([81, 6, 6], 12, "takes 12 damage"),
        ([91, 6, 6, 6], 18, "takes 18 damage"),
        ([96, 1, 1, 1, 69, 90], 3 + 5, "cannot rise"),
    ],
)
def test_each_effect(dice, harm, words):
    result = dive(flare(mob(4), brenna(shield={"kind": "kite"}), grievous_injuries=True), 4, [FAILS, *dice])
    assert result.harm == harm
    assert said(result, words)


def test_a_second_fall_is_a_d4():
    assert dive(flare(mob(5), brenna()), 5, [FAILS, FALL, 3, FAILS, FALL, 4]).harm == 7


def test_three_fail_and_are_off_balance_through_the_next_round():
    played = scene(mob(3, tactics="plain"), brenna(dexterity=16))
    played.play([1, 99], maneuver=["overwhelm"] * 3)
    for _ in range(2):
        played.play([1, 1, 1, 9, 99, MISS, MISS, MISS])
    assert chances(played, "Brenna") == [81, 81, 61]


def test_four_who_are_resisted_suffer_nothing():
    assert chances(scene(mob(4), brenna()).play([1, RESISTS, MISS]), "Brenna") == [61]


def test_only_arrivals_count():
    late = fighter("Straggler", "red", position=35, health=1, tactics=["overwhelm"])
    played = scene(mob(3), late, brenna(weapons=[sword(name="long bow")]))
    played.play([6, 50, 1], target=["Straggler"])
    assert said(played, "Straggler will try to overwhelm Brenna, on initiative 5")
    assert "off-balance" in played.conditions("Orc 1")


def overwhelmed(target, **keys):
    return scene(mob(4, **keys), target).play([1, FAILS, OFF_HAND, MISS])


def test_close_quarters_allow_only_small_weapons():
    assert chances(overwhelmed(brenna()), "Brenna") == [45 - 20]
    assert chances(overwhelmed(brenna(weapons=[sword(name="dagger")])), "Brenna") == [61]


def test_later_rounds_bring_1d3_effects_from_the_whole_pile():
    played = overwhelmed(brenna()).play([1, 3, 61, 1, 61, 2, 61, 3, MISS])
    assert played.health("Brenna") == 30 - 6


@pytest.mark.parametrize(("roll", "free"), [(40, True), (41, False)])
def test_breaking_out_takes_the_round(roll, free):
    played = scene(mob(4), brenna(tactics=["break-out", "strike"])).play([1, FAILS, OFF_HAND, MISS])
    played.play([1, 1, OFF_HAND, roll])
    assert ("overwhelmed" not in played.conditions("Brenna"), attackers(played)) == (free, ["Brenna"])


def test_one_who_strikes_does_not_count_against_the_break_out():
    stabber = fighter("Stabber", "red", dexterity=5, weapons=[sword(name="dagger")])
    played = scene(stabber, mob(3), brenna(dexterity=16, tactics=["break-out", "strike"]))
    played.play([1, FAILS, OFF_HAND, MISS], maneuver=["overwhelm"]).play([2, 1, 1, OFF_HAND, MISS, 47])
    assert said(played, "30 (2 x 15 strength) + 32 (2 x 16 dexterity) - 15 attackers = 47")
    assert attackers(played) == ["Brenna", "Stabber"]


def test_a_pile_that_nobody_holds_breaks_up():
    played = scene(mob(4, tactics="plain"), brenna(dexterity=16))
    played.play([1, FAILS, OFF_HAND, MISS], maneuver=["overwhelm"] * 4).play([1, 1, 1, 1, 9] + [MISS] * 5)
    assert "overwhelmed" not in played.conditions("Brenna")


def test_a_newcomer_forces_a_roll():
    late = fighter("Straggler", "red", position=100, tactics=["overwhelm"])
    played = (
        scene(mob(4), late, brenna()).play([1, 2, FAILS, OFF_HAND, MISS]).play([1, 1, OFF_HAND, 35, MISS])
    )
    assert said(played, "- 10 numbers = 35")


@pytest.mark.parametrize("seed", range(8))
def test_a_target_who_advances_as_the_mob_arrives_stays_under_it(seed):
    played = scene(mob(4, position=35), brenna())
    # The seed draws the lots that order simultaneous moves.
    played.table.seed = seed
    played.play([10, FAILS, OFF_HAND, MISS])
    assert said(played, "together on 5")
    assert [played.conditions(f"Orc {number}") for number in (1, 2, 3, 4)] == [["holding on"]] * 4


def test_the_odds_of_too_few_say_how_many_it_takes():
    fight = flare(mob(4), brenna())
    assert (
        "2 attackers of the 4 needed" in priced(fight, "Orc 1", "Brenna", "overwhelm", **pile(2)).assumes[0]
    )
    assert not priced(fight, "Orc 1", "Brenna", "overwhelm", **pile(4)).assumes


def test_a_lone_break_out_is_from_the_foes_named():
    others = ["Orc 2", "Orc 3", "Orc 4"]
    found = priced(flare(mob(5), brenna()), "Brenna", "Orc 1", "break-out", targets=others)
    assert found.cost.effects["freed"] == pytest.approx((2 * (15 + 15) - 4 * 5) / 100)


def test_an_effect_on_an_empty_hand_is_told():
    assert said(dive(flare(mob(4), brenna()), 4, [FAILS, OFF_HAND]), "Brenna holds nothing in that hand")


@pytest.mark.parametrize(("rules", "harm"), [({}, 9), ({"overwhelm_crush_doubled": True}, 18)])
def test_a_switch_doubles_the_grievous_crush_and_no_other_row(rules, harm):
    fight = flare(mob(4), brenna(), **rules)
    assert [dive(fight, 4, [FAILS, row, 2, 3, 4]).harm for row in (95, 96)] == [9, harm]
