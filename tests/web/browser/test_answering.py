"""The GM's page takes several answers at once, and loses nothing to those who answer elsewhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, card, click, one_action, opened, press, spills_sideways
from tests.web.seating import Player
from tests.web.serving import act

SPEARS = {"health": 90, "protection": 0, "weapons": ["spear"]}
PARTY = ("Ann", "Bo", "Cy")
BAND = {
    "system": "flare",
    "fighters": [
        *({"name": name, "side": "party", **SPEARS} for name in PARTY),
        {"name": "Orc", "side": "foes", "count": 3, **SPEARS},
    ],
}


def rolled(api, fight, what):
    """The faces of each of the party's latest roll of this kind."""
    log = api.get(f"{fight}/log").json()
    return {
        name: each["faces"] for name in PARTY for each in log if each["text"].startswith(f"{name}'s {what}")
    }


def elsewhere(api, fight, kind, **fields):
    assert act(api, api.get(fight).json(), kind, **fields).status_code == 200


def box(page, name):
    return page.locator(".roller", has_text=name).locator("[data-faces]")


def test_a_round_is_played_with_a_line_an_order_a_repeat_and_one_form(page, api, refusals, audit):
    refusals.add(400)
    fight = opened(page, api, encounter=BAND)
    asked = api.get(fight).json()["fighters"][api.get(fight).json()["question"]["who"]]["name"]
    page.keyboard.press("o")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    press(page, "Enter")
    expect(page.locator(".barred")).to_contain_text("Disarm: a standing order says never")

    page.keyboard.type("lcy strike ogre\n")
    expect(page.locator("#line-refusal")).not_to_be_empty()
    page.get_by_role("button", name="Always…").click()
    audit("a line, and standing orders")
    click(page, f"Lift {asked}\N{RIGHT SINGLE QUOTATION MARK}s order: maneuver: never disarm")
    expect(page.locator(".kept")).to_have_count(0)
    expect(page.get_by_label("A whole turn")).to_have_value("cy strike ogre")
    page.get_by_label("A whole turn").fill("cy strike orc 3")
    press(page, "Enter")
    page.keyboard.press("Escape")
    press(page, "a")
    expect(page.locator("#log")).to_contain_text("Cy declares a strike against Orc 3")

    page.keyboard.type("7\n11\n\n")
    expect(page.locator("#refusal")).to_contain_text("Bo")
    expect(box(page, "Bo")).to_be_focused()
    page.set_viewport_size(PHONE)
    page.get_by_text("Totals and modifiers").click()
    audit("several rolls")
    assert not spills_sideways(page)
    box(page, "Bo").fill("4")
    press(page, "Enter")
    initiative = rolled(api, fight, "initiative")
    assert (initiative["Ann"], initiative["Bo"], len(initiative["Cy"])) == ([7], [4], 1)

    expect(page.get_by_label("Faces")).to_have_attribute("placeholder", "The face, then damage")
    page.keyboard.type("20")
    page.get_by_role("button", name="then damage").click()
    page.keyboard.type("5")
    press(page, "Enter")
    assert list(rolled(api, fight, "damage").values()) == [[5]]


def test_an_answer_from_elsewhere_shows_at_once_and_no_key_goes_astray(page, api):
    fight = opened(page, api, encounter=BAND)
    page.locator('[data-key="3"]').focus()
    elsewhere(api, fight, "health", fighter="Orc 2", to=31)
    expect(card(page, "Orc 2")).to_contain_text("31/90")
    expect(page.locator('[data-key="3"]')).to_be_focused()

    press(page, "a")
    page.keyboard.type("\n4\n1")
    elsewhere(api, fight, "roll", fighter="Ann", faces="9")
    expect(page.locator(".roller")).to_have_count(2)
    expect(box(page, "Cy")).to_be_focused()
    expect(box(page, "Cy")).to_have_value("1")

    elsewhere(api, fight, "roll", fighter="Cy", faces="2")
    expect(page.locator("#toast")).to_contain_text("“1” was not entered")
    page.keyboard.type("0\n")
    expect(page.locator("#toast")).to_contain_text("not entered: 0 Enter")
    expect(page.get_by_label("Faces")).to_have_value("4")
    page.wait_for_timeout(700)
    press(page, "Enter")
    assert rolled(api, fight, "initiative") == {"Ann": [9], "Bo": [4], "Cy": [2]}


def test_answers_that_cross_with_anothers_are_taken_if_their_questions_are_still_open(page, api):
    page.route("**/events", lambda route: None)
    fight = opened(page, api, encounter=BAND)
    with one_action(page):
        page.keyboard.press("a")
    elsewhere(api, fight, "roll", fighter="Bo", faces="9")
    page.keyboard.type("7\n4\n3\n")
    expect(page.locator("#toast")).to_contain_text("“4” was not entered")
    expect(page.locator("#log")).to_contain_text("Order:")
    assert rolled(api, fight, "initiative") == {"Ann": [7], "Bo": [9], "Cy": [3]}


@pytest.mark.parametrize("pushed", [True, False])
def test_a_line_for_a_fighter_who_has_just_answered_does_not_land_on_its_next_question(page, api, pushed):
    if not pushed:
        page.route("**/events", lambda route: None)
    fight = opened(page, api, encounter=BAND)
    press(page, "a")
    page.get_by_role("button", name="Type a turn").click()
    page.keyboard.type("ann 7")
    for name in PARTY:
        elsewhere(api, fight, "roll", fighter=name, faces="9" if name == "Ann" else "1")
    version = api.get(fight).json()["version"]
    if pushed:
        expect(page.locator("#prompt")).to_have_text("Ann rolls 1d100 for attack.")
    page.keyboard.press("Enter")
    expect(page.locator("#line-refusal" if pushed else "#toast")).to_contain_text(
        re.compile("changed|moved on")
    )
    assert api.get(fight).json()["version"] == version


def test_a_player_on_a_phone_is_left_to_choose_and_to_roll(page, api):
    fight = opened(page, api, encounter=BAND)
    sam = Player(api, "Sam", "Bo")
    try:
        page.get_by_role("button", name="Allow").click()
        expect(page.get_by_role("button", name="All as marked")).to_have_attribute(
            "title", re.compile("phone")
        )
        press(page, "a")
        assert sam.answer("choose", option="strike", target="Orc 2")
        expect(box(page, "Bo")).to_have_attribute("placeholder", "On their phone")
        page.wait_for_timeout(700)
        with one_action(page):
            page.keyboard.type("7\n\n")
        assert sam.answer("roll", faces="2")
        assert [rolled(api, fight, "initiative")[name] for name in ("Ann", "Bo")] == [[7], [2]]
    finally:
        for seat in api.get("/api/seats").json()["seats"]:
            api.delete(f"/api/seats/{seat['id']}")
