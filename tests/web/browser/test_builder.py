import tomllib

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import (
    PHONE,
    building,
    card,
    click,
    fighter_form,
    follow,
    reshaping,
    spills_sideways,
    upload,
    wait_until,
)

HOUSE_RULED = """
system = "flare"
[rules]
Critical-Damage = "doubled"
wrist-cut = { based_on = "disarm", base_chance = 60 }
weapons.katana = { based_on = "broadsword", damage = "1d10+5" }
[[fighters]]
Name = "Aiko"
side = "red"
HP = 31
weapons = ["katana"]
tactics = "wrist-cut, strike"
[[fighters]]
name = "Brenna"
side = "blue"
"""


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a file").click()
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


@pytest.mark.analysed
def test_an_encounter_is_built_in_the_forms_and_fought(page):
    page.goto("/")
    follow(page, page.get_by_role("region", name="Flare").get_by_role("link", name="New encounter"))
    page.get_by_label("Title").fill("The troll bridge")
    for number in (3, 2):
        with reshaping(page):
            fighter_form(page, number).get_by_label("Remove this fighter").click()
    expect(page.locator("#mistakes")).to_contain_text("two sides")
    with reshaping(page):
        page.get_by_role("button", name="New fighter").click()
    troll = fighter_form(page, 2)
    troll.get_by_label("Name").fill("Troll")
    troll.get_by_label("Copies").fill("2")
    troll.get_by_label("Health", exact=True).fill("44")
    with reshaping(page):
        troll.get_by_label("Add to Weapons").select_option(label="War club")
    troll.get_by_text("the rest of the sheet").click()
    with reshaping(page):
        troll.get_by_label("Add to Tactics").select_option(label="Prefer: Knockdown")
    expect(troll.locator(".chip")).to_be_visible()
    expect(page.locator("#forecast")).to_contain_text("foes")
    assert downloaded(page)["fighters"][1] == {
        "name": "Troll",
        "side": "foes",
        "count": 2,
        "health": 44,
        "weapons": [{"name": "war club"}],
        "tactics": ["knockdown"],
    }
    page.set_viewport_size(PHONE)
    assert not spills_sideways(page)
    follow(page, page.get_by_role("button", name="Start the fight"))
    expect(page.locator("h1")).to_have_text("The troll bridge")
    expect(card(page, "Troll 2")).to_contain_text("44/44")
    click(page, "Begin the fight")
    expect(page.locator("#round")).to_have_text("Round 1")


def test_a_download_waits_for_the_first_form(page):
    held, posted = [], []
    page.route("**/build/form", lambda route: held.append(route), times=1)
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.goto("/build?example=trollslayers-duel")
    wait_until(page, lambda: held)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a file").click()
        page.wait_for_timeout(300)
        assert posted == [held[0].request.url]
        held[0].continue_()
    assert tomllib.loads(download.value.path().read_text(encoding="utf-8")) == downloaded(page)


def test_an_error_stands_beside_its_fighter_and_nothing_is_lost(page, refusals):
    refusals.add(400)
    page.goto("/build?example=storyteller-duel")
    strength = fighter_form(page, 2).get_by_label("Strength")
    strength.fill("lots")
    expect(fighter_form(page, 2).locator(".error")).to_contain_text("expected a whole number")
    expect(fighter_form(page, 1).locator(".error")).to_have_count(0)
    page.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_role("alert")).to_contain_text("lots")
    page.reload()
    with reshaping(page):
        fighter_form(page, 2).get_by_label("Remove this fighter").click()
    page.get_by_role("button", name="Undo").click()
    expect(strength).to_have_value("lots")
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.evaluate("localStorage.clear()")
    page.goto("/")
    page.locator("#drafts").get_by_role("link", name="Edit").first.click()
    expect(strength).to_have_value("lots")


def test_an_encounter_that_cannot_be_saved_says_so_and_is_saved_when_it_can_be(page, refusals):
    refusals.add(507)
    building(page, "example=flare-duel")
    page.route(
        "**/build/drafts", lambda route: route.fulfill(status=507, json={"error": "the disk is full."})
    )
    page.get_by_label("Title").fill("Precious")
    expect(page.locator("#kept")).to_have_text("Not saved, so keep this page open. The disk is full.")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.unroute("**/build/drafts")
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.goto("/")
    page.on("dialog", lambda dialog: dialog.accept())
    row = page.locator("#drafts li", has_text="Precious")
    row.get_by_role("button", name="Discard").click()
    expect(row).to_have_count(0)


def test_a_files_house_rules_survive_editing_and_more_can_be_added(page):
    page.goto("/")
    upload(page, "Open a file", "ours.toml", HOUSE_RULED)
    expect(fighter_form(page, 1).get_by_label("Health", exact=True)).to_have_value("31")
    page.get_by_role("group", name="Wrist cut").get_by_label("Per rank").fill("0")
    page.get_by_role("checkbox", name="Grievous injuries").uncheck()
    maneuvers = page.get_by_role("region", name="Maneuvers")
    maneuvers.get_by_label("Start from").select_option(label="Disarm")
    maneuvers.get_by_label("New name").fill("Flick")
    with reshaping(page):
        maneuvers.get_by_role("button", name="Set its figures").click()
    page.get_by_role("group", name="Flick").get_by_label("Base chance").fill("5")
    with reshaping(page):
        upload(page, "Load house rules", "shared.toml", "[rules]\nround_limit = 50\n")
    written = downloaded(page)
    assert written["fighters"][0]["tactics"] == ["wrist-cut", "strike"]
    assert written["rules"] == {
        "critical_damage": "doubled",
        "grievous_injuries": False,
        "round_limit": 50,
        "wrist-cut": {"based_on": "disarm", "base_chance": 60, "per_rank": 0},
        "Flick": {"based_on": "disarm", "base_chance": 5},
        "weapons": {"katana": {"based_on": "broadsword", "damage": "1d10+5"}},
    }


def test_a_roster_adds_its_rows_and_a_bad_one_names_the_column(page, refusals):
    refusals.add(400)
    building(page, "example=flare-duel")
    upload(page, "From a spreadsheet", "orcs.csv", "Name;PORT\nOrc;2\n")
    expect(page.get_by_role("alert")).to_contain_text("PORT")
    upload(page, "From a spreadsheet", "orcs.csv", "\ufeffName;HP;PROT;Weapon\nZoë;12;2;spear\n")
    expect(fighter_form(page, 3).get_by_label("Name").first).to_have_value("Zoë")
    expect(fighter_form(page, 3).locator(".remark")).to_contain_text("Protection 2")


def test_a_balance_report_runs_from_the_builder(page):
    building(page, "example=flare-duel")
    page.get_by_label("Title").fill("On the bench")
    page.get_by_role("button", name="Balance report").click()
    page.get_by_label("Depth").select_option(label="Quick look")
    page.get_by_label("Vary").first.select_option(label="Rules: luck save multiplier")
    page.get_by_label("From", exact=True).first.fill("2")
    page.get_by_label("To", exact=True).first.fill("3")
    page.get_by_role("button", name="Run the report").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert "great-blow" in download.value.path().read_text(encoding="utf-8-sig")
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("h1")).to_contain_text("On the bench")


@pytest.mark.analysed
def test_a_draft_spoiled_just_after_its_check_is_not_sent_for_a_forecast(page):
    page.clock.install()
    building(page, "example=flare-duel")
    expect(page.locator("#forecast")).to_contain_text("red")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    health = fighter_form(page, 1).get_by_label("Health", exact=True)
    health.fill("41")
    page.clock.run_for(250)
    expect(fighter_form(page, 1).locator(".remark")).to_contain_text("Health 41")
    forecasts = []
    page.on("request", lambda request: request.url.endswith("/forecast") and forecasts.append(request))
    page.route("**/build/check", lambda route: None)
    health.fill("lots")
    with page.expect_response("**/build/drafts"):
        page.clock.run_for(1000)
    assert forecasts == []
