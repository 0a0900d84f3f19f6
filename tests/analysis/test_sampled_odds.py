"""Odds that are sampled, because the attempt can go too many ways to list."""

import msgspec
import pytest

from bladework import encounter
from bladework.analysis.attempts import attempts_open
from bladework.analysis.endings import WatchingTable
from bladework.analysis.odds import odds
from bladework.cli.odds_display import in_full
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Kind


@pytest.fixture(scope="module")
def flight():
    fight = encounter.load("flare-duel", ["Brenna.count=8", "Aldric.health=500"])
    return fight, odds(fight, "Aldric", "Brenna 1", "flee", budget=10_000)


def test_the_orders_in_which_a_crowd_might_close_in_are_not_listed_first(monkeypatch):
    """Thirty foes have 30! of them, and the first run of the rules can tell that."""
    runs, step = [], WatchingTable.step
    monkeypatch.setattr(WatchingTable, "step", lambda *given: runs.append(step(*given)))
    fight = encounter.load("flare-duel", ["Brenna.count=30"])
    assert odds(fight, "Aldric", "Brenna 1", "flee", budget=30_000).method == "sampled"
    assert len(runs) < 10


def test_leaving_a_crowd_costs_a_free_attack_from_each(flight):
    _, found = flight
    # 52% for 1d8, 6% for 1d8+3 and 3% for twice that.
    one_blow = 0.52 * 4.5 + 0.06 * 7.5 + 0.03 * 15
    assert (found.legal, found.method, found.attempts) == (True, "sampled", 100)
    assert found.cost.mean_harm == pytest.approx(8 * one_blow, abs=found.mean_margin)
    assert found.cost.hit == pytest.approx(1 - 0.39**8, abs=found.margin)
    assert found.margin == pytest.approx(1.96 * 0.5 / 100**0.5, rel=0.03)
    square = 0.52 * 25.5 + 0.06 * 61.5 + 0.03 * 246
    assert found.mean_margin == pytest.approx(1.96 * (8 * (square - one_blow**2) / 100) ** 0.5, rel=0.15)


def test_a_sample_is_labelled_and_exact_odds_are_as_they_were(flight, capsys):
    fight, found = flight
    in_full(fight, found, "Aldric", "Brenna 1")
    printed = " ".join(capsys.readouterr().out.split())
    assert "100 attempts were sampled: ±9.7 points" in printed
    assert "takes ≈2" in printed
    assert "100%" not in printed
    keys = {"method", "attempts", "margin", "mean_margin"}
    assert keys <= set(msgspec.to_builtins(found))
    assert keys.isdisjoint(msgspec.to_builtins(odds(fight, "Aldric", "Brenna 1", "strike")))


def unlistable(*_):
    raise TooMuchWork("too many ways.")


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_a_sample_agrees_with_the_list_of_outcomes(game, monkeypatch):
    duel, party = encounter.load(f"{game}-duel"), encounter.load(f"{game}-adventure", ["*.wounds=2"])
    names = [each.name for each in duel.entrants]
    asked = [(duel, *names, name) for name in attempts_open(duel, *names)[:4]]
    for user in party.entrants:
        foe = next(each for each in party.entrants if each.side != user.side)
        for name in user.powers:
            if name in party.maneuvers and party.maneuvers[name].kind is Kind.POWER:
                asked.append((party, user.name, (foe if party.powers[name].hostile else user).name, name))
    exact = [odds(*each) for each in asked]
    monkeypatch.setattr("bladework.analysis.odds.endings", unlistable)
    for each, listed in zip(asked, exact, strict=True):
        sampled = odds(*each, budget=5_000)
        assert sampled.legal == listed.legal
        if listed.legal:
            assert sampled.hit == pytest.approx(listed.hit, abs=2 * sampled.margin)
            means = (listed.mean_harm, listed.mean_healing, listed.cost.mean_harm)
            assert (sampled.mean_harm, sampled.mean_healing, sampled.cost.mean_harm) == pytest.approx(
                means, abs=2 * sampled.mean_margin + 0.05
            )
