"""Exact odds and whole fights, against figures worked out apart from the rules."""

import icepool
import pytest
from msgspec import structs

from bladework import encounter
from bladework.analysis.forecast import forecast
from bladework.engine.sampled import SampledTable
from tests.support import priced
from tests.systems.dinky_dragons.scenes import ann, bob, fight

DUEL = "dinky-dragons-duel"


@pytest.mark.parametrize(
    ("maneuver", "hit", "mean"),
    [("attack", 0.625, 3.1944444444), ("devastating-blow", 0.8379629630, 5.9583333333)],
)
def test_the_duels_odds(maneuver, hit, mean):
    odds = priced(encounter.load(DUEL), "Aldric", "Brenna", maneuver)
    assert (odds.hit, odds.mean_harm) == pytest.approx((hit, mean), abs=1e-9)


def test_the_plain_duel_with_a_rank_more_of_combat():
    result = forecast(encounter.load(DUEL, ["*.tactics=plain", "Aldric.combat=2"]), method="exact")
    assert result.wins["red"] == pytest.approx(0.6524398236, abs=1e-9)


@pytest.mark.parametrize("tactics", ["plain", "default", '["savage-blow", "parry", "rabid-blow"]'])
def test_a_mirror_duel_is_even(tactics):
    result = forecast(encounter.load(DUEL, [f"*.tactics={tactics}"]), method="exact")
    assert result.wins["red"] == pytest.approx(result.wins["blue"])


def harm_of(target, damage, bonus=0):
    def harm(*faces):
        return 0 if sum(faces) > target else damage * (2 if len(set(faces)) == 1 else 1) + bonus

    return icepool.map(harm, icepool.d6, icepool.d6, icepool.d6)


def assert_harm(odds, die):
    assert odds.harm == pytest.approx({harm: float(die.probability(harm)) for harm in die})


def test_odds_agree_with_icepool():
    duel = fight(ann(weapons=["long sword", "axe"]), bob())
    assert_harm(priced(duel, "Ann", "Bob", "savage-blow"), harm_of(12, 5, 1))
    assert_harm(priced(duel, "Ann", "Bob", "rabid-blow"), 2 @ harm_of(9, 5))
    assert_harm(priced(duel, "Ann", "Bob", "two-weapon-attack"), harm_of(10, 5) + harm_of(7, 3))
    through = 3 @ icepool.d6 > 7
    parried = harm_of(11, 5) * through + harm_of(10, 3) * through
    assert_harm(priced(duel, "Ann", "Bob", "twin-blow", defense="parry"), parried)


def test_a_knockouts_chance_agrees_with_icepool():
    three = 3 @ icepool.d6
    odds = priced(fight(ann(weapons=["mace"]), bob()), "Ann", "Bob", "knockout")
    assert odds.effects["unconscious"] == pytest.approx(float(((three <= 5) & (three > 9)).probability(True)))


def test_default_beats_plain_in_the_duel():
    assert forecast(encounter.load(DUEL, ["Brenna.tactics=plain"]), method="exact").wins["red"] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("side", ["wardens", "raiders"])
def test_default_beats_plain_in_the_skirmish(side):
    skirmish, wins = encounter.load("dinky-dragons-skirmish"), {}
    for tactics in ("plain", "default"):
        entrants = [
            structs.replace(each, tactics=tactics if each.side == side else "plain")
            for each in skirmish.entrants
        ]
        table = SampledTable(structs.replace(skirmish, entrants=tuple(entrants)), seed=1)
        wins[tactics] = sum(table.play().winner == side for _ in range(300))
    assert wins["default"] > wins["plain"]
