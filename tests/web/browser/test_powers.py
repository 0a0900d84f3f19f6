from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, building, fighter_form, reshaping, spills_sideways, upload
from tests.web.browser.test_builder import downloaded

PARTY = """
rules.powers.tonic = { heal = 3 }
fighters = [{ name = "Hild", side = "party", powers = ["tonic"] }]
"""


def test_a_power_is_made_and_given_to_a_creature_on_a_phone(page):
    page.set_viewport_size(PHONE)
    building(page, "example=trollslayers-duel")
    picker = page.get_by_label("A creature or example")
    with reshaping(page):
        picker.select_option(label=picker.get_by_text("Troll:").inner_text())
    page.get_by_role("heading", name="House rules").click()
    page.get_by_text("Powers and conditions of your own").click()
    powers = page.get_by_role("region", name="Powers", exact=True)
    powers.get_by_label("New name").fill("Spit")
    with reshaping(page):
        powers.get_by_role("button", name="Make it").click()
    kind = powers.get_by_label("The type of harm")
    expect(kind).to_be_hidden()
    powers.get_by_label("Whom it affects").select_option("foe")
    powers.get_by_label("Health taken").fill("1d6")
    kind.fill("acid")
    expect(powers.locator(".says")).to_have_text("As its action, it deals 1d6 acid damage to a foe in reach.")
    troll = fighter_form(page, 3)
    with reshaping(page):
        troll.get_by_label("Remove regeneration").click()
    expect(troll.locator(".power")).to_have_count(0)
    with reshaping(page):
        troll.get_by_label("Add to Powers").first.select_option(label="Spit")
    with reshaping(page):
        troll.get_by_label("Add to Routine").select_option(label="Bite")
    with reshaping(page):
        upload(page, "From a spreadsheet", "party.toml", PARTY)
    assert not spills_sideways(page)
    written = downloaded(page)
    troll = {
        "side": "blue",
        "creature": "troll",
        "powers": ["spit"],
        "routine": ["claws", "claws", "bite", "bite"],
    }
    assert written["fighters"][2] == troll
    assert (written["party"], list(written["rules"]["powers"])) == ("party", ["tonic", "Spit"])
