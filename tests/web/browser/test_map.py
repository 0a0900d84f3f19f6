"""A fight on a map, by mouse, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, click, one_action, opened, press, spills_sideways
from tests.web.mapped import yard

CENTRE = """([column, row]) => {
    const { x, y } = new DOMPoint(40 * column + 20, 40 * row + 20).matrixTransform(map.getScreenCTM());
    return [x, y];
}"""


def at(page, square):
    return page.evaluate(CENTRE, [ord(square[0]) - ord("A"), int(square[1:]) - 1])


def drag(page, start, end):
    page.mouse.move(*at(page, start))
    page.mouse.down()
    page.mouse.move(*at(page, end), steps=3)
    page.mouse.up()


def squares(api, fight):
    return [each["square"] for each in api.get(fight).json()["map"]["tokens"]]


def test_a_click_attacks_and_a_drag_edits(page, api):
    fight = opened(page, api, encounter=yard("E2", "E4"))
    page.mouse.click(*at(page, "A6"), button="right")
    drag(page, "A5", "C5")
    page.mouse.wheel(0, 100)
    page.mouse.move(*at(page, "E4"), steps=2)
    expect(page.locator("#tip")).to_contain_text("Hits")
    expect(page.locator("#map .walk").last).to_be_attached()
    expect(page.locator("#undo")).to_be_disabled()

    # The list takes two clicks, for the maneuver and the foe, and the map one.
    for words in ("Strike", "Rat 2"):
        with one_action(page):
            page.locator("button.pick", has_text=words).first.click()
    by_list = api.get(fight).json()
    press(page, "u")
    press(page, "u")
    with one_action(page):
        page.mouse.dblclick(*at(page, "E4"))
    by_map = api.get(fight).json()
    assert (by_map["question"], by_map["log"]["entries"]) == (by_list["question"], by_list["log"]["entries"])

    press(page, "u")
    with one_action(page):
        drag(page, "E2", "H5")
    page.get_by_role("button", name="Edit map").click()
    page.get_by_role("button", name="Wall").click()
    with one_action(page):
        drag(page, "A6", "D6")
    assert (squares(api, fight)[1], api.get(fight).json()["map"]["rows"][5]) == ("H5", "####........")
    click(page, "Undo")
    click(page, "Undo")
    assert (squares(api, fight)[1], api.get(fight).json()["map"]["rows"][5]) == ("E2", "............")


@pytest.mark.parametrize("device", [{"viewport": PHONE, "has_touch": True, "is_mobile": True}], ids=["phone"])
def test_one_tap_shows_the_odds_and_a_second_attacks(page, api):
    fight = opened(page, api, encounter=yard("E2", "E4"))
    page.touchscreen.tap(*at(page, "E4"))
    expect(page.locator("#says")).to_contain_text("Hits")
    expect(page.locator("#map .walk").last).to_be_attached()
    assert api.get(fight).json()["undo"] is None
    with one_action(page):
        page.touchscreen.tap(*at(page, "E4"))
    expect(page.locator(".last")).to_contain_text("strike on Rat 2")

    press(page, "u")
    page.touchscreen.tap(*at(page, "E2"))
    expect(page.locator("#says")).to_contain_text("Hits")
    with one_action(page):
        page.locator("button.pick[data-act*='\"disarm\"']").tap()
    expect(page.locator(".last")).to_contain_text("disarm on Rat 1")
    assert not spills_sideways(page)


def test_the_keys_play_a_large_map_which_keeps_its_place(page, api, audit):
    fight = opened(page, api, encounter=yard("E2", "AW38", width=50, height=40))
    page.keyboard.press("m")
    expect(page.locator("#says")).to_contain_text("E2, floor. Rat 1, 30 of 30, facing west. Strike")
    for key in ("n", "n", "g", "ArrowLeft"):
        page.keyboard.press(key)
    place = "(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop])(document.querySelector('#viewport'))"
    before = page.evaluate(place)
    press(page, "g")
    press(page, "t")
    assert api.get(fight).json()["map"]["tokens"][2] | {"token": ""} == {
        "fighter": 2, "token": "", "square": "AV38", "footprint": 1, "facing": "north",
    }  # fmt: skip
    assert page.evaluate(place) == before
    assert min(before) > 0
    expect(page.locator("#viewport")).to_be_focused()
    page.keyboard.press("e")
    audit("a map")
    for key in ("e", "n", "n", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#says")).to_have_text("B3, floor. Move to B3, 5 ft.")
    press(page, "Enter")
    expect(page.locator(".last")).to_contain_text("move to B3")


def test_who_plays_whom_fits_beside_the_map(page, api):
    opened(page, api, encounter=yard("E2"), paused=True)
    assert page.locator(".setup").evaluate("(box) => box.scrollWidth <= box.clientWidth")
