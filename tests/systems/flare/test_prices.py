"""The odds that the table shows beside each option."""

import pytest

from bladework.journal.advising.prices import prices
from tests.journal.playing import GM
from tests.systems.flare.scenes import GRIEVOUS, aldric, brenna


def at_the_table(*fighters, **rules):
    return GM({"system": "flare", "fighters": list(fighters), "rules": rules}, everyone=True)


def odds_of(gm, option):
    return next(each.odds for each in prices(gm.live.standing()).options if each.option == option)


@pytest.mark.parametrize(("blow", "hit"), [("strike", 0.41), ("great-blow", 0.51), ("knockdown", 0.16)])
def test_a_dodge_is_priced_against_the_blow_that_is_coming(blow, hit):
    """81 - 20 defense - 20 for the dodge, then +10 for a Great Blow, or -25 to knock down a larger foe."""
    gm = at_the_table(aldric(rank=6), brenna(size="large")).say(blow)
    assert odds_of(gm, "dodge").cost.hit == pytest.approx(hit)


def test_an_option_in_mid_attack_is_priced_with_the_roll_that_has_been_made():
    """The grievous hit is certain by now, and does 1d8+3 less 3."""
    gm = at_the_table(aldric(), brenna()).say("disarm", "strike", 9, 1, GRIEVOUS)
    caught = odds_of(gm, "yes")
    assert (caught.effects["disarmed"], caught.mean_harm) == pytest.approx((1, 4.5))


def test_an_attack_is_followed_to_its_free_attack():
    """The Bleeder must turn to another foe, who hits back on 25% for 3.24."""
    foes = brenna(health=1), {**brenna(), "name": "Dara", "count": 2}
    gm = at_the_table(aldric(rank=6), *foes, grievous_injuries=False)
    gm.say("bleeder", "Brenna", "2", "strike", "Brenna", "strike", "strike", "strike", 9, 8, 1, 1, 1, 50, 8)
    assert odds_of(gm, "Dara 1").cost.mean_harm == pytest.approx(0.25 * 3.24)
