"""Claiming a seat, keeping it, and answering from it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bladework import encounter
from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from bladework.web.seats import kept, phones
from tests.journal.adventuring import GUARD, ORCS, written
from tests.journal.playing import boxers
from tests.web.game_night import STENCH
from tests.web.seating import SEAT, Player, Table
from tests.web.serving import client_of, events_of, threaded_table

MARDA, OSRIC = (GUARD | {"name": name, "health": 300} for name in ("Marda", "Osric"))
RAIDERS = ORCS | {"count": 2, "health": 300}


@pytest.fixture
def table(client):
    return Table(client, written(MARDA, OSRIC, RAIDERS))


def test_a_claim_acts_for_nobody_until_the_gm_consents(client, table):
    sam = Player(client, "  Sam\n<b> ", "marda")
    assert (sam.seat["claimed"], sam.fighters, sam.question) == (["Marda"], [], None)
    [claim] = table.seats["claims"]
    assert (claim["name"], claim["fighters"]) == ("Sam <b>", [{"fighter": "Marda", "player": None}])
    client.delete(f"/api/seats/claims/{claim['id']}").raise_for_status()
    assert (sam.seat["declined"], sam.seat["claimed"], sam.fighters) == (True, [], [])

    sam.post("", name="Sam <b>", fighters=["Marda"])
    [seen] = table.seats["claims"]
    sam.post("", name="Sam <b>", fighters=["Marda", "Osric"])
    assert client.post(f"/api/seats/claims/{seen['id']}").status_code == 404
    client.post(f"/api/seats/claims/{table.seats['claims'][0]['id']}").raise_for_status()
    assert (sam.fighters, sam.seat["declined"]) == (["Marda", "Osric"], False)
    for path in ("/players/seat", f"/fights/{table.id}/share", f"/fights/{table.id}/events?once=true"):
        assert "Sam &lt;b&gt;" in client.get(path, headers=sam.headers).text


def test_only_the_party_in_sight_can_be_claimed(client):
    Table(client, written(MARDA, OSRIC | {"hidden": True}, RAIDERS))
    for name in ("Osric", "Orc 1", "Nobody"):
        refusal = client.post(SEAT, json={"name": "Sam", "fighters": [name]}).json()["error"]
        assert refusal == f"unknown fighter {name!r}. Choose from: Marda."


def test_claims_and_seats_are_bounded(client, table, monkeypatch):
    monkeypatch.setattr(kept, "MOST_CLAIMS", 2)
    monkeypatch.setattr(kept, "MOST_SEATS", 3)

    def refusal(name="Eve"):
        reply = client.post(SEAT, json={"name": name, "fighters": ["Osric"]})
        client.cookies.clear()
        return reply.json().get("error", "")

    assert (refusal(), refusal()) == ("", "")
    assert "2 claims are waiting" in refusal()
    client.post(f"/api/seats/claims/{table.seats['claims'][0]['id']}")
    assert refusal() == ""
    assert "3 seats" in refusal()
    client.delete(f"/api/seats/claims/{table.seats['claims'][0]['id']}")
    assert refusal() == ""
    assert "40" in refusal("x" * 41)
    assert "give your name" in refusal(" ")


def test_consent_takes_a_fighter_from_its_old_seat_and_from_the_program(client):
    table = Table(client, written(MARDA, OSRIC, RAIDERS), decides="program", rolls="program")
    old = table.seat("Sam", "Marda", "Osric")
    assert {card["decides"] for card in table.view["fighters"][:2]} == {"person"}
    Player(client, "Kim", "Osric")
    assert table.seats["claims"][0]["fighters"] == [{"fighter": "Osric", "player": "Sam"}]
    new = table.seat("Kim", "Osric")
    assert (old.fighters, new.fighters) == (["Marda"], ["Osric"])


def test_a_seat_is_a_cookie_that_outlasts_a_restart_and_is_stored_as_a_hash(client, table):
    reply = client.post(SEAT, json={"name": "Sam", "fighters": ["Marda"]})
    assert {"HttpOnly", "SameSite=lax"} <= set(reply.headers["set-cookie"].split("; "))
    client.post(f"/api/seats/claims/{table.seats['claims'][0]['id']}")
    before = client.get(SEAT).json()
    assert before["questions"]
    assert reply.json()["secret"] not in (Library().folder.parent / kept.SEATS_FILE).read_text()
    with client_of() as again:
        again.cookies = client.cookies
        assert again.get(SEAT).json() == before
        again.delete(f"/api/seats/{table.seats['seats'][0]['id']}").raise_for_status()
        answer = {"ticket": before["questions"][0]["ticket"], "action": {"type": "roll"}}
        assert again.post(f"{SEAT}/answers", json=answer).status_code == 403


def test_the_players_key_reaches_no_gms_route_and_a_new_link_shuts_out_seats():
    app_state = AppState(Library(), network := Network("http://192.168.1.20:8642"))
    with client_of(app_state) as gm, client_of(app_state, network.origin, "192.168.1.7") as phone:
        table = Table(gm, written(MARDA, OSRIC, RAIDERS))
        phone.get(network.players_link).raise_for_status()
        secret = phone.post(SEAT, json={"name": "Sam", "fighters": ["Marda"]}).json()["secret"]
        claim = f"/api/seats/claims/{table.seats['claims'][0]['id']}"
        tries = [phone.post(claim), phone.get("/api/seats"), phone.patch("/api/seats", json={"odds": True})]
        assert [each.status_code for each in tries] == [403] * 3
        gm.post(claim)
        phone.cookies.clear()

        def as_a_bot():
            headers = {"authorization": f"Bearer {secret}"}
            return phone.get(SEAT, params={"key": network.players_key}, headers=headers).json()["name"]

        assert as_a_bot() == "Sam"
        gm.post("/api/players/link")
        assert (as_a_bot(), table.seats["seats"]) == (None, [])


def test_a_seat_follows_its_fighter_and_never_a_monster_of_that_name(client, table):
    sam = table.seat("Sam", "Marda")
    second = Table(client, written(OSRIC, MARDA | {"side": "foes"}, RAIDERS))
    assert (sam.fighters, sam.question) == ([], None)
    second.do("edit", fighter="Marda", side="party")
    assert sam.fighters == []
    third = Table(client, written(RAIDERS, OSRIC, MARDA) | {"party": "party"})
    assert sam.question["fighter"] == "Marda"
    third.do("party", side="foes")
    assert sam.fighters == []
    third.do("party", side="party")
    assert sam.fighters == ["Marda"]
    third.do("remove", fighter="Marda")
    assert sam.fighters == []


def test_a_seat_goes_with_a_rename_and_not_with_a_change_of_side(client, table):
    sam = table.seat("Sam", "Marda")
    table.do("edit", fighter="Marda", name="Marda the Bold")
    table.do("edit", fighter="Osric", name="Marda")
    # The seat is not looked at in between, as if the phone slept through the rest of that fight.
    onward = Table(client, written(MARDA, MARDA | {"name": "Marda the Bold"}, RAIDERS))
    assert sam.fighters == ["Marda the Bold"]
    ticket = onward.until(sam, "maneuver")["ticket"]
    onward.do("edit", fighter="Marda the Bold", side="foes")
    assert (sam.fighters, sam.answer("choose", ticket, option="attack")) == ([], False)
    onward.do("undo")
    assert sam.fighters == ["Marda the Bold"]


def test_a_seat_does_not_pass_to_one_who_takes_an_undone_fighters_place(table):
    table.do("add", fighter=GUARD | {"name": "Wren"})
    sam = table.seat("Sam", "Wren")
    while len(table.view["fighters"]) > 4:
        table.do("undo")
    table.do("add", fighter=GUARD | {"name": "Finch"})
    assert sam.fighters == []


def test_everyone_rolls_initiative_at_once_and_a_ticket_outlasts_the_others(table):
    sam, kim = table.seat("Sam", "Marda"), table.seat("Kim", "Osric")
    table.until(sam, "initiative")
    first, second = (sam, kim) if table.view["question"]["who"] == 0 else (kim, sam)
    assert [each["player"] for each in sam.seat["waiting_for"]] == ["Sam", "Kim"]
    assert [each["waited_for"] for each in table.seats["seats"]] == [True, True]
    tickets = first.question["ticket"], second.question["ticket"]
    table.do("note", text="A secret.")
    table.do("undo")
    assert not first.answer("roll", tickets[1], faces="1")
    assert second.answer("roll", tickets[1], faces="3")
    assert (second.question, len(second.seat["waiting_for"])) == (None, 1)
    assert not second.answer("roll", tickets[1], faces="4")
    table.do("undo")
    assert second.question["ticket"] != tickets[1]
    assert first.answer("roll", tickets[0], faces="5")
    assert second.answer("roll", faces="2")
    faces = [each["faces"] for each in table.view["log"]["entries"] if "initiative:" in each["text"]]
    assert {(5,), (2,)} <= set(map(tuple, faces))


def test_an_answer_never_lands_on_a_later_question_that_looks_the_same(table):
    """Doubles are rolled again, so each of these is "2d6 more for attack"."""
    sam = table.seat("Sam", "Marda")
    table.until(sam, "attack")
    sam.answer("roll", faces="2 2")
    asked = sam.question
    assert sam.answer("roll", asked["ticket"], faces="3 3")
    assert sam.question | {"ticket": ""} == asked | {"ticket": ""}
    version = table.view["version"]
    assert not sam.answer("roll", asked["ticket"], faces="3 3")
    with client_of() as sam.client:
        assert not sam.answer("roll", asked["ticket"], faces="3 3")
        assert table.view["version"] == version
        ticket = sam.question["ticket"]
        table.do("roll", faces="4 4")
        assert not sam.answer("roll", ticket, faces="1 2")


def test_answers_at_one_moment_count_once_and_the_gm_sees_who_is_in_touch(monkeypatch):
    monkeypatch.setattr(phones, "GRACE", 0)
    with threaded_table(AppState(Library())) as client:
        table = Table(client, written(MARDA, OSRIC, RAIDERS))
        sam = table.seat("Sam", "Marda")
        ticket, version = table.until(sam, "attack")["ticket"], table.view["version"]
        assert not table.seats["seats"][0]["in_touch"]
        with events_of(client, f"{SEAT}/events", headers=sam.headers) as pushed, ThreadPoolExecutor() as pool:
            assert next(pushed)["questions"][0]["ticket"] == ticket
            assert table.seats["seats"][0]["in_touch"]
            taken = list(pool.map(lambda _: sam.answer("roll", ticket, faces="2 2"), range(4)))
            assert (sorted(taken), table.view["version"]) == ([False, False, False, True], version + 1)
            assert "more" in next(pushed)["questions"][0]["prompt"]


NO_ANSWERS = [
    {"type": "undo"},
    {"type": "health", "fighter": "Orc 1", "to": 0},
    {"type": "line", "text": "osric attack"},
    {"type": "roll", "faces": "6 5", "modifiers": {"luck": 50}},
    {"type": "roll", "faces": "6 5", "fighter": "Osric"},
    {"type": "roll", "faces": "6 7"},
    {"type": "roll", "faces": "6 5 99"},
    {"type": "choose", "option": "attack"},
]


def test_a_seat_can_only_answer_and_a_mistake_changes_nothing(table):
    sam = table.seat("Sam", "Marda")
    ticket, version = table.until(sam, "attack")["ticket"], table.view["version"]
    assert {sam.post("/answers", ticket=ticket, action=each).status_code for each in NO_ANSWERS} == {400}
    assert (table.view["version"], sam.question["ticket"]) == (version, ticket)


def test_a_hit_and_its_damage_go_together_and_a_miss_refuses_nothing(client):
    table = Table(client, encounter.read("flare-duel"))
    sam = table.seat("Sam", "Aldric")
    assert [each["dice"] for each in table.until(sam, "attack")["then"]] == ["1d8+3"]
    refusals = {sam.send("roll", faces=f"{roll} / 9").json()["error"] for roll in (38, 99)}
    assert refusals == {"a d8 cannot show 9: its faces run from 1 to 8."}
    assert sam.answer("roll", faces="40 / 4")
    assert any(each.startswith("Aldric's damage") and "shows 4" in each for each in table.log)
    table.until(sam, "attack")
    assert sam.answer("roll", faces=[90, 4])
    assert any(each.startswith("Aldric's attack") and "shows 90: a miss" in each for each in table.log)


def test_something_else_as_last_round_and_standing_orders(table):
    sam = table.seat("Sam", "Marda")
    assert not table.until(sam, "maneuver")["repeats"]
    assert sam.answer("never", option="all-out-defense")
    assert sam.answer("choose", option="attack", target="Orc 2")
    table.until(sam, "attack")
    asked = table.until(sam, "maneuver")
    barred = {each["key"]: each["reason"] for each in asked["options"]}
    assert (asked["last"], barred["all-out-defense"]) == ("attack", "a standing order says never")
    assert sam.answer("repeat")
    assert table.until(sam, "attack")["against"] == "Orc 2"
    table.until(sam, "maneuver")
    assert sam.answer("choose", option="something-else", note="kicks the brazier over", public=True)
    assert "Marda does something else: kicks the brazier over" in table.log

    [order] = sam.seat["fighters"][0]["orders"]
    kim = table.seat("Kim", "Osric")
    assert not kim.post("/lift", fighter="Marda", order=order["text"]).json()["taken"]
    assert (
        sam.post("/lift", fighter="Marda", order=order["text"]).json()["seat"]["fighters"][0]["orders"] == []
    )
    table.until(sam, "maneuver")
    assert sam.answer("choose", option="attack", always=True)
    assert [each["option"] for each in table.view["fighters"][0]["orders"]] == ["attack"]


def test_odds_and_advice_are_out_of_reach_until_the_gm_allows_them(client, monkeypatch):
    """A boxer lands a punch on 3 or less."""
    monkeypatch.setattr("bladework.journal.seats.odds.ADVICE_BUDGET", 500)
    table = Table(client, boxers("Ash/red", "Birch/blue", "Lurker/blue"), hidden=["Lurker"])
    sam = table.seat("Sam", "Ash")
    ticket = table.until(sam, "maneuver")["ticket"]
    assert [sam.get(path, ticket=ticket).status_code for path in ("/odds", "/advice")] == [403, 403]
    client.patch("/api/seats", json={"odds": True}).raise_for_status()
    odds, advice = (sam.get(path, ticket=ticket) for path in ("/odds", "/advice"))
    assert ("Birch", 0.5) in [(each["target"], each["hit"]) for each in odds.json()["options"]]
    assert {each["win"]["method"] for each in advice.json()} == {"sampled"}
    assert "Lurker" not in odds.text + advice.text
    assert sam.get("/odds", ticket="another").status_code == 409


def test_a_seat_is_told_its_own_dice_and_the_wound_that_they_made(client):
    keys = encounter.read("flare-duel")
    keys["fighters"].append(keys["fighters"][0] | {"name": "Osric"})
    keys["fighters"][1] |= {"health": 300}
    table = Table(client, keys)
    sam, kit = table.seat("Sam", "Aldric"), table.seat("Kit", "Osric")
    table.until(sam, "attack")
    sam.answer("roll", faces="40 / 4")
    # 4 + 3 for the sword, less 3 protection.
    assert sam.seat["result"].endswith(
        "a normal hit (rolled 40). Aldric's damage: 4 damage (rolled 4). Brenna takes 4 damage."
    )
    assert "rolled 40" not in kit.get().text + client.get("/players").text


@pytest.mark.parametrize(
    ("power", "follows"),
    [(STENCH, "Aldric takes 1 damage"), ({"when": "round", "heal": 1}, "Brenna regains 1 health")],
)
def test_what_merely_follows_a_roll_is_no_result_of_it(client, power, follows):
    keys = encounter.read("action-points-duel") | {"rules": {"powers": {"aura": power}}}
    keys["fighters"][1] |= {"powers": ["aura"], "agility": 1, "wounds": 2}
    table = Table(client, keys)
    sam = table.seat("Sam", "Aldric")
    sam.answer("roll", faces="9")
    assert follows in " ".join(table.log)
    assert sam.seat["result"] == "Aldric's initiative: 11 (rolled 9)."
    assert "(rolled 9)" in client.get("/players", headers=sam.headers).text


def test_the_gm_is_told_when_the_phones_are_on_another_fight(client, table):
    table.seat("Sam", "Marda").get()
    later = Table(client, written(MARDA, RAIDERS), paused=True)

    def is_told():
        return "The phones are not showing" in client.get(f"/fights/{later.id}/events?once=true").text

    assert is_told()
    later.do("proceed")
    assert not is_told()
