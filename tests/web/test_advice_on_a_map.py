"""Advice at the table, where a move has several intents."""

from functools import partial

from bladework.analysis import advice
from tests.conformance.mapped import soldier
from tests.web.serving import act


def test_the_move_button_has_one_figure_and_each_intent_has_its_own(client, monkeypatch):
    monkeypatch.setattr(advice, "Adviser", partial(advice.Adviser, budget=600))
    fighters = [soldier("Ann", "red", "C1", health=4), soldier("Bo", "blue", "J1", health=4)]
    written = {"system": "trollslayers", "map": {"rows": [".^........"]}, "fighters": fighters}
    view = client.post("/api/fights", json={"encounter": written, "seed": 1}).json()
    assert view["question"]["who"] == 0
    options = client.get(f"/api/fights/{view['id']}/advice").json()["advice"]["options"]
    moves = {each["intent"]: each["square"] for each in options if each["maneuver"] == "move"}
    assert (moves["high-ground"], moves["fall-back"]) == ("B1", "A1")
    assert client.get(f"/fights/{view['id']}/advice").text.count('data-slot="win move"') == 1
    act(client, view, "choose", option="move")
    page = client.get(f"/fights/{view['id']}/advice").text
    assert 'data-slot="win high-ground"' in page
    assert 'data-slot="win D1"' not in page
