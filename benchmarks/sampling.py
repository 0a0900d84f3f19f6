"""Sampled fights on one core, against loops written for one fight. Costs are for each fight,
but for the forecast to one point."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, groupby
from math import ceil

import d20

from benchmarks import duel
from benchmarks.measure import Ratio, agree, timed
from bladework.analysis.forecast import forecast
from bladework.analysis.sampling.margins import wilson
from bladework.engine import Fight

ONE_POINT, EVEN_HEALTH = 0.01, 64


def d20_blow() -> int:
    attack = d20.roll("1d100").total
    return duel.harm(attack, d20.roll("1d8+3").total) if attack <= duel.HIT else 0


def d20_initiative() -> int:
    return d20.roll("1d10").total


def bare_blow() -> int:
    attack = int(random.random() * 100) + 1
    return duel.harm(attack, int(random.random() * 8) + 4) if attack <= duel.HIT else 0


def bare_initiative() -> int:
    return int(random.random() * 10)


def one_duel(initiative: Callable[[], int], blow: Callable[[], int]) -> bool:
    red = blue = 30
    while red > 0 and blue > 0:
        lead = initiative() - initiative()
        if lead >= 0:
            blue -= blow()
        if lead <= 0 or blue > 0:
            red -= blow()
        if lead < 0 and red > 0:
            blue -= blow()
    return red > 0


def one_melee(red_health: int = 30, reds: int = 4, blues: int = 6) -> bool:
    """Each declares a foe by lot, and turns on another if that one has fallen."""
    health = [red_health] * reds + [30] * blues
    standing = [list(range(reds)), list(range(reds, reds + blues))]
    while all(standing):
        turns = [
            (d20_initiative(), side, who, random.choice(standing[1 - side]))
            for side in (0, 1)
            for who in standing[side]
        ]
        for _, together in groupby(sorted(turns, reverse=True), key=lambda turn: turn[0]):
            for _, side, who, target in together:
                foes = standing[1 - side]
                if who in standing[side] and foes:
                    health[target if target in foes else random.choice(foes)] -= d20_blow()
            standing = [[who for who in side if health[who] > 0] for side in standing]
    return bool(standing[0])


def compare(fight: Fight, fights: int, play: Callable[[], bool], peer_fights: int) -> tuple[float, float]:
    ours, found = timed(partial(forecast, fight, method="sampled", fights=fights, jobs=1))
    random.seed(0)
    theirs, wins = timed(lambda: sum(play() for _ in range(peer_fights)))
    agree(found.wins["red"], wins / peer_fights, 2 * (found.margin + wilson(wins, peer_fights)))
    return ours / fights, theirs / peer_fights


def to_one_point() -> Ratio:
    """The whole cost, learning included, of as many fights as each needs. With the same health the four
    hardly ever win, and a few hundred fights would show that, so they have enough to make it even."""
    fight, fights = duel.fight(red=4, blue=6, red_health=EVEN_HEALTH), 1_000
    while (margin := forecast(fight, fights=fights, jobs=1).margin) > ONE_POINT:
        fights = ceil(1.02 * fights * (margin / ONE_POINT) ** 2)
    ours, theirs = compare(fight, fights, partial(one_melee, EVEN_HEALTH), 1_000)
    chance = forecast(fight, fights=fights, jobs=1).wins["red"]
    needed = next(each for each in count(100, 100) if wilson(chance * each, each) <= ONE_POINT)
    return Ratio(
        "an even 4 against 6, to one point", "the same over d20", ours * fights, theirs * needed, at_least=3
    )


def run() -> Iterator[Ratio]:
    over_d20 = compare(duel.fight(), 100_000, partial(one_duel, d20_initiative, d20_blow), 2_000)
    yield Ratio("sampled duel", "a loop over d20", *over_d20, at_least=25)
    bare = compare(duel.fight(), 100_000, partial(one_duel, bare_initiative, bare_blow), 100_000)
    yield Ratio("sampled duel", "a bare `random` loop", *bare)
    melee = compare(duel.fight(red=4, blue=6), 1_000, one_melee, 1_000)
    yield Ratio("sampled 4 against 6", "the same fight over d20", *melee)
    yield to_one_point()
