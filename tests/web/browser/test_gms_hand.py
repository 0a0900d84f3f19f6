"""Editing a fighter, and harming several, on the GM's page."""

from playwright.sync_api import expect

from tests.web.browser.driving import card, click, flare, opened


def test_a_sheet_is_edited_with_its_mistakes_marked_and_then_several_are_harmed(page, api, refusals, audit):
    refusals.add(400)
    opened(page, api, encounter=flare({"name": "Orc", "count": 2, "health": 20, "weapons": ["mace"]}))
    card(page, "Orc 2").click()
    page.get_by_text("Edit its name").click()
    sheet = page.locator("#edit")
    sheet.get_by_label("Name", exact=True).first.fill("Grub")
    sheet.get_by_label("Side").fill("prty")
    sheet.get_by_role("button", name="Save the changes").click()
    expect(sheet.locator(".mistake.error")).to_contain_text("Did you mean 'party'?")
    expect(sheet.get_by_label("Side")).to_have_attribute("aria-invalid", "true")
    click(page, "Prone")
    expect(sheet.get_by_label("Name", exact=True).first).to_have_value("Grub")
    sheet.get_by_label("Side").fill("party")
    expect(sheet.locator(".mistake")).to_have_count(0)
    audit("the Edit fold")
    click(page, "Save the changes")
    expect(page.locator(".side.party")).to_contain_text("Grub")

    card(page, "Grub").click()
    page.get_by_role("button", name="Several, or dice").click()
    page.get_by_label("Points or dice").fill("2d6")
    page.get_by_label("Your own total").fill("13")
    page.get_by_label("party", exact=True).check()
    page.get_by_role("button", name="Harm", exact=True).click()
    expect(page.locator("#several-refusal")).to_contain_text("from 2 to 12")
    audit("several")
    page.get_by_label("Your own total").fill("7")
    click(page, "Harm")
    for name, left in (("Aldric", "33"), ("Grub", "13"), ("Orc 1", "20")):
        expect(card(page, name).locator(".points b")).to_have_text(left)
