"""The odds at the table, against values counted die by die."""

from collections import Counter

import pytest

from tests.systems.storyteller.scenes import at_the_table, option_odds


def successes(dice, difficulty):
    """The chance of each number of them, with a botch as none."""
    ways = Counter({0: 1.0})
    for _ in range(dice):
        before, ways = ways, Counter()
        for net, chance in before.items():
            for face in range(1, 11):
                ways[net + (face >= difficulty) - (face == 1)] += chance / 10
    ways[0] = sum(ways.pop(net) for net in list(ways) if net <= 0)
    return ways


def left_over(attack, defense):
    nets = Counter()
    for rolled, chance in attack.items():
        for stopped, more in defense.items():
            nets[max(0, rolled - stopped)] += chance * more
    return nets


def mean_wound(dice):
    return sum(levels * chance for levels, chance in left_over(successes(dice, 6), successes(3, 6)).items())


def facing(maneuver):
    """Bo, who waits, is asked how to meet Ann's attack."""
    gm = at_the_table().say("wait", maneuver)
    assert gm.asked == ("Bo", "defense")
    return gm


@pytest.mark.parametrize(
    ("maneuver", "dice", "difficulty", "damage"),
    [("strike", 6, 6, 7), ("thrust", 6, 5, 8), ("sweep", 6, 8, 7), ("kick", 5, 7, 4)],
)
def test_a_defence_is_priced_against_the_attack_that_is_coming(maneuver, dice, difficulty, damage):
    odds = option_odds(facing(maneuver))
    for defense, its_dice in {"none": 0, "parry": 6, "dodge": 5}.items():
        hit = 1 - left_over(successes(dice, difficulty), successes(its_dice, 6))[0]
        assert (odds[defense].hit, odds[defense].mean_harm) == pytest.approx((hit, hit * mean_wound(damage)))


def test_each_number_of_dice_has_its_own_odds():
    odds = option_odds(facing("thrust").say("parry"))
    hits = {str(dice): 1 - left_over(successes(6, 5), successes(dice, 6))[0] for dice in range(1, 7)}
    assert {dice: each.hit for dice, each in odds.items()} == pytest.approx(hits)


def test_the_odds_go_on_to_the_fall_and_no_further():
    gm = at_the_table(None, {"wounds": 1}).say("strike", "strike")
    odds = option_odds(gm)["none"]
    levels = left_over(successes(7, 6), successes(3, 6))
    # Ann keeps half her dice for Bo's blow, unless she is told otherwise.
    hit = 1 - successes(3, 6)[0]
    assert odds.effects == pytest.approx({"incapacitated": hit * (levels[6] + levels[7])})
    assert odds.cost.mean_harm == 0


@pytest.mark.parametrize("segments", [(3, 1), (3, 3)])
def test_a_sweeps_fall_is_priced_even_while_its_segment_is_open(segments):
    gm = at_the_table({"wits": 4, "alertness": 1}, None, segments).say("strike", "sweep", "none")
    assert gm.asked == ("Ann", "attack-dice")
    falls = 1 - left_over(successes(6, 8), successes(5, 7))[0]
    assert option_odds(gm)["6"].effects["prone"] == pytest.approx(falls)
