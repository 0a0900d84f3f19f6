"""Whatever powers a duel has, the solver and the memoised sampler agree with playing it by the rules."""

from collections import Counter
from functools import cache
from itertools import islice
from math import sqrt

import pytest

from bladework import encounter
from bladework.analysis.forecast import forecast
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.engine.errors import TooMuchWork
from bladework.engine.sampled import SampledTable
from tests.conformance.powered import basic, every_powered_game, random_encounter

DUELS, SEEDS, FIGHTS, BUDGET = 2, 30, 100, 10_000


def small_duel(game, seed, mirror=False):
    written = random_encounter(game, seed, tactics="default")
    first, second = written["fighters"]
    if mirror:
        second = first | {key: second[key] for key in ("name", "side")}
    actions = [name for name, power in written["rules"]["powers"].items() if power["when"] == "action"]
    fighters = [
        each
        | {"health": 5, "maneuvers": [basic(game), *(name for name in actions if name in each["powers"])]}
        for each in (first, second)
    ]
    return encounter.build(written | {"fighters": fighters, "rules": written["rules"] | {"round_limit": 200}})


def solved(game, seeds, mirror=False, budget=BUDGET):
    for seed in seeds:
        fight = small_duel(game, seed, mirror)
        try:
            yield fight, forecast(fight, method="exact", budget=budget)
        except TooMuchWork:
            continue


@cache
def some_solved(game):
    found = list(islice(solved(game, range(SEEDS)), DUELS))
    assert len(found) == DUELS
    return found


def check_agreement(found, sampler, fights):
    results, rounds = Counter(), []
    for _ in range(fights):
        result = sampler.play()
        results[result.winner or result.stalemate] += 1
        rounds.append(sampler.round)
    for outcome, chance in {**found.wins, False: found.draw, True: found.stalemate}.items():
        spread = sqrt(chance * (1 - chance) / fights)
        assert results[outcome] / fights == pytest.approx(chance, abs=4 * spread + 2 / fights + found.margin)
    if not found.stalemate:
        mean = sum(rounds) / fights
        spread = sqrt(sum((each - mean) ** 2 for each in rounds)) / fights
        assert mean == pytest.approx(found.mean_rounds, abs=5 * spread + 0.05)


@every_powered_game
def test_solved_chances_sum_to_one(game):
    for _, found in some_solved(game):
        assert sum(found.wins.values()) + found.draw + found.stalemate == pytest.approx(
            1, abs=found.margin + 1e-9
        )


@every_powered_game
def test_the_solver_agrees_with_the_rules(game):
    for fight, found in some_solved(game):
        check_agreement(found, SampledTable(fight), FIGHTS)


@every_powered_game
def test_the_memoised_sampler_agrees_with_the_solver(game):
    for fight, found in some_solved(game):
        check_agreement(found, MemoisedSampler(fight), 10 * FIGHTS)


@every_powered_game
def test_a_mirror_match_is_even(game):
    _, found = next(solved(game, range(SEEDS), mirror=True))
    assert found.wins["red"] == pytest.approx(found.wins["blue"], abs=found.margin + 1e-9)
