"""The GM's screen and the players', side by side."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, card, click, flare, opened, press, spills_sideways


@pytest.fixture
def phone(context):
    phone = context.new_page()
    phone.set_viewport_size(PHONE)
    return phone


def test_a_something_else_note_is_shared_only_when_its_box_is_ticked(phone, page, api):
    opened(page, api, encounter=flare({"name": "Orc", "position": 500}), rolls="program")
    page.set_viewport_size(PHONE)
    note, shared = page.get_by_label("What the fighter does instead"), page.locator("#else-public")
    expect(shared).to_be_hidden()
    note.fill("shouts for help")
    shared.check()
    assert not spills_sideways(page)
    click(page, "Something else")
    while not page.get_by_role("heading", name="Aldric acts now").count():
        press(page, "Enter")
    expect(page.locator(".interlude")).to_contain_text("Shouts for help")
    assert not spills_sideways(page)
    click(page, "Play on")
    note.fill("picks a pocket")
    expect(shared).not_to_be_checked()
    press(page, "Enter")
    expect(page.locator("#log")).to_contain_text("picks a pocket")
    phone.goto("/players")
    expect(phone.locator(".log .note")).to_have_text(
        ["Aldric does something else.", "Aldric: shouts for help"]
    )


def test_the_gm_sees_the_players_numbers_and_they_can_read_the_rules(phone, page, api):
    opened(page, api, encounter=flare({"name": "Orc", "count": 3}), hidden=["Orc 2"], paused=True)
    expect(card(page, "Orc 3")).to_contain_text("Players: Orc 2")
    page.get_by_role("button", name="Players").first.click()
    page.get_by_role("button", name="Show this fight now").click()
    expect(page.get_by_role("dialog")).to_contain_text("It is showing this fight")
    phone.goto("/players")
    expect(phone.locator(".side:not(.party) .name")).to_have_text(["Orc 1", "Orc 2"])
    phone.get_by_role("link", name="Rules").click()
    expect(phone.locator("h1")).to_have_text("Flare")
    assert not spills_sideways(phone)
    phone.get_by_role("link", name="Back to the fight").click()
    expect(card(phone, "Orc 2")).to_be_visible()
