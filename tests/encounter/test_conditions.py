"""The conditions that a fighter enters a fight with."""

import pytest

from bladework import encounter
from bladework.encounter.roster import read_roster
from bladework.engine import BadInput
from bladework.engine.played import PlayedTable


def card(fight):
    return [(each.name, each.detail) for each in PlayedTable(fight).fighters[0].shown_conditions()]


@pytest.mark.parametrize("timed", ["unconscious 2", "Unconscious (2 rounds)", "unconscious for 2 rounds"])
def test_a_cell_or_a_set_gives_the_time_after_the_name(timed):
    written = encounter.read("flare-duel")
    (row,) = read_roster(f"name;side;conditions\nAnn;red;prone, {timed}".encode(), encounter.game("flare"))
    by_cell = encounter.build(written | {"fighters": [written["fighters"][0] | row, written["fighters"][1]]})
    by_set = encounter.build(written, [f"Aldric.conditions=prone, {timed}"])
    assert card(by_cell) == card(by_set) == [("prone", ""), ("unconscious", "2 rounds")]


def test_an_unknown_condition_names_the_fighter_the_field_and_the_nearest():
    with pytest.raises(BadInput, match=r"Aldric: conditions: unknown condition 'pron'. Did you mean 'prone'"):
        encounter.load("flare-duel", ["Aldric.conditions=pron"])
