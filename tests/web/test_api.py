import json
import re
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from bladework import encounter
from bladework.journal.advising import live_advice
from bladework.journal.library import Library
from tests.analysis.scripted import WASP, idler, room
from tests.journal.adventuring import MAGE, ORCS, written
from tests.journal.playing import boxers
from tests.web.serving import act, started


def test_a_map_is_played_by_clicks(client):
    view = client.post("/api/fights", json={"example": "flare-troll-bridge", "seed": 1}).json()
    fight, reach = f"/api/fights/{view['id']}", view["map"]["reach"]
    square = max(reach["squares"], key=reach["squares"].get)
    walk = client.get(f"{fight}/path", params={"square": square}).json()
    assert (walk["path"][0], walk["path"][-1]) == (view["map"]["tokens"][reach["who"]]["square"], square)
    assert client.get(f"{fight}/reach", params={"maneuver": reach["maneuver"]}).json() == reach
    assert "ZZ9 is off the map" in client.get(f"{fight}/path?square=ZZ9").json()["error"]
    action = {"type": "choose", "square": square}
    after = client.post(f"{fight}/actions", json={"version": view["version"], "action": action}).json()
    assert after["undo"].endswith(f"move to {square}.")
    assert client.get("/api/players").json()["map"]["reach"] is None


def test_a_fight_is_played_to_its_end_listed_exported_and_imported(client):
    view = started(client)
    while question := view["question"]:
        answer = {"option": question["default"]} if question["type"] == "choice" else {"faces": "3"}
        view = act(client, view, "choose" if question["type"] == "choice" else "roll", **answer).json()
    fight = f"/api/fights/{view['id']}"
    assert client.get("/api/fights").json()[0]["outcome"] == view["outcome"]
    assert client.get(f"{fight}/log").json()[-1]["text"] == view["outcome"]
    assert client.get(f"{fight}/export.md").text.endswith(f"- {view['outcome']}\n")
    twin = client.post("/api/imports", content=client.get(f"{fight}/export.json").content).json()
    assert twin["fighters"] == view["fighters"]
    assert client.delete(fight).status_code == 204
    assert [each["id"] for each in client.get("/api/fights").json()] == [twin["id"]]


def test_of_many_clicks_at_once_one_is_taken(client):
    view = started(client)
    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(pool.map(lambda _: act(client, view, "choose", option="jab").status_code, range(6)))
    assert statuses == [200, 409, 409, 409, 409, 409]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "message"),
    [
        ("GET", "/api/fights/missing", None, 404, "no saved fight"),
        ("GET", "/api/games/chess/schema", None, 404, "unknown system"),
        ("GET", "/api/nowhere", None, 404, "nothing at this address"),
        ("PUT", "/api/fights", None, 405, "does not take that method"),
        ("GET", "{fight}?since=-1", None, 400, "since"),
        ("GET", "{fight}/odds?version=0", None, 409, "moved on"),
        ("GET", "{fight}/odds?target=0", None, 400, "not a foe"),
        ("POST", "/api/fights", "{}", 400, "either"),
        ("POST", "/api/fights", "{", 400, ""),
        ("POST", "/api/fights", "", 400, ""),
        ("POST", "/api/fights", '{"example": "fisticuffs-duel", "party": "green"}', 400, "unknown side"),
        ("POST", "/api/fights", '{"encounter": {"x": ' + "[" * 50_000, 400, ""),
        ("POST", "/api/fights", b'{"example": "\xff"}', 400, ""),
        ("POST", "/api/fights", " " * 1_000_001, 413, "too large"),
        ("POST", "/api/imports", '{"format": 9}', 422, "newer"),
        ("POST", "/api/encounters/check", "[]", 400, ""),
        ("POST", "/api/encounters/parse", "system = ", 400, "not valid TOML"),
        ("POST", "{fight}/actions", '{"action": {"type": "undo"}}', 400, "version"),
        ("POST", "{fight}/actions", '{"version": 1, "action": {"type": "cheat"}}', 400, "cheat"),
        (
            "POST",
            "{fight}/actions",
            '{"version": 1, "action": {"type": "choose", "opton": "jab"}}',
            400,
            "opton",
        ),
        (
            "POST",
            "{fight}/actions",
            '{"version": 1, "action": {"type": "choose", "option": "kick"}}',
            400,
            "kick",
        ),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_failure_is_a_plain_message(client, method, path, body, status, message):
    fight = f"/api/fights/{started(client)['id']}"
    response = client.request(method, path.format(fight=fight), content=body)
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert message in response.json()["error"]


def test_a_crash_in_the_rules_loses_nothing_and_shows_no_traceback(client, monkeypatch):
    view = act(client, started(client), "choose", option="jab").json()
    with monkeypatch.context() as broken:
        broken.setattr("fisticuffs.engine.Hit", None)
        response = act(client, view, "roll", faces=[1])
    assert (response.status_code, "NoneType" in response.text) == (500, False)
    assert client.get(f"/api/fights/{view['id']}").json() == view


@pytest.mark.parametrize("key", ["roster", "house_rules", "House-Rules"])
@pytest.mark.parametrize("path", ["fights", "encounters/forecast"])
def test_an_encounter_cannot_name_a_file_on_the_server(client, tmp_path, key, path):
    file = tmp_path / "private.csv"
    file.write_text("name,side\nPrivate,blue\n", encoding="utf-8")
    response = client.post(f"/api/{path}", json={"encounter": boxers(**{key: str(file)})})
    assert response.status_code == 400
    assert "cannot be opened from here" in response.text


def test_an_example_is_never_a_file_on_the_server(client, tmp_path, monkeypatch):
    (tmp_path / "private.toml").write_text(encounter.to_toml(boxers()), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert client.get("/api/examples/private.toml").status_code == 404
    assert client.post("/api/fights", json={"example": str(tmp_path / "private.toml")}).status_code == 400


def test_a_roster_s_unused_columns_are_listed_in_a_header(client):
    roster = 'Monster,HP,CR,"Книга\r\nSet-Cookie: a"\nOrc,12,1,MM'.encode()
    answer = client.post("/api/games/flare/roster?side=foes", content=roster)
    assert answer.json() == [{"name": "Orc", "side": "foes", "health": 12}]
    [warning] = json.loads(answer.headers["Bladework-Warnings"])
    assert warning.endswith("columns: CR and Книга Set-Cookie: a.")


def test_an_encounter_is_built_from_a_roster_checked_and_downloaded(client):
    rules = {"gloves": {"iron": {"damage": "1d8"}}}
    roster = "\ufeffname;HP;gloves\nZoë;12;iron\n".encode()
    query = {"side": "blue", "rules": json.dumps(rules)}
    rows = client.post("/api/games/fisticuffs/roster", params=query, content=roster).json()
    written = boxers("Ash/red", *rows, rules=rules, title='A "bout"\u00e9')
    checked = client.post("/api/encounters/check", json=written).json()
    assert [(each["name"], each["health"]) for each in checked["fighters"]] == [("Ash", 8), ("Zoë", 12)]
    file = client.post("/api/encounters/toml", json=written)
    assert file.headers["content-disposition"] == "attachment; filename*=UTF-8''a-%22bout%22%C3%A9.toml"
    assert (
        tomllib.loads(file.text)
        == written
        == client.post("/api/encounters/parse", content=file.content).json()
    )


def test_games_examples_schemas_and_rulebooks(client):
    assert [each["name"] for each in client.get("/api/games").json()] == encounter.game_names()
    example = {"name": "fisticuffs-duel", "title": "Two boxers", "system": "fisticuffs"}
    assert example in client.get("/api/examples").json()
    assert client.get("/api/examples/fisticuffs-duel").json()["fighters"][0]["name"] == "Ash"
    assert client.get("/api/games/fisticuffs/schema").json()["fighter"]["properties"]["skill"]["maximum"] == 6
    view = started(client, encounter=boxers(rules={"uppercut": {"based_on": "jab"}}))
    own, in_force = (
        {section["topic"] for section in client.get(f"/api/{path}/rulebook").json()}
        for path in ("games/fisticuffs", f"fights/{view['id']}")
    )
    assert in_force - own == {"uppercut"}


def test_odds_forecast_and_advice_of_a_live_fight(client):
    fight = f"/api/fights/{started(client)['id']}"
    assert client.get(f"{fight}/odds").json()["options"][0]["odds"]["hit"] in (0.5, pytest.approx(4 / 6))
    assert {each["maneuver"] for each in client.get(f"{fight}/advice").json()["advice"]["options"]} == {
        "jab",
        "haymaker",
    }
    chance = client.get(f"{fight}/forecast").json()
    assert sum(chance["wins"].values()) == pytest.approx(1)
    assert client.get(fight).json()["chances"] == [chance] == client.get(f"{fight}/chances").json()


def test_odds_forecast_and_advice_of_an_encounter(client):
    duel = {"example": "fisticuffs-duel"}
    assert client.post("/api/encounters/forecast", json=duel).json()["wins"]["red"] == pytest.approx(0.5)
    assert client.post("/api/encounters/advice", json={**duel, "actor": "Ash"}).json()["method"] == "exact"
    priced = client.post("/api/encounters/odds", json={**duel, "actor": "Ash", "target": "Birch"}).json()
    assert [each["mean_harm"] for each in priced["maneuvers"]] == [1.25, 2.25]
    assert Library().saves() == []


def test_the_api_and_the_builder_say_what_a_fight_costs(client):
    draft = room(idler("Ann", "party", "burn", "flask"), idler("<b>Bo", "party", health=3), WASP)
    found = client.post("/api/encounters/forecast", json={"encounter": draft, "budget": 100}).json()
    assert found["health_lost"] == {"Ann": 4, "<b>Bo": 3, "Wasp": 10}
    assert (found["anyone_dies"]["party"], found["uses_spent"]) == (
        1,
        {"Ann": {"flask": 1}, "Wasp": {"sting": 1}},
    )
    panel = client.post("/build/forecast", json=draft).text
    for part in ("<b>deadly</b>", "&lt;b&gt;Bo", "<td>4.0</td>", "Anyone of party", "Ann: flask 1.00."):
        assert part in panel


def test_an_answer_does_not_wait_for_advice_and_the_queue_is_bounded(client, monkeypatch):
    view, release, advice = started(client), threading.Event(), live_advice.advice
    monkeypatch.setattr(live_advice, "advice", lambda *given: release.wait(60) and advice(*given))
    monkeypatch.setattr("bladework.web.app_state.MOST_WAITING", 1)
    with ThreadPoolExecutor(3) as pool:
        asked = [pool.submit(client.get, f"/api/fights/{view['id']}/advice?version=1") for _ in range(3)]
        assert next(as_completed(asked)).result().status_code == 429
        assert act(client, view, "choose", option="jab").status_code == 200
        release.set()
    assert 409 in [each.result().status_code for each in asked]


def test_the_schema_is_whole_and_no_page_comes_from_elsewhere(client):
    response = client.get("/schema/openapi.json")
    schema = response.json()
    assert "/api/fights/{id}/actions" in schema["paths"]
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', response.text))
    assert {"GMView", "PlayersView", "Choose", "SetHealth"} <= named <= set(schema["components"]["schemas"])
    assert "cdn" not in client.get("/schema/swagger").text + client.get("/schema").text


def test_a_party_is_carried_with_its_uses_or_after_a_rest(client):
    id = started(client, encounter=written(MAGE | {"used": {"blast": 1}}, ORCS), paused=True)["id"]
    drafts = [client.get(f"/api/fights/{id}/next-encounter{query}").json() for query in ("", "?rest=true")]
    assert [each["fighters"][0].get("used") for each in drafts] == [{"blast": 1}, None]
    foes = {"system": "trollslayers", "fighters": [ORCS]}
    views = [started(client, encounter=foes, carry_from=id, rest=rest, paused=True) for rest in (False, True)]
    assert [each["fighters"][0]["powers"][0]["left"] for each in views] == [1, 2]
