"""Deque's axe-core finds nothing to fault in any page or dialog, in light or dark."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, click, follow, opened, panel_of, reach


@pytest.mark.analysed
def test_the_gms_screen_and_its_panels(page, api, audit):
    opened(page, api, example="flare-skirmish", paused=True)
    click(page, "Hide Ogre from the players")
    audit("setting up")
    click(page, "Begin the fight")
    expect(page.locator(".pick.default .win")).to_contain_text("%")
    expect(page.locator(".pick.default .odds")).to_contain_text("%")
    expect(page.locator(".chart")).to_contain_text("to win")
    audit("a choice")
    for name in (
        "Who plays",
        "Players\N{RIGHT SINGLE QUOTATION MARK} view",
        "Add a fighter",
        "The rule for Disarm",
    ):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        audit(name)
        page.keyboard.press("Escape")
    panel_of(page, "Tam")
    click(page, "Prone")
    audit("a fighter")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="More").click()
    audit("the menu")
    page.get_by_role("button", name="Keys").click()
    expect(page.get_by_role("dialog")).to_contain_text("Something else")
    audit("the keys")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    reach(page, "for attack")
    page.locator("#log summary").last.click()
    expect(page.locator(".chances")).to_be_visible()
    audit("a roll")
    page.set_viewport_size(PHONE)
    audit("a roll on a phone")
    page.goto("/players")
    expect(page.locator(".card").first).to_be_visible()
    audit("the players' view")
    page.goto("/players/rules")
    audit("the players' rules")


@pytest.mark.analysed
def test_a_fight_that_the_program_plays_out(page, api, audit):
    opened(page, api, example="storyteller-skirmish", decides="program", rolls="program")
    audit("a pause")
    click(page, "Play to the end")
    audit("the end")
    page.get_by_role("button", name="Show the whole log").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    audit("the whole log")
    page.goto("/")
    audit("home")


def test_the_rulebook_and_an_error(page, audit, refusals):
    refusals.add(404)
    page.set_viewport_size(PHONE)
    page.goto("/games/trollslayers")
    page.get_by_role("navigation").get_by_text("Maneuvers").click()
    audit("a rulebook")
    page.goto("/fights/none")
    audit("an error")


@pytest.mark.analysed
def test_the_builder_and_its_report(page, audit):
    page.goto("/build?example=flare-duel")
    expect(page.locator("#forecast")).to_contain_text("%")
    page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    audit("the builder")
    page.get_by_role("button", name="Balance report").click()
    page.get_by_label("Depth").select_option(label="Quick look")
    audit("the balance dialog")
    page.get_by_role("button", name="Run the report").click()
    expect(page.get_by_role("link", name="Read the report")).to_be_visible()
    audit("a finished report")
    follow(page, page.get_by_role("link", name="Read the report"))
    audit("the report")
    page.goto("/build?example=flare-duel")
    page.get_by_label("Health", exact=True).first.fill("many")
    expect(page.locator("[aria-invalid=true]")).to_be_visible()
    audit("a mistake in the builder")
