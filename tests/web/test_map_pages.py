"""What the server draws of a fight's map, and of a click that is yet to be made."""

import html
import json
import re

from tests.web.mapped import yard
from tests.web.serving import act, started


def previewed(client, view, **query):
    """Its data and its words."""
    text = client.get(f"/fights/{view['id']}/preview", params=query).text
    data = json.loads(html.unescape(re.search(r'data-preview="([^"]*)"', text)[1]))
    return data, " ".join(re.sub("<[^>]*>", "", text).split())


def test_a_foe_in_reach_is_struck_and_one_beyond_it_is_closed_on(client):
    view = started(client, encounter=yard("E2", "T2", width=20))
    near, words = previewed(client, view, fighter=1)
    assert (near["action"]["option"], near["action"]["target"]) == ("strike", 1)
    assert re.match(r"Strike, after 10 ft\. Hits \d", words)
    far, words = previewed(client, view, fighter=2)
    assert (far["action"]["option"], words) == ("close", "Close: 85 ft to go.")
    assert previewed(client, view, fighter=2, option="disarm")[0]["action"] is None
    assert previewed(client, view, fighter=0)[0]["action"] is None


def test_an_area_shows_the_friend_whom_it_would_catch(client):
    encounter = yard("H2", "J2", "K2", {"at": "H4", "side": "party", "name": "Bo"}, powers=["blast"])
    blast = {"target": "foes", "range": 60, "radius": 10, "harm": "2d6"}
    view = started(client, encounter=encounter | {"rules": {"powers": {"blast": blast}}})
    while view["question"]["who"] != 0:
        view = act(client, view, "choose").json()
    data, words = previewed(client, view, fighter=1, option="blast")
    assert sorted(data["caught"]) == [1, 2, 4]
    assert "Catches Rat 1, Bo, Rat 2." in words


def test_the_square_question_has_buttons_for_its_intents_alone(client):
    view = act(client, started(client, encounter=yard("L6")), "choose", option="move").json()
    keys = [each["key"] for each in view["question"]["options"]]
    intents = [each for each in keys if not each[-1].isdigit()]
    assert len(keys) > 50
    assert client.get(f"/fights/{view['id']}").text.count('<button class="pick') == len(intents)
    assert previewed(client, view, square="D2")[1] == "Move to D2, 10 ft."


def test_a_fighters_panel_gives_its_square_and_facing(client):
    view = started(client, encounter=yard("E2"))
    panel = client.get(f"/fights/{view['id']}/fighters/0").text
    assert "at B2, facing east" in panel
    assert "in feet" not in panel


def test_the_players_map_has_no_hidden_fighter_and_no_monsters_health(client):
    view = started(client, encounter=yard("E2", {"at": "K5", "name": "Lurker", "hidden": True}))
    assert (
        "K5: Lurker, 30 of 30, facing west, hidden from the players."
        in client.get(f"/fights/{view['id']}").text
    )
    labels = re.findall(r'role="img" aria-label="([^"]*)"', client.get("/players").text)
    assert labels == ["B2: Aldric, 40 of 40, facing east. Acting now.", "E2: Rat 1, facing west."]


def test_a_set_spear_is_priced_against_a_charger_who_has_lost_its_run_up(client):
    view = started(client, example="flare-ford")
    view = act(client, view, "move", fighter="Centaur 2", square="M5").json()
    for _ in range(2):
        view = act(client, view, "choose", option="wait").json()
    assert "set-against-charge" in client.get(f"/fights/{view['id']}/odds").text


def tags(client, path):
    return re.findall(r'<g class="badge" .*?<text[^>]*>(.*?)</text>', client.get(path).text)


def test_each_condition_of_a_fight_has_a_tag_of_its_own_and_keeps_it(client):
    names = ["blessed", "bleeding", "blight", "bl", "b", "стужа", "страх", "prone", "proud", "pr"]
    own = {name: {"text": "Ours."} for name in names if name not in ("blessed", "bleeding", "prone")}
    rats = [{"at": f"K{row}", "conditions": names[2 * row - 2 : 2 * row]} for row in range(1, 6)]
    view = started(client, encounter=yard(*rats) | {"rules": {"conditions": own}}, paused=True)
    client.post(f"/api/fights/{view['id']}/show")
    before = tags(client, f"/fights/{view['id']}")
    assert len(set(before)) == len(set(tags(client, "/players"))) == 10
    for rat in (1, 4):
        view = act(client, view, "remove", fighter=rat).json()
    assert tags(client, f"/fights/{view['id']}") == before[2:6] + before[8:]


def test_a_players_tag_tells_of_no_condition_that_they_have_not_seen(client):
    own = {name: {"text": "Ours."} for name in ("zapped", "zany")}
    rats = {"at": "K1", "conditions": ["zapped"], "hidden": True}, {"at": "K2", "conditions": ["zany"]}
    view = started(client, encounter=yard(*rats) | {"rules": {"conditions": own}}, paused=True)
    client.post(f"/api/fights/{view['id']}/show")
    assert tags(client, "/players") == ["Za"]
