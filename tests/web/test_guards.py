"""All in this process: the addresses here are only what requests claim, and nothing is sent to them."""

import re

import pytest

from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.journal.playing import boxers
from tests.web.serving import HERE, act, client_of, started

TABLE, PHONE = "http://192.0.2.10:8642", "192.0.2.77"


@pytest.fixture
def app_state():
    return AppState(Library(), Network(TABLE))


@pytest.fixture
def gm(app_state):
    return client_of(app_state)


@pytest.fixture
def phone(app_state):
    return client_of(app_state, TABLE, PHONE)


def every_route(client, id):
    paths = client.get("/schema/openapi.json").json()["paths"]
    found = [(method, re.sub("{.*?}", id, path)) for path in paths for method in paths[path]]
    return [*found, ("get", "/schema/openapi.json"), ("get", "/"), ("get", "/nowhere")]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example:8642"},
        {"host": "127.0.0.1.rebound.example"},
        {"host": "192.0.2.10:8642"},
        {"host": "["},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:3000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_change_a_fight(client, headers):
    view = started(client)
    for response in (
        client.get(f"/api/fights/{view['id']}", headers=headers),
        client.post("/api/fights", json={"example": "fisticuffs-duel"}, headers=headers),
    ):
        assert (response.status_code, list(response.json())) == (403, ["error"])
    assert len(Library().saves()) == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "localhost:8642", "origin": "http://localhost:8642"},
        {"host": "[::1]:8642"},
        {"origin": HERE, "sec-fetch-site": "same-origin"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
    ],
    ids=str,
)
def test_the_tables_own_pages_and_links_to_it_are_let_in(client, headers):
    assert client.get("/api/fights", headers=headers).status_code == 200


def test_every_response_has_a_strict_policy(client):
    for response in (
        client.get("/api/fights"),
        client.get("/nowhere"),
        client.get("/", headers={"host": "x"}),
    ):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_without_lan_no_other_machine_is_answered():
    assert client_of(peer=PHONE).get("/api/fights").status_code == 403


def test_from_the_network_every_request_needs_a_link(gm, phone):
    for method, path in every_route(gm, started(gm)["id"]):
        assert phone.request(method, path).status_code == 403, path
    assert phone.get("/api/players?key=guess%C3%A9").status_code == 403
    assert (
        phone.get("/api/fights", headers={"host": "localhost", "x-forwarded-for": "127.0.0.1"}).status_code
        == 403
    )


def test_the_players_link_only_watches(app_state, gm, phone):
    view, key = (
        started(gm, encounter=boxers("Ash/red", "Birch/blue", "Lurker/blue"), hidden=["Lurker"]),
        app_state.network.players_key,
    )
    first = phone.get("/api/players", params={"key": key})
    assert "httponly" in first.headers["set-cookie"].lower()
    assert phone.get("/api/players").json() == first.json()
    assert [each["name"] for each in first.json()["fighters"]] == ["Ash", "Birch"]
    for method, path in every_route(gm, view["id"]):
        if not re.match("(/api)?/players", path) and not path.startswith("/static"):
            assert phone.request(method, path).status_code == 403, path
            assert gm.request(method, path, params={"key": key}).status_code == 403, path
    assert phone.post("/api/players").status_code == 403
    assert phone.get("/api/players/%2e%2e/fights").status_code == 403


def test_the_gms_link_plays_from_another_device(app_state, phone):
    phone.headers["authorization"] = f"Bearer {app_state.network.gm_key}"
    assert act(phone, started(phone), "choose", option="jab").status_code == 200
    assert phone.get("/api/fights", headers={"origin": "http://elsewhere.example"}).status_code == 403


def test_the_players_follow_the_fight_in_play_and_not_one_being_prepared(gm):
    def watched():
        view = gm.get("/api/players").json()
        return view and view["title"]

    assert watched() is None
    first = started(gm, encounter=boxers(title="Now"))
    ambush = started(gm, encounter=boxers(title="Later"), paused=True)
    ambush = act(gm, ambush, "hide", fighter="Birch").json()
    assert watched() == "Now"
    act(gm, ambush, "proceed")
    assert watched() == "Later"
    gm.post(f"/api/fights/{first['id']}/show")
    assert watched() == "Now"
    gm.delete(f"/api/fights/{first['id']}")
    assert watched() is None


def test_the_players_link_may_post_only_from_a_seat(app_state, phone):
    phone.headers["authorization"] = f"Bearer {app_state.network.players_key}"
    assert phone.post("/api/players/seat/nowhere").status_code == 404
    for path in ("/api/players/link", "/api/players/seats", "/api/players/seat/%2e%2e/link", "/players"):
        assert phone.post(path).status_code == 403, path
    assert phone.delete("/api/players/seat").status_code == 403
