"""A duel in which health can rise."""

import pytest

from bladework import encounter
from bladework.analysis.forecast import forecast


def test_a_duel_with_healing_is_sampled_and_the_healing_counts(monkeypatch):
    """Ash is whole again after each of his punches, and no one blow of Birch's can fell him."""
    import fisticuffs

    punch = fisticuffs.punch

    def and_recover(table, name, boxer, foe):
        punch(table, name, boxer, foe)
        if boxer.name == "Ash":
            table.heal(boxer, 99)

    monkeypatch.setattr(fisticuffs, "punch", and_recover)
    # Birch has at most two jabs of 1d4 between two of Ash's, so 9 health is enough.
    boxers = [{"name": "Ash", "side": "red", "health": 9}, {"name": "Birch", "side": "blue"}]
    written = {"system": "fisticuffs", "fighters": [each | {"tactics": "plain"} for each in boxers]}
    found = forecast(encounter.build(written), fights=200, jobs=1)
    assert (found.method, found.wins["red"]) == ("sampled", pytest.approx(1))
    assert "health can rise" in forecast(encounter.build(written), jobs=1, budget=50_000).why
