"""A party remembers what each fight did to it, once."""

import pytest

from bladework import encounter
from bladework.campaign.folder import Campaign
from bladework.encounter.written import fighters
from bladework.journal.actions import Seating
from bladework.journal.library import home
from bladework.journal.saves import store
from bladework.report.review import Place
from tests.campaign.table import COMPANY, RAT
from tests.journal.adventuring import GUARD, MAGE, used
from tests.journal.playing import GM, adventure

GAMES = ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"]


@pytest.mark.parametrize("game", GAMES)
def test_an_adventures_party_is_kept_in_one_press_and_brings_its_wounds_to_the_next_fight(table, game):
    written = adventure(game)
    draft = table.post("/build/keep", {"encounter": written, "title": "Us"})
    before, after = encounter.build(written), encounter.build(Campaign().standalone(draft))
    assert (after.entrants, dict(after.powers)) == (before.entrants, dict(before.powers))
    body = {"encounter": draft, "paused": True, "seed": 1}
    first = table.post("/api/fights", body)
    hero = next(each for each in first["fighters"] if each["side"] == first["party"])
    table.hurt(first["id"], hero["name"], 2)
    assert table.cards(table.post("/api/fights", body)["id"])[hero["name"]]["health"] == hero["health"] - 2
    (party,) = table.get("/api/parties")
    assert f"{hero['name']} {hero['health'] - 2}/{hero['full_health']}" in table.get("/")
    table.post(f"/api/parties/{party['id']}/rest")
    assert table.cards(table.post("/api/fights", body)["id"])[hero["name"]]["health"] == hero["full_health"]


def test_an_undo_past_the_end_is_followed_even_after_a_later_fight(table):
    table.party()
    table.hurt(first := table.fight(), "Mage", 5)
    table.win(first)
    assert table.standing()["since"] == "after “party against foes”"
    table.hurt(table.fight(), "Mage", 3)
    assert table.health() == [22, 30]
    for _ in range(2):
        table.do(first, "undo")
    assert table.health() == [27, 30]
    table.do(first, "redo")
    assert table.health() == [22, 30]


def test_two_open_fights_each_count_once(table):
    table.party()
    table.hurt(one := table.fight(), "Mage", 5)
    two = table.fight()
    table.hurt(one, "Mage", 2)
    table.hurt(two, "Mage", 1)
    table.hurt(two, "Guard", 4)
    assert table.health() == table.health() == [22, 26]
    assert "unfinished" in table.standing()["since"]


def test_a_rest_in_mid_fight_heals_only_what_came_before_it_and_can_be_taken_back(table):
    table.party()
    table.hurt(fight := table.fight(), "Mage", 5)
    table.rest()
    assert table.health() == [30, 30]
    table.hurt(fight, "Mage", 2)
    assert table.health() == [28, 30]
    rest = next(each for each in table.standing()["history"] if each["type"] == "rest")
    table.ask("PATCH", f"{table.address}/history/{rest['number']}", {"counts": False})
    assert table.health() == [23, 30]


def test_undo_and_redo_in_a_fight_before_a_rest_bring_no_wound_back(table):
    table.party()
    table.hurt(fight := table.fight(), "Mage", 5)
    table.win(fight)
    table.rest()
    for step in ("undo", "undo", "redo", "redo"):
        table.do(fight, step)
        assert table.health() == [30, 30]


def test_a_discarded_fight_counts_until_it_is_taken_back(table):
    table.party()
    table.hurt(fight := table.fight(), "Guard", 7)
    table.ask("DELETE", f"/api/fights/{fight}")
    (entry,) = table.standing()["history"]
    assert (table.health(), entry["fight"]) == ([30, 23], "")
    table.ask("PATCH", f"{table.address}/history/{entry['number']}", {"counts": False})
    assert table.health() == [30, 30]


def test_trials_copies_and_fights_that_were_only_looked_at_count_for_nothing(table):
    table.party()
    table.hurt(fight := table.fight(), "Mage", 5)
    table.fight(tentative=True)
    imported = table.client.post(
        "/api/imports", content=table.client.get(f"/api/fights/{fight}/export.json").content
    )
    again = {"encounter": table.get(f"/api/fights/{fight}/encounter"), "paused": True}
    copy = Campaign().library.copy(fight, Place(1))
    for other in (
        table.fight(trial=True),
        imported.json()["id"],
        table.post("/api/fights", again)["id"],
        copy.id,
    ):
        table.hurt(other, "Mage", 9)
    assert (table.health(), len(table.standing()["history"])) == ([25, 30], 1)


def test_a_level_and_a_new_name_leave_the_wounds_and_the_saved_fight_as_they_are(table):
    table.party(table.post("/sheets/form?party=true", COMPANY)["draft"])
    table.hurt(fight := table.fight(), "Mage", 5)
    saved = table.get(f"/api/fights/{fight}")
    table.edit(table.address, lambda keys: keys["fighters"][0].update(name="Archmage", health=40, powers=[]))
    assert table.cards(table.fight())["Archmage"]["health"] == 35
    assert table.get(f"/api/fights/{fight}") == saved


def test_the_wounds_of_one_renamed_by_hand_are_not_dropped_in_silence(table):
    table.party()
    table.hurt(table.fight(), "Mage", 5)
    table.edit(table.address, lambda keys: keys["fighters"][0].update(name="Archmage"))
    assert table.standing()["strangers"] == ["mage"]
    table.edit(table.address, lambda keys: keys["fighters"][0].update(id="mage"))
    assert table.health() == [25, 30]


def test_uses_and_a_lasting_curse_are_remembered_and_a_rest_leaves_what_it_cannot_mend(table):
    table.party(COMPANY | {"fighters": [MAGE | {"wounds": 10}, GUARD]})
    gm = GM.__new__(GM)
    gm.live = Campaign().start(
        table.against(RAT | {"health": 900, "tactics": "plain", "position": 50}), Seating(seed=1)
    )
    gm.view = gm.live.view()
    used(used(gm, "tonic"), "mend")
    gm.do("condition", fighter="Guard", name="cursed", lasting=True, changes={"damage": -1})
    gm.do("condition", fighter="Guard", name="prone")

    def next_time():
        cards = table.cards(table.fight(trial=True))
        left = {each["name"]: each["left"] for each in cards["Mage"]["powers"]}
        return left["tonic"], left["mend"], [each["name"] for each in cards["Guard"]["conditions"]]

    assert next_time() == (0, 1, ["cursed"])
    table.rest()
    assert next_time() == (0, 2, ["cursed"])
    table.rest(fully=True)
    assert next_time() == (1, 2, [])


def test_a_games_own_supplies_and_injuries_are_remembered(table):
    hild = {"name": "Hild", "side": "party", "body": 9, "mind": 7, "antidotes": 2}
    rat = {"name": "Rat", "side": "foes", "body": 2, "mind": 2, "tactics": ["dodge"]}
    table.party({"system": "dinky-dragons", "fighters": [hild]})
    poisoned = {"from": table.kept["reference"], "poisoned": "deadly"}
    body = {
        "encounter": {"system": "dinky-dragons", "fighters": [poisoned, rat]},
        "rolls": "program",
        "seed": 1,
    }
    table.do(table.post("/api/fights", body)["id"], "choose", option="antidote")
    assert dict(table.cards(table.fight(rat))["Hild"]["figures"])["antidotes"] == "1"
    bo, foe = fighters(encounter.read("storyteller-duel"))
    table.party({"system": "storyteller", "fighters": [bo]})
    table.do(table.fight(foe), "condition", fighter=bo["name"], name="broken-leg")
    table.rest()
    assert table.standing()["members"][0]["marks"] == ["broken leg"]


@pytest.mark.parametrize("game", GAMES)
def test_the_fallen_come_along_and_fight_again_after_a_rest(table, game):
    hero, foe = fighters(encounter.read(f"{game}-duel"))
    table.party({"system": game, "fighters": [hero | {"side": "party", "name": name} for name in "AB"]})
    fight = table.fight(foe)
    # In Flare, one with no health is dead.
    card = table.do(fight, "health", fighter="B", to=int(game == "flare"))["fighters"][1]
    again = table.cards(table.fight(foe))["B"]
    assert (again["health"], again["fighting"]) == (card["health"], card["fighting"])
    table.rest()
    rested = table.cards(table.fight(foe))["B"]
    assert (rested["health"], rested["fighting"], rested["conditions"]) == (card["full_health"], True, [])


def test_the_dead_stay_behind_until_they_are_raised(table):
    table.party()
    table.hurt(table.fight(), "Guard", 80)
    table.rest()
    assert [each["state"] for each in table.standing()["members"]] == ["", "dead"]
    assert list(table.cards(table.fight())) == ["Mage", "Rat"]
    table.rest(member="Guard", fully=True)
    table.rest(member="Mage", wounds=4)
    assert table.health() == [26, 30]


def test_one_who_joins_in_mid_fight_can_be_added_as_it_stands(table):
    table.party()
    table.do(fight := table.fight(), "add", fighter=GUARD | {"name": "Pip"})
    table.hurt(fight, "Pip", 6)
    (ally,) = table.standing()["allies"]
    table.post(f"{table.address}/members", {"fight": fight, "fighter": ally["fighter"]})
    assert (table.health(), table.standing()["allies"]) == ([30, 30, 24], [])


def test_a_party_that_is_carried_on_still_counts_each_wound_once(table):
    table.party()
    table.hurt(first := table.fight(), "Mage", 5)
    foes = {"system": "trollslayers", "fighters": [RAT]}
    for written in (foes, table.against()):
        first = table.post("/api/fights", {"encounter": written, "carry_from": first, "paused": True})["id"]
        table.hurt(first, "Mage", 1)
    assert table.health()[0] == table.cards(first)["Mage"]["health"] == 23
    assert table.kept["reference"] in table.get(f"/build?after={first}")


def test_being_killed_while_a_fight_is_made_or_answered_loses_nothing(table, monkeypatch):
    table.party()
    table.hurt(table.fight(), "Mage", 5)

    def killed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "create", killed)
    with pytest.raises(KeyboardInterrupt):
        Campaign().start(table.against(), Seating())
    party = Campaign().parties.party(table.kept["id"])
    assert (party.members[0].health, len(party.history.events)) == (25, 1)


@pytest.mark.parametrize("left", [-9, 0])
def test_a_damaged_history_is_named_and_never_taken_for_a_fresh_party(table, left):
    table.party()
    table.hurt(table.fight(), "Mage", 5)
    path = home() / "parties" / "history" / f"{table.kept['id']}.json"
    path.write_text(torn := path.read_text()[:left])
    assert path.name in table.refusal("POST", "/api/fights", {"encounter": table.against()})
    assert path.name in table.refusal("POST", f"{table.address}/rest", {})
    assert path.name in table.get("/")
    assert path.read_text() == torn


def test_a_member_who_is_renamed_charmed_or_removed_in_mid_fight_is_still_followed(table):
    table.party()
    evening = table.evening([RAT], [RAT])
    fight = table.post(f"{evening}/next", {"paused": True})["id"]
    table.do(fight, "edit", fighter="Mage", name="Archmage")
    assert list(table.get(f"{evening}/forecast?budget=500")["falls"]) == ["Archmage", "Guard"]
    table.do(fight, "edit", fighter="Archmage", side="foes")
    table.hurt(fight, "Archmage", 5)
    table.hurt(fight, "Guard", 2)
    table.do(fight, "remove", fighter="Guard")
    assert [(each["name"], each["health"]) for each in table.standing()["members"]] == [
        ("Mage", 25),
        ("Guard", 28),
    ]
