"""The review, and advice that sharpens, as a GM meets them."""

import pytest
from playwright.sync_api import expect

from bladework import encounter
from tests.web.browser.driving import PHONE, follow, opened, press, spills_sideways, state, wait_until

BOXES = """[...document.querySelectorAll("[data-answer]")].map(
    (each) => JSON.stringify(each.getBoundingClientRect()))"""


def test_a_slip_in_the_review_opens_in_a_copy(page, api, audit):
    written = encounter.read("flare-duel")
    for each in written["fighters"]:
        each["health"] = 12
    fight = opened(page, api, encounter=written, rolls="program")
    while state(page) != "over":
        press(page, "1")
    version = api.get(fight).json()["version"]
    page.get_by_role("link", name="Review the fight: skill or luck?").click()
    expect(page.get_by_role("heading", name="Skill or luck?")).to_be_visible()
    page.set_viewport_size(PHONE)
    audit("the review")
    assert not spills_sideways(page)
    follow(page, page.get_by_role("button", name="Try it another way").first)
    expect(page.get_by_role("heading", name="(copy)")).to_be_visible()
    expect(page.locator(".pick.default")).to_be_focused()
    press(page, "2")
    assert api.get(fight).json()["version"] == version


@pytest.mark.parametrize("held_back", [r"\/(forecast|warm-up)\b"], ids=["sharpening"])
def test_new_figures_move_no_button_and_are_asked_for_only_in_sight(page, api):
    waiting = []
    page.set_viewport_size(PHONE)
    page.route("**/advice?*", lambda route: waiting.append(route))

    def reply(revision, figure):
        wait_until(page, lambda: waiting)
        route = waiting.pop()
        figures = f'<span class="win" data-slot="win strike"><span>{figure}</span><small>±12.5</small></span>'
        words = "Because. " * 20 * revision
        why = f'<p class="why" data-slot="why" data-revision="{revision}"><b>{words}</b></p>'
        route.fulfill(body=figures + why, content_type="text/html")
        expect(page.locator(".pick .win").nth(1)).to_contain_text(figure)
        return route.request.url

    opened(page, api, example="flare-duel")
    expect(page.locator(".pick.default .odds")).to_contain_text("%")
    boxes = page.evaluate(BOXES)
    page.keyboard.press("ArrowDown")
    assert "after" not in reply(1, "≈5%")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    assert "after=1" in reply(2, "☆ >99.9%")
    page.wait_for_timeout(200)
    assert not waiting
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    assert "after=2" in reply(3, "≈50%")
    assert page.evaluate(BOXES) == boxes
    expect(page.locator("button.pick").nth(1)).to_be_focused()
