"""Forecasts and advice against values computed apart from Bladework."""

import pytest

from bladework.analysis.advice import advise
from bladework.analysis.best_map import best_map
from bladework.analysis.forecast import forecast
from bladework.encounter import load

PLAIN = "*.tactics=plain"
GREAT_BLOWS = 'Aldric.tactics=["great-blow"]'


@pytest.mark.parametrize(
    ("file", "sets", "wins"),
    [
        ("flare-duel", [], {"red": 0.4914114047, "blue": 0.4914114047}),
        ("flare-duel", [GREAT_BLOWS], {"red": 0.4976808714}),
        ("flare-duel", [GREAT_BLOWS, "*.protection=0"], {"red": 0.3205914505}),
        ("flare-duel", ["*.weapons.1.rank=5"], {"red": 0.4958747672, "blue": 0.4958747672}),
        ("flare-duel", ["Aldric.tactics=best"], {"red": 0.5831723279}),
        ("storyteller-duel", [PLAIN], {"red": 0.4894075938, "blue": 0.4894075938}),
        ("storyteller-duel", [PLAIN, "Aldric.melee=4"], {"red": 0.5184288410}),
        ("dinky-dragons-duel", [PLAIN, "Aldric.combat=2"], {"red": 0.6524398236}),
    ],
)
def test_forecast(file, sets, wins):
    found = forecast(load(file, sets))
    assert found.method == "exact"
    assert {side: found.wins[side] for side in wins} == pytest.approx(wins, abs=1e-8)


def test_advice_on_the_great_blow():
    advice = advise(load("flare-duel"), "Aldric")
    assert advice.method == "exact"
    assert [(each.maneuver, each.win, each.level) for each in advice.options] == [
        ("great-blow", pytest.approx(0.5831723279, abs=1e-8), True),
        ("strike", pytest.approx(0.5547419280, abs=1e-8), False),
    ]
    assert advice.why.startswith("Great blow leads strike by 2.8 points: this round")


@pytest.mark.slow
def test_a_duel_with_grievous_injuries_is_exact_to_a_hundredth_of_a_point():
    found = forecast(load("flare-duel", ["rules.grievous_injuries=true"]))
    assert found.method == "exact"
    assert 0 < found.margin < 1e-4
    assert found.wins["red"] == pytest.approx(found.wins["blue"], abs=found.margin)
    assert sum(found.wins.values()) + found.draw + found.margin == pytest.approx(1)


@pytest.mark.parametrize(("own", "foe"), [(30, 30), (9, 21), (25, 4)])
def test_the_map_of_best_maneuvers_is_the_advice_at_those_totals(own, foe):
    found = best_map(load("flare-duel"), 0)
    cell = found.cells[found.actor_health.index(own)][found.foe_health.index(foe)]
    best, second = advise(load("flare-duel", [f"Aldric.health={own}", f"Brenna.health={foe}"]), 0).options
    assert (cell.maneuver, cell.win, cell.lead) == (
        best.maneuver,
        pytest.approx(best.win),
        pytest.approx(best.win - second.win, abs=1e-8),
    )
