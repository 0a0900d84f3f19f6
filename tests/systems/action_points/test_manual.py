"""The manual shows every figure, and says whose it is."""

import pytest
from typer.testing import CliRunner

from bladework.cli import application
from bladework.engine import Origin
from bladework.rulebook.sections import all_rules
from bladework.systems.action_points import SYSTEM


@pytest.mark.parametrize("name", [each.name for each in SYSTEM.maneuvers])
def test_every_maneuver_says_what_is_ours(name):
    assert any(rule.topic == name and rule.origin is Origin.RULING for rule in all_rules(SYSTEM))


def test_the_tables_show_a_swords_cost_and_a_shields_bonus():
    page = CliRunner().invoke(application(), ["rules", "action-points", "equipment"]).stdout
    rows = [line.split()[:2] for line in page.splitlines()]
    assert ["sword", "3"] in rows
    assert ["shield", "1"] in rows
