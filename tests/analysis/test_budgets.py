"""A budget bounds the work, however large the fight."""

import re

import pytest

from bladework import balance, encounter, forecast, forecast_evening
from bladework.analysis.advice import Adviser
from bladework.analysis.sampling import simulate
from bladework.engine.errors import TooMuchWork
from bladework.engine.table import Table
from tests.analysis.scripted import every_round, idler, scripted

DUEL = scripted(idler("Aldric", "red"), idler("Brenna", "blue"), powers={})
HOST = ["*.count=250"]


@pytest.fixture
def steps(monkeypatch):
    """Has an item for each step that any table runs."""
    taken, step = [], Table.step
    monkeypatch.setattr(Table, "step", lambda table, *given: taken.append(1) or step(table, *given))
    return taken


@pytest.mark.parametrize(
    "work",
    [
        lambda duel: forecast(encounter.build(duel, HOST), budget=1000),
        lambda duel: forecast_evening([duel] * 2, sets=["Brenna.count=499"], budget=1000),
        lambda duel: balance(duel, sets=HOST, budget=10_000, jobs=1),
    ],
    ids=["forecast", "evening", "balance"],
)
def test_five_hundred_fighters_are_given_up_at_once_with_the_budget_that_would_do(steps, work):
    with pytest.raises(TooMuchWork, match=r"can tell nothing.*about [\d,]{9}"):
        work(DUEL)
    assert len(steps) < 1000


@pytest.mark.parametrize("health", ["10", "2d4+5"])
def test_too_few_fights_are_called_so_and_the_budget_named_does_better(health):
    fight = encounter.load("flare-duel", ["*.count=2", f"*.health={health}"])
    few = forecast(fight, budget=300, jobs=1)
    assert f"bought only {few.fights} fights" in few.caution
    budget = int(re.search(r"about ([\d,]+)", few.caution)[1].replace(",", ""))
    assert forecast(fight, budget=budget, jobs=1).margin < 0.13
    assert not forecast(fight, fights=5).caution, "so few were asked for"


def test_fights_that_run_far_longer_than_the_trial_do_not_outrun_the_budget(steps, monkeypatch):
    def misled(*given, **keys):
        chosen = choose(*given, **keys)
        chosen.steps, chosen.stalemates = 10, False
        return chosen

    choose = simulate.choose_sampler
    monkeypatch.setattr(simulate, "choose_sampler", misled)
    fighters = idler("A", "red", "burn", count=2), idler("B", "blue", count=2, health=50)
    found = forecast(
        encounter.build(scripted(*fighters, powers={"burn": every_round(1)})), budget=3000, jobs=1
    )
    assert not found.interrupted
    assert len(steps) < 8000 < 300 * len(steps) / found.fights


def test_the_table_has_no_opinion_on_a_fight_that_it_cannot_afford():
    assert Adviser(encounter.build(DUEL, HOST), budget=1000).outlook().margin == 1
