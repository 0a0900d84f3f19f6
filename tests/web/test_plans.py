from tests.balance.bouts import brawl


def test_a_plan_is_found_for_an_encounter(client):
    wanted = {"encounter": brawl(uppercut={"based_on": "jab", "extra_damage": 3}), "budget": 8_000}
    found = client.post("/api/encounters/plan", json=wanted).json()
    assert (found["side"], found["rules"][0]["what"]) == ("red", "uppercut")
    assert "unknown side" in client.post("/api/encounters/plan", json=wanted | {"side": "x"}).json()["error"]


def test_the_seating_offers_tactics_only_for_sides_that_the_program_runs(client):
    view = client.post("/api/fights", json={"encounter": brawl(), "monsters": "sensibly"}).json()
    assert view["tactics"]["blue"] == {"plays": "sensibly", "planning": False, "plan": []}
    seats = client.get(f"/fights/{view['id']}/seats").text
    assert "The program plays blue" in seats
    assert "The program plays red" not in seats
