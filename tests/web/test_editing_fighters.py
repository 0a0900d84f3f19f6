"""The `edit` action takes a sheet's keys beside its own, over HTTP."""

import pytest

from tests.web.serving import started

ORC = {"name": "Orc", "side": "foes", "health": 20, "weapons": ["mace"]}
FIGHT = {"system": "flare", "fighters": [ORC | {"name": "Aldric", "side": "party"}, ORC]}


def act(client, view, **action):
    return client.post(
        f"/api/fights/{view['id']}/actions", json={"version": view["version"], "action": action}
    )


def test_the_keys_of_a_sheet_stand_at_the_top_of_the_action(client):
    view = started(client, encounter=FIGHT)
    view = act(client, view, type="edit", fighter="Orc", name="Grub", full_health=30, protection=4).json()
    grub = view["fighters"][1]
    assert (grub["name"], grub["health"], dict(grub["figures"])["Protection"]) == ("Grub", 30, "4")
    refusal = act(client, view, type="edit", fighter="Grub", protecton=1)
    assert refusal.status_code == 400
    assert "Did you mean 'protection'?" in refusal.json()["error"]


def test_odds_use_the_new_figures_at_once(client):
    def hit(view):
        return client.get(f"/api/fights/{view['id']}/odds").json()["options"][0]["odds"]["hit"]

    view = act(client, started(client, encounter=FIGHT), type="edit", fighter="Orc", defense=0).json()
    before = hit(view)
    assert hit(act(client, view, type="edit", fighter="Orc", defense=10).json()) == pytest.approx(
        before - 0.1
    )


def test_every_page_still_opens_when_only_one_side_is_left(client):
    view = act(client, started(client, encounter=FIGHT), type="edit", fighter="Aldric", side="foes").json()
    here = f"/fights/{view['id']}"
    for path in (
        here,
        f"{here}/several",
        f"{here}/fighters/0",
        f"/api{here}/forecast",
        f"/api{here}/export.md",
    ):
        assert client.get(path).status_code == 200
    assert client.post(f"{here}/newcomer", json={}).status_code == 200
