"""Forecasts and balance reports both find play that beats the default tactics."""

import pytest

from bladework import encounter
from bladework.analysis.forecast import forecast
from bladework.analysis.tasks import Play, Solve
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer
from tests.balance.bouts import bout, report_on

HOUSE_MADE = {"uppercut": {"based_on": "jab", "extra_damage": 3}}


@pytest.mark.slow
def test_both_find_the_fixed_tactics_that_beat_the_default_in_a_melee():
    ash = {"name": "Ash", "side": "red", "count": 2, "tactics": "best"}
    written = bout(ash, {"name": "Birch", "side": "blue", "count": 2}, **HOUSE_MADE)
    found = forecast(encounter.build(written), budget=120_000, jobs=1)
    study = report_on(written, budget=100_000).study
    assert "Each Ash uses uppercut" in found.best_play
    assert "always using uppercut" in study.best_play
    assert found.wins["red"] + found.margin >= study.best.low
    assert found.wins["red"] - found.margin > study.default.high


@pytest.mark.slow
def test_both_solve_a_large_duel_in_part():
    sets = [
        "Aldric.tactics=best",
        "Brenna.tactics=plain",
        "Aldric.maneuvers=attack,savage-blow,agile-blow,devastating-blow,stunning-blow,wary-blow",
    ]
    found = forecast(encounter.load("dinky-dragons-duel", sets), budget=100_000, fights=3_000, jobs=1)
    study = report_on(encounter.read("dinky-dragons-duel"), sets=sets, budget=200_000).study
    assert "likeliest situations" in found.best_play
    assert "likeliest situations" in study.best_play
    assert study.best.low > study.default.value


def test_a_forecast_with_best_can_start_inside_any_step():
    fight, moments = encounter.load("storyteller-skirmish", ["*.tactics=default"]), []
    table = PlayedTable(fight, 2, lambda _: moments.append(table.moment()) or Answer())
    table.play()
    inside = [each for each in moments if each.path]
    for moment in inside[:: len(inside) // 4]:
        found = forecast(fight.with_entrant(0, tactics="best"), start=moment, budget=3_000, fights=5, jobs=1)
        assert sum(found.wins.values()) + found.draw + found.stalemate == pytest.approx(1)


def test_play_that_is_solved_in_part_is_not_called_exact():
    duel = encounter.load("dinky-dragons-duel", ["Aldric.tactics=best", "Brenna.tactics=plain"])
    tries = (Solve(Play(duel, (0,), 0), budget, in_part=True).run()[0] for budget in (9_000, 12_000, 20_000))
    win = next(filter(None, tries)).win
    assert 0.001 < win.margin <= 0.05
    assert "(partly solved ±" in str(win)
