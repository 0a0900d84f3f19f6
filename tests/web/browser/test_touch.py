"""The GM's screen under a finger, on a phone and a tablet."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, card, one_action, opened, spills_sideways, state

TABLET = {"width": 820, "height": 1180}


@pytest.fixture(params=[PHONE, TABLET], ids=["phone", "tablet"])
def device(request, refusals):
    refusals.add(409)
    return {"viewport": request.param, "has_touch": True, "is_mobile": True}


def tap(page, button):
    with one_action(page):
        button.tap()


def cut_off(page, selector):
    """The text of each match that lies outside the window's width, or holds more than it shows."""
    return page.locator(selector).evaluate_all(
        """all => all.filter((each) => each.getBoundingClientRect().right > innerWidth
            || each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1
        ).map((each) => each.innerText)"""
    )


@pytest.mark.analysed
def test_a_fight_is_seated_and_played_by_touch(page, api):
    opened(page, api, example="flare-skirmish", paused=True)
    assert cut_off(page, ".setup, .seats button") == []
    begin = page.get_by_role("button", name="Begin the fight")
    expect(begin).to_be_in_viewport()
    tap(page, begin)
    expect(page.locator(".pick", has_text="Knockdown")).to_contain_text("cost: 1 attack")
    assert cut_off(page, "button.pick, button.pick .odds, button.pick .also") == []
    assert min(each.bounding_box()["height"] for each in page.locator("button.pick").all()) >= 44

    while state(page) == "choice":
        tap(page, page.get_by_role("button", name="Choose for me"))
        expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)
    page.locator(".roller").first.get_by_role("textbox").fill("1")
    tap(page, page.get_by_role("button", name="Use these, and roll the rest"))
    expect(page.locator(".last")).to_contain_text("roll: 1.")
    for each in (page.locator(".last"), page.locator("#latest"), page.locator("#prompt")):
        expect(each).to_be_in_viewport()
    expect(page.locator("#latest .face").first).to_have_text("1")

    card(page, "Ogre").tap()
    page.get_by_label("Points of health").fill("3")
    assert cut_off(page, "#panel button") == []
    tap(page, page.get_by_role("button", name="Damage", exact=True))
    expect(page.locator("#latest")).to_contain_text("Ogre")
    assert not spills_sideways(page)


def test_a_rulebook_opens_on_its_text_under_a_few_folded_groups(page, api):
    page.goto("/games/flare")
    expect(page.get_by_role("heading", name="How it plays")).to_be_in_viewport()
    contents = page.get_by_role("navigation", name="Contents")
    contents.get_by_text("Maneuvers").tap()
    titles = contents.get_by_role("link").all_inner_texts()
    assert titles[:3] == ["Bleeder", "Charge", "Disarm"]
    contents.get_by_role("link", name="Disarm").tap()
    expect(page.get_by_role("heading", name="Disarm")).to_be_in_viewport()
    assert not spills_sideways(page)
