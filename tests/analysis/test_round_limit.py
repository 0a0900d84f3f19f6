"""No answer is called exact where the round limit could alter it."""

from math import comb

import pytest
from msgspec import structs

from bladework.analysis.advice import Adviser
from bladework.analysis.best_map import best_map
from bladework.analysis.budget import Work
from bladework.analysis.exact import sweeps
from bladework.analysis.exact.duel import Duel
from bladework.analysis.exact.round_limit import chance_past
from bladework.analysis.forecast import forecast
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.analysis.tactics import opening
from bladework.encounter import build, load
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Moment
from bladework.engine.sampled import SampledTable
from tests.balance.bouts import bout, report_on

FIRST_BLOOD = ["*.health=1", "*.weapons.1.rank=5"]
GOES_ON = 0.39**2
"""The chance that both miss, in a round of a duel to first blood."""


def limited(limit, *sets):
    return load("flare-duel", [f"rules.round_limit={limit}", *sets])


def in_round(fight, number):
    return Moment(structs.replace(opening(fight).state, round=number))


def geometric_moments(goes_on, count):
    return [goes_on ** (k - 1) / (1 - goes_on) ** k for k in range(1, count + 1)]


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 6, 12])
@pytest.mark.parametrize("sets", [[], ["Aldric.tactics=best"]])
def test_a_forecast_has_the_stalemates_that_the_limit_makes(limit, sets):
    fight = limited(limit, *FIRST_BLOOD, 'Aldric.maneuvers=["strike"]', *sets)
    found = forecast(fight, fights=4_000, budget=30_000, jobs=1)
    assert found.stalemate == pytest.approx(GOES_ON**limit, abs=max(1.7 * found.margin, 0.0005))
    assert limit < 12 or found.method == "exact"


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_a_short_limit_is_sampled_in_every_game(game):
    fight = load(f"{game}-duel", ["*.tactics=plain", "rules.round_limit=2"])
    found = forecast(fight, fights=300)
    assert found.stalemate > 0
    assert "round limit of 2" in found.why
    with pytest.raises(TooMuchWork, match="round limit of 2"):
        forecast(fight, method="exact")


def test_the_usual_limit_matters_to_a_slow_fight():
    slow = [*FIRST_BLOOD, "*.weapons.1.strike_chance=1", "*.defense=0", "*.protection=0"]
    found = forecast(load("flare-duel", slow), fights=4_000, jobs=1)
    assert found.method == "sampled"
    assert found.stalemate == pytest.approx(0.99**400, abs=1.7 * found.margin)


def test_advice_and_the_outlook_heed_the_limit_late_in_a_fight_and_only_then():
    fight = load("flare-duel")
    adviser, late = Adviser(fight), in_round(fight, 198)
    advice, outlook = adviser.advise(0, late), adviser.outlook(late)
    assert (advice.method, outlook.method) == ("sampled", "sampled")
    assert "round limit of 200" in advice.basis
    assert max(advice.options[0].win, *outlook.wins.values()) < 0.4, "each is at least 49% with no limit"
    early = in_round(fight, 100)
    assert (adviser.advise(0, early).method, adviser.outlook(early).method) == ("exact", "exact")


@pytest.mark.parametrize("rounds_left", [0, 1])
def test_a_fighter_with_no_choice_is_told_its_chance_within_the_limit(rounds_left):
    fight = limited(50, *FIRST_BLOOD, 'Aldric.maneuvers=["strike"]')
    (only,) = Adviser(fight).advise(0, in_round(fight, 50 - rounds_left)).options
    hit, first, tie = 0.61, 0.45, 0.1
    in_one_round = first * hit + (first + tie) * (1 - hit) * hit
    assert only.win == pytest.approx(rounds_left * in_one_round, abs=1.7 * only.margin)


def test_those_who_fell_before_a_stalemate_are_counted_however_it_is_sampled():
    fight = limited(2, "Brenna.count=2", "Brenna.health=6", "Aldric.health=300", "*.weapons.1.rank=5")

    def falls(sampler):
        results = [sampler.play() for _ in range(1_500)]
        return sum(len(each.fallen) for each in results if each.stalemate) / len(results)

    by_the_rules = falls(SampledTable(fight))
    assert by_the_rules > 0.3
    assert falls(MemoisedSampler(fight)) == pytest.approx(by_the_rules, abs=0.06)


@pytest.mark.slow
def test_best_play_does_not_count_on_rounds_that_it_will_not_get():
    """Unarmoured, Strikes win more in the long run, but four of them seldom take 30 health."""
    assert Adviser(limited(200, "*.protection=0")).advise(0).options[0].maneuver == "strike"
    fight = limited(2, "*.protection=0", "Aldric.tactics=best")
    assert Adviser(fight).advise(0).options[0].maneuver == "great-blow"
    found = forecast(fight, budget=100_000, jobs=1)
    assert found.approximate
    assert found.stalemate > 0.1
    with pytest.raises(TooMuchWork, match="round limit"):
        best_map(fight, 0)


def test_the_balance_report_heeds_the_limit():
    # Two jabs of 1d4 take 8 health only if both land, one time in four, and both roll a 4.
    report = report_on(bout(round_limit=2))
    assert report.study.plain.method == "sampled"
    assert report.study.plain.value == pytest.approx(1 / 64, abs=1.7 * report.study.plain.margin)
    assert not report.study.solved
    assert report.health_map is None


@pytest.mark.parametrize("sets", [[], ["Aldric.tactics=best", 'Aldric.maneuvers=["strike", "twin"]']])
def test_the_sweep_finds_the_moments_of_a_geometric_length(sets):
    fight = limited(200, *FIRST_BLOOD, "rules.twin.based_on=strike", *sets)
    start, work = opening(fight), Work(100_000)
    duel = Duel(fight, start)
    duel.solve(start, work, [0])
    blocks = sweeps.blocks(duel.graph, work)
    solved = sweeps.backward(duel.graph, blocks, [0], work)
    fates = sweeps.forward(duel.graph, blocks, [(duel.graph.enter(start), (1, 1))], solved, moments=5)
    assert fates.moments == pytest.approx(geometric_moments(GOES_ON, 5))


def test_moments_carry_across_blows():
    """Ash cannot be hurt and lands half its jabs, each for 1, so the rounds are a negative binomial."""
    ash = {"name": "Ash", "side": "red", "tactics": "plain", "gloves": "soft"}
    birch = {"name": "Birch", "side": "blue", "tactics": "plain", "gloves": "none", "health": 3}
    fight = build(bout(ash, birch, gloves={"soft": {"damage": "1d1"}, "none": {"damage": "1d4-9"}}))
    fates, _ = Duel(fight, opening(fight)).fates(opening(fight), Work(100_000))
    lengths = {rounds: comb(rounds - 1, 2) / 2**rounds for rounds in range(3, 200)}
    expected = [sum(chance * comb(rounds, k) for rounds, chance in lengths.items()) for k in (1, 2)]
    assert fates.moments == pytest.approx(expected)


@pytest.mark.parametrize("goes_on", [0.1, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("rounds", [0, 1, 3, 20, 200])
def test_the_bound_is_never_below_the_truth(goes_on, rounds):
    assert chance_past(rounds, geometric_moments(goes_on, 8)) >= goes_on**rounds * (1 - 1e-9)
