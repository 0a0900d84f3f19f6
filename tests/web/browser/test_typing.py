"""No key is lost or goes astray, whatever the keyboard and however slow the network."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import (
    card,
    click,
    flare,
    one_action,
    opened,
    panel_of,
    press,
    reach,
    wait_until,
)

ORC = {"name": "Orc", "health": 90, "protection": 0, "weapons": ["spear"]}


def slow_down(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions)


@contextmanager
def ahead_of_the_reply(page):
    """The first action inside gets no reply until the end."""
    held = []
    page.route("**/board", lambda route: held.append(route), times=1)
    yield
    wait_until(page, lambda: held)
    held[0].continue_()


def strike(page, key, code):
    """Press the key in this place on a keyboard whose layout prints `key` there."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "text": key})
    devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": key, "code": code})


def last(page):
    return page.locator(".last")


def faces_of(api, fight):
    log = api.get(f"{fight}/log").json()
    return [each["faces"] for each in log if each["kind"] == "roll" and each["text"].startswith("Aldric")]


def at_initiative(page, api):
    fight = opened(page, api, encounter=flare(ORC))
    reach(page, "for initiative")
    return fight


@pytest.mark.parametrize("delay", [0, 90])
def test_faces_typed_ahead_reach_their_own_rolls(page, api, delay):
    fight = at_initiative(page, api)
    slow_down(page)
    page.keyboard.type("8\n6\n7", delay=delay)
    page.keyboard.press("Backspace")
    page.keyboard.type("53\n4\n", delay=delay)
    expect(last(page)).to_have_text("Last: Aldric's damage roll: 4.")
    assert faces_of(api, fight) == [[8], [6], [53], [4]]


def test_a_phones_keyboard_can_type_ahead_too(page, api):
    at_initiative(page, api)
    with ahead_of_the_reply(page):
        page.keyboard.type("8\n")
        page.keyboard.insert_text("6")
    expect(last(page)).to_contain_text("8.")
    expect(page.get_by_label("Faces")).to_have_value("6")


def test_what_follows_a_refused_roll_is_not_entered(page, api, refusals):
    refusals.add(400)
    fight = at_initiative(page, api)
    with ahead_of_the_reply(page):
        page.keyboard.type("88\n6\n")
    expect(page.locator("#refusal")).to_contain_text("88")
    expect(page.locator("#toast")).to_have_text("Typed ahead, and not entered: 6 Enter.")
    assert faces_of(api, fight) == []


def test_faces_typed_ahead_never_answer_a_choice(page, api):
    fight = opened(page, api, encounter=flare({**ORC, "count": 8}))
    with ahead_of_the_reply(page):
        page.keyboard.type("\n73\n")
    expect(page.locator("#toast")).to_contain_text("not entered: 73 Enter")
    assert api.get(fight).json()["question"]["topic"] == "target"
    press(page, "u")
    with ahead_of_the_reply(page):
        page.keyboard.type("\n7")
    expect(last(page)).to_have_text("Last: Aldric's target: Orc 7.")


def test_an_answer_keeps_a_half_written_note_and_its_cursor(page, api):
    opened(page, api, encounter=flare(ORC))
    note = page.get_by_label("Note")
    note.fill("The torch")
    page.locator(".journal").get_by_role("checkbox").check()
    with one_action(page), ahead_of_the_reply(page):
        page.locator(".pick.default").click()
        note.press("End")
        page.keyboard.type(" gutt")
    page.keyboard.type("ers")
    expect(note).to_have_value("The torch gutters")
    expect(page.locator(".journal").get_by_role("checkbox")).to_be_checked()
    with ahead_of_the_reply(page):
        page.get_by_role("button", name="Roll for me").click()
        note.press("Enter")
    expect(page.locator("#log .note")).to_have_text("The torch gutters")
    expect(note).to_have_value("")


def test_an_edit_keeps_what_is_typed_for_the_question_and_in_the_panel(page, api):
    opened(page, api, encounter=flare(ORC))
    page.get_by_label("What the fighter does instead").fill("prays")
    panel = panel_of(page, "Orc")
    page.keyboard.type("7")
    click(page, "Cornered", panel)
    expect(panel.get_by_role("button", name="Cornered")).to_have_attribute("aria-pressed", "true")
    click(page, "Damage", panel)
    expect(card(page, "Orc")).to_contain_text("83/90")
    expect(page.get_by_label("What the fighter does instead")).to_have_value("prays")

    reach(page, "for attack")
    page.get_by_label("Add to the").fill("5")
    page.get_by_label("Faces").fill("4")
    panel_of(page, "Orc")
    page.keyboard.type("1")
    press(page, "Enter")
    page.keyboard.type("2")
    press(page, "Enter")
    expect(last(page)).to_have_text("Last: Aldric's attack roll: 42, +5 the GM's modifier.")
    expect(page.get_by_label("Faces")).to_have_value("")
    expect(page.get_by_label("Add to the")).to_have_value("")


def test_where_options_are_numbers_the_key_is_the_number(page, api):
    master = {"name": "Lan", "side": "red", "dexterity": 5, "melee": 7, "weapons": ["broadsword"]}
    opened(
        page, api, encounter={"system": "storyteller", "fighters": [master, {"name": "Foe", "side": "blue"}]}
    )
    reach(page, "How many dice does Lan put")
    for keys, dice in (("2", 2), ("12", 12), ("1\n", 1)):
        with one_action(page):
            page.keyboard.type(keys)
        expect(last(page)).to_have_text(f"Last: Lan's attack dice: {dice}.")
        press(page, "u")


def test_shortcuts_work_on_russian_and_french_keyboards(page, api):
    opened(page, api, encounter=flare(ORC))
    second = page.locator('[data-key="2"]').get_attribute("data-act")
    with one_action(page):
        strike(page, "é", "Digit2")
    chosen = last(page).inner_text()
    assert chosen.split(": ")[-1].rstrip(".").replace(" ", "-") in second
    with one_action(page):
        strike(page, "\N{CYRILLIC SMALL LETTER GHE}", "KeyU")
    expect(last(page)).to_have_count(0)
    with one_action(page):
        strike(page, "\N{CYRILLIC SMALL LETTER KA}", "KeyR")
    expect(last(page)).to_have_text(chosen)
    reach(page, "for initiative")
    strike(page, "è", "Digit7")
    expect(page.get_by_label("Faces")).to_have_value("7")
    page.get_by_label("Note").focus()
    strike(page, "è", "Digit7")
    expect(page.get_by_label("Note")).to_have_value("è")


def test_the_cards_and_something_else_have_keys_that_can_be_typed_ahead(page, api):
    opened(page, api, encounter=flare({**ORC, "count": 3}))
    slow_down(page)
    strike(page, "\N{CYRILLIC SMALL LETTER ES}", "KeyC")
    expect(card(page, "Aldric")).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("12\nsRuns for 2 doors\n")
    expect(card(page, "Orc 2")).to_contain_text("78/90")
    expect(page.locator("#log")).to_contain_text("Runs for 2 doors")
    for typed, health in (("5", "85/90"), ("+2", "87/90")):
        page.keyboard.type(f"h{typed}")
        expect(page.get_by_label("Points or dice")).to_have_value(typed)
        for key in ("ArrowUp", "Space", "Enter"):
            page.keyboard.press(key)
        expect(card(page, "Orc 3")).to_contain_text(health)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Goes to the cards")
