"""Which fight the players follow, their link, and the pages that they can open. All in this process."""

import os
import re

import pytest

from bladework import encounter
from bladework.journal.library import Library
from bladework.web import showing
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.journal.playing import boxers
from tests.web.serving import act, client_of, started

TABLE, PHONE = "http://192.0.2.10:8642", "192.0.2.77"
BROWSER = {"accept": "text/html,*/*"}


def watched(client):
    view = client.get("/api/players").json()
    return view and view["title"]


def do(client, view, *actions):
    for kind, fields in ((each, {}) if isinstance(each, str) else each for each in actions):
        view = act(client, view, kind, **fields).raise_for_status().json()
    return view


def test_only_play_in_another_fight_takes_the_players_screens(client):
    other = started(client, encounter=boxers(title="Next week"))
    started(client, encounter=boxers(title="Now"))
    note, wound = ("note", {"text": "A trap."}), ("health", {"fighter": 1, "to": 3})
    other = do(client, other, note, wound, "undo", "redo")
    assert watched(client) == "Now"
    do(client, other, "choose")
    assert watched(client) == "Next week"


def test_undoing_the_beginning_takes_the_fight_off_their_screens(client):
    view = started(client, example="flare-skirmish", paused=True)
    view = do(client, view, ("hide", {"fighter": "Ogre"}), "proceed")
    assert watched(client)
    for _ in range(2):
        view = do(client, view, "undo")
        assert watched(client) is None
    do(client, view, "proceed")
    assert "Orcs" in client.get("/players").text
    assert "Ogre" not in client.get("/players").text


def test_the_gm_can_show_a_fight_before_it_begins(client):
    view = started(client, encounter=boxers(), paused=True)
    assert "Show this fight now" in client.get(f"/fights/{view['id']}/share").text
    client.post(f"/api/fights/{view['id']}/show")
    assert watched(client) == "Bout"
    assert "It is showing this fight" in client.get(f"/fights/{view['id']}/share").text


def test_the_shown_fight_survives_a_restart(client):
    first = started(client, encounter=boxers(title="Shown"))
    started(client, encounter=boxers(title="Started later"))
    client.post(f"/api/fights/{first['id']}/show")
    assert watched(client_of()) == "Shown"


@pytest.mark.parametrize("content", [b"", b"\xff{", b'{"key": "", "fight": "../elsewhere"}'])
def test_damaged_files_give_a_new_key_and_no_fight(content):
    home = Library().folder.parent
    for name in (showing.KEY_FILE, showing.SHOWN_FILE):
        (home / name).write_bytes(content)
    assert watched(client_of()) is None
    key = showing.players_key(home)
    assert (len(key), showing.players_key(home)) == (22, key)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's own folder private in another way")
def test_only_the_user_can_read_the_key(tmp_path):
    showing.players_key(tmp_path)
    assert [(each.name, each.stat().st_mode & 0o777) for each in tmp_path.iterdir()] == [
        (showing.KEY_FILE, 0o600)
    ]


def test_a_new_link_shuts_out_the_old_one_and_is_kept():
    app_state = AppState(Library(), Network(TABLE))
    gm, phone, old = client_of(app_state), client_of(app_state, TABLE, PHONE), app_state.network.players_link
    assert "max-age" in phone.get(old).headers["set-cookie"].lower()
    assert phone.post("/api/players/link").status_code == 403
    link = gm.post("/api/players/link").json()["link"]
    assert [phone.get(each).status_code for each in (old, "/players/board", link)] == [403, 403, 200]
    assert link.endswith(f"?key={showing.players_key(app_state.home)}")


def test_without_lan_there_is_no_link_to_renew(client):
    response = client.post("/api/players/link")
    assert (response.status_code, "--lan" in response.json()["error"]) == (400, True)


def test_a_browser_that_is_refused_gets_a_page_with_a_way_back_if_there_is_one():
    app_state = AppState(Library(), Network(TABLE))
    phone = client_of(app_state, TABLE, PHONE)

    def refusal(path, status=403, **headers):
        response = phone.get(path, headers=BROWSER | headers)
        assert (response.status_code, response.headers["content-type"]) == (
            status,
            "text/html; charset=utf-8",
        )
        return response.text, re.findall(r'href="([^"]*)">Back', response.text)

    text, back = refusal("/players?key=stale")
    assert ("Ask the GM" in text, back) == (True, [])
    assert {phone.get(each).status_code for each in re.findall(r'"(/static/[^"]*)"', text)} == {200}
    assert phone.get("/static/players.js").status_code == 403
    assert refusal("/players", host="rebound.example")[1] == []
    phone.get(app_state.network.players_link)
    assert refusal("/")[1] == refusal("/players/nowhere", 404)[1] == ["/players"]


def test_the_players_rulebook_has_no_house_rule_but_the_partys_own():
    app_state = AppState(Library(), Network(TABLE))
    gm, phone = client_of(app_state), client_of(app_state, TABLE, PHONE)
    assert "/players/rules" not in phone.get(app_state.network.players_link).text
    assert "No fight yet" in phone.get("/players/rules").text
    hero, monster = encounter.read("flare-duel")["fighters"]
    maneuvers = {name: {"based_on": "disarm"} for name in ("tail-whip", "wrist-flick")}
    rules = {**maneuvers, "weapons": {"doom fang": {"based_on": "dagger"}}}
    fighters = [{**hero, "maneuvers": ["strike", "wrist-flick"]}, {**monster, "weapons": ["doom fang"]}]
    started(gm, encounter={"system": "flare", "rules": rules, "fighters": fighters})
    assert 'href="/players/rules"' in phone.get("/players").text
    for path in ("/players/rules", "/api/players/rulebook"):
        book = phone.get(path).text.lower()
        assert [each in book for each in ("great blow", "wrist flick", "tail whip", "doom")] == [
            True,
            True,
            False,
            False,
        ]
    assert 'href="/"' not in phone.get("/players/rules").text


def test_a_rounds_heading_stands_over_its_own_lines(client):
    view = started(client, encounter=boxers(*({"name": each, "side": each, "health": 999} for each in "AB")))
    while view["round"] < 20:
        view = do(client, view, ("note", {"text": f"In {view['round']}", "public": True}), "choose", "roll")
        while view["question"]["type"] == "roll":
            view = do(client, view, "roll")
    lines = re.findall(r'<li class="(?:round|note)">(.*?)</li>', client.get("/players").text)
    assert lines[:5] == ["Round 20", "Round 19", "In 19", "Round 18", "In 18"]
    # The oldest round is cut short, and has lost the line that began it.
    assert all(lines[at - 1] == line.replace("In", "Round") for at, line in enumerate(lines) if "In" in line)
