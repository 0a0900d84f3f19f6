"""`improve` over HTTP."""

import pytest

from bladework.engine import BadInput
from bladework.web.improving import Wanted

ANN, ORC = {"name": "Ann", "side": "red", "health": 2}, {"name": "Orc", "side": "blue", "health": 2}


def fight(*fighters):
    return {"system": "action-points", "fighters": list(fighters)}


def test_the_route_ranks_changes_and_bounds_its_budget(client):
    wanted = {"encounter": fight(ANN, ORC | {"count": 2}), "actor": "Orc", "budget": 5_000}
    found = client.post("/api/encounters/improve", json=wanted).json()
    assert "Orc.skill=4" in [each["set"] for each in found["changes"]]
    assert client.post("/api/encounters/improve", json=wanted | {"budget": 10**9}).status_code == 400


def test_the_builders_button_stands_for_just_its_own_sheet():
    assert Wanted(fight(ANN, ORC | {"count": 3}), 1).actor() == "Orc"
    assert Wanted(fight(ORC, ANN, ORC), 2).actor() == "Orc 2"
    with pytest.raises(BadInput, match="two sheets are called Orc"):
        Wanted(fight(ORC, ANN, ORC | {"count": 2}), 2).actor()
