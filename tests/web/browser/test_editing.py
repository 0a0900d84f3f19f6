"""The builder and the newcomer's form lose no work, do nothing unasked, and mark each mistake."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, card, fighter_form, opened, reshaping, spills_sideways, upload


@pytest.fixture
def starter(page):
    """Marda of the heroes, against a Bandit and a Wolf of the raiders."""
    page.goto("/build?game=flare")
    expect(page.locator(".sheet")).to_have_count(3)


def field(page, number, label):
    return fighter_form(page, number).get_by_label(label, exact=True).first


def press(page, name, within=None):
    with reshaping(page):
        (within or page).get_by_role("button", name=name).click()


def retype(box, text):
    box.select_text()
    box.press_sequentially(text)


def test_each_edit_is_undone_and_redone_on_its_own(page, starter):
    press(page, "Remove this fighter", fighter_form(page, 3))
    retype(page.get_by_label("Title"), "Mine")
    retype(field(page, 1, "Name"), "Zoe")
    retype(field(page, 1, "Health"), "61")
    with reshaping(page):
        page.keyboard.press("Control+z")
    expect(field(page, 1, "Health")).to_have_value("45")
    expect(field(page, 1, "Name")).to_have_value("Zoe")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(field(page, 3, "Name")).to_have_value("Wolf")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.get_by_role("button", name="Redo").click(click_count=4)
    expect(field(page, 1, "Health")).to_have_value("61")
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Mine")
    expect(field(page, 1, "Health")).to_have_value("61")
    expect(page.locator(".sheet")).to_have_count(2)


def test_the_party_stays_the_party_when_its_sample_hero_is_replaced(page, starter):
    press(page, "Remove this fighter", fighter_form(page, 1))
    expect(page.locator("#mistakes")).to_contain_text("nobody is on 'heroes'")
    press(page, "New fighter")
    expect(field(page, 3, "Side")).to_have_value("heroes")
    retype(field(page, 3, "Side"), "fellowship")
    expect(page.get_by_label("The party")).to_have_value("fellowship")
    page.get_by_label("give no side, join").fill("fellowship")
    with reshaping(page):
        upload(page, "From a spreadsheet", "friends.csv", "Name,HP,XP\nSam,12,50\n")
    expect(page.get_by_role("alert")).to_contain_text("to fellowship (the party)")
    expect(page.locator("#left-out")).to_contain_text("XP")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator(".side.party .card")).to_have_count(2)
    expect(page.locator(".side.party")).to_contain_text("Sam")


def test_a_double_click_removes_one_and_arrows_add_nothing_until_enter(page, starter):
    with reshaping(page):
        fighter_form(page, 1).get_by_label("Remove this fighter").click()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    fighter_form(page, 1).get_by_label("Add to Weapons").focus()
    for key in ("ArrowDown", "ArrowDown", "m", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Add it")).to_be_visible()
    with reshaping(page):
        page.keyboard.press("Enter")
    expect(page.locator(".sheet")).to_have_count(2)
    expect(fighter_form(page, 1).get_by_role("group", name="Weapons").locator(".item")).to_have_count(2)


def test_another_weapon_or_armor_brings_its_own_figures(page):
    page.goto("/build?example=flare-duel")
    aldric = fighter_form(page, 1)
    aldric.get_by_role("group", name="Weapons").get_by_role("combobox", name="Name").select_option("mace")
    aldric.get_by_role("combobox", name="Armor").select_option("chain")
    for label, value in (("Strike chance", ""), ("Damage", ""), ("Protection", ""), ("Rank", "6")):
        expect(field(page, 1, label)).to_have_value(value)
    expect(aldric.locator(".remark")).to_contain_text("Protection 6")
    press(page, "Undo")
    expect(field(page, 1, "Protection")).to_have_value("3")


@pytest.mark.analysed
def test_mistakes_are_marked_at_their_fields_until_they_are_mended(page, starter):
    page.set_viewport_size(PHONE)
    wrong = {field(page, 1, "Health"): "lots", field(page, 1, "Rank"): "x", field(page, 3, "Side"): "Hero"}
    for box, text in wrong.items():
        box.fill(text)
    for box in wrong:
        expect(box).to_have_attribute("aria-invalid", "true")
    expect(field(page, 1, "Health")).to_have_accessible_description(
        "Health: expected a whole number, not 'lots'."
    )
    expect(fighter_form(page, 2).locator(".remark")).to_contain_text("Health 18")
    assert not spills_sideways(page)
    page.get_by_role("button", name="Start the fight").click()
    expect(field(page, 1, "Health")).to_be_focused()
    field(page, 1, "Health").fill("9")
    field(page, 1, "Rank").fill("1")
    expect(page.locator(".mistake")).to_have_count(1)
    press(page, "Join heroes")
    expect(page.locator("#forecast")).to_contain_text("raiders")
    expect(page.locator(".mistake, [aria-invalid=true]")).to_have_count(0)


def test_house_rules_show_the_figures_in_force_and_are_never_doubled(page, starter):
    page.get_by_role("heading", name="House rules").click()
    encounters = page.get_by_role("region", name="Maneuvers")
    for name in ("", "Wrist Cut"):
        encounters.get_by_label("Start from").select_option("disarm")
        encounters.get_by_label("New name").fill(name)
        press(page, "Set its figures", encounters)
    mine = encounters.get_by_role("group", name="Wrist Cut").get_by_label("Base chance")
    encounters.get_by_role("group", name="Disarm").get_by_label("Base chance").fill("41")
    expect(mine).to_have_attribute("placeholder", "41")
    encounters.get_by_label("Start from").select_option("wrist-cut")
    encounters.get_by_role("button", name="Set its figures").click()
    expect(encounters.get_by_role("group", name="Wrist Cut").locator(":focus")).to_have_count(1)
    expect(encounters.locator(".change")).to_have_count(2)
    press(page, "Allow Wrist cut", fighter_form(page, 3))
    expect(fighter_form(page, 3).locator(".chip").last).to_contain_text("Wrist cut")


@pytest.mark.analysed
def test_a_file_is_ready_once_the_files_that_it_names_are_loaded(page):
    text = """system = "flare"\nnotes = "At dusk"\nroster = "sheets/orcs.csv"\nhouse_rules = "ours.toml"
        rules.round_limit = 7\nfighters = [{ name = "Marda", side = "heroes" }]"""
    page.goto("/")
    upload(page, "Open a file", "fight.toml", text)
    expect(page.get_by_label("Notes")).to_have_value("At dusk")
    expect(page.locator("#mistakes")).to_contain_text("orcs.csv cannot be opened")
    with reshaping(page):
        upload(page, "From a spreadsheet", "Orcs.csv", "Name,Side\nOrc,raiders\n")
    with reshaping(page):
        upload(page, "Load house rules", "ours.toml", "rules.Round-Limit = 50")
    expect(page.get_by_label("Round limit")).to_have_value("7")
    expect(page.locator("#forecast")).to_contain_text("raiders")


@pytest.mark.parametrize("request_", ["check", "forecast"])
@pytest.mark.analysed
def test_the_forecast_comes_back_with_the_connection(page, request_):
    page.add_init_script(
        """const real = fetch;
        window.fetch = (url, ...rest) => url.endsWith(window.down) ? Promise.reject() : real(url, ...rest);"""
        f"window.down = '/{request_}';"
    )
    page.goto("/build?example=flare-duel")
    expect(page.locator("aside")).to_contain_text("Trying again")
    page.evaluate("window.down = 'nothing'")
    expect(page.locator("#forecast")).to_contain_text("49.1%")
    expect(page.locator("aside")).not_to_contain_text("Trying again")


def test_the_balance_dialog_offers_a_range_that_works_and_marks_one_that_does_not(page, starter, refusals):
    refusals.add(400)
    page.get_by_role("button", name="Balance report").click()
    page.get_by_label("Vary").first.select_option(label="Wolf: health")
    row = page.locator(".vary").first
    expect(row).to_contain_text("Tries 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19.")
    row.get_by_label("From").fill("0")
    page.get_by_role("button", name="Run the report").click()
    expect(row).to_contain_text("0 is out of range")
    expect(row.get_by_label("From")).to_have_attribute("aria-invalid", "true")


def test_a_newcomer_keeps_the_typed_side_and_has_its_mistakes_marked(page, api):
    opened(page, api, example="flare-duel")
    page.get_by_role("button", name="Add a fighter").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Side").fill("reds")
    form.get_by_label("Hidden from the players").check()
    form.get_by_label("Start from an example").select_option(label="Baelic")
    expect(form.get_by_label("Name").first).to_have_value("Baelic")
    form.get_by_label("Health", exact=True).fill("lots")
    form.get_by_role("button", name="Add to the fight").click()
    expect(form.locator(".mistake")).to_have_count(2)
    expect(form.get_by_label("Side")).to_have_value("reds")
    form.get_by_label("Health", exact=True).fill("12")
    expect(form.locator(".mistake")).to_have_count(1)
    form.get_by_role("button", name="Join red").click()
    expect(form.get_by_label("Side")).to_have_value("red")
    expect(form.get_by_label("Hidden from the players")).to_be_checked()
    form.get_by_role("button", name="Add to the fight").click()
    expect(page.locator(".side.party").locator(card(page, "Baelic"))).to_contain_text("12/12")
