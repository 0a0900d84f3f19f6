"""A kept evening leads from fight to fight, and forecasts those that are left."""

import json

import pytest

from bladework.journal.library import home
from tests.campaign.table import COMPANY, RAT
from tests.campaign.test_kept_files import run
from tests.journal.adventuring import GUARD

STING = {"powers": {"sting": {"when": "falls", "target": "foes", "range": 100, "harm": 3}}}
WASP = RAT | {"name": "Wasp", "health": 1, "powers": ["sting"], "maneuvers": []}
BAT = RAT | {"name": "Bat"}


def states(table, evening):
    return [each["state"] for each in table.get(f"{evening}/fights")["fights"]]


def start(table, evening, **seating):
    return table.post(f"{evening}/next", {"paused": True, **seating})["id"]


def test_one_press_starts_each_fight_after_any_rest(table):
    table.party()
    evening = table.evening([RAT], [GUARD | {"name": "Stand-in"}, RAT], "rest", [RAT])
    looked_at = start(table, evening, tentative=True)
    table.hurt(first := start(table, evening, tentative=True), "Mage", 5)
    assert first != looked_at
    assert (start(table, evening), states(table, evening)) == (first, ["begun", "waiting", "waiting"])
    table.win(first)
    assert "Start fight 2" in table.get(f"/fights/{first}/onward")
    cards = table.cards(second := start(table, evening))
    assert (list(cards), cards["Mage"]["health"]) == (["Mage", "Guard", "Rat"], 25)
    table.win(second)
    table.ask("DELETE", f"/api/fights/{first}")
    assert "2 of 3 fights done" in table.get("/")
    third = start(table, evening)
    assert table.cards(third)["Mage"]["health"] == 30
    table.win(third)
    assert "is done" in table.refusal("POST", f"{evening}/next", {})
    table.do(third, "undo")
    assert states(table, evening) == ["done", "done", "begun"]


def test_a_broken_encounter_rests_nobody_and_what_an_evening_uses_is_not_discarded(table):
    table.party()
    table.hurt(table.fight(), "Mage", 5)
    evening = table.evening("rest", [RAT | {"health": "lots"}])
    assert "Room 1: Rat: health" in table.refusal("POST", f"{evening}/next", {})
    assert "Rat: health" in table.post("/evening/form", table.get(evening)["contents"])["html"]
    assert table.health() == [25, 30]
    (room,) = table.get("/api/kept-encounters")
    for address in (table.address, f"/build/drafts/{room['id']}"):
        assert "in the evening “Friday”" in table.refusal("DELETE", address)


def test_a_party_with_no_squares_is_placed_on_a_map(table):
    table.party()
    evening = table.evening([RAT | {"at": "A1"}])
    (room,) = table.get("/api/kept-encounters")
    table.edit(f"/api/kept-encounters/{room['id']}", lambda keys: keys.update(map={"rows": "......\n" * 3}))
    table.hurt(start(table, evening), "Guard", 2)
    assert table.health() == [30, 28]


def test_the_forecast_starts_from_the_wounds_and_rests_only_where_the_evening_does(table):
    """Each wasp costs exactly 3 of the 30 health. The stretches between rests cost 6 and 3."""
    table.party(COMPANY | {"fighters": [GUARD | {"endurance": 1}], "rules": STING})
    evening = table.evening([WASP], [WASP], "rest", [WASP])
    found = table.get(f"{evening}/forecast?budget=1500")
    assert [(each["rested"], each["health_lost"]["Guard"]) for each in found["encounters"]] == [
        (False, 3),
        (False, 3),
        (True, 3),
    ]
    assert (found["health_lost"], found["party_health_lost"]) == ({"Guard": 9}, pytest.approx(6 / 30))
    table.rest(member="Guard", wounds=25)
    assert table.get(f"{evening}/forecast?budget=1500")["falls"] == {"Guard": 1}
    file = home() / "evenings" / f"{evening.rpartition('/')[2]}.toml"
    result = run("forecast", file, "--fights", 10, "--jobs", 1, "--json")
    assert (json.loads(result.stdout)["falls"], "Guard 5/30" in result.stderr) == ({"Guard": 1}, True)
    wanted = {"encounters": [table.against(WASP)] * 2, "budget": 1000}
    falls = [
        table.post("/api/encounters/evening", wanted | {"rest": each})["falls"] for each in (False, [True])
    ]
    assert falls == [{"Guard": 1}, {"Guard": 0}]


def test_the_work_of_a_forecast_is_bounded(table):
    table.party()
    wanted = {"encounters": [table.against()] * 2}
    for more in ({"budget": 10**9}, {"encounters": [table.against()] * 21}, {"rest": [True, True]}):
        table.refusal("POST", "/api/encounters/evening", wanted | more)
    table.refusal("GET", f"{table.evening([RAT])}/forecast?budget={10**9}")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("edit", {"fighter": "Bat", "side": "party"}),
        ("edit", {"fighter": "Mage", "side": "foes"}),
        ("edit", {"fighter": "Mage", "name": "Wasp"}),
        ("remove", {"fighter": "Mage"}),
        ("add", {"fighter": GUARD | {"name": "Guide"}}),
    ],
    ids=["a foe turns", "a member turns", "a member is renamed", "a member is removed", "an ally comes"],
)
def test_the_forecast_takes_to_the_next_fight_those_whom_the_table_takes(table, kind, fields):
    """The Mage has 2 health left, where a fresh one would lose 3 to the wasp's sting."""
    table.party(COMPANY | {"fighters": [GUARD | {"name": "Mage"}, GUARD], "rules": STING})
    evening = table.evening([RAT, BAT], [WASP])
    table.hurt(first := start(table, evening), "Mage", 28)
    table.do(first, kind, **fields)
    second = table.get(f"{evening}/forecast?budget=1500")["encounters"][1]
    assert second["health_lost"]["Mage"] <= 2
    for name in ("Mage", "Bat", "Rat"):
        if table.cards(first).get(name, {}).get("side") == "foes":
            table.do(first, "remove", fighter=name)
    assert second["sides"] == {
        name: card["side"] for name, card in table.cards(start(table, evening)).items()
    }


def test_an_ally_in_one_of_an_evenings_encounters_is_there_for_that_fight_alone(table):
    party = {"from": table.party(COMPANY | {"fighters": [GUARD], "rules": STING})["reference"]}
    guide = GUARD | {"name": "Guide", "wounds": 25}
    evening = table.evening([guide, party, WASP], [party, WASP], [party, guide, WASP])
    found = table.get(f"{evening}/forecast?budget=1500")
    assert [each["health_lost"].get("Guide") for each in found["encounters"]] == [3, None, 3]
    assert (found["health_lost"], found["party_health_lost"]) == ({"Guard": 9}, pytest.approx(9 / 30))
    file = home() / "evenings" / f"{evening.rpartition('/')[2]}.toml"
    sets = ("--set", "Guide.count=2")
    found = json.loads(run("forecast", file, *sets, "--fights", 5, "--jobs", 1, "--json").stdout)
    assert found["health_lost"] == {"Guard": 9}


@pytest.mark.parametrize(
    ("meanwhile", "health"),
    [
        (lambda table: table.rest(), 30),
        (lambda table: table.rest(fully=True), 30),
        (lambda table: table.rest(member="Guard", wounds=24), 6),
        (lambda table: table.hurt(table.fight(), "Guard", 2), 6),
    ],
    ids=["a rest", "a full recovery", "health set by the GM", "a second fight"],
)
def test_the_forecast_heeds_what_befalls_the_party_outside_a_fight_under_way(table, meanwhile, health):
    """In that fight the Guard has 8 left. Its wasp costs 3, and the next fight's takes all that remains."""
    rules = {"powers": STING["powers"] | {"doom": STING["powers"]["sting"] | {"harm": 99}}}
    table.party(COMPANY | {"fighters": [GUARD], "rules": rules})
    evening = table.evening([WASP], [WASP | {"powers": ["doom"]}])
    table.hurt(start(table, evening), "Guard", 22)
    meanwhile(table)
    assert table.health() == [health]
    found = table.get(f"{evening}/forecast?budget=1500")
    assert [each["health_lost"]["Guard"] for each in found["encounters"]] == [3, health - 3]


def test_a_rest_in_mid_fight_gives_uses_back_for_the_next_and_a_recovery_raises_the_dead(table):
    spit = {"when": "round", "target": "foe", "range": 100, "harm": 1, "uses": 1}
    guard = GUARD | {"powers": ["spit"]}
    table.party(
        COMPANY | {"fighters": [guard, GUARD | {"name": "Mage"}], "rules": {"powers": {"spit": spit}}}
    )
    evening = table.evening([WASP | {"powers": [], "health": 3}], [WASP | {"powers": [], "health": 3}])
    table.do(first := start(table, evening, paused=False), "health", fighter="Mage", to=-99)

    def second():
        found = table.get(f"{evening}/forecast?budget=1500")["encounters"][1]
        return found["uses_spent"].get("Guard"), found["falls"].get("Mage")

    assert table.cards(first)["Wasp"]["health"] == 2
    assert second() == (None, None)
    table.rest()
    assert second() == ({"spit": 1}, None)
    table.rest(fully=True)
    assert second() == ({"spit": 1}, 0)


def test_a_condition_from_a_second_fight_comes_to_the_next_with_its_rule(table):
    table.party(COMPANY | {"fighters": [GUARD], "rules": STING})
    evening = table.evening([WASP], [WASP])
    start(table, evening)
    rules = {"conditions": {"cursed": {"lasting": True, "harm": 99}}}
    other = table.post("/api/fights", {"encounter": table.against(rules=rules), "paused": True})["id"]
    table.do(other, "condition", fighter="Guard", name="cursed")
    found = table.get(f"{evening}/forecast?budget=1500")
    assert [each["falls"]["Guard"] for each in found["encounters"]] == [0, 1]
