"""What the pages draw, for every game, without a browser."""

import html
import random
import re

import pytest

from bladework import encounter
from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from bladework.web.pages.rendering import chance
from tests.web.serving import act, client_of, started

GAMES = encounter.game_names()


def words(response):
    assert response.status_code == 200, response.text
    return html.unescape(re.sub(r"<[^>]*>", " ", response.text))


def form_of(client, draft):
    response = client.post("/build/form", json=draft)
    assert response.status_code == 200, response.text
    return response.json()


def test_the_home_page_says_which_examples_have_a_map(client):
    shown = " ".join(words(client.get("/")).split())
    assert "The troll at the bridge 11 fighters, on a map Edit" in shown
    assert "Skirmish in the gatehouse 10 fighters Edit" in shown


@pytest.mark.parametrize("name", encounter.examples())
def test_an_example_passes_through_the_builder_unchanged(client, name):
    written = encounter.read(name)
    form = form_of(client, written)
    assert "not understood" not in form["html"]
    assert encounter.build(form["draft"]).entrants == encounter.build(written).entrants
    assert form["draft"].get("map") == written.get("map")
    assert "Health" in words(client.post("/build/check", json=form["draft"]))


@pytest.mark.parametrize("game", GAMES)
def test_every_maneuver_and_kind_of_equipment_has_a_form(client, game):
    system = encounter.game(game)
    rules = {each.name: {} for each in system.maneuvers}
    rules |= {name: {"mine": {"based_on": next(iter(items))}} for name, items in system.equipment.items()}
    drawn = form_of(client, {"system": game, "rules": rules})["html"]
    assert drawn.count('class="change"') == len(rules)
    assert "not understood" not in drawn


@pytest.mark.parametrize("game", GAMES)
def test_the_roster_template_uploads_again(client, game):
    rows = client.post(f"/api/games/{game}/roster", content=client.get(f"/build/rosters/{game}").content)
    draft = form_of(client, {"system": game, "fighters": rows.json()})["draft"]
    assert (
        encounter.build(draft).entrants
        == encounter.build(encounter.parse(encounter.starter(game).encode())).entrants
    )


@pytest.mark.parametrize("odd", [7, "x", [], [[1]], {"a": {"b": 1}}, [{"name": 1}], True, None])
def test_whatever_a_file_holds_is_drawn_and_kept(client, odd):
    keys = ("name", "side", "health", "weapons", "shield", "armor", "tactics", "maneuvers", "flying", "typo")
    rules = dict.fromkeys(("disarm", "weapons", "round_limit", "critical_damage", "typo"), odd)
    rules |= {"armor": {"chain": odd, "new": odd}, "pushback": {"based_on": odd}}
    draft = {
        "system": "flare",
        "title": odd,
        "typo": odd,
        "rules": rules,
        "fighters": [dict.fromkeys(keys, odd)],
    }
    kept = form_of(client, draft)["draft"]
    assert (kept["typo"], kept["rules"]["typo"], kept["fighters"][0]["typo"]) == (odd, odd, odd)
    assert "typo" in words(client.post("/build/check", json=kept))


@pytest.mark.parametrize("game", [each for each in GAMES if f"{each}-skirmish" in encounter.examples()])
def test_every_question_of_a_skirmish_is_drawn_in_words(client, game):
    view, whim = started(client, example=f"{game}-skirmish"), random.Random(1)
    screen, seen = f"/fights/{view['id']}", set()
    while (question := view["question"]) and view["round"] < 4:
        if (topic := question.get("topic") or question["label"]) not in seen:
            seen.add(topic)
            text = words(client.get(screen)) + words(client.get(f"{screen}/odds"))
            rows = [
                f"{view['fighters'][each['who']]['name']} {each.get('dice')}" for each in view["questions"]
            ]
            assert all(
                each in " ".join(text.split()) for each in (rows if rows[1:] else [question["prompt"]])
            )
            assert not re.search(r"\w_\w", text)
        legal = [each["key"] for each in question.get("options", []) if not each["reason"]]
        answer = {"option": whim.choice(legal)} if legal else {}
        view = act(client, view, "choose" if legal else "roll", **answer).json()
    assert len(seen) > 2
    for panel in ("fighters/0", "seats", "log"):
        assert view["fighters"][0]["name"] in words(client.get(f"{screen}/{panel}"))
    assert "How it plays" in words(client.get(f"/games/{game}"))


def test_a_bad_link_gets_a_page(client):
    response = client.get("/fights/gone", headers={"accept": "text/html"})
    assert response.status_code == 404
    assert "There is no saved fight" in response.text


def test_the_players_link_opens_their_page_and_none_of_the_gms():
    app_state = AppState(Library(), Network("http://192.168.1.20:8642"))
    with (
        client_of(app_state) as gm,
        client_of(app_state, app_state.network.origin, peer="192.168.1.30") as phone,
    ):
        screen = f"/fights/{started(gm)['id']}"
        share = gm.get(f"{screen}/share").text
        assert app_state.network.players_link in share
        assert "<svg" in share
        assert "Two boxers" in words(phone.get(app_state.network.players_link))
        assert "Two boxers" in words(phone.get("/players/board"))
        assert phone.get("/static/players.js").status_code == 200
        for path in ("/", "/build", screen, f"{screen}/board", f"{screen}/share", f"{screen}/odds"):
            assert phone.get(path).status_code == 403


def test_only_an_exact_certainty_reads_as_one():
    assert [chance(1), chance(4095 / 4096), chance(0.25)] == ["100%", ">99.9%", "25.0%"]


def test_a_card_says_dead_or_unconscious_once(client):
    view = started(client, example="trollslayers-duel", paused=True)
    view = act(client, view, "health", fighter=0, to=-50).json()
    view = act(client, view, "condition", fighter=1, name="unconscious").json()
    board = client.get(f"/fights/{view['id']}/board").text
    assert (board.count(">Dead<"), board.count(">Unconscious<")) == (1, 1)
