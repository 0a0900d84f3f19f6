"""A sample of a walkover stops before its budget is spent."""

import joblib
import numpy as np
import pytest
from scipy.stats import binom

from bladework import build, forecast, forecast_evening
from bladework.analysis.ledger import Bill, Ledger
from bladework.analysis.sampling import simulate
from bladework.analysis.sampling.early_stop import STOPPED, EarlyStop
from bladework.analysis.sampling.margins import wilson
from bladework.analysis.tactics import opening
from bladework.analysis.tally import Tally
from bladework.engine.fight import Result
from tests.analysis.scripted import every_round, idler, scripted


def walkover(harm=1, chance=50):
    """The party wins in the first round, and the foe's last act may hurt Bob."""
    spite = {"when": "falls", "target": "foes", "range": 100, "harm": harm, "chance": chance, "type": "fire"}
    party = idler("Ann", "party", "burn", resists={"fire": "immune"}), idler("Bob", "party")
    return scripted(*party, idler("Imp", "foes", "spite"), powers={"burn": every_round(50), "spite": spite})


def test_a_walkover_stops_early_in_the_same_place_on_any_workers(monkeypatch):
    monkeypatch.setattr(simulate, "CHUNK_STEPS", 200)
    fight = build(walkover())
    found = forecast(fight, budget=10_000, jobs=1)
    assert (400 <= found.fights < 600, STOPPED in found.why, found.interrupted) == (True, True, False)
    assert found.health_lost["Bob"] == pytest.approx(0.5, abs=found.health_margin)
    with joblib.parallel_config(backend="threading"):
        assert forecast(fight, budget=10_000, jobs=3) == found
    assert forecast(fight, fights=700, jobs=1).fights == 700


@pytest.mark.parametrize("harm", [7, 50], ids=["health", "a fall"])
def test_a_sure_win_at_an_unsure_price_is_played_on(harm):
    found = forecast(build(walkover(harm)), budget=4_000, jobs=1)
    assert (found.wins["party"], found.fights > 600, STOPPED in found.why) == (1, True, False)


def test_an_evening_of_walkovers_stops_early(monkeypatch):
    monkeypatch.setattr(simulate, "CHUNK_STEPS", 1_000)
    found = forecast_evening([walkover()] * 2, budget=100_000, jobs=1)
    assert (400 <= found.fights < 600, STOPPED in found.why) == (True, True)


@pytest.mark.parametrize("chance", [0.002, 0.005, 0.01, 0.02, 0.05])
def test_stopping_on_what_was_seen_leaves_the_margin_honest(chance):
    """Every run of draws that a sample could have is followed, in chunks of 100."""
    fight, total, most = build(walkover()), 3_000, 220
    ledger = Ledger.at(fight, opening(fight))
    won, drawn = (Bill(Result(winner, ()), (0, 0, 0)) for winner in ("party", None))
    going, covered = np.array([1.0]), 0.0
    for fights in range(100, total + 1, 100):
        going = np.convolve(going, binom.pmf(range(30), 100, chance))[:most]
        for draws in np.flatnonzero(going > 1e-6):
            stop = EarlyStop(ledger)
            stop.look(total, Tally(fights, {won: fights - draws, drawn: draws}))
            if stop.reached or fights == total:
                covered += going[draws] * (abs(draws / fights - chance) <= wilson(draws, fights))
                going[draws] = 0
    assert covered >= 0.95
