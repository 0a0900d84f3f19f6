"""A GM's page, and players who answer on their phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, flare, spills_sideways
from tests.web.browser.phones import asked, claim, tap_keys
from tests.web.seating import Table

OPEN_FIELD = {"map": {"rows": ["." * 9] * 5}}


@pytest.fixture
def device():
    return {"viewport": PHONE, "has_touch": True}


@pytest.fixture(autouse=True)
def _no_seats_for_later_tests(api):
    yield
    for seat in api.get("/api/seats").json()["seats"]:
        api.delete(f"/api/seats/{seat['id']}")


def test_a_player_claims_a_fighter_plays_it_on_the_map_and_loses_nothing_to_a_push(page, context, api, audit):
    encounter = flare({"name": "Orc", "at": "D3", "health": 90}) | OPEN_FIELD
    encounter["fighters"][0]["at"] = "B3"
    table = Table(api, encounter)
    gm = context.new_page()
    streams = set()
    gm.on("request", lambda request: request.url.endswith("/events") and streams.add(request.url))
    gm.goto(f"/fights/{table.id}")
    gm.get_by_label("Note", exact=True).fill("The orc")
    page.goto("/players")
    claim(page, "<i>Sam", "Aldric", before=lambda: audit("claiming"))
    expect(gm.get_by_label("Claims")).to_contain_text("<i>Sam asks to play Aldric.")
    gm.get_by_role("button", name="Allow").click()
    expect(gm.get_by_label("Note", exact=True)).to_be_focused()
    expect(gm.locator("#sitters")).to_have_text("Waiting for <i>Sam")
    assert len(streams) == 1, "a browser allows six connections to a host, for all its windows"
    gm.close()

    asked(page, "What does Aldric declare?")
    expect(page).to_have_title(re.compile("Your turn"))
    page.locator('.token[data-name="Orc"]').tap()
    audit("a choice")
    assert not spills_sideways(page)
    page.get_by_role("button", name="Strike: Orc, after 5 ft").tap()
    asked(page, "for initiative")
    while (question := table.view["question"]).get("label") != "attack":
        table.do("roll" if question["type"] == "roll" else "choose")

    asked(page, "rolls 1d100 for attack")
    tap_keys(page, "4")
    key = page.locator('[data-key="0"]').element_handle()
    place = key.bounding_box()
    table.do("note", text="Thunder rolls.", public=True)
    expect(page.locator(".recent")).to_contain_text("Thunder rolls.")
    assert key.bounding_box() == place
    tap_keys(page, "0")
    page.reload()
    asked(page, "rolls 1d100 for attack")
    tap_keys(page, "73")
    expect(page.locator(".die[data-sides]")).to_have_text(["40", "7"])
    audit("a roll")
    version, ticket = table.view["version"], page.locator(".question").get_attribute("data-ticket")
    page.get_by_role("button", name="Send").dblclick()
    expect(page.locator(f'[data-ticket="{ticket}"]')).to_have_count(0)
    assert table.view["version"] == version + 1
    assert any(each.startswith("Aldric's damage") and "shows 7" in each for each in table.log)
