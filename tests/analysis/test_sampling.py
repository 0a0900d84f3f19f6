"""Sampling agrees with the solver, and a seed gives the same answer however the work is shared."""

import joblib
import pytest
from distributed import Client, LocalCluster
from msgspec import structs

from bladework.analysis.forecast import forecast
from bladework.analysis.sampling import margins, memoised
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.encounter import load
from bladework.engine import BadInput
from bladework.engine.sampled import SampledTable

GAMES = ("flare", "storyteller", "dinky-dragons", "trollslayers", "action-points")
MELEE = ("flare-duel", ["Aldric.count=2", "Brenna.count=3", "*.health=8"])


@pytest.mark.parametrize("game", GAMES)
def test_plain_mirror_duels_are_exact_and_even(game):
    found = forecast(load(f"{game}-duel", ["*.tactics=plain"]))
    assert found.method == "exact"
    assert found.margin < 1e-6
    assert found.wins["red"] == pytest.approx(found.wins["blue"], abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
def test_exact_memoised_and_direct_agree_with_maneuvers_in_play(game):
    armored = ["*.protection=6"] if game == "flare" else []  # So that the Great Blow pays.
    fight = load(f"{game}-duel", ["Aldric.tactics=default", "Brenna.tactics=plain", *armored])
    exact = forecast(fight, method="exact")
    assert exact.wins["red"] > exact.wins["blue"], "default does no worse than plain"
    sampled = forecast(fight, method="sampled", fights=10_000, jobs=1)
    assert sampled.wins == pytest.approx(exact.wins, abs=1.7 * sampled.margin)
    assert sampled.falls == pytest.approx(exact.falls, abs=1.7 * sampled.falls_margin)
    assert sampled.mean_rounds == pytest.approx(exact.mean_rounds, rel=0.03)
    table = SampledTable(fight)
    wins = sum(table.play().winner == "red" for _ in range(800))
    assert wins / 800 == pytest.approx(exact.wins["red"], abs=1.7 * margins.wilson(wins, 800))


def test_sampling_the_solved_policy_agrees_with_the_solver():
    found = forecast(load("flare-duel", ["Aldric.tactics=best"]), method="sampled", fights=5_000)
    assert not found.approximate
    assert found.wins["red"] == pytest.approx(0.5831723279, abs=1.7 * found.margin)


@pytest.mark.slow
@pytest.mark.parametrize(("fight", "fights"), [(MELEE, 2_500), (("flare-duel", []), 50_000)])
def test_a_seed_gives_the_same_forecast_on_any_cores_or_threads(fight, fights):
    def sample(seed, jobs):
        return forecast(load(*fight), method="sampled", fights=fights, seed=seed, jobs=jobs)

    alone = sample(7, 1)
    assert sample(7, 2) == alone
    with joblib.parallel_config(backend="threading"):
        assert sample(7, 3) == alone
    assert sample(8, 2).wins != alone.wins


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_forecast():
    fight = load(*MELEE)
    loopback = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **loopback)
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        afar = forecast(fight, fights=2_500)
    assert afar == forecast(fight, fights=2_500, jobs=1)


def test_forgetting_steps_never_changes_how_fights_go(monkeypatch):
    def fights():
        player = MemoisedSampler(load("flare-duel", ["*.health=10"]))
        return [(player.play(), player.round, player.health) for _ in range(30)]

    remembering = fights()
    monkeypatch.setattr(memoised, "MOST_REMEMBERED", 100)
    assert fights() == remembering


def test_an_interrupt_gives_the_fights_played_so_far():
    told = []

    def progress(done, total):
        told.append(done)
        if len(told) == 2:
            raise KeyboardInterrupt

    fight = load(*MELEE)
    found = forecast(fight, fights=1_000_000, jobs=1, progress=progress)
    whole = forecast(fight, fights=told[-1], jobs=1)
    assert (found.interrupted, whole.interrupted) == (True, False)
    assert (found.fights, found.wins, found.margin) == (told[-1], whole.wins, whole.margin)


def test_a_fight_that_is_over_at_once_is_sampled_at_once():
    found = forecast(
        load("trollslayers-duel", ['Brenna.circumstances=["unconscious"]']), method="sampled", fights=6
    )
    assert found.wins == {"red": 1, "blue": 0}


def test_a_fight_past_the_round_limit_is_a_stalemate():
    fight = structs.replace(load("flare-duel", ["*.health=1", "*.weapons.1.rank=5"]), round_limit=1)
    found = forecast(fight, method="sampled", fights=5_000)
    assert found.stalemate == pytest.approx(0.39**2, abs=1.7 * found.margin)
    assert found.mean_rounds == 1


def test_margins_are_wilsons_and_never_nothing():
    # Wilson's interval for 0 of 100 is 0 to 0.0370, and for 50 of 100 it is 0.4038 to 0.5962.
    assert [margins.wilson(0, 100), margins.wilson(100, 100)] == pytest.approx([0.0370] * 2, abs=1e-4)
    assert margins.wilson(50, 100) == pytest.approx(0.0962, abs=1e-4)
    assert margins.paired(0, 0, 1_000) > 0


@pytest.mark.parametrize("options", [{"fights": 0}, {"jobs": 0}, {"budget": 0}, {"method": "guess"}])
def test_impossible_requests_are_refused(options):
    with pytest.raises(BadInput):
        forecast(load("flare-duel"), **options)
