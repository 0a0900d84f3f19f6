"""The plain duel, against a calculation that shares nothing with the rules."""

from functools import cache

import pytest

from bladework.analysis.forecast import forecast
from tests.systems.action_points.scenes import duel

FACES = range(1, 11)
EDGES = (2, 1)
"""WP less armor, for a stronger Aldric and for Brenna."""


def knocks_out(damage):
    if damage < 10:
        return 0
    return sum(a + damage // 5 > b + 5 for a in FACES for b in FACES) / 100


@cache
def from_round_start(health):
    """Aldric's chance. A round of four misses comes back here, so it is divided out."""
    return sum(from_turn(health, order, False) for order in ((0, 1, 0, 1), (1, 0, 1, 0))) / 2 / (1 - 0.1**4)


@cache
def from_turn(health, order, wounded):
    if not order:
        return from_round_start(health) if wounded else 0
    attacker, chance = order[0], 0.1 * from_turn(health, order[1:], wounded)
    for face in FACES:
        damage = face + EDGES[attacker]
        left = tuple(each - damage * (index != attacker) for index, each in enumerate(health))
        ends = 1 if min(left) <= 0 else knocks_out(damage)
        goes_on = from_turn(left, order[1:], True) if ends < 1 else 0
        chance += 0.09 * (ends * (attacker == 0) + (1 - ends) * goes_on)
    return chance


def test_the_plain_duel_is_solved_exactly():
    found = forecast(duel({"strength": 3}), method="exact")
    assert found.wins["red"] == pytest.approx(from_round_start((25, 25)), abs=1e-9)
