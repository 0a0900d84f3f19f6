"""Forecasts for fighters whose health is rolled, or who may flee."""

import json

import pytest
from typer.testing import CliRunner

from bladework.analysis.forecast import forecast
from bladework.analysis.sampling import simulate
from bladework.analysis.tactics import opening
from bladework.cli import application
from tests.conformance.powered import duel

POWERS = {
    "bolt": {"when": "round", "target": "foe", "range": 30, "harm": 2, "uses": 1},
    "dart": {"when": "round", "target": "foe", "range": 30, "harm": "1d4", "uses": 1},
    "pray": {"cures": ["prone"]},
}
IDLE = {"powers": ["pray"], "tactics": ["pray"]}


def struck_once(power, brenna, **rules):
    return duel("flare", IDLE | {"powers": ["pray", power]}, IDLE | brenna, powers=POWERS, **rules)


def test_exact_analysis_takes_the_mean_and_says_so():
    found = forecast(struck_once("bolt", {"health": "1d7"}))
    assert (found.method, found.wins["red"]) == ("exact", 0)
    assert "taken at its mean" in found.why


def test_a_sample_rolls_health_for_each_fight():
    found = forecast(struck_once("bolt", {"health": "1d7"}, round_limit=1), method="sampled", fights=700)
    assert found.wins["red"] == pytest.approx(2 / 7, abs=1.5 * found.margin)
    assert "rolled for each fight" in found.why


def test_a_sample_from_a_given_moment_keeps_its_health():
    fight = struck_once("bolt", {"health": "1d7"}, round_limit=1)
    assert forecast(fight, start=opening(fight), method="sampled", fights=50).wins["red"] == 0


def test_rolled_health_gives_one_answer_on_any_number_of_workers(monkeypatch):
    from joblib import parallel_config

    monkeypatch.setattr(simulate, "CHUNK_STEPS", 200)
    fight = duel("flare", *[{"health": "2d6", "tactics": "default"}] * 2)
    with parallel_config(backend="threading"):
        one, two = (forecast(fight, method="sampled", fights=150, jobs=jobs) for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_those_who_flee_have_not_fallen(method):
    """Of 4 health, a 4 fells her. A 2 or a 3 tests her morale, which fails half the time."""
    brenna = {"health": 4, "morale": {"health": 0.5, "nerve": 50}}
    found = forecast(struck_once("dart", brenna, round_limit=20), method=method, fights=2000, jobs=1)
    close = {"abs": 1.5 * found.falls_margin + 1e-9}
    assert found.flees == pytest.approx({"Aldric": 0, "Brenna": 0.25}, **close)
    assert found.falls == pytest.approx({"Aldric": 0, "Brenna": 0.25}, **close)
    assert found.wins["red"] == pytest.approx(found.flees["Brenna"] + found.falls["Brenna"])


def test_the_command_speaks_of_flight_and_of_dice_only_where_they_matter():
    def run(*more):
        return CliRunner().invoke(application(), ["forecast", "flare-duel", *more]).output

    sets = ("--set", "Brenna.morale.health=0.5", "--set", "Brenna.health=4d8")
    assert "Flees or yields" in run(*sets)
    assert "taken at its mean" in " ".join(run(*sets).split())
    assert json.loads(run(*sets, "--json"))["flees"]["Brenna"] > 0
    assert "Flees" not in run()
    assert "flees" not in json.loads(run("--json"))
